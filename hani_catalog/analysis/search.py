"""A seeded search for the frontier, where utilities are not additive and outcomes are too many to list.

Many walkers anneal side by side, each after its own mix of the parties' utilities or after one party's
best or worst. The undominated outcomes that they pass are kept, and each round sets out from those.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from hani_catalog.analysis.dominance import thinned, undominated
from hani_catalog.analysis.outcomes import Scorer, sample
from hani_catalog.model import Box, Boxes, Extreme, Floats, Indices, Scenario, Utility, WeightedSum
from hani_catalog.model.ceiling import blocks_inside

WORK = 400_000_000
"""The budget, in outcomes scored times the cost of scoring one."""

_ROUNDS = 10
_STEPS = 200
_MOST_WALKERS = 1_000
_MOST_KEPT = 1_500
_MOST_BLOCKS = 2_000
_CALL_OVERHEAD = 200
"""Scoring a batch costs about as much as this many more outcomes would."""


def search(scenario: Scenario, score: Scorer, cost: int, seed: int = 0) -> tuple[Indices, Floats]:
    """The best outcomes found, with the worst found for each party, and their utilities."""
    random = np.random.default_rng(seed)
    parties, budget = len(scenario.parties), WORK // (cost + len(scenario.issues)) // _ROUNDS
    walkers = int(np.clip(budget // _STEPS - _CALL_OVERHEAD, min(_CALL_OVERHEAD, budget // 4 + 2), _MOST_WALKERS))
    steps = int(np.clip(budget // (walkers + _CALL_OVERHEAD), 2, _STEPS))
    moves = _Moves(scenario, random)
    kept = sample(scenario, 4 * walkers)
    kept_utilities = score(kept)
    for _ in range(_ROUNDS):
        aims = _Aims(kept_utilities, walkers, random)
        outcomes, utilities = kept[starts := aims.starts(kept_utilities, random)], kept_utilities[starts]
        merit = aims.merit(utilities)
        trail = [(kept, kept_utilities)]
        heat = None
        for step in range(steps):
            proposed = moves.propose(outcomes, kept)
            scored = score(proposed)
            gain = aims.merit(scored) - merit
            if heat is None:  # Some walkers only polish what they start from, and others wander off.
                heat = np.abs(gain).mean() * 0.6 * random.random(walkers)
            moved = np.flatnonzero(gain >= -heat * (1 - step / steps) * random.exponential(size=walkers))
            outcomes[moved], utilities[moved] = proposed[moved], scored[moved]
            merit[moved] += gain[moved]
            if parties <= 3:  # Beyond that, comparing every outcome would cost more than scoring it.
                trail.append((proposed[moved], scored[moved]))
        kept, kept_utilities = _survivors(*map(np.vstack, zip(*trail, (outcomes, utilities), strict=True)))
    return kept, kept_utilities


def _survivors(outcomes: Indices, utilities: Floats) -> tuple[Indices, Floats]:
    best = undominated(utilities)
    ends = np.concatenate([utilities.argmin(axis=0), utilities.argmax(axis=0)])
    kept = np.union1d(best[thinned(utilities[best], _MOST_KEPT)], ends)
    return outcomes[kept], utilities[kept]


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
        mixes[: len(ends)] = ends * random.choice([-1, -1, 1], size=(len(ends), 1))
        self.weights = np.ascontiguousarray((mixes / np.where(span > 0, span, 1)).T)
        self.ideal = utilities.max(axis=0)[:, None]
        self.balance = 4 * random.integers(2, size=walkers)
        self.balance[: len(ends)] = 0

    def merit(self, utilities: Floats) -> Floats:
        shortfalls = (self.ideal - utilities.T) * self.weights
        return np.asarray(-shortfalls.sum(axis=0) - self.balance * shortfalls.max(axis=0))

    def starts(self, utilities: Floats, random: np.random.Generator) -> Indices:
        """For each walker, the row that suits it best among a few, or among all."""
        fit = utilities @ self.weights
        choosiness = random.choice([1.0, 3 / len(utilities)], size=fit.shape[1])
        return np.asarray(np.where(random.random(fit.shape) < choosiness, fit, -np.inf).argmax(axis=0))


class _Moves:
    """Small changes to outcomes: redraw an issue, step into a box, or borrow from a kept outcome."""

    def __init__(self, scenario: Scenario, random: np.random.Generator) -> None:
        self.random = random
        self.sizes = np.array([len(issue.values) for issue in scenario.issues])
        boxes = [box for party in scenario.parties for box in _boxes(party.utility)]
        chosen = (boxes[i] for i in random.permutation(len(boxes))[:_MOST_BLOCKS])
        blocks = [{}, *(block for box in chosen for block in islice(blocks_inside(box, scenario.issues), 4))]
        self.lows, self.highs = (
            np.zeros((len(blocks), len(self.sizes)), np.int32),
            np.tile(self.sizes - 1, (len(blocks), 1)).astype(np.int32),
        )
        for row, block in enumerate(blocks):
            for position, (first, last) in block.items():
                self.lows[row, position], self.highs[row, position] = first, last

    def propose(self, outcomes: Indices, kept: Indices) -> Indices:
        random, (count, issues) = self.random, outcomes.shape
        kind = random.random(count)
        blocks = np.where(kind < 0.45, random.integers(len(self.lows), size=count), 0)  # Block 0 bounds nothing.
        proposed: Indices = np.minimum(np.maximum(outcomes, self.lows[blocks]), self.highs[blocks])
        rows = np.flatnonzero(kind > 0.95)
        borrowed = random.random((len(rows), issues)) < random.random((len(rows), 1))
        proposed[rows] = np.where(borrowed, kept[random.integers(len(kept), size=len(rows))], proposed[rows])
        for rows in (np.flatnonzero((blocks == 0) & (kind <= 0.95)), np.flatnonzero(kind > 0.85)):
            columns = random.integers(issues, size=len(rows))
            sizes = self.sizes[columns]
            # Steps of every length are as likely, in proportion, so that wide ranges get fine steps too.
            step = (sizes ** random.random(len(rows))).astype(np.intp) * (2 * random.integers(2, size=len(rows)) - 1)
            proposed[rows, columns] = (proposed[rows, columns] + step) % sizes
        return proposed


def _boxes(utility: Utility) -> Iterator[Box]:
    if isinstance(utility, Boxes):
        yield from utility.boxes
    elif isinstance(utility, WeightedSum | Extreme):
        for inner in utility.utilities:
            yield from _boxes(inner)
