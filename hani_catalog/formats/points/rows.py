"""Sorting a table's rows, by where they stand, into options, the row for no deal, and those that only help the eye."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.report import attempt
from hani_catalog.diagnostics.rules import structure
from hani_catalog.diagnostics.rules.table_files import TableDoubt, TableLayout, TableTotals
from hani_catalog.formats.cells import Cell, is_score
from hani_catalog.formats.cells.numbers import is_nonzero
from hani_catalog.formats.cells.reading import Answer, Role
from hani_catalog.formats.points import words
from hani_catalog.formats.points.columns import PartyColumn
from hani_catalog.formats.points.guarding import KEEP, SKIP, is_kept, is_skipped, unmarked
from hani_catalog.formats.points.layout import Layout
from hani_catalog.formats.points.questions import READ_AS_OPTION, SAY_WHAT_IT_IS, Doubt, TableReport
from hani_catalog.support.names import fold, quote

_BRACKETED = re.compile(r"[(\[（][^)\]）]*[)\]）]")


@dataclass(frozen=True)
class Row:
    number: int
    issue: Cell
    option: Cell
    scores: dict[int, Cell]
    """By column, for each column that may be a party's."""
    answer: Answer | None
    has_points: bool
    """Whether there is a number where points belong, or a formula that should give one."""

    @property
    def names_issue(self) -> bool:
        """Whether its issue stands beside it, if only in a merged cell."""
        return not self.issue.is_blank

    @property
    def label(self) -> Cell:
        """The cell that says what the row is."""
        return self.issue if self.option.is_blank and self.issue.row == self.number else self.option


@dataclass
class IssueRows:
    name: str
    cell: Cell
    options: dict[str, Row] = field(default_factory=dict)
    is_after_gap: bool = False


class Body:
    """The rows below one table's header."""

    def __init__(self, table: TableReport, layout: Layout, parties: Sequence[PartyColumn]) -> None:
        self.no_deal: Row | None = None
        self._table = table
        self._layout = layout
        self._parties = parties
        self._issues: dict[str, IssueRows] = {}
        self._current: IssueRows | None = None
        self._last: Row | None = None
        """The last row that was taken for an option."""
        self._is_after_gap = False
        """Whether a blank row has come between the current issue's options and this row."""
        self._is_below_no_deal = False
        self._is_in_skipped_issue = False

        rows = [self._row(number) for number in layout.body]
        self._last_issue_start = _last_issue_start(rows)
        self._last_with_points = max((row.number for row in rows if row.has_points), default=0)
        # A table may have a blank row after every row.
        spacing = min((below - above for above, below in pairwise(layout.body)), default=1)
        for above, row, below in zip([None, *rows], rows, [*rows[1:], None], strict=False):
            if above and row.number - above.number > spacing and self._current and self._current.options:
                self._is_after_gap = True
            attempt(self._sort, row, below)
        self._check_last_options()
        self._check_last_issue()

    @property
    def issues(self) -> list[IssueRows]:
        """Those with options. Any other line was a heading or a footnote."""
        return [issue for issue in self._issues.values() if issue.options]

    def _row(self, number: int) -> Row:
        grid = self._layout.grid

        def cell_at(column: int, labels: Sequence[Cell]) -> Cell:
            """A label that is merged across the row leaves the rest of it blank."""
            cell = grid.cell(number, column)
            is_label = cell.column != column and cell in labels
            return Cell(number, column, sheet=grid.sheet) if is_label else cell

        issue = grid.cell(number, self._layout.issue.column)
        option = cell_at(self._layout.option.column, labels=[issue])
        scores = {party.column: cell_at(party.column, labels=[issue, option]) for party in self._parties}
        has_points = any(is_score(cell) or cell.fault for cell in scores.values())
        return Row(number, issue, option, scores, self._table.row_answer(number, option), has_points)

    def _sort(self, row: Row, below: Row | None) -> None:
        if row.names_issue:
            self._is_in_skipped_issue = is_skipped(row.issue)
        if self._is_in_skipped_issue or row.answer is Answer.PASSED_OVER:
            self._pass_over(row)
        elif row.answer is Answer.OPTION:
            self._is_after_gap = False
            self._take_option(row)
        elif self._is_heading(row):
            self._take_heading(row, below)
        elif self._is_no_deal(row):
            self._take_no_deal(row)
        elif _is_total(row):
            self._leave_out_total(row)
        elif self._is_footnote(row):
            self._pass_over(row)
        elif self._may_be_option(row):
            self._take_option(row)

    def _pass_over(self, row: Row) -> None:
        if self._is_in_skipped_issue:
            self._current = None
        elif row.names_issue and not row.option.is_blank:
            self._open_issue(row)

    def _is_heading(self, row: Row) -> bool:
        """Whether a row names an issue or repeats the header, and has no option of its own."""
        if row.has_points or row.issue.text in words.NO_DEAL:
            return False
        if row.option.is_blank or fold(row.option.text) == fold(self._layout.option.text) != "":
            return not row.option.fault
        return sorted(_folded(list(row.scores.values()))) == sorted(self._party_names)

    @property
    def _party_names(self) -> list[str]:
        return _folded([party.heading for party in self._parties])

    def _take_heading(self, row: Row, below: Row | None) -> None:
        cells = list(row.scores.values())
        is_repeat = _folded(cells) == self._party_names
        if row.names_issue and row.issue.text != self._layout.issue.text:
            self._open_issue_above(row, below)
        elif row.names_issue or is_repeat:
            self._table.reading.assign(Role.HEADING, [row.issue])
        self._table.reading.assign(Role.HEADING, [row.option])

        others = []
        for cell, name in zip(cells, self._party_names, strict=True):
            if _folded([cell]) == [name] or cell.text in words.POINTS:
                self._table.reading.assign(Role.HEADING, [cell])
            elif fold(cell.text):
                others.append(cell)
        if others and below and below.has_points:
            self._ask_about_words(others)

    def _open_issue_above(self, row: Row, below: Row | None) -> None:
        """Start the issue that a row of its own names, unless its words seem to be a remark on the one before."""
        heads_options = below is not None and below.has_points and not below.names_issue
        doubt = None
        if self._current and heads_options and not self._is_after_gap and not is_kept(row.issue):
            doubt = _doubt_of_heading(row.issue.text, self._current)
        if doubt:
            self._ask_about_aside(row, doubt, Answer.PASSED_OVER)
        if doubt is not Doubt.CERTAIN:
            self._open_issue(row)

    def _ask_about_words(self, cells: Sequence[Cell]) -> None:
        """The points below these words may be in another order, or someone else's."""
        texts = set(_folded(cells))
        says = f"says {quote(cells[0].text)} where points belong"
        if len(texts) == len(self._parties) > 1 or not texts.isdisjoint(self._party_names):
            advice = "Keep each party's points in its own column all the way down, and repeat the headings or none."
            self._table.ask_row(TableLayout, cells[0], f"{says}, so the headings seem to change. {advice}", ())
        else:
            message = f"{says}, and is passed over. Move it to a column called 'Notes'."
            self._table.ask_row(Doubt.SLIGHT.rule(), cells[0], message, ())

    def _is_no_deal(self, row: Row) -> bool:
        if row.answer is Answer.NO_DEAL or row.issue.text in words.NO_DEAL:
            return True
        if row.names_issue:
            return row.option.is_blank and words.speaks_of_no_deal(row.issue.text)
        if row.option.text in words.FALLBACK:
            return True
        is_set_apart = self._current is None or (self._is_after_gap and row.number > self._last_issue_start)
        says_so = row.option.text in words.NO_DEAL or words.speaks_of_no_deal(row.option.text)
        return is_set_apart and says_so and row.has_points

    def _take_no_deal(self, row: Row) -> None:
        self._current = None
        if self.no_deal:
            message = f"gives the points for no deal again, after row {self.no_deal.number}. Keep one row."
            self._table.ask_row(TableLayout, row.label, message, (Answer.PASSED_OVER,))
            return
        self.no_deal = row
        self._is_below_no_deal = self._last is not None

    def _leave_out_total(self, row: Row) -> None:
        label = row.issue if row.names_issue else row.option
        says = f"says {quote(label.text)}"
        if row.names_issue:
            self._current = None
            advice = f"Write {SKIP} after it or, if it is an issue, an apostrophe in front."
            self._table.ask_row(TableTotals, label, f"{says}, so its row is left out. {advice}", (Answer.PASSED_OVER,))
        elif self._current is None or self._is_after_gap:
            self._table.ask_row(TableTotals, label, f"{says}, so its row is left out. {SAY_WHAT_IT_IS}")
        else:
            self._table.ask_row(TableLayout, label, f"{says}, among an issue's options. {SAY_WHAT_IT_IS}")

    def _is_footnote(self, row: Row) -> bool:
        """Whether a row has only words, and stands below the table."""
        is_set_apart = self._is_below_no_deal or (self._is_after_gap and not row.names_issue)
        return is_set_apart and row.number > self._last_with_points

    def _may_be_option(self, row: Row) -> bool:
        """Ask about a row of points that stands where no option should. False if that is an error."""
        if row.option.is_blank:
            self._ask_about_blank_option(row)
            return False
        if self._is_below_no_deal and self.no_deal:
            place = f"below the row for no deal (row {self.no_deal.number})"
            advice = f"If it is an option, move that row to the end. If not, write {SKIP} after it."
            doubt = Doubt.STRONG
        elif self._is_after_gap and not row.names_issue:
            place = "after a blank row, with no issue beside it"
            advice = SAY_WHAT_IT_IS
            doubt = Doubt.CERTAIN if row.number > self._last_issue_start else Doubt.SLIGHT
        else:
            return True
        rule = doubt.rule(self._layout.names_every_issue)
        is_read = rule.severity is not Severity.ERROR
        taken = ", and is read as an option" if is_read else ""
        self._table.ask_row(rule, row.option, f"says {quote(row.option.text)} {place}{taken}. {advice}")
        if row.names_issue and not is_read:
            self._pass_over(row)
        return is_read

    def _ask_about_blank_option(self, row: Row) -> None:
        advice = f"Name the option, write 'No deal' as the issue, or write {SKIP} here."
        if row.names_issue and row.number == row.issue.row <= self._last_issue_start:
            # The rows below are this issue's options, and need no errors of their own.
            self._open_issue(row)
            advice = f"{advice} If these are weights, first multiply the issue's points by them."
        message = f"is blank, in a row with points. {advice}"
        self._table.ask_row(TableLayout, row.option, message, (Answer.NO_DEAL, Answer.PASSED_OVER))

    def _open_issue(self, row: Row) -> None:
        name = self._table.name(row.issue)
        issue = IssueRows(name, row.issue, is_after_gap=self._is_after_gap)
        self._current = self._issues.setdefault(words.issue_key(name), issue)
        self._is_after_gap = False
        self._table.report.within(limits.ISSUES, len(self._issues), self._table.locate(row.issue))

    def _take_option(self, row: Row) -> None:
        if row.option.is_blank:
            self._table.fail(TableLayout, row.option, "is blank. Name the option.")
        if self._has_aside(row):
            # An answer settles it. A mark after the option says nothing of the cell beside it.
            if row.answer is not Answer.OPTION or is_kept(row.option):
                self._ask_about_aside(row, Doubt.CERTAIN, Answer.OPTION)
        elif row.names_issue:
            self._open_issue(row)
            self._table.reading.assign(Role.ISSUE, [row.issue])
        if self._current is None:
            message = f"is blank, and no issue stands above it. Name the issue, or write 'No deal' or {SKIP} here."
            self._table.ask_row(TableLayout, row.issue, message, (Answer.NO_DEAL, Answer.PASSED_OVER))
            return
        issue = self._current
        name = self._table.name(row.option)
        if name in issue.options:
            message = f"repeats the option {quote(name)} of row {issue.options[name].number}. Keep one, or rename it."
            self._table.fail(structure.IssueValues, row.option, message)
        # A sorted table may scatter an issue's rows, but then it names the issue in each.
        latest = next(reversed(issue.options.values()), None)
        if latest and latest is not self._last and not latest.names_issue:
            message = f"starts {quote(issue.name)} again, after row {issue.cell.row}. Rename it, or join their rows."
            self._table.add(structure.DuplicateIssue, row.issue, message)
        issue.options[name] = self._last = row

    def _has_aside(self, row: Row) -> bool:
        """Whether the text beside an option seems to go on from the issue's name above it, as `(per box)` does."""
        current, last = self._current, self._last
        if not (row.names_issue and current and current.options and last) or self._layout.names_every_issue:
            return False
        text = row.issue.text
        if self._is_after_gap or is_kept(row.issue) or words.issue_key(text) in self._issues:
            return False
        if _is_bracketed_aside(text, current.name):
            return True
        if len(current.options) > 1 or last.answer is Answer.OPTION:
            return False
        is_mid_phrase = text[:1].islower() and current.name[:1].isupper()
        return is_mid_phrase or words.have_same_unit(last.option.text, row.option.text)

    def _ask_about_aside(self, row: Row, doubt: Doubt, choice: Answer) -> None:
        assert self._current
        seems = f"says {quote(row.issue.text)}, which seems to be a remark on {quote(self._current.name)}."
        advice = f"Put it in that issue's cell or, if it starts another issue, write {KEEP} after it."
        if doubt is Doubt.SLIGHT:
            advice = f"{advice} For now it is read as an issue."
        self._table.ask_row(doubt.rule(), row.issue, f"{seems} {advice}", (choice,))

    def _check_last_options(self) -> None:
        """`Walk away` among the last issue's options may be one of them, or the row for no deal."""
        if self.no_deal or not self._current:
            return
        for row in self._current.options.values():
            is_last = row is self._last and not row.names_issue
            if row.answer or not _may_be_no_deal(row, is_last):
                continue
            fault = f"says {quote(row.option.text)} in the last issue, and no row gives the points for no deal."
            if is_last:
                self._table.ask_row(TableLayout, row.option, f"{fault} {SAY_WHAT_IT_IS}")
            elif not self._layout.names_every_issue:
                self._table.ask_row(TableDoubt, row.option, f"{fault} {SAY_WHAT_IT_IS} {READ_AS_OPTION}")

    def _check_last_issue(self) -> None:
        """Where the issues follow each other without a gap, a block after one may be an example or past results."""
        issues = self.issues
        if len(issues) < 3 or issues[-1] is not self._current or self._layout.names_every_issue:
            return
        *earlier, last = issues
        is_set_apart = last.is_after_gap and not any(issue.is_after_gap for issue in earlier)
        if is_set_apart and len(last.options) > 1 and not is_kept(last.cell):
            fault = f"says {quote(last.name)} after the only gap between issues, and is read as an issue."
            advice = f"Write {KEEP} after it if it is one, or {SKIP} to pass over its rows."
            self._table.add(TableDoubt, last.cell, f"{fault} {advice}")


def _last_issue_start(rows: Sequence[Row]) -> int:
    """The last row that names an issue with options. No other issue's rows come after it."""
    start = named = 0
    for row in rows:
        if row.names_issue:
            named = 0 if row.issue.text in words.NO_DEAL else row.issue.row
        if named and row.has_points and not row.option.is_blank:
            start = named
    return start


def _may_be_no_deal(row: Row, is_last: bool) -> bool:
    """`No exclusivity agreement` is an option if it is worth nothing to one party and something to another."""
    text = row.option.text
    neighbours = map(" ".join, pairwise(text.split()))
    if is_last and any(phrase in words.NO_DEAL for phrase in (text, *neighbours)):
        return True
    if text not in words.NO_DEAL and not words.speaks_of_no_deal(text):
        return False
    return len({is_nonzero(cell) for cell in row.scores.values()}) == 1


def _is_total(row: Row) -> bool:
    if not row.names_issue:
        return row.option.text in words.TOTAL
    if row.issue.text in words.TOTAL:
        return True
    return row.issue.text in words.SUMMARY and row.option.is_blank


def _is_bracketed_aside(text: str, above: str) -> bool:
    return bool(_BRACKETED.fullmatch(text)) and not _BRACKETED.fullmatch(above)


def _doubt_of_heading(text: str, above: IssueRows) -> Doubt | None:
    """How likely a line under an issue's name, or among its options, is to be a remark and not the next issue."""
    if _is_bracketed_aside(text, above.name):
        return Doubt.CERTAIN
    is_mid_phrase = text.islower() and above.name[:1].isupper() and not above.options
    is_sentence = text.endswith(".") and len(text.split()) > max(3, 2 * len(above.name.split()))
    return Doubt.SLIGHT if is_mid_phrase or is_sentence or text.startswith("*") else None


def _folded(cells: Sequence[Cell]) -> list[str]:
    return [fold(unmarked(cell.text)) for cell in cells]
