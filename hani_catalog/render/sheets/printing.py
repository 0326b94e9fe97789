"""Turning columns of utilities into tables that are short enough to print, and to add up by hand."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hani_catalog.model import Floats, Info, Issue, Parts, Scenario, Utility, Value
from hani_catalog.model.utility import Evaluator
from hani_catalog.render.charts.svg import evenly
from hani_catalog.render.language import Language
from hani_catalog.render.sheets.parts import CrossTable, Lookup, Slopes, Stretch

ALWAYS_LISTED = 60
"""A range of up to this many values gets a row for each."""
MOST_LISTED = 2_000
"""Rows for a range that has no even stretches, and cells for a grid. Beyond this, only some are printed."""

_FINE_GRID = 1_001
_MOST_CORNERS = 300
_SPACINGS = (10, 5, 2, 1, 0.5, 0.2, 0.1)
"""Distances between a curve's rows to try, in multiples of `round_step`."""
_NOISE = 1e-12
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class Layout:
    """What all the sheets of a scenario share: its values as they are printed."""

    def __init__(self, scenario: Scenario, language: Language) -> None:
        if scenario.is_continuous and scenario.subset is None:
            scenario = replace(scenario, issues=tuple(map(_refined, scenario.issues)))
        self.scenario = scenario
        self.language = language
        self._labels: dict[tuple[int, int], str] = {}

    def parts(self, utility: Utility) -> Parts | None:
        """A utility split by issue, if it is additive. The scenario keeps those of its parties."""
        for party, parts in zip(self.scenario.parties, self.scenario.parts, strict=True):
            if party.utility is utility:
                return parts
        return utility.parts(self.scenario.issues)

    def label(self, issue: int, value: int) -> str:
        """A value as people read it, given its issue's position and its own."""
        if (issue, value) not in self._labels:
            found = self.scenario.issues[issue]
            self._labels[issue, value] = _shortest_label(self.language, self.scenario.info, found, found.values[value])
        return self._labels[issue, value]


def _shortest_label(language: Language, info: Info, issue: Issue, value: Value) -> str:
    """A fine grid adds decimals to an issue's format. Leave them off where they are all zeros, as in "48.00%"."""
    if issue.kind == "continuous":
        alone = replace(issue, values=(value,))
        if _numbers_in(info.label(alone, value)) == _numbers_in(info.label(issue, value)):
            return language.label(info, alone, value)
    return language.label(info, issue, value)


def _numbers_in(label: str) -> list[float]:
    return [float(digits) for digits in _NUMBER.findall(label)]


def is_long_run(issue: Issue) -> bool:
    """Whether an issue has too many numbers to be sure of a row for each."""
    return issue.kind == "continuous" or (issue.kind == "range" and len(issue.values) > ALWAYS_LISTED)


def _refined(issue: Issue) -> Issue:
    """A finer grid than the analysis needs, which keeps the corners and peaks that it found."""
    if issue.kind != "continuous":
        return issue
    even = np.linspace(issue.numbers[0], issue.numbers[-1], _FINE_GRID)[1:-1]
    numbers = {*issue.numbers.tolist(), *(float(f"{number:.12g}") for number in even)}
    return replace(issue, values=tuple(sorted(numbers)))


class WouldRound(Exception):
    """Raised by a printer that may not round, when a number has too many decimals."""


class Printer:
    """Makes one party's tables, and notes what the sheet must explain about them."""

    def __init__(self, layout: Layout, example: tuple[int, ...], may_round: bool = True) -> None:
        self.layout = layout
        self.language = layout.language
        self.example = example
        self.may_round = may_round
        self.issues = layout.scenario.issues
        self.has_rounded = False
        self.has_left_out = False
        self.has_made_slopes = False

    def rounded(self, points: Floats | Sequence[float], digits: int) -> list[float]:
        """Points as they are printed."""
        exact = np.asarray(points, dtype=float)
        printed = exact.round(digits)
        if not self.has_rounded:
            noise = _NOISE * np.abs(exact) + 1e-9 / 10**digits
            if (np.abs(printed - exact) > noise).any():
                self._note_rounding()
        result: list[float] = printed.tolist()
        return result

    def _note_rounding(self) -> None:
        if not self.may_round:
            raise WouldRound
        self.has_rounded = True

    def column(self, position: int, points: Floats, digits: int) -> Lookup | Slopes:
        """The table for one issue, whose values are worth these points."""
        issue = self.issues[position]
        count = len(points)
        shown: Sequence[int] = range(count)
        if is_long_run(issue):
            rows = _corners(issue.numbers, points, round_step(issue), tolerance=0.5 / 10**digits)
            if rows and (issue.kind == "continuous" or 3 * len(rows) < count):
                return self._slopes(position, points, rows, digits)
            shown = sorted({*evenly(count, MOST_LISTED).tolist(), self.example[position]})
        is_partial = len(shown) < count or issue.kind == "continuous"
        self.has_left_out |= is_partial
        if len(shown) < count:
            points = points[shown]
        printed = dict(zip(shown, self.rounded(points, digits), strict=True))
        return Lookup(
            title=issue.name,
            issues=(position,),
            rows=[(self.layout.label(position, value), worth) for value, worth in printed.items()],
            example=printed[self.example[position]],
            is_partial=is_partial,
        )

    def grid(self, positions: Sequence[int], evaluate: Evaluator, digits: int) -> CrossTable:
        """The table for several issues at once. The one with the fewest values gets the columns."""
        positions = sorted(positions, key=lambda position: -len(self.issues[position].values))
        shown = self._values_in_grid(positions)
        combinations = list(itertools.product(*shown))
        outcomes = np.tile(np.array(self.example, dtype=np.intp), (len(combinations) + 1, 1))
        outcomes[:-1, positions] = combinations
        *cells, example = self.rounded(evaluate(outcomes), digits)

        width = len(shown[-1])
        rows = []
        for first in range(0, len(cells), width):
            headings = list(map(self.layout.label, positions[:-1], combinations[first]))
            rows.append((headings, cells[first : first + width]))
        is_partial = len(combinations) < self.size(positions)
        self.has_left_out |= is_partial
        names = [self.issues[position].name for position in positions]
        return CrossTable(
            title=self.language.listing(names),
            issue_names=names,
            issues=tuple(positions),
            columns=[self.layout.label(positions[-1], value) for value in shown[-1]],
            rows=rows,
            example=example,
            is_partial=is_partial,
        )

    def size(self, positions: Sequence[int]) -> int:
        """The number of combinations of these issues' values."""
        return math.prod(len(self.issues[position].values) for position in positions)

    def _values_in_grid(self, positions: Sequence[int]) -> list[list[int]]:
        counts = [len(self.issues[position].values) for position in positions]
        if self.size(positions) <= MOST_LISTED:
            return [list(range(count)) for count in counts]
        most = min(int(MOST_LISTED ** (1 / len(counts))), 21)
        examples = [self.example[position] for position in positions]
        return [sorted({*evenly(count, most).tolist(), value}) for count, value in zip(counts, examples, strict=True)]

    def _slopes(self, position: int, points: Floats, rows: list[int], digits: int) -> Slopes:
        issue = self.issues[position]
        self.has_made_slopes = True
        numbers = issue.numbers
        step = round_step(issue)
        starts = numbers[rows]
        heights = self.rounded(points[rows], digits)
        # A rate is multiplied by up to 100 steps, so it needs two more digits.
        rates = self.rounded(np.diff(points[rows]) / np.diff(starts) * step, digits + 2)
        if not _is_straight_between(rows, numbers, points):
            self._note_rounding()

        example = numbers[self.example[position]]
        row = min(int(np.searchsorted(starts, example, side="right")), len(rates)) - 1
        steps_taken = float(example - starts[row]) / step
        labels = [self._with_its_number(position, value) for value in rows]
        return Slopes(
            title=issue.name,
            issues=(position,),
            step=self._step_label(issue, step),
            stretches=list(map(Stretch, labels, heights, [*rates, None])),
            example=self.rounded([heights[row] + rates[row] * steps_taken], digits)[0],
        )

    def _with_its_number(self, position: int, value: int) -> str:
        """A label may round its number, or hide it behind a word, and the reader must count from it."""
        issue = self.issues[position]
        label = self.layout.label(position, value)
        if _shows(self.layout.scenario.info.label(issue, issue.values[value]), issue.numbers[value]):
            return label
        return f"{self.language.in_full(issue.numbers[value])} ({label})"

    def _step_label(self, issue: Issue, step: float) -> str:
        info = replace(self.layout.scenario.info, value_labels={})
        if _shows(info.label(issue, step), step):
            return _shortest_label(self.language, info, issue, step)
        return self.language.in_full(step)


def _shows(label: str, number: float) -> bool:
    return f"{number:.12g}" in label.replace(",", "")


def round_step(issue: Issue) -> float:
    """The power of ten that divides the issue's range into 10 to 100 steps."""
    exponent = math.floor(math.log10(np.ptp(issue.numbers))) - 1
    if issue.kind == "range":
        return int(10 ** max(exponent, 0))
    return 10.0**exponent


def _corners(numbers: Floats, points: Floats, step: float, tolerance: float) -> list[int]:
    """Positions between which straight lines stay within the tolerance, or none if it would take too many."""
    fewest = _by_splitting(numbers, points, tolerance)
    if not fewest or _is_straight_between(fewest, numbers, points):
        return fewest
    # A curve has no true corners, and round numbers are easier to count from.
    for spacing in _SPACINGS:
        multiples = numbers / (spacing * step)
        is_round = np.isclose(multiples, multiples.round(), rtol=0, atol=1e-9)
        even = sorted({0, *np.flatnonzero(is_round).tolist(), len(numbers) - 1})
        if len(even) <= 2 * len(fewest) and _errors(even, numbers, points).max() <= tolerance + _NOISE:
            return even
    return fewest


def _is_straight_between(positions: list[int], numbers: Floats, points: Floats) -> bool:
    """Whether lines between these positions give every point exactly."""
    return bool(_errors(positions, numbers, points).max() <= _NOISE * np.abs(points).max())


def _errors(positions: list[int], numbers: Floats, points: Floats) -> Floats:
    """How far each point from the first position to the last is from the lines."""
    covered = slice(positions[0], positions[-1] + 1)
    lines = np.interp(numbers[covered], numbers[positions], points[positions])
    return np.asarray(np.abs(points[covered] - lines))


def _by_splitting(numbers: Floats, points: Floats, tolerance: float) -> list[int]:
    """Break each line where it is farthest from the points, until none is too far."""
    found = [0, len(numbers) - 1]
    unchecked = [(0, len(numbers) - 1)]
    while unchecked:
        first, last = unchecked.pop()
        errors = _errors([first, last], numbers, points)
        if errors.max() <= tolerance:
            continue
        if len(found) == _MOST_CORNERS:
            return []
        farthest = first + int(errors.argmax())
        found.append(farthest)
        unchecked += [(first, farthest), (farthest, last)]
    return sorted(found)
