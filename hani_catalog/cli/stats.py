"""`hani-catalog stats`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from hani_catalog.catalog import survey
from hani_catalog.cli.common import (
    format_option,
    or_default,
    paths_argument,
    print_problems,
)
from hani_catalog.problems import Severity, errors
from hani_catalog.spreadsheet import csv_lines
from hani_catalog.wording import columns, counted, figure, listing, magnitude, percent, printable

_HEADINGS = ("Scenario", "Parties", "Issues", "Outcomes", "Frontier", "Rational", "Opposition", "Nash utilities")


@click.command(short_help="Print the figures of scenarios.")
@paths_argument
@format_option("table", "json", "csv", help="`json` and `csv` hold every figure, unrounded.")
def stats(paths: tuple[Path, ...], format: str) -> None:
    """Print each scenario's size, frontier, opposition and solutions.

    Scenarios with errors are reported on standard error, and the exit status is then 1.
    """
    catalog = survey(or_default(paths))
    rows = [summary.row for summary in catalog.scenarios if summary.row]
    if format == "json":
        click.echo("[" + ",\n ".join(map(json.dumps, rows)) + "]")
    elif format == "csv":
        click.echo("".join(csv_lines(rows)), nl=False)
    elif rows:
        click.echo(_table(rows))
    print_problems(failures := errors(catalog.problems), err=True)
    if warnings := sum(problem.severity is Severity.WARNING for problem in catalog.problems):
        click.echo(f"Found {counted(warnings, 'warning')} that may bear on these figures; run `check`.", err=True)
    raise SystemExit(int(bool(failures)))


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
