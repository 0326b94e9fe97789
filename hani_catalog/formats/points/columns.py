"""Which columns of a table hold a party's points."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NoReturn

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.diagnostics.rules.table_files import TableLayout, TableTotals
from hani_catalog.formats.cells import Cell, is_number
from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import name_in
from hani_catalog.formats.points.header import Header
from hani_catalog.support.names import quote

_SPLIT_ADVICE = "If a comma has split a cell, put that cell in double quotes."


@dataclass(frozen=True)
class CheckedTable:
    """A table, and the report to which its faults go."""

    report: Report
    path: str
    header: Header

    def locate(self, cell: Cell) -> Location:
        """Where a cell is, for a problem."""
        return cell.locate(self.path)

    def add(self, rule: type[Rule], cell: Cell, message: str) -> None:
        """Report a cell, in words that follow its address."""
        self.report.add(rule, self.locate(cell), f"Cell {cell.address} {message}")

    def fail(self, rule: type[Rule], cell: Cell, message: str) -> NoReturn:
        """Report a cell, and give up on the part being read."""
        self.report.fail(rule, self.locate(cell), f"Cell {cell.address} {message}")

    def name(self, cell: Cell) -> str:
        """The name of a party, an issue or an option."""
        if cell.fault:
            self.fail(TableLayout, cell, cell.fault)
        name = name_in(cell)
        self.report.within(limits.NAME, len(name), self.locate(cell), "Shorten it.")
        return name


@dataclass(frozen=True)
class PartyColumn:
    name: str
    column: int
    heading: Cell


def party_columns(sheet: CheckedTable) -> list[PartyColumn]:
    """The parties, from left to right."""
    header = sheet.header
    contents = _contents(header)
    parties: dict[str, PartyColumn] = {}
    for column in sorted({*header.headings, *contents}):
        heading = header.headings.get(column)
        if column < header.last_label and _is_margin(heading, contents[column]):
            continue
        if heading is None:
            _check_unheaded(sheet, contents[column])
        elif heading.column != column and not contents[column]:
            continue  # One party's cells are merged across two columns.
        elif _holds_points(sheet, heading, contents[column]):
            party = PartyColumn(sheet.name(heading), column, heading)
            if parties.setdefault(party.name, party) is not party:
                sheet.fail(TableLayout, heading, f"names a second party {quote(party.name)}. Give each its own name.")
            sheet.report.within(limits.PARTIES, len(parties), sheet.locate(heading))
    if len(parties) < 2:
        message = "should be followed by a column of points for each of at least two parties, under its name."
        sheet.fail(files.TooFewParties, header.option, message)
    return list(parties.values())


def _contents(header: Header) -> defaultdict[int, list[Cell]]:
    """The cells below the header, other than issues and options, by column."""
    contents = defaultdict(list)
    for row in header.body:
        for cell in header.grid.own_cells(row):
            if cell.column not in (header.issue.column, header.option.column):
                contents[cell.column].append(cell)
    return contents


def _is_margin(heading: Cell | None, cells: list[Cell]) -> bool:
    """Whether a column before the options only numbers or describes the rows."""
    if heading is None or words.is_numbering(heading.text) or not any(map(is_number, cells)):
        return True
    return [cell.text for cell in cells] == [str(count) for count in range(1, len(cells) + 1)]


def _check_unheaded(sheet: CheckedTable, cells: list[Cell]) -> None:
    """Words in the margin do no harm, but a number there may be someone's points."""
    for cell in filter(is_number, cells):
        advice = "Name the party above it, or remove it."
        if sheet.header.grid.separator == ",":
            advice = f"{advice} {_SPLIT_ADVICE}"
        sheet.fail(TableLayout, cell, f"holds a number, in a column with no heading. {advice}")


def _holds_points(sheet: CheckedTable, heading: Cell, cells: list[Cell]) -> bool:
    label = quote(heading.text)
    if heading.text in words.REMARKS:
        if sheet.header.grid.separator == ",":
            for cell in filter(is_number, cells):
                sheet.add(TableLayout, cell, f"holds only a number, under {label}. Add a word. {_SPLIT_ADVICE}")
        return False
    if heading.text in words.WEIGHTS:
        message = "heads weights, but points are only added up. Multiply the points by them, and remove the column."
        sheet.fail(TableLayout, heading, message)
    if heading.text in words.TOTAL or heading.text in words.JOINT:
        sheet.add(TableTotals, heading, f"says {label}, so its column is left out. If it is a party, rename it.")
        return False
    if heading.text in words.ISSUE and any(cell.text in words.OPTION for cell in sheet.header.headings.values()):
        sheet.fail(TableLayout, heading, "starts a second table. Make one, with a column of points for each party.")
    has_numbers = any(is_number(cell) or cell.fault or cell.text.startswith("=") for cell in cells)
    if cells and not has_numbers:
        sheet.add(structure.UnusedKey, heading, "heads a column with no numbers, which is left out. Call it 'Notes'.")
        return False
    return True
