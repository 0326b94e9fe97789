"""A search for the outcome nearest to everyone's best, where an additive frontier is too large to find whole.

If deals could be lotteries, the nearest would be a mix of a few that each maximise a weighted sum of the utilities.
The Frank-Wolfe method finds those, and each is then improved by changing one issue at a time.
"""

from collections.abc import Sequence

import numpy as np

from hani_catalog.analysis.dominance import Scale
from hani_catalog.model import Floats, Indices

_WORK = 400_000
"""The budget for one round of changes, in starts times values times parties."""
_MOST_STARTS = 60
_MOST_CHANGES = 60
_PENALTY = 100.0
"""What falling below a reserved value costs, against a squared distance."""


def nearest_to_ideal(tables: Sequence[Floats], bias: Floats, scale: Scale) -> Indices:
    """The best outcome found, which is acceptable if any that was tried is.

    `tables` has, for each issue, a row for each value and a column for each party.
    """
    unit = np.where(scale.cares, scale.best - np.minimum(scale.worst, 0.0), 1.0)
    gains = np.vstack(tables) / unit
    sizes = [len(table) for table in tables]
    issue_of = np.repeat(np.arange(len(tables)), sizes)
    first_rows = np.cumsum([0, *sizes[:-1]])
    ideal = (scale.best - bias) / unit
    affordable = (scale.best - scale.reserved) / unit

    def cost(shortfalls: Floats) -> Floats:
        unacceptable = np.maximum(shortfalls - affordable, 0.0)
        return np.asarray((shortfalls**2 + _PENALTY * unacceptable).sum(axis=-1))

    starts = int(np.clip(_WORK // gains.size, 1, _MOST_STARTS))
    deals = _leaning_deals(gains, first_rows, ideal, starts)
    for _ in range(_MOST_CHANGES if gains.size <= _WORK else 0):
        shortfalls = ideal - gains[deals].sum(axis=1)
        given_up = gains[deals[:, issue_of]]
        costs = cost(shortfalls[:, None, :] + given_up - gains)
        improvable = np.flatnonzero(costs.min(axis=1) < cost(shortfalls) - 1e-12)
        if not len(improvable):
            break
        changes = costs[improvable].argmin(axis=1)
        deals[improvable, issue_of[changes]] = changes
    best = cost(ideal - gains[deals].sum(axis=1)).argmin()
    return np.asarray(deals[best] - first_rows)


def _leaning_deals(gains: Floats, first_rows: Indices, ideal: Floats, count: int) -> Indices:
    """Deals, as rows of `gains`, that each lean to the parties whom the earlier ones left farthest short."""
    tables = np.split(gains, first_rows[1:])
    lean = np.ones(len(ideal))
    deals = []
    for step in range(count):
        favourites: Indices = np.array([(table @ lean).argmax() for table in tables])
        deal = first_rows + favourites
        shortfall = ideal - gains[deal].sum(axis=0)
        lean += (shortfall - lean) * 2 / (step + 2)
        deals.append(deal)
    return np.unique(deals, axis=0)
