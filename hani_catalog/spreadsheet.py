"""Rows of figures as CSV in which contributed text can never become a formula."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hani_catalog.analysis.solutions import SOLUTIONS

FIGURE_COLUMNS = (
    *("id", "parties", "n_issues", "n_outcomes", "ranges", "reserved"),
    *("rational_fraction", "pareto_size", "opposition"),
    *(f"{name}_{part}" for name in SOLUTIONS for part in ("utilities", "outcome")),
    "estimated",
)


def csv_lines(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] = FIGURE_COLUMNS) -> list[str]:
    """The header, then a line for each row. Lists and outcomes are JSON."""
    return [_line(columns), *(_line([_cell(_flattened(row).get(column)) for column in columns]) for row in rows)]


def _flattened(row: Mapping[str, Any]) -> dict[str, Any]:
    return {**row, **{f"{name}_{part}": value for name in SOLUTIONS for part, value in (row[name] or {}).items()}}


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


def _line(cells: Sequence[Any]) -> str:
    line = io.StringIO()
    # Quoting all text stops a spreadsheet that splits on semicolons from finding a formula inside it.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()
