"""What the cells of a results table mean: an issue's value, or the time at which a negotiation ended."""

import re
from contextlib import suppress

from hani_catalog.formats.cells import Cell, GridError, NumberReader, is_number
from hani_catalog.formats.cells.number_formats import shown_time
from hani_catalog.model import Clock, Info, Issue, Value
from hani_catalog.model.lookup import find_value
from hani_catalog.support.names import quote

_MARKS_SWAPPED = str.maketrans(".,", ",.")
_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d)\s(?=\d{3}|%)")


def value_in(cell: Cell, issue: Issue, info: Info, numbers: NumberReader) -> Value:
    """The issue's value that a cell holds, as it is stored or as a sheet prints it. Raises ValueError if none."""
    if cell.fault:
        raise ValueError(f"Cell {cell.address} {cell.fault}")
    is_bare_number = issue.name not in info.issue_format and is_number(cell)
    if issue.kind == "continuous" and is_bare_number:
        # Any reading could be a value, so it takes the file's own decimal mark to tell 1.500 from 1,500.
        return find_value(issue, info, numbers.read(cell))
    if cell.number is not None and issue.is_numeric:
        # A workbook may show a number rounded.
        with suppress(ValueError):
            return find_value(issue, info, cell.number)
    try:
        return find_value(issue, info, cell.text)
    except ValueError:
        for reading in _other_readings(cell, issue, numbers):
            with suppress(ValueError):
                return find_value(issue, info, reading)
        raise


def _other_readings(cell: Cell, issue: Issue, numbers: NumberReader) -> list[Value]:
    # An apostrophe keeps a spreadsheet from taking a text for a formula.
    readings: list[Value] = [cell.text.removeprefix("'")]
    if cell.date:
        readings.append(cell.date.isoformat()[:10])
    if cell.time:
        # The option may be written on the other clock: 17:00 or 5:00 PM.
        readings.append(cell.time.isoformat().removesuffix(":00"))
        readings.append(shown_time(cell.time, "h:mm AM/PM") or "")
    with suppress(GridError):
        readings.append(numbers.read(cell))
    if issue.is_numeric and not is_number(cell):
        # A sheet in another language prints "1.200,5 €" or "1 200,5 €" for "1,200.5 €".
        readings.append(_SPACE_IN_A_NUMBER.sub("", cell.text).translate(_MARKS_SWAPPED))
    return readings


def time_in(cell: Cell, clock: Clock, numbers: NumberReader) -> float:
    """The time in a cell, on a clock. Raises ValueError if it cannot be one."""
    time = numbers.read(cell)
    if clock == "relative_time" and not 0 <= time <= 1:
        raise ValueError(f"{quote(cell.text)} is not a share of the time allowed. Write a number from 0 to 1.")
    if time < 0:
        raise ValueError(f"{quote(cell.text)} is before the start. Write a number from 0 up.")
    return time
