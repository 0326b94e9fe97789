"""`hani-catalog convert`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hani_catalog.cli.common import (
    ANY_PATH,
    SOURCE,
    fail,
    print_problems,
    say,
)
from hani_catalog.formats.common.changes import Allow
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

if TYPE_CHECKING:
    from hani_catalog.commands.convert import Converted


@click.command(short_help="Write scenarios in another format.")
@click.argument(
    "source",
    type=SOURCE,
    metavar="SRC",
    help="A scenario folder, a tree, a set file, a zip, or a points table.",
)
@click.argument("destination", type=ANY_PATH, metavar="DEST", help="A new or empty folder.")
@click.option(
    "--to", type=click.Choice(list(WRITABLE)), default="negmas", show_default=True, help="The format to write."
)
@click.option(
    "--allow",
    type=click.Choice(Allow, case_sensitive=False),
    multiple=True,
    help="Accept a kind of change that a refusal has named. May be repeated.",
)
@click.option("--normalise", is_flag=True, help="Rescale each party's utilities to 0 to 1, and its reserved value too.")
def convert(source: Path, destination: Path, to: str, allow: tuple[Allow, ...], normalise: bool) -> None:
    """Write scenarios in another format, with the same utilities and reserved values.

    A scenario that has errors, or would change its meaning, is reported and left out, and the exit status is then 1.
    """
    from hani_catalog.commands import convert
    from hani_catalog.support.files import Occupied

    try:
        done = convert.convert(source, destination, to, allow, normalise)
    except Occupied as error:
        raise click.BadParameter(str(error), param_hint="DEST") from error
    except (convert.BadArchive, OSError) as error:
        fail(f"{source}: error: Nothing was written. {error}")
    print_problems(done.problems, err=True)
    for result in done.results:
        _report(result)
    if done.written:
        left_out = f"; {done.failed:,} could not be converted" if done.failed else ""
        written = f"{counted(done.written, 'scenario')} to {destination} as {WRITABLE[to].title}"
        click.echo(printable(f"Wrote {written}{left_out}."))
    elif done.failed:
        click.echo("Nothing was written.", err=True)
    else:
        click.echo("Nothing was written. There is no scenario here.", err=True)
    raise SystemExit(int(bool(done.failed or done.problems or not done.written)))


def _report(result: "Converted") -> None:
    print_problems(result.problems, err=True)
    lines = [f"refused: {result.refusal}"] if result.refusal else []
    lines += [f"normalised: {note}" for note in result.rescaled]
    for change in result.changes:
        if result.files:
            lines.append(f"changed: {change.obstacle} You chose to {change.remedy}.")
        else:
            lines.append(f"refused: {change.obstacle} Pass --allow {change.kind} to {change.remedy}.")
    for line in lines:
        click.echo(printable(f"{result.source}: {line}"), err=not result.files)
    if result.left_out:
        say(f"{result.source}: left out: {'; '.join(result.left_out)}.")
