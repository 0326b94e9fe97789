"""Ticks: keeping them, sharing them, and taking the ticked scenarios away."""

import codecs
import csv
import io
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import serving
from benchmarks.synthetic import additive, save
from tests.browser.test_index import taken, ticked, titles, unfolded
from tests.scenario_kit import write
from tests.sites import built, in_firefox_too, project, variant

GROUP = "A category with a long name"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tick(page, title):
    page.get_by_role("checkbox", name=f"Tick {title}").check()


def expect_ticks(page, text):
    expect(page.locator("[data-part=picked]")).to_have_text(text)


def ids_in_csv(page):
    text = taken(page, "CSV").decode("utf-8-sig")
    return [row["id"] for row in csv.DictReader(io.StringIO(text))]


@pytest.fixture(scope="module")
def long_site(publish):
    """210 scenarios in one category, and two in another."""

    def fill(tree):
        for number in range(212):
            category = GROUP if number < 210 else "Other"
            save(additive([3], seed=number), tree / category / f"Made{number:03}")
        write(tree, {"_info.yaml": "rules: {no-acceptable-deal: off, unreachable-reserved-value: off}"})

    # Without instant navigation, Back reloads the page.
    return publish("long", fill, site_url="")


def test_ticks_follow_the_reader_from_category_to_category(visit):
    page = visit("scenarios/")
    page.locator(".hc-categories").get_by_role("link", name="At work").click()
    page.wait_for_url("**/Workplace/")
    tick(page, "The job offer")
    page.go_back()
    page.locator(".hc-categories").get_by_role("link", name="Classics").click()
    expect_ticks(page, "1 ticked, 1 in other categories")
    tick(page, "The melting cake")
    expect_ticks(page, "2 ticked, 1 in other categories")

    assert ids_in_csv(page) == ["Classics/MeltingCake", "Workplace/JobOffer"]
    assert "Workplace/JobOffer/_info.yaml" in zipfile.ZipFile(io.BytesIO(taken(page, "Zip"))).namelist()
    press(page, "Compare")
    expect(visit(page.url).locator(".hc-comparison thead a")).to_have_text(["The melting cake", "The job offer"])
    page.locator(".hc-comparison").get_by_role("link", name="The job offer").click()
    expect(page.locator("h1")).to_have_text("The job offer")


def test_a_link_replaces_the_ticks_each_time_that_it_is_opened(visit, site):
    link = site + "scenarios/?pick=Classics/MeltingCake"
    page = visit("scenarios/")
    tick(page, "The job offer")
    page.goto(link + "&pick=Gone/Away")
    expect(page.get_by_text("Left out 1 of the ticks")).to_be_visible()
    assert ticked(page) == ["The melting cake"]
    press(page, "Undo")
    assert ticked(page) == ["The job offer"]

    page.goto(link)
    page.goto(site + "scenarios/Classics/")
    press(page, "Untick all")
    page.goto(link)
    expect_ticks(page, "1 ticked")


@in_firefox_too
@pytest.mark.parametrize("is_instant", [True, False])
def test_back_forward_and_reloading_never_change_the_ticks(visit, small_site, is_instant):
    settings = {} if is_instant else {"site_url": ""}
    page = visit("scenarios/?pick=Classics/Trade", root=small_site("Classics", **settings))
    page.get_by_label("What it teaches").select_option("time pressure")
    tick(page, "The melting cake")
    page.locator(".hc-cards a", has_text="The melting cake").click()
    expect(page.locator("h1")).to_have_text("The melting cake")
    page.reload()

    for step, tag in (("back()", "time pressure"), ("back()", ""), ("reload", ""), ("forward()", "time pressure")):
        if step == "reload":
            page.reload()
        else:
            page.evaluate(f"setTimeout(() => history.{step})")
        expect(page.get_by_label("What it teaches")).to_have_value(tag)
        expect_ticks(page, "2 ticked")
        expect(page).to_have_url(re.compile("pick=Classics%2FMeltingCake&pick=Classics%2FTrade"))


def test_a_choice_takes_the_place_of_all_ticks_and_can_be_undone(visit):
    page = unfolded(visit("scenarios/"))
    tick(page, "The job offer")
    for count in (10, 3):
        page.locator("[name=count]").fill(str(count))
        press(page, "Tick")
        expect(page.locator("[data-part=status]")).to_contain_text(f"Chose {count}.")
        expect_ticks(page, f"{count} ticked")
    press(page, "Undo")
    expect_ticks(page, "10 ticked")
    press(page, "Untick all")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    press(page, "Undo")
    assert len(ticked(page)) == 10


def test_a_failed_fetch_forgets_no_tick(visit):
    page = visit("scenarios/Workplace/")
    tick(page, "The job offer")
    page.add_init_script("""
        const working = fetch;
        window.isDown = true;
        window.fetch = (...request) => (isDown ? Promise.reject(new Error("down")) : working(...request));
    """)
    page.goto(page.url.partition("Workplace")[0] + "Classics/")
    expect(page.get_by_text("could not be fetched: down")).to_be_visible()
    tick(page, "The melting cake")
    expect_ticks(page, "2 ticked, 1 in other categories")
    page.evaluate("window.isDown = false")
    assert ids_in_csv(page) == ["Classics/MeltingCake", "Workplace/JobOffer"]


def test_the_ticked_can_be_shown_alone(visit):
    page = visit("scenarios/Classics/?text=oranges&pick=Classics/MeltingCake&pick=Workplace/JobOffer")
    expect_ticks(page, "2 ticked, 1 in other categories")
    press(page, "Only these")
    assert titles(page) == ["The melting cake", "The job offer"]
    expect(visit(page.url).locator(".hc-cards a")).to_have_text(titles(page))
    page.get_by_role("checkbox", name="Tick The job offer").click()
    assert titles(page) == ["The melting cake"]
    press(page, "Untick all")
    assert len(titles(page)) > 2


def test_back_returns_to_the_201st_card(visit, long_site):
    page = visit(f"{long_site}scenarios/")
    assert len(titles(page)) == 60
    page.get_by_role("button", name="Show all 212").press("Enter")
    expect(page.get_by_role("checkbox", name="Tick Made060")).to_be_focused()
    card = page.locator(".hc-cards a").nth(200)
    card.click()
    expect(page.locator("h1")).to_have_text("Made200")
    page.go_back()
    expect(card).to_be_in_viewport()


def test_back_returns_to_the_row_with_instant_navigation_too(visit):
    page = visit("scenarios/?view=table", width=390)
    link = page.locator(".hc-index tbody a").last
    link.click()
    expect(page.locator("hani-browser")).to_have_count(0)
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    assert page.url.endswith("?view=table")


def test_many_ticks_are_shared_and_carried_in_a_short_address(visit, long_site):
    page = visit(f"{long_site}scenarios/")
    press(page, "Tick all")
    page.get_by_role("checkbox", name="Tick Made005").uncheck()
    assert len(page.url) < 200
    shared = visit(page.url)
    expect_ticks(shared, "211 ticked")
    assert set(titles(shared)) - set(ticked(shared)) == {"Made005"}
    page.locator(".hc-categories").get_by_role("link", name="Other").click()
    expect_ticks(page, "211 ticked, 209 in other categories")

    stale = visit(shared.url.replace("edition=", "edition=0"))
    expect(stale.get_by_text("Left out 211 of the ticks")).to_be_visible()
    assert ticked(stale) == []


def test_bits_with_no_edition_count_the_page_s_own_scenarios(visit, long_site):
    assert ticked(visit(f"{long_site}scenarios/Other/?ticks=4")) == ["Made211"]
    assert ticked(visit(f"{long_site}scenarios/?ticks=81")) == ["Made000", "Made007"]


def test_downloads_hold_the_ticked_scenarios_after_the_site_is_published_again(visit, tmp_path):
    for name, reserved in (("B", 0.3), ("C", 0.4), ("D", 0.5)):
        variant(tmp_path / "scenarios" / name, reserved)
    with serving(built(project(tmp_path))) as address:
        page = visit(f"{address}scenarios/?pick=C")
        other = visit(f"{address}scenarios/?pick=B&pick=D")
        variant(tmp_path / "scenarios" / "A", 0.2)
        variant(tmp_path / "scenarios" / "A2", 0.25)
        variant(tmp_path / "scenarios" / "B", 0.1)
        shutil.rmtree(tmp_path / "scenarios" / "D")
        built(tmp_path)

        assert ids_in_csv(page) == ["C"]
        assert taken(page, "LaTeX").decode().splitlines()[1].startswith("{C} & ")
        press(other, "CSV")
        expect(other.get_by_text("changed or removed B, D. Reload")).to_be_visible()


def test_a_downloaded_csv_tells_excel_that_it_is_utf_8(visit):
    page = visit("scenarios/?pick=Odd+%231/Café")
    assert taken(page, "CSV").startswith(codecs.BOM_UTF8 + b'"id"')
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    for_programs = page.request.get(download.value.page.url.partition("?")[0] + "catalog.csv").body()
    assert for_programs.startswith(b'"id"')
    assert download.value.path().read_bytes() == codecs.BOM_UTF8 + for_programs
