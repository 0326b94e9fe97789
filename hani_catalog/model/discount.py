"""What delay costs a party: the arithmetic, and the same in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Clock = Literal["step", "relative_time", "time"]

LARGEST = 1e100
"""Stands for a number that has overflowed. Only rates that draw a warning get there."""

_USUAL_STEPS = 100
_UNITS = {"step": "step", "time": "second", "relative_time": "whole negotiation"}


@dataclass(frozen=True)
class Moment:
    """A point in a negotiation, on each of the clocks that a discount may follow."""

    step: float = 0.0
    relative_time: float = 0.0
    """The share of the negotiation that has passed."""
    time: float = 0.0
    """In seconds."""


class Effect(NamedTuple):
    """At some moment, a utility u is worth `u * times + plus`."""

    times: float = 1.0
    plus: float = 0.0

    def on(self, utility: float) -> float:
        """What this utility is worth at that moment."""
        return utility * self.times + self.plus


@dataclass(frozen=True)
class Discount:
    """At time t, a utility u is worth `u * rate**t` (exponential) or `u - (rate * t)**power` (linear)."""

    kind: Literal["exponential", "linear"]
    rate: float
    clock: Clock = "step"
    power: float = 1.0
    discounts_reserved: bool = True
    clock_is_assumed: bool = field(default=False, compare=False, repr=False)
    """Whether the file names no clock, so that `clock` is only its format's default."""

    @property
    def seems_meant_for_whole_negotiation(self) -> bool:
        """Whether it applies at every step only by default, and so halves a utility within a usual negotiation.

        The rate alone cannot tell: 0.9 is common both for one step and for a whole negotiation.
        """
        if self.kind != "exponential" or self.clock != "step" or not self.clock_is_assumed:
            return False
        return 0 < self.rate < 1 and self.rate**_USUAL_STEPS < 0.5

    def on_scale_divided_by(self, span: float) -> "Discount":
        """The same discount for rescaled utilities. A cost of delay is counted in utility, so it shrinks with them."""
        if self.kind == "exponential" or not self.power:
            return self
        return replace(self, rate=self.rate / span ** (1 / self.power))

    def effect(self, moment: Moment) -> Effect:
        """What this discount alone does to a utility at a moment."""
        elapsed: float = getattr(moment, self.clock)
        if self.kind == "exponential":
            return Effect(times=_power(self.rate, elapsed))
        return Effect(plus=-_power(self.rate * elapsed, self.power))


def combined_effect(discounts: Sequence[Discount], moment: Moment) -> Effect:
    """What these discounts do to a utility at a moment, when they apply one after another."""
    times, plus = 1.0, 0.0
    for discount in discounts:
        effect = discount.effect(moment)
        times = _bounded(times * effect.times)
        plus = _bounded(effect.on(plus))
    return Effect(times, plus)


def in_words(discounts: Sequence[Discount]) -> str:
    """Discounts as a phrase, such as "× 0.9 each step". It is empty if there are none."""
    return "; then ".join(map(_phrase, discounts))


def _phrase(discount: Discount) -> str:
    rate = f"{discount.rate:.12g}"
    unit = _UNITS[discount.clock]
    period = "over the whole negotiation" if discount.clock == "relative_time" else f"each {unit}"
    if discount.kind == "exponential":
        phrase = f"× {rate} {period}"
    elif discount.power == 1:
        phrase = f"− {rate} {period}"
    else:
        phrase = f"− ({rate} t)^{discount.power:.12g}, where t is 1 for each {unit}"
    if discount.discounts_reserved:
        return phrase
    return f"{phrase} (the reserved value stays as it is)"


def _power(base: float, exponent: float) -> float:
    try:
        return _bounded(math.pow(base, exponent))
    except (OverflowError, ValueError):
        return LARGEST


def _bounded(number: float) -> float:
    if abs(number) <= LARGEST:
        return number
    return LARGEST if number > 0 else -LARGEST
