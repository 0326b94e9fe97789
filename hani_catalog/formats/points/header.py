"""Finding a table's header, below whatever titles and notes stand above it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hani_catalog.formats.cells import Cell, Grid, is_number
from hani_catalog.formats.points import words

_FEWEST_PARTIES = 2
_FEWEST_COLUMNS = 2 + _FEWEST_PARTIES


@dataclass(frozen=True)
class Header:
    grid: Grid
    issue: Cell
    option: Cell
    last_row: int
    """A header may take two rows."""
    headings: dict[int, Cell]
    """All but the issue's and the option's, by column."""
    is_named: bool = True
    """Whether its words say which columns hold the issues and the options."""

    @property
    def last_label(self) -> int:
        """The column after which the points usually start."""
        return max(self.issue.column, self.option.column)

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
    """Under any headings or none, the first two columns are the issue and the option."""
    row = _row_above_points(grid)
    if row is None:
        return None
    used = {column for number, cells in grid.rows.items() if number >= row for column in cells}
    columns = [column for column in sorted(used) if not words.is_numbering(grid.cell(row, column).text)]
    if len(columns) < _FEWEST_COLUMNS:
        return None
    # A heading may be merged across both.
    issue, option = (replace(grid.cell(row, column), row=row, column=column) for column in columns[:2])
    return replace(_header(grid, issue, option), is_named=False)


def _row_above_points(grid: Grid) -> int | None:
    """The last row with words over two numbers of the first row that has as many."""
    above: list[int] = []
    for row in grid.rows:
        numbers = [cell.column for cell in grid.own_cells(row)[1:] if is_number(cell)]
        if len(numbers) < _FEWEST_PARTIES:
            above.append(row)
            continue
        for candidate in reversed(above):
            names = [cell for cell in grid.own_cells(candidate) if cell.column in numbers and _is_word(cell)]
            if len(names) >= _FEWEST_PARTIES:
                return candidate
        return None
    return None


def _header(grid: Grid, issue: Cell, option: Cell) -> Header:
    labels = (issue.column, option.column)

    def headings_in(row: int) -> dict[int, Cell]:
        return {column: cell for column, cell in grid.rows.get(row, {}).items() if cell.column not in labels}

    row = last_row = issue.row
    headings = headings_in(row)
    below = grid.own_cells(row + 1)
    if len(below) > 1 and all(cell.column not in labels and _is_word(cell) for cell in below):
        last_row = row + 1
        # The second row has the parties' names if the first, with a word such as `Points`, cannot tell them apart.
        upper = {grid.cell(row, cell.column).text for cell in below} - {""}
        if len(upper) < len(below):
            headings |= {cell.column: cell for cell in below if cell.text not in words.POINTS}
    for column, above in headings_in(row - 1).items():
        if column in headings and headings[column].text in words.POINTS:
            headings[column] = above
    return Header(grid, issue, option, last_row, dict(sorted(headings.items())))


def _is_word(cell: Cell) -> bool:
    return not cell.fault and not is_number(cell)
