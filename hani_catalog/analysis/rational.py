"""Counting the outcomes that give every party more than a threshold, for additive utilities."""

import math
from collections.abc import Sequence

import numpy as np

from hani_catalog.analysis.frontier import extremes
from hani_catalog.model import Floats, Indices

MOST_SUMS = 1_100_000
"""The most partial sums in each half of the issues, when one party's reserved value binds."""
MOST_COMPARISONS = 100_000_000
"""With three binding parties or more, every pair of partial sums is compared."""

_FEW_PAIRS = 50_000
_PAIRING_COST = 10
"""Matching the two halves costs about this many sums for each partial deal."""


def count_above(tables: Sequence[Floats], bias: Floats, needed: Floats, worst: Floats) -> tuple[int | None, int]:
    """How many outcomes give every party more than it `needed`, and how many sums were made on the way.

    The count is None if it would cost too much. At least one party's `worst` utility must fall short.
    """
    binding = needed >= worst
    parties = int(binding.sum())
    remaining = math.prod(map(len, tables))
    least_given, most_given = (each[:, binding] for each in extremes(tables))
    order = np.argsort(least_given.min(axis=1) - most_given.max(axis=1), kind="stable")
    # A row for each party keeps every sum and comparison on contiguous memory.
    rest = [tables[issue].T[binding] for issue in order.tolist()]
    # Entry `n` has the least and the most that the last `n` issues can add.
    nothing = np.zeros((1, parties))
    lows = np.concatenate([nothing, least_given[order[::-1]]]).cumsum(axis=0)[:, :, None]
    highs = np.concatenate([nothing, most_given[order[::-1]]]).cumsum(axis=0)[:, :, None]
    most = max(MOST_SUMS / parties**2, _FEW_PAIRS / 10)

    # Take the weightiest issues first, and settle each partial deal that the rest cannot rescue or spoil.
    count = work = 0
    margins = (bias - needed)[binding, None]
    while rest and margins.shape[1] < remaining and margins.shape[1] * rest[0].shape[1] <= most:
        table = rest.pop(0)
        margins = _sums(margins, table)
        remaining //= table.shape[1]
        work += margins.shape[1]
        safe = (margins > -lows[len(rest)]).all(axis=0)
        hopeful = (margins > -highs[len(rest)]).all(axis=0)
        count += int(np.count_nonzero(safe)) * remaining
        margins = margins.compress(hopeful & ~safe, axis=1)
        if not margins.size:
            return count, work
    if remaining > most or (parties > 2 and margins.size * remaining > MOST_COMPARISONS):
        return None, work
    others = np.zeros((parties, 1))
    for table in rest:
        others = _sums(others, table)
    work += _PAIRING_COST * (remaining + margins.shape[1])
    return count + _count_pairs(others.T, -margins.T), work


def _sums(left: Floats, right: Floats) -> Floats:
    return (right[:, :, None] + left[:, None, :]).reshape(len(left), -1)


def _count_pairs(points: Floats, thresholds: Floats) -> int:
    """The pairs in which the point is above the threshold in every column."""
    if points.shape[1] > 2 or len(points) * len(thresholds) < _FEW_PAIRS:
        columns, count, batch = points.T.copy(), 0, max(1, 1_000_000 // len(points))
        for start in range(0, len(thresholds), batch):
            limits = thresholds[start : start + batch].T[:, :, None]
            count += int(np.logical_and.reduce([c > t for c, t in zip(columns, limits, strict=True)]).sum())
        return count
    points = points[np.argsort(-points[:, 0])]
    leading = np.searchsorted(-points[:, 0], -thresholds[:, 0])
    if points.shape[1] == 1:
        return int(leading.sum(dtype=np.int64))
    levels, ranks = np.unique(points[:, 1], return_inverse=True)
    bounds = np.searchsorted(levels, thresholds[:, 1], "right")
    return int(leading.sum(dtype=np.int64)) - _count_below(ranks, leading, bounds)


def _count_below(ranks: Indices, lengths: Indices, bounds: Indices) -> int:
    """The sum over queries of how many of the first `length` ranks are below `bound`.

    This is a wavelet matrix, walked one bit at a time for all the queries at once.
    """
    count, start, end = 0, np.zeros_like(lengths), lengths
    highest = int(max(ranks.max(), bounds.max()))
    for bit in reversed(range(highest.bit_length())):
        is_zero = (ranks >> bit) & 1 == 0
        zeros = np.concatenate([[0], np.cumsum(is_zero)])
        zeros_before, zeros_through = zeros[start], zeros[end]
        goes_right = (bounds >> bit) & 1 == 1
        count += int(((zeros_through - zeros_before) * goes_right).sum(dtype=np.int64))
        start = np.where(goes_right, zeros[-1] + start - zeros_before, zeros_before)
        end = np.where(goes_right, zeros[-1] + end - zeros_through, zeros_through)
        ranks = np.concatenate([ranks.compress(is_zero), ranks.compress(~is_zero)])
    return count
