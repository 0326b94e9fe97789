"""Sheets and keys as a class gets them: opened from disk, on a phone and on paper."""

import pytest

from tests.scenario_kit import ROOT, run


@pytest.fixture(scope="module")
def open_sheet(browser, tmp_path_factory):
    out = tmp_path_factory.mktemp("sheets")
    run("sheets", ROOT / "scenarios", out)
    page = browser.new_page(viewport={"width": 390, "height": 800})

    def opened(name):
        page.goto((out / name).as_uri())
        return page

    yield opened
    page.close()


@pytest.mark.parametrize(
    "id", ["Civic/FishingQuota", "Civic/HighStreet", "Workplace/BusStrike", "Workplace/FreelanceProject"]
)
def test_a_sheet_with_long_tables_prints_on_one_page(open_sheet, id):
    for name in ("role-1.html", "role-2.html"):
        assert b"/Count 1\n" in open_sheet(f"{id}/{name}").pdf(format="A4")


@pytest.mark.parametrize(
    "name", ["Business/BookDeal/role-1.html", "Workplace/BusStrike/role-2.html", "Everyday/HolidayPlans/key.html"]
)
def test_a_phone_shows_the_whole_width(open_sheet, name):
    assert open_sheet(name).evaluate("document.documentElement.scrollWidth") == 390
