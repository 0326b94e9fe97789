"""`hani-catalog stats`."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer

from hani_catalog.catalog import survey
from hani_catalog.cli.common import Paths, or_default, print_problems
from hani_catalog.problems import errors
from hani_catalog.spreadsheet import csv_lines
from hani_catalog.wording import columns, figure, listing, magnitude, percent, printable

_HEADINGS = ("Scenario", "Parties", "Issues", "Outcomes", "Frontier", "Rational", "Opposition", "Nash utilities")


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


def stats(
    paths: Paths = None,
    format: Annotated[Format, typer.Option(help="`json` and `csv` hold every figure, unrounded.")] = Format.TABLE,
) -> None:
    """Print each scenario's size, frontier, opposition and solutions.

    Scenarios with errors are reported on standard error, and the exit status is then 1.
    """
    catalog = survey(or_default(paths))
    rows = [summary.row for summary in catalog.scenarios if summary.row]
    if format is Format.JSON:
        typer.echo("[" + ",\n ".join(map(json.dumps, rows)) + "]")
    elif format is Format.CSV:
        typer.echo("".join(csv_lines(rows)), nl=False)
    elif rows:
        typer.echo(_table(rows))
    print_problems(failures := errors(catalog.problems), err=True)
    raise typer.Exit(int(bool(failures)))


def _table(rows: Sequence[Mapping[str, Any]]) -> str:
    table = [_HEADINGS, *map(_cells, rows)]
    widths = [max(map(columns, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([name + " " * (widths[0] - columns(name)), *map(str.rjust, numbers, widths[1:]), nash])
        for name, *numbers, nash in table
    ]
    return "\n".join(lines + ["~ marks an estimate."] * any(row["estimated"] for row in rows))


def _cells(row: Mapping[str, Any]) -> tuple[str, ...]:
    nash = row["nash"] and listing([figure(utility) for utility in row["nash"]["utilities"]], most=4)
    shown = {
        "n_issues": str(row["n_issues"]),
        "n_outcomes": magnitude(row["n_outcomes"]),
        "pareto_size": magnitude(row["pareto_size"]),
        "rational_fraction": percent(row["rational_fraction"]),
        "opposition": "–" if row["opposition"] is None else f"{row['opposition']:.3f}",
        "nash": nash or "no acceptable deal",
    }
    marked = ("~" * (name in row["estimated"]) + text for name, text in shown.items())
    return printable(row["id"]), str(len(row["parties"])), *marked
