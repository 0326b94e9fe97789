"""The options of `generate`: checking them, and drawing numbers from their ranges.

Every draw rests on `Random.random`, the only stream that Python keeps the same in every version.
"""

import math
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from random import Random
from typing import TypeVar

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.formats.common.file_names import safe_stem
from hani_catalog.model import Floats
from hani_catalog.support.names import quote

T = TypeVar("T")

SOURCE = "Made by hani-catalog generate"

MOST_SCENARIOS = 100_000
MOST_VALUES = 1_000
MOST_SCORES = 100_000
"""Issues times values times parties. The bound keeps the files within the readers' size limits."""
_LONGEST_NAME = 50

Amount = float | tuple[float, float]
"""A number, or the two ends of a range."""


def between(dice: Random, low: float, high: float) -> float:
    """A number from `low` up to `high`."""
    return low + (high - low) * dice.random()


def whole_between(dice: Random, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return low + int((high - low + 1) * dice.random())


def several_between(dice: Random, low: float, high: float, count: int) -> Floats:
    """That many numbers from `low` up to `high`."""
    return np.array([between(dice, low, high) for _ in range(count)])


def shuffled(dice: Random, items: Iterable[T]) -> list[T]:
    """The items in a random order."""
    return sorted(items, key=lambda _: dice.random())


class CannotGenerate(ValueError):
    """The scenarios cannot be made as they were asked for. The message says why."""


class OutOfReach(CannotGenerate):
    """No scenario was found that meets a target."""

    option: str = ""
    """The target that was missed: `opposition` or `balance`."""
    nearest: float | None = None
    """The nearest value of it for which scenarios were found, if there is one."""


@dataclass(frozen=True)
class Span:
    """A range that includes both ends. A single number is a range with equal ends."""

    low: float
    high: float

    def __str__(self) -> str:
        if self.low == self.high:
            return f"{self.low:.12g}"
        return f"{self.low:.12g}..{self.high:.12g}"

    def whole(self, dice: Random) -> int:
        """A whole number in the range."""
        return whole_between(dice, int(self.low), int(self.high))

    def number(self, dice: Random, digits: int, margin: float = 0.0) -> float:
        """A short number in the range, `margin` away from its ends as far as there is room."""
        margin = min(margin, (self.high - self.low) / 2)
        drawn = between(dice, self.low + margin, self.high - margin)
        return min(max(round(drawn, digits), self.low), self.high)


@dataclass(frozen=True, kw_only=True)
class GenerationRequest:
    """The options of `generate`, checked. An option that was not given is None."""

    issues: Span | None
    values: Span | None
    parties: Span | None
    opposition: Span | None
    reserved: Span | None
    balance: Span | None
    seed: int

    def options(self) -> str:
        """The request as it is typed."""
        words = []
        for name, value in vars(self).items():
            if value is not None:
                words += [f"--{name}", str(value)]
        return shlex.join(words)


def checked_span(name: str, amount: Amount | None, least: float, most: float, whole: bool = False) -> Span | None:
    """An option's number or range, if it is given and lies within its bounds."""
    if amount is None:
        return None
    ends = tuple(amount) if isinstance(amount, tuple | list) else (amount, amount)
    if len(ends) != 2 or not all(isinstance(end, Real) and math.isfinite(end) for end in ends):
        raise CannotGenerate(f"{name} takes a number or the two ends of a range, not {quote(amount)}.")
    span = Span(float(ends[0]), float(ends[1]))
    if span.low > span.high:
        raise CannotGenerate(f"The range of {name} runs backwards. Write {Span(span.high, span.low)}.")
    if whole and not (span.low.is_integer() and span.high.is_integer()):
        raise CannotGenerate(f"{name} takes whole numbers, not {span}.")
    if span.low < least:
        raise CannotGenerate(f"{name} cannot be {span.low:g}. The nearest that it can be is {least:g}.")
    if span.high > most:
        raise CannotGenerate(f"{name} cannot be {span.high:g}. The nearest that it can be is {most:g}.")
    return span


def checked_sizes(issues: Amount, values: Amount, parties: Amount) -> tuple[Span, Span, Span]:
    """The three sizes of a new scenario, if its files would be small enough to read."""
    n_issues = checked_span("issues", issues, least=1, most=limits.ISSUES.most, whole=True)
    n_values = checked_span("values", values, least=2, most=MOST_VALUES, whole=True)
    n_parties = checked_span("parties", parties, least=2, most=limits.PARTIES.most, whole=True)
    assert n_issues and n_values and n_parties
    scores = int(n_issues.high * n_values.high * n_parties.high)
    if scores > MOST_SCORES:
        raise CannotGenerate(limits.Limit("issues times values times parties", MOST_SCORES).refusal(scores))
    return n_issues, n_values, n_parties


def check_run(count: int, seed: int, name: str) -> None:
    """Refuse a count, a seed or a name that cannot be used."""
    if not isinstance(count, Integral) or not 1 <= count <= MOST_SCENARIOS:
        raise CannotGenerate(f"count takes a whole number from 1 to {MOST_SCENARIOS:,}, not {quote(count)}.")
    if not isinstance(seed, Integral):
        raise CannotGenerate(f"seed takes a whole number, not {quote(seed)}.")
    if name != usable_name(name):
        advice = f"Try {quote(usable_name(name))}."
        raise CannotGenerate(f"Folders named after {quote(name)} would be skipped, or fail on some systems. {advice}")


def usable_name(name: str) -> str:
    """The nearest name that, with a number after it, suits a folder on every system."""
    printable = "".join(filter(str.isprintable, name))
    return safe_stem(safe_stem(printable)[:_LONGEST_NAME])
