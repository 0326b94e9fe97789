"""The frontier points that bargaining theory singles out."""

from dataclasses import dataclass

import numpy as np

from hani_catalog.analysis.dominance import Scale
from hani_catalog.model import Floats, Indices

SOLUTIONS = {"nash": "Nash", "kalai": "Kalai", "ks": "Kalai-Smorodinsky", "max_welfare": "Maximum welfare"}
"""Each solution's field, and its name in a sentence."""

_BATCH = 20_000
"""A longer frontier is judged in batches of this many points, which fit in the processor's cache."""


@dataclass(frozen=True)
class _Scores:
    """Bounds on each point's score, which rounding leaves a little uncertain."""

    low: Floats
    high: Floats

    def best(self, rows: Indices) -> Indices:
        """Those of the rows that no other beats for certain."""
        return rows.compress(self.high[rows] >= self.low[rows].max())


def solution_rows(frontier: Floats, scale: Scale) -> dict[str, int]:
    """Each solution's row. Ties go to the larger sum, then the larger least gain, then the earlier row."""
    if len(frontier) == 1:
        return dict.fromkeys(SOLUTIONS, 0)
    if len(frontier) <= _BATCH:
        return _winners(frontier, scale)
    finalists: set[int] = set()
    for first in range(0, len(frontier), _BATCH):
        winners = _winners(frontier[first : first + _BATCH], scale)
        finalists.update(first + row for row in winners.values())
    rows = sorted(finalists)
    return {name: rows[row] for name, row in _winners(frontier[rows], scale).items()}


def rows_tied_for_nash(frontier: Floats, scale: Scale) -> Indices:
    """The rows whose product of gains is the largest, but for rounding."""
    every_row = np.arange(len(frontier))
    if not scale.can_gain.any():
        return every_row
    points, errors = _by_party(frontier, scale)
    return _Gains(points, errors, scale).product().best(every_row)


def _by_party(frontier: Floats, scale: Scale) -> tuple[Floats, Floats]:
    """The utilities and their errors. A row for each party keeps sums over the parties on contiguous memory."""
    points = np.ascontiguousarray(frontier.T)
    errors = np.ascontiguousarray(scale.allowance(frontier).T) / 2  # An allowance covers both sides of a comparison.
    return points, errors


def _winners(frontier: Floats, scale: Scale) -> dict[str, int]:
    points, errors = _by_party(frontier, scale)
    total, total_error = points.sum(axis=0), errors.sum(axis=0)
    welfare = _Scores(total - total_error, total + total_error)
    every_row = np.arange(len(frontier))
    if not scale.can_gain.any():
        return dict.fromkeys(SOLUTIONS, int(welfare.best(every_row)[0]))

    gains = _Gains(points, errors, scale)
    least_gain = gains.least()
    goals = {"nash": gains.product(), "kalai": least_gain, "ks": gains.evenness(), "max_welfare": welfare}
    rows = {}
    for name, goal in goals.items():
        tied = every_row
        for scores in (goal, welfare, least_gain):
            if len(tied) > 1:
                tied = scores.best(tied)
        rows[name] = int(tied[0])
    return rows


class _Gains:
    """What the points give the parties that can gain anything, with a row for each party."""

    def __init__(self, points: Floats, errors: Floats, scale: Scale) -> None:
        counted = scale.can_gain
        self.points, self.errors = points[counted], errors[counted]
        self.best = scale.best[counted, None]
        self.best_error = scale.allowance(scale.best)[counted, None] / 2
        self.fallback = scale.fallback[counted, None]
        self.fallback_error = scale.allowance(scale.fallback)[counted, None] / 2

    def least(self) -> _Scores:
        # Shift all fallbacks alike, towards 0. That keeps the order, and spares digits if all are hugely negative.
        fallback = self.fallback - self.fallback[np.abs(self.fallback).argmin()]
        gains = self.points - fallback
        errors = self.errors
        if fallback.any():
            errors = errors + self.fallback_error
        return _Scores((gains - errors).min(axis=0), (gains + errors).min(axis=0))

    def product(self) -> _Scores:
        """The Nash product, as the logarithm of its ratio to the largest.

        The product itself could underflow, and would lose its last digits where a fallback is far below the points.
        """
        gains = self.points - self.fallback
        rows = np.flatnonzero((gains > self.errors + self.fallback_error).all(axis=0))
        low, high = np.full((2, gains.shape[1]), -np.inf)
        if not len(rows):
            return _Scores(low, high)
        logarithms = np.log(gains[:, rows]).sum(axis=0)
        leader = rows[[logarithms.argmax()]]
        rows = rows[logarithms > logarithms.max() - 1]
        growth = (self.points[:, rows] - self.points[:, leader]) / gains[:, leader]
        with np.errstate(divide="ignore"):
            ratio = np.log1p(np.maximum(growth, -1.0)).sum(axis=0)
        error = ((self.errors[:, rows] + np.abs(growth) * self.fallback_error) / gains[:, rows]).sum(axis=0)
        low[rows], high[rows] = ratio - error, ratio + error
        return _Scores(low, high)

    def evenness(self) -> _Scores:
        """The Kalai-Smorodinsky score: minus the gap between the largest and the smallest share of possible gain.

        It is worked out from the shares forgone, which have the same gap and less rounding error.
        """
        room = self.best - self.fallback
        forgone = (self.best - self.points) / room
        errors = (self.errors + self.best_error + forgone * self.fallback_error) / room
        least, most = forgone - errors, forgone + errors
        return _Scores(least.min(axis=0) - most.max(axis=0), most.min(axis=0) - least.max(axis=0))


def opposition(frontier: Floats, scale: Scale) -> float:
    """How near the frontier comes to giving every party its best."""
    shortfall = scale.best - frontier
    shortfall[shortfall <= scale.allowance(scale.best)] = 0.0
    unit = np.where(scale.cares, scale.best - np.minimum(scale.worst, 0.0), 1.0)
    return float(np.sqrt(((shortfall / unit) ** 2).sum(axis=1).min()))
