"""The number in a cell, where the rest of the table decides whether `1,500` has a decimal mark."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.cells.cells import Cell, Grid, GridError
from hani_catalog.support.names import quote
from hani_catalog.support.typed_numbers import MONEY, readings

_MARK_BY_SEPARATOR = {",": ".", ";": ","}
_PERCENT = re.compile(r"[%％](?=\)?$)|^[%％]")
_ACCOUNTING_ZERO = re.compile(rf"{MONEY}\s*+[-–]\s*|[-–]\s*+{MONEY}\s*|[-–]\s+")
"""A dash beside a currency sign, or padded to line up with the digits. A bare dash may mean anything."""


def is_number(cell: Cell) -> bool:
    """Whether a cell holds a number, though perhaps one that can be read in two ways."""
    return cell.number is not None or bool(readings(cell.text, any_unit=True))


def is_score(cell: Cell) -> bool:
    """Whether a cell holds a number, a percentage, or the dash by which the Accounting format shows zero."""
    return cell.number is not None or bool(cell.typed and _score_readings(cell))


def is_nonzero(cell: Cell) -> bool:
    """Whether a cell holds a score other than zero."""
    return bool(cell.number) if cell.number is not None else any(_score_readings(cell).values())


def is_percentage(cell: Cell) -> bool:
    """Whether a cell shows a percent sign beside its number."""
    return _PERCENT.search(cell.text) is not None and is_score(cell)


def _score_readings(cell: Cell) -> Mapping[str, float]:
    if found := readings(cell.text, any_unit=True):
        return found
    if _ACCOUNTING_ZERO.fullmatch(cell.typed.lstrip()):
        return {".": 0.0, ",": 0.0}
    return readings(_PERCENT.sub("", cell.text, count=1), power=-2)


@dataclass(frozen=True)
class NumberReader:
    """Reads the numbers of one table, in which `1,500` can mean only one thing."""

    marks_in_use: frozenset[str]
    """The decimal marks of the numbers that can be read in only one way, such as `4,5`."""
    separator: str

    @classmethod
    def of(cls, grid: Grid, cells: Iterable[Cell] = ()) -> "NumberReader":
        """A reader that goes by the file's separator, and by what these cells show."""
        marks: set[str] = set()
        for cell in cells:
            if cell.number is None and len(found := _score_readings(cell)) == 1:
                marks.update(found)
        return cls(frozenset(marks), grid.separator)

    def read(self, cell: Cell) -> float:
        """The number in a cell. Raises a `GridError` that names the cell if there is none, or it is unclear."""
        return self._read(cell, readings(cell.text, any_unit=True))

    def score(self, cell: Cell) -> float:
        """Like `read`, for whatever `is_score`. `50%` is 0.5, as a workbook stores it."""
        return self._read(cell, _score_readings(cell))

    def thousandfold(self, cell: Cell) -> float | None:
        """1500 for a cell that is read as 1.5, if nothing but the file's separator says that `1.500` is a decimal."""
        if cell.number is not None or self.marks_in_use or cell.typed.isdecimal():
            return None
        found = _score_readings(cell)
        mark = self._decimal_mark(cell.text)
        larger = max(found.values(), key=abs, default=0.0)
        return larger if mark and mark in found and found[mark] != larger else None

    def _read(self, cell: Cell, found: Mapping[str, float]) -> float:
        if cell.fault:
            raise _bad(cell, cell.fault)
        number = self._from_text(cell, found) if cell.number is None else cell.number
        if not abs(number) <= limits.MAGNITUDE.most:
            raise _bad(cell, f"is too large. {limits.MAGNITUDE.refusal()}")
        return number + 0.0  # Not minus zero.

    def _from_text(self, cell: Cell, found: Mapping[str, float]) -> float:
        values = sorted(set(found.values()), key=abs)
        if len(values) == 1:
            return values[0]
        if cell.is_blank:
            raise _bad(cell, "is blank. Write a number.")
        if cell.text.startswith("="):
            raise _bad(cell, "holds a formula with no stored value. Write its result, or save the file as a workbook.")
        if cell.date:
            raise _bad(cell, "holds a date, which a spreadsheet may have made of a number such as 1.5. Type it again.")
        if not values:
            raise _bad(cell, f"holds {quote(cell.text)}, which is not a number. Write one, such as 0 or -400.")
        if mark := self._decimal_mark(cell.text):
            return found[mark]
        raise _bad(cell, either_number(cell, *values))

    def _decimal_mark(self, text: str) -> str | None:
        """The mark by which to read a number such as `1,500`, unless that is in doubt."""
        marks = set(self.marks_in_use)
        if self.separator == ";" and "." in text:
            # Many programs write decimal points between semicolons, so this is never taken for thousands.
            return "." if marks == {"."} else None
        marks.update(_MARK_BY_SEPARATOR.get(self.separator, ""))
        return marks.pop() if len(marks) == 1 else None


def either_number(cell: Cell, small: float, large: float) -> str:
    """Words to follow the address of a cell that can be read in two ways."""
    if is_percentage(cell):
        small, large = 100 * small, 100 * large
    advice = f"Write {large:.0f} for the one, or {small:.4f} for the other."
    return f"holds {quote(cell.text)}, which could be {large:.0f} or {small:g}. {advice}"


def _bad(cell: Cell, fault: str) -> GridError:
    return GridError(f"Cell {cell.address} {fault}", cell, structure.BadNumber)
