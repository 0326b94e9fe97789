"""Where many points of the utility space stand against a frontier, all at once."""

import numpy as np

from hani_catalog.analysis.dominance import Scale
from hani_catalog.model import Floats, Indices

NONE = -1
"""In place of a frontier's row."""

_BATCH = 15_000
"""Pairs of a point and a frontier point that are compared at once. They fit in the processor's cache."""
_MOST_PAIRS = 50_000_000
"""Past this, a search tree repays the time that it takes to import."""
_WEIGHT_OF_THE_SUM = 1e-3
"""Decides between improvements that are equally even, as the offer builder does."""


def distances(points: Floats, targets: Floats) -> Floats:
    """The Euclidean distance from each point to the nearest of the targets."""
    if len(points) * len(targets) > _MOST_PAIRS:
        from scipy.spatial import KDTree

        return np.asarray(KDTree(targets).query(points)[0])

    least_squares = np.empty(len(points))
    at_once = max(_BATCH // len(targets), 1)
    for first in range(0, len(points), at_once):
        batch = points[first : first + at_once]
        squares = np.zeros((len(batch), len(targets)))
        for party in range(points.shape[1]):
            squares += (batch[:, party, None] - targets[:, party]) ** 2
        least_squares[first : first + at_once] = squares.min(axis=1)
    return np.sqrt(least_squares)


def improvements(points: Floats, frontier: Floats, scale: Scale) -> Indices:
    """For each point, the frontier's row that dominates it and shares the gain most evenly, or `NONE`."""
    chosen = np.full(len(points), NONE, dtype=np.intp)
    if not len(frontier):
        return chosen

    # Points that are alike have the same few improvements, so a batch can pass over the rest of the frontier.
    order = np.argsort(points[:, 0], kind="stable")
    at_once = max(_BATCH // len(frontier), 8)
    for first in range(0, len(points), at_once):
        members = order[first : first + at_once]
        batch = points[members]
        lowest = (batch - scale.allowance(batch)).min(axis=0)
        rows = np.flatnonzero((frontier >= lowest).all(axis=1))
        if not len(rows):
            continue
        evenness = _evenness(batch, frontier[rows], scale)
        is_dominated = evenness.max(axis=1) > -np.inf
        chosen[members] = np.where(is_dominated, rows[evenness.argmax(axis=1)], NONE)
    return chosen


def _evenness(points: Floats, candidates: Floats, scale: Scale) -> Floats:
    """How well each candidate improves each point. It is minus infinity where it does not dominate."""
    shape = (len(points), len(candidates))
    someone_gains = np.zeros(shape, dtype=bool)
    someone_loses = np.zeros(shape, dtype=bool)
    least_share = np.full(shape, np.inf)
    total_share = np.zeros(shape)
    allowances = scale.allowance(points)
    for party in range(points.shape[1]):
        gain = candidates[:, party] - points[:, party, None]
        allowance = allowances[:, party, None]
        someone_gains |= gain > allowance
        someone_loses |= gain < -allowance
        share = gain / scale.span[party]
        np.minimum(least_share, share, out=least_share)
        total_share += share
    evenness = least_share + _WEIGHT_OF_THE_SUM * total_share
    return np.where(someone_gains & ~someone_loses, evenness, -np.inf)
