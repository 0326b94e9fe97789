"""`hani-catalog check`."""

import json
import os
from pathlib import Path

import click

from hani_catalog.cli.common import (
    fail,
    format_option,
    or_default,
    paths_argument,
    print_problems,
    say,
    tally,
)
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.formats.cells.reading import Reading
from hani_catalog.pipeline.catalog import Catalog, survey
from hani_catalog.pipeline.publishing import UNPUBLISHED
from hani_catalog.pipeline.table_file import reading_of
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable


@click.command(short_help="Report every problem in scenarios.")
@paths_argument
@format_option("text", "json", "github", help="`github` annotates a pull request, and withholds what a site would.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@click.option("--fix", is_flag=True, help="Make the mechanical repairs, then report what is left.")
@click.option("--diff", is_flag=True, help="Print those repairs as a patch, and change nothing.")
@click.option("--tracked", is_flag=True, help="Pass over the files that git does not track, as a hook should.")
@click.option("--explain", is_flag=True, help="Print a points table with the role that each cell was given.")
def check(
    paths: tuple[Path, ...], format: str, strict: bool, fix: bool, diff: bool, tracked: bool, explain: bool
) -> None:
    """Report every problem in scenarios, with where it is and how to mend it.

    `--fix` makes only the repairs after which NegMAS reads what was meant. It keeps comments, layout and
    line ends, and never guesses at a weight or a missing value.

    Given one points table, it first says what it read: the parties, the issues and the values of no deal.

    In GitHub Actions, `--format github` also lists the problems in the job's summary.
    """
    trees = or_default(paths)
    if diff and format != "text":
        raise click.UsageError("--diff prints a patch, so it takes no --format.")
    if (fix or diff or tracked) and any(path.is_file() for path in trees):
        raise click.UsageError("--fix, --diff and --tracked work on folders. Give the folder that holds the scenarios.")
    if explain and (format != "text" or diff):
        raise click.UsageError("--explain prints a table as text, so it takes no --format and no --diff.")
    reading = reading_of(trees[0]) if len(trees) == 1 and format == "text" and not diff else None
    if explain and reading is None:
        raise click.UsageError("--explain takes one points table, or one scenario's folder that holds one.")
    saved = True
    if fix or diff:
        from hani_catalog.cli.fix import LEFT_ALONE, repair

        saved = repair(trees, preview=diff, tracked=tracked)
    catalog = _survey(trees, tracked)
    problems = catalog.problems
    if format == "json":
        click.echo(json.dumps([problem.as_row() for problem in problems], indent=1))
    elif format == "github":
        public = catalog.secrecy.public_problems(problems)
        click.echo("".join(map(_annotation, public)), nl=False)
        _add_to_job_summary(public)
    elif not diff:
        if reading:
            _print_reading(reading, explain)
        print_problems(problems)
    click.echo(f"Found {tally(problems)}; {counted(len(catalog.scenarios), 'scenario')} can be used.", err=True)
    if not diff and (repairable := sum(bool(problem.repairs) for problem in problems)):
        click.echo(LEFT_ALONE if fix else f"--fix can mend up to {repairable:,} of these; --diff shows how.", err=True)
    failing = {Severity.ERROR, Severity.WARNING} if strict else {Severity.ERROR}
    raise SystemExit(int(not saved or any(problem.severity in failing for problem in problems)))


def _print_reading(reading: Reading, explain: bool) -> None:
    if explain:
        click.echo("\n".join(reading.explained()))
    for line in reading.summary:
        say(line)


def _survey(trees: list[Path], tracked: bool) -> Catalog:
    if not tracked:
        return survey(trees, figures=False)
    from hani_catalog.cli.fix import tracked_trees

    with tracked_trees(trees) as copies:
        return survey(copies, figures=False)


def _add_to_job_summary(problems: list[Problem]) -> None:
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path or not problems:
        return
    from hani_catalog.commands.check import job_summary

    try:
        with Path(path).open("ab") as summary:
            summary.write(job_summary(problems).encode())
    except OSError as error:
        fail(f"error: The job's summary cannot be written: {error}")


def _annotation(problem: Problem) -> str:
    def escaped(value: object, characters: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in characters else c for c in printable(str(value)))

    where = problem.location
    file = None if where == UNPUBLISHED else where.path
    properties = {"file": file, "line": where.line, "col": where.column, "title": problem.rule}
    written = ",".join(f"{key}={escaped(value, '%:,')}" for key, value in properties.items() if value)
    level = "notice" if problem.severity is Severity.NOTE else problem.severity
    message = f"{where.cell}: {problem.message}" if where.cell else problem.message
    return f"::{level} {written}::{escaped(message, '%')}\n"
