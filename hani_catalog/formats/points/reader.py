"""Reading a points table."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems, attempt, each
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.table_files import TableLayout, UnrelatedTable
from hani_catalog.formats.cells import Cell, GridError, NumberReader, read_grids
from hani_catalog.formats.cells.reading import Reading, Role
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.points import words
from hani_catalog.formats.points.columns import CheckedTable, PartyColumn, party_columns
from hani_catalog.formats.points.doubts import check_totals
from hani_catalog.formats.points.header import find_headers
from hani_catalog.formats.points.rows import Body, IssueRows, Row
from hani_catalog.formats.points.signs import shows_signs
from hani_catalog.model import Additive, Floats, Issue, Party, Table
from hani_catalog.support.names import closest, fold, listing, quote

_UNREAD = Draft(issues=None, parties=(), party_names={}, unit="points")


def read(report: Report, names: Sequence[str], reading: Reading | None = None) -> Draft | None:
    """The scenario in the one named file, or None if a folder of a tree merely has a file of that name."""
    folder = report.folder
    is_meant = folder.is_given and not folder.has_subfolders
    if not is_meant and not any(_may_be_table(folder, name) for name in names):
        if not folder.has_subfolders:
            message = "This file shows no sign of being a points table, and is not used. If it is one, check it alone."
            report.add(UnrelatedTable, report.locate(names[0]), message)
        return None
    if len(names) > 1:
        message = f"{listing(names)} are each a points table, and may differ. Keep one."
        report.add(files.SeveralOutcomeSpaces, report.locate(names[-1]), message)
        return _UNREAD
    return attempt(_read_table, report, names[0], reading or Reading()) or _UNREAD


def _may_be_table(folder: Folder, name: str) -> bool:
    if shows_signs(folder, name):
        return True
    trial = Report(folder)
    with suppress(Abandoned, TooManyProblems):
        _read_table(trial, name, Reading())
    return not trial.failed


def _read_table(report: Report, name: str, reading: Reading) -> Draft:
    sheet = _open_sheet(report, name, reading)
    report.places["space",] = sheet.locate(sheet.header.issue)
    columns = party_columns(sheet)
    body = Body(sheet, columns)
    if not body.issues and not report.failed:
        sheet.fail(TableLayout, sheet.header.option, "has no options below it. Add a row for each, with its points.")

    _check_lone_options(sheet, body.issues)
    reading.assign(Role.HEADING, [sheet.header.issue, sheet.header.option, *(column.heading for column in columns)])
    for issue in body.issues:
        reading.assign(Role.ISSUE, [issue.cell])
        for row in issue.options.values():
            reading.assign(Role.ISSUE, [row.issue])
            reading.assign(Role.OPTION, [row.option])
            for column, cell in zip(columns, row.scores, strict=True):
                reading.assign(Role.POINTS, [cell], column.name)
    if body.no_deal:
        reading.assign(Role.NO_DEAL, [body.no_deal.label, *body.no_deal.scores])
    reading.summary.append(f"Parties: {listing([column.name for column in columns])}.")

    scores = _Scores(sheet, body)
    tables = [attempt(scores.of_options, list(issue.options.values())) for issue in body.issues]
    reserved = attempt(each, scores.for_no_deal, body.no_deal.scores) if body.no_deal else [None] * len(columns)
    points = [table for table in tables if table is not None]
    if points and len(points) == len(tables):
        check_totals(sheet, body.issues, columns, points)

    issues = tuple(Issue(issue.name, "categorical", tuple(issue.options)) for issue in body.issues)
    party_names = {column.name: column.name for column in columns}
    if report.failed or reserved is None:
        return Draft(issues, parties=(), party_names=party_names, unit="points", is_table=True)

    parties = []
    for position, column in enumerate(columns):
        report.places["party", column.name] = sheet.locate(column.heading)
        if body.no_deal:
            report.places["reserved", column.name] = sheet.locate(body.no_deal.scores[position])
        own_points = [table[:, position] for table in points]
        parties.append(_party(column, issues, own_points, reserved[position]))
    return Draft(issues, tuple(parties), party_names, unit="points", is_table=True)


def _open_sheet(report: Report, name: str, reading: Reading) -> CheckedTable:
    where = report.locate(name)
    try:
        grids = reading.grids = read_grids(report.content(name), name, reading.answers.encoding)
    except GridError as error:
        report.fail(error.rule, error.locate(where.path), str(error))
    headers = find_headers(grids)
    if not headers:
        advice = "Above the points, write 'Issue', 'Option' and the name of each party, each in its own column."
        report.fail(TableLayout, where, f"There is no header row. {advice}")
    chosen = [header for header in headers if fold(header.grid.sheet) == "points"] or headers
    if len(chosen) > 1:
        sheets = listing([quote(header.grid.sheet) for header in chosen])
        advice = "Put all the parties side by side on one sheet, and call it 'Points'."
        report.fail(TableLayout, where, f"The sheets {sheets} each hold a table. {advice}")
    return CheckedTable(report, where.path, chosen[0])


def _check_lone_options(sheet: CheckedTable, issues: Sequence[IssueRows]) -> None:
    """An issue with one option leaves nothing to agree on, so it is often a sign of something else."""
    lone = [issue for issue in issues if len(issue.options) == 1]
    others = [issue.name for issue in issues if len(issue.options) > 1]
    if lone and not others and not sheet.header.is_named:
        message = "seems to head the issues, but none has a second option. Head the columns 'Issue' and 'Option'."
        sheet.fail(TableLayout, sheet.header.issue, message)
    for issue in lone:
        is_numbered = any(character.isdigit() for character in issue.name)
        if not is_numbered and (meant := closest(issue.name, others, cutoff=0.75)):
            sheet.add(structure.Naming, issue.cell, f"starts an issue with one option. Did you mean {quote(meant)}?")


class _Scores:
    """Reads the cells that hold points."""

    def __init__(self, sheet: CheckedTable, body: Body) -> None:
        rows = [row for issue in body.issues for row in issue.options.values()]
        if body.no_deal:
            rows.append(body.no_deal)
        self._sheet = sheet
        self._numbers = NumberReader.of(sheet.header.grid, (cell for row in rows for cell in row.scores))

    def of_options(self, rows: Sequence[Row]) -> Floats:
        """A row for each option, and a column for each party."""
        cells = [cell for row in rows for cell in row.scores]
        return np.array(each(self._points, cells)).reshape(len(rows), -1)

    def for_no_deal(self, cell: Cell) -> float | None:
        """A party's reserved value, or None if it has none."""
        if cell.is_blank:
            self._sheet.fail(structure.MissingValue, cell, "is blank. Write the points for no deal, or 'none'.")
        return None if cell.text in words.NONE else self._points(cell)

    def _points(self, cell: Cell) -> float:
        if cell.is_blank:
            self._sheet.fail(structure.MissingValue, cell, "is blank. Write the option's points, even if they are 0.")
        try:
            return self._numbers.read(cell)
        except GridError as error:
            self._sheet.report.fail(error.rule, self._sheet.locate(cell), str(error))


def _party(column: PartyColumn, issues: Sequence[Issue], points: Sequence[Floats], reserved: float | None) -> Party:
    functions = []
    for issue, scores in zip(issues, points, strict=True):
        functions.append(Table(dict(zip(issue.values, scores.tolist(), strict=True))))
    utility = Additive(weights=(1.0,) * len(issues), functions=tuple(functions))
    return Party(name=column.name, stem=column.name, utility=utility, reserved=reserved)
