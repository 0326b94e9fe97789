"""`hani-catalog install`."""

from pathlib import Path

import click

from hani_catalog.cli.common import (
    EXISTING_FOLDER,
    FOLDER,
    fail,
    print_problems,
)
from hani_catalog.hani import Pool
from hani_catalog.problems import Problem
from hani_catalog.wording import listing, printable

_LAYOUT_ADVICE = "HANI2 loads this layout, but HANI 0.3.2 does not. To play in that, add --as Trade."
_POOL_ADVICE = """\
Each time that you open its page, HANI takes the next pool and the next number. To start from 0000{pool}:
  1. Make {pool} the only line of ~/negmas/hani/settings/scenario_order.txt.
  2. Delete ~/negmas/hani/db/<user>/last_scenario.txt, if you have played before.
  3. Run hani, and log in: guests are given generated scenarios."""


@click.command(short_help="Copy scenarios to HANI's settings.")
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    type=EXISTING_FOLDER,
    metavar="PATH...",
    help="Scenario folders, or trees of them.",
)
@click.option(
    "--to", type=FOLDER, metavar="DIR", show_default="~/negmas/hani/settings/scenarios", help="HANI's scenario folder."
)
@click.option(
    "--as",
    "pool",
    type=click.Choice(Pool, case_sensitive=False),
    metavar="|".join(Pool),
    help="Add them to this numbered pool, which HANI 0.3.2 loads.",
)
@click.option("--human", metavar="PARTY", show_default="human_role", help="With `--as`, the party that a person plays.")
@click.option("--force", is_flag=True, help="Replace installed files that differ.")
def install(paths: tuple[Path, ...], to: Path | None, pool: Pool | None, human: str | None, force: bool) -> None:
    """Copy scenarios to HANI's settings, in a form that loads and with their private keys.

    Without `--as`, each goes to `Category/Name`, which is the layout of HANI2.
    """
    from hani_catalog.install import Installed, Installer, default_destination
    from hani_catalog.install.folders import Refused
    from hani_catalog.install.pool import PoolFolder

    if human and not pool:
        raise click.UsageError("--human needs --as.")
    destination = to.expanduser() if to else default_destination()
    try:
        numbered = PoolFolder(destination, pool) if pool else None
    except (Refused, OSError) as error:
        fail(f"error: {error}")
    results = list(Installer(destination, numbered, human, force).install(paths))
    for result in results:
        if isinstance(result, Installed):
            state = "installed in" if result.changed else "already in"
            role = f"; you play {result.human}" if result.human else ""
            click.echo(printable(f"{result.source}: {state} {listing(list(map(str, result.folders)))}{role}"))
        elif isinstance(result, Problem):
            print_problems([result], err=True)
        else:
            click.echo(printable(f"{result.source}: not installed: {result.reason}"), err=True)
    succeeded = [isinstance(result, Installed) for result in results]
    if any(succeeded):
        click.echo(_POOL_ADVICE.format(pool=pool) if pool else _LAYOUT_ADVICE, err=True)
    if numbered and (gaps := [folder.name for folder in numbered.gaps]):
        click.echo(f"warning: HANI will fail on reaching {listing(gaps)}. Fill the gap, or renumber.", err=True)
    raise SystemExit(int(not all(succeeded)))
