"""The changes that a search makes to outcomes."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from hani_catalog.model import Box, Boxes, Extreme, Indices, Scenario, Utility, WeightedSum
from hani_catalog.model.ceiling import blocks_inside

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
        blocks = np.where(kind < 0.45, self._below(len(self.lows), len(outcomes)), 0)  # Block 0 bounds nothing.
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
        # Steps of every length are as likely, in proportion, so that wide ranges get fine steps too.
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
