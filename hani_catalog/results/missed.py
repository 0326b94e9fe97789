"""What a class left on the table: the trades that it missed, and the deals that would have passed a vote."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.outcomes import sample, scorer
from hani_catalog.model import Floats, Issue, Value
from hani_catalog.results.result import Outcome
from hani_catalog.results.scoring import Score, passing, utilities_of

_MOST_SUMS = 50_000_000
"""Past this, trades of two issues are not searched for, and each deal is compared with the frontier alone."""
_OUTCOMES_PUT_TO_THE_VOTE = 100_000


@dataclass(frozen=True)
class Change:
    """One issue on which another deal differs from the one that was made."""

    issue: Issue
    before: Value
    after: Value
    gains: list[float] | None
    """What this change alone gives each party. None unless the issues' gains add up to the whole."""


@dataclass(frozen=True)
class Alternative:
    """Another way in which a negotiation could have ended."""

    outcome: Outcome
    gains: list[float]
    """What it gives each party over what happened, before any discount."""
    changes: list[Change]
    """Empty if there was no deal to change."""


@dataclass(frozen=True)
class Trade:
    """Some issues that several deals could have changed together, to someone's gain and no one's loss."""

    issues: list[str]
    n_deals: int
    example: int
    """The position among the scores of the one that had the most to gain."""
    alternative: Alternative


def alternative(score: Score, outcome: Outcome) -> Alternative:
    """An outcome, as it compares with a result."""
    analysis = score.analysis
    scenario = analysis.scenario
    before = np.array(score.utilities)
    gains = _gains(analysis, before, utilities_of(scenario, [outcome]))[0]
    made = score.result.outcome
    if made is None:
        return Alternative(outcome, gains.tolist(), [])

    changed = [place for place in range(len(made)) if made[place] != outcome[place]]
    alone: Sequence[list[float] | None] = [None] * len(changed)
    if _adds_up(analysis):
        singly = [(*made[:place], outcome[place], *made[place + 1 :]) for place in changed]
        alone = _gains(analysis, before, utilities_of(scenario, singly)).tolist()
    changes = []
    for place, own_gains in zip(changed, alone, strict=True):
        changes.append(Change(scenario.issues[place], made[place], outcome[place], own_gains))
    return Alternative(outcome, gains.tolist(), changes)


def _gains(analysis: Analysis, before: Floats, after: Floats) -> Floats:
    gains = after - before
    gains[np.abs(gains) <= analysis.scale.allowance(before)] = 0.0
    return gains


def _adds_up(analysis: Analysis) -> bool:
    """Whether every utility is a sum over the issues, each of which can change by itself."""
    scenario = analysis.scenario
    pairs = zip(scenario.parts, scenario.parties, strict=True)
    return scenario.subset is None and all(parts and parts.best <= party.cap for parts, party in pairs)


def better_deals(scores: Sequence[Score]) -> list[Alternative | None]:
    """For each score of one scenario, a deal that is worse for no one; or, where a vote was lost, one that passes."""
    voter = _Voter(scores[0].analysis) if scores[0].analysis.vote else None
    found: dict[Outcome | None, Alternative | None] = {}
    for score in scores:
        if score.result.outcome not in found:
            outcome = tuple(score.better.outcome.values()) if score.better else None
            if voter and not (score.stands and (outcome or score.pareto_optimal)):
                outcome = voter.best_for(score)
            found[score.result.outcome] = None if outcome is None else alternative(score, outcome)
    return [found[score.result.outcome] for score in scores]


class _Voter:
    """The deals that pass a vote. The frontier has only those that every party accepts."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        scenario, scale = analysis.scenario, analysis.scale
        positions = np.concatenate([sample(scenario, _OUTCOMES_PUT_TO_THE_VOTE), analysis.frontier_positions])
        utilities = scorer(scenario)(positions)
        passes = passing(scenario, scale, utilities)
        self.positions, self.utilities = positions[passes], utilities[passes]
        self.votes = (self.utilities >= scale.least_acceptable).sum(axis=1)
        self.welfare = (self.utilities / scale.span).sum(axis=1)

    def best_for(self, score: Score) -> Outcome | None:
        """Of those with the fewest changes, the one with most votes. A deal that passed must also be improved."""
        scenario = self.analysis.scenario
        rows = np.arange(len(self.positions))
        if score.stands:
            gains = _gains(self.analysis, np.array(score.utilities), self.utilities)
            rows = rows[(gains >= 0).all(axis=1) & (gains > 0).any(axis=1)]
        if not len(rows):
            return None
        changes = np.zeros(len(rows))
        for place, value in enumerate(score.result.outcome or ()):
            changes += self.positions[rows, place] != scenario.issues[place].index(value)
        best = rows[np.lexsort((-self.welfare[rows], -self.votes[rows], changes))[0]]
        return tuple(scenario.outcome(self.positions[best]).values())


def missed_trades(scores: Sequence[Score], better: Sequence[Alternative | None]) -> list[Trade]:
    """The trades that the deals of one scenario missed, the commonest first. `better` is from `better_deals`."""
    analysis = scores[0].analysis
    rows_of = defaultdict(list)
    for row, score in enumerate(scores):
        if score.stands and not score.pareto_optimal:
            rows_of[score.result.outcome].append(row)
    n_values = sum(len(issue.values) for issue in analysis.scenario.issues)
    can_search = _adds_up(analysis) and len(rows_of) * n_values**2 * len(analysis.parties) <= _MOST_SUMS

    counts: dict[tuple[int, ...], int] = defaultdict(int)
    examples: dict[tuple[int, ...], tuple[float, int, Outcome]] = {}
    for rows in rows_of.values():
        score, other = scores[rows[0]], better[rows[0]]
        trades = _simple_trades(score) if can_search else {}
        if not trades and other:
            changed = tuple(analysis.scenario.issues.index(change.issue) for change in other.changes)
            trades = {changed: (float(_merit(analysis, np.array(other.gains))), other.outcome)}
        for issues, (merit, outcome) in trades.items():
            counts[issues] += len(rows)
            if issues not in examples or merit > examples[issues][0]:
                examples[issues] = (merit, rows[0], outcome)

    trades_found = []
    for issues in sorted(counts, key=lambda each: (-counts[each], -examples[each][0])):
        _, row, outcome = examples[issues]
        names = [analysis.scenario.issues[place].name for place in issues]
        trades_found.append(Trade(names, counts[issues], row, alternative(scores[row], outcome)))
    return trades_found


def _simple_trades(score: Score) -> dict[tuple[int, ...], tuple[float, Outcome]]:
    """By the issues that it changes, the best change of one issue, or of two that each cost someone something."""
    analysis = score.analysis
    issues = analysis.scenario.issues
    made = score.result.outcome or ()
    moves = [(place, value) for place, issue in enumerate(issues) for value in issue.values]
    singly = [(*made[:place], value, *made[place + 1 :]) for place, value in moves]
    before = np.array(score.utilities)
    alone = _gains(analysis, before, utilities_of(analysis.scenario, singly))
    places = np.array([place for place, _ in moves])

    trades: dict[tuple[int, ...], tuple[float, Outcome]] = {}

    def consider(gains: Floats, *chosen: int) -> None:
        key, merit = tuple(moves[each][0] for each in chosen), float(_merit(analysis, gains))
        if key not in trades or merit > trades[key][0]:
            changed = dict(moves[each] for each in chosen)
            trades[key] = (merit, tuple(changed.get(place, value) for place, value in enumerate(made)))

    for move in np.flatnonzero(_improves(alone)).tolist():
        consider(alone[move], move)
    costly = np.flatnonzero((alone < 0).any(axis=1))
    for first in costly.tolist():
        seconds = costly[places[costly] > places[first]]
        together = _gains(analysis, before, before + alone[first] + alone[seconds])
        for row in np.flatnonzero(_improves(together)).tolist():
            consider(together[row], first, int(seconds[row]))
    return trades


def _improves(gains: Floats) -> Floats:
    return np.asarray((gains >= 0).all(axis=1) & (gains > 0).any(axis=1))


def _merit(analysis: Analysis, gains: Floats) -> np.floating:
    """A trade in which everyone gains makes the better example."""
    shares = gains / analysis.scale.span
    return np.float64(shares.min() + shares.mean() / 10)
