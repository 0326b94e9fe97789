"""Choosing a pairing in "How agents fare"."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.browsing import serving
from tests.scenario_kit import ROOT
from tests.sites import built, hostile, project


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("agents")
    palette = [{"media": "(prefers-color-scheme: light)"}, {"media": "(prefers-color-scheme: dark)", "scheme": "slate"}]
    project(folder, plugin={"agents": ["Boulware", "Conceder"], "agents_steps": 30}, theme={"palette": palette})
    shutil.copytree(ROOT / "scenarios/Classics/Trade", folder / "scenarios/Trade")
    shutil.copytree(ROOT / "scenarios/Civic/CoalitionBudget", folder / "scenarios/Three")
    hostile(folder / "scenarios/Odd #1")
    with serving(built(folder)) as address:
        yield address


def opened(visit, name, **options):
    section = visit(f"scenarios/{name}/", **options).locator("hani-agents")
    section.scroll_into_view_if_needed()
    expect(section.locator("svg")).to_have_count(2)
    return section


def test_a_chosen_pairing_is_drawn_on_both_plots(visit):
    section = opened(visit, "Trade")
    before = section.locator("[data-part=timeline] .layers").inner_html()
    cell = section.locator("tbody tr").nth(1).get_by_role("button").first
    buyer, seller = cell.inner_text().split(", ")

    cell.press("Enter")

    expect(cell).to_have_attribute("aria-pressed", "true")
    expect(section.locator("[data-part=ending]")).to_contain_text(f"worth {buyer} to Buyer and {seller} to Seller")
    for plot in section.locator("svg").all():
        expect(plot).to_contain_text("Buyer (Conceder)")
    assert section.locator("[data-part=timeline] .layers").inner_html() != before

    space = section.locator("[data-part=space] svg")
    low, high, start, end = map(float, space.get_attribute("data-x").split())
    across = float(space.locator(".layers path.layer2").first.get_attribute("d")[1:].split()[0])
    assert low + (across - start) / (end - start) * (high - low) == pytest.approx(float(buyer), abs=0.002)


def test_each_role_of_a_larger_group_can_be_drawn(visit):
    section = opened(visit, "Three")
    section.get_by_role("combobox").select_option(label="Boulware as Tenants, Conceder in the other roles")
    expect(section.locator("[data-part=timeline]")).to_contain_text("Tenants (Boulware)")
    expect(section.locator("tbody tr").first.get_by_role("button").nth(1)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_markup_in_names_stays_text_and_the_section_suits_a_phone(visit, scheme):
    section = opened(visit, "Odd%20%231", width=390, color_scheme=scheme)
    expect(section.locator("[data-part=ending]")).to_contain_text("<b>x</b>")
    assert section.locator("b", has_text=re.compile("^x$")).count() == 0
    assert section.evaluate("node => node.scrollWidth <= node.clientWidth")
    assert Axe().run(section.page, context="hani-agents").response["violations"] == []
