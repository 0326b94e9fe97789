"""`hani-catalog new`."""

import shlex
from pathlib import Path

import click

from hani_catalog.cli.common import (
    ANY_PATH,
    SOURCE,
    fail,
    print_problems,
    say,
)
from hani_catalog.diagnostics.problems import ScenarioError
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.support.terminal import printable


@click.command(short_help="Start a scenario.")
@click.argument("folder", type=ANY_PATH, help="Where to write it, such as `scenarios/Category/Name`.")
@click.option(
    "--from",
    "source",
    type=SOURCE,
    metavar="PATH",
    help="A scenario folder or a points table to start from.",
)
def new(folder: Path, source: Path | None) -> None:
    """Start a scenario from a small, commented example, from another scenario, or from a points table.

    The folder must be empty or absent: nothing is overwritten.
    """
    from hani_catalog.commands.new import CannotStart, start
    from hani_catalog.pipeline.table_file import what_was_read

    for line in what_was_read(source) if source else []:
        say(line)
    try:
        started = start(folder, source)
    except ScenarioError as error:
        print_problems(error.problems, err=True)
        raise SystemExit(1) from None
    except (CannotStart, CannotExpress, OSError) as error:
        fail(f"{folder}: error: {error}")
    print_problems(started.warnings, err=True)
    click.echo("\n".join(printable(str(path)) for path in started.files))
    if started.schemas:
        say(f"Editors will find the schemas in {started.schemas}.")
    if started.left_out:
        say(f"Left out: {'; '.join(started.left_out)}.")
    if source and not source.is_file():
        click.echo("The copy counts as a duplicate until you change its issues or preferences.", err=True)
    say(f"Edit these files, then run: hani-catalog check {shlex.quote(str(folder))}")
