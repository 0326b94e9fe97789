"""Sorting a table's rows into options, the row for no deal, and those that only help the eye."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import attempt
from hani_catalog.diagnostics.rules import structure
from hani_catalog.diagnostics.rules.table_files import TableLayout, TableTotals
from hani_catalog.formats.cells import Cell, is_number
from hani_catalog.formats.points import words
from hani_catalog.formats.points.columns import CheckedTable, PartyColumn
from hani_catalog.support.names import quote

NAME_ITS_ISSUE = "If it is an option, write its issue's name beside it."


@dataclass(frozen=True)
class Row:
    number: int
    issue: Cell
    option: Cell
    scores: list[Cell]
    """One for each party."""

    @property
    def names_issue(self) -> bool:
        """Whether its issue stands beside it, if only in a merged cell."""
        return not self.issue.is_blank

    @property
    def label(self) -> Cell:
        """The cell that says what the row is."""
        return self.issue if self.option.is_blank else self.option


@dataclass
class IssueRows:
    name: str
    cell: Cell
    options: dict[str, Row] = field(default_factory=dict)


class Body:
    """The rows below the header."""

    def __init__(self, sheet: CheckedTable, parties: Sequence[PartyColumn]) -> None:
        self.no_deal: Row | None = None
        self._sheet = sheet
        self._parties = parties
        self._issues: dict[str, IssueRows] = {}
        self._current: IssueRows | None = None
        self._last: Row | None = None
        """The last row that was taken for an option."""
        for number in sheet.header.body:
            attempt(self._sort, self._row(number))
        self._find_no_deal_among_options()

    @property
    def issues(self) -> list[IssueRows]:
        """Those with options. Any other line was a heading or a footnote."""
        return [issue for issue in self._issues.values() if issue.options]

    def _row(self, number: int) -> Row:
        header = self._sheet.header
        grid = header.grid

        def cell_at(column: int, labels: Sequence[Cell]) -> Cell:
            """A label that is merged across the row leaves the rest of it blank."""
            cell = grid.cell(number, column)
            return Cell(number, column, sheet=grid.sheet) if cell in labels else cell

        issue = grid.cell(number, header.issue.column)
        option = cell_at(header.option.column, labels=[issue])
        scores = [cell_at(party.column, labels=[issue, option]) for party in self._parties]
        return Row(number, issue, option, scores)

    def _sort(self, row: Row) -> None:
        if self._repeats_header(row):
            if row.names_issue and row.issue.text != self._sheet.header.issue.text:
                self._open_issue(row)
        elif row.issue.text in words.NO_DEAL:
            self._take_no_deal(row)
        elif row.option.is_blank and not any(is_number(cell) or cell.fault for cell in row.scores):
            if row.names_issue:
                self._open_issue(row)
        elif not row.names_issue and self._is_set_apart(row) and row.option.text in words.NO_DEAL:
            self._take_no_deal(row)
        elif _is_total(row):
            label = row.issue if row.names_issue else row.option
            advice = "Remove it or, if it is an issue, rename it." if row.names_issue else NAME_ITS_ISSUE
            if not row.names_issue and not self._is_set_apart(row):
                self._sheet.fail(TableLayout, label, f"says {quote(label.text)}. If it is a total, remove it. {advice}")
            self._sheet.add(TableTotals, label, f"says {quote(label.text)}, so its row is left out. {advice}")
            if row.names_issue:
                self._current = None
        else:
            self._take_option(row)

    def _repeats_header(self, row: Row) -> bool:
        texts = [cell.text.casefold() for cell in row.scores]
        names = [party.heading.text.casefold() for party in self._parties]
        return texts == names and not any(map(is_number, row.scores))

    def _is_set_apart(self, row: Row) -> bool:
        """Whether a row with no issue beside it is clearly not the next option."""
        if self._current is None or row.option.text in words.FALLBACK:
            return True
        follows_gap = row.number - 1 not in self._sheet.header.grid.rows
        is_last = row.number == self._sheet.header.body[-1]
        return follows_gap and is_last

    def _open_issue(self, row: Row) -> None:
        name = self._sheet.name(row.issue)
        self._current = self._issues.setdefault(words.issue_key(name), IssueRows(name, row.issue))
        self._sheet.report.within(limits.ISSUES, len(self._issues), self._sheet.locate(row.issue))

    def _take_no_deal(self, row: Row) -> None:
        self._current = None
        if self.no_deal:
            message = f"gives the points for no deal again, after row {self.no_deal.number}. Keep one row."
            self._sheet.fail(TableLayout, row.label, message)
        self.no_deal = row

    def _take_option(self, row: Row) -> None:
        if row.option.is_blank:
            advice = "Name the option, write 'No deal' as the issue, or remove the row if it is a total."
            self._sheet.fail(TableLayout, row.option, f"is blank, in a row with points. {advice}")
        if row.names_issue:
            self._open_issue(row)
        if self._current is None:
            self._sheet.fail(TableLayout, row.issue, "is blank, and no issue stands above it. Name the issue.")
        issue = self._current
        name = self._sheet.name(row.option)
        if name in issue.options:
            message = f"repeats the option {quote(name)} of row {issue.options[name].number}. Keep one, or rename it."
            self._sheet.fail(structure.IssueValues, row.option, message)
        # A sorted table may scatter an issue's rows, but then it names the issue in each.
        latest = next(reversed(issue.options.values()), None)
        if latest and latest is not self._last and not latest.names_issue:
            message = f"starts {quote(issue.name)} again, after row {issue.cell.row}. Rename it, or join their rows."
            self._sheet.add(structure.DuplicateIssue, row.issue, message)
        issue.options[name] = self._last = row

    def _find_no_deal_among_options(self) -> None:
        """`Walk away` at the foot of the options may be one of them, or the row for no deal."""
        last = self._last
        if last and not self.no_deal and not last.names_issue and last.option.text in words.NO_DEAL:
            advice = f"If these are the points for no deal, move it to the column of issues. {NAME_ITS_ISSUE}"
            self._sheet.add(TableLayout, last.option, f"says {quote(last.option.text)}. {advice}")


def _is_total(row: Row) -> bool:
    if not row.names_issue:
        return row.option.text in words.TOTAL
    if row.issue.text in words.TOTAL:
        return True
    return row.issue.text in words.SUMMARY and row.option.is_blank
