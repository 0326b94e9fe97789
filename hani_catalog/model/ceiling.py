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
    """The most that the boxes pay for one outcome, or the sum of all bonuses if that is too costly to find.

    Blocks that overlap two by two all share an outcome, so the answer is the richest set of blocks with no clash.
    """
    # A penalty counts as paid everywhere, with a bonus of the same size wherever it does not apply.
    penalties = sum(min(box.utility, 0.0) for box in boxes)
    bonuses = sum(max(box.utility, 0.0) for box in boxes)
    blocks = list(islice(_bonus_blocks(boxes, issues), _MOST_BLOCKS + 1))
    if len(blocks) > _MOST_BLOCKS:
        return bonuses

    clashes = []
    for box, block in blocks:
        mask = 0
        for bit, (other_box, other_block) in enumerate(blocks):
            if box == other_box or _apart(block, other_block):
                mask |= 1 << bit
        clashes.append(mask)
    richest = _richest([abs(boxes[box].utility) for box, _ in blocks], clashes)
    return bonuses if richest is None else penalties + richest


def _bonus_blocks(boxes: Sequence[Box], issues: Sequence[Issue]) -> Iterator[tuple[int, Block]]:
    """The blocks in which a box pays its bonus or spares its penalty, each after the box's position."""
    for position, box in enumerate(boxes):
        is_better_outside = box.outside == (box.utility > 0)
        blocks = _blocks_outside(box, issues) if is_better_outside else blocks_inside(box, issues)
        for block in blocks:
            yield position, block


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
