"""What the parties think of an issue's values: the part of a scenario whose order the search never changes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from hani_catalog.commands.generate.chance import between, several_between, shuffled, whole_between
from hani_catalog.model import Floats, Issue, ValueFunction

_TICKS_TO_A_VALUE = 20
"""Scores have enough decimals to leave about this many steps between neighbours."""


@dataclass(frozen=True)
class Likes:
    """One issue, and each party's scores for its values."""

    issue: Issue
    scores: Floats
    """A row for each party, with a best of 1. It is all 0 for a party that does not care."""
    formulas: tuple[ValueFunction, ...] | None = None
    """Each party's value function, where the issue is too long for tables. These are kept as they are."""

    @cached_property
    def cares(self) -> Floats:
        """1 for each party that prefers some value to another, and 0 for the rest."""
        return np.asarray(self.scores.max(axis=1))

    @cached_property
    def losers(self) -> int:
        """The fewest parties that must go without their favourite value."""
        is_disappointed = self.scores < self.cares[:, None]
        return int(is_disappointed.sum(axis=0).min())

    @cached_property
    def _ranks(self) -> Floats:
        """For each score, how many different scores of that party lie below it."""
        return np.array([np.unique(row, return_inverse=True)[1] for row in self.scores], dtype=float)

    def bent(self, powers: Floats, least_digits: int) -> Floats:
        """Each party's scores raised to its power, as short decimals that keep their order and their ties."""
        digits = max(least_digits, math.ceil(math.log10(_TICKS_TO_A_VALUE * len(self.issue.values))))
        ticks = 10**digits
        # One tick is set aside for each rank, so that rounding cannot make two scores equal.
        spare_ticks = ticks - self._ranks.max(axis=1, keepdims=True)
        curved = self.scores ** powers[:, None]
        return np.asarray((self._ranks + np.rint(curved * spare_ticks)) / ticks)


def draw_likes(dice: Random, issues: Sequence[Issue], parties: int, opposition: float) -> list[Likes]:
    """Likes for each issue, in a mix of kinds that suits the opposition wanted."""
    heat = min(opposition / (0.5 * math.sqrt(parties)), 1.0)
    always_contested = whole_between(dice, 0, len(issues) - 1)
    likes = []
    for position, issue in enumerate(issues):
        size = len(issue.values)
        if position != always_contested and dice.random() < 0.6 * (1 - heat) ** 2:
            scores = _compatible(dice, size, parties)
        elif dice.random() < 0.2 + 0.8 * heat**2 and (parties == 2 or dice.random() < 0.5):
            scores = _two_camps(dice, size, parties, is_mirrored=dice.random() < heat**2)
        else:
            scores = _rival_favourites(dice, size, parties)
        if len(issues) == 1 and size == 2:
            # Two outcomes that are worth 0 and 1 could only have an opposition of 0, or of 1 and more.
            scores = np.maximum(scores, several_between(dice, 0.2, 0.8, parties)[:, None])
        likes.append(Likes(issue, scores))
    return likes


_Order = list[int]
"""The positions of an issue's values, from a party's worst to its best."""


def _compatible(dice: Random, size: int, parties: int) -> Floats:
    favourite = whole_between(dice, 0, size - 1)
    return np.array([_spaced(dice, _around(dice, favourite, size)) for _ in range(parties)])


def _two_camps(dice: Random, size: int, parties: int, is_mirrored: bool) -> Floats:
    """Opposite orders. If mirrored, one camp gains just what the other loses, as with a price."""
    rising = list(range(size))
    in_first_camp = whole_between(dice, 1, parties - 1)
    rows = [_spaced(dice, rising) for _ in range(in_first_camp)]
    for _ in range(parties - in_first_camp):
        rows.append(1 - rows[0] if is_mirrored else _spaced(dice, rising[::-1]))
    return np.array(shuffled(dice, rows))


def _rival_favourites(dice: Random, size: int, parties: int) -> Floats:
    favourites = shuffled(dice, range(size))
    is_a_scale = dice.random() < 0.5
    orders = []
    for party in range(parties):
        favourite = favourites[party % size]
        if is_a_scale:
            orders.append(_around(dice, favourite, size))
        else:
            others = shuffled(dice, (value for value in range(size) if value != favourite))
            orders.append([*others, favourite])
    return np.array([_spaced(dice, order) for order in shuffled(dice, orders)])


def _around(dice: Random, favourite: int, size: int) -> _Order:
    """The farther from the favourite, the worse."""
    return sorted(range(size), key=lambda value: -abs(value - favourite) - between(dice, 0.0, 0.9))


def _spaced(dice: Random, order: _Order) -> Floats:
    """Scores from 0 to 1 in that order, with uneven steps."""
    climbed = several_between(dice, 0.3, 1.0, len(order) - 1).cumsum()
    scores = np.zeros(len(order))
    scores[order[1:]] = climbed / climbed[-1]
    return scores
