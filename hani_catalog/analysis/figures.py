"""A scenario's figures, each exact or marked as estimated."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice
from typing import Any, cast

import numpy as np

from hani_catalog.analysis import solutions
from hani_catalog.analysis.dominance import Scale, distinct
from hani_catalog.analysis.grid import GridPoints
from hani_catalog.analysis.methods import ByParts, Count, Method, choose_method
from hani_catalog.analysis.quorum import Vote, count_votes
from hani_catalog.analysis.row import figure_row
from hani_catalog.analysis.solver import IssueVariable, Program
from hani_catalog.model import Floats, Indices, Scenario, Value

_FROM_THE_FRONTIER = ("pareto_size", "opposition", *solutions.SOLUTIONS)
MOST_PAIRS = 200
"""The most pairs or groups that a page offers."""

_FEWEST_PAIRS = 3
_WORK = 24_000_000
"""The budget for a pool's pairs, in the unit of `Analysis.work`."""
_WORK_FOR_EACH_PARTY = 400_000
"""A larger pool gets this much for each party."""


@dataclass(frozen=True)
class Deal:
    """An outcome and its utilities."""

    outcome: dict[str, Value]
    """A value for each issue, by name."""
    utilities: tuple[float, ...]
    """In the order of the parties."""
    positions: tuple[int, ...] = field(repr=False)
    """Where each value stands in its issue."""


@dataclass(frozen=True, eq=False)
class Analysis:
    """The figures for a group of a scenario's parties. With no acceptable deal, the solutions are None."""

    parties: tuple[str, ...]
    """The parties' names."""
    n_outcomes: int
    """The number of outcomes."""
    ranges: tuple[tuple[float, float], ...]
    """Each party's worst and best utility."""
    reserved: tuple[float | None, ...]
    """Each party's reserved value, or None where it is absent or infinite."""
    rational_fraction: float
    """The share of outcomes that beat every reserved value."""
    n_acceptable: int
    """The number of outcomes that give every party at least its reserved value."""
    has_deal: bool | None
    """Whether any deal is acceptable, or None if none was found but not every one could be tried."""
    opposition: float | None
    """The least distance from the frontier to the point where every party has its best."""
    nash: Deal | None
    """The deal with the largest product of gains."""
    kalai: Deal | None
    """The deal whose smallest gain is largest."""
    ks: Deal | None
    """The Kalai-Smorodinsky deal, whose gains are the most equal shares of what each could gain."""
    max_welfare: Deal | None
    """The deal with the largest sum of utilities."""
    estimated: tuple[str, ...]
    """The names of the figures that are not exact."""
    frontier: Floats = field(repr=False)
    """The frontier's utilities: a row for each point, and a column for each party."""
    frontier_positions: Indices = field(repr=False)
    """An outcome for each row of the frontier; `analysis.scenario.outcome(row)` spells it out."""
    frontier_is_thinned: bool = field(repr=False)
    """Whether the frontier had too many points to keep, so that `pareto_size` counts only some of them."""
    vote: Vote | None = field(repr=False)
    scale: Scale = field(repr=False)
    members: tuple[int, ...] = field(repr=False)
    method: Method = field(repr=False)
    work: int = field(repr=False)
    """Roughly how many sums were compared: a measure of cost that is the same on every machine."""

    @property
    def scenario(self) -> Scenario:
        """The scenario, with each continuous issue on the grid that these figures come from."""
        return self.method.scenario

    @property
    def pareto_size(self) -> int:
        """The number of distinct points on the frontier."""
        return len(self.frontier)

    @property
    def n_passing(self) -> int | None:
        """The number of outcomes that a quorum accepts, every veto holder among them. None without a quorum."""
        return self.vote.n_passing if self.vote else None

    @property
    def solutions(self) -> dict[str, Deal]:
        """The four solutions by name, or nothing if no deal is acceptable."""
        return {name: deal for name in solutions.SOLUTIONS if (deal := getattr(self, name))}

    def pair(self, first: int, second: int) -> "Analysis":
        """The figures for two of the parties, by their positions from 0, as if the others were not there."""
        return _analyse(self.method, [self.members[first], self.members[second]])

    def group(self, members: Sequence[int]) -> "Analysis":
        """The figures for some of the parties, such as one of `scenario.seating.groups()`."""
        if list(members) == list(range(len(self.members))):
            return self
        return _analyse(self.method, [self.members[member] for member in members])

    @cached_property
    def pairs(self) -> list["Analysis"]:
        """The figures for every pair of the parties. In a large pool, `pair` is quicker for a few of them."""
        if len(self.members) == 2:
            return [self]
        return [self.pair(first, second) for first, second in combinations(range(len(self.members)), 2)]

    @cached_property
    def shown_pairs(self) -> list["Analysis"]:
        """The pairs on the scenario's page: all of them, unless the pool is large."""
        return [self] if len(self.members) == 2 else _within_budget(self, offered_pairs(self))

    @property
    def is_pool(self) -> bool:
        """Whether these figures are for more parties than ever meet at one table."""
        return len(self.members) > self.scenario.seating.size

    @cached_property
    def shown_groups(self) -> list["Analysis"]:
        """What a page offers beside all the parties: the groups that meet in a pool, and otherwise the pairs."""
        seating = self.scenario.seating
        if self.is_pool and seating.size > 2:
            return _within_budget(self, seating.groups())
        return self.shown_pairs

    def as_row(self) -> dict[str, Any]:
        """The figures as `stats --format json` prints them."""
        return figure_row(self).as_dict()


def analyse(scenario: Scenario) -> Analysis:
    """Find a scenario's frontier, its solutions and the other figures.

    Raises:
        ValueError: A party's formula has no finite result for some outcome.
    """
    return analyse_by(first_method(scenario))


def first_method(scenario: Scenario) -> Method:
    """The method for a scenario, with its continuous issues on their grids."""
    if not _has_grid(scenario):
        return choose_method(scenario)
    return _on_grid(scenario, GridPoints(scenario).scenario())


def analyse_by(method: Method) -> Analysis:
    """The figures for all the parties, given the scenario's `first_method`."""
    analysis = _analyse(method, list(range(len(method.scenario.parties))))
    if _has_grid(method.scenario) and not analysis.has_deal and isinstance(method, ByParts):
        return _look_between(analysis, method)
    return analysis


def _has_grid(scenario: Scenario) -> bool:
    return scenario.is_continuous and scenario.subset is None


def _on_grid(scenario: Scenario, moved: Scenario) -> Method:
    method = choose_method(moved)
    method.as_read = scenario
    return method


def _look_between(on_grid: Analysis, method: ByParts) -> Analysis:
    """Look for an acceptable deal between the points of a grid that has none."""
    grid = GridPoints(method.as_read)
    if method.scale.exceeds(method.scale.reserved, method.scale.best).any():
        return replace(on_grid, has_deal=False) if grid.is_straight() else on_grid
    axes = [
        IssueVariable(table, issue.numbers if issue.kind == "continuous" else None)
        for issue, table in zip(method.scenario.issues, method.tables, strict=True)
    ]
    fairest = Program(axes, method.bias, method.scale).fairest()
    if fairest.places is not None:
        moved = grid.scenario(through=fairest.places)
        return _analyse(_on_grid(method.as_read, moved), list(on_grid.members))
    if fairest.impossible and grid.is_straight():
        return replace(on_grid, has_deal=False)
    return on_grid


def _analyse(method: Method, members: list[int]) -> Analysis:
    scenario, scale = method.scenario, method.scale.of(members)
    work_before = method.work
    found = method.candidates(members)
    rows = np.flatnonzero(scale.acceptable(found.utilities))
    rows = rows[distinct(found.utilities[rows], scale)]
    frontier = found.utilities[rows]
    # With hundreds of issues the positions take most of an analysis's memory, so store them in 32 bits.
    positions = cast(Indices, found.outcomes[rows].astype(np.int32))

    has_deal: bool | None = len(rows) > 0
    may_have_missed_one = scenario.is_continuous or not found.exact
    if not has_deal and may_have_missed_one and np.inf not in scale.reserved:
        has_deal = None
    if has_deal is False:
        rational = acceptable = Count(0, scenario.n_outcomes, exact=True)
    else:
        rational = method.count(members, scale.most_irrational)
        acceptable = method.count(members, scale.least_acceptable)
    # A sample can miss a small zone, but every frontier point is an acceptable outcome.
    n_acceptable = max(scenario.n_outcomes * acceptable.passed // acceptable.tried, len(rows))

    deals = _solution_deals(scenario, frontier, positions, scale)
    exact = {
        "n_outcomes": True,
        "ranges": method.ranges_are_exact,
        "rational_fraction": rational.exact,
        "n_acceptable": acceptable.exact,
        **dict.fromkeys(_FROM_THE_FRONTIER, found.exact),
    }
    vote = None
    if len(members) == len(scenario.parties):
        vote = count_votes(method, n_acceptable)
    if vote:
        exact["n_passing"] = vote.exact
    if scenario.is_continuous:
        exact = dict.fromkeys(exact, False)
    return Analysis(
        parties=tuple(scenario.parties[i].name for i in members),
        n_outcomes=scenario.n_outcomes,
        ranges=tuple(zip(scale.worst.tolist(), scale.best.tolist(), strict=True)),
        reserved=tuple(map(_if_finite, scale.reserved.tolist())),
        rational_fraction=rational.passed / rational.tried,
        n_acceptable=n_acceptable,
        has_deal=has_deal,
        opposition=solutions.opposition(frontier, scale) if has_deal else None,
        nash=deals.get("nash"),
        kalai=deals.get("kalai"),
        ks=deals.get("ks"),
        max_welfare=deals.get("max_welfare"),
        estimated=tuple(name for name in exact if not exact[name]),
        frontier=frontier,
        frontier_positions=positions,
        frontier_is_thinned=bool(has_deal) and method.ranges_are_exact and not found.exact,
        vote=vote,
        scale=scale,
        members=tuple(members),
        method=method,
        work=method.work - work_before,
    )


def _solution_deals(scenario: Scenario, frontier: Floats, positions: Indices, scale: Scale) -> dict[str, Deal]:
    """Each solution by its name, or nothing if the frontier is empty."""
    if len(frontier) == 0:
        return {}
    deals = {}
    for name, row in solutions.solution_rows(frontier, scale).items():
        chosen = tuple(positions[row].tolist())
        deals[name] = Deal(scenario.outcome(chosen), tuple(frontier[row].tolist()), chosen)
    return deals


def _if_finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def offered_pairs(analysis: Analysis) -> list[tuple[int, int]]:
    """The pairs that have a plot: those that can meet. Shared links name them, so none may be dropped."""
    meet = analysis.scenario.seating.meet
    pairs = combinations(range(len(analysis.members)), 2)
    meeting = (pair for pair in pairs if meet(*(analysis.members[side] for side in pair)))
    return list(islice(meeting, MOST_PAIRS))


def _within_budget(analysis: Analysis, groups: Iterable[Sequence[int]]) -> list[Analysis]:
    """The figures for the first of these groups, as many as the budget pays for. Each is worked out in full."""
    budget = max(_WORK, _WORK_FOR_EACH_PARTY * len(analysis.members))
    chosen: list[Analysis] = []
    for members in islice(groups, MOST_PAIRS):
        if budget <= 0 and len(chosen) >= _FEWEST_PAIRS:
            break
        group = analysis.group(members)
        chosen.append(group)
        budget -= group.work
    return chosen


def most_opposed(groups: Iterable[Analysis]) -> Analysis:
    """The group that stands for a pool. Its first profiles are often on the same side, and make a dull plot."""
    return max(groups, key=lambda group: round(group.opposition or 0.0, 9))
