"""Finding the tables in a file: one with a column for each party, or one for each role."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from hani_catalog.diagnostics import limits
from hani_catalog.formats.cells import Cell, Grid, is_score
from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import is_skipped, name_in
from hani_catalog.support.names import fold

_LABELS = 2
"""The issue and the option."""
EVERYWHERE = range(limits.GRID_CELLS.most + 1)
_DEFAULT_SHEET = re.compile(r"(sheet|table|tabelle|hoja|feuille?|foglio|blad|planilha|folha|シート|工作表|лист)\d*")
_SETS_OFF = re.compile(r"[:()|–—]|^-$")
_NAME_END = re.compile(r"(['’][sS]?|[:,])$")


@dataclass(frozen=True)
class Layout:
    """Where a table's header is. Its grid holds no other table."""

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

    @cached_property
    def body(self) -> list[int]:
        """The rows below the header that are not blank."""
        return [row for row in self.grid.rows if row > self.last_row]

    @cached_property
    def contents(self) -> dict[int, list[Cell]]:
        """The cells below the header, other than issues and options, by column."""
        contents = defaultdict(list)
        for row in self.body:
            for cell in self.grid.own_cells(row):
                if cell.column not in (self.issue.column, self.option.column):
                    contents[cell.column].append(cell)
        return dict(contents)

    @cached_property
    def titles(self) -> list[Cell]:
        """The cells above the header, from the nearest."""
        above = [row for row in self.grid.rows if row < self.issue.row]
        return [cell for row in reversed(above) for cell in reversed(self.grid.own_cells(row))]

    @cached_property
    def scored(self) -> list[Cell]:
        """The headings of the columns that seem to hold points."""
        headings = []
        for column, heading in self.headings.items():
            cells = self.contents.get(column, [])
            is_other = any(heading.text in each for each in (words.REMARKS, words.TOTAL, words.JOINT))
            if any(map(is_score, cells)) and not (is_other or is_skipped(heading) or self.is_margin(column)):
                headings.append(heading)
        return headings

    @property
    def role_heading(self) -> Cell | None:
        """The heading of the points, if this could be one role's table."""
        if len(self.scored) == 1:
            return self.scored[0]
        called_points = [heading for heading in self.scored if heading.text in words.POINTS]
        return called_points[0] if len(called_points) == 1 else None

    @property
    def names_every_issue(self) -> bool:
        """Whether each option has its issue typed beside it, as in a table that `convert` wrote."""
        return self._options_without_issue == 0

    @property
    def continues_issues(self) -> bool:
        """Whether the first column names an issue once for several options, in a third of the rows or more."""
        return 3 * self._options_without_issue >= len(self.body) > 0

    @cached_property
    def _options_without_issue(self) -> int:
        count = 0
        for row in self.body:
            issue = self.grid.cell(row, self.issue.column)
            has_option = not self.grid.cell(row, self.option.column).is_blank
            if has_option and (issue.is_blank or issue.row != row):
                count += 1
        return count

    def is_margin(self, column: int) -> bool:
        """Whether a column before the options only numbers or describes the rows."""
        if column > self.last_label:
            return False
        heading = self.headings.get(column)
        cells = self.contents.get(column, [])
        if heading is None or words.is_numbering(heading.text) or not any(map(is_score, cells)):
            return True
        return _counts_up(cells)


def find_layouts(grids: Sequence[Grid]) -> list[Layout]:
    """Every table in a file. Those with numbers come before those without, and then those headed `Issue`, `Option`."""
    found = []
    for grid in grids:
        if layout := _layout(grid):
            for part in _side_by_side(layout):
                found += _one_above_another(part)
    with_points = [layout for layout in found if layout.scored] or found
    named = [layout for layout in with_points if layout.is_named]
    for_all_parties = [layout for layout in with_points if len(layout.scored) > 1]
    return named or for_all_parties or with_points


def role_names(layouts: Sequence[Layout]) -> list[Cell] | None:
    """For each role's table, the cell that names the role, or a stand-in for its sheet's name."""
    headings = [layout.role_heading or layout.option for layout in layouts]
    sheets = [replace(heading, typed=heading.sheet, number=None) for heading in headings]
    has_named_sheets = not any(_DEFAULT_SHEET.fullmatch(fold(cell.text)) for cell in sheets)

    candidates = [headings, *_matching_titles(layouts), [layout.issue for layout in layouts]]
    if has_named_sheets:
        # `Buyer's points` on a sheet called `Buyer` is the Buyer's.
        is_in_heading = all(fold(heading.sheet) in fold(heading.text) for heading in headings)
        candidates.insert(0 if is_in_heading else 1, sheets)
    for cells in candidates:
        names = {fold(name_in(cell)) for cell in cells if _is_word(cell) and cell.text not in words.POINTS}
        if len(names - {""}) == len(layouts):
            return _without_shared_words(cells)
    return None


def _without_shared_words(titles: list[Cell]) -> list[Cell]:
    """`Buyer` and `Seller`, of `Role: Buyer` and `Role: Seller`. `Team Red` and `Team Blue` stay as they are."""
    names = [title.text.split() for title in titles]
    before = _shared_start(names)
    if _is_caption(before):
        names = [name[len(before) :] for name in names]
    after = _shared_start([name[::-1] for name in names])
    if _is_caption(after):
        names = [name[: -len(after)] for name in names]
    if not (_is_caption(before) or _is_caption(after)):
        return titles
    trimmed = [_NAME_END.sub("", " ".join(name)) for name in names]
    if len(set(map(fold, trimmed)) - {""}) < len(titles):
        return titles
    return [replace(title, typed=name) for title, name in zip(titles, trimmed, strict=True)]


def _shared_start(names: Sequence[Sequence[str]]) -> list[str]:
    same = takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
    return [column[0] for column in same]


def _is_caption(shared: Sequence[str]) -> bool:
    """Whether these words are no part of a name: they include a colon or the like, or a word such as `points`."""
    return any(word in words.CAPTION or _SETS_OFF.search(word) for word in shared)


def _matching_titles(layouts: Sequence[Layout]) -> list[list[Cell]]:
    """The cells that stand in the same place above every table, from the nearest."""
    by_place = []
    for layout in layouts:
        places = {}
        for row, cells in groupby(layout.titles, key=lambda cell: cell.row):
            for from_right, cell in enumerate(cells):
                places[layout.issue.row - row, from_right] = cell
        by_place.append(places)
    shared = [place for place in by_place[0] if all(place in places for places in by_place)]
    return [[places[place] for places in by_place] for place in shared]


def _layout(grid: Grid) -> Layout | None:
    for row in grid.rows:
        cells = grid.own_cells(row)
        issue = next((cell for cell in cells if cell.text in words.ISSUE), None)
        option = next((cell for cell in cells if cell.text in words.OPTION), None)
        if issue and option:
            return _with_headings(grid, issue, option)
    return _by_shape(grid, parties=2) or _by_shape(grid, parties=1)


def _by_shape(grid: Grid, parties: int) -> Layout | None:
    """Under any headings or none, the first two columns are the issue and the option."""
    row = _row_above_points(grid, parties)
    if row is None:
        return None
    used = {column for number, cells in grid.rows.items() if number >= row for column in cells}
    columns = [column for column in sorted(used) if not words.is_numbering(grid.cell(row, column).text)]
    has_spare_column = len(columns) > _LABELS + parties
    if has_spare_column and _counts_up(grid.cell(below, columns[0]) for below in grid.rows if below > row):
        columns.pop(0)
    if len(columns) < _LABELS + parties:
        return None
    # A heading may be merged across both.
    issue, option = (replace(grid.cell(row, column), row=row, column=column) for column in columns[:_LABELS])
    return replace(_with_headings(grid, issue, option), is_named=False)


def _row_above_points(grid: Grid, parties: int) -> int | None:
    """Find the first row with a number for each party, and give the nearest row that has words above them."""
    above: list[int] = []
    for row in grid.rows:
        numbers = {cell.column for cell in grid.own_cells(row)[1:] if is_score(cell)}
        if len(numbers) >= parties:
            for candidate in reversed(above):
                names = [cell for cell in grid.own_cells(candidate) if cell.column in numbers and _is_word(cell)]
                if len(names) >= parties:
                    return candidate
            above = []  # Those were titles, such as `Class,3,Year,2027`.
        else:
            above.append(row)
    return None


def _with_headings(grid: Grid, issue: Cell, option: Cell) -> Layout:
    labels = (issue.column, option.column)

    def headings_in(row: int) -> dict[int, Cell]:
        return {column: cell for column, cell in grid.rows.get(row, {}).items() if cell.column not in labels}

    row = last_row = issue.row
    headings = headings_in(row)
    below = grid.own_cells(row + 1)
    if _is_second_header_row(below, labels):
        last_row = row + 1
        # The second row has the parties' names if the first, with a word such as `Points`, cannot tell them apart.
        upper = {grid.cell(row, cell.column).text for cell in below} - {""}
        if len(upper) < len(below):
            headings |= {cell.column: cell for cell in below if cell.text not in words.POINTS}
    # Or the names stand in the row above.
    texts = [heading.text for heading in headings.values()]
    is_one_word = len(set(texts)) == 1 < len(texts)
    for column, above in headings_in(row - 1).items():
        if column in headings and (is_one_word or headings[column].text in words.POINTS):
            headings[column] = above
    return Layout(grid, issue, option, last_row, dict(sorted(headings.items())))


def _is_second_header_row(cells: Sequence[Cell], label_columns: Sequence[int]) -> bool:
    return len(cells) > 1 and all(cell.column not in label_columns and _is_word(cell) for cell in cells)


def _side_by_side(layout: Layout) -> list[Layout]:
    """A table for each time that the headings of the issue and the option come again, further right."""
    grid, row = layout.grid, layout.issue.row
    labels = (layout.issue, layout.option)
    after_issue = (layout.option, grid.cell(row, layout.option.column + 1))
    shifts = [0]
    for cell in grid.own_cells(row):
        shift = cell.column - layout.issue.column
        is_far_enough = shift > shifts[-1] + _LABELS and len(shifts) <= limits.PARTIES.most
        # Each role's name may stand where `Issue` would.
        if is_far_enough and (_repeats(labels, grid, row, shift) or _repeats(after_issue, grid, row, shift)):
            shifts.append(shift)
    if len(shifts) == 1:
        return [layout]
    left = min(grid.rows[row])
    edges = [1, *(left + shift for shift in shifts[1:]), EVERYWHERE.stop]
    parts = []
    for shift, (start, stop) in zip(shifts, pairwise(edges), strict=True):
        parts.append(_moved(layout, grid.part(EVERYWHERE, range(start, stop)), row, shift))
    return parts


def _one_above_another(layout: Layout) -> list[Layout]:
    """A table for each time that one role's header comes again, further down, with the first issue below it."""
    headers = [layout.issue.row, *_restarts(layout)] if layout.role_heading else []
    if not 1 < len(headers) <= limits.PARTIES.most:
        return [layout]
    with_points = sorted({cell.row for cells in layout.contents.values() for cell in cells if is_score(cell)})
    starts = [max((row + 1 for row in with_points if row < header), default=header) for header in headers[1:]]
    parts = []
    for header, (start, stop) in zip(headers, pairwise([1, *starts, EVERYWHERE.stop]), strict=True):
        parts.append(_moved(layout, layout.grid.part(range(start, stop), EVERYWHERE), header, shift=0))
    return parts


def _restarts(layout: Layout) -> Iterator[int]:
    issues = [fold(layout.grid.cell(row, layout.issue.column).text) for row in layout.body]
    for row, next_issue in zip(layout.body, issues[1:], strict=False):
        if next_issue == issues[0] and _repeats((layout.issue, layout.option), layout.grid, row, shift=0):
            yield row


def _repeats(headings: Sequence[Cell], grid: Grid, row: int, shift: int) -> bool:
    for heading in headings:
        if heading.is_blank or grid.cell(row, heading.column + shift).text.casefold() != heading.text.casefold():
            return False
    return True


def _moved(layout: Layout, grid: Grid, row: int, shift: int) -> Layout:
    """The layout of a table whose header is like this one's, in another row or `shift` columns to the right."""
    issue, option = (grid.cell(row, label.column + shift) for label in (layout.issue, layout.option))
    return replace(_with_headings(grid, issue, option), is_named=layout.is_named)


def _counts_up(cells: Iterable[Cell]) -> bool:
    return all(cell.text == str(count) for count, cell in enumerate(cells, 1))


def _is_word(cell: Cell) -> bool:
    return not cell.fault and not is_score(cell)
