"""A bound on how high a utility can go, which is exact wherever that is cheap."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from hani_catalog.model.issue import Issue
from hani_catalog.model.utility import Box, Boxes, Extreme, Utility, WeightedSum

ROUNDING = 1e-9
"""How far a utility may pass a bound, or miss a target, through rounding alone."""

Block = dict[int, tuple[int, int]]
"""For some of the issues, by position, the first and last position of a run of values."""

_MOST_BLOCKS = 300
_MOST_STEPS = 10_000


def ceiling(utility: Utility, issues: Sequence[Issue]) -> float:
    """No outcome is worth more than this."""
    if parts := utility.parts(issues):
        return parts.best
    match utility:
        case Boxes(boxes, bias):
            return bias + _most_paid(boxes, issues)
        case Extreme(utilities, largest):
            return (max if largest else min)(ceiling(each, issues) for each in utilities)
        case WeightedSum(weights, utilities) if min(weights) > 0:
            return sum(weight * ceiling(each, issues) for weight, each in zip(weights, utilities, strict=True))
    return math.inf


def blocks_inside(box: Box, issues: Sequence[Issue]) -> Iterator[Block]:
    """Blocks that do not overlap, and together make up the box."""
    masks = _masks(box, issues)
    return (dict(zip(masks, runs, strict=True)) for runs in product(*map(_runs, masks.values())))


def _blocks_outside(box: Box, issues: Sequence[Issue]) -> Iterator[Block]:
    return ({position: run} for position, mask in _masks(box, issues).items() for run in _runs(~mask))


def _masks(box: Box, issues: Sequence[Issue]) -> dict[int, NDArray[np.bool_]]:
    masks: dict[int, NDArray[np.bool_]] = {}
    for position, condition in box.conditions:
        masks[position] = masks.get(position, True) & condition.holds(issues[position])
    return masks


def _runs(mask: NDArray[np.bool_]) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return [(first, after - 1) for first, after in zip(edges[::2], edges[1::2], strict=True)]


def _most_paid(boxes: Sequence[Box], issues: Sequence[Issue]) -> float:
    """Blocks that meet in pairs all share an outcome, so this is the richest set of blocks with no clash."""
    # A penalty on one side of a box is a penalty everywhere, paid back on the other side.
    penalties = sum(min(box.utility, 0.0) for box in boxes)
    sides = ((_blocks_outside if box.outside == (box.utility > 0) else blocks_inside)(box, issues) for box in boxes)
    blocks = list(islice(((i, block) for i, side in enumerate(sides) for block in side), _MOST_BLOCKS + 1))
    if len(blocks) <= _MOST_BLOCKS:
        clashes = [
            sum(1 << bit for bit, (j, other) in enumerate(blocks) if i == j or _apart(block, other))
            for i, block in blocks
        ]
        if (richest := _richest([abs(boxes[i].utility) for i, _ in blocks], clashes)) is not None:
            return penalties + richest
    return sum(max(box.utility, 0.0) for box in boxes)


def _apart(a: Block, b: Block) -> bool:
    return any(i in b and (last < b[i][0] or b[i][1] < first) for i, (first, last) in a.items())


def _richest(worth: list[float], clashes: list[int]) -> float | None:
    """The heaviest independent set of a graph whose sets are bit masks, or None past the budget."""
    known: dict[int, float] = {0: 0.0}

    def best(left: int) -> float:
        if left not in known:
            if len(known) > _MOST_STEPS:
                raise OverflowError
            reached, unseen, busiest = 0, left & -left, (0, 0)
            while unseen:
                bit = unseen.bit_length() - 1
                reached |= 1 << bit
                unseen = (unseen | clashes[bit] & left) & ~reached
                busiest = max(busiest, ((clashes[bit] & left).bit_count(), bit))
            if reached != left:
                known[left] = best(reached) + best(left ^ reached)
            else:
                bit = busiest[1]
                known[left] = max(worth[bit] + best(left & ~clashes[bit]), best(left ^ 1 << bit))
        return known[left]

    try:
        return best((1 << len(worth)) - 1)
    except OverflowError:
        return None
