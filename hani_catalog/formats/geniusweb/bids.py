"""Finding the bid that stands for a reserved value."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from hani_catalog.model import Floats

_MOST_SUMS = 40_000
"""In each half of the issues."""


def slack_of(columns: Sequence[Floats]) -> float:
    """How far rounding alone may take a bid's worth, which is at most 1, from the reserved value.

    With any more, the outcomes of that worth would change sides between rational and not.
    """
    return float(np.finfo(float).eps) * (8 + len(columns))


def least_bid(columns: Sequence[Floats], target: float) -> list[int]:
    """A position in each column, with the least sum that reaches the target, or else the largest sum.

    Sums of two halves of the issues meet in the middle. Issues that fit in neither half are settled first,
    so that a bid may be missed in a space of more than a billion.
    """
    slack = slack_of(columns)
    if target <= sum(column.min() for column in columns) + slack:
        return [int(column.argmin()) for column in columns]
    halves: tuple[list[int], list[int]] = ([], [])
    unsettled: list[int] = []
    bid = [0] * len(columns)
    for i in sorted(range(len(columns)), key=lambda i: np.ptp(columns[i]), reverse=True):
        sizes = [math.prod(len(columns[j]) for j in half) for half in halves]
        fits = min(sizes) == 1 or min(sizes) * len(columns[i]) <= _MOST_SUMS
        (halves[sizes.index(min(sizes))] if fits else unsettled).append(i)
    low, high = (sum(float(end(column)) for column in columns) for end in (np.min, np.max))
    for i in unsettled:
        column = columns[i]
        bid[i] = int(np.abs(column - column.min() - np.ptp(column) * (target - low) / (high - low or 1)).argmin())
        target, low, high = target - column[bid[i]], low - column.min(), high - column.max()

    left, right = (reduce(lambda sums, i: np.add.outer(sums, columns[i]).ravel(), half, np.zeros(1)) for half in halves)
    order = np.argsort(right, kind="stable")
    partners = order[np.searchsorted(right[order], target - slack - left).clip(max=len(right) - 1)]
    excess = left + right[partners] - target
    row = int(np.where(excess >= -slack, excess, np.inf).argmin() if excess.max() >= -slack else excess.argmax())
    for half, rest in zip(halves, (row, int(partners[row])), strict=True):
        for i in reversed(half):
            rest, bid[i] = divmod(rest, len(columns[i]))
    return bid
