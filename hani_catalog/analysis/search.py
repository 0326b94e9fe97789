"""A seeded search for the frontier, where utilities are not additive and outcomes are too many to list.

Many walkers anneal side by side, each after its own mix of the parties' utilities or after one party's
best or worst. The undominated outcomes that they pass are kept, and their neighbours are tried. Each round sets
out from those, until rounds stop finding anything better.
"""

from typing import NamedTuple

import numpy as np

from hani_catalog.analysis.dominance import thinned
from hani_catalog.analysis.moves import Moves
from hani_catalog.analysis.outcomes import Scorer, sample
from hani_catalog.analysis.pareto import undominated
from hani_catalog.model import Floats, Indices, Scenario

WORK = 400_000_000
"""The budget, in outcomes scored times the cost of scoring one."""

_ROUNDS = 10
_PATIENCE = 2
"""The search ends after this many rounds in a row that find nothing better."""
_POLISHING_SHARE = 0.25
"""The neighbours that may be tried after a round, as a share of the outcomes that it tried."""
_STEPS = 200
_MOST_WALKERS = 1_000
_FEW_PARTIES = 3
"""With more, comparing every outcome that is tried would cost more than scoring it."""
_MOST_KEPT = 1_500
_CALL_OVERHEAD = 200
"""Scoring a batch costs about as much as this many more outcomes would."""


def search(scenario: Scenario, score: Scorer, cost: int, seed: int = 0) -> tuple[Indices, Floats]:
    """The best outcomes found, with the worst found for each party, and their utilities."""
    random = np.random.default_rng(seed)
    budget = WORK // (cost + len(scenario.issues)) // _ROUNDS
    walkers = int(np.clip(budget // _STEPS - _CALL_OVERHEAD, min(_CALL_OVERHEAD, budget // 4 + 2), _MOST_WALKERS))
    steps = int(np.clip(budget // (walkers + _CALL_OVERHEAD), 2, _STEPS))
    moves = Moves(scenario, random)
    drawn = sample(scenario, 4 * walkers).astype(moves.lows.dtype)
    kept = _Found(drawn, score(drawn))
    idle_rounds = 0
    for _ in range(_ROUNDS):
        found = _anneal(kept, moves, score, walkers, steps)
        if len(scenario.parties) <= _FEW_PARTIES:
            found = _polish(found, moves, score, budget=int(walkers * steps * _POLISHING_SHARE))
        idle_rounds = 0 if found.improves_on(kept) else idle_rounds + 1
        kept = found
        if idle_rounds == _PATIENCE:
            break
    return kept.outcomes.astype(np.intp), kept.utilities


class _Found(NamedTuple):
    outcomes: Indices
    utilities: Floats

    def improves_on(self, earlier: "_Found") -> bool:
        """Whether it has a new point on its frontier, or a lower worst."""
        if (self.utilities.min(axis=0) < earlier.utilities.min(axis=0)).any():
            return True
        frontier = self.utilities[undominated(self.utilities)]
        return not _points(frontier) <= _points(earlier.utilities)


def _points(utilities: Floats) -> set[tuple[float, ...]]:
    return set(map(tuple, utilities.tolist()))


def _anneal(kept: _Found, moves: Moves, score: Scorer, walkers: int, steps: int) -> _Found:
    """One round, in which each walker sets out from a kept outcome."""
    random = moves.random
    aims = _Aims(kept.utilities, walkers, random)
    starts = aims.starts(kept.utilities, random)
    outcomes = kept.outcomes[starts]
    # Only one outcome is kept for a party's best or worst, so its walkers would all stay on one hill.
    restless = slice(0, aims.n_ends, 2)
    outcomes[restless] = moves.shaken(outcomes[restless])
    utilities = score(outcomes)
    merit = aims.merit(utilities)
    trail = [kept]
    heat = None
    for step in range(steps):
        proposed = moves.propose(outcomes, kept.outcomes)
        scored = score(_by_issue(proposed))
        gain = aims.merit(scored) - merit
        if heat is None:  # Some walkers only polish what they start from, and others wander off.
            heat = np.abs(gain).mean() * 0.6 * random.random(walkers)
        moved = np.flatnonzero(gain >= -heat * (1 - step / steps) * random.exponential(size=walkers))
        reached = _Found(proposed.take(moved, axis=0), scored.take(moved, axis=0))
        outcomes[moved], utilities[moved] = reached
        merit[moved] += gain.take(moved)
        if utilities.shape[1] <= _FEW_PARTIES:
            trail.append(reached)
    # Of equals the first stays, so that the next round sets out from somewhere new.
    return _survivors([_Found(outcomes, utilities), *trail])


def _polish(kept: _Found, moves: Moves, score: Scorer, budget: int) -> _Found:
    """Try the neighbours of each kept outcome, and then of each new one, while the budget lasts."""
    tried: set[bytes] = set()
    while budget > 0:
        fresh = np.array([outcome for outcome in kept.outcomes if outcome.tobytes() not in tried])
        if not len(fresh):
            break
        tried.update(outcome.tobytes() for outcome in fresh)
        nearby = moves.neighbours(fresh, most=budget)
        parents = fresh[moves.random.integers(len(fresh), size=len(nearby) // 2)]
        neighbours = np.vstack([nearby, moves.crossed(parents, kept.outcomes)])
        budget -= len(neighbours) + _CALL_OVERHEAD
        kept = _survivors([kept, _Found(neighbours, score(_by_issue(neighbours)))])
    return kept


def _by_issue(outcomes: Indices) -> Indices:
    """Laid out as scoring reads them, which spares every party a conversion of every column."""
    return np.asfortranarray(outcomes).astype(np.intp)


def _survivors(batches: list[_Found]) -> _Found:
    outcomes = np.vstack([batch.outcomes for batch in batches])
    utilities = np.vstack([batch.utilities for batch in batches])
    best = undominated(utilities)
    ends = np.concatenate([utilities.argmin(axis=0), utilities.argmax(axis=0)])
    kept = np.union1d(best[thinned(utilities[best], _MOST_KEPT)], ends)
    return _Found(outcomes[kept], utilities[kept])


class _Aims:
    """What each walker is after: a weighted sum, less its largest weighted shortfall, which finds dents too."""

    def __init__(self, utilities: Floats, walkers: int, random: np.random.Generator) -> None:
        parties, span = utilities.shape[1], np.ptp(utilities, axis=0)
        # Half of the mixes favour a pair of parties, because pairs have figures too.
        mixes = random.exponential(size=(walkers, parties))
        in_pair = random.random(mixes[::2].shape).argsort(axis=1) < 2
        mixes[::2] = np.where(in_pair, mixes[::2], 0.0)
        mixes /= mixes.sum(axis=1, keepdims=True)
        ends = np.eye(parties)[random.integers(parties, size=walkers // 4)]
        self.n_ends = len(ends)
        """This many walkers, from the first, are after one party's best or worst."""
        ends[: 2 * len(ends) // 3] *= -1
        mixes[: len(ends)] = ends
        self.weights = np.ascontiguousarray((mixes / np.where(span > 0, span, 1)).T)
        self.ideal = utilities.max(axis=0)[:, None]
        self.balance = 4 * random.integers(2, size=walkers)
        self.balance[: len(ends)] = 0

    def merit(self, utilities: Floats) -> Floats:
        shortfalls = (self.ideal - utilities.T) * self.weights
        return np.asarray(-shortfalls.sum(axis=0) - self.balance * shortfalls.max(axis=0))

    def starts(self, utilities: Floats, random: np.random.Generator) -> Indices:
        """For each walker, the row that suits it best among a few, or among all."""
        weights = self.weights.T
        few = random.integers(len(utilities), size=(len(weights), 3))
        fit = (utilities[few] * weights[:, None, :]).sum(axis=2)
        starts: Indices = few[np.arange(len(few)), fit.argmax(axis=1)]
        is_choosy = random.random(len(weights)) < 0.5
        starts[is_choosy] = (weights[is_choosy] @ utilities.T).argmax(axis=1)
        return starts
