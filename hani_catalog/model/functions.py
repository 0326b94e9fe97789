"""Value functions: what each value of one issue is worth to a party."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np

from hani_catalog.model.curves import FORMULAS, Formula
from hani_catalog.model.issue import Floats, Issue, Value

_CORNERS = ("start", "rise_end", "fall_start", "end")


@dataclass(frozen=True)
class Table:
    scores: Mapping[Value, float]

    def tabulate(self, issue: Issue) -> Floats:
        return np.array([self.scores[value] for value in issue.values], dtype=float)


@dataclass(frozen=True)
class Line:
    slope: float
    bias: float = 0.0

    def tabulate(self, issue: Issue) -> Floats:
        return self.slope * issue.numbers + self.bias


@dataclass(frozen=True)
class Curve:
    """One of NegMAS's formulas. Readers take `name` from an allow-list, and `arguments` are plain numbers."""

    name: str
    arguments: tuple[tuple[str, Any], ...]

    @classmethod
    def trapezoid(cls, start: float, rise_end: float, fall_start: float, end: float) -> Self:
        """0 outside `start` to `end`, 1 from `rise_end` to `fall_start`, and straight between."""
        return cls("TrapezoidalFun", tuple(sorted(zip(_CORNERS, (start, rise_end, fall_start, end), strict=True))))

    @property
    def corners(self) -> tuple[float, ...] | None:
        """What `trapezoid` takes, if this is such a curve."""
        arguments = dict(self.arguments)
        if arguments.get("scale", 1) != 1 or arguments.get("bias", 0) != 0:
            return None
        if self.name == "TrapezoidalFun":
            return tuple(arguments[corner] for corner in _CORNERS)
        if self.name == "TriangularFun" and arguments["start"] < arguments["middle"] < arguments["end"]:
            return tuple(arguments[corner] for corner in ("start", "middle", "middle", "end"))
        return None

    @property  # Not cached: a closure would keep a scenario from being pickled.
    def formula(self) -> Formula:
        """Raises ValueError if NegMAS rejects the arguments."""
        return FORMULAS[self.name](**dict(self.arguments))

    @property
    def terms(self) -> int:
        return max((len(value) for _, value in self.arguments if isinstance(value, tuple)), default=1)

    def at(self, points: Iterable[Any]) -> Floats:
        """The formula at each point, or NaN where it is undefined."""
        formula = self.formula
        return np.array([_defined_at(formula, point) for point in points], dtype=float)

    def tabulate(self, issue: Issue) -> Floats:
        if issue.is_numeric and (corners := self.corners):  # Quicker than the formula, point by point.
            ramps = np.interp(issue.numbers, corners, (0, 1, 1, 0), left=0, right=0)
            return np.where((corners[1] <= issue.numbers) & (issue.numbers <= corners[2]), 1.0, ramps)
        return _tabulate_curve(self, issue)


def _defined_at(formula: Formula, point: Any) -> float:
    try:
        return float(formula(point))
    except (ArithmeticError, ValueError, TypeError):  # TypeError: the value is no number.
        return math.nan


@lru_cache(maxsize=64)
def _tabulate_curve(curve: Curve, issue: Issue) -> Floats:
    # Floats overflow at once, where whole numbers would grow without end.
    return curve.at(issue.numbers.tolist() if issue.is_numeric else issue.values)


@dataclass(frozen=True)
class Blend:
    """A weighted sum of value functions."""

    weights: tuple[float, ...]
    functions: tuple["ValueFunction", ...]
    bias: float = 0.0

    def tabulate(self, issue: Issue) -> Floats:
        total = np.full(len(issue.values), self.bias)
        for weight, function in zip(self.weights, self.functions, strict=True):
            total += weight * function.tabulate(issue)
        return total


ValueFunction = Table | Line | Curve | Blend
