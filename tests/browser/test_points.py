"""Scenarios that are points tables, as a class meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_play import part, started


@pytest.mark.parametrize(("id", "last"), [("Civic/OldStation", "Traders"), ("Business/SoftwareLicence", "Vendor")])
def test_the_builder_shows_all_of_many_parties(visit, id, last):
    table = visit(f"scenarios/{id}/").locator(".hc-builder .hc-scroll")
    expect(table).to_contain_text(last)
    assert table.evaluate("node => node.scrollWidth <= node.clientWidth")


def test_a_game_breaks_no_word_and_shows_whole_demands(visit):
    page = started(visit, "Everyday/FiestaDelBarrio", "?opponent=soft", width=1000)
    lines = page.locator(".options span", has_text="Medianoche").evaluate(
        "node => { const range = new Range(); range.selectNodeContents(node); return range.getClientRects().length; }"
    )
    assert lines == 1
    part(page, "accept").click()
    demands = part(page, "demands").locator("td:nth-of-type(1)").all_inner_texts()
    assert demands[:3] == ["1.000", "817", "741"]  # In Spanish, and 816.67 is met only by 817.
