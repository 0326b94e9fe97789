"""`hani-catalog convert`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hani_catalog.cli.common import print_problems
from hani_catalog.formats import FORMATS
from hani_catalog.formats.changes import Allow
from hani_catalog.wording import counted, printable

if TYPE_CHECKING:
    from hani_catalog.conversion import Converted


class Target(StrEnum):
    NEGMAS = "negmas"
    GENIUS = "genius"
    GENIUSWEB = "geniusweb"


def convert(
    source: Annotated[Path, typer.Argument(exists=True, metavar="SRC", help="A scenario folder, a tree, or a zip.")],
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A new or empty folder.")],
    to: Annotated[Target, typer.Option(help="The format to write.")],
    allow: Annotated[
        list[Allow] | None, typer.Option(help="Accept a kind of change that a refusal has named. May be repeated.")
    ] = None,
) -> None:
    """Write scenarios in another format, with the same utilities and reserved values.

    A scenario that has errors, or would change its meaning, is reported and left out, and the exit status is then 1.
    """
    from hani_catalog import conversion

    try:
        done = conversion.convert(source, destination, to, allow or ())
    except conversion.Occupied as error:
        raise typer.BadParameter(str(error), param_hint="DEST") from error
    except (conversion.BadArchive, OSError) as error:
        typer.echo(printable(f"{source}: error: Nothing was written. {error}"), err=True)
        raise typer.Exit(1) from error
    print_problems(done.problems, err=True)
    for result in done.results:
        _report(result)
    if done.written:
        left_out = f"; {done.failed:,} could not be converted" if done.failed else ""
        written = f"{counted(done.written, 'scenario')} to {destination} as {FORMATS[to].title}"
        typer.echo(printable(f"Wrote {written}{left_out}."))
    else:
        typer.echo("Nothing was written." + " There is no scenario here." * (not done.failed), err=True)
    raise typer.Exit(int(bool(done.failed or done.problems or not done.written)))


def _report(result: "Converted") -> None:
    print_problems(result.problems, err=True)
    lines = [f"refused: {result.refusal}"] if result.refusal else []
    for change in result.changes:
        if result.files:
            lines.append(f"changed: {change.obstacle} You chose to {change.remedy}.")
        else:
            lines.append(f"refused: {change.obstacle} Pass --allow {change.kind} to {change.remedy}.")
    for line in lines:
        typer.echo(printable(f"{result.source}: {line}"), err=not result.files)
