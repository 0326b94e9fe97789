"""The rows of a results table: what each says, and whether it is a negotiation at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from hani_catalog.formats.cells import Cell, is_number
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.model import Clock, Moment, Scenario, Value
from hani_catalog.results.faults import Faults
from hani_catalog.results.result import CLOCK_HEADINGS, Label, Outcome
from hani_catalog.results.tables import words
from hani_catalog.results.tables.cells import time_in, value_in
from hani_catalog.results.tables.columns import Columns
from hani_catalog.support.names import fold, listing, quote

_DASHES = "-–—"
_DIGITS = re.compile(r"\d+")
_FORMULA_LEFTOVER = re.compile(r"[^\w]*0+(?:[.,]0+)?[^\w]*|#[A-Z/0!?]+|FALSE|-")
"""What a formula shows when the cells that it refers to are empty."""
_EXTRA_WORDS = 3
"""A label with this many more words than any other in its column is a remark."""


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
        self.clocks = {discount.clock for party in scenario.parties for discount in party.discounts}
        self.clock_columns: dict[Clock, int] = {}
        for column in columns.free:
            if clock := CLOCK_HEADINGS.get(fold(columns.headings[column])):
                self.clock_columns.setdefault(clock, column)
        if self.clock_columns and (lacking := sorted(self.clocks - set(self.clock_columns))):
            names = listing([quote(clock) for clock in lacking])
            faults.notes.append(f"The discounts of {scenario.id} need a column {names}, so none is applied.")

    def read(self, row: int) -> Entry | None:
        """The row's entry, or None if it has faults, which are recorded."""
        texts = self.table.rows[row]
        errors = len(self.faults.errors)
        if len(texts) > self.table.width + 1:
            self._refuse_overflow(row, texts)
        entry = Entry(row, texts, self, None, self._moment(row))
        has_deal = self._said_deal(row, texts)
        if has_deal is not False:
            self._read_outcome(entry, has_deal)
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
        """Whether the row's other cells say that there was a deal."""
        said = None
        for deal in self.columns.deals:
            text = texts[deal.column]
            answer = deal.answers.get(text)
            if not text or (answer is not False and not deal.is_certain):
                continue
            has_values = not all(_is_void(texts[column]) for column in self.issues)
            if has_values and (answer is None or not deal.is_certain):
                self._ask_about_deal(row, deal.column, answer)
            elif answer is not None and said not in (None, answer):
                self.fault(row, deal.column, "This row says both that there was a deal and that there was none.")
            elif answer is not None:
                said = answer
        return said

    def _ask_about_deal(self, row: int, column: int, answer: bool | None) -> None:
        text = quote(self.table.rows[row][column])
        if answer is None:
            self.fault(row, column, f"{text} does not say whether there was a deal. Write yes or no.")
            return
        doubt = f"This row has a deal, but says {text} under {quote(self.table.headings[column])}."
        advice = f"If there was none, empty its issues or use --column deal={column_letters(column)}."
        self.fault(row, column, f"{doubt} {advice} If there was, use --column deal=none.")

    def _read_outcome(self, entry: Entry, has_deal: bool | None) -> None:
        if self.table.grid.records:
            # Most rows of a long file hold only values that have been seen before, and need no cells to be made.
            texts = entry.texts
            try:
                outcome = tuple([known[texts[column]] for known, column in self._known_by_column])
            except KeyError:
                pass
            else:
                entry.outcome = self._listed(outcome, entry.row)
                return

        cells = [self.table.grid.cell(entry.row, column) for column in self.issues]
        found, faults = self._values(cells)
        if not found and not any(cell.fault or not _is_void(cell.text) for cell in cells):
            entry.is_blank = all(words.deal_or_none(cell.text) is None for cell in cells)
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

    def _moment(self, row: int) -> Moment | None:
        if not self.clock_columns:
            return None
        cells = {clock: self.table.grid.cell(row, column) for clock, column in self.clock_columns.items()}
        if not self.clocks:  # Without discounts, one moment is as good as another.
            return Moment() if any(map(is_number, cells.values())) else None
        times: dict[str, float] = {}
        for clock in self.clocks:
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
    return not text.strip(_DASHES) or fold(text) == "na" or words.deal_or_none(text) is False


class Pattern:
    """How a table's negotiations are labelled. A row that breaks the pattern is a title, a total or a remark."""

    def __init__(self, columns: Columns, entries: Sequence[Entry]) -> None:
        self.columns = columns
        self.entries = entries
        self.models = [entry for entry in entries if not entry.is_blank]
        """The rows that have a deal, or say that there was none."""
        labels = sorted({*columns.free, *columns.players.values()})
        first_issue = min(entries[0].reader.issues)
        # Columns after the issues often hold points or comments, which a row without a deal may lack.
        self.leading = [column for column in labels if column < first_issue or column in columns.players.values()]
        self.labels = labels
        self.naming = self._usual(self.leading) or self._usual(labels)[:1]
        """The columns that every negotiation has filled."""
        self._masks: dict[int, set[str]] = {}

    def _usual(self, columns: Sequence[int]) -> list[int]:
        if not self.models:
            return [
                column
                for column in columns
                if sum(bool(entry.texts[column]) for entry in self.entries) * 2 > len(self.entries)
            ]
        return [column for column in columns if all(entry.texts[column] for entry in self.models)]

    def is_leftover(self, entry: Entry) -> bool:
        """Whether a row holds only what a formula shows when it is filled down past the last negotiation."""
        if not entry.is_blank or all(entry.texts[column] for column in self.naming):
            return False
        return all(_FORMULA_LEFTOVER.fullmatch(text) for text in entry.texts if text)

    def doubt_about_blank(self, entry: Entry) -> tuple[int, str] | None:
        """Why a row with blank issues may be no negotiation, and the column to point at."""
        filled = [column for column, text in enumerate(entry.texts) if text]
        remarks = [entry.texts[column] for column in filled if column not in self.naming]
        if not filled or any(words.deal_or_none(text) is False for text in remarks):
            return None
        first = filled[0]
        for column in self.naming:
            if not entry.texts[column]:
                return first, f"unlike the others it has nothing under {quote(self.columns.headings[column])}"
        is_alone = len({entry.texts[column] for column in filled}) == 1
        for column in self.naming:
            if self._is_unlike_others(entry, column, is_alone):
                return column, f"it is unlike the others under {quote(self.columns.headings[column])}"
        if words.is_total_or_example(entry.texts[first]):
            return first, "it looks like a total"
        if is_alone and entry.row > self._start_of_footer and not self._is_numbered(first):
            return first, "it stands below the table"
        return None

    def _is_unlike_others(self, entry: Entry, column: int, is_alone: bool) -> bool:
        text = entry.texts[column]
        if words.words(text).isspace() and text.isascii():
            return True
        if not self.models:
            return False
        if self._is_numbered(column):
            return _mask(text) not in self._masks_of(column) if is_alone else not _DIGITS.search(text)
        if not is_alone:
            return False
        masks = self._masks_of(column)
        is_wordy = len(text.split()) >= max(len(mask.split()) for mask in masks) + _EXTRA_WORDS
        is_word_among_letters = max(map(len, masks)) == 1 and len(text) > 2
        is_title = text.endswith(":") or words.SECTION_OR_NOTE.occur_in(text)
        return is_wordy or is_word_among_letters or (is_title and not any(map(words.SECTION_OR_NOTE.occur_in, masks)))

    def _masks_of(self, column: int) -> set[str]:
        if column not in self._masks:
            self._masks[column] = {_mask(entry.texts[column]) for entry in self.models}
        return self._masks[column]

    def _is_numbered(self, column: int) -> bool:
        return column in self.naming and bool(self.models) and all("0" in mask for mask in self._masks_of(column))

    @cached_property
    def _start_of_footer(self) -> float:
        """The first blank row after the last deal."""
        last_deal = self.models[-1].row if self.models else 0
        rows = [row for row in self.columns.table.rows if row >= last_deal]
        return next((row + 1 for row, following in pairwise(rows) if following > row + 1), float("inf"))

    def stray_deals(self) -> list[tuple[Entry, int]]:
        """The rows that have a deal but are no group's, such as an example or the commonest deal, with their label."""
        column = self.labels[0] if self.labels else 0
        unnumbered = [entry for entry in self.models if not _DIGITS.search(entry.texts[column])]
        numbered = [entry for entry in self.models if _DIGITS.search(entry.texts[column])]
        usual = [each for each in self.leading if all(entry.texts[each] for entry in numbered)]
        are_few = len(numbered) > len(unnumbered)
        rows = self.columns.table.rows
        strays = []
        for entry in unnumbered:
            text = entry.texts[column]
            is_incomplete = not all(entry.texts[each] for each in usual)
            is_set_off = are_few and entry.row > numbered[-1].row + 1 and entry.row - 1 not in rows
            is_named_so = (are_few or entry is self.models[-1]) and words.is_total_or_example(text)
            if text and (is_named_so or is_set_off or (are_few and is_incomplete)):
                strays.append((entry, column))
        return strays


def _mask(text: str) -> str:
    """A label without its particular numbers: "Pair 0" for "Pair 12"."""
    return _DIGITS.sub("0", text.casefold())
