"""Finding scenarios with the site's search, as the theme sets it up, and with the index's own box."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_index import titles
from tests.browser.test_manual import ready_to_search


def first_result(page, query):
    """The link that Enter would follow. The box must be ready, and show no result."""
    page.keyboard.insert_text(query)
    page.keyboard.press("End")
    link = page.locator(".md-search-result__link").first
    expect(link).to_be_visible()
    return link


def clear(page):
    page.locator(".md-search__input").fill("")
    page.keyboard.press("End")
    expect(page.locator(".md-search-result__link")).to_have_count(0)


@pytest.mark.parametrize("root", ["site", "flat_site"])
def test_search_opens_the_scenario_that_has_the_words(visit, request, root):
    address = request.getfixturevalue(root)
    page = ready_to_search(visit("", root=address))
    rows = page.request.get(address + "scenarios/catalog.json").json()
    hashes = {row["id"]: row["content_hash"] for row in rows}
    wanted = {
        "Hosepipe": "Civic/RiverWater",
        "Hosepipe ban": "Civic/RiverWater",
        "Wetland trust": "Civic/RiverWater",
        "WindFarm": "Civic/WindFarm",
        "Civic/WindFarm": "Civic/WindFarm",
        "inquiry": "Civic/WindFarm",
        "Highland": "Business/DairyMerger",
        "cafe roaster": "Classics/Trade",
        "café roaster": "Classics/Trade",
        "cafe": "Odd%20%231/Caf%C3%A9",
        hashes["Workplace/JobOffer"]: "Workplace/JobOffer",
        hashes["Workplace/JobOffer"][:7]: "Workplace/JobOffer",
    }
    found = {}
    for query in wanted:
        path = first_result(page, query).evaluate("link => link.pathname")
        found[query] = path.partition("/scenarios/")[2].rpartition("/")[0]
        clear(page)
    assert found == wanted


def test_a_result_has_its_title_once_and_no_markup(visit):
    page = ready_to_search(visit(""))
    link = first_result(page, "bottles fresh milk")
    expect(link).to_contain_text("Coast is the larger")
    assert link.inner_text().count("The dairy merger") == 1
    documents = page.request.get(page.url + "search/search_index.json").json()["docs"]
    assert "**" not in json.dumps(documents)


@pytest.mark.parametrize(
    ("text", "title"),
    [("inquiry", "Turbines on the ridge"), ("hosepipe BAN", "Sharing the river"), ("Wetland", "Sharing the river")],
)
def test_the_index_s_box_looks_in_stories_values_and_parties(visit, text, title):
    page = visit("scenarios/")
    page.locator("[name=text]").fill(text)
    assert titles(page) == [title]
