"""The scorer, against the definitions worked out over every outcome."""

import itertools
import math
import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.synthetic import additive
from hani_catalog import analyse, load
from hani_catalog.model import Additive, Discount, Issue, Line, Moment, Party, Scenario, Table
from hani_catalog.results import against_frontier
from hani_catalog.results.result import Failure, Result
from hani_catalog.results.scoring import score_results
from hani_catalog.results.summary import summarise
from tests.scenario_kit import flat


def small_game(seed):
    """Whole points, so that ties are common and the test's own arithmetic is exact."""
    dice = random.Random(seed)
    issues = tuple(Issue(f"I{number}", "categorical", ("a", "b", "c")) for number in range(3))
    parties = []
    for number in range(dice.choice([2, 2, 3])):
        tables = tuple(Table({value: dice.randint(-2, 4) for value in issue.values}) for issue in issues)
        reserved = dice.choice([None, 0, 4, 7, 20])
        parties.append(Party(f"P{number}", f"P{number}", Additive((1, 1, 1), tables), reserved))
    return Scenario("Game", issues, tuple(parties))


def dominates(these, those):
    return these != those and all(one >= other for one, other in zip(these, those, strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_every_figure_follows_its_definition(seed):
    scenario = small_game(seed)
    outcomes = list(itertools.product("abc", repeat=3))
    points = [tuple(scenario.utilities(outcome).values()) for outcome in outcomes]
    best = [max(column) for column in zip(*points, strict=True)]
    worst = [min(column) for column in zip(*points, strict=True)]
    fallback = tuple(
        low if party.reserved is None else party.reserved for party, low in zip(scenario.parties, worst, strict=True)
    )
    undominated = {point for point in points if not any(dominates(other, point) for other in points)}
    frontier = {point for point in undominated if point == fallback or dominates(point, fallback)}

    analysis = analyse(scenario)
    scores = score_results(analysis, [Result(outcome) for outcome in [*outcomes, None]])

    for score, point in zip(scores, [*points, fallback], strict=True):
        assert tuple(score.utilities) == point
        assert score.welfare == sum(point)
        assert score.estimated == ()
        assert score.pareto_optimal == (not any(dominates(other, point) for other in points))
        for advantage, utility, top, floor in zip(score.advantages, point, best, fallback, strict=True):
            assert advantage == (pytest.approx((utility - floor) / (top - floor)) if top > floor else None)
        if frontier:
            assert score.pareto_distance == pytest.approx(min(math.dist(point, other) for other in frontier))
            assert score.nash_distance == pytest.approx(math.dist(point, analysis.nash.utilities))
            assert score.kalai_distance == pytest.approx(math.dist(point, analysis.kalai.utilities))
        else:
            assert (score.pareto_distance, score.nash_distance, score.kalai_distance) == (None, None, None)
        improvements = {other for other in frontier if dominates(other, point)}
        if improvements:
            assert score.better.utilities in improvements
            assert tuple(scenario.utilities(score.better.outcome).values()) == score.better.utilities
        else:
            assert score.better is None


def test_rounding_does_not_make_a_deal_dominated():
    issues = (Issue("A", "categorical", ("x", "y")), Issue("B", "categorical", ("x", "y")))
    first = Additive((1, 1), (Table({"x": 0.1, "y": 0.3}), Table({"x": 0.2, "y": 0.0})))
    second = Additive((1, 1), (Table({"x": 0.5, "y": 0.0}), Table({"x": 0.0, "y": 0.5})))
    scenario = Scenario("Noise", issues, (Party("P", "P", first), Party("Q", "Q", second)))
    for score in score_results(analyse(scenario), [Result(("x", "x")), Result(("y", "y"))]):
        assert (score.pareto_optimal, score.pareto_distance, score.better) == (True, 0.0, None)


def test_a_continuous_issue_is_scored_off_its_grid_and_marked():
    parties = (
        Party("Seller", "s", Additive((1,), (Line(1.0),))),
        Party("Buyer", "b", Additive((1,), (Line(-1.0, 1.0),))),
    )
    scenario = Scenario("Price", (Issue.continuous("Price", 0, 1),), parties)
    (score,) = score_results(analyse(scenario), [Result((0.12345,))])
    assert score.utilities == pytest.approx([0.12345, 0.87655])
    assert "utilities" not in score.estimated
    assert {"pareto_optimal", "pareto_distance", "nash_distance"} <= set(score.estimated)


@pytest.mark.parametrize(("discounts_reserved", "no_deal"), [(True, 0.0625), (False, 0.25)])
def test_a_result_with_a_time_is_discounted_too(tmp_path, discounts_reserved, no_deal):
    scenario = load(flat(tmp_path))
    landlord, tenant = scenario.parties
    impatient = replace(landlord, discounts=(Discount("exponential", 0.5, discounts_reserved=discounts_reserved),))
    analysis = analyse(replace(scenario, parties=(impatient, tenant)))
    deal = (1100, 10, "Banned")
    results = [Result(deal, moment=Moment(step=2)), Result(None, moment=Moment(step=2)), Result(deal)]
    timed, failed, untimed = score_results(analysis, results)
    assert (timed.utilities, timed.discounted_utilities) == (pytest.approx([1, 0]), pytest.approx([0.25, 0]))
    assert failed.discounted_utilities == [no_deal, 0.35]
    assert "discounted_utilities" not in untimed.as_row()


def test_the_search_tree_gives_the_same_distances(monkeypatch):
    frontier = analyse(additive([5] * 6)).frontier
    points = np.random.default_rng(0).random((2_000, 2))
    plain = against_frontier.distances(points, frontier)
    monkeypatch.setattr(against_frontier, "_MOST_PAIRS", 0)
    assert against_frontier.distances(points, frontier) == pytest.approx(plain)


def test_a_summary_by_player_counts_each_one_s_own_advantage(tmp_path):
    results = [
        Result((1100, 10, "Banned"), {"landlord": "Ann", "tenant": "Bo"}),
        Result(None, {"landlord": "Bo", "tenant": "Cy"}),
    ]
    scores = score_results(analyse(load(flat(tmp_path))), results)
    found = {
        each.labels["player"]: (each.n_results, each.agreement_rate, each.mean_advantage)
        for each in summarise(scores, "player")
    }
    assert found == {"Ann": (1, 1, pytest.approx(1)), "Bo": (2, 0.5, pytest.approx(-0.35 / 0.65 / 2)), "Cy": (1, 0, 0)}


def test_distances_on_different_scales_are_not_averaged(tmp_path):
    scores = score_results(analyse(load(flat(tmp_path))), [Result(None)])
    scores += score_results(analyse(small_game(0)), [Result(None)])
    assert summarise(scores)[0].mean_pareto_distance is None


def test_delay_costs_in_a_summary(tmp_path):
    scenario = load(flat(tmp_path))
    landlord, tenant = scenario.parties
    impatient = replace(landlord, discounts=(Discount("exponential", 0.5),))
    analysis = analyse(replace(scenario, parties=(impatient, tenant)))
    (late,) = score_results(analysis, [Result((1100, 10, "Banned"), {"landlord": "Ann"}, Moment(step=1))])
    assert late.advantages[0] == pytest.approx(1)
    assert late.discounted_advantages[0] == pytest.approx((0.5 - 0.25) / 0.75)
    assert summarise([late], "player")[0].mean_advantage == late.discounted_advantages[0]


def test_a_failure_is_counted_against_the_player_at_fault(tmp_path):
    crash = Result(None, {"landlord": "Ann", "tenant": "Bo"}, failure=Failure(party=1))
    scores = score_results(analyse(load(flat(tmp_path))), [crash])
    assert [each.n_failed for each in summarise(scores, "player")] == [0, 1]
    assert summarise(scores)[0].n_failed == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_deal_passes_by_quorum_and_veto_and_otherwise_counts_as_none(seed):
    scenario = small_game(seed)
    scenario = replace(scenario, info=replace(scenario.info, quorum=len(scenario.parties) - 1, veto=("P0",)))
    outcomes = list(itertools.product("abc", repeat=3))
    *scores, no_deal = score_results(analyse(scenario), [Result(outcome) for outcome in [*outcomes, None]])
    assert no_deal.passes is None
    for score in scores:
        pairs = zip(scenario.parties, score.utilities, strict=True)
        votes = [party.reserved is None or utility >= party.reserved for party, utility in pairs]
        assert score.passes == (votes[0] and votes.count(False) <= 1)
        assert score.final_advantages == (score if score.passes else no_deal).advantages
