"""Moving some of a continuous issue's grid points to where the figures are decided.

An even grid steps over peaks and narrow zones of agreement. It keeps its size, so outcomes are counted as before,
and a position stands for nearly the same number on either grid.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hani_catalog.model import (
    Additive,
    Blend,
    Boxes,
    Curve,
    Extreme,
    Floats,
    Interval,
    Issue,
    Polynomial,
    Scenario,
    Utility,
    ValueFunction,
    WeightedSum,
)

_STRAIGHT_CURVES = ("TriangularFun", "TrapezoidalFun", "MultiModalTrapezoidalFun")
_LANDMARKS = ("start", "rise_end", "middle", "fall_start", "end", "center")
"""The arguments of a curve that are values of its issue. A curve with several modes has their plurals."""
_MOST_MOVED = 50
_ZOOMS = 8
_ZOOM_POINTS = 21


class GridPoints:
    """The numbers that the grid of each continuous issue should hold."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._curves: dict[int, list[Curve]] = {}
        self._wanted: dict[int, list[float]] = {}
        for position, issue in enumerate(scenario.issues):
            if issue.kind != "continuous":
                continue
            shapes = [shape for party in scenario.parties for shape in _shapes(party.utility, position)]
            self._curves[position] = [shape for shape in shapes if isinstance(shape, Curve)]
            landmarks = [number for shape in shapes for number in _landmarks(shape, issue)]
            if not self._has_only_straight_curves(position):
                landmarks = [*_extremes(scenario, position, _moved(issue, landmarks)), *landmarks]
            self._wanted[position] = landmarks

    def scenario(self, through: Floats | None = None) -> Scenario:
        """The scenario on this grid. `through` has a number for each issue, which continuous ones hold too."""
        issues = list(self._scenario.issues)
        for position, wanted in self._wanted.items():
            first = [] if through is None else [_tidy(through[position])]
            issues[position] = _moved(issues[position], [*first, *wanted])
        if tuple(issues) == self._scenario.issues:
            return self._scenario
        return replace(self._scenario, issues=tuple(issues))

    def is_straight(self) -> bool:
        """Whether every utility is additive, and runs straight from each grid point to the next."""
        scenario = self.scenario()
        if not all(isinstance(party.utility, Additive) for party in scenario.parties):
            return False
        for position, curves in self._curves.items():
            issue = scenario.issues[position]
            if not self._has_only_straight_curves(position):
                return False
            if not set(_inside(issue, self._wanted[position])) <= set(issue.values):
                return False
            if any(_jumps(curve, issue) for curve in curves):
                return False
        return True

    def _has_only_straight_curves(self, position: int) -> bool:
        return all(curve.name in _STRAIGHT_CURVES for curve in self._curves[position])


def _shapes(utility: Utility, position: int) -> Iterator[Curve | Interval]:
    """The curves and the bounds of boxes that a utility puts on one issue."""
    match utility:
        case Additive(_, functions):
            yield from _curves(functions[position])
        case Polynomial(factors):
            for factor in factors:
                if factor.issues == (position,):
                    yield from _curves(factor.function)
        case Boxes(boxes):
            for box in boxes:
                yield from (bound for i, bound in box.conditions if i == position and isinstance(bound, Interval))
        case WeightedSum(utilities=utilities) | Extreme(utilities=utilities):
            for inner in utilities:
                yield from _shapes(inner, position)


def _curves(function: ValueFunction) -> Iterator[Curve]:
    if isinstance(function, Curve):
        yield function
    elif isinstance(function, Blend):
        for inner in function.functions:
            yield from _curves(inner)


def _landmarks(shape: Curve | Interval, issue: Issue) -> Iterator[float]:
    if isinstance(shape, Curve):
        for name, value in shape.arguments:
            if name.removesuffix("s") in _LANDMARKS:
                yield from np.ravel(value).astype(float).tolist()
    elif not shape.holds(issue).any():
        yield (shape.low + shape.high) / 2


def _extremes(scenario: Scenario, position: int, issue: Issue) -> Iterator[float]:
    """Where the additive parties like the issue most and least, by zooming in from the grid."""
    issues = [replace(each, values=each.values[:1]) for each in scenario.issues]

    def scores(utility: Utility, numbers: Floats) -> Floats:
        issues[position] = _on(issue, numbers.tolist())
        with np.errstate(all="ignore"):
            parts = utility.parts(issues)
        assert parts is not None
        return parts.contributions[position]

    additive = [party.utility for party, parts in zip(scenario.parties, scenario.parts, strict=True) if parts]
    for utility in additive:
        for sign in (1, -1):
            numbers = issue.numbers
            heights = sign * scores(utility, numbers)
            top, summit = heights.max(), numbers[heights.argmax()]
            for _ in range(_ZOOMS):
                row = int(heights.argmax())
                around = numbers[max(row - 1, 0) : row + 2]
                numbers = np.linspace(around[0], around[-1], _ZOOM_POINTS)
                heights = sign * scores(utility, numbers)
                if np.isfinite(heights).all() and heights.max() > top + 4 * np.spacing(abs(top)):
                    top, summit = heights.max(), numbers[heights.argmax()]
            yield _tidy(summit)


def _jumps(curve: Curve, issue: Issue) -> bool:
    """Whether a curve of straight pieces has an upright one."""
    scores = curve.tabulate(issue)
    halfway = _on(issue, ((issue.numbers[1:] + issue.numbers[:-1]) / 2).tolist())
    return not np.allclose(curve.tabulate(halfway), (scores[1:] + scores[:-1]) / 2, rtol=1e-9, atol=1e-12)


def _moved(issue: Issue, wanted: Sequence[float]) -> Issue:
    """The issue with each wanted number in place of the nearest grid point that can be spared."""
    wanted = _inside(issue, wanted)[:_MOST_MOVED]
    numbers = issue.numbers.copy()
    spare = ~np.isin(numbers, wanted)
    spare[[0, -1]] = False
    for number in wanted:
        if number not in numbers and spare.any():
            nearest = np.where(spare, np.abs(numbers - number), np.inf).argmin()
            numbers[nearest], spare[nearest] = number, False
    return _on(issue, sorted(numbers.tolist()))


def _inside(issue: Issue, numbers: Sequence[float]) -> list[float]:
    return [number for number in dict.fromkeys(numbers) if issue.numbers[0] < number < issue.numbers[-1]]


def _on(issue: Issue, numbers: Sequence[float]) -> Issue:
    return replace(issue, values=tuple(numbers))


def _tidy(number: float) -> float:
    return float(f"{number:.14g}")
