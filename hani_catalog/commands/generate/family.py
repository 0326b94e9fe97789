"""A family of scenarios, in which one dial for each party runs from easy to please to hard to please.

At 0, a party has the weights and scores that were drawn. Turned down, it cares less for the contested issues that
are left to others, and its middling values score higher. Turned up, it wants what the others want, and its middling
values score lower; in the end it cares for the one most divisive issue alone. Opposition follows the dials without
jumps, except where a reserved value rules a deal out, so a root finder can steer it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from hani_catalog.commands.generate.chance import between, several_between, shuffled
from hani_catalog.commands.generate.likes import Likes
from hani_catalog.model import Additive, Floats, Party, Scenario, Table, ValueFunction

DIAL_END = 12.0
"""Beyond this, in either direction, the rounded numbers no longer move."""
_STEEPER_FROM = 1.5
"""Up to this setting only weights move, so that a hard scenario keeps compromises worth having."""
_CRUX_FROM = 4.0
"""The setting from which one issue starts to outweigh the rest."""
_FEW_OUTCOMES = 50
"""With fewer than this, one score moves the figures so much that it needs a third decimal."""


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
        """1 where a party gives way as its dial goes down. The parties take turns to pick what they will not."""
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
