"""The frontier of additive utilities, without enumeration.

Issues are added one at a time. A partial deal that another beats can never finish on the frontier, so it
is dropped; each survivor keeps a pointer to the partial deal and the value that it came from.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.dominance import Scale, thinned, undominated
from hani_catalog.model import Floats, Indices

WORK = 40_000_000
"""The budget for one frontier, in candidates of two parties. More parties make each cost more."""
MOST_KEPT = 25_000_000
"""The most partial deals, times issues, that stay exact."""

_STEP_SHARE = 8
"""No one issue may spend more than the budget divided by this."""
_THINNED_SHARE = 10
"""Once the frontier is inexact, the remaining issues share the budget divided by this."""
_NOISE = 1e-3
"""Partial sums closer than this share of the tolerance differ only by rounding."""


@dataclass(frozen=True)
class _Step:
    """Candidate `i` joined `values[i // len(parents)]` to `parents[i % len(parents)]`."""

    values: Indices
    parents: Indices | range
    kept: NDArray[np.int32]


def additive_frontier(
    tables: Sequence[Floats], bias: Floats, scale: Scale, effort: float
) -> tuple[Indices, Floats, bool]:
    """Outcomes that include the whole acceptable frontier, their utilities, and whether that is certain.

    `tables` has a row for each value and a column for each party. `effort` scales the budget.
    """
    parties = len(bias)
    budget = WORK * effort / (1 if parties <= 2 else min(parties, 10) ** 2 * max(parties / 20, 1))
    step_budget = budget / _STEP_SHARE
    unit = np.maximum(scale.tolerance * _NOISE, 1e-300)[:, None]
    gains = np.array([table.max(axis=0) for table in tables])
    floors = scale.reserved - 2 * scale.tolerance - (gains.sum(axis=0) - gains.cumsum(axis=0))
    has_floor = bool((scale.reserved > scale.worst).any())

    # A row for each party keeps every sum and comparison on contiguous memory.
    points, exact, spent = bias[:, None], True, 0
    trail: list[_Step] = []
    for position, table in enumerate(tables):
        values = undominated(table) if len(table) <= step_budget else np.arange(len(table))
        parents: Indices | range = range(points.shape[1])
        size = len(parents) * len(values)
        if exact and (size > step_budget or spent + size > budget or len(parents) * len(tables) > MOST_KEPT):
            exact, budget = False, budget / _THINNED_SHARE / (len(tables) - position)
        if not exact and size > budget:
            values = values[thinned(table[values], max(int(budget**0.5), int(budget / len(parents)), 4))]
            parents = thinned(points.T, max(int(budget / len(values)), 4))
            points = points[:, parents]
        spent += len(parents) * len(values)

        candidates = (table[values].T.copy()[:, :, None] + points[:, None, :]).reshape(parties, -1)
        kept = undominated(np.rint(candidates / unit).T)
        points = candidates.take(kept, axis=1)
        if has_floor and not (viable := (points >= floors[position, :, None]).all(axis=0)).all():
            kept, points = kept[viable], points.compress(viable, axis=1)
        if not len(kept):
            return np.empty((0, len(tables)), dtype=np.intp), points.T, exact
        trail.append(_Step(values, parents, kept.astype(np.int32)))
    if points.shape[1] * len(tables) > MOST_KEPT:
        rows = thinned(points.T, MOST_KEPT // len(tables) // _THINNED_SHARE)
        return _follow(trail, rows), points.T[rows], False
    return _follow(trail, np.arange(points.shape[1])), points.T, exact


def _follow(trail: list[_Step], rows: Indices) -> Indices:
    outcomes = np.empty((len(trail), len(rows)), dtype=np.intp)
    for position, step in reversed(list(enumerate(trail))):
        value, rows = np.divmod(step.kept[rows], len(step.parents))
        outcomes[position] = step.values[value]
        if not isinstance(step.parents, range):
            rows = step.parents[rows]
    return outcomes.T
