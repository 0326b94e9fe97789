"""Sorting the index by how agents fare."""

from dataclasses import replace

from playwright.sync_api import expect

from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from hani_catalog.site.index.listings import categories, listing_pages
from tests.browser.test_index import titles
from tests.sites import variant

FIGURES = {"A": (0.5, 0.3), "B": (None, None), "C": (1.0, 0.1), "D": (0.0, 0.2)}


def test_the_orders_are_offered_only_where_agents_were_run(visit):
    expect(visit("scenarios/").locator("option", has_text="Agreement rate")).to_have_count(0)


def test_the_index_sorts_by_each_figure_and_shows_it(visit, tmp_path):
    for number, name in enumerate(FIGURES):
        variant(tmp_path / name, 0.1 * number)
    cards = []
    for card in build_site(tmp_path, Options()).cards:
        rate, separation = FIGURES[card.id]
        cards.append(replace(card, title=card.id, agreement_rate=rate, separation=separation))
    (index,) = listing_pages(categories(cards, {}), set(), Options())
    page = visit("scenarios/")
    page.route("**/scenarios/", lambda route: route.fulfill(body=index.html, content_type="text/html; charset=utf-8"))
    page.reload()

    page.get_by_label("Sort by").select_option(label="Agreement rate ↑")
    assert titles(page) == ["D", "A", "C", "B"]
    expect(page.get_by_text("Agreement rate 50%")).to_be_visible()
    expect(page.get_by_text("that ended in a deal")).to_be_visible()
    page.get_by_label("Sort by").select_option(label="Separates agents ↓")
    assert titles(page) == ["A", "D", "C", "B"]
    expect(page.get_by_text("Separates agents 0.30")).to_be_visible()
    expect(page.get_by_text("the best agent did than the worst")).to_be_visible()
    expect(page.get_by_text("Agreement rate 50%")).to_be_hidden()
