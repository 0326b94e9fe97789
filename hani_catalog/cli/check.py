"""`hani-catalog check`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from hani_catalog.catalog import survey
from hani_catalog.cli.common import Paths, or_default, print_problems, tally
from hani_catalog.problems import Problem, Severity
from hani_catalog.wording import counted, printable


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check(
    paths: Paths = None,
    format: Annotated[Format, typer.Option(help="`github` annotates the lines of a pull request.")] = Format.TEXT,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 for warnings too.")] = False,
) -> None:
    """Report every problem in scenarios, with where it is and how to mend it."""
    catalog = survey(or_default(paths))
    problems = catalog.problems
    if format is Format.JSON:
        typer.echo(json.dumps([problem.as_row() for problem in problems], indent=1))
    elif format is Format.GITHUB:
        typer.echo("".join(map(_annotation, problems)), nl=False)
    else:
        print_problems(problems)
    typer.echo(f"Found {tally(problems)}; {counted(len(catalog.scenarios), 'scenario')} can be used.", err=True)
    failing = {Severity.ERROR, Severity.WARNING} if strict else {Severity.ERROR}
    raise typer.Exit(int(any(problem.severity in failing for problem in problems)))


def _annotation(problem: Problem) -> str:
    def escaped(value: object, characters: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in characters else c for c in printable(str(value)))

    where = problem.location
    properties = {"file": where.path, "line": where.line, "col": where.column, "title": problem.rule}
    written = ",".join(f"{key}={escaped(value, '%:,')}" for key, value in properties.items() if value)
    level = "notice" if problem.severity is Severity.NOTE else problem.severity
    return f"::{level} {written}::{escaped(problem.message, '%')}\n"
