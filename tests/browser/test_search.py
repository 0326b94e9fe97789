"""Finding scenarios with the site's search, as the theme sets it up, and with the index's own box."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_index import titles
from tests.browser.test_manual import ready_to_search
from tests.sites import variant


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
        "planners": "Civic/WindFarm",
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
    clear(page)
    expect(first_result(page, "Hosepipe")).not_to_contain_text("␟")
    documents = page.request.get(page.url + "search/search_index.json").json()["docs"]
    assert "**" not in json.dumps(documents)


def test_the_index_s_box_looks_in_stories_values_and_parties_and_ranks_the_best_match_first(visit):
    page = visit("scenarios/")
    box = page.locator("[name=text]")
    only = {"planners": "Turbines on the ridge", "hosepipe BAN": "Sharing the river", "“Wetland”": "Sharing the river"}
    for text, title in only.items():
        box.fill(text)
        assert titles(page) == [title]

    first = {"Rent": "Everyday/FlatLease", "Cat": "Everyday/FlatLease", "‘Town’s grant’": "Civic/OldStation"}
    for text, id in first.items():
        box.fill(text)
        expect(page.locator(".hc-cards li:not(:has([href*=Odd])) a").first).to_have_attribute("href", re.compile(id))
    expect(page.get_by_label("Sort by").locator(":checked")).to_have_text("Best match")


def test_the_box_ranks_a_title_before_a_name_a_word_and_part_of_a_word(visit, publish):
    best_first = {
        "Plot2": {"title": "Allotment"},
        "E": {"title": "The plot2 sale"},
        "D": {"title": "Plot20"},
        "C": {"title": "Lane", "value_labels": {"Rent": {900: "Plot2"}}},
        "B": {"title": "Yard", "short_description": "Next to plot2."},
        "A": {"title": "Field", "short_description": "On subplot2."},
    }

    def fill(tree):
        for number, (name, info) in enumerate(best_first.items()):
            variant(tree / name, 0.1 + number / 20, files={"_info.yaml": json.dumps(info)})

    page = visit("scenarios/?text=plot2", root=publish("ranks", fill))
    assert titles(page) == [info["title"] for info in best_first.values()]
    page.locator("[name=text]").fill("plot 2")
    assert titles(page)[0] == "Allotment"
    page.get_by_label("Sort by").select_option("title")
    assert titles(page) == sorted(titles(page))
