"""One thing to agree on, and the values that it can take."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from hani_catalog.support.names import quote

Value = str | int | float | bool
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
IssueKind = Literal["categorical", "ordinal", "cardinal", "range", "continuous"]

GRID_POINTS = 101

_PRECISION = re.compile(r"(?<=\.)[0-9]+(?=[eEfFgG%]?\})")
_MOST_DIGITS_ADDED = 6


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def as_text(value: Value) -> str:
    """A value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Issue:
    """`values` is a `range` for kind `range`, the analysis grid for `continuous`, and otherwise a tuple."""

    name: str
    kind: IssueKind
    values: Sequence[Value]

    @classmethod
    def continuous(cls, name: str, low: float, high: float) -> Self:
        inner = (float(f"{x:.14g}") for x in np.linspace(low, high, GRID_POINTS)[1:-1])
        return cls(name, "continuous", tuple(dict.fromkeys((float(low), *inner, float(high)))))

    @cached_property
    def is_numeric(self) -> bool:
        return isinstance(self.values, range) or all(map(is_number, self.values))

    @cached_property
    def numbers(self) -> Floats:
        """The values of a numeric issue."""
        if isinstance(self.values, range):
            return np.arange(self.values.start, self.values.stop, self.values.step).astype(float)
        return np.array(self.values, dtype=float)

    def index(self, value: Value) -> int | None:
        """A value's position. A number may be given as its text, and the reverse."""
        number = _as_number(value)
        if isinstance(self.values, range):
            whole = number is not None and number.is_integer() and int(number) in self.values
            return self.values.index(int(number or 0)) if whole else None
        spellings = (value, as_text(value), number, int(number) if number and number.is_integer() else None)
        for spelling in spellings:
            if (found := self._positions.get(spelling)) is not None:
                return found
        return None

    def narrowed_to(self, value: Value) -> "Issue":
        """This issue with `value` as its only value."""
        if self.kind == "continuous":
            number = _as_number(value)
            if number is not None and self.numbers[0] <= number <= self.numbers[-1]:
                return Issue(self.name, self.kind, (number,))
        elif (position := self.index(value)) is not None:
            return Issue(self.name, self.kind, (self.values[position],))
        raise ValueError(f"{quote(value)} is not a value of issue {quote(self.name)}")

    def precise_format(self, pattern: str) -> str:
        """A format such as `{:.0%}`, with as many more digits as it takes to tell the values apart."""
        if pattern not in self._formats:
            self._formats[pattern] = pattern if isinstance(self.values, range) else _widened(pattern, self.values)
        return self._formats[pattern]

    @cached_property
    def _formats(self) -> dict[str, str]:
        return {}

    @cached_property
    def _positions(self) -> dict[object, int]:
        by_text: dict[object, int] = {as_text(value): i for i, value in enumerate(self.values)}
        return by_text | {value: i for i, value in enumerate(self.values)}


def _widened(pattern: str, values: Sequence[Value]) -> str:
    precision = _PRECISION.search(pattern)
    if precision is None:
        return pattern
    for added in range(_MOST_DIGITS_ADDED + 1):
        widened = _PRECISION.sub(str(int(precision[0]) + added), pattern, count=1)
        if len(set(map(widened.format, values))) == len(values):
            return widened
    return pattern


def _as_number(value: Value) -> float | None:
    with suppress(ValueError, TypeError, OverflowError):
        return float(value)
    return None
