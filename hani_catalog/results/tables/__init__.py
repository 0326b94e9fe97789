"""A plain table of results: a column for each issue, and a row for each negotiation."""

from collections.abc import Iterator
from dataclasses import replace

from hani_catalog.formats.cells import Grid, GridError
from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults, Unmatched, refusal
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.result import Matched
from hani_catalog.results.tables.headings import Headings, find_headings
from hani_catalog.results.tables.rows import RowReader
from hani_catalog.support.names import listing, quote


def read_tables(grids: list[Grid], path: str, finder: ScenarioFinder, faults: Faults) -> Iterator[Matched]:
    """The results in each sheet that has a table of them. With several, the sheet's name is a label."""
    tables, refusals = [], []
    for grid in grids:
        try:
            tables.append(_Table(*find_headings(grid, finder.scenarios), path=path, finder=finder, faults=faults))
        except GridError as error:
            refusals.append((grid, error))
    if not tables:
        _, first = refusals[0]
        raise refusal(first.locate(path), str(first))
    for grid, reason in refusals:
        faults.notes.append(f"Passed over the sheet {quote(grid.sheet)}. {reason}")

    for table in tables:
        for scenario, result in table.results():
            if len(tables) > 1:
                result = replace(result, labels={"Sheet": table.grid.sheet, **result.labels})
            yield scenario, result


class _Table:
    """The rows below one row of headings."""

    def __init__(
        self, headings: Headings, fitting: list[Scenario], path: str, finder: ScenarioFinder, faults: Faults
    ) -> None:
        self.grid = headings.grid
        self.headings = headings
        self.fitting = fitting
        """The scenarios that have a column for each of their issues."""
        self.path = path
        self.finder = finder
        self.faults = faults
        self.scenario_column = headings.scenario_column(fitting)
        self.readers: dict[int, RowReader] = {}

    def results(self) -> Iterator[Matched]:
        try:
            usual = self._usual_scenario()
            for row in self._rows(usual):
                scenario = self._scenario_of(row, usual)
                if scenario is None:
                    continue
                errors = len(self.faults.errors)
                result = self._reader(scenario).read(row)
                if len(self.faults.errors) == errors:
                    yield scenario, result
        except GridError as error:
            self.faults.add(error.locate(self.path), str(error))

    def _usual_scenario(self) -> Scenario | None:
        """The scenario of a row that names none."""
        if self.scenario_column is not None:
            return self.finder.only
        most = max(len(scenario.issues) for scenario in self.fitting)
        fullest = [scenario for scenario in self.fitting if len(scenario.issues) == most]
        advice = "Add a column 'Scenario', or give only that scenario."
        try:
            return self.finder.one_of(fullest, "These results could be of", advice)
        except ValueError as error:
            raise GridError(str(error)) from None

    def _rows(self, usual: Scenario | None) -> list[int]:
        """A blank row is only a gap, unless the table has no other column in which it could show a negotiation."""
        filled = [row for row in self.grid.rows if row > self.headings.row]
        if usual is None or len(self.headings.texts) > len(usual.issues):
            return filled
        rows = [row for row in _written_rows(self.grid, len(usual.issues)) if row > self.headings.row]
        if blank := [str(row) for row in rows if row not in self.grid.rows]:
            self.faults.notes.append(f"Took each blank row ({listing(blank)}) for a negotiation without a deal.")
        return rows

    def _scenario_of(self, row: int, usual: Scenario | None) -> Scenario | None:
        if self.scenario_column is None:
            return usual
        cell = self.grid.cell(row, self.scenario_column)
        try:
            if cell.text:
                return self.finder.named(cell.text)
            if usual is None:
                raise ValueError("This row names no scenario. Write its scenario's id here.")
            return usual
        except Unmatched as error:
            self.faults.add_unmatched(cell.locate(self.path), error)
        except ValueError as error:
            self.faults.add(cell.locate(self.path), str(error))
        return None

    def _reader(self, scenario: Scenario) -> RowReader:
        if id(scenario) not in self.readers:
            self.readers[id(scenario)] = RowReader(scenario, self.headings, self.fitting, self.path, self.faults)
        return self.readers[id(scenario)]


def _written_rows(grid: Grid, width: int) -> list[int]:
    """Every row that was written, blank or not. An empty line is a row only in a table of one column."""
    last = max(grid.rows)
    if not grid.separator:
        return list(range(1, last + 1))
    rows = []
    for row, texts in enumerate(grid.records, start=1):
        if row in grid.rows or len(texts) >= width or (width == 1 and row < last):
            rows.append(row)
    return rows
