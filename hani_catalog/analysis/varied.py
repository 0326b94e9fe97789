"""Choosing the scenarios that differ most.

`varied.js` does the same in the browser. Distances are whole numbers, so that the two cannot round differently.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.row import FigureRow
from hani_catalog.analysis.twins import likes_key, preferences_key
from hani_catalog.model import Scenario

FIGURES = ("outcomes", "issues", "parties", "opposition", "rational", "discounted", "frontier")
DEFAULT_FIGURES = FIGURES[:-1]
REASONS = ("no-deal", "no-conflict", "duplicates", "twins")
"""Why a scenario is skipped, unless it is asked for."""

_SCALE = 10_000
"""Figures are compared to four decimals."""
_TWINS_OPPOSITION = 200
"""0.02, on that scale."""
_NO_DEAL_OPPOSITION = 100.0
"""More than any scenario with a deal has."""


@dataclass(frozen=True)
class Candidate:
    """The figures by which a scenario is chosen. They reveal preferences, so a withheld scenario has none."""

    hash: str
    figures: list[int]
    """In the order of `FIGURES`."""
    preferences: str
    likes: str
    flaw: str
    """`no-deal`, `no-conflict`, or nothing."""


@dataclass(frozen=True)
class Choice:
    ids: list[str]
    """In the order in which they were chosen."""
    skipped: dict[str, int]
    """How many were skipped, for each of the `REASONS` that applied."""


def candidate(scenario: Scenario, row: FigureRow, space_hash: str) -> Candidate | None:
    """A scenario as `choose` needs it, or None if the row withholds its preferences."""
    if row.content_hash is None or row.rational_fraction is None:
        return None
    figures = {
        "outcomes": math.log10(row.n_outcomes) * _SCALE,
        "issues": row.n_issues,
        "parties": len(row.parties),
        "opposition": (_NO_DEAL_OPPOSITION if row.opposition is None else row.opposition) * _SCALE,
        "rational": row.rational_fraction * _SCALE,
        "discounted": bool(row.discounted),
        "frontier": row.pareto_size or 0,
    }
    return Candidate(
        hash=row.content_hash,
        figures=[round(figures[name]) for name in FIGURES],
        preferences=preferences_key(scenario),
        likes=likes_key(scenario, space_hash),
        flaw=_flaw(row),
    )


def _flaw(row: FigureRow) -> str:
    if row.opposition is None:
        return "no-deal"
    # Of the acceptable deals, one is best for everyone.
    return "no-conflict" if row.pareto_size == 1 else ""


def choose(
    candidates: dict[str, Candidate],
    count: int,
    by: Collection[str] = DEFAULT_FIGURES,
    even: bool = False,
    keep: Collection[str] = (),
) -> Choice:
    """Up to `count` ids: first the farthest from the middle, then each time the farthest from those chosen.

    Args:
        candidates: By id. A tie goes to the id that sorts first.
        count: How many are wanted.
        by: Which of the `FIGURES` count.
        even: Whether the categories take turns.
        keep: Which of the `REASONS` are no reason to skip a scenario.
    """
    flaws = {id: each.flaw for id, each in candidates.items() if each.flaw and each.flaw not in keep}
    skipped = Counter(flaws.values())
    ids = sorted(candidates.keys() - flaws.keys())
    remaining = _Remaining(ids, [candidates[id] for id in ids], by)

    chosen: list[str] = []
    gaps = remaining.distances_from_middle()
    while len(chosen) < count and remaining.is_open.any():
        allowed = remaining.whose_turn() if even else remaining.is_open
        best = int(np.argmax(np.where(allowed, gaps, -1)))
        distances = remaining.distances_from(best)
        gaps = np.minimum(gaps, distances) if chosen else distances
        chosen.append(ids[best])
        remaining.take(best)
        for reason, are_alike in remaining.alike(best).items():
            if reason not in keep:
                skipped[reason] += remaining.close(are_alike)
    return Choice(chosen, {reason: skipped[reason] for reason in REASONS if skipped[reason]})


class _Remaining:
    """The candidates as columns, and which of them can still be chosen."""

    def __init__(self, ids: Sequence[str], candidates: Sequence[Candidate], by: Collection[str]) -> None:
        figures = np.array([each.figures for each in candidates], dtype=np.int64).reshape(-1, len(FIGURES))
        self.ranks = np.array([_ranks(figures[:, i]) for i, name in enumerate(FIGURES) if name in by]).T
        self.opposition = figures[:, FIGURES.index("opposition")]
        self.hashes = _numbered([each.hash for each in candidates])
        self.preferences = _numbered([each.preferences for each in candidates])
        self.likes = _numbered([each.likes for each in candidates])
        self.categories = _numbered([id.rpartition("/")[0] for id in ids])
        self.taken_from_category = np.zeros(len(ids), dtype=np.int64)
        self.is_open = np.ones(len(ids), dtype=bool)

    def distances_from_middle(self) -> NDArray[np.int64]:
        return _squared_lengths(self.ranks)

    def distances_from(self, position: int) -> NDArray[np.int64]:
        return _squared_lengths(self.ranks - self.ranks[position])

    def whose_turn(self) -> NDArray[np.bool_]:
        """Those still open in the categories that have given fewest."""
        fewest = self.taken_from_category[self.is_open].min()
        have_fewest: NDArray[np.bool_] = self.taken_from_category == fewest
        return self.is_open & have_fewest

    def take(self, position: int) -> None:
        self.is_open[position] = False
        self.taken_from_category[self.categories == self.categories[position]] += 1

    def alike(self, position: int) -> dict[str, NDArray[np.bool_]]:
        """A scenario's duplicates, and its near twins."""
        are_duplicates = self.hashes == self.hashes[position]
        have_its_preferences = self.preferences == self.preferences[position]
        have_its_likes = self.likes == self.likes[position]
        are_as_opposed = np.abs(self.opposition - self.opposition[position]) <= _TWINS_OPPOSITION
        are_twins = have_its_preferences | (have_its_likes & are_as_opposed)
        return {"duplicates": are_duplicates, "twins": are_twins & ~are_duplicates}

    def close(self, which: NDArray[np.bool_]) -> int:
        """Rule some out, and give the number that were still open."""
        count = int((self.is_open & which).sum())
        self.is_open &= ~which
        return count


def _ranks(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each value, how many are below it less how many are above it.

    On raw figures a few outliers would set the scale and fill the set. Ranks spread the crowded ranges out.
    """
    ordered = np.sort(values)
    below = np.searchsorted(ordered, values, side="left")
    above = len(values) - np.searchsorted(ordered, values, side="right")
    return below - above


def _squared_lengths(rows: NDArray[np.int64]) -> NDArray[np.int64]:
    lengths: NDArray[np.int64] = np.square(rows).sum(axis=1)
    return lengths


def _numbered(keys: Sequence[str]) -> NDArray[np.int64]:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
