"""The marks in a points table's names: an apostrophe that keeps text as text, `[keep]` and `[skip]`."""

import re
from functools import lru_cache

from hani_catalog.formats.cells import Cell
from hani_catalog.formats.points.words import is_label
from hani_catalog.support.formulas import guard_formulas, starts_formula, unguard_formulas

KEEP = "[keep]"
"""After the name of an option or a party, this says that it is one, whatever it looks like."""
SKIP = "[skip]"
"""After an option, an issue or a heading, this says to pass over its row, rows or column."""

_SAFE_NUMBER = re.compile("0|[1-9][0-9]{0,10}")
"""A spreadsheet gives such a number back as it was."""
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
_CONVERTED = re.compile(rf"true|false|#.*|(?=.*\d)(?:[\W\d]|{_MONTH}|[ap]m|[et])*+", re.IGNORECASE | re.DOTALL)
"""What a spreadsheet may turn into a number, a date or a time: `007`, `1/2`, `$5`, `May 1`, `9 am`."""


@lru_cache(maxsize=4096)
def guarded(text: str) -> str:
    """Text for a cell, such that neither a spreadsheet nor the reader takes it for anything else."""
    safe = guard_formulas(text, reversibly=True)
    if _would_change(safe):
        safe = f"'{safe}"
    # The reader takes one mark off, so a name that itself ends in one needs another.
    return f"{safe} {KEEP}" if _ends_in(KEEP, safe) or _ends_in(SKIP, safe) else safe


def kept(text: str) -> str:
    """Guarded text, for a row or a column that the reader would ask about."""
    return text if _ends_in(KEEP, text) else f"{text} {KEEP}"


def is_kept(cell: Cell) -> bool:
    """Whether a cell's author vouches for its row or column."""
    return _ends_in(KEEP, cell.typed)


def is_skipped(cell: Cell) -> bool:
    """Whether a cell's author wants its row or column passed over."""
    return _ends_in(SKIP, cell.typed)


def unmarked(text: str) -> str:
    """Text without its `[keep]`, if it has one."""
    return text.rstrip()[: -len(KEEP)].removesuffix(" ") if _ends_in(KEEP, text) else text


def name_in(cell: Cell) -> str:
    """The text of a cell, without any guard. An apostrophe that guards nothing stays, as in `'90s style`."""
    typed = unmarked(cell.typed)
    if typed.startswith("'") and starts_formula(typed):
        return unguard_formulas(typed)
    if typed.startswith("'") and _would_change(typed[1:]):
        return unguard_formulas(typed[1:])
    return unguard_formulas(typed.strip())


def _ends_in(mark: str, text: str) -> bool:
    return text.rstrip()[-len(mark) :].lower() == mark


def _would_change(text: str) -> bool:
    """Whether a spreadsheet would rewrite a text that is no formula, or the reader would take it for a label."""
    bare = text.lstrip("'")
    if starts_formula(text) or _SAFE_NUMBER.fullmatch(bare):
        return False
    return not bare or bare != bare.strip() or is_label(bare) or _CONVERTED.fullmatch(bare) is not None
