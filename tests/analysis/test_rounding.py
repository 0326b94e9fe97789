"""Penalties, shifts and offsets, against brute force in exact arithmetic."""

import itertools
import math
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from hani_catalog import analyse
from hani_catalog.analysis import solutions
from hani_catalog.analysis.dominance import distinct
from hani_catalog.model import Additive, Issue, Line, Party, Scenario, Table
from tests.analysis.test_figures import scenario_of, without_parts


def random_party(chance, sizes):
    """Its scores for each issue, and its reserved value."""
    tables = [[Fraction(chance.randint(0, 10), 10) for _ in range(size)] for size in sizes]
    reserved = chance.choice([None, Fraction(chance.randint(0, 5 * len(sizes)), 10)])
    twist = chance.choice(["none", "indifferent", "penalty", "penalty", "bonus", "shift", "offset", "cancelling"])
    shifts = [0] * len(sizes)
    if twist == "indifferent":
        tables = [[table[0]] * len(table) for table in tables]
    elif twist == "penalty":
        chance.choice(tables)[0] = -Fraction(10 ** chance.choice([4, 9, 15, 30]))
        reserved = reserved or Fraction(1, 10)
    elif twist == "bonus":
        chance.choice(tables)[0] = Fraction(10**4)
    elif twist == "shift":
        shifts = [-5] * len(sizes)
    elif twist == "offset":
        shifts[0] = chance.choice([1, -1]) * 10 ** chance.choice([5, 7, 9])
    elif twist == "cancelling":
        shifts[0] += 10**6
        shifts[-1] -= 10**6
    tables = [[score + shift for score in table] for table, shift in zip(tables, shifts, strict=True)]
    return tables, None if reserved is None else reserved + sum(shifts)


class Oracle:
    def __init__(self, game):
        self.game = game
        outcomes = itertools.product(*(range(len(table)) for table in game[0][0]))
        self.points = [self.utilities(outcome) for outcome in outcomes]
        self.reserved = [-math.inf if reserved is None else reserved for _, reserved in game]
        self.worst = [min(column) for column in zip(*self.points, strict=True)]
        self.best = [max(column) for column in zip(*self.points, strict=True)]
        self.fallback = [low if r == -math.inf else r for r, low in zip(self.reserved, self.worst, strict=True)]
        self.counted = [party for party in range(len(game)) if self.best[party] != self.fallback[party]]
        self.acceptable = [point for point in self.points if at_least(point, self.reserved)]
        deals = set(self.acceptable)
        self.frontier = [p for p in deals if not any(q != p and at_least(q, p) for q in deals)]

    def utilities(self, outcome):
        return tuple(sum(table[i] for table, i in zip(tables, outcome, strict=True)) for tables, _ in self.game)

    def rational_fraction(self):
        return sum(all(map(Fraction.__gt__, point, self.reserved)) for point in self.points) / len(self.points)

    def solution(self, name):
        def rank(point):
            gains = [point[i] - self.fallback[i] for i in self.counted]
            shares = [(point[i] - self.fallback[i]) / (self.best[i] - self.fallback[i]) for i in self.counted]
            goals = {
                "nash": math.prod(gains),
                "kalai": min(gains, default=0),
                "ks": min(shares, default=0) - max(shares, default=0),
                "max_welfare": sum(point),
            }
            return goals[name], sum(point), goals["kalai"], point

        return max(self.frontier, key=rank)

    def opposition(self):
        units = [(top - min(low, 0)) or 1 for low, top in zip(self.worst, self.best, strict=True)]
        return min(
            math.hypot(*((top - u) / unit for u, top, unit in zip(point, self.best, units, strict=True)))
            for point in self.frontier
        )


def at_least(these, those):
    return all(map(Fraction.__ge__, these, those))


def check_against_the_oracle(seed):
    chance = random.Random(seed)
    sizes = [chance.randint(2, 4) for _ in range(chance.randint(1, 3))]
    game = [random_party(chance, sizes) for _ in range(chance.randint(2, 4))]
    oracle, scenario = Oracle(game), scenario_of(game)
    found = analyse(without_parts(scenario) if seed % 2 else scenario)

    assert found.estimated == ()
    assert [oracle.utilities(row) for row in found.frontier_positions] == sorted(oracle.frontier, reverse=True)
    assert found.n_acceptable == len(oracle.acceptable)
    assert found.rational_fraction == oracle.rational_fraction()
    assert found.has_deal is bool(oracle.frontier)
    for name, deal in found.solutions.items():
        assert oracle.utilities(deal.positions) == oracle.solution(name), name
    if oracle.frontier:
        assert found.opposition == pytest.approx(oracle.opposition(), abs=1e-6)
        assert (found.opposition == 0) == (oracle.opposition() == 0)


@pytest.mark.parametrize("batch", range(6))
def test_every_figure_and_tie_matches_exact_arithmetic(batch):
    for seed in range(100 * batch, 100 * (batch + 1)):
        check_against_the_oracle(seed)


def sale(penalty, reserved=0.3):
    issues = (Issue("Price", "range", range(20_001)), Issue("Survey", "categorical", ("none", "full")))
    buyer = Additive((0.6, 0.4), (Line(-5e-5, 1), Table({"none": -penalty, "full": 1})))
    seller = Additive((0.7, 0.3), (Line(5e-5), Table({"none": 1, "full": 0})))
    return Scenario("Sale", issues, (Party("b", "b", buyer, reserved), Party("s", "s", seller, reserved)))


@pytest.mark.parametrize("penalty", [1e4, 1e9, 1e18, 1e60])
def test_the_size_of_a_deal_breaker_changes_nothing_about_the_acceptable_deals(penalty):
    mild, harsh = analyse(sale(10)), analyse(sale(penalty))
    assert harsh.pareto_size == harsh.n_acceptable == 11_429
    assert harsh.solutions == mild.solutions
    assert harsh.rational_fraction == mild.rational_fraction


@pytest.mark.parametrize("penalty", [1e9, 1e18])
def test_a_penalty_that_is_everyones_fallback_leaves_the_even_split_fairest(penalty):
    game = [([[-penalty, 1, 0.7, 0.5, 0.1]], None), ([[-penalty, 0.1, 0.3, 0.5, 1]], None)]
    assert analyse(scenario_of(game)).kalai.utilities == (0.5, 0.5)


@pytest.mark.parametrize("shift", [0, -0.5, -1, -5])
def test_a_fixed_pie_keeps_its_opposition_below_zero(shift):
    shares = [shift + step / 4 for step in range(5)]
    found = analyse(scenario_of([([shares], None), ([shares[::-1]], None)]))
    assert found.opposition == pytest.approx(0.5**0.5)


def test_what_is_left_of_a_lines_large_bias_still_equals_the_reserved_value():
    issue = Issue("Price", "range", range(1_000_000, 1_000_011))
    seller = Party("s", "s", Additive((1.0,), (Line(0.1, -100_000),)), 0.3)
    buyer = Party("b", "b", Additive((1.0,), (Line(-0.1, 100_001),)), 0.3)
    found = analyse(Scenario("Sale", (issue,), (buyer, seller)))
    assert (found.n_acceptable, found.rational_fraction) == (5, 3 / 11)


def test_equality_does_not_chain():
    scale = replace(analyse(sale(1)).scale, rounding=np.full(2, 1e-9), size=np.ones(2))
    steps = np.arange(1_000) * 0.6e-9
    kept = distinct(np.column_stack([steps, -1e6 * steps]), scale)
    assert len(kept) == 500


def test_a_frontier_judged_in_batches_has_the_same_solutions(monkeypatch):
    whole = analyse(sale(10))
    monkeypatch.setattr(solutions, "_BATCH", 700)
    assert analyse(sale(10)).solutions == whole.solutions
