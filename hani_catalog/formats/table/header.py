"""Finding a table's header, below whatever titles and notes stand above it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from hani_catalog.formats.grid import Cell, Grid, is_number
from hani_catalog.formats.table import words

_FEWEST_COLUMNS = 4
"""The issue, the option and two parties."""


@dataclass(frozen=True)
class Header:
    grid: Grid
    issue: Cell
    option: Cell
    last_row: int
    """A header may take two rows."""
    headings: dict[int, Cell]
    """Those to the right of the option's, by column."""

    @property
    def body(self) -> list[int]:
        """The rows below it that are not blank."""
        return [row for row in self.grid.rows if row > self.last_row]


def find_headers(grids: Sequence[Grid]) -> list[Header]:
    """The header of each sheet that has one. One that says `Issue` and `Option` comes before any that does not."""
    named = [header for grid in grids if (header := _by_words(grid))]
    return named or [header for grid in grids if (header := _by_shape(grid))]


def _by_words(grid: Grid) -> Header | None:
    for row in grid.rows:
        cells = grid.own_cells(row)
        issue = next((cell for cell in cells if cell.text in words.ISSUE), None)
        option = next((cell for cell in cells if cell.text in words.OPTION), None)
        if issue and option:
            return _header(grid, issue, option)
    return None


def _by_shape(grid: Grid) -> Header | None:
    """In any language, the header is the last row of four or more words before the first row of points."""
    candidate = None
    for row in grid.rows:
        cells = grid.own_cells(row)
        if _has_points(cells):
            return _header(grid, issue=candidate[0], option=candidate[1]) if candidate else None
        if len(cells) >= _FEWEST_COLUMNS:
            candidate = cells
    return None


def _has_points(cells: Sequence[Cell]) -> bool:
    """Whether two numbers stand side by side, after a label."""
    return any(is_number(left) and is_number(right) for left, right in pairwise(cells[1:]))


def _header(grid: Grid, issue: Cell, option: Cell) -> Header:
    last_label = max(issue.column, option.column)

    def headings_in(row: int) -> dict[int, Cell]:
        cells = grid.rows.get(row, {}).items()
        return {column: cell for column, cell in cells if cell.column > last_label}

    row = last_row = issue.row
    headings = headings_in(row)
    below = grid.own_cells(row + 1)
    if len(below) > 1 and all(cell.column > last_label and _is_word(cell) for cell in below):
        # `Points` may span the parties' names, or stand under each.
        last_row = row + 1
        lower = headings_in(last_row).items()
        headings |= {column: cell for column, cell in lower if cell.text not in words.POINTS}
    for column, above in headings_in(row - 1).items():
        if column in headings and headings[column].text in words.POINTS:
            headings[column] = above
    return Header(grid, issue, option, last_row, dict(sorted(headings.items())))


def _is_word(cell: Cell) -> bool:
    return not cell.fault and not is_number(cell)
