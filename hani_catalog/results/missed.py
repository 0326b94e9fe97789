"""What a class left on the table: the trades that it missed, and the deals that would have passed a vote."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.outcomes import sample, scorer
from hani_catalog.model import Floats, Issue, Value
from hani_catalog.results.result import Outcome
from hani_catalog.results.scoring import Score, passing, utilities_of

_MOST_SUMS = 10_000_000
"""Past this, trades of two issues are not searched for, and each deal is compared with the frontier alone."""
_OUTCOMES_PUT_TO_THE_VOTE = 100_000

_Trades = dict[tuple[int, ...], tuple[float, Outcome]]
"""By the positions of the issues that it changes: a trade's merit, and the deal that it leads to."""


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


def alternatives(analysis: Analysis, pairs: Sequence[tuple[Score, Outcome]]) -> list[Alternative]:
    """Each outcome, as it compares with its result. They are valued together, which is much quicker."""
    scenario = analysis.scenario
    changed = [_differences(score.result.outcome, outcome) for score, outcome in pairs]
    singly = []
    if _adds_up(analysis):
        for (score, outcome), places in zip(pairs, changed, strict=True):
            singly += [_with(score.result.outcome or (), {place: outcome[place]}) for place in places]
    wholes = utilities_of(scenario, [outcome for _, outcome in pairs])
    parts = utilities_of(scenario, singly)

    found = []
    for (score, outcome), places, whole in zip(pairs, changed, wholes, strict=True):
        gains, *alone = _gains(analysis, np.array(score.utilities), np.vstack([whole, parts[: len(places)]])).tolist()
        parts = parts[len(places) :]
        made = score.result.outcome or ()
        changes = []
        for place, own_gains in zip_longest(places, alone):
            changes.append(Change(scenario.issues[place], made[place], outcome[place], own_gains))
        found.append(Alternative(outcome, gains, changes))
    return found


def _differences(made: Outcome | None, other: Outcome) -> list[int]:
    return [place for place, value in enumerate(made or ()) if value != other[place]]


def _with(outcome: Outcome, values: Mapping[int, Value]) -> Outcome:
    return tuple([values.get(place, value) for place, value in enumerate(outcome)])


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
    analysis = scores[0].analysis
    voter = _Voter(analysis) if analysis.vote else None
    pairs = []
    for score in {score.result.outcome: score for score in scores}.values():
        outcome = tuple(score.better.outcome.values()) if score.better else None
        is_settled = score.stands and (outcome or score.pareto_optimal)
        if voter and not is_settled:
            outcome = voter.best_for(score)
        if outcome:
            pairs.append((score, outcome))
    found = dict(zip((score.result.outcome for score, _ in pairs), alternatives(analysis, pairs), strict=True))
    return [found.get(score.result.outcome) for score in scores]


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
            rows = rows[_improves(gains)]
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
        trades = _trades(scores[rows[0]], better[rows[0]], can_search)
        for issues, (merit, outcome) in trades.items():
            counts[issues] += len(rows)
            if issues not in examples or merit > examples[issues][0]:
                examples[issues] = (merit, rows[0], outcome)

    commonest = sorted(counts, key=lambda issues: (-counts[issues], -examples[issues][0]))
    pairs = [(scores[examples[issues][1]], examples[issues][2]) for issues in commonest]
    found = []
    for issues, example in zip(commonest, alternatives(analysis, pairs), strict=True):
        names = [analysis.scenario.issues[place].name for place in issues]
        found.append(Trade(names, counts[issues], examples[issues][1], example))
    return found


def _trades(score: Score, better: Alternative | None, can_search: bool) -> _Trades:
    """The simple trades that a deal missed, or else all the changes that lead to a better one."""
    if can_search and (simple := _simple_trades(score)):
        return simple
    if better is None:
        return {}
    changed = tuple(score.analysis.scenario.issues.index(change.issue) for change in better.changes)
    return {changed: (float(_merit(score.analysis, np.array(better.gains))), better.outcome)}


def _simple_trades(score: Score) -> _Trades:
    """By the issues that it changes, the best change of one issue, or of two that each cost someone something."""
    analysis = score.analysis
    made = score.result.outcome or ()
    moves = [(place, value) for place, issue in enumerate(analysis.scenario.issues) for value in issue.values]
    places = np.array([place for place, _ in moves])
    before = np.array(score.utilities)
    singly = [_with(made, {place: value}) for place, value in moves]
    alone = _gains(analysis, before, utilities_of(analysis.scenario, singly))

    is_costly = np.asarray((alone < 0).any(axis=1))
    firsts, seconds = np.nonzero((places[:, None] < places) & is_costly[:, None] & is_costly)
    together = _gains(analysis, before, before + alone[firsts] + alone[seconds])
    # A change of one issue is listed as the same move twice.
    each_move = np.arange(len(moves))
    firsts, seconds = np.concatenate([each_move, firsts]), np.concatenate([each_move, seconds])
    gains = np.concatenate([alone, together])

    improving = np.flatnonzero(_improves(gains))
    merits = _merit(analysis, gains[improving])
    order = np.argsort(-merits, kind="stable")
    best_first = improving[order]
    _, bests = np.unique(places[firsts[best_first]] * len(made) + places[seconds[best_first]], return_index=True)
    trades = {}
    for row, merit in zip(best_first[bests].tolist(), merits[order][bests].tolist(), strict=True):
        values = dict([moves[firsts[row]], moves[seconds[row]]])
        trades[tuple(values)] = (merit, _with(made, values))
    return trades


def _improves(gains: Floats) -> NDArray[np.bool_]:
    return np.asarray((gains >= 0).all(axis=1) & (gains > 0).any(axis=1))


def _merit(analysis: Analysis, gains: Floats) -> Floats:
    """A trade in which everyone gains makes the better example."""
    shares = gains / analysis.scale.span
    return np.asarray(shares.min(axis=-1) + shares.mean(axis=-1) / 10)
