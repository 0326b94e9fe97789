"""Where not every outcome can be tried, what is found is real, and nothing is denied without proof."""

import os
from dataclasses import replace

import numpy as np
import pytest
import scipy.optimize

from benchmarks.synthetic import additive
from hani_catalog import analyse
from hani_catalog.analysis import frontier, solver
from hani_catalog.analysis.outline import Outline
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.rules.base import Subject
from hani_catalog.diagnostics.rules.preferences import NoAcceptableDeal, NoConflict, UnreachableReservedValue
from hani_catalog.model import Additive, Box, Boxes, Curve, Interval, Issue, Line, Party, Scenario, Table
from tests.analysis.test_figures import scenario_of, without_parts

PRICE = Issue.continuous("Price", 0, 1000)
MORE, LESS = Line(0.001), Line(-0.001, 1)


def reserving(scenario, reserved):
    return replace(scenario, parties=tuple(replace(party, reserved=reserved) for party in scenario.parties))


def over_price(*parties):
    made = (Party(f"P{i}", f"P{i}", Additive((1.0,), (f,)), reserved) for i, (f, reserved) in enumerate(parties))
    return Scenario("Sale", (PRICE,), tuple(made))


def curve(name, **arguments):
    return Curve(name, tuple(sorted(arguments.items())))


def complaints(scenario):
    places = {("space",): Location("space.yml")}
    places |= {("reserved", party.stem): Location(party.stem) for party in scenario.parties}
    subject = Subject(scenario, Outline(scenario), places, set(), complete=True)
    return [rule.name for rule in (UnreachableReservedValue, NoAcceptableDeal, NoConflict) if list(rule.check(subject))]


def thinned_analysis(scenario, monkeypatch):
    monkeypatch.setattr(frontier, "WORK", 2_000)
    return analyse(scenario)


@pytest.mark.parametrize("sizes", [[4] * 7, [40, 50, 3, 3]])
@pytest.mark.parametrize("seed", range(3))
def test_a_thinned_frontier_keeps_its_kalai_and_richest_deals(sizes, seed, monkeypatch):
    scenario = reserving(additive(sizes, 4, seed=seed, opposed=True), 0.4)
    exact, thin = analyse(scenario), thinned_analysis(scenario, monkeypatch)
    assert thin.frontier_is_thinned
    assert not exact.frontier_is_thinned
    assert thin.kalai.utilities == pytest.approx(exact.kalai.utilities)
    assert thin.max_welfare.utilities == pytest.approx(exact.max_welfare.utilities)


@pytest.mark.parametrize("penalty", [10, 1e12])
def test_the_solver_finds_the_only_deal_or_proves_that_there_is_none(penalty, monkeypatch):
    random = np.random.default_rng(0)
    tables = random.random((4, 7, 4))
    tables[0, 0, 0] = -penalty
    scenario = scenario_of([(party.tolist(), 0) for party in tables])
    most = min(analyse(scenario).kalai.utilities)

    barely = thinned_analysis(reserving(scenario, most - 1e-4), monkeypatch)
    assert min(barely.kalai.utilities) == pytest.approx(most)
    beyond = analyse(reserving(scenario, most + 1e-3))
    assert (beyond.has_deal, beyond.n_acceptable, beyond.estimated) == (False, 0, ())

    monkeypatch.setattr(solver, "WORK", 0)
    unproved = reserving(scenario, most + 1e-3)
    assert analyse(unproved).has_deal is None
    assert complaints(unproved) == []


def test_price_against_quantity_is_exact():
    issues = (Issue("Quantity", "range", range(1_001)), Issue("Price", "range", range(10_001)))
    buyer = Party("b", "b", Additive((1.0, 1.0), (Line(-1), Line(-1))))
    seller = Party("s", "s", Additive((1.0, 1.0), (Line(2), Line(1))))
    found = analyse(Scenario("Sale", issues, (buyer, seller)))
    # The quantity rises first, and then the price.
    assert (found.pareto_size, found.estimated) == (11_001, ())
    assert found.frontier_positions[[1_000, -1]].tolist() == [[1_000, 0], [1_000, 10_000]]


@pytest.mark.parametrize(("least", "most"), [(252, 258), (1, 2), (333.3, 333.301), (777, 777)])
def test_a_zone_between_grid_points_is_found(least, most):
    scenario = over_price((LESS, 1 - most / 1000), (MORE, least / 1000))
    found = analyse(scenario)
    assert least <= found.nash.outcome["Price"] <= most
    assert list(scenario.utilities(found.nash.outcome).values()) == list(found.nash.utilities)
    assert found.n_outcomes == len(found.scenario.issues[0].values) == 101
    assert complaints(scenario) == []


def test_a_narrow_zone_is_found_beside_other_issues():
    issues = (PRICE, Issue("Delivery", "categorical", ("no", "yes")), Issue.continuous("Days", 0, 1000))
    buyer = Additive((0.5, 0.3, 0.2), (LESS, Table({"no": 0, "yes": 1}), LESS))
    seller = Additive((0.5, 0.1, 0.4), (MORE, Table({"no": 1, "yes": 0}), MORE))
    found = analyse(Scenario("Sale", issues, (Party("b", "b", buyer, 0.6013), Party("s", "s", seller, 0.5985))))
    assert found.kalai.outcome == pytest.approx({"Price": 397.2, "Delivery": "yes", "Days": 1000})


@pytest.mark.parametrize(
    "peak",
    [
        curve("TriangularFun", start=0, middle=125, end=1000),
        curve("TriangularFun", start=123, middle=125, end=126),
        curve("GaussianFun", center=125, sigma=0.5),
        curve("QuadraticFun", a2=-1e-4, a1=0.025, bias=-0.5625),
    ],
)
def test_a_peak_between_grid_points_is_the_best(peak):
    scenario = over_price((peak, 0.9999), (MORE, 0.1))
    assert analyse(scenario).ranges[0][1] == pytest.approx(1, abs=1e-12)
    assert complaints(scenario) == []


def test_a_box_between_grid_points_is_found():
    buyer = Party("b", "b", Boxes((Box(((0, Interval(252, 258, closed=True)),), 1.0),)), 0.5)
    seller = Party("s", "s", Additive((1.0,), (MORE,)), 0.1)
    assert analyse(Scenario("Sale", (PRICE,), (buyer, seller))).nash.outcome == {"Price": 255}


def test_straight_lines_prove_that_there_is_no_deal():
    assert complaints(over_price((LESS, 0.75), (MORE, 0.252))) == ["no-acceptable-deal"]
    assert "unreachable-reserved-value" in complaints(over_price((LESS, 1.1), (MORE, 0.2)))


def test_a_deal_that_only_lies_off_the_grid_is_not_denied():
    scenario = without_parts(over_price((LESS, 0.742), (MORE, 0.252)))
    assert analyse(scenario).has_deal is None
    assert complaints(scenario) == []


def test_a_deal_breaker_does_not_hide_a_conflict():
    assert complaints(scenario_of([([[-1e9, 1, 0]], 0), ([[-1e9, 0, 1]], 0)])) == []
    assert complaints(scenario_of([([[-1e9, 1, 0]], 0), ([[-1e9, 1, 0]], 0)])) == ["no-conflict"]


def test_what_the_solver_prints_stays_out_of_standard_output(monkeypatch, capfd):
    real = scipy.optimize.milp

    def chatty(*arguments, **keywords):
        os.write(1, b"debugging")
        return real(*arguments, **keywords)

    monkeypatch.setattr(scipy.optimize, "milp", chatty)
    assert analyse(over_price((LESS, 0.742), (MORE, 0.252))).has_deal
    os.write(1, b"ours")
    assert capfd.readouterr().out == "ours"
