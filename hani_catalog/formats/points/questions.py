"""Reporting a table's problems by their cells, with the answers that would settle them."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NoReturn

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location, Severity
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.diagnostics.rules.table_files import TableDoubt, TableLayout
from hani_catalog.formats.cells import Cell
from hani_catalog.formats.cells.reading import Answer, Question, Reading
from hani_catalog.formats.points.guarding import KEEP, SKIP, is_kept, is_skipped, name_in

ROW_ANSWERS = (Answer.OPTION, Answer.NO_DEAL, Answer.PASSED_OVER)
COLUMN_ANSWERS = (Answer.PARTY, Answer.PASSED_OVER)
SAY_WHAT_IT_IS = f"Write {KEEP} after it if it is an option, {SKIP} to pass it over, or 'No deal' as its issue."
READ_AS_OPTION = "For now it is read as an option."

_Line = tuple[str, str, int]
"""A sheet, `row` or `column`, and a position."""


class Doubt(Enum):
    """How likely a row or a column is to be something other than it seems."""

    SLIGHT = auto()
    """A warning."""
    STRONG = auto()
    """An error, but only a warning in a table that names the issue in every row. A program may have written that,
    or a user sorted it, so its order and its names say less."""
    CERTAIN = auto()
    """An error."""

    def rule(self, names_every_issue: bool = False) -> type[Rule]:
        """The rule under which to report it."""
        is_warning = self is Doubt.SLIGHT or (self is Doubt.STRONG and names_every_issue)
        return TableDoubt if is_warning else TableLayout


@dataclass
class TableReport:
    """A folder's report and a reading, for the table at `path`. Each message is worded to follow a cell's address."""

    report: Report
    path: str
    reading: Reading
    _errors: set[_Line] = field(default_factory=set)
    _warnings: dict[_Line, tuple[type[Rule], Question, str]] = field(default_factory=dict)

    def locate(self, cell: Cell) -> Location:
        """Where a cell is, for a problem."""
        return cell.locate(self.path)

    def add(self, rule: type[Rule], cell: Cell, message: str) -> None:
        """Report a cell."""
        self.report.add(rule, self.locate(cell), f"Cell {cell.address} {message}")

    def fail(self, rule: type[Rule], cell: Cell, message: str) -> NoReturn:
        """Report a cell, and give up on the part being read."""
        self.report.fail(rule, self.locate(cell), f"Cell {cell.address} {message}")

    def ask_row(self, rule: type[Rule], cell: Cell, message: str, choices: tuple[Answer, ...] = ROW_ANSWERS) -> None:
        """Report an unclear row, unless it has been asked about."""
        self._ask(rule, Question(cell, "row", choices), cell.row, message)

    def ask_column(
        self, rule: type[Rule], cell: Cell, message: str, choices: tuple[Answer, ...] = COLUMN_ANSWERS
    ) -> None:
        """Report an unclear column, unless it has been asked about."""
        self._ask(rule, Question(cell, "column", choices), cell.column, message)

    def _ask(self, rule: type[Rule], question: Question, position: int, message: str) -> None:
        key = (question.cell.sheet, question.about, position)
        if rule.severity is not Severity.ERROR:
            self._warnings.setdefault(key, (rule, question, message))
        elif key not in self._errors:
            self._errors.add(key)
            self._put(rule, question, message)

    def _put(self, rule: type[Rule], question: Question, message: str) -> None:
        if question.choices:
            self.reading.questions.append(question)
        self.add(rule, question.cell, message)

    def finish(self) -> None:
        """Report the warnings that no error has made needless. An error on one column may explain all the others."""
        has_bad_column = any(about == "column" for _, about, _ in self._errors)
        for key, (rule, question, message) in self._warnings.items():
            is_explained = has_bad_column and question.about == "column" and rule is TableDoubt
            if key not in self._errors and not is_explained:
                self._put(rule, question, message)

    def row_answer(self, row: int, option: Cell) -> Answer | None:
        """What the user has said of a row, by an answer or by a mark after its option."""
        return self.reading.answers.rows.get((option.sheet, row)) or _marked(option, Answer.OPTION)

    def column_answer(self, column: int, heading: Cell) -> Answer | None:
        """What the user has said of a column, by an answer or by a mark after its heading."""
        return self.reading.answers.columns.get((heading.sheet, column)) or _marked(heading, Answer.PARTY)

    def name(self, cell: Cell) -> str:
        """The name of a party, an issue or an option."""
        if cell.fault:
            self.fail(TableLayout, cell, cell.fault)
        if not cell.is_as_shown:
            self.fail(TableLayout, cell, "has a number format that is not understood. Type what it shows, as text.")
        name = name_in(cell)
        if len(name) > limits.NAME.most:
            self.report.within(limits.NAME, len(name), self.locate(cell), "Shorten it.")
        return name


def _marked(cell: Cell, if_kept: Answer) -> Answer | None:
    if "[" not in cell.typed:
        return None
    if is_skipped(cell):
        return Answer.PASSED_OVER
    return if_kept if is_kept(cell) else None
