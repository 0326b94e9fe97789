"""Telling a points table, however faulty, from a file of map points or marks that merely has its name."""

from collections.abc import Sequence

from hani_catalog.diagnostics.folder import Folder, Refusal, stem_of
from hani_catalog.formats.cells import Grid, GridError, read_grids
from hani_catalog.formats.points import words
from hani_catalog.formats.points.layout import Layout, find_layouts
from hani_catalog.support.names import fold
from hani_catalog.support.text import decoded

_HEAD_BYTES = 20_000


def shows_signs(folder: Folder, name: str) -> bool:
    """Whether a file has a points table's words or layout. One that cannot be opened goes by having metadata."""
    grids = _grids(folder.files[name], name)
    if grids is None:
        return not folder.has_subfolders and any(stem_of(other) == "_info" for other in folder.files)
    return any(map(_has_own_words, grids)) or any(map(_is_telling, find_layouts(grids)))


def has_table_headings(content: bytes | Refusal, name: str) -> bool:
    """Whether a file is headed as a points table is, with points below. No table of results is."""
    layouts = find_layouts(_grids(content, name) or [])
    return any(layout.is_named and layout.scored and _is_telling(layout) for layout in layouts)


def _grids(content: bytes | Refusal, name: str) -> Sequence[Grid] | None:
    if isinstance(content, Refusal):
        return None
    attempts = [content]
    if name.lower().endswith(".csv"):
        # The header shows even in a file that is too long, or in another encoding.
        attempts.append(decoded(content[:_HEAD_BYTES], "replace").encode())
    for data in attempts:
        try:
            return read_grids(data, name)
        except GridError:
            continue
    return None


def _has_own_words(grid: Grid) -> bool:
    for row in grid.rows:
        texts = [cell.text for cell in grid.own_cells(row)[:2]]
        if any(text in words.NO_DEAL for text in texts):
            return True
        # A table that is pasted into one column keeps its header's words.
        if texts and fold(texts[0][:60]).startswith("issueoption"):
            return True
    return False


def _is_telling(layout: Layout) -> bool:
    """`Item,Value` heads many a list, and so do any four words."""
    if layout.is_named and (len(layout.headings) >= 2 or "issue" in fold(layout.issue.text)):
        return True
    return len(layout.headings) >= 2 and _continues_issues(layout)


def _continues_issues(layout: Layout) -> bool:
    """Whether the first column names an issue once for several options, in a third of the rows or more."""
    continued = 0
    for row in layout.body:
        issue = layout.grid.cell(row, layout.issue.column)
        option = layout.grid.cell(row, layout.option.column)
        if not option.is_blank and (issue.is_blank or issue.row != row):
            continued += 1
    return 3 * continued >= len(layout.body) > 0
