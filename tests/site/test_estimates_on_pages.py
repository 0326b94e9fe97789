"""A page never turns an estimate, or a default, into a flat claim."""

from dataclasses import replace

import pytest

from benchmarks.synthetic import additive, save
from hani_catalog.analysis import frontier, solver
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import FLAT, flat
from tests.sites import page_of, words

DENIALS = ("No deal is acceptable", "cannot agree", "There is none", "There are none")


def crowded(reserved):
    scenario = additive([4] * 7, parties=4, opposed=True)
    return replace(scenario, parties=tuple(replace(party, reserved=reserved) for party in scenario.parties))


def text_of(site, id):
    """The page's words, and those that it gives a screen reader."""
    page = page_of(site, id)
    return " ".join([words(page), *page.xpath("//@aria-label")])


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(frontier, "WORK", 2_000)


def test_a_thinned_frontier_is_a_lower_bound_and_its_deals_are_estimates(tmp_path, small_budget):
    save(crowded(0.4), tmp_path / "Crowd")
    site = build_site(tmp_path, Options())
    text = text_of(site, "Crowd")
    size = f"at least {site.cards[0].figures.pareto_size:,}"
    assert f"Frontier points {size}" in text
    assert size in text_of(site, "")
    assert "every party gain about " in text
    assert "Utility for P00 ≈" in text


def test_no_deal_is_denied_without_proof(tmp_path, small_budget, monkeypatch):
    monkeypatch.setattr(solver, "WORK", 0)
    save(crowded(0.62), tmp_path / "Crowd")
    site = build_site(tmp_path, Options())
    text = text_of(site, "Crowd")
    assert "Frontier points none found" in text
    assert "No acceptable deal was found" in text
    assert [denial for denial in DENIALS if denial in text] == []
    assert "no deal found" in text_of(site, "")


def test_a_deal_that_is_ruled_out_is_denied(tmp_path):
    flat(tmp_path / "Flat", ("tenant.yml", "0.35", "0.9"), ("landlord.yml", "value: 0.25", "value: 0.9"))
    text = text_of(build_site(tmp_path, Options()), "Flat")
    assert [denial for denial in DENIALS if denial not in text] == []


@pytest.mark.parametrize(("factor", "doubted"), [("", True), ("factor: step\n", False)])
def test_a_discount_that_is_per_step_only_by_default_is_pointed_out(tmp_path, factor, doubted):
    inner = "".join(f"  {line}\n" for line in FLAT["tenant.yml"].splitlines())
    wrapper = f"name: tenant\ntype: ExpDiscountedUFun\nreserved_value: 0.35\ndiscount: 0.42\n{factor}ufun:\n"
    flat(tmp_path / "Flat", files={"tenant.yml": wrapper + inner})
    text = text_of(build_site(tmp_path, Options()), "Flat")
    assert ("tenant loses 58% a round" in text) is doubted
