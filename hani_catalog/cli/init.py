"""`hani-catalog init`."""

from pathlib import Path

import click

from hani_catalog.cli.common import FOLDER, fail
from hani_catalog.support.terminal import printable

_NEXT_STEPS = """\
To see the site, run `mkdocs serve` in that folder.
To publish it, set Settings > Pages > Source to "GitHub Actions" in a GitHub repository, and push the folder there."""


@click.command(short_help="Start a catalogue of your own.")
@click.argument("folder", metavar="DIR", type=FOLDER, help="The top of its repository, which need not exist yet.")
def init(folder: Path) -> None:
    """Start a catalogue: a site with one example, pinned requirements, and workflows for GitHub.

    The workflows check each pull request, and publish the default branch to GitHub Pages.
    Nothing is overwritten: a file that is there already is kept, and a folder with scenarios gets no example.
    """
    from hani_catalog.commands.init import CannotStart, initialise

    try:
        done = initialise(folder)
    except (CannotStart, OSError) as error:
        fail(f"{folder}: error: {error}")
    for name in done.written:
        click.echo(printable(str(folder / name)))
    if done.kept:
        click.echo(f"Already there, and kept: {', '.join(done.kept)}", err=True)
    click.echo(_NEXT_STEPS, err=True)
    for advice in done.advice:
        click.secho(printable(f"Still to do: {advice}"), bold=True, err=True)
