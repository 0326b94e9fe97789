"""`hani-catalog new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hani_catalog.cli.common import print_problems
from hani_catalog.formats.reading import CannotExpress
from hani_catalog.problems import ScenarioError
from hani_catalog.wording import printable


def new(
    folder: Annotated[Path, typer.Argument(help="Where to write it, such as `scenarios/Category/Name`.")],
    source: Annotated[
        Path | None,
        typer.Option("--from", exists=True, file_okay=False, metavar="PATH", help="A scenario to start from."),
    ] = None,
) -> None:
    """Start a scenario from a small, commented example, or from another scenario.

    The folder must be empty or absent: nothing is overwritten.
    """
    from hani_catalog.starter import CannotStart, start

    try:
        started = start(folder, source)
    except ScenarioError as error:
        print_problems(error.problems, err=True)
        raise typer.Exit(1) from None
    except (CannotStart, CannotExpress, OSError) as error:
        typer.echo(printable(f"{folder}: error: {error}"), err=True)
        raise typer.Exit(1) from None
    typer.echo("\n".join(printable(str(path)) for path in started.files))
    if started.schemas:
        typer.echo(printable(f"Editors will find the schemas in {started.schemas}."), err=True)
    if source:
        typer.echo("The copy counts as a duplicate until you change its issues or preferences.", err=True)
    typer.echo(printable(f"Edit these files, then run: hani-catalog check {shlex.quote(str(folder))}"), err=True)
