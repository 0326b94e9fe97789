"""Rows of figures as CSV in which contributed text can never become a formula."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.support.formulas import guard_formulas
from hani_catalog.support.terminal import is_harmless, printable

FIGURE_COLUMNS = (
    *("id", "parties", "n_issues", "n_outcomes", "ranges", "reserved"),
    *("rational_fraction", "pareto_size", "opposition"),
    *(f"{name}_{part}" for name in SOLUTIONS for part in ("utilities", "outcome")),
    *("estimated", "discounted", "content_hash", "n_acceptable", "frontier_is_thinned", "n_passing"),
)


def csv_lines(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] = FIGURE_COLUMNS) -> list[str]:
    """The header, then a line for each row. Lists and outcomes are JSON."""
    cells = ([row.get(column) for column in columns] for row in map(_flattened, rows))
    return [_line(columns), *table_lines(cells)]


def table_lines(rows: Iterable[Sequence[Any]]) -> list[str]:
    """A line for each row of cells. Lists and outcomes are JSON."""
    return [_line([_cell(value) for value in row]) for row in rows]


def _flattened(row: Mapping[str, Any]) -> dict[str, Any]:
    return {**row, **{f"{name}_{part}": value for name in SOLUTIONS for part, value in (row[name] or {}).items()}}


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        # An escape keeps the text whole, and out of reach of a terminal or a spreadsheet that splits on semicolons.
        text = json.dumps(value, ensure_ascii=False).replace(";", r"\u003b")
        return text if text.isprintable() else "".join(c if is_harmless(c) else json.dumps(c)[1:-1] for c in text)
    if isinstance(value, str):
        return guard_formulas(printable(value.replace("\n", " ")))
    return value


def _line(cells: Sequence[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()
