import csv
import io
import zipfile

import pytest
from playwright.sync_api import expect

from hani_catalog import load
from tests.sites import HOSTILE

GO = """(parameters) => {
  history.pushState(null, "", `?${new URLSearchParams(parameters)}`);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture
def rows(browser, site):
    return browser.new_context().request.get(site + "scenarios/catalog.json").json()


def titles(page):
    return page.locator(".hc-cards a").all_text_contents()


def ticked(page):
    return page.locator(".hc-cards li:has(:checked) a").all_text_contents()


def taken(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.path().read_bytes()


@pytest.mark.parametrize(
    ("field", "value", "wanted"),
    [
        ("text", "CAFE odd", lambda row: row["id"] == "Odd #1/Café"),
        ("category", "Civic", lambda row: row["id"].startswith("Civic/")),
        ("tag", "log-rolling", lambda row: "log-rolling" in row["tags"]),
        ("discounted", "yes", lambda row: row["discounted"]),
        ("parties-min", "3", lambda row: len(row["parties"]) >= 3),
        ("issues-max", "3", lambda row: row["n_issues"] <= 3),
        ("outcomes-min", "4800", lambda row: row["n_outcomes"] >= 4800),
        ("opposition-max", "0.4", lambda row: row["opposition"] is not None and row["opposition"] <= 0.4),
        ("rational-min", "50", lambda row: (row["rational_fraction"] or 0) >= 0.5),
    ],
)
def test_a_filter_narrows_the_cards_and_the_map_and_can_be_shared(visit, rows, field, value, wanted):
    page, expected = visit("scenarios/"), [row for row in rows if wanted(row)]
    assert 0 < len(expected) < len(rows)
    control = page.locator(f"[name='{field}']")
    control.select_option(value) if field in ("category", "tag", "discounted") else control.fill(value)
    assert titles(page) == titles(visit(page.url)) == [row["title"] for row in expected]
    expect(page.locator(".hc-map a:visible")).to_have_count(sum(row["opposition"] is not None for row in expected))


def test_back_undoes_one_step_at_a_time(visit, rows):
    page = visit("scenarios/")
    page.get_by_label("Category").first.select_option("Classics")
    page.locator("[name=text]").press_sequentially("cake")
    assert titles(page) == ["The melting cake"]
    page.get_by_role("link", name="The melting cake").last.click()
    expect(page.locator(".hc-standing")).to_be_visible()
    page.go_back()
    expect(page.locator(".hc-cards li")).to_have_count(1)
    page.go_back()
    expect(page.locator(".hc-cards li")).to_have_count(sum(row["id"].startswith("Classics/") for row in rows))
    expect(page.locator("[name=text]")).to_have_value("")
    page.go_back()
    expect(page.locator(".hc-cards li")).to_have_count(len(rows))


def test_the_table_sorts_by_keyboard(visit, rows):
    page = visit("scenarios/")
    page.get_by_role("button", name="Table").press("Enter")
    for order in (1, -1):
        page.get_by_role("button", name="Outcomes").press("Enter")
        expected = sorted(rows, key=lambda row: order * row["n_outcomes"])
        assert page.locator(".hc-index tbody a").all_text_contents() == [row["title"] for row in expected]


def test_no_match_says_so_and_clearing_brings_all_back(visit, rows):
    page = visit("scenarios/?text=zzzz&sort=nonsense&issues-min=x")
    expect(page.get_by_text("No scenario matches")).to_be_visible()
    page.get_by_role("button", name="Clear filters").click()
    assert len(titles(page)) == len(rows)


def test_those_that_differ_most_are_the_same_each_time_and_include_the_extremes(visit):
    choices = []
    for address in ("scenarios/", "scenarios/?sort=-opposition"):
        page = visit(address)
        page.locator("[name=count]").fill("6")
        page.get_by_role("button", name="Tick", exact=True).click()
        choices.append(set(ticked(page)))
    assert choices[0] == choices[1] and len(choices[0]) == 6
    assert {"The dairy merger", "The melting cake"} <= choices[0]


def test_ticked_scenarios_are_compared_and_taken_away(visit, tmp_path):
    page = visit("scenarios/")
    for title in ("The job offer", "=1+1", "Renting a flat"):
        page.get_by_role("checkbox", name=f"Tick {title}").last.press("Space")
    page.get_by_role("button", name="Compare").click()
    comparison = visit(page.url).locator(".hc-comparison")
    expect(comparison.locator("thead a")).to_have_text([f"=1+1 {HOSTILE}", "Renting a flat", "The job offer"])
    expect(comparison.locator("tr", has_text="Outcomes").locator("td")).to_have_text(["30", "30", "4,800"])

    ids = ["Odd #1/Café", "Odd #1/Study", "Workplace/JobOffer"]
    assert [row["id"] for row in csv.DictReader(io.StringIO(taken(page, "CSV").decode("utf-8-sig")))] == ids
    head, *lines, foot = taken(page, "LaTeX").decode().splitlines()
    assert head.startswith(r"\begin{tabular}") and foot.endswith(r"\end{tabular}") and len(lines) == 3
    assert lines[2].startswith("{Workplace/JobOffer} & $2$ & $6$ & $4{,}800$")
    zipfile.ZipFile(io.BytesIO(taken(page, "Zip"))).extractall(tmp_path)
    assert [load(tmp_path / id).n_outcomes for id in ids[::2]] == [30, 4800]
    expect(page.get_by_text("Left out 1 with no download")).to_be_visible()


def test_a_category_page_takes_its_own_rows_from_the_catalogue(visit, rows):
    page = visit("scenarios/Workplace/")
    page.get_by_role("button", name="Tick all", exact=True).click()
    ids = [row["id"] for row in csv.DictReader(io.StringIO(taken(page, "CSV").decode("utf-8-sig")))]
    assert ids == [row["id"] for row in rows if row["id"].startswith("Workplace/")]


@pytest.mark.parametrize(
    ("field", "plain", "spellings"),
    [
        ("opposition-min", "0.6", ["0,6", ",6", " .60 ", "0,600", "6e-1", "０．６"]),
        ("outcomes-min", "1000000", ["10^6", "1e6", "10⁶", "10**6", "1,000,000", "1.000.000", "1 000 000"]),
        ("outcomes-max", "2500", ["2,500", "2.5×10³", "2,5 x 10^3", "50^2"]),
        ("rational-min", "40.5", ["40,5", "40.5%", "40,5 %"]),
    ],
)
def test_a_bound_is_read_as_people_type_it(visit, rows, field, plain, spellings):
    expected = titles(visit(f"scenarios/?{field}={plain}"))
    assert 0 < len(expected) < len(rows)
    page = visit("scenarios/")
    for spelling in spellings:
        page.locator(f"[name='{field}']").clear()
        page.keyboard.insert_text(spelling)
        assert titles(page) == expected, spelling


def test_a_bound_that_is_no_number_says_so_and_hides_nothing(visit, rows):
    page = visit("scenarios/")
    page.locator("[name=outcomes-min]").fill("1,2,3")
    expect(page.get_by_text("Not used: “1,2,3”")).to_be_visible()
    expect(page.locator("[name=outcomes-min]")).to_have_attribute("aria-invalid", "true")
    assert len(titles(page)) == len(rows)


def test_no_scenario_is_hidden_by_the_figures_that_it_shows(visit):
    page = visit("scenarios/?view=table")
    table = page.locator(".hc-index tbody tr").evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.innerText))")
    for title, _, _, _, outcomes, _, opposition, rational, _ in table:
        shown = {"outcomes": outcomes, "opposition": opposition, "rational": rational}
        printed = {name: text.lstrip("≈") for name, text in shown.items() if text[0] not in "–<>"}
        bounds = {f"{name}-{end}": text for name, text in printed.items() for end in ("min", "max")}
        page.evaluate(GO, bounds)
        assert title.strip() in [" ".join(each.split()) for each in titles(page)], bounds
        expect(page.locator("[data-part=misread]")).to_be_empty()
        if "opposition" in printed:
            expect(page.locator(".hc-facts").first).to_contain_text(printed["opposition"])


def test_the_filters_say_what_opposition_means(visit):
    page = visit("scenarios/")
    expect(page.locator(".hc-filters")).to_contain_text("0 is no conflict, and 0.71 is high")
    page.locator(".hc-filters").get_by_role("link", name="Opposition").click()
    expect(page.locator("h2#opposition")).to_be_in_viewport()
