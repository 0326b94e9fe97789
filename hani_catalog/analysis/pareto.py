"""The points that no other point dominates, in any number of dimensions, with NumPy alone.

It is divide and conquer (Kung, Luccio and Preparata), which ends in whole-array comparisons. Below `undominated`,
arrays have a row for each party and a column for each point, so that each comparison runs over contiguous memory.
"""

import numpy as np
from numpy.typing import NDArray

from hani_catalog.model import Floats, Indices

_MOST_COMPARED_IN_PAIRS = 512
_MOST_RIVALS_AS_BITS = 2048


def undominated(points: Floats) -> Indices:
    """The rows that no other row beats, by exact comparison, with one of each set of equals."""
    if len(points) <= 1:
        return np.arange(len(points))
    if points.shape[1] == 2:
        return _staircase(points[:, 0], points[:, 1])
    order = _descending(points.T)
    # In this order only an earlier point can beat a later one, and it is at least as good for the first party.
    kept = _uncovered_by_earlier(points.T[1:].take(order, axis=1))
    return np.sort(order[kept])


def _staircase(x: Floats, y: Floats) -> Indices:
    """The case of two parties. A stable sort is quick here, because the input is a few runs that are each sorted."""
    order: Indices = (-x).argsort(kind="stable")
    highest = np.maximum.accumulate(y.take(order))
    kept = np.empty(len(order), dtype=bool)
    kept[0] = True
    np.greater(highest[1:], highest[:-1], out=kept[1:])
    order = order.compress(kept)
    # Of several with the same x, only the last, which is the highest, stays.
    widths = x.take(order)
    kept = kept[: len(order)]
    kept[-1] = True
    np.not_equal(widths[:-1], widths[1:], out=kept[:-1])
    return order.compress(kept)


def _descending(points: Floats) -> Indices:
    """The points in descending lexicographic order. Equal points keep their order."""
    order = np.argsort(-points[0], kind="stable")
    first = points[0].take(order)
    if (first[1:] == first[:-1]).any():
        return np.asarray(np.lexsort(-points[::-1]))
    return order


def _uncovered_by_earlier(points: Floats) -> Indices:
    """The points that no earlier one covers. One point covers another if it is at least as large in every row."""
    count = points.shape[1]
    if count <= _MOST_COMPARED_IN_PAIRS:
        covers = np.tri(count, k=-1, dtype=bool)
        for row in points:
            ranks = np.sort(row).searchsorted(row).astype(np.int16)  # Quicker to compare than floats.
            covers &= ranks >= ranks[:, None]
        return np.flatnonzero(~covers.any(axis=1))
    half = count // 2
    early = _uncovered_by_earlier(points[:, :half])
    late = half + np.flatnonzero(~_is_covered(points[:, half:], rivals=points.take(early, axis=1)))
    return np.concatenate([early, late[_uncovered_by_earlier(points.take(late, axis=1))]])


def _is_covered(points: Floats, rivals: Floats) -> NDArray[np.bool_]:
    """Which of the points some rival covers."""
    covered = np.zeros(points.shape[1], dtype=bool)
    if not len(covered):
        return covered
    if not len(points):  # A single party, whose order is settled already.
        return ~covered
    if len(points) == 2:
        return _is_under_staircase(points, rivals)
    if rivals.shape[1] <= _MOST_RIVALS_AS_BITS:
        return _is_covered_by_bits(points, rivals)
    low, high = np.array_split(rivals.take(rivals[0].argsort(), axis=1), 2, axis=1)
    # A point above the median can be covered only by the high half. For the others, that half wins the first row.
    is_above = points[0] > high[0, 0]
    covered[is_above] = _is_covered(points[:, is_above], high)
    covered[~is_above] = _is_covered(points[1:, ~is_above], high[1:])
    is_open = ~is_above & ~covered
    covered[is_open] = _is_covered(points[:, is_open], low)
    return covered


def _is_under_staircase(points: Floats, rivals: Floats) -> NDArray[np.bool_]:
    x, y = rivals.take(rivals[0].argsort(), axis=1)
    highest_from = np.append(np.maximum.accumulate(y[::-1])[::-1], -np.inf)
    return np.asarray(highest_from[x.searchsorted(points[0])] >= points[1])


def _is_covered_by_bits(points: Floats, rivals: Floats) -> NDArray[np.bool_]:
    """Each point keeps a bit for each rival, which is cleared by the first row in which that rival is smaller."""
    count = rivals.shape[1]
    numbers = np.arange(count)
    own_bit = np.zeros((count, (count + 63) // 64), dtype=np.uint64)
    own_bit[numbers, numbers // 64] = np.uint64(1) << (numbers % 64).astype(np.uint64)
    covering = np.tile(np.bitwise_or.reduce(own_bit), (points.shape[1], 1))
    bits_from = np.zeros((count + 1, own_bit.shape[1]), dtype=np.uint64)
    for row, rivals_row in zip(points, rivals, strict=True):
        order = rivals_row.argsort()
        bits_from[:count] = np.bitwise_or.accumulate(own_bit[order[::-1]])[::-1]
        covering &= bits_from.take(rivals_row[order].searchsorted(row), axis=0)
    return np.asarray(covering.any(axis=1))
