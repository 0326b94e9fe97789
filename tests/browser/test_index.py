import csv
import io
import json
import zipfile
from urllib.request import urlopen

import lxml.html
import pytest
from playwright.sync_api import expect

from hani_catalog import analyse, load
from tests.browser.downloads import downloaded
from tests.scenario_kit import ROOT
from tests.sites import HOSTILE, in_firefox_too

POOLS = ["Everyday/HolidayPlans", "Business/SoftwareLicence"]
GO = """(parameters) => {
  history.pushState(null, "", `?${new URLSearchParams(parameters)}`);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture(scope="module")
def rows(site):
    """The catalogue's rows, with the figures of those who really meet."""
    with urlopen(site + "scenarios/") as response:
        table = lxml.html.parse(response).xpath("//tr[@data-facts]")
    with urlopen(site + "scenarios/catalog.json") as response:
        rows = json.load(response)
    for row, line in zip(rows, table, strict=True):
        if row["id"] in POOLS:
            facts = json.loads(line.get("data-facts"))
            row.update(parties=row["parties"][:2], opposition=facts["opposition"], rational_fraction=facts["rational"])
    return rows


def unfolded(page):
    """Opens the researcher's part of the index."""
    page.locator("[data-part=research]").evaluate("details => { details.open = true }")
    return page


def titles(page):
    return page.locator(".hc-cards a").all_text_contents()


def ticked(page):
    return page.locator(".hc-cards li:has(:checked) a").all_text_contents()


def taken(page, button):
    return downloaded(page.get_by_role("button", name=button, exact=True))


FILTERS = [
    ("category", "Civic", lambda row: row["id"].startswith("Civic/")),
    ("tag", "log-rolling", lambda row: "log-rolling" in row["tags"]),
    ("players", "2", lambda row: len(row["parties"]) == 2),
    ("discounted", "yes", lambda row: row["discounted"]),
    ("text", "CAFE odd", lambda row: row["id"] == "Odd #1/Café"),
    ("parties-min", "3", lambda row: len(row["parties"]) >= 3),
    ("issues-max", "3", lambda row: row["n_issues"] <= 3),
    ("outcomes-min", "4800", lambda row: row["n_outcomes"] >= 4800),
    ("opposition-max", "0.4", lambda row: row["opposition"] is not None and row["opposition"] <= 0.4),
    ("rational-min", "50", lambda row: (row["rational_fraction"] or 0) >= 0.5),
]


def test_each_filter_narrows_the_cards_and_the_map_and_can_be_shared(visit, rows):
    page = visit("scenarios/")
    for field, value, wanted in FILTERS:
        expected = [row for row in rows if wanted(row)]
        assert 0 < len(expected) < len(rows)
        control = unfolded(page).locator(f"[name='{field}']")
        if field in ("category", "tag", "players", "discounted"):
            control.select_option(value)
        else:
            control.fill(value)
        assert titles(page) == [row["title"] for row in expected], field
        dots = sum(row["opposition"] is not None for row in expected)
        expect(page.locator(".hc-map a:visible")).to_have_count(dots)

        page.reload()
        assert titles(page) == [row["title"] for row in expected], field
        expect(control).to_be_visible()
        page.get_by_role("button", name="Clear filters").click()


def test_a_phone_opens_on_a_teacher_s_questions_and_the_first_scenario(visit):
    page = visit("scenarios/", width=390)
    page.set_viewport_size({"width": 390, "height": 740})
    expect(page.locator(".hc-cards a").first).to_be_in_viewport()
    expect(page.locator("[name=outcomes-min]")).to_be_hidden()
    expect(page.locator(".hc-by-figure").first).to_be_hidden()

    page.get_by_label("Language").select_option(label="Spanish")
    assert "Everyday/FiestaDelBarrio" in page.locator(".hc-cards").inner_html()
    assert all("in Spanish" in facts for facts in page.locator(".hc-facts").all_inner_texts())


def test_a_pool_is_listed_with_the_players_and_figures_of_one_table(visit):
    page = visit("scenarios/?players=2&text=holiday+for+two&sort=opposition")
    pool = load(ROOT / "scenarios" / POOLS[0])
    pair = max(analyse(pool).pairs, key=lambda pair: pair.opposition or 0)
    facts = page.locator(".hc-cards li", has_text=pool.title).locator(".hc-facts")
    expect(facts).to_contain_text("2 players, from 6 profiles")
    expect(facts).to_contain_text(f"opposition {pair.opposition:.3f} for {' and '.join(pair.parties)}")


@in_firefox_too
def test_back_undoes_one_step_at_a_time(visit, rows):
    page = unfolded(visit("scenarios/"))
    page.locator("[name=category]").select_option("Classics")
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
        page = unfolded(visit(address))
        page.locator("[name=count]").fill("6")
        page.get_by_role("button", name="Tick", exact=True).click()
        choices.append(set(ticked(page)))
    assert choices[0] == choices[1] and len(choices[0]) == 6
    assert {"The dairy merger", "The melting cake"} <= choices[0]


@in_firefox_too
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


SPELLINGS = [
    ("opposition-min", "0.6", ["0,6", ",6", " .60 ", "0,600", "6e-1", "０．６"]),
    ("outcomes-min", "1000000", ["10^6", "1e6", "10⁶", "10**6", "1,000,000", "1.000.000", "1 000 000"]),
    ("outcomes-max", "2500", ["2,500", "2.5×10³", "2,5 x 10^3", "50^2"]),
    ("rational-min", "40.5", ["40,5", "40.5%", "40,5 %"]),
]


def test_a_bound_is_read_as_people_type_it(visit, rows):
    page = visit("scenarios/")
    for field, plain, spellings in SPELLINGS:
        page.evaluate(GO, {field: plain})
        expected = titles(page)
        assert 0 < len(expected) < len(rows)
        for spelling in spellings:
            page.locator(f"[name='{field}']").clear()
            page.keyboard.insert_text(spelling)
            assert titles(page) == expected, spelling


def test_a_bound_that_is_no_number_says_so_and_hides_nothing(visit, rows):
    page = unfolded(visit("scenarios/"))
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
    page = unfolded(visit("scenarios/"))
    expect(page.locator(".hc-meanings")).to_contain_text("0 is no conflict, and 0.71 is high")
    page.locator(".hc-meanings").get_by_role("link", name="Opposition").click()
    expect(page.locator("h2#opposition")).to_be_in_viewport()
