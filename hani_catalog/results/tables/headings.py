"""Finding a results table's row of headings, and what each column is for."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from hani_catalog.formats.cells import Cell, Grid, GridError
from hani_catalog.model import Clock, Scenario
from hani_catalog.results.cells import CLOCK_HEADINGS
from hani_catalog.support.names import Names, closest, fold, listing, quote

_MOST_TITLE_ROWS = 30
_SCENARIO = "scenario"


@dataclass(frozen=True)
class Columns:
    """What a table's columns are to one scenario. They count from 1."""

    issues: list[int]
    """In the order of the scenario's issues."""
    labels: dict[int, str]
    clocks: dict[Clock, int]
    """These are labels too."""


class Headings:
    """One row of a grid, taken as the headings of the rows below it."""

    def __init__(self, grid: Grid, row: int) -> None:
        self.grid = grid
        self.row = row
        self.texts = {cell.column: cell.text for cell in grid.own_cells(row)}
        self._folded = {fold(text) for text in self.texts.values()}

    def missing(self, scenario: Scenario) -> list[str]:
        """The scenario's issues that have no column."""
        return [issue.name for issue in scenario.issues if fold(issue.name) not in self._folded]

    def scenario_column(self, scenarios: list[Scenario]) -> int | None:
        """The column that names each row's scenario, unless one of these has an issue of that name."""
        if any(fold(issue.name) == _SCENARIO for scenario in scenarios for issue in scenario.issues):
            return None
        return next((column for column, text in self.texts.items() if fold(text) == _SCENARIO), None)

    def columns(self, scenario: Scenario) -> Columns:
        """Raises `GridError` if an issue has no column, or two."""
        issues = self._issue_columns(scenario)
        others = {column: text for column, text in self.texts.items() if column not in issues}
        others.pop(self.scenario_column([scenario]) or 0, None)

        uses = Counter(others.values())
        labels = {}
        clocks: dict[Clock, int] = {}
        for column, text in others.items():
            labels[column] = text if uses[text] == 1 else f"{text} ({letters(column)})"
            if clock := CLOCK_HEADINGS.get(fold(text)):
                clocks.setdefault(clock, column)
        return Columns(issues, labels, clocks)

    def _issue_columns(self, scenario: Scenario) -> list[int]:
        names = Names(issue.name for issue in scenario.issues)
        found: dict[str, int] = {}
        for column, text in self.texts.items():
            name = names.match(text)
            if name in found:
                message = f"Columns {letters(found[name])} and {letters(column)} are both for issue {quote(name)}."
                raise GridError(f"{message} Rename one.", self.grid.cell(self.row, column))
            if name is not None:
                found[name] = column
        if missing := [issue.name for issue in scenario.issues if issue.name not in found]:
            raise self.lacking(scenario, missing)
        return [found[issue.name] for issue in scenario.issues]

    def lacking(self, scenario: Scenario, missing: list[str]) -> GridError:
        """The error for issues without a column. It points at a heading that may be a misspelling."""
        opening = f"There is no column for {listing([quote(name) for name in missing], 'or')} of {scenario.id}."
        known = {fold(issue.name) for issue in scenario.issues}
        for column, text in self.texts.items():
            if fold(text) not in known and (meant := closest(text, missing)):
                message = f"{opening} Did you mean {quote(meant)} by {quote(text)}?"
                return GridError(message, self.grid.cell(self.row, column))
        advice = "Give the table a row of headings, with a column for each issue."
        return GridError(f"{opening} {advice}", self.grid.cell(self.row, 1))


def find_headings(grid: Grid, scenarios: list[Scenario]) -> tuple[Headings, list[Scenario]]:
    """The first row that has a heading for every issue of some scenarios, and those scenarios.

    Raises:
        GridError: There is none. The message is about the nearest miss.
    """
    misses = []
    for row in islice(grid.rows, _MOST_TITLE_ROWS):
        headings = Headings(grid, row)
        lacks = [(scenario, headings.missing(scenario)) for scenario in scenarios]
        if fitting := [scenario for scenario, missing in lacks if not missing]:
            return headings, fitting
        misses += [(headings, scenario, missing) for scenario, missing in lacks]

    headings, scenario, missing = min(misses, key=lambda miss: len(miss[2]) / len(miss[1].issues))
    if len(scenarios) > 1 and len(missing) == len(scenario.issues):
        raise GridError("No row has the issues of any scenario that was given as its headings. Add such a row.")
    raise headings.lacking(scenario, missing)


def letters(column: int) -> str:
    """A column's name in a spreadsheet."""
    return Cell(1, column).address.removesuffix("1")
