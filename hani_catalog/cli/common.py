"""Arguments and output that several subcommands share."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from hani_catalog.problems import Problem, Severity
from hani_catalog.wording import counted, printable

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        exists=True,
        file_okay=False,
        metavar="[PATH]...",
        help="Scenario folders, or trees of them.",
        show_default="scenarios",
    ),
]

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}


def or_default(paths: list[Path] | None) -> list[Path]:
    if not paths and not Path("scenarios").is_dir():
        raise typer.BadParameter("there is no 'scenarios' folder here, so give a path.")
    return paths or [Path("scenarios")]


def print_problems(problems: Sequence[Problem], err: bool = False) -> None:
    """Each problem with its source line, as a compiler would show it."""
    for problem in problems:
        where = typer.style(printable(str(problem.location)), bold=True)
        severity = typer.style(problem.severity, fg=_COLOURS[problem.severity], bold=True)
        lines = [f"{where}: {severity}: {printable(problem.message)} [{problem.rule}]", *problem.excerpt()]
        typer.echo("\n".join(lines), err=err)


def tally(problems: Sequence[Problem]) -> str:
    counts = Counter(problem.severity for problem in problems)
    return ", ".join(counted(counts[each], each.value) for each in Severity if counts[each]) or "no problems"
