"""When one utility counts as equal to another, and one outcome as better than another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hani_catalog.model import Floats, Indices

TOLERANCE = 1e-9
"""Two utilities are equal if they differ by at most this share of the party's range."""


@dataclass(frozen=True)
class Scale:
    """Each party's worst, best and reserved utilities. No reserved value is minus infinity."""

    worst: Floats
    best: Floats
    reserved: Floats

    @property
    def rounding(self) -> Floats:
        return np.full(len(self.best), 16 * np.finfo(float).eps)

    @property
    def size(self) -> Floats:
        return np.abs(self.best)

    def allowance(self, utilities: Floats) -> Floats:
        """How far rounding may have moved these utilities, which have a column for each party."""
        return np.asarray(self.rounding * (self.size + np.abs(utilities)))

    def exceeds(self, these: Floats, those: Floats) -> NDArray[np.bool_]:
        """Where these utilities are above those by more than rounding."""
        return these - those > self.allowance(np.minimum(np.abs(these), np.abs(those)))

    @cached_property
    def cares(self) -> NDArray[np.bool_]:
        """Which parties prefer some outcome to another."""
        return self.exceeds(self.best, self.worst)

    @cached_property
    def tolerance(self) -> Floats:
        rounding = 8 * np.spacing(np.maximum(np.abs(self.worst), np.abs(self.best)))
        return np.asarray(np.maximum(TOLERANCE * (self.best - self.worst), rounding))

    @cached_property
    def span(self) -> Floats:
        """Best less worst, or 1 for a party that is indifferent, so that it can divide."""
        span = self.best - self.worst
        return np.where(span > self.tolerance, span, 1.0)

    @cached_property
    def fallback(self) -> Floats:
        return np.where(np.isfinite(self.reserved), self.reserved, self.worst)

    def acceptable(self, utilities: Floats) -> NDArray[np.bool_]:
        """Which rows give every party at least its reserved value."""
        return np.asarray((utilities >= self.reserved - self.tolerance).all(axis=1))

    def rational(self, utilities: Floats) -> NDArray[np.bool_]:
        """Which rows give every party more than its reserved value."""
        return np.asarray((utilities > self.reserved + self.tolerance).all(axis=1))

    def of(self, parties: Sequence[int]) -> "Scale":
        return Scale(self.worst[list(parties)], self.best[list(parties)], self.reserved[list(parties)])


def undominated(points: Floats) -> Indices:
    """The rows that no other row beats, by exact comparison, with one of each set of equals."""
    if points.shape[1] == 2 and len(points):
        return _staircase(points[:, 0], points[:, 1])
    import moocore  # Slow to import, and most scenarios have two parties.

    return np.flatnonzero(moocore.is_nondominated(points, maximise=True))


def _staircase(x: Floats, y: Floats) -> Indices:
    """A stable sort only merges the runs that are already in order, and a frontier plus a value is such a run.

    On those inputs this is several times faster than the library's general sort.
    """
    order: Indices = (-x).argsort(kind="stable")
    heights, kept = y[order], np.empty(len(order), dtype=bool)
    kept[0], kept[1:] = True, heights[1:] > np.maximum.accumulate(heights)[:-1]
    order = order[kept]
    # Of several with the same x, only the last, which is the highest, stays.
    widths, kept = x[order], kept[: len(order)]
    kept[:-1], kept[-1] = widths[:-1] != widths[1:], True
    return order[kept]


def distinct_undominated(points: Floats, tolerance: Floats) -> Indices:
    """The same within a tolerance, best for the first party first."""
    rows = undominated(points)
    ranks = np.empty((len(rows), points.shape[1]))
    merged = False
    for party, column in enumerate(points[rows].T):
        # Rounding to a grid would split equal values that straddle a grid line; gaps cannot.
        order = np.argsort(column, kind="stable")
        gaps = np.diff(column[order], prepend=column[order[:1]])
        ranks[order, party] = np.cumsum(gaps > tolerance[party])
        merged |= bool(((gaps > 0) & (gaps <= tolerance[party])).any())
    if merged:
        kept = undominated(ranks)
        rows, ranks = rows[kept], ranks[kept]
    return rows[np.lexsort(-ranks.T[::-1])] if points.shape[1] > 2 else rows[np.argsort(-ranks[:, 0], kind="stable")]


def thinned(points: Floats, count: int) -> Indices:
    """About `count` rows: the best in many directions, and an even spread of the rest."""
    if len(points) <= count:
        return np.arange(len(points))
    parties = points.shape[1]
    spread = np.ptp(points, axis=0)
    random = np.random.default_rng(0).dirichlet(np.ones(parties), 16) / np.where(spread > 0, spread, 1)
    directions = np.vstack([np.ones(parties), random, np.eye(parties)])[: max(count // 2, 1)]
    extremes = [int((points @ direction).argmax()) for direction in directions]
    order = np.argsort(points[:, 0], kind="stable")
    return np.union1d(extremes, order[np.linspace(0, len(order) - 1, count - len(extremes)).astype(np.intp)])
