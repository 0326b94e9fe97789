"""The one scorer: what results were worth to each party, and how they stand against the frontier."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis import Analysis, Deal, analyse
from hani_catalog.analysis.dominance import Scale
from hani_catalog.analysis.outcomes import scorer
from hani_catalog.model import Floats, Indices, Issue, Moment, Scenario, Value
from hani_catalog.model.discount import combined_effect
from hani_catalog.results.against_frontier import NONE, distances, improvements
from hani_catalog.results.result import Label, Outcome, Result
from hani_catalog.support.names import quote


@dataclass(slots=True)
class Score:
    """The figures for one negotiation. Lists are in the order of the parties."""

    scenario: str
    """The scenario's id."""
    labels: Mapping[str, Label]
    """What else the results say of this negotiation."""
    outcome: dict[str, Value] | None
    """The deal, or None if there was none."""
    utilities: list[float]
    """Before any discount. With no deal, these are the fallbacks."""
    discounted_utilities: list[float] | None
    """The utilities when the negotiation ended, if that is known."""
    advantages: list[float | None]
    """The share that each party won of what it could gain over its fallback, or None if it could gain nothing."""
    discounted_advantages: list[float | None] | None
    """The same from the discounted utilities, against the fallback and the best utility at the start."""
    passes: bool | None
    """Whether a quorum gets its reserved value, every veto holder among them. None without a quorum or a deal."""
    welfare: float
    """The sum of the utilities."""
    pareto_optimal: bool
    """Whether no outcome dominates these utilities."""
    pareto_distance: float | None
    """To the nearest point of the frontier. The distances are None if no deal is acceptable."""
    nash_distance: float | None
    """To the Nash deal."""
    kalai_distance: float | None
    """To the Kalai deal."""
    better: Deal | None
    """A frontier deal that is better for someone and worse for no one, if there is one."""
    estimated: tuple[str, ...]
    """The names of the figures that are not exact."""
    result: Result = field(repr=False)
    analysis: Analysis = field(repr=False, compare=False)

    @property
    def agreed(self) -> bool:
        """Whether there was a deal."""
        return self.outcome is not None

    @property
    def players(self) -> list[str]:
        """Who played each party, or an empty text where the results do not say."""
        return [str(self.labels.get(party, "")) for party in self.analysis.parties]

    @property
    def stands(self) -> bool:
        """Whether there was a deal, and it passes any vote."""
        return self.outcome is not None and self.passes is not False

    @property
    def final_utilities(self) -> list[float]:
        """What each party ends up with: after any discount, and its fallback if the deal fails the vote."""
        if self.passes is False:
            fallbacks = self.analysis.scale.fallback.tolist()
            return _discounted(self.analysis.scenario, self.result.moment, fallbacks, agreed=False) or fallbacks
        return self.discounted_utilities or self.utilities

    @property
    def final_advantages(self) -> list[float | None]:
        """The advantages of `final_utilities`. Summaries and rankings use these."""
        if self.passes is False:
            return _advantages(self.analysis, np.array([self.final_utilities]))[0]
        return self.discounted_advantages or self.advantages

    def as_row(self) -> dict[str, Any]:
        """The figures as `score --format json` prints them."""
        better = None
        if self.better is not None:
            better = {"outcome": self.better.outcome, "utilities": list(self.better.utilities)}
        row = {
            "scenario": self.scenario,
            "labels": self.labels,
            "agreed": self.agreed,
            "passes": self.passes,
            "outcome": self.outcome,
            "utilities": self.utilities,
            "advantages": self.advantages,
            "welfare": self.welfare,
            "pareto_optimal": self.pareto_optimal,
            "pareto_distance": self.pareto_distance,
            "nash_distance": self.nash_distance,
            "kalai_distance": self.kalai_distance,
            "better": better,
            "estimated": list(self.estimated),
        }
        if self.discounted_utilities is not None:
            row["discounted_utilities"] = self.discounted_utilities
            row["discounted_advantages"] = self.discounted_advantages
        return row


def score_results(analysis: Analysis, results: Sequence[Result]) -> list[Score]:
    """A score for each result of the analysed scenario, in the same order."""
    scenario, scale = analysis.scenario, analysis.scale
    agreed = np.array([result.outcome is not None for result in results], dtype=bool)
    deals = [result.outcome for result in results if result.outcome is not None]
    points = np.tile(scale.fallback, (len(results), 1))
    points[agreed] = utilities_of(scenario, deals)

    better_rows = improvements(points, analysis.frontier, scale)
    optimal, optimal_is_exact = _optimality(analysis, points, dominated=better_rows != NONE)
    better_deals = {row: _frontier_deal(analysis, row) for row in set(better_rows.tolist())}
    estimates = {
        (has_deal, is_exact): _estimated(analysis, agreed=has_deal, optimal_is_exact=is_exact)
        for has_deal in (False, True)
        for is_exact in (False, True)
    }

    # Plain lists are much quicker to take apart than arrays.
    utilities = points.tolist()
    advantages = _advantages(analysis, points)
    discounted = [
        _discounted(scenario, result.moment, worth, agreed=result.outcome is not None)
        for result, worth in zip(results, utilities, strict=True)
    ]
    discounted_advantages = _discounted_advantages(analysis, discounted)
    passes = _passes(analysis, points, agreed)
    welfare = points.sum(axis=1).tolist()
    is_optimal = optimal.tolist()
    is_exact = optimal_is_exact.tolist()
    to_frontier = _frontier_distances(analysis, points, optimal)
    to_nash = _solution_distances(analysis, points, analysis.nash)
    to_kalai = _solution_distances(analysis, points, analysis.kalai)
    better = [better_deals[row] for row in better_rows.tolist()]
    names = [issue.name for issue in scenario.issues]

    return [
        Score(
            scenario=scenario.id,
            labels=result.labels,
            outcome=None if result.outcome is None else dict(zip(names, result.outcome, strict=True)),
            utilities=utilities[row],
            discounted_utilities=discounted[row],
            advantages=advantages[row],
            discounted_advantages=discounted_advantages.get(row),
            passes=passes[row],
            welfare=welfare[row],
            pareto_optimal=is_optimal[row],
            pareto_distance=to_frontier[row],
            nash_distance=to_nash[row],
            kalai_distance=to_kalai[row],
            better=better[row],
            estimated=estimates[result.outcome is not None, is_exact[row]],
            result=result,
            analysis=analysis,
        )
        for row, result in enumerate(results)
    ]


def by_scenario(scores: Sequence[Score]) -> list[list[Score]]:
    """The scores in groups that can share a plot: one scenario, between the same parties."""
    groups: dict[tuple[str, tuple[str, ...]], list[Score]] = defaultdict(list)
    for score in scores:
        groups[score.scenario, score.analysis.parties].append(score)
    return list(groups.values())


def utilities_of(scenario: Scenario, outcomes: Sequence[Outcome]) -> Floats:
    """A row of undiscounted utilities for each outcome."""
    if not outcomes:
        return np.empty((0, len(scenario.parties)))
    issues, columns = [], []
    for issue, values in zip(scenario.issues, zip(*outcomes, strict=True), strict=True):
        distinct = set(values)
        if _is_off_grid(issue, distinct):
            issue = Issue(issue.name, "cardinal", tuple(sorted(distinct)))
        issues.append(issue)
        positions = {value: _position(issue, value) for value in distinct}
        columns.append(np.fromiter(map(positions.get, values), dtype=np.intp, count=len(values)))
    try:
        score = scorer(replace(scenario, issues=tuple(issues)))
    except KeyError as error:
        raise ValueError(f"A party's table has no score for {quote(error.args[0])}") from None
    return score(np.array(columns).T)


def _is_off_grid(issue: Issue, values: set[Value]) -> bool:
    """Whether some of these numbers lie between the values that the issue lists. A formula can still score them."""
    return issue.kind in ("continuous", "range") and any(issue.index(value) is None for value in values)


def _position(issue: Issue, value: Value) -> int:
    position = issue.index(value)
    if position is None:
        raise ValueError(f"{quote(value)} is not a value of issue {quote(issue.name)}")
    return position


def _optimality(
    analysis: Analysis, points: Floats, dominated: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which points no outcome dominates, and for which that answer is certain."""
    optimal = ~dominated
    is_exact = dominated | ("pareto_size" not in analysis.estimated)

    # The frontier holds only acceptable deals. One that is not may be dominated by another that is not.
    doubtful = optimal & ~analysis.scale.acceptable(points)
    if doubtful.any():
        parties = tuple(replace(party, reserved=None) for party in analysis.scenario.parties)
        unreserved = analyse(replace(analysis.scenario, parties=parties))
        beaten = improvements(points[doubtful], unreserved.frontier, analysis.scale) != NONE
        optimal[doubtful] = ~beaten
        is_exact[doubtful] = beaten | ("pareto_size" not in unreserved.estimated)
    return optimal, is_exact


def _frontier_deal(analysis: Analysis, row: int) -> Deal | None:
    if row == NONE:
        return None
    positions = tuple(analysis.frontier_positions[row].tolist())
    utilities = tuple(analysis.frontier[row].tolist())
    return Deal(analysis.scenario.outcome(positions), utilities, positions)


def final_advantages(
    scenario: Scenario,
    scale: Scale,
    points: Floats,
    agreed: NDArray[np.bool_],
    moments: Sequence[Moment | None],
    endings: Indices,
) -> tuple[Floats, NDArray[np.bool_]]:
    """`Score.final_advantages` and `Score.stands` for many results, with NaN for None.

    `points` has their utilities, and `endings` the position of each one's moment among the `moments`.
    """
    stands = agreed if scenario.info.quorum is None else agreed & passing(scenario, scale, points)
    worth = np.where(stands[:, None], points, scale.fallback)
    for position, party in enumerate(scenario.parties):
        for rows, discounts in ((stands, party.discounts), (~stands, party.discounts_on_reserved)):
            if discounts and rows.any():
                used, places = np.unique(endings[rows], return_inverse=True)
                effects = np.array([combined_effect(discounts, moments[each] or Moment()) for each in used.tolist()])
                worth[rows, position] = worth[rows, position] * effects[places, 0] + effects[places, 1]
    return _shares(scale, worth), stands


def _shares(scale: Scale, points: Floats) -> Floats:
    gains = points - scale.fallback
    gains[np.abs(gains) <= scale.allowance(scale.fallback)] = 0.0
    return np.asarray(gains / np.where(scale.can_gain, scale.best - scale.fallback, np.nan))


def _advantages(analysis: Analysis, points: Floats) -> list[list[float | None]]:
    shares = _shares(analysis.scale, points).astype(object)
    shares[:, ~analysis.scale.can_gain] = None
    return list(shares.tolist())


def _discounted_advantages(analysis: Analysis, discounted: list[list[float] | None]) -> dict[int, list[float | None]]:
    """By row, for the results that have a time."""
    timed = {row: worth for row, worth in enumerate(discounted) if worth is not None}
    if not timed:
        return {}
    return dict(zip(timed, _advantages(analysis, np.array(list(timed.values()))), strict=True))


def passing(scenario: Scenario, scale: Scale, points: Floats) -> NDArray[np.bool_]:
    """Which rows of utilities a quorum accepts, every veto holder among them. The scenario must have a quorum."""
    info = scenario.info
    votes = points >= scale.least_acceptable
    has_veto = [party.name in info.veto for party in scenario.parties]
    return np.asarray((votes.sum(axis=1) >= info.quorum) & votes[:, has_veto].all(axis=1))


def _passes(analysis: Analysis, points: Floats, agreed: NDArray[np.bool_]) -> Sequence[bool | None]:
    if analysis.scenario.info.quorum is None:
        return [None] * len(points)
    passes = passing(analysis.scenario, analysis.scale, points).astype(object)
    passes[~agreed] = None
    return list(passes.tolist())


def _frontier_distances(analysis: Analysis, points: Floats, optimal: NDArray[np.bool_]) -> Sequence[float | None]:
    if not analysis.pareto_size:
        return [None] * len(points)
    lengths = distances(points, analysis.frontier)
    lengths[optimal & analysis.scale.acceptable(points)] = 0.0
    return list(lengths.tolist())


def _solution_distances(analysis: Analysis, points: Floats, solution: Deal | None) -> Sequence[float | None]:
    if solution is None:
        return [None] * len(points)
    differences = points - np.array(solution.utilities)
    differences[np.abs(differences) <= analysis.scale.allowance(points)] = 0.0
    return list(np.linalg.norm(differences, axis=1).tolist())


def _discounted(scenario: Scenario, moment: Moment | None, utilities: list[float], agreed: bool) -> list[float] | None:
    if moment is None:
        return None
    worth = []
    for party, utility in zip(scenario.parties, utilities, strict=True):
        discounts = party.discounts if agreed else party.discounts_on_reserved
        worth.append(combined_effect(discounts, moment).on(utility))
    return worth


def _estimated(analysis: Analysis, agreed: bool, optimal_is_exact: bool) -> tuple[str, ...]:
    ranges_are_exact = "ranges" not in analysis.estimated
    frontier_is_exact = "pareto_size" not in analysis.estimated
    # A party without a reserved value falls back on its worst utility.
    utilities_are_exact = agreed or ranges_are_exact or None not in analysis.reserved
    exact = {
        "utilities": utilities_are_exact,
        "advantages": ranges_are_exact,
        "welfare": utilities_are_exact,
        "pareto_optimal": optimal_is_exact,
        "pareto_distance": frontier_is_exact,
        "nash_distance": "nash" not in analysis.estimated,
        "kalai_distance": "kalai" not in analysis.estimated,
        "better": frontier_is_exact,
    }
    return tuple(name for name, is_exact in exact.items() if not is_exact)
