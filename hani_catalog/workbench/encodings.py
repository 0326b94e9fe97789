"""Samples of a CSV file that is not Unicode, from which its author chooses the encoding. Guessing garbles some."""

import re
from dataclasses import dataclass

from hani_catalog.support.text import decoded

_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Western European, from an older Mac",
}
"""Those in which spreadsheets save a CSV file, by Python's names."""

_CELL = re.compile(r'[^,;\t\r\n"]{1,40}')
_MOST_CELLS = 8


@dataclass(frozen=True)
class Preview:
    encoding: str
    names: list[str]
    """The names of all the encodings that read the file alike."""
    cells: list[str]


def needs_an_encoding(name: str, content: bytes) -> bool:
    """Whether a file is text that is not Unicode."""
    if not name.lower().endswith((".csv", ".tsv", ".txt")):
        return False
    try:
        decoded(content)
    except UnicodeDecodeError:
        return b"\0" not in content  # Otherwise it is a workbook under the wrong name, or no text at all.
    return False


def previews(content: bytes) -> list[Preview]:
    """One for each way in which the whole file can be read."""
    if not content:
        return []
    by_text: dict[str, Preview] = {}
    for encoding, name in _ENCODINGS.items():
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if text not in by_text:
            by_text[text] = Preview(encoding, [], _telling_cells(text))
        by_text[text].names.append(name)
    return list(by_text.values())


def _telling_cells(text: str) -> list[str]:
    """The first cells that each show a character outside ASCII that no earlier one did."""
    cells = []
    seen: set[str] = set()
    for found in _CELL.finditer(text):
        if found[0].isascii():
            continue
        if fresh := {character for character in found[0] if not character.isascii()} - seen:
            seen |= fresh
            cells.append(found[0])
        if len(cells) == _MOST_CELLS:
            break
    return cells
