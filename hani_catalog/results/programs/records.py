"""Programs' tables (CSV, gzipped CSV and Parquet), and the tuples in their cells. Nothing is evaluated."""

import csv
import gzip
import io
import json
import math
import re
import sys
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.diagnostics.problems import Location
from hani_catalog.formats.cells import Cell, Grid
from hani_catalog.model import Moment, Value
from hani_catalog.results.faults import refusal
from hani_catalog.support.names import quote
from hani_catalog.support.text import decoded

SUFFIXES = (".parquet", ".csv.gz", ".csv")
"""In the order in which NegMAS looks for them."""
LOG_FIELDS = ("negotiator", "offer", "text", "state", "step", "relative_time", "time")
MOST_BYTES = 500_000_000
"""Of one file, once it is unpacked."""
MOST_RECORDS = 1_000_000

_DAMAGE = (
    OSError,
    ValueError,
    TypeError,
    KeyError,
    EOFError,
    OverflowError,
    NotImplementedError,
    csv.Error,
    zlib.error,
)
_BATCH = 64
_CLOCKS = ("step", "relative_time", "time")

_ITEM = re.compile(
    r"""
    \s*+(?P<wrapper>(?:np|numpy)\.\w++\()?  # As in np.int64(3).
    (?: '(?P<single>(?:[^'\\]|\\.)*+)'
      | "(?P<double>(?:[^"\\]|\\.)*+)"
      | (?P<whole>-?[0-9]{1,30}+)(?![.eE])
      | (?P<real>-?[0-9]{1,400}+(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]++)?)
      | (?:np\.)?(?P<truth>[Tt]rue|[Ff]alse)_?
    )
    (?(wrapper)\))\s*+(?:,|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_NOTHING = ("", "None", "null", "nan")


@dataclass(frozen=True)
class LogRow:
    """One row."""

    path: str
    row: int
    """Counted from 1, with the headings as the first."""
    fields: dict[str, str]
    columns: dict[str, int]

    def get(self, name: str) -> str:
        """A field's text. It is blank if there is no such column."""
        return self.fields.get(name, "")

    def locate(self, name: str) -> Location:
        """Where a field is."""
        return Cell(self.row, self.columns.get(name, 1)).locate(self.path)

    def number(self, name: str) -> float | None:
        """A field's number, if it has one that can be a time."""
        with suppress(ValueError):
            number = float(self.get(name))
            return number if math.isfinite(number) and number >= 0 else None
        return None

    def moment(self) -> Moment | None:
        """The time on each of NegMAS's clocks, if the record has them all."""
        times = {clock: time for clock in _CLOCKS if (time := self.number(clock)) is not None}
        return Moment(**times) if len(times) == len(_CLOCKS) else None

    def ending(self) -> Moment | None:
        """The moment of a negotiation's last move. NegMAS counts one more step before it saves its state."""
        saved = self.moment()
        if saved is None or saved.step < 1:
            return saved
        share = saved.relative_time
        deadline = self.number("n_steps")
        if deadline is not None and math.isclose(share, (saved.step + 1) / (deadline + 1)):
            share = saved.step / (deadline + 1)
        return Moment(step=saved.step - 1, relative_time=share, time=saved.time)

    def deadline(self) -> Moment | None:
        """The deadline, on each clock that has one. On the others it is the time at which the negotiation ended."""
        ending = self.ending()
        if ending is None:
            return None
        steps = self.number("n_steps") or ending.step
        return Moment(step=steps, relative_time=1.0, time=self.number("time_limit") or ending.time)

    def last_step(self) -> int | str:
        """The step of that move, counted from 0, as a label."""
        ending = self.ending()
        return "" if ending is None else int(ending.step)


def headings_of(grid: Grid) -> dict[str, int]:
    """The columns by name, if the grid's first row names them."""
    return {cell.text: column for column, cell in next(iter(grid.rows.values())).items()}


def grid_records(grid: Grid, path: str) -> list[LogRow]:
    """The rows below a grid's first. A program's file may have been saved again from a spreadsheet."""
    columns = headings_of(grid)
    records = []
    for row in list(grid.rows)[1:]:
        fields = {name: grid.cell(row, column).text for name, column in columns.items()}
        records.append(LogRow(path, row, fields, columns))
    return records


def read_records(path: Path, wanted: Collection[str]) -> list[LogRow]:
    """A file's records, with only the wanted fields. Raises `ResultsError` if it is damaged or too large."""
    read = _parquet_rows if path.suffix == ".parquet" else _csv_rows
    records = []
    try:
        rows = read(path, wanted)
        columns = {name: column for column, name in enumerate(next(rows, []), start=1) if name in wanted}
        for row, texts in enumerate(rows, start=2):
            _refuse_past(MOST_RECORDS, row - 1, "rows")
            if texts:
                fields = {name: texts[column - 1] for name, column in columns.items() if column <= len(texts)}
                records.append(LogRow(str(path), row, fields, columns))
    except _DAMAGE as error:
        raise refusal(Location(str(path)), f"This file cannot be read: {quote(str(error))}.") from error
    return records


def _csv_rows(path: Path, wanted: Collection[str]) -> Iterator[list[str]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    _refuse_past(MOST_BYTES, len(content), "bytes")
    return csv.reader(io.StringIO(decoded(content), newline=""))


def _parquet_rows(path: Path, wanted: Collection[str]) -> Iterator[list[str]]:
    from pyarrow import parquet  # Slow to import.

    with parquet.ParquetFile(path) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        _refuse_past(MOST_RECORDS, file.metadata.num_rows, "rows")
        _refuse_past(MOST_BYTES, sum(group.total_byte_size for group in groups), "bytes")
        names = [name for name in file.schema_arrow.names if name in wanted]
        yield names

        size = 0
        for batch in file.iter_batches(_BATCH, columns=names, use_threads=False):
            size += batch.nbytes  # A text that every row repeats is stored only once.
            _refuse_past(MOST_BYTES, size, "bytes")
            for fields in batch.to_pylist():
                yield [_as_text(fields[name]) for name in names]


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return json.dumps(value, default=str)
    return "" if value is None else str(value)


def _refuse_past(most: int, count: int, unit: str) -> None:
    if count > most:
        raise ValueError(f"it holds more than {most:,} {unit}")


def parse_tuple(text: str) -> tuple[Value, ...] | None:
    """The plain values in a text such as `(1100, 'Repaint')`, or None for a blank. Raises ValueError otherwise."""
    text = text.strip()
    if text in _NOTHING:
        return None
    fault = ValueError(f"{quote(text)} is not a list of plain values.")
    if text[0] + text[-1] not in ("()", "[]"):
        raise fault

    inside = text[1:-1].strip()
    values = []
    position = 0
    while position < len(inside):
        item = _ITEM.match(inside, position)
        if item is None:
            raise fault
        values.append(_value(item))
        position = item.end()
    return tuple(values)


def _value(item: re.Match[str]) -> Value:
    if item["whole"]:
        return int(item["whole"])
    if item["real"]:
        return float(item["real"])
    if item["truth"]:
        return item["truth"].lower() == "true"
    unescaped = _ESCAPE.sub(_character, item["single"] or item["double"] or "")
    # JSON writes an emoji as two halves.
    return unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _CONTROLS.get(code, code)
    return chr(min(int(code[1:], 16), sys.maxunicode))
