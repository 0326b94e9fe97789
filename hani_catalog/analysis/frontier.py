"""The frontier of additive utilities, without enumeration.

Issues are added one at a time. A partial deal that another beats can never finish on the frontier, so it
is dropped; each survivor keeps a pointer to the partial deal and the value that it came from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.dominance import Scale, distinct, thinned
from hani_catalog.analysis.pareto import undominated
from hani_catalog.model import Floats, Indices

WORK = 40_000_000
"""The budget for one frontier, in candidates of two parties. More parties make each cost more."""
MOST_KEPT = 25_000_000
"""The most partial deals, times issues, that stay exact."""

_FIRST_JOIN_SHARE = 3
"""Joining the first two issues may spend the budget divided by this, which covers price against quantity."""
_STEP_SHARE = 8
"""No later issue may spend more than the budget divided by this."""
_THINNED_SHARE = 10
"""Once the frontier is inexact, the remaining issues share the budget divided by this."""
_STEP_OVERHEAD = 2_000
"""Adding an issue costs about as much as this many more candidates would."""
_FEWEST_KEPT = 4
_LONG_ISSUE = 100
_BATCH = 500_000
"""Candidates that are filtered at once, where an issue is long."""
_FEW_POINTS = 300
"""Below this, carrying partial deals that differ only by rounding costs less than merging them."""


@dataclass(frozen=True)
class Candidates:
    """Undominated outcomes among which the frontier lies; `exact` is false if some of it may be missing."""

    outcomes: Indices
    utilities: Floats
    exact: bool

    @classmethod
    def among(cls, outcomes: Indices, utilities: Floats, exact: bool) -> "Candidates":
        """From outcomes of which some may be dominated."""
        rows = undominated(utilities)
        return cls(outcomes[rows], utilities[rows], exact)


@dataclass(frozen=True)
class _Step:
    """Candidate `i` joined `values[i // len(parents)]` to `parents[i % len(parents)]`."""

    values: Indices
    parents: Indices | range
    kept: NDArray[np.int32]


class _Budget:
    """Decides when the frontier has to be thinned, and how far."""

    def __init__(self, parties: int, issues: int) -> None:
        self.total = WORK / _cost_of_comparing(parties)
        self.issues = issues
        self.spent = 0
        self.steps_taken = 0
        self.thinned_step: float | None = None
        """What each remaining step may spend, once the exact frontier is out of reach."""

    @property
    def is_exact(self) -> bool:
        return self.thinned_step is None

    @property
    def work(self) -> int:
        return self.spent + _STEP_OVERHEAD * self.steps_taken

    @property
    def exact_step(self) -> float:
        return self.total / (_FIRST_JOIN_SHARE if self.steps_taken == 1 else _STEP_SHARE)

    def grant(self, values: int, parents: int) -> tuple[int, int]:
        """How many of an issue's values, and of the partial deals so far, the next step may join."""
        wanted = values * parents
        too_slow = wanted > self.exact_step or self.spent + wanted > self.total
        too_large = parents * self.issues > MOST_KEPT
        if self.is_exact and (too_slow or too_large):
            self.thinned_step = self.total / _THINNED_SHARE / (self.issues - self.steps_taken)
        self.spent += wanted
        self.steps_taken += 1
        if self.thinned_step is None or wanted <= self.thinned_step:
            return values, parents
        even_split = int(self.thinned_step**0.5)
        values = min(values, max(even_split, int(self.thinned_step / parents), _FEWEST_KEPT))
        return values, max(int(self.thinned_step / values), _FEWEST_KEPT)


def _cost_of_comparing(parties: int) -> float:
    """Against two parties, which need only a sort."""
    if parties <= 2:
        return 1
    return min(parties, 10) ** 2 * max(parties / 20, 1)


def additive_frontier(tables: Sequence[Floats], bias: Floats, scale: Scale) -> tuple[Candidates, int]:
    """Outcomes that include the whole acceptable frontier, and the work that it took to find them.

    `tables` has a row for each value and a column for each party.
    """
    # Long issues go first, while there are few partial deals to join them to.
    order = sorted(range(len(tables)), key=lambda position: -max(len(tables[position]), _LONG_ISSUE))
    tables = [tables[position] for position in order]
    budget = _Budget(parties=len(bias), issues=len(tables))
    floors = _floors(tables, bias, scale)

    points = bias[:, None]  # A row for each party keeps every sum and comparison on contiguous memory.
    trail: list[_Step] = []
    for position, table in enumerate(tables):
        values = undominated(table) if len(table) <= budget.exact_step else np.arange(len(table))
        parents: Indices | range = range(points.shape[1])
        most_values, most_parents = budget.grant(len(values), len(parents))
        if most_values < len(values):
            values = values[thinned(table[values], most_values)]
        if most_parents < len(parents):
            parents = thinned(points.T, most_parents)
            points = points[:, parents]

        kept, points = _join(table[values], points, floor=floors.get(position))
        if not len(kept):
            return Candidates(np.empty((0, len(tables)), dtype=np.intp), points.T, budget.is_exact), budget.work
        if len(kept) > _FEW_POINTS and position < len(tables) - 1:
            rows = distinct(points.T, scale.for_partial_sums)
            kept, points = kept.take(rows), points.take(rows, axis=1)
        trail.append(_Step(values, parents, kept.astype(np.int32)))

    rows = np.arange(points.shape[1])
    fits = len(rows) * len(tables) <= MOST_KEPT
    if not fits:
        rows = thinned(points.T, MOST_KEPT // len(tables) // _THINNED_SHARE)
        points = points[:, rows]
    return Candidates(_follow(trail, rows, order), points.T, budget.is_exact and fits), budget.work


def extremes(tables: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The least and the most that each issue gives, with a row for each issue and a column for each party."""
    values = np.concatenate(tables)
    first_rows = [0, *accumulate(map(len, tables[:-1]))]
    return np.minimum.reduceat(values, first_rows), np.maximum.reduceat(values, first_rows)


def _floors(tables: Sequence[Floats], bias: Floats, scale: Scale) -> dict[int, Floats]:
    """After each issue, the least that a partial deal needs if the rest are to make it acceptable.

    Issues after which even the worst partial deal has enough are left out.
    """
    if not (scale.reserved > scale.worst).any():
        return {}
    lows, highs = extremes(tables)
    still_to_gain = np.zeros_like(highs)
    still_to_gain[:-1] = highs[:0:-1].cumsum(axis=0)[::-1]
    # These sums are taken in another order than the utilities', so they get an allowance of their own.
    floors = scale.least_acceptable - scale.allowance(scale.fallback) - still_to_gain
    lows[0] += bias
    binds = (floors > lows.cumsum(axis=0)).any(axis=1)
    return {position: floors[position] for position in np.flatnonzero(binds).tolist()}


def _join(table: Floats, points: Floats, floor: Floats | None) -> tuple[Indices, Floats]:
    """The sums of a value and a partial deal that are worth keeping: their numbers as candidates, and utilities."""
    parties, parents = points.shape
    values_at_once = max(_BATCH // parents, _LONG_ISSUE // 4)
    numbers, survivors = [], []
    for first in range(0, len(table), values_at_once):
        values = table[first : first + values_at_once].T.copy()
        candidates = (values[:, :, None] + points[:, None, :]).reshape(parties, -1)
        if floor is None:
            kept = undominated(candidates.T)
        else:
            viable = np.flatnonzero((candidates >= floor[:, None]).all(axis=0))
            kept = viable[undominated(candidates.take(viable, axis=1).T)]
        numbers.append(first * parents + kept)
        survivors.append(candidates.take(kept, axis=1))
    if len(survivors) == 1:
        return numbers[0], survivors[0]
    candidates = np.hstack(survivors)
    kept = undominated(candidates.T)
    return np.concatenate(numbers)[kept], candidates.take(kept, axis=1)


def _follow(trail: list[_Step], rows: Indices, order: list[int]) -> Indices:
    """The outcomes behind some rows of the last step. `order` has the issue that each step added."""
    # With hundreds of issues, positions are most of the memory, and they nearly always fit in a byte.
    largest = max(int(step.values.max()) for step in trail)
    outcomes = np.empty((len(trail), len(rows)), dtype=np.min_scalar_type(largest))
    for position, step in zip(reversed(order), reversed(trail), strict=True):
        candidates = step.kept.take(rows).astype(np.intp)
        value = candidates // len(step.parents)  # Several times faster than `np.divmod`.
        rows = candidates - value * len(step.parents)
        outcomes[position] = step.values.take(value)
        if not isinstance(step.parents, range):
            rows = step.parents[rows]
    return outcomes.T
