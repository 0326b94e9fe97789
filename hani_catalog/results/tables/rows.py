"""One row of a results table, as a result of one scenario."""

from collections.abc import Mapping

from hani_catalog.formats.cells import Cell, NumberReader, is_number
from hani_catalog.model import Moment, Scenario, Value
from hani_catalog.results.cells import says_no_deal, time_in, value_in
from hani_catalog.results.faults import Faults
from hani_catalog.results.result import Label, Outcome, Result
from hani_catalog.results.tables.headings import Headings, letters
from hani_catalog.support.names import fold, listing, quote

_MOST_WORDS_IN_A_LABEL = 7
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
        self.known: list[dict[str | tuple[str, float], Value]] = [{} for _ in scenario.issues]
        """For each issue, the values of the cells read so far, by their text and any stored number."""
        self.known_by_place = [
            (known, column - 1) for known, column in zip(self.known, self.columns.issues, strict=True)
        ]
        self.clocks = {discount.clock for party in scenario.parties for discount in party.discounts}
        other_issues = {fold(issue.name) for other in others for issue in other.issues}
        self.foreign = {name for name in self.columns.labels.values() if fold(name) in other_issues}
        """Headings that are no label where they are blank, being another scenario's issues."""
        self.width = max(headings.texts)
        self.has_doubtful_columns = bool(self.foreign) or len(headings.texts) < self.width
        if self.columns.clocks and (lacking := sorted(self.clocks - set(self.columns.clocks))):
            columns = listing([quote(clock) for clock in lacking])
            faults.notes.append(f"The discounts of {scenario.id} need a column {columns}, so none is applied.")

    def read(self, row: int) -> Result:
        """The row's result. If the row has faults they are recorded, and the result is of no use."""
        if self.grid.records and (result := self._familiar(row)):
            return result
        labels = self._labels(self.grid.rows.get(row, {}))
        return Result(self._outcome(row), labels, self._moment(row))

    def _familiar(self, row: int) -> Result | None:
        """Most rows of a long file hold only values that have been seen before, and are read without making cells."""
        texts = self.grid.records[row - 1]
        if len(texts) != self.width or self.has_doubtful_columns:
            return None
        try:
            outcome = tuple([known[texts[place]] for known, place in self.known_by_place])
        except KeyError:
            return None
        labels: dict[str, Label] = {name: texts[column - 1].strip() for column, name in self.columns.labels.items()}
        return Result(self._checked(outcome, row), labels, self._moment(row))

    def _labels(self, cells: Mapping[int, Cell]) -> dict[str, Label]:
        labels: dict[str, Label] = {}
        for column, name in self.columns.labels.items():
            if column in cells:
                labels[name] = cells[column].text
            elif name not in self.foreign:
                labels[name] = ""
        headed = self.headings.texts
        for column in sorted(cells.keys() - headed.keys()):
            if self.grid.separator and column > self.width:
                advice = f"Add one, or put quotes around any cell that holds {quote(self.grid.separator)}."
                self._fault(cells[column], f"This cell is beyond the last heading. {advice}")
            labels[f"Column {letters(column)}"] = cells[column].text
        return labels

    def _outcome(self, row: int) -> Outcome | None:
        cells = [self.grid.cell(row, column) for column in self.columns.issues]
        values: list[Value] = []
        gaps, faults = [], []
        for issue, known, cell in zip(self.scenario.issues, self.known, cells, strict=True):
            if cell.is_blank:
                gaps.append((issue, cell))
                continue
            key = cell.typed if cell.number is None else (cell.typed, cell.number)
            try:
                if cell.fault or key not in known:
                    known[key] = value_in(cell, issue, self.scenario.info, self.numbers)
                values.append(known[key])
            except ValueError as error:
                faults.append((cell, str(error)))

        if not values and all(map(says_no_deal, cells)):
            self._refuse_remarks(row)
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

    def _refuse_remarks(self, row: int) -> None:
        """A row of totals, a rule or a footnote has no deal in it either."""
        cells = [cell for cell in self.grid.own_cells(row) if cell.column not in self.columns.issues]
        for cell in cells[:1]:
            is_sentence = len(cells) == 1 and len(cell.text.split()) > _MOST_WORDS_IN_A_LABEL
            is_rule = not any(fold(each.text) for each in cells) and cell.text.isascii()
            if fold(cell.text) in _TOTALS or is_rule or (is_sentence and cell.column == 1):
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
