"""The tables that programs write, as records with named fields: CSV, gzipped CSV and Parquet."""

import csv
import gzip
import io
import json
import math
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.diagnostics.problems import Location
from hani_catalog.formats.cells import Cell, Grid
from hani_catalog.model import Moment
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
