"""Keeping text as text in a CSV file, by an apostrophe in front that the reader takes off again."""

import re
from functools import lru_cache

from hani_catalog.formats.cells import Cell
from hani_catalog.formats.points.words import is_label

KEEP = "[keep]"
"""After the name of an option or a party, this says that it is one, however much it looks like a total."""

_FORMULA_SIGNS = "-=+@－＝＋＠"
_SAFE_NUMBER = re.compile("0|[1-9][0-9]{0,10}")
"""A spreadsheet gives such a number back as it was."""
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
_CONVERTED = re.compile(rf"true|false|#.*|(?=.*\d)(?:[\W\d]|{_MONTH}|[ap]m|[et])*+", re.IGNORECASE | re.DOTALL)
"""What a spreadsheet may turn into a number, a date or a time: `007`, `1/2`, `$5`, `May 1`, `9 am`."""
_FORMULA_AFTER_BREAK = re.compile(rf"""([;\t\r\n])('*[ "]*[{_FORMULA_SIGNS}])""")
"""A spreadsheet that is set to split on semicolons or tabs starts a new cell here."""
_GUARD_AFTER_BREAK = re.compile(rf"""([;\t\r\n])'('*[ "]*[{_FORMULA_SIGNS}])""")


@lru_cache(maxsize=4096)
def guarded(text: str) -> str:
    """Text for a cell, such that neither a spreadsheet nor the reader takes it for anything else."""
    inner = _FORMULA_AFTER_BREAK.sub(r"\1'\2", text)
    safe = f"'{inner}" if _needs_guard(inner) else inner
    # A name that itself ends in the mark needs another, since the reader takes one off.
    return f"{safe} {KEEP}" if _has_mark(safe) else safe


def kept(text: str) -> str:
    """Guarded text, for a row or a column that would be taken for totals."""
    return text if _has_mark(text) else f"{text} {KEEP}"


def is_kept(cell: Cell) -> bool:
    """Whether a cell's author vouches for its row or column."""
    return _has_mark(cell.typed)


def name_in(cell: Cell) -> str:
    """The text of a cell, without any guard. An apostrophe that guards nothing stays, as in `'90s style`."""
    typed = cell.typed
    if is_kept(cell):
        typed = typed.rstrip()[: -len(KEEP)].removesuffix(" ")
    is_guarded = typed.startswith("'") and _needs_guard(typed[1:])
    text = typed[1:] if is_guarded else typed.strip()
    return _GUARD_AFTER_BREAK.sub(r"\1\2", text)


def _has_mark(text: str) -> bool:
    return text.rstrip()[-len(KEEP) :].lower() == KEEP


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    if not bare or bare != bare.strip() or bare.lstrip(' "').startswith(tuple(_FORMULA_SIGNS)):
        return True
    if _SAFE_NUMBER.fullmatch(bare):
        return False
    return is_label(bare) or _CONVERTED.fullmatch(bare) is not None
