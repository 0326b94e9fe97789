"""`hani-catalog check`."""

import json
import sys
from pathlib import Path

import click

from hani_catalog.catalog import survey
from hani_catalog.cli.common import (
    format_option,
    or_default,
    paths_argument,
    print_problems,
    tally,
)
from hani_catalog.problems import Problem, Severity
from hani_catalog.publishing import UNPUBLISHED
from hani_catalog.wording import counted, printable

_LEFT_ALONE = (
    "--fix leaves a file alone while it or its scenario's issues have errors, if it is a link or a link's target, "
    "or if a repair would change its meaning or take another file's name."
)


@click.command(short_help="Report every problem in scenarios.")
@paths_argument
@format_option("text", "json", "github", help="`github` annotates a pull request, and withholds what a site would.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@click.option("--fix", is_flag=True, help="Make the mechanical repairs, then report what is left.")
@click.option("--diff", is_flag=True, help="Print those repairs as a patch, and change nothing.")
def check(paths: tuple[Path, ...], format: str, strict: bool, fix: bool, diff: bool) -> None:
    """Report every problem in scenarios, with where it is and how to mend it.

    `--fix` makes only the repairs after which NegMAS reads what was meant. It keeps comments, layout and
    line ends, and never guesses at a weight or a missing value.
    """
    trees = or_default(paths)
    if diff and format != "text":
        raise click.UsageError("--diff prints a patch, so it takes no --format.")
    saved = _repair(trees, preview=diff) if fix or diff else True
    catalog = survey(trees)
    problems = catalog.problems
    if format == "json":
        click.echo(json.dumps([problem.as_row() for problem in problems], indent=1))
    elif format == "github":
        annotations = map(_annotation, catalog.secrecy.public_problems(problems))
        click.echo("".join(annotations), nl=False)
    elif not diff:
        print_problems(problems)
    click.echo(f"Found {tally(problems)}; {counted(len(catalog.scenarios), 'scenario')} can be used.", err=True)
    if not diff and (repairable := sum(bool(problem.repairs) for problem in problems)):
        click.echo(_LEFT_ALONE if fix else f"--fix can mend up to {repairable:,} of these; --diff shows how.", err=True)
    failing = {Severity.ERROR, Severity.WARNING} if strict else {Severity.ERROR}
    raise SystemExit(int(not saved or any(problem.severity in failing for problem in problems)))


def _repair(paths: list[Path], preview: bool) -> bool:
    """False if a file could not be saved."""
    from hani_catalog.fixing import plan

    changes, done = plan(paths), 0
    for change in changes:
        if preview:
            lines = change.patch()
            if sys.stdout.isatty():
                lines = [printable(line.rstrip("\r\n")) + "\n" for line in lines]
            click.echo("".join(lines).encode(errors="surrogateescape"), nl=False)
        else:
            try:
                change.save()
            except OSError as error:
                click.echo(printable(f"Could not repair {change.path}: {error.strerror or error}."), err=True)
                continue
            click.echo(printable(f"Repaired {change.new_path}"), err=True)
        done += 1
    if preview:
        click.echo(f"--fix would repair {counted(done, 'file')}.", err=True)
    return done == len(changes)


def _annotation(problem: Problem) -> str:
    def escaped(value: object, characters: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in characters else c for c in printable(str(value)))

    where = problem.location
    file = None if where == UNPUBLISHED else where.path
    properties = {"file": file, "line": where.line, "col": where.column, "title": problem.rule}
    written = ",".join(f"{key}={escaped(value, '%:,')}" for key, value in properties.items() if value)
    level = "notice" if problem.severity is Severity.NOTE else problem.severity
    return f"::{level} {written}::{escaped(problem.message, '%')}\n"
