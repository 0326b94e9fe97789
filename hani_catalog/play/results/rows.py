"""One row of a results table, as a result of one scenario."""

from collections.abc import Mapping

from hani_catalog.formats.grid import Cell, NumberReader, is_number
from hani_catalog.model import Moment, Scenario, Value
from hani_catalog.play.results.cells import says_no_deal, time_in, value_in
from hani_catalog.play.results.faults import Faults
from hani_catalog.play.results.headings import Headings, letters
from hani_catalog.play.results.result import Label, Outcome, Result
from hani_catalog.support.names import fold, listing, quote

_TOTALS = ("total", "totals", "sum", "average", "mean", "median")


class RowReader:
    """Reads a table's rows as results of one scenario."""

    def __init__(
        self, scenario: Scenario, headings: Headings, others: list[Scenario], path: str, faults: Faults
    ) -> None:
        """`others` are the scenarios that may have rows in the same table."""
        self.headings = headings
        self.grid = headings.grid
        self.path = path
        self.faults = faults
        self.scenario = scenario
        self.columns = headings.columns(scenario)
        self.numbers = NumberReader.of(self.grid)
        self.subset = None if scenario.subset is None else set(scenario.subset)
        self.known: list[dict[tuple[str, float | None], Value]] = [{} for _ in scenario.issues]
        """For each issue, the values of the cells read so far. A long table has few that differ."""
        self.clocks = {discount.clock for party in scenario.parties for discount in party.discounts}
        self.foreign = {fold(issue.name) for other in others for issue in other.issues}
        """Headings that are no label where they are blank, being another scenario's issues."""
        if self.columns.clocks and (lacking := sorted(self.clocks - set(self.columns.clocks))):
            columns = listing([quote(clock) for clock in lacking])
            faults.notes.append(f"The discounts of {scenario.id} need a column {columns}, so none is applied.")

    def read(self, row: int) -> Result:
        """The row's result. If the row has faults they are recorded, and the result is of no use."""
        cells = self.grid.rows.get(row, {})
        labels = self._labels(cells)
        try:
            outcome = tuple(
                known[cells[column].typed, cells[column].number]
                for known, column in zip(self.known, self.columns.issues, strict=True)
            )
        except KeyError:
            return Result(self._unfamiliar_outcome(row), labels, self._moment(row))
        return Result(self._checked(outcome, row), labels, self._moment(row))

    def _labels(self, cells: Mapping[int, Cell]) -> dict[str, Label]:
        labels: dict[str, Label] = {}
        for column, name in self.columns.labels.items():
            if column in cells:
                labels[name] = cells[column].text
            elif fold(name) not in self.foreign:
                labels[name] = ""
        headed = self.headings.texts
        for column in sorted(cells.keys() - headed.keys()):
            if self.grid.separator and column > max(headed):
                advice = f"Add one, or put quotes around any cell that holds {quote(self.grid.separator)}."
                self._fault(cells[column], f"This cell is beyond the last heading. {advice}")
            labels[f"Column {letters(column)}"] = cells[column].text
        return labels

    def _unfamiliar_outcome(self, row: int) -> Outcome | None:
        """For a row with a blank, or with a text that has not been seen before."""
        cells = [self.grid.cell(row, column) for column in self.columns.issues]
        values: list[Value] = []
        gaps, faults = [], []
        for issue, known, cell in zip(self.scenario.issues, self.known, cells, strict=True):
            try:
                if cell.is_blank:
                    gaps.append((issue, cell))
                    continue
                value = value_in(cell, issue, self.scenario.info, self.numbers)
                known[cell.typed, cell.number] = value
                values.append(value)
            except ValueError as error:
                faults.append((cell, str(error)))

        if not values and all(map(says_no_deal, cells)):
            self._refuse_totals(row)
            return None
        for cell, message in faults:
            self._fault(cell, message)
        if gaps:
            names = listing([quote(issue.name) for issue, _ in gaps], "or")
            advice = "Fill in every issue or, for no deal, leave them all blank."
            self._fault(gaps[0][1], f"This row has no value for {names}. {advice}")
        return None if gaps or faults else self._checked(tuple(values), row)

    def _checked(self, outcome: Outcome, row: int) -> Outcome:
        if self.subset is not None:
            positions = tuple(issue.index(value) for issue, value in zip(self.scenario.issues, outcome, strict=True))
            if positions not in self.subset:
                first = self.grid.cell(row, self.columns.issues[0])
                self._fault(first, "This combination is not among the outcomes that the scenario lists.")
        return outcome

    def _refuse_totals(self, row: int) -> None:
        for cell in self.grid.own_cells(row)[:1]:
            if fold(cell.text) in _TOTALS:
                self._fault(cell, f"The row {quote(cell.text)} would count as a result with no deal. Remove it.")

    def _moment(self, row: int) -> Moment | None:
        if not self.columns.clocks:
            return None
        cells = {clock: self.grid.cell(row, column) for clock, column in self.columns.clocks.items()}
        if not self.clocks:  # Without discounts, one moment is as good as another.
            return Moment() if any(map(is_number, cells.values())) else None
        times: dict[str, float] = {}
        for clock in self.clocks:
            if clock not in cells or cells[clock].is_blank:
                return None
            try:
                times[clock] = time_in(cells[clock], clock, self.numbers)
            except ValueError as error:
                self._fault(cells[clock], str(error))
        return Moment(**times)

    def _fault(self, cell: Cell, message: str) -> None:
        self.faults.add(cell.locate(self.path), message)
