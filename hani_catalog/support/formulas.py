"""Keeping a spreadsheet from running a stranger's text as a formula, by an apostrophe in front."""

import re

_CELL_START = r"(^|[;\t\r\n])"
"""A spreadsheet that is set to split on semicolons or tabs starts a new cell after them."""
_FORMULA = r"""(?:[^\S\t\r\n]|")*+[-=+@－＝＋＠]"""
_BARE = re.compile(rf"{_CELL_START}(?={_FORMULA})")
_BARE_OR_GUARDED = re.compile(rf"{_CELL_START}(?='*+{_FORMULA})")
_AT_START = re.compile(rf"'*+{_FORMULA}")
_GUARD = re.compile(rf"{_CELL_START}'(?='*+{_FORMULA})")


def guard_formulas(text: str, reversibly: bool = False) -> str:
    """Text for a cell of a CSV file, with an apostrophe wherever a formula could start.

    With `reversibly`, text that has an apostrophe there already gets another, so that `unguard_formulas` restores it.
    """
    return (_BARE_OR_GUARDED if reversibly else _BARE).sub(r"\1'", text)


def starts_formula(text: str) -> bool:
    """Whether text starts with a formula, after any apostrophes."""
    return _AT_START.match(text) is not None


def unguard_formulas(text: str) -> str:
    """Text without the apostrophes that `guard_formulas` added."""
    return _GUARD.sub(r"\1", text)
