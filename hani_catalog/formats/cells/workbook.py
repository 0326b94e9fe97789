"""Excel and OpenDocument workbooks.

Calamine reads the values. It sets aside memory for whatever size a file claims, and takes a formula with no stored
value for a blank, so each file is surveyed first.
"""

import datetime
import io
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from hani_catalog.diagnostics import limits
from hani_catalog.formats.cells.cells import Cell, Grid, GridError
from hani_catalog.formats.cells.number_formats import (
    is_standard_moment,
    plain_number,
    shown_date,
    shown_number,
    shown_text,
    shown_time,
)
from hani_catalog.formats.cells.survey import Survey, WorkbookFiles, survey_ods, survey_xlsx

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ParseError, CalamineError, LookupError, ValueError, OverflowError),
)
_DAMAGED = "This workbook is damaged, or has a password. Save it again as .xlsx or .ods, without one."
_NO_VALUE = "holds a formula with no stored value. Open the file in a spreadsheet, recalculate it and save it."


def read_workbook(content: bytes) -> list[Grid]:
    """A grid for each sheet that is not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = WorkbookFiles(archive)
            surveys = survey_ods(parts) if "content.xml" in parts else survey_xlsx(parts)
        workbook = CalamineWorkbook.from_filelike(parts.repacked())
        visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in visible if name in surveys]
        hidden = tuple(name for name in workbook.sheet_names if name not in visible)
        return [replace(_grid(sheet, surveys[sheet.name]), hidden_sheets=hidden) for sheet in sheets]
    except GridError:
        raise
    except BaseException as error:
        # A panic in Rust arrives as a class that cannot be imported, and is no `Exception`.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise GridError(_DAMAGED) from error
        raise


def _grid(sheet: CalamineSheet, survey: Survey) -> Grid:
    cells = {}
    stored: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row, values in enumerate(stored, 1):
        for column, value in enumerate(values, 1):
            if value != "":
                cells[row, column] = _cell(row, column, value, sheet.name, survey)
    for row, column in survey.uncalculated:
        cells[row, column] = Cell(row, column, fault=_NO_VALUE, sheet=sheet.name)
    cells = {place: cell for place, cell in cells.items() if not cell.is_blank}
    for place in cells.keys() & survey.struck:
        cells[place] = replace(cells[place], is_struck=True)
    _spread_merged(cells, survey)

    rows: dict[int, dict[int, Cell]] = {}
    for row, column in sorted(cells):
        rows.setdefault(row, {})[column] = cells[row, column]
    hidden_rows = _covered({cell.row for cell in cells.values()}, survey.hidden_rows)
    hidden_columns = _covered({cell.column for cell in cells.values()}, survey.hidden_columns)
    return Grid(rows, sheet=sheet.name, hidden_rows=hidden_rows, hidden_columns=hidden_columns)


def _covered(positions: Iterable[int], spans: Iterable[range]) -> frozenset[int]:
    """The positions that lie in any of the spans. One span may cover a million empty rows."""
    ordered = sorted(positions)
    covered: list[int] = []
    done = 0
    for span in sorted(spans, key=lambda span: span.start):
        start = max(done, bisect_left(ordered, span.start))
        done = max(done, bisect_left(ordered, span.stop))
        covered += ordered[start:done]
    return frozenset(covered)


def _cell(row: int, column: int, value: Any, sheet: str, survey: Survey) -> Cell:
    if isinstance(value, CellError):
        return Cell(row, column, value.value, fault=f"holds the error {value.value}. Mend its formula.", sheet=sheet)
    code = survey.formats.get((row, column), "")
    if isinstance(value, str):
        return Cell(row, column, shown_text(value, code), sheet=sheet)
    shown = survey.shown.get((row, column))
    if isinstance(value, bool):
        return Cell(row, column, shown or str(value).upper(), sheet=sheet)
    if isinstance(value, int | float):
        shown = shown or shown_number(value, code)
        return Cell(row, column, shown or plain_number(value), float(value), sheet=sheet, is_as_shown=bool(shown))

    date = time = None
    if isinstance(value, datetime.date):
        date = value
        shown = shown or shown_date(value, code)
    elif isinstance(value, datetime.time):
        time = value
        shown = shown or shown_time(value, code)
    is_as_shown = bool(shown) or is_standard_moment(code)
    return Cell(row, column, shown or _moment(value), sheet=sheet, date=date, time=time, is_as_shown=is_as_shown)


def _moment(value: datetime.date | datetime.time | datetime.timedelta) -> str:
    """A date as `2027-06-01`, and a time as `07:30`."""
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}".removesuffix(":00")
    return str(value).removesuffix(" 00:00:00").removesuffix(":00")


def _spread_merged(cells: dict[tuple[int, int], Cell], survey: Survey) -> None:
    """Put each merged cell at all of its places, over whatever it hides."""
    last_row = max((row for row, _ in cells), default=0)
    last_column = max((column for _, column in cells), default=0)
    covered = 0
    for (top, left), (bottom, right) in survey.merges:
        rows = range(top, min(bottom, last_row) + 1)
        columns = range(left, min(right, last_column) + 1)
        covered += max(len(rows), 1) * max(len(columns), 1)
        GridError.within(limits.GRID_CELLS, covered, "Merge fewer cells.")
        first = cells.get((top, left))
        for row in rows:
            for column in columns:
                if first:
                    cells[row, column] = first
                else:
                    cells.pop((row, column), None)
