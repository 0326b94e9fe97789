"""The figures against brute force in exact arithmetic, and against NegMAS."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.synthetic import additive, zero_sum
from hani_catalog import analyse, load
from hani_catalog.analysis import frontier, rational
from hani_catalog.analysis.dominance import distinct
from hani_catalog.analysis.outcomes import every_outcome, scorer
from hani_catalog.analysis.pareto import undominated
from hani_catalog.model import Additive, Boxes, Issue, Line, Party, Scenario, Table, WeightedSum
from tests.scenario_kit import flat

tenths = st.integers(-3, 10).map(lambda n: Fraction(n, 10))


@st.composite
def games(draw):
    """Tenths tie often, and floats cannot hold them, which is where a frontier goes wrong."""
    sizes = draw(st.lists(st.integers(1, 4), min_size=1, max_size=4))
    party = st.tuples(st.tuples(*(st.tuples(*[tenths] * size) for size in sizes)), st.none() | tenths)
    return draw(st.lists(party, min_size=2, max_size=4))


def scenario_of(game):
    issues = tuple(Issue(f"I{i}", "range", range(len(scores))) for i, scores in enumerate(game[0][0]))
    parties = []
    for number, (tables, reserved) in enumerate(game):
        functions = tuple(Table(dict(enumerate(map(float, scores)))) for scores in tables)
        utility = Additive((1.0,) * len(issues), functions)
        parties.append(Party(f"P{number}", f"P{number}", utility, None if reserved is None else float(reserved)))
    return Scenario("Game", issues, tuple(parties))


def without_parts(scenario):
    """The same utilities, in a form that has to be listed."""
    hidden = (replace(p, utility=WeightedSum((1.0, 1.0), (p.utility, Boxes(())))) for p in scenario.parties)
    return replace(scenario, parties=tuple(hidden))


@settings(max_examples=150)
@given(games(), st.booleans())
def test_every_figure_matches_brute_force(game, listed):
    points = list(zip(*([sum(c) for c in itertools.product(*tables)] for tables, _ in game), strict=True))
    reserved = [-math.inf if r is None else r for _, r in game]
    worst, best = ([f(column) for column in zip(*points, strict=True)] for f in (min, max))
    fallback = [low if r is None else r for (_, r), low in zip(game, worst, strict=True)]
    acceptable = {p for p in points if all(map(Fraction.__ge__, p, reserved))}
    front = [p for p in acceptable if not any(q != p and all(map(Fraction.__ge__, q, p)) for q in acceptable)]

    scenario = scenario_of(game)
    found = analyse(without_parts(scenario) if listed else scenario)

    def exact(utilities):
        return tuple(Fraction(round(u * 10), 10) for u in utilities)

    assert found.estimated == ()
    assert sorted(map(exact, found.frontier.tolist())) == sorted(front)
    assert np.allclose(scorer(scenario)(found.frontier_positions), found.frontier)
    assert found.rational_fraction == sum(all(map(Fraction.__gt__, p, reserved)) for p in points) / len(points)
    assert [exact(each) for each in found.ranges] == list(zip(worst, best, strict=True))
    if not front:
        assert (found.opposition, found.solutions) == (None, {})
        return

    def gains(point):
        return [u - d for u, d, top in zip(point, fallback, best, strict=True) if top != d]

    def evenness(point):
        shares = [(u - d) / (top - d) for u, top, d in zip(point, best, fallback, strict=True) if top != d]
        return min(shares, default=0) - max(shares, default=0)

    goals = {
        "nash": lambda p: math.prod(gains(p)),
        "kalai": lambda p: min(gains(p), default=0),
        "ks": evenness,
        "max_welfare": sum,
    }
    for name, goal in goals.items():
        assert goal(exact(found.solutions[name].utilities)) == max(map(goal, front)), name
    units = [(top - min(low, 0)) or 1 for low, top in zip(worst, best, strict=True)]
    distances = (math.hypot(*((top - u) / unit for u, top, unit in zip(p, best, units, strict=True))) for p in front)
    assert found.opposition == pytest.approx(min(distances))


@given(games())
def test_a_pair_is_analysed_as_if_the_others_were_not_there(game):
    scenario = scenario_of(game)
    for pair in analyse(scenario).pairs:
        alone = replace(scenario, parties=tuple(scenario.parties[i] for i in pair.members))
        unhashed = {"content_hash": None}  # A pair has its whole scenario's.
        assert pair.as_row() | unhashed == analyse(alone).as_row() | unhashed


@pytest.mark.parametrize("parties", [2, 3, 5])
@pytest.mark.parametrize("opposed", [False, True])
def test_larger_scenarios_match_listing_every_outcome(parties, opposed):
    scenario = additive([7, 6, 9, 5, 8, 4], parties, seed=parties, opposed=opposed)
    scenario = replace(scenario, parties=tuple(replace(party, reserved=0.45) for party in scenario.parties))
    quick, listed = analyse(scenario), analyse(without_parts(scenario))
    assert 0 < quick.rational_fraction == listed.rational_fraction < 1
    assert np.allclose(quick.frontier, listed.frontier)


def test_the_figures_are_negmas_s(tmp_path):
    scenario = load(flat(tmp_path))
    ours, theirs = analyse(scenario), scenario.to_negmas().calc_stats()
    assert np.allclose(sorted(ours.frontier.tolist()), sorted(theirs.pareto_utils))
    assert ours.opposition == pytest.approx(theirs.opposition)
    for name in ("nash", "kalai", "ks", "max_welfare"):
        assert tuple(ours.solutions[name].outcome.values()) in getattr(theirs, f"{name}_outcomes")


@pytest.mark.parametrize("issues", [30, 100])
def test_many_issues_get_an_exact_frontier(issues):
    scenario = additive([10] * issues, opposed=issues == 30)
    scenario = replace(scenario, parties=tuple(replace(party, reserved=None) for party in scenario.parties))
    found = analyse(scenario)
    assert (found.n_outcomes, found.estimated) == (10**issues, ())
    # The best deal for any weighting of the parties can be found issue by issue, and must be on the frontier.
    for share in np.linspace(0, 1, 21):
        columns = zip(*(parts.contributions for parts in scenario.parts), strict=True)
        best = sum((share * ours + (1 - share) * theirs).max() for ours, theirs in columns)
        assert (found.frontier @ [share, 1 - share]).max() == pytest.approx(best, abs=1e-9)


def test_past_its_budget_the_frontier_is_real_but_marked(monkeypatch):
    scenario = zero_sum(14)
    exact = analyse(scenario)
    monkeypatch.setattr(frontier, "WORK", 20_000)
    thin = analyse(scenario)
    assert exact.estimated == ()
    assert {"pareto_size", "nash", "opposition"} <= set(thin.estimated)
    assert 0 < thin.pareto_size < exact.pareto_size
    assert np.allclose(scorer(scenario)(thin.frontier_positions), thin.frontier)
    assert thin.nash.utilities == pytest.approx(exact.nash.utilities, abs=0.01)
    assert thin.as_row() == analyse(scenario).as_row()


def test_a_share_too_costly_to_count_is_sampled_and_marked(monkeypatch):
    scenario = additive([10] * 9, opposed=True)
    exact = analyse(scenario)
    monkeypatch.setattr(rational, "MOST_SUMS", 1)
    sampled = analyse(scenario)
    assert (exact.estimated, sampled.estimated) == ((), ("rational_fraction", "n_acceptable"))
    assert sampled.rational_fraction == pytest.approx(exact.rational_fraction, abs=0.01)


def test_a_continuous_issue_makes_every_figure_an_estimate():
    parties = (Party("a", "a", Additive((1.0,), (Line(0.1),))), Party("b", "b", Additive((1.0,), (Line(-0.1, 1),))))
    found = analyse(Scenario("Pie", (Issue.continuous("Share", 0, 10),), parties))
    assert found.nash.outcome == {"Share": 5.0}
    assert {"n_outcomes", "pareto_size", "rational_fraction", "nash"} <= set(found.estimated)


def test_only_listed_outcomes_count():
    scenario = additive([3, 3], seed=4)
    free = tuple(replace(party, reserved=None) for party in scenario.parties)
    found = analyse(replace(scenario, parties=free, subset=((0, 1), (2, 2))))
    assert found.n_outcomes == 2
    assert found.nash.positions in ((0, 1), (2, 2))


def test_equal_utilities_are_merged_even_on_a_rounding_boundary():
    edge = 1.5e-9
    scale = analyse(additive([2])).scale
    points = np.array([[np.nextafter(edge, 1), 0.5], [np.nextafter(edge, 0), 0.9]])
    assert distinct(points, scale).tolist() == [1]


def test_the_two_party_shortcut_agrees_with_the_general_filter():
    points = scorer(scenario := additive([9, 9, 9, 9], opposed=True))(every_outcome(scenario)).round(2)
    padded = np.column_stack([points, np.zeros(len(points))])
    assert sorted(points[undominated(points)].tolist()) == sorted(points[undominated(padded)].tolist())
