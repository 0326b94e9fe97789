"""When one utility counts as equal to another, and one outcome as better than another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.pareto import undominated
from hani_catalog.model import Floats, Indices


@dataclass(frozen=True)
class Scale:
    """Each party's worst, best and reserved utilities. No reserved value is minus infinity."""

    worst: Floats
    best: Floats
    reserved: Floats
    rounding: Floats
    """The share of a number's size by which rounding may have moved it."""
    size: Floats
    """Sum of the terms' magnitudes. Rounding error scales with this, not with the total."""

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
    def can_gain(self) -> NDArray[np.bool_]:
        """Which parties have an outcome that beats their fallback."""
        return self.exceeds(self.best, self.fallback)

    @cached_property
    def span(self) -> Floats:
        """Best less worst, or 1 for a party that is indifferent, so that it can divide."""
        return np.where(self.cares, self.best - self.worst, 1.0)

    @cached_property
    def fallback(self) -> Floats:
        return np.where(np.isfinite(self.reserved), self.reserved, self.worst)

    @cached_property
    def least_acceptable(self) -> Floats:
        """The lowest utilities that count as equal to the reserved values."""
        return self.reserved - self.allowance(self.fallback)

    @cached_property
    def most_irrational(self) -> Floats:
        """The highest utilities that count as equal to the reserved values."""
        return self.reserved + self.allowance(self.fallback)

    @cached_property
    def for_partial_sums(self) -> "Scale":
        """A stricter scale, so that merging equals after every issue stays within the allowance for the whole."""
        return replace(self, rounding=np.full_like(self.rounding, 2 * np.finfo(float).eps))

    def acceptable(self, utilities: Floats) -> NDArray[np.bool_]:
        """Which rows give every party at least its reserved value."""
        return np.asarray((utilities >= self.least_acceptable).all(axis=1))

    def rational(self, utilities: Floats) -> NDArray[np.bool_]:
        """Which rows give every party more than its reserved value."""
        return np.asarray((utilities > self.most_irrational).all(axis=1))

    def of(self, parties: Sequence[int]) -> "Scale":
        """The scale of some of the parties."""
        rows = list(parties)
        return Scale(self.worst[rows], self.best[rows], self.reserved[rows], self.rounding[rows], self.size[rows])


def distinct(points: Floats, scale: Scale) -> Indices:
    """Of undominated points, the rows that stay so when utilities that differ only by rounding are equal.

    The best for the first party come first.
    """
    rows = np.arange(len(points))
    if points.shape[1] == 2 and _has_clear_steps(points, scale):
        return rows
    ranks = np.empty((points.shape[1], len(rows)))
    merged = False
    for party, column in enumerate(points.T):
        order = np.argsort(column, kind="stable")
        ascending = column[order]
        starts = _starts_of_equals(ascending, _reach(ascending, party, scale))
        ranks[party, order] = np.cumsum(starts)
        merged |= bool((~starts[1:] & (ascending[1:] > ascending[:-1])).any())
    if merged:
        kept = undominated(ranks.T)
        rows, ranks = rows[kept], ranks[:, kept]
    if len(ranks) == 2:
        return rows[np.argsort(-ranks[0], kind="stable")]
    return rows[np.lexsort(-ranks[::-1])]


def _has_clear_steps(points: Floats, scale: Scale) -> bool:
    """Whether each point is worse than the last for the first party, and better for the second, beyond rounding."""
    for party, ascending in enumerate((points[::-1, 0], points[:, 1])):
        if not (ascending[1:] > _reach(ascending[:-1], party, scale)).all():
            return False
    return True


def _reach(utilities: Floats, party: int, scale: Scale) -> Floats:
    """The highest numbers that equal these utilities of a party."""
    return np.asarray(utilities + scale.rounding[party] * (scale.size[party] + np.abs(utilities)))


def _starts_of_equals(ascending: Floats, reach: Floats) -> NDArray[np.bool_]:
    """Where each group of equal numbers starts. A number equals those above it up to its `reach`.

    Rounding to a grid would split equal numbers that straddle a grid line; looking for gaps cannot.
    """
    starts = np.ones(len(ascending), dtype=bool)
    starts[1:] = ascending[1:] > reach[:-1]
    if starts.all():
        return starts
    # Equality must not chain, so a group ends where its first number's reach does.
    firsts = np.flatnonzero(starts)
    lasts = np.append(firsts[1:], len(ascending)) - 1
    too_wide = ascending[lasts] > reach[firsts]
    firsts, lasts = firsts[too_wide], lasts[too_wide]
    while len(firsts):
        firsts = np.searchsorted(ascending, reach[firsts], side="right")
        starts[firsts] = True
        too_wide = ascending[lasts] > reach[firsts]
        firsts, lasts = firsts[too_wide], lasts[too_wide]
    return starts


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
