"""Numbers as people type them: `1,500`, `1.500,25`, `(400)`, `−400`, `$400`, `400 pts`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.cells.cells import Cell, Grid, GridError
from hani_catalog.support.names import quote

_LONGEST = 60
_PLAIN_SIGNS = str.maketrans("−–—‐‑－＋（）’", "------+()'", "\u200b\u200e\u200f")
_UNIT = re.compile(r"^([-+(]?) ?[$£¥¢₠-₿] ?| ?(?:[$£¥¢₠-₿]|points?|pts?\.?)(?=\)?$)", re.IGNORECASE)
_SIGNED = re.compile(r"(?P<before>[-+(]?) ?(?P<digits>[\d.,' ]*?[\d.])(?P<exponent>[eE][-+]?\d+)? ?(?P<after>[-)]?)")
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1}


def _pattern(decimal_mark: str, grouping_mark: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{grouping_mark} ']\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}" if grouping_mark == "," else in_threes
    return re.compile(rf"(?=.*\d)(?P<whole>\d*|{in_threes}|{in_lakhs})(?:[{decimal_mark}](?P<fraction>\d*))?")


_BY_DECIMAL_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_MARK_BY_SEPARATOR = {",": ".", ";": ","}


def is_number(cell: Cell) -> bool:
    """Whether a cell holds a number, though perhaps one that can be read in two ways."""
    return cell.number is not None or bool(_readings(cell.text))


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
            if cell.number is None and len(readings := _readings(cell.text)) == 1:
                marks.update(readings)
        return cls(frozenset(marks), grid.separator)

    def read(self, cell: Cell) -> float:
        """The number in a cell. Raises a `GridError` that names the cell if there is none, or it is unclear."""
        if cell.fault:
            raise _bad(cell, cell.fault)
        number = self._from_text(cell) if cell.number is None else cell.number
        if not abs(number) <= limits.MAGNITUDE.most:
            raise _bad(cell, f"is too large. {limits.MAGNITUDE.refusal()}")
        return number + 0.0  # Not minus zero.

    def _from_text(self, cell: Cell) -> float:
        readings = _readings(cell.text)
        values = sorted(set(readings.values()), key=abs)
        if len(values) == 1:
            return values[0]
        if cell.is_blank:
            raise _bad(cell, "is blank. Write a number.")
        if cell.text.startswith("="):
            raise _bad(cell, "holds a formula with no stored value. Write its result, or save the file as a workbook.")
        if not values:
            raise _bad(cell, f"holds {quote(cell.text)}, which is not a number. Write one, such as 0 or -400.")
        if mark := self._decimal_mark(cell.text):
            return readings[mark]
        small, large = values
        advice = f"Write {large:.0f} for the one, or {small:.4f} for the other."
        raise _bad(cell, f"holds {quote(cell.text)}, which could be {large:.0f} or {small:g}. {advice}")

    def _decimal_mark(self, text: str) -> str | None:
        """The mark by which to read a number such as `1,500`, unless that is in doubt."""
        marks = set(self.marks_in_use)
        if self.separator == ";" and "." in text:
            # Many programs write decimal points between semicolons, so this is never taken for thousands.
            return "." if marks == {"."} else None
        marks.update(_MARK_BY_SEPARATOR.get(self.separator, ""))
        return marks.pop() if len(marks) == 1 else None


def _bad(cell: Cell, fault: str) -> GridError:
    return GridError(f"Cell {cell.address} {fault}", cell, structure.BadNumber)


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, float]:
    """What a text means under each decimal mark that makes a number of it."""
    if len(text) > _LONGEST:
        return {}
    plain = " ".join(text.translate(_PLAIN_SIGNS).removeprefix("'").split())
    signed = _SIGNED.fullmatch(_UNIT.sub(r"\1", plain))
    sign = _SIGNS.get((signed["before"], signed["after"])) if signed else None
    if signed is None or sign is None:
        return {}
    readings = {}
    for mark, pattern in _BY_DECIMAL_MARK.items():
        if parts := pattern.fullmatch(signed["digits"]):
            whole = re.sub(r"\D", "", parts["whole"])
            fraction = parts["fraction"] or ""
            exponent = signed["exponent"] or ""
            readings[mark] = sign * float(f"{whole}.{fraction}{exponent}")
    return readings
