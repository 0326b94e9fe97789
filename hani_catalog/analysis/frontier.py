"""The frontier of additive utilities, without enumeration.

Issues are added one at a time. A partial deal that another beats can never finish on the frontier, so it
is dropped; each survivor keeps a pointer to the partial deal and the value that it came from.
"""

from collections.abc import Sequence

import numpy as np

from hani_catalog.analysis.dominance import Scale, thinned, undominated
from hani_catalog.model import Floats, Indices

WORK = 40_000_000
"""The budget for one frontier, in candidates times the square of the number of parties (up to 10)."""
STEP_SHARE = 8
"""No one issue may spend more than the budget divided by this."""
THINNED_SHARE = 10
"""Once the frontier is inexact, the remaining issues share the budget divided by this."""

_NOISE = 1e-3
"""Partial sums closer than this share of the tolerance differ only by rounding."""


def additive_frontier(
    tables: Sequence[Floats], bias: Floats, scale: Scale, effort: float
) -> tuple[Indices, Floats, bool]:
    """Outcomes that include the whole acceptable frontier, their utilities, and whether that is certain.

    `tables` has a row for each value and a column for each party. `effort` scales the budget.
    """
    parties = len(bias)
    budget = WORK * effort / min(max(parties, 2), 10) ** 2
    step_budget = budget / STEP_SHARE
    unit = np.maximum(scale.tolerance * _NOISE, 1e-300)
    still_to_gain = np.sum([table.max(axis=0) for table in tables], axis=0)
    floor = scale.reserved - 2 * scale.tolerance
    has_floor = bool((floor > scale.worst).any())

    points, exact, spent = bias[None, :], True, 0
    trail: list[tuple[Indices, Indices]] = []
    for step, table in enumerate(tables):
        values = undominated(table) if len(table) <= step_budget else np.arange(len(table))
        parents, size = None, len(points) * len(values)
        if exact and (size > step_budget or spent + size > budget):
            exact, budget = False, budget / THINNED_SHARE / (len(tables) - step)
        if not exact and size > budget:
            values = values[thinned(table[values], max(int(budget**0.5), int(budget / len(points)), 4))]
            parents = thinned(points, max(int(budget / len(values)), 4))
            points = points[parents]
        spent += len(points) * len(values)

        candidates = (table[values, None, :] + points[None, :, :]).reshape(-1, parties)
        still_to_gain = still_to_gain - table.max(axis=0)
        kept = undominated(np.rint(candidates / unit))
        if has_floor:
            kept = kept[(candidates[kept] >= floor - still_to_gain).all(axis=1)]
        if not len(kept):
            return np.empty((0, len(tables)), dtype=np.intp), candidates[kept], exact
        value, parent = np.divmod(kept, len(points))
        trail.append((values[value], parent if parents is None else parents[parent]))
        points = candidates[kept]
    return _follow(trail), points, exact


def _follow(trail: list[tuple[Indices, Indices]]) -> Indices:
    rows = np.arange(len(trail[-1][0]))
    outcomes = np.empty((len(trail), len(rows)), dtype=np.intp)
    for issue, (values, parents) in reversed(list(enumerate(trail))):
        outcomes[issue], rows = values[rows], parents[rows]
    return outcomes.T
