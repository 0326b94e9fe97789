"""A CSV file or a workbook as cells that know their addresses. What the cells mean is for the caller to say."""

from pathlib import PurePath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.cells.cells import Cell, Grid, GridError
from hani_catalog.formats.cells.delimited import read_delimited
from hani_catalog.formats.cells.numbers import NumberReader, is_number, is_score

__all__ = [
    "SUFFIXES",
    "UNREAD_SUFFIXES",
    "WORKBOOK_SUFFIXES",
    "Cell",
    "Grid",
    "GridError",
    "NumberReader",
    "is_number",
    "is_score",
    "read_grids",
]

WORKBOOK_SUFFIXES = (".xlsx", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)
UNREAD_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".numbers")
"""Those of spreadsheets that must be saved in another form."""

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""Starts an `.xls` file, and any Excel file that has a password."""


def read_grids(content: bytes, name: str, encoding: str | None = None) -> list[Grid]:
    """One grid for a text file, or one for each sheet of a workbook that is neither hidden nor empty.

    A text file must be Unicode, unless the user has named its `encoding`: a guess would garble names in silence.

    Raises:
        GridError: The file is empty, damaged or past a limit.
    """
    GridError.within(limits.GRID_BYTES, len(content))
    if content.startswith(_OLD_OFFICE):
        message = "This is an old Excel file, or has a password. Save it as .xlsx, without one."
        raise GridError(message, rule=files.UnsupportedFormat)
    if content.startswith(_ZIP):
        from hani_catalog.formats.cells.workbook import read_workbook  # Slow to import.

        grids = read_workbook(content)
    elif content and PurePath(name).suffix.lower() in WORKBOOK_SUFFIXES:
        raise GridError("This is not a workbook. Save it again from your spreadsheet or, if it is text, call it .csv.")
    else:
        grids = [read_delimited(content, encoding)]
    filled = [grid for grid in grids if grid.rows]
    if not filled:
        raise GridError("This file is empty. Fill it in, or remove it.", rule=files.UnreadableFile)
    return filled
