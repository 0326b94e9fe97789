"""A pool too costly for every pair's frontier: a link to a later pair still opens that pair."""

from dataclasses import replace

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from benchmarks.browsing import serving
from benchmarks.synthetic import additive, save
from hani_catalog import analyse
from hani_catalog.analysis import figures
from hani_catalog.model import Discount
from hani_catalog.site.scenario import offer_tables
from tests.browser.test_offer_builder import chosen, near, numbers
from tests.sites import project

MADE = additive([4, 5, 3], parties=6)
DISCOUNTS = (Discount("exponential", 0.9),)
POOL = replace(MADE, parties=tuple(replace(party, discounts=DISCOUNTS) for party in MADE.parties))


@pytest.fixture(scope="module")
def pool_site(browser, tmp_path_factory):
    """Built in this process, with limits so low that a small pool is costly, and a longer one has no builder."""
    folder = tmp_path_factory.mktemp("pool")
    save(POOL, folder / "scenarios" / "Pool")
    save(additive([10, 10], parties=6), folder / "scenarios" / "Long")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(figures, "_WORK", 1)
        patch.setattr(figures, "_WORK_FOR_EACH_PARTY", 0)
        patch.setattr(offer_tables, "MOST_SCORES", 100)
        build(load_config(str(project(folder) / "mkdocs.yml")))
    with serving(folder / "site") as address:
        yield address


def test_a_link_to_a_later_pair_opens_that_pair_and_deal(visit, pool_site):
    nash = analyse(POOL.pair(3, 5)).nash
    deal = "-".join(map(str, nash.positions))
    page = visit(f"scenarios/Pool/?pair=pair-4-6.svg&deal={deal}&time=2#utility-space", root=pool_site)
    expect(page.locator(".hc-space")).to_have_attribute("data-parties", "3 5")
    expect(page.locator(".hc-space circle.current")).to_have_count(1)
    assert tuple(chosen(page)) == nash.positions
    assert numbers(page) == near(nash.utilities)
    expect(page.locator(".hc-standing")).to_contain_text("the frontier of P03 and P05 was not worked out")
    expect(page.get_by_role("button", name="Move to the frontier")).to_be_hidden()
    expect(page.locator("[data-follows=frontier]")).to_be_hidden()
    expect(page.locator(".hc-deals")).to_be_hidden()
    expect(page.locator("[data-follows=deals]")).to_contain_text("analyse(scenario.pair(3, 5))")
    assert "pair=pair-4-6.svg" in page.get_by_role("link", name="Link to this deal").get_attribute("href")

    page.get_by_label("Parties at the table").select_option("pair-1-2.svg")
    expect(page.locator(".hc-deals thead")).to_contain_text("P00 and P01")
    expect(page.locator(".hc-deals")).to_be_visible()


def test_a_link_with_no_deal_starts_on_the_nash_deal_of_all(visit, pool_site):
    page = visit("scenarios/Pool/?pair=pair-2-3.svg", root=pool_site)
    expect(page.locator(".hc-space")).to_have_attribute("data-parties", "1 2")
    assert tuple(chosen(page)) == analyse(POOL).nash.positions


def test_a_later_pair_opens_where_there_is_no_builder(visit, pool_site):
    page = visit("scenarios/Long/?pair=pair-5-6.svg", root=pool_site)
    expect(page.locator(".hc-builder")).to_contain_text("too many values")
    expect(page.locator(".hc-space")).to_have_attribute("data-parties", "4 5")
    expect(page.locator(".hc-space")).to_contain_text("Frontier not worked out")
