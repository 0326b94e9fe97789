"""Arguments and output that several subcommands share."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import click

from hani_catalog.diagnostics.problems import Problem, ScenarioError, Severity
from hani_catalog.pipeline.set_file import is_set_file
from hani_catalog.pipeline.table_file import is_table_file
from hani_catalog.pipeline.tree import is_folder
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

ANY_PATH = click.Path(path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class _Source(click.Path):
    """A path that exists, or that names one scenario of a folder with several Genius domains."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(value))
        if not os.path.lexists(path) and is_folder(path):
            return path
        return super().convert(value, param, ctx)


class _Tree(_Source):
    """A scenario folder, a tree of them or a set file. `survey` takes a bare points table too."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if is_folder(path) or is_set_file(path) or is_table_file(path):
            return path
        self.fail(printable(f"{path} is not a set file or a points table. Give the folder that holds it."), param, ctx)


SOURCE = _Source(exists=True, path_type=Path)
SCENARIO_FOLDER = _Source(exists=True, file_okay=False, path_type=Path)
TREE = _Tree(exists=True, path_type=Path)

paths_argument = click.argument(
    "paths",
    nargs=-1,
    type=TREE,
    metavar="[PATH]...",
    help="Scenario folders, trees of them, set files or points tables. The default is `scenarios`.",
)

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}


def format_option(*choices: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--format", type=click.Choice(choices), default=choices[0], show_default=True, help=help)


def say(message: str) -> None:
    """Print a line on standard error. It may hold contributed text."""
    click.echo(printable(message), err=True)


def fail(*lines: str) -> NoReturn:
    """Say what went wrong, and exit with 1."""
    for line in lines:
        say(line)
    raise SystemExit(1)


def or_default(paths: Sequence[Path]) -> list[Path]:
    if not paths and not Path("scenarios").is_dir():
        raise click.UsageError("There is no 'scenarios' folder here, so give a path.")
    return list(paths) or [Path("scenarios")]


def print_problems(problems: Sequence[Problem], err: bool = False) -> None:
    """Each problem with its source line, as a compiler would show it."""
    for problem in problems:
        where = click.style(printable(str(problem.location)), bold=True)
        severity = click.style(problem.severity, fg=_COLOURS[problem.severity], bold=True)
        lines = [f"{where}: {severity}: {printable(problem.message)} [{problem.rule}]", *problem.excerpt()]
        click.echo("\n".join(lines), err=err)


@contextmanager
def stopping_on_errors() -> Iterator[None]:
    """Print the problems of a scenario or a set that stops a command, and exit with 1."""
    try:
        yield
    except ScenarioError as error:
        print_problems(error.problems, err=True)
        raise SystemExit(1) from None


def tally(problems: Sequence[Problem]) -> str:
    counts = Counter(problem.severity for problem in problems)
    return ", ".join(counted(counts[each], each.value) for each in Severity if counts[each]) or "no problems"
