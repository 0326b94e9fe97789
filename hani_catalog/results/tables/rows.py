"""The rows of a results table: what each says, and whether it is a negotiation at all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from hani_catalog.analysis.dominance import Scale
from hani_catalog.analysis.outline import Outline
from hani_catalog.formats.cells import Cell, is_number
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.model import Clock, Moment, Scenario, Value
from hani_catalog.results.faults import Faults
from hani_catalog.results.result import CLOCK_HEADINGS, Label, Outcome
from hani_catalog.results.scoring import passing, utilities_of
from hani_catalog.results.tables import words
from hani_catalog.results.tables.cells import time_in, value_in
from hani_catalog.results.tables.columns import Columns
from hani_catalog.results.tables.deals import Trust
from hani_catalog.support.names import fold, listing, quote


@dataclass(slots=True)
class Entry:
    """A row that could be read. A negotiation may have one for each of its players."""

    row: int
    texts: list[str]
    reader: "RowReader"
    outcome: Outcome | None
    moment: Moment | None
    is_blank: bool = False
    """Whether only its blank issues suggest that there was no deal."""


class RowReader:
    """Reads a table's rows as entries of one scenario."""

    def __init__(self, scenario: Scenario, issues: list[int], columns: Columns, path: str, faults: Faults) -> None:
        """`issues` has the column of each issue."""
        self.scenario = scenario
        self.issues = issues
        self.columns = columns
        self.table = columns.table
        self.path = path
        self.faults = faults
        self.subset = None if scenario.subset is None else set(scenario.subset)
        self.known: list[dict[str | tuple[str, float], Value]] = [{} for _ in issues]
        """For each issue, the values of the cells read so far, by their text and any stored number."""
        self._known_by_column = list(zip(self.known, issues, strict=True))
        self.clocks = scenario.clocks
        self.clock_columns: dict[Clock, int] = {}
        for column in columns.free:
            if clock := CLOCK_HEADINGS.get(fold(columns.headings[column])):
                self.clock_columns.setdefault(clock, column)
        if self.clock_columns and (lacking := sorted(self.clocks - set(self.clock_columns))):
            names = listing([quote(clock) for clock in lacking])
            faults.notes.append(
                f"The discounts of {scenario.id} need a column {names}, so none is applied where it is needed."
            )

    def read(self, row: int) -> Entry | None:
        """The row's entry, or None if it has faults, which are recorded."""
        texts = self.table.rows[row]
        errors = len(self.faults.errors)
        if len(texts) > self.table.width + 1:
            self._refuse_overflow(row, texts)
        entry = Entry(row, texts, self, None, self.moment(row, self.clocks))
        has_deal = self._said_deal(row, texts)
        if has_deal is not False:
            self._read_outcome(entry, has_deal)
        if self.columns.deals and entry.outcome is not None:
            self._ask_about_deal(entry, entry.outcome)
        return entry if len(self.faults.errors) == errors else None

    def fault(self, row: int, column: int, message: str) -> None:
        self.faults.add(self.table.grid.cell(row, column).locate(self.path), message)

    def _refuse_overflow(self, row: int, texts: list[str]) -> None:
        separator = self.table.grid.separator
        for column in range(self.table.width + 1, len(texts)):
            if separator and texts[column]:
                advice = f"Add one, or put quotes around any cell that holds {quote(separator)}."
                self.fault(row, column, f"This cell is beyond the last heading. {advice}")

    def _said_deal(self, row: int, texts: list[str]) -> bool | None:
        """Whether the columns that decide it say that there was a deal."""
        said = set()
        for deal in self.columns.deals:
            text = texts[deal.column]
            if deal.trust is not Trust.DECIDES:
                continue
            if (answer := deal.answers.get(text)) is not None:
                said.add(answer)
            elif text and not all(_is_void(texts[column]) for column in self.issues):
                self.fault(row, deal.column, f"{quote(text)} does not say whether there was a deal. Write yes or no.")
            if len(said) > 1:
                self.fault(row, deal.column, "This row says both that there was a deal and that there was none.")
                break
        return said.pop() if said else None

    def _ask_about_deal(self, entry: Entry, outcome: Outcome) -> None:
        """Name a row that has terms, if another of its cells may say that they were not agreed."""
        for deal in self.columns.deals:
            text = entry.texts[deal.column]
            if deal.trust is Trust.ASKS and deal.answers.get(text) is False and not self._is_voted_down(outcome):
                heading = quote(self.table.headings[deal.column])
                doubt = f"This row has a deal, but says {quote(text) if text else 'nothing'} under {heading}."
                advice = "If there was none, empty its issues"
                if None not in deal.answers.values() and not any(map(str.isdecimal, deal.answers)):
                    advice += f" or use --column deal={column_letters(deal.column)}"
                self.fault(entry.row, deal.column, f"{doubt} {advice}. If there was, use --column deal=none.")

    def _is_voted_down(self, outcome: Outcome) -> bool:
        if self.scenario.info.quorum is None:
            return False
        return not passing(self.scenario, self._scale, utilities_of(self.scenario, [outcome]))[0]

    @cached_property
    def _scale(self) -> Scale:
        return Outline(self.scenario).scale

    def _read_outcome(self, entry: Entry, has_deal: bool | None) -> None:
        if self.table.grid.records:
            # Most rows of a long file hold only values that have been seen before, and need no cells to be made.
            texts = entry.texts
            try:
                outcome = tuple([known[texts[column]] for known, column in self._known_by_column])
            except KeyError:
                if not has_deal and not any(texts[column] for column in self.issues):
                    entry.is_blank = True
                    return
            else:
                entry.outcome = self._listed(outcome, entry.row)
                return

        cells = [self.table.grid.cell(entry.row, column) for column in self.issues]
        found, faults = self._values(cells)
        if not found and not any(cell.fault or not _is_void(cell.text) for cell in cells):
            entry.is_blank = not any(_says_no_deal(cell.text) for cell in cells)
            if has_deal:
                self.fault(
                    entry.row, self.issues[0], "This row says that there was a deal, but not what it was. Fill it in."
                )
            return
        for cell, message in faults:
            self.fault(entry.row, cell.column, message)
        gaps = {issue.name: cell for issue, cell in zip(self.scenario.issues, cells, strict=True) if cell.is_blank}
        if gaps:
            names = listing([quote(name) for name in gaps], "or")
            advice = "Fill in every issue or, for no deal, leave them all blank."
            self.fault(entry.row, next(iter(gaps.values())).column, f"This row has no value for {names}. {advice}")
        elif not faults:
            entry.outcome = self._listed(tuple(found), entry.row)

    def _values(self, cells: Sequence[Cell]) -> tuple[list[Value], list[tuple[Cell, str]]]:
        """The values that could be read, and what is wrong with the other filled cells."""
        values, faults = [], []
        for issue, known, cell in zip(self.scenario.issues, self.known, cells, strict=True):
            if cell.is_blank:
                continue
            key = cell.text if cell.number is None else (cell.text, cell.number)
            try:
                if cell.fault or key not in known:
                    known[key] = value_in(cell, issue, self.scenario.info, self.table.numbers)
                values.append(known[key])
            except ValueError as error:
                faults.append((cell, str(error)))
        return values, faults

    def _listed(self, outcome: Outcome, row: int) -> Outcome:
        if self.subset is not None:
            positions = tuple(issue.index(value) for issue, value in zip(self.scenario.issues, outcome, strict=True))
            if positions not in self.subset:
                self.fault(row, self.issues[0], "This combination is not among the outcomes that the scenario lists.")
        return outcome

    def moment(self, row: int, clocks: Collection[Clock]) -> Moment | None:
        """When a row's negotiation ended, if it gives the time on each of these clocks."""
        if not self.clock_columns:
            return None
        cells = {clock: self.table.grid.cell(row, column) for clock, column in self.clock_columns.items()}
        if not clocks:  # Without discounts, one moment is as good as another.
            return Moment() if any(map(is_number, cells.values())) else None
        times: dict[str, float] = {}
        for clock in clocks:
            if clock not in cells or cells[clock].is_blank:
                return None
            try:
                times[clock] = time_in(cells[clock], clock, self.table.numbers)
            except ValueError as error:
                self.fault(row, cells[clock].column, str(error))
        return Moment(**times)

    def label_names(self) -> dict[int, str]:
        """By column. A column of players has exactly its party's name, however it was headed."""
        names = {column: name for column, name in self.columns.labels.items() if column not in self.issues}
        for party in self.scenario.parties:
            if party.name in self.columns.players:
                names[self.columns.players[party.name]] = party.name
        return names


def unheaded_labels(texts: Sequence[str], columns: Sequence[int]) -> dict[str, Label]:
    """A row's labels in those of the columns without a heading that it reaches."""
    filled = [column for column in columns if column < len(texts) and texts[column]]
    return {f"Column {column_letters(column)}": texts[column] for column in filled}


def _is_void(text: str) -> bool:
    """Whether a cell is blank, or holds what people write in place of that."""
    return not text.strip(words.DASHES) or fold(text) == "na" or _says_no_deal(text)


def _says_no_deal(text: str) -> bool:
    return words.deal_or_none(text) is False or words.NO_DEAL.occur_in(text)
