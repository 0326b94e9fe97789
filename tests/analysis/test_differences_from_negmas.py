"""Each row of "Differences from NegMAS" in "About the figures", against NegMAS itself."""

from dataclasses import replace

import pytest
from negmas.preferences.ops import calc_scenario_stats

from hani_catalog import analyse, load
from hani_catalog.model import Additive, Issue, Line, Party, Scenario, Table
from tests.scenario_kit import ROOT

PIE = [(0.0, 1.0), (0.5, 0.5), (1.0, 0.0)]


def choice(points, reserved=(0.0, 0.0)):
    """A scenario of one issue, whose values have these utilities."""
    issue = Issue("Deal", "range", range(len(points)))
    parties = []
    for name, scores, value in zip("abc", zip(*points, strict=True), reserved, strict=False):
        parties.append(Party(name, name, Additive((1.0,), (Table(dict(enumerate(scores))),)), value))
    return Scenario("Choice", (issue,), tuple(parties))


def both(scenario):
    return analyse(scenario), calc_scenario_stats(scenario.to_negmas().ufuns)


def test_the_figures_agree_where_no_difference_applies():
    ours, theirs = both(choice([(0, 1), (0.25, 0.25), (0.5, 0.875), (0.625, 0.625), (1, 0)], reserved=(0.125, 0.125)))
    assert sorted(map(tuple, ours.frontier.tolist())) == sorted(theirs.pareto_utils)
    assert ours.opposition == pytest.approx(theirs.opposition)
    assert ours.rational_fraction == theirs.rational_fraction
    for name, deal in ours.solutions.items():
        assert [deal.utilities] == list(getattr(theirs, f"{name}_utils"))


def test_rounding_adds_a_frontier_point():
    ours, theirs = both(choice([(0.1 + 0.2, 0.5), (0.3, 0.9), (0.0, 0.0)]))
    assert (ours.pareto_size, len(theirs.pareto_utils)) == (1, 2)


def test_rounding_removes_a_frontier_point_that_lies_on_a_reserved_value():
    ours, theirs = both(choice([(0.7 + 0.1, 1.0), (1.0, 0.5), (0.0, 0.0)], reserved=(0.8, 0.0)))
    assert (ours.pareto_size, len(theirs.pareto_utils)) == (2, 1)


def test_rounding_changes_the_rational_fraction():
    ours, theirs = both(choice([(0.1 + 0.2, 1.0), (1.0, 0.5)], reserved=(0.3, 0.0)))
    assert (ours.rational_fraction, theirs.rational_fraction) == (0.5, 1.0)


@pytest.mark.parametrize("solution", ["nash", "kalai", "ks"])
def test_a_reserved_value_below_the_worst_outcome_moves_a_solution(solution):
    ours, theirs = both(choice([(1.0, 0.1), (0.9, 0.5), (0.8, 0.6), (0.7, 0.8), (0.69, 1.0)]))
    assert getattr(ours, solution).utilities not in getattr(theirs, f"{solution}_utils")


def test_listed_outcomes_change_the_ranges_and_so_the_opposition():
    rota = load(ROOT / "scenarios" / "Workplace" / "HolidayRota")
    ours, theirs = both(rota)
    every_combination = analyse(replace(rota, subset=None))
    assert list(theirs.utility_ranges) == [pytest.approx(each) for each in every_combination.ranges]
    assert (round(ours.opposition, 3), round(theirs.opposition, 3)) == (0.071, 0.430)


def test_with_negative_utilities_opposition_is_that_of_the_scaled_scenario():
    ours, theirs = both(choice([(10 * a - 5, 10 * b - 5) for a, b in PIE], reserved=(-5.0, -5.0)))
    _, scaled = both(choice(PIE))
    assert ours.opposition == pytest.approx(scaled.opposition)
    assert theirs.opposition == pytest.approx(2 * scaled.opposition)


def test_a_scale_far_above_zero_lowers_opposition_in_both():
    ours, theirs = both(choice([(a + 100, b + 100) for a, b in PIE]))
    assert round(ours.opposition, 3) == round(theirs.opposition, 3) == 0.007


@pytest.mark.parametrize("solution", ["nash", "kalai", "ks"])
def test_a_party_with_nothing_to_gain_is_left_out(solution):
    ours, theirs = both(choice([(a, b, 0.5) for a, b in PIE], reserved=(0.0, 0.0, 0.5)))
    assert getattr(ours, solution).utilities == (0.5, 0.5, 0.5)
    assert len(getattr(theirs, f"{solution}_utils")) == len(PIE)


def test_one_of_several_tied_points_is_chosen():
    ours, theirs = both(choice(PIE))
    assert ours.max_welfare.utilities == (0.5, 0.5)
    assert sorted(theirs.max_welfare_utils) == PIE


def test_a_range_comes_from_every_value_of_a_long_issue():
    points = [(0.25, 0.25)] * 3_000
    points[1] = (1.0, 1.0)
    ours, theirs = both(choice(points))
    assert (ours.ranges[0], tuple(theirs.utility_ranges[0])) == ((0.25, 1.0), (0.25, 0.25))


def test_a_continuous_issue_gets_figures():
    more, less = Additive((1.0,), (Line(1.0),)), Additive((1.0,), (Line(-1.0, 1.0),))
    pie = Scenario("Pie", (Issue.continuous("Share", 0, 1),), (Party("a", "a", more, 0.0), Party("b", "b", less, 0.0)))
    assert analyse(pie).nash.utilities == pytest.approx((0.5, 0.5))
    with pytest.raises(ValueError):
        calc_scenario_stats(pie.to_negmas().ufuns)
