"""`hani-catalog stats`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.cli.common import (
    format_option,
    or_default,
    paths_argument,
    print_problems,
)
from hani_catalog.diagnostics.problems import Severity, errors
from hani_catalog.pipeline.catalog import survey
from hani_catalog.pipeline.spreadsheet import csv_lines
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted, figure, fixed, magnitude, percent
from hani_catalog.support.terminal import aligned, printable

_SHOWN = ("parties", "n_issues", "n_outcomes", "pareto_size", "rational_fraction", "opposition")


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
        click.echo("[" + ",\n ".join(json.dumps(row.as_dict()) for row in rows) + "]")
    elif format == "csv":
        click.echo("".join(csv_lines(row.as_dict() for row in rows)), nl=False)
    elif rows:
        click.echo(figures_table(rows))
    print_problems(failures := errors(catalog.problems), err=True)
    if warnings := sum(problem.severity is Severity.WARNING for problem in catalog.problems):
        click.echo(f"Found {counted(warnings, 'warning')} that may bear on these figures; run `check`.", err=True)
    raise SystemExit(int(bool(failures)))


def figures_table(rows: Sequence[FigureRow]) -> str:
    """The main figures of each scenario, in columns for a terminal."""
    has_quorum = any(row.n_passing is not None for row in rows)
    votes = ("n_acceptable", "n_passing") if has_quorum else ()
    shown = (*_SHOWN, *votes, "nash")
    headings = ["Scenario", *(LABELS[name].heading for name in shown)]
    table = [headings, *(_cells(row, shown) for row in rows)]
    lines = aligned(table, to_the_right=range(1, len(headings) - 1))
    if any(row.estimated for row in rows):
        lines.append("~ marks an estimate.")
    return "\n".join(lines)


def _cells(row: FigureRow, shown: Sequence[str]) -> list[str]:
    texts = {
        "parties": str(len(row.parties)),
        "n_issues": str(row.n_issues),
        "n_outcomes": magnitude(row.n_outcomes),
        "pareto_size": magnitude(row.pareto_size or 0),
        "rational_fraction": percent(row.rational_fraction),
        "opposition": "–" if row.opposition is None else fixed(row.opposition, 3),
        "n_acceptable": magnitude(row.n_acceptable or 0),
        "n_passing": "–" if row.n_passing is None else magnitude(row.n_passing),
        "nash": _nash(row),
    }
    return [printable(row.id), *(row.mark(name, about="~") + texts[name] for name in shown)]


def _nash(row: FigureRow) -> str:
    if row.nash:
        return listing([figure(utility) for utility in row.nash.utilities], most=4)
    return "no acceptable deal found" if "nash" in row.estimated else "no acceptable deal"
