"""Cells, the grid that holds them, and what can be wrong with either."""

import datetime
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from hani_catalog.diagnostics.limits import Limit
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.rules import files
from hani_catalog.diagnostics.rules.base import Rule


def column_letters(column: int) -> str:
    """A column's name in a spreadsheet: `A` for 1, and `AA` for 27."""
    letters = ""
    while column:
        column, position = divmod(column - 1, len(ascii_uppercase))
        letters = ascii_uppercase[position] + letters
    return letters


@dataclass(frozen=True, slots=True)
class Cell:
    """One cell. Rows and columns count from 1, as in a spreadsheet."""

    row: int
    column: int
    typed: str = ""
    """What it shows, spaces and all. A workbook's 0.1 may show as `10%`."""
    number: float | None = None
    """What a workbook stores, if that is a number. In a text file, every cell is text."""
    fault: str = ""
    """Why its value is unknown, worded to follow its address: "holds a formula with no stored value. …"."""
    sheet: str = ""
    date: datetime.date | None = None
    """What a workbook stores, if that is a date."""
    time: datetime.time | None = None
    """What a workbook stores, if that is a time of day."""
    is_as_shown: bool = True
    """False if its format is not understood. Its text is then the bare number, date or time."""
    is_struck: bool = False
    """Whether a workbook draws a line through it."""

    @property
    def text(self) -> str:
        """What it shows, without the spaces around it."""
        return self.typed.strip()

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing in it. One with a fault is not blank, though it may have no text."""
        return not self.text and not self.fault and self.number is None

    @property
    def address(self) -> str:
        """Such as `C4`."""
        return f"{column_letters(self.column)}{self.row}"

    def locate(self, path: str) -> Location:
        """This cell, in the file at `path`."""
        name = f"{self.sheet}!{self.address}" if self.sheet else self.address
        return Location(path, self.row, self.column, cell=name)


@dataclass(frozen=True)
class Grid:
    """One sheet."""

    rows: Mapping[int, Mapping[int, Cell]]
    """By row and then column, in order, without blank cells or blank rows.

    A merged cell stands at each place that it covers, and keeps the row and column of its first.
    """
    sheet: str = ""
    """Its name, in a workbook."""
    separator: str = ""
    """A comma, a semicolon or a tab, in a text file."""
    records: Sequence[Sequence[str]] = ()
    """Every row of a text file as it was typed, blank or not. In a long file these are much quicker than cells."""
    hidden_rows: frozenset[int] = frozenset()
    """The rows that are hidden or filtered out, and have something in them. Their cells are in `rows` too."""
    hidden_columns: frozenset[int] = frozenset()
    """Likewise for columns."""
    hidden_sheets: tuple[str, ...] = ()
    """The names of the workbook's hidden sheets, which are not read."""

    def cell(self, row: int, column: int) -> Cell:
        """The cell at a place, which may be blank."""
        return self.rows.get(row, {}).get(column) or Cell(row, column, sheet=self.sheet)

    def own_cells(self, row: int) -> list[Cell]:
        """The cells that start in a row, so that a merged one counts once."""
        return [cell for column, cell in self.rows.get(row, {}).items() if (cell.row, cell.column) == (row, column)]

    def cells(self) -> Iterator[Cell]:
        """Every filled cell once, row by row."""
        for row in self.rows:
            yield from self.own_cells(row)

    def with_cells(self, cells: Iterable[Cell]) -> "Grid":
        """The grid with these cells in place of its own. One that replaces a merged cell covers as much."""
        new = {(cell.row, cell.column): cell for cell in cells}
        places = dict(new)
        for row, old_cells in self.rows.items():
            for column, old in old_cells.items():
                places.setdefault((row, column), new.get((old.row, old.column), old))
        rows: dict[int, dict[int, Cell]] = {}
        for (row, column), cell in sorted(places.items()):
            if not cell.is_blank:
                rows.setdefault(row, {})[column] = cell
        return replace(self, rows=rows, records=())

    def part(self, rows: Container[int], columns: Container[int]) -> "Grid":
        """The cells in these rows and columns, at the same addresses."""
        kept = {}
        for row, cells in self.rows.items():
            if row in rows and (inside := {column: cell for column, cell in cells.items() if column in columns}):
                kept[row] = inside
        return replace(self, rows=kept, records=())


class GridError(ValueError):
    """A file or a cell cannot be read. The message says why, and what to do."""

    def __init__(self, message: str, cell: Cell | None = None, rule: type[Rule] = files.Syntax) -> None:
        super().__init__(message)
        self.cell = cell
        self.rule = rule

    @classmethod
    def within(cls, limit: Limit, count: int, advice: str = "Keep only the table in this file.") -> None:
        """Refuse a count that is past its limit."""
        if count > limit.most:
            raise cls(f"{limit.refusal(count)} {advice}", rule=files.OverLimit)

    def locate(self, path: str) -> Location:
        """Where the fault is, in the file at `path`."""
        return self.cell.locate(path) if self.cell else Location(path)
