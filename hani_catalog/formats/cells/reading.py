"""A reading: the role that each filled cell of a table was given, and what a user has said about unclear ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from hani_catalog.formats.cells.cells import Cell, Grid, column_letters
from hani_catalog.support.names import listing, quote, shortened
from hani_catalog.support.terminal import aligned, printable

_WIDEST_CELL = 28


class Role(StrEnum):
    """What a cell was taken for."""

    TITLE = "title"
    HEADING = "heading"
    ISSUE = "issue"
    OPTION = "option"
    POINTS = "points"
    NO_DEAL = "no deal"
    LABEL = "label"
    PASSED_OVER = "passed over"


class Answer(StrEnum):
    """What a user can say that a row, a column or a sheet is."""

    OPTION = "option"
    NO_DEAL = "no deal"
    PARTY = "party"
    PASSED_OVER = "passed over"


@dataclass(frozen=True)
class Answers:
    """What a user has said about a table. A sheet's name is empty in a text file, and positions count from 1."""

    rows: Mapping[tuple[str, int], Answer] = field(default_factory=dict)
    """By sheet and row: an option, no deal, or passed over."""
    columns: Mapping[tuple[str, int], Answer] = field(default_factory=dict)
    """By sheet and column: a party, or passed over."""
    sheets: Mapping[str, Answer] = field(default_factory=dict)
    """By name: passed over."""
    encoding: str | None = None
    """Python's name for the encoding of a text file that is not Unicode, such as `cp1252`."""
    cells: Mapping[tuple[str, int, int], str] = field(default_factory=dict)
    """By sheet, row and column: text that the user has typed over a cell."""

    def retyped(self, grid: Grid) -> Grid:
        """A grid with the user's text in its cells."""
        typed = [Cell(row, column, text, sheet=sheet) for (sheet, row, column), text in self.cells.items()]
        own = [cell for cell in typed if cell.sheet == grid.sheet]
        return grid.with_cells(own) if own else grid


@dataclass(frozen=True)
class Question:
    """A cell that has a problem, and the answers about its row, column or sheet that would settle it."""

    cell: Cell
    about: Literal["row", "column", "sheet"]
    choices: tuple[Answer, ...]


@dataclass
class Reading:
    """A reader fills this in as it goes. A filled cell that it gives no role is passed over."""

    grids: Sequence[Grid] = ()
    answers: Answers = field(default_factory=Answers)
    summary: list[str] = field(default_factory=list)
    """A few lines that say what was read. Make them `printable` before they go to a terminal."""
    questions: list[Question] = field(default_factory=list)
    _roles: dict[tuple[str, int, int], tuple[Role, str]] = field(default_factory=dict)

    def assign(self, role: Role, cells: Iterable[Cell], party: str = "") -> None:
        """Give cells a role. `party` says whose points, or whose heading, they are."""
        for cell in cells:
            if not cell.is_blank:
                self._roles[cell.sheet, cell.row, cell.column] = (role, party)

    def role(self, cell: Cell) -> Role:
        """What a filled cell was taken for."""
        return self._role_and_party(cell)[0]

    def party(self, cell: Cell) -> str:
        """The party to which a cell belongs, if any."""
        return self._role_and_party(cell)[1]

    def _role_and_party(self, cell: Cell) -> tuple[Role, str]:
        return self._roles.get((cell.sheet, cell.row, cell.column), (Role.PASSED_OVER, ""))

    def passed_over(self, rows: bool = True) -> list[str]:
        """A line for the summary that names each sheet, column and row of which nothing was used, if there is any."""
        parts: list[str] = []
        for grid in self.grids:
            parts += self._unused_parts(grid, rows)
        for grid in self.grids[:1]:
            parts += [f"hidden sheet {quote(name)}" for name in grid.hidden_sheets]
        return [f"Passed over: {listing(parts)}."] if parts else []

    def _unused_parts(self, grid: Grid, rows: bool) -> Iterator[str]:
        used = [(row, column) for sheet, row, column in self._roles if sheet == grid.sheet]
        if not used:
            yield f"sheet {quote(grid.sheet)}"
            return
        used_rows = {row for row, _ in used}
        used_columns = {column for _, column in used}
        of_sheet = f" of {quote(grid.sheet)}" if len(self.grids) > 1 else ""
        tops: dict[int, Cell] = {}
        for row in sorted(used_rows):
            for cell in grid.own_cells(row):
                if cell.column not in used_columns:
                    tops.setdefault(cell.column, cell)
        for column, top in sorted(tops.items()):
            yield f"column {column_letters(column)}{of_sheet} ({quote(top.text)})"
        if not rows:
            return
        for row in grid.rows:
            if row not in used_rows and (cells := grid.own_cells(row)):
                yield f"row {row}{of_sheet} ({quote(cells[0].text)})"

    def explained(self) -> list[str]:
        """Each sheet as lines for a terminal, with every filled cell's role after it in brackets."""
        lines = []
        for grid in self.grids:
            if grid.sheet:
                lines.append(f"Sheet {quote(grid.sheet)}")
            columns = sorted({cell.column for cell in grid.cells()})
            table = [["", *map(column_letters, columns)]]
            for row in grid.rows:
                shown = {cell.column: self._explained(cell) for cell in grid.own_cells(row)}
                table.append([str(row), *(shown.get(column, "") for column in columns)])
            lines += [*aligned(table, to_the_right={0}), ""]
        return lines

    def _explained(self, cell: Cell) -> str:
        text = shortened(printable(" ".join(cell.text.split())), _WIDEST_CELL)
        return f"{text} [{self.role(cell)}]"
