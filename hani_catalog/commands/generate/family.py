"""A family of scenarios, in which one dial for each party runs from easy to please to hard to please.

At 0, a party has the weights and scores that were drawn. Turned down, it cares less for the contested issues that
are left to others, and its middling values score higher. Turned up, it wants what the others want, and its middling
values score lower; in the end it cares for the one most divisive issue alone. Opposition follows the dials without
jumps, except where a reserved value rules a deal out, so a root finder can steer it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np

from hani_catalog.commands.generate.request import between, several_between, shuffled, whole_between
from hani_catalog.model import Additive, Floats, Issue, Party, Scenario, Table, ValueFunction

_TICKS_TO_A_VALUE = 20
"""Scores are rounded finely enough to leave about this many steps between one value and the next."""

DIAL_END = 12.0
"""Beyond this, in either direction, the rounded numbers no longer move."""
_STEEPER_FROM = 1.5
"""Below this dial setting only weights change, and not scores, so that compromises stay attractive."""
_CRUX_FROM = 4.0
"""The setting from which one issue starts to outweigh the rest."""
_FEW_OUTCOMES = 50
"""With fewer than this, one score moves the figures so much that it needs a third decimal."""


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
    """Random scores for each issue, mixing shared and opposed rankings to suit the wanted opposition."""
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
            # With only two outcomes, worth 0 and 1, opposition would be either 0 or at least 1.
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
    """An order in which a value ranks lower the farther it is from the favourite."""
    return sorted(range(size), key=lambda value: -abs(value - favourite) - between(dice, 0.0, 0.9))


def _spaced(dice: Random, order: _Order) -> Floats:
    """Scores from 0 to 1 in that order, with uneven steps."""
    climbed = several_between(dice, 0.3, 1.0, len(order) - 1).cumsum()
    scores = np.zeros(len(order))
    scores[order[1:]] = climbed / climbed[-1]
    return scores


@dataclass(frozen=True)
class Numbers:
    """One member of a family, rounded as its files will be."""

    weights: Floats
    """A row for each party, and a column for each issue."""
    scores: list[Floats]
    """For each issue, a row for each party."""


class Family:
    """Scenarios with the issues and parties of `blank`, and the order of `likes`."""

    def __init__(self, blank: Scenario, likes: Sequence[Likes], dice: Random, may_bend: bool) -> None:
        self.blank = blank
        self.likes = likes
        parties, issues = len(blank.parties), len(likes)
        self._bending = between(dice, 0.2, 0.7) if may_bend else 0.0
        self._cares = np.array([each.cares for each in likes]).T

        # Weights are kept as logarithms, so that a dial can scale them by adding.
        unevenness = between(dice, 0.4, 1.0)
        prominence = between(dice, 0.2, 1.2)
        self._shared = several_between(dice, -prominence, prominence, issues)
        self._own = several_between(dice, -unevenness, unevenness, parties * issues).reshape(parties, issues)

        losers = np.array([each.losers for each in likes])
        self._is_contested = losers > 0
        contested = shuffled(dice, np.flatnonzero(self._is_contested).tolist())
        self._crux = max(contested, key=lambda issue: losers[issue], default=0)
        self._yields = self._left_to_others(contested, dice)

    def _left_to_others(self, contested: list[int], dice: Random) -> Floats:
        """1 for each issue that a party concedes as its dial goes down. Parties take turns to pick one to keep."""
        yields = np.zeros_like(self._own)
        turns = shuffled(dice, range(len(yields)))
        left = list(contested)
        while left:
            party = turns[len(left) % len(turns)]
            issue = max(left, key=lambda each: (self._cares[party, each], self._own[party, each]))
            left.remove(issue)
            scores = self.likes[issue].scores
            yields[:, issue] = scores[:, scores[party].argmax()] < 1
        return yields

    def at(self, dials: Floats) -> Numbers:
        """The numbers for a setting of each party's dial."""
        bends = np.minimum(dials, 0.0) + np.maximum(dials - _STEEPER_FROM, 0.0)
        powers = np.exp(self._bending * bends)
        least_digits = 3 if self.blank.n_outcomes < _FEW_OUTCOMES else 2
        scores = [each.scores if each.formulas else each.bent(powers, least_digits) for each in self.likes]
        return Numbers(self._weights(dials[:, None]), scores)

    def _weights(self, dials: Floats) -> Floats:
        down = np.maximum(-dials, 0.0)
        up = np.maximum(dials, 0.0)
        logarithms = self._shared + self._own * np.exp(-up)
        logarithms -= down * self._yields
        logarithms -= np.where(self._is_contested, 0.0, up)
        logarithms[:, [self._crux]] += 2 * np.maximum(up - _CRUX_FROM, 0.0)
        return self._short_shares(np.exp(logarithms) * self._cares)

    def _short_shares(self, amounts: Floats) -> Floats:
        """Each row as short decimals that sum to exactly 1, with something for every issue that a party cares for."""
        ticks = 1_000 if len(self.likes) <= 12 else 10_000
        spare_ticks = ticks - self._cares.sum(axis=1, keepdims=True)
        running = amounts.cumsum(axis=1)
        # Rounding the running totals, and not the shares, loses nothing from their sum.
        boundaries = np.rint(running / running[:, -1:] * spare_ticks)
        return np.asarray((np.diff(boundaries, axis=1, prepend=0.0) + self._cares) / ticks)

    def scenario(self, numbers: Numbers) -> Scenario:
        """The scenario that has these numbers."""
        parties = (self._party(position, numbers) for position in range(len(self.blank.parties)))
        return replace(self.blank, parties=tuple(parties))

    def _party(self, position: int, numbers: Numbers) -> Party:
        functions: list[ValueFunction] = []
        for likes, scores in zip(self.likes, numbers.scores, strict=True):
            if likes.formulas:
                functions.append(likes.formulas[position])
            else:
                functions.append(Table(dict(zip(likes.issue.values, scores[position].tolist(), strict=True))))
        utility = Additive(weights=tuple(numbers.weights[position].tolist()), functions=tuple(functions))
        return replace(self.blank.parties[position], utility=utility)
