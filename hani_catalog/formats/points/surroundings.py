"""What a file holds besides its table, and that may have been meant to count: hidden cells, titles and other sheets."""

from collections.abc import Sequence

from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.rules.table_files import TableDoubt, TableLayout
from hani_catalog.formats.cells import Cell, Grid, is_score
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.formats.cells.reading import Answer, Question, Role
from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import SKIP, is_skipped
from hani_catalog.formats.points.layout import Layout, find_layouts
from hani_catalog.formats.points.questions import TableReport
from hani_catalog.support.names import fold, quote


def check_hidden(table: TableReport, layout: Layout) -> None:
    """What is hidden may be an old version, a secret, or only filtered out, so its author must say."""
    grid = layout.grid
    answers = table.reading.answers
    advice = f"Unhide it if it counts. If not, delete it, or write {SKIP} after its"
    for row in sorted(grid.hidden_rows & grid.rows.keys()):
        cells = grid.own_cells(row)
        is_settled = (grid.sheet, row) in answers.rows or any(map(is_skipped, cells))
        if cells and not is_settled:
            rule = TableLayout if row > layout.last_row else TableDoubt
            table.ask_row(rule, cells[0], f"is in row {row}, which is hidden. {advice} option.")
    labels = {layout.issue.column: [layout.issue], layout.option.column: [layout.option]}
    for column in sorted(grid.hidden_columns):
        cells = labels.get(column) or layout.contents.get(column, [])
        is_settled = (grid.sheet, column) in answers.columns or is_skipped(grid.cell(layout.issue.row, column))
        if cells and not is_settled:
            rule = TableLayout if column in labels or any(map(is_score, cells)) else TableDoubt
            message = f"is in column {column_letters(column)}, which is hidden. {advice} heading."
            table.ask_column(rule, Cell(layout.issue.row, column, sheet=grid.sheet), message)


def check_above_header(table: TableReport, layout: Layout, columns: Sequence[int]) -> None:
    """A row above the header is a title, unless it has a number for every party."""
    grid = layout.grid
    labels = []
    for row in sorted({cell.row for cell in layout.titles}):
        label = grid.own_cells(row)[0]
        is_scored = all(is_score(grid.cell(row, column)) for column in columns)
        if is_scored and table.row_answer(row, label) is not Answer.PASSED_OVER:
            labels.append(label)
    for label in labels:
        may_be_title = len(labels) == 1 and not words.speaks_of_no_deal(label.text)
        advice = f"Move the row below the header if it should count, or else write {SKIP} after this."
        message = f"starts a row above the header (row {layout.issue.row}) with a number for each party. {advice}"
        table.ask_row(TableDoubt if may_be_title else TableLayout, label, message, (Answer.PASSED_OVER,))


def check_remarks(table: TableReport) -> None:
    """Without a row for no deal, its points may be in a title, a heading, a note or another sheet."""
    reading = table.reading
    for grid in reading.grids:
        if grid.sheet in reading.answers.sheets:
            continue
        for cell in grid.cells():
            if _is_remark(table, cell) and words.speaks_of_no_deal(cell.text) and _has_number_nearby(table, grid, cell):
                advice = "Put the points in a row 'No deal' below the options, or 'none' if there are none."
                choices = () if reading.role(cell) is Role.HEADING else (Answer.PASSED_OVER,)
                table.ask_row(TableDoubt, cell, f"speaks of no deal, but no row gives its points. {advice}", choices)


def _is_remark(table: TableReport, cell: Cell) -> bool:
    return table.reading.role(cell) in (Role.TITLE, Role.HEADING, Role.PASSED_OVER)


def _has_number_nearby(table: TableReport, grid: Grid, label: Cell) -> bool:
    """Whether a remark has a number in it, after it or below it, and has no mark or answer."""
    row = grid.own_cells(label.row)
    if table.row_answer(label.row, label) or any(map(is_skipped, row)):
        return False
    nearby = [cell for cell in row if cell.column >= label.column]
    if is_score(below := grid.cell(label.row + 1, label.column)):
        nearby.append(below)
    unread = [cell.text for cell in nearby if _is_remark(table, cell)]
    return any(map(str.isdigit, "".join(unread)))


def check_rival_sheets(table: TableReport, layout: Layout) -> None:
    """A table that is headed `Issue` and `Option` is preferred to one in other words, which may be the newer."""
    if fold(layout.grid.sheet) == "points":
        return
    for grid in table.reading.grids:
        if grid.sheet == layout.grid.sheet or grid.sheet in table.reading.answers.sheets:
            continue
        for rival in find_layouts([grid])[:1]:
            if len(rival.scored) > 1 and rival.continues_issues:
                fault = f"seems to start a points table, but only the sheet {quote(layout.grid.sheet)} is read."
                table.add(TableDoubt, rival.issue, f"{fault} Call the one to read 'Points'.")
                table.reading.questions.append(Question(rival.issue, "sheet", (Answer.PASSED_OVER,)))


def check_role_sheets(table: TableReport, layouts: Sequence[Layout], options: set[str]) -> None:
    """With a sheet for each role, a sheet that is not read may be one more role's."""
    used = {layout.grid.sheet for layout in layouts}
    if len(used) == 1:
        return
    for grid in table.reading.grids:
        if grid.sheet in used or grid.sheet in table.reading.answers.sheets:
            continue
        cells = list(grid.cells())
        if options <= {cell.text for cell in cells} and sum(map(is_score, cells)) >= len(options):
            advice = "If it is a role's, give it the same headings as the others."
            table.add(TableDoubt, cells[0], f"starts a sheet that scores every option, but is passed over. {advice}")
            table.reading.questions.append(Question(cells[0], "sheet", (Answer.PASSED_OVER,)))
    for sheet in layouts[0].grid.hidden_sheets:
        if sheet not in table.reading.answers.sheets:
            message = f"The sheet {quote(sheet)} is hidden, and is not read. If it is a role's, unhide it."
            table.report.add(TableDoubt, Location(table.path), message)
