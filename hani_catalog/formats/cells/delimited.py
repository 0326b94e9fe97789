"""Text with commas, semicolons or tabs between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.cells.cells import Cell, Grid, GridError
from hani_catalog.support.names import quote
from hani_catalog.support.text import LINE_END, decoded

_SEPARATORS = "\t;,"
"""A tie goes to the earlier, because the later is more often part of a cell."""
_DECLARATION = re.compile(r'"?sep=([\t;,])"?(?=[\r\n])', re.IGNORECASE)
"""A first line by which a file tells Excel its separator."""
_SAMPLE_ROWS = 200


def read_delimited(content: bytes, encoding: str | None = None) -> Grid:
    """The cells of a text file."""
    text = _text_in(encoding, content) if encoding else _text(content)
    if declaration := _DECLARATION.match(text):
        separator = declaration[1]
        text = text[declaration.end() :]
    else:
        separator = likely_separator(text)

    records = []
    size = 0
    try:
        for texts in _records(text, separator, strict=True):
            size += len(texts) or 1
            GridError.within(limits.GRID_CELLS, size)
            records.append(texts)
    except csv.Error as error:
        row = len(records)
        if '"' not in text:
            fault = f"Row {row + 1} has a cell of over {csv.field_size_limit():,} characters."
            raise GridError(f"{fault} Keep only the table in this file.", Cell(row + 1, 1), files.OverLimit) from error
        fault = f"Row {row + 1} has a quotation mark that does not close at the end of its cell."
        raise GridError(f'{fault} Close it, and write "" for one inside a cell.', Cell(row + 1, 1)) from error
    return Grid(_Rows(records), separator=separator, records=records)


def likely_separator(text: str) -> str:
    """The separator of a file that does not declare one."""
    return max(_SEPARATORS, key=lambda candidate: _rows_that_agree(text, candidate))


class _Rows(Mapping[int, Mapping[int, Cell]]):
    """Makes a row's cells only when they are asked for."""

    def __init__(self, records: list[list[str]]) -> None:
        self._filled = {row: texts for row, texts in enumerate(records, 1) if "".join(texts).strip()}
        self._cells: dict[int, dict[int, Cell]] = {}

    def __getitem__(self, row: int) -> Mapping[int, Cell]:
        if row not in self._cells:
            columns = enumerate(self._filled[row], 1)
            self._cells[row] = {column: Cell(row, column, typed) for column, typed in columns if typed.strip()}
        return self._cells[row]

    def __contains__(self, row: object) -> bool:
        return row in self._filled

    def __iter__(self) -> Iterator[int]:
        return iter(self._filled)

    def __len__(self) -> int:
        return len(self._filled)


def _text(content: bytes) -> str:
    try:
        return decoded(content)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line = len(LINE_END.split(before))
        fault = f"Line {line} is not UTF-8 text (byte 0x{error.object[error.start]:02X}); it may be Windows-1252."
        raise GridError(f"{fault} Save the file as 'CSV UTF-8', or as .xlsx.", rule=files.Encoding) from error


def _text_in(encoding: str, content: bytes) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        message = f"This file is not text in {quote(encoding)}. Choose another encoding, or save it as 'CSV UTF-8'."
        raise GridError(message, rule=files.Encoding) from error


def _records(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _rows_that_agree(text: str, separator: str) -> int:
    """How many rows this separator splits into the same number of cells. `csv.Sniffer` is misled by titles."""
    if separator not in text:
        return 0
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for record in islice(_records(text, separator, strict=False), _SAMPLE_ROWS):
            if len(record) > 1:
                widths[len(record)] += 1
    return max(widths.values(), default=0)
