"""A pool's page speaks only of the parties who really meet."""

from dataclasses import replace

import pytest

from benchmarks.synthetic import additive, save
from hani_catalog import analyse
from hani_catalog.analysis.stored import FullAnalysis
from hani_catalog.analysis.tradeoffs import meetings, tradeoffs
from hani_catalog.model import Info
from hani_catalog.render.commentary import describe
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.sites import page_of, words

VENDOR = (("P00",), ("P01", "P02", "P03"))


def pool(seats):
    return replace(additive([3, 4, 3], parties=4), info=Info(seats=seats))


@pytest.mark.parametrize("seats", [2, 3, VENDOR])
def test_a_group_is_described_as_if_it_were_a_scenario_of_its_own(seats):
    scenario = pool(seats)
    found = meetings(analyse(scenario))
    assert sorted(meeting.analysis.members for meeting in found) == list(scenario.seating.groups())
    for meeting in found:
        alone = analyse(scenario.group(meeting.analysis.members))
        assert list(describe(*meeting)) == list(describe(alone, tradeoffs(alone)))


@pytest.mark.parametrize("seats", [3, VENDOR])
def test_a_stored_pool_gives_the_same_sentences(seats):
    fresh = FullAnalysis.of(analyse(pool(seats)))
    stored = FullAnalysis.from_bytes(fresh.to_bytes(), pool(seats))
    assert [list(describe(*each)) for each in stored.meetings] == [list(describe(*each)) for each in fresh.meetings]


@pytest.mark.parametrize(
    ("seats", "size", "plots"),
    [
        (VENDOR, 2, ["pair-1-2.svg", "pair-1-3.svg", "pair-1-4.svg"]),
        (3, 3, ["group-1-2-3.svg", "group-1-2-4.svg", "group-1-3-4.svg", "group-2-3-4.svg"]),
    ],
)
def test_the_page_offers_only_those_who_meet(tmp_path, seats, size, plots):
    save(pool(seats), tmp_path / "Pool")
    site = build_site(tmp_path, Options())
    page = page_of(site, "Pool")
    assert page.xpath("//hani-offer//option/@value") == plots
    assert all(f"scenarios/Pool/{name}" in site.files for name in plots)
    assert words(page.find_class("hc-figures")[0]).startswith(f"Parties {size} ")
    assert len(page.find_class("hc-meeting")) == len(plots)
    assert len(page.xpath("//table[contains(@class, 'hc-deals')]//tr[@data-party][not(@hidden)]")) == size
    assert "all parties" not in words(page)
