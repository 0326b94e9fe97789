"""Finding where each party's points are: in a column of one table, or in a table of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Abandoned, each
from hani_catalog.diagnostics.rules import structure
from hani_catalog.diagnostics.rules.table_files import TableLayout
from hani_catalog.formats.cells import Cell, Grid
from hani_catalog.formats.cells.reading import Answer, Question, Reading, Role
from hani_catalog.formats.points import words
from hani_catalog.formats.points.columns import PartyColumn, confirmed, party_columns, role_column
from hani_catalog.formats.points.guarding import SKIP
from hani_catalog.formats.points.layout import EVERYWHERE, Layout, find_layouts, role_names
from hani_catalog.formats.points.questions import TableReport
from hani_catalog.formats.points.rows import Body, IssueRows, Row
from hani_catalog.formats.points.surroundings import (
    check_above_header,
    check_hidden,
    check_remarks,
    check_rival_sheets,
    check_role_sheets,
)
from hani_catalog.support.names import fold, listing, quote


@dataclass(frozen=True)
class Side:
    """Where one party's points are. Its issues and options are in the same order as every other party's."""

    party: PartyColumn
    layout: Layout
    issues: Sequence[IssueRows]
    no_deal: Row | None

    def cell(self, row: Row) -> Cell:
        """This party's cell in a row."""
        return row.scores[self.party.column]

    @property
    def rows(self) -> list[Row]:
        """The rows with points, with that for no deal last."""
        options = [row for issue in self.issues for row in issue.options.values()]
        return [*options, self.no_deal] if self.no_deal else options


def find_sides(table: TableReport) -> list[Side]:
    """Each party's side of the file, in order. Their cells get their roles in the reading."""
    layouts = _choose_layouts(table)
    table.report.places["space",] = table.locate(layouts[0].issue)
    for layout in layouts:
        _assign_header(table.reading, layout)
        check_hidden(table, layout)
    if len(layouts) == 1:
        sides = _all_parties(table, layouts[0])
        check_above_header(table, layouts[0], [side.party.column for side in sides])
        check_rival_sheets(table, layouts[0])
    else:
        sides = _each_role(table, layouts)
    if not any(side.no_deal for side in sides) and not table.report.failed:
        check_remarks(table)
    return sides


def _choose_layouts(table: TableReport) -> list[Layout]:
    """One table for all the parties, or one for each role."""
    reading = table.reading
    wanted = [grid for grid in reading.grids if reading.answers.sheets.get(grid.sheet) is not Answer.PASSED_OVER]
    layouts = find_layouts([_without_unwanted_columns(reading, grid) for grid in wanted])
    if not layouts:
        advice = "Above the points, write 'Issue', 'Option' and the name of each party, each in its own column."
        table.report.fail(TableLayout, Location(table.path), f"There is no header row. {advice}")
    chosen = [layout for layout in layouts if fold(layout.grid.sheet) == "points"] or layouts
    if len(chosen) == 1 or all(layout.role_heading for layout in chosen):
        table.report.within(limits.PARTIES, len(chosen), table.locate(chosen[-1].issue))
        return chosen
    sheets = dict.fromkeys(layout.grid.sheet for layout in chosen)
    if len(sheets) == 1:
        advice = "Make one with a column for each party, or give each role's a single column of points."
        table.fail(TableLayout, chosen[1].issue, f"starts a second table. {advice}")
    for layout in chosen:
        table.reading.questions.append(Question(layout.issue, "sheet", (Answer.PASSED_OVER,)))
    message = f"The sheets {listing([quote(sheet) for sheet in sheets])} each hold a table."
    table.report.fail(TableLayout, Location(table.path), f"{message} Call the one to read 'Points'.")


def _without_unwanted_columns(reading: Reading, grid: Grid) -> Grid:
    """Such a column may stand where the issues or the options would be looked for."""
    unwanted = set()
    for (sheet, column), answer in reading.answers.columns.items():
        if sheet == grid.sheet and answer is Answer.PASSED_OVER:
            unwanted.add(column)
    if not unwanted:
        return grid
    return grid.part(EVERYWHERE, {column for cells in grid.rows.values() for column in cells} - unwanted)


def _all_parties(table: TableReport, layout: Layout) -> list[Side]:
    columns = party_columns(table, layout)
    body = _body(table, layout, columns)
    parties = confirmed(table, layout, columns, body.no_deal.scores if body.no_deal else None)
    sides = [Side(party, layout, body.issues, body.no_deal) for party in parties]
    for side in sides:
        _assign_side(table.reading, side)
    return sides


def _body(table: TableReport, layout: Layout, columns: Sequence[PartyColumn]) -> Body:
    body = Body(table, layout, columns)
    if not body.issues and not table.report.failed:
        table.fail(TableLayout, layout.option, "has no options below it. Add a row for each, with its points.")
    if body.issues and not layout.is_named and all(len(issue.options) == 1 for issue in body.issues):
        advice = "Give each option a row and each party a column, after two columns headed 'Issue' and 'Option'."
        table.fail(TableLayout, layout.issue, f"seems to head the issues, but none has a second option. {advice}")
    return body


def _each_role(table: TableReport, layouts: Sequence[Layout]) -> list[Side]:
    names = role_names(layouts)
    if names is None:
        advice = "Write each role's name above its table, or as the name of its sheet."
        table.fail(TableLayout, layouts[1].issue, f"starts a second table, but nothing says whose it is. {advice}")
    sides = []
    for layout, name in zip(layouts, names, strict=True):
        column = role_column(table, layout, name)
        body = _body(table, layout, [column])
        table.reading.assign(Role.HEADING, [name], column.name)
        sides.append(Side(column, layout, body.issues, body.no_deal))
    for side in sides:
        _assign_side(table.reading, side)
    if table.report.failed:
        raise Abandoned  # A row that is in doubt would be reported again, as missing.
    with_no_deal = next((side for side in sides if side.no_deal), None)
    for side in sides:
        if with_no_deal and not side.no_deal:
            lack = f"heads a table with no row for no deal, although {quote(with_no_deal.party.name)} has one."
            table.add(structure.MissingValue, side.party.heading, f"{lack} Add 'No deal', with its points or 'none'.")
    options = {row.option.text for issue in sides[0].issues for row in issue.options.values()}
    check_role_sheets(table, layouts, options)
    return [sides[0], *each(lambda side: _in_order_of(table, sides[0], side), sides[1:])]


def _in_order_of(table: TableReport, first: Side, side: Side) -> Side:
    """A role's table with the first role's names and order. Each may list the options from its own best."""
    own = {issue.name: issue for issue in side.issues}
    labels = [{issue.name: issue.cell for issue in each_side.issues} for each_side in (first, side)]
    issue_names = _matched(table, first, side, *labels)

    def in_order(issue: IssueRows) -> IssueRows:
        other = own[issue_names[issue.name]]
        labels = [{name: row.option for name, row in each_issue.options.items()} for each_issue in (issue, other)]
        names = _matched(table, first, side, *labels)
        return IssueRows(issue.name, other.cell, {name: other.options[names[name]] for name in issue.options})

    return Side(side.party, side.layout, each(in_order, first.issues), side.no_deal)


def _matched(
    table: TableReport, first: Side, side: Side, ours: dict[str, Cell], theirs: dict[str, Cell]
) -> dict[str, str]:
    """For each of the first role's names, the other role's spelling of it. Gives up if either has one too many."""
    by_key = {words.issue_key(name): name for name in theirs}
    found, missing = {}, []
    for name, cell in ours.items():
        if name in theirs:
            found[name] = name
        elif words.issue_key(name) in by_key:
            found[name] = by_key[words.issue_key(name)]
        else:
            missing.append(cell)
    taken = set(found.values())
    if len(taken) == len(ours) == len(theirs):
        return found

    cells, lacking = [cell for name, cell in theirs.items() if name not in taken], first
    if not cells:
        # If none is missing either, two of the first role's names differ only in their spelling.
        cells, lacking = missing or list(ours.values())[:1], side
    for cell in cells:
        lack = f"says {quote(cell.text)}, which the table of {quote(lacking.party.name)} lacks."
        message = f"{lack} Give every role the same issues and options, or write {SKIP} after it."
        table.ask_row(structure.IssueMismatch, cell, message, (Answer.NO_DEAL, Answer.PASSED_OVER))
    raise Abandoned


def _assign_header(reading: Reading, layout: Layout) -> None:
    reading.assign(Role.TITLE, layout.titles)
    labels = {layout.issue.column, layout.option.column}
    for row in range(layout.issue.row, layout.last_row + 1):
        reading.assign(Role.HEADING, [layout.grid.cell(row, column) for column in labels])
    for column, cells in layout.contents.items():
        if layout.is_margin(column):
            reading.assign(Role.LABEL, [*cells, layout.grid.cell(layout.issue.row, column)])


def _assign_side(reading: Reading, side: Side) -> None:
    name, layout = side.party.name, side.layout
    header = [layout.grid.cell(row, side.party.column) for row in range(layout.issue.row, layout.last_row + 1)]
    reading.assign(Role.HEADING, [side.party.heading, *header], name)
    for issue in side.issues:
        rows = issue.options.values()
        reading.assign(Role.ISSUE, [issue.cell])
        reading.assign(Role.OPTION, [row.option for row in rows])
        reading.assign(Role.POINTS, [side.cell(row) for row in rows], name)
    if side.no_deal:
        reading.assign(Role.NO_DEAL, [side.no_deal.issue, side.no_deal.option])
        reading.assign(Role.NO_DEAL, [side.cell(side.no_deal)], name)
