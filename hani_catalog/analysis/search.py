"""A seeded search for the frontier, where utilities are not additive and outcomes are too many to list.

Many walkers anneal side by side, each after its own mix of the parties' utilities or after one party's
best or worst. The undominated outcomes that they pass are kept, and their neighbours are tried. Each round sets
out from those, until rounds stop finding anything better.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from hani_catalog.analysis.dominance import thinned
from hani_catalog.analysis.outcomes import Scorer, sample
from hani_catalog.analysis.pareto import undominated
from hani_catalog.model import Box, Boxes, Extreme, Floats, Indices, Scenario, Utility, WeightedSum
from hani_catalog.model.ceiling import blocks_inside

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
_MOST_BLOCKS = 2_000


class Moves:
    """Small changes to outcomes: redraw an issue, step into a box, or borrow from a kept outcome."""

    def __init__(self, scenario: Scenario, random: np.random.Generator) -> None:
        self.random = random
        self.sizes = np.array([len(issue.values) for issue in scenario.issues])
        boxes = [box for party in scenario.parties for box in _boxes(party.utility)]
        chosen = (boxes[i] for i in random.permutation(len(boxes))[:_MOST_BLOCKS])
        blocks = [{}, *(block for box in chosen for block in islice(blocks_inside(box, scenario.issues), 4))]
        # Most of a step's time goes on moving positions about, so they take as few bytes as they can.
        self.lows = np.zeros((len(blocks), len(self.sizes)), np.min_scalar_type(self.sizes.max()))
        self.highs = np.tile(self.sizes - 1, (len(blocks), 1)).astype(self.lows.dtype)
        for row, block in enumerate(blocks):
            for position, (first, last) in block.items():
                self.lows[row, position], self.highs[row, position] = first, last

    def propose(self, outcomes: Indices, kept: Indices) -> Indices:
        """A change to each outcome: 45% step into a box, 5% borrow, the rest alter an issue, and 15% alter another."""
        kind = self.random.random(len(outcomes))
        # Block 0 is the whole space, so stepping into it changes nothing.
        blocks = np.where(kind < 0.45, self._below(len(self.lows), len(outcomes)), 0)
        proposed = self._into(blocks, outcomes)
        [borrowers] = (kind > 0.95).nonzero()
        proposed[borrowers] = self.crossed(proposed.take(borrowers, axis=0), kept)
        [once] = ((blocks == 0) & (kind <= 0.95)).nonzero()
        [again] = (kind > 0.85).nonzero()
        self._alter(proposed, once)
        self._alter(proposed, again)
        return proposed

    def _alter(self, outcomes: Indices, rows: Indices) -> None:
        """Move one issue of each of these rows up or down."""
        columns = self._below(len(self.sizes), len(rows))
        sizes = self.sizes.take(columns)
        # Step lengths are log-uniform, so that wide ranges get fine steps too.
        draws = self.random.uniform(-1, 1, len(rows))
        steps = np.copysign(sizes ** np.abs(draws), draws).astype(np.intp)
        outcomes[rows, columns] = (outcomes[rows, columns] + steps) % sizes

    def _below(self, bound: int, count: int) -> Indices:
        """Random whole numbers. For short arrays this is quicker than `integers`."""
        return (self.random.random(count) * bound).astype(np.intp)

    def neighbours(self, outcomes: Indices, most: int) -> Indices:
        """Each outcome moved into each block, and with each issue set to each value; a draw of those if too many."""
        first_values = np.cumsum([len(self.lows), *self.sizes])
        each = int(first_values[-1])
        total = len(outcomes) * each
        chosen = np.arange(total) if total <= most else self.random.integers(total, size=most)
        rows, changes = np.divmod(chosen, each)
        enters_block = changes < len(self.lows)
        neighbours = self._into(np.where(enters_block, changes, 0), outcomes.take(rows, axis=0))
        rows = np.flatnonzero(~enters_block)
        issues = np.searchsorted(first_values, changes[rows], side="right") - 1
        neighbours[rows, issues] = changes[rows] - first_values[issues]
        return neighbours

    def crossed(self, outcomes: Indices, kept: Indices) -> Indices:
        """Each outcome with some of its values borrowed from a kept one."""
        lenders = kept.take(self._below(len(kept), len(outcomes)), axis=0)
        shares = self.random.random((len(outcomes), 1), dtype=np.float32)
        borrowed = self.random.random(outcomes.shape, dtype=np.float32) < shares
        return np.where(borrowed, lenders, outcomes)

    def shaken(self, outcomes: Indices) -> Indices:
        """Each outcome with some of its values drawn afresh."""
        drawn = self.random.integers(self.sizes, size=outcomes.shape)
        return self.crossed(outcomes, drawn)

    def _into(self, blocks: Indices, outcomes: Indices) -> Indices:
        """Each outcome, moved as little as it takes to lie in its block."""
        raised = np.maximum(outcomes, self.lows.take(blocks, axis=0))
        return np.asarray(np.minimum(raised, self.highs.take(blocks, axis=0)))


def _boxes(utility: Utility) -> Iterator[Box]:
    if isinstance(utility, Boxes):
        yield from utility.boxes
    elif isinstance(utility, WeightedSum | Extreme):
        for inner in utility.utilities:
            yield from _boxes(inner)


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
    """Convert outcomes once to the memory layout that scoring needs, so that no party has to."""
    return np.asfortranarray(outcomes).astype(np.intp)


def _survivors(batches: list[_Found]) -> _Found:
    outcomes = np.vstack([batch.outcomes for batch in batches])
    utilities = np.vstack([batch.utilities for batch in batches])
    best = undominated(utilities)
    ends = np.concatenate([utilities.argmin(axis=0), utilities.argmax(axis=0)])
    kept = np.union1d(best[thinned(utilities[best], _MOST_KEPT)], ends)
    return _Found(outcomes[kept], utilities[kept])


class _Aims:
    """Each walker's goal: a weighted sum less its largest weighted shortfall, which reaches concave frontiers."""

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
