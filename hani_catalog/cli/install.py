"""`hani-catalog install`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hani_catalog.cli.common import (
    FOLDER,
    TREE,
    fail,
    print_problems,
    say,
)
from hani_catalog.commands.hani import settings_folder
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.formats.hani import Series
from hani_catalog.support.names import listing
from hani_catalog.support.terminal import printable

if TYPE_CHECKING:
    from hani_catalog.commands.hani.install import Installed

_HANI2_ADVICE = """\
HANI2 loads this layout. It serves a category once that is a line of its settings/scenario_order.txt,
or is in the active set of its settings/scenario_sets.yaml. Add: {categories}
HANI 0.3.2 does not load it. To play in that, add --as Trade."""
_SERIES_ADVICE = """\
To play, run these, and open the address that the last one prints:
  hani setup
  echo {series} > ~/negmas/hani/settings/scenario_order.txt
  hani-catalog play
Log in as `hani setup` tells you. Each time that you open its page, HANI takes the next number.
To start again from 0000{series}, delete ~/negmas/hani/db/<user>/last_scenario.txt.
Do not run plain `hani`: it listens on every address with default passwords, and its main page fails."""
_MOVING_ADVICE = "HANI 0.3.2 reads only ~/negmas/hani/settings/scenarios, so copy {folder} there first."


@click.command(short_help="Copy scenarios to HANI's settings.")
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    type=TREE,
    metavar="PATH...",
    help="Scenario folders, trees of them, or set files.",
)
@click.option(
    "--to", type=FOLDER, metavar="DIR", show_default="~/negmas/hani/settings/scenarios", help="HANI's scenario folder."
)
@click.option(
    "--as",
    "series",
    type=click.Choice(Series, case_sensitive=False),
    metavar="|".join(Series),
    help="Add them to this numbered series, which HANI 0.3.2 loads.",
)
@click.option("--human", metavar="PARTY", show_default="human_role", help="With `--as`, the party that a person plays.")
@click.option("--force", is_flag=True, help="Replace installed files that differ, in every numbered copy too.")
def install(paths: tuple[Path, ...], to: Path | None, series: Series | None, human: str | None, force: bool) -> None:
    """Copy scenarios to HANI's settings, in a form that loads and with their private keys.

    Without `--as`, each goes to `Category/Name`, which is the layout of HANI2. HANI shows percentages, so
    utilities that leave 0 to 1 are normalised.
    """
    from hani_catalog.commands.hani.folders import Refused, SeriesFolder
    from hani_catalog.commands.hani.install import Installed, Installer, NotInstalled

    if human and not series:
        raise click.UsageError("--human needs --as.")
    usual = settings_folder() / "scenarios"
    destination = to.expanduser() if to else usual
    try:
        numbered = SeriesFolder(destination, series) if series else None
        installer = Installer(paths, destination, series=numbered, human=human, force=force)
    except (Refused, OSError) as error:
        fail(f"error: {error}")

    installed: list[Installed] = []
    failed = False
    for result in installer.install():
        match result:
            case Installed():
                _print_installed(result)
                installed.append(result)
            case NotInstalled():
                say(f"{result.source}: not installed: {result.reason}")
                failed = True
            case Problem():
                print_problems([result], err=True)
                failed |= result.severity is Severity.ERROR

    if installed and numbered:
        if destination.resolve() != usual.resolve():
            say(_MOVING_ADVICE.format(folder=numbered.path))
        click.echo(_SERIES_ADVICE.format(series=series), err=True)
    elif installed:
        categories = sorted({result.folders[0].parent.name for result in installed})
        click.echo(_HANI2_ADVICE.format(categories=printable(", ".join(categories))), err=True)
    if numbered and numbered.gaps:
        gaps = listing([folder.name for folder in numbered.gaps])
        say(f"warning: HANI will fail on reaching {gaps}. Fill the gap, or renumber.")
    raise SystemExit(int(failed))


def _print_installed(result: "Installed") -> None:
    state = "installed in" if result.changed else "already in"
    folders = listing([str(folder) for folder in result.folders])
    role = f"; you play {result.human}" if result.human else ""
    click.echo(printable(f"{result.source}: {state} {folders}{role}"))
    if result.rescaled:
        notes = " ".join(result.rescaled)
        click.echo(printable(f"{result.source}: normalised, because HANI shows percentages: {notes}"))
    for folder in result.also_updated:
        click.echo(printable(f"{result.source}: also updated {folder}"))
    if result.left_out:
        say(f"{result.source}: left out: {'; '.join(result.left_out)}")
    if result.other_version:
        say(f"warning: {result.other_version} has another version. To replace it, install without --as, with --force.")
