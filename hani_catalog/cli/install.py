"""`hani-catalog install`."""

from pathlib import Path
from typing import Annotated

import typer

from hani_catalog.cli.common import print_problems
from hani_catalog.hani import Pool
from hani_catalog.problems import Problem
from hani_catalog.wording import listing, printable

_LAYOUT_ADVICE = "HANI2 loads this layout, but HANI 0.3.2 does not. To play in that, add --as Trade."
_POOL_ADVICE = """\
Each time that you open its page, HANI takes the next pool and the next number. To start from 0000{pool}:
  1. Make {pool} the only line of ~/negmas/hani/settings/scenario_order.txt.
  2. Delete ~/negmas/hani/db/<user>/last_scenario.txt, if you have played before.
  3. Run hani, and log in: guests are given generated scenarios."""


def install(
    paths: Annotated[
        list[Path],
        typer.Argument(exists=True, file_okay=False, metavar="PATH...", help="Scenario folders, or trees of them."),
    ],
    to: Annotated[
        Path | None,
        typer.Option(
            file_okay=False,
            metavar="DIR",
            help="The folder of HANI's scenarios.",
            show_default="~/negmas/hani/settings/scenarios",
        ),
    ] = None,
    pool: Annotated[
        Pool | None,
        typer.Option("--as", case_sensitive=False, help="Add them to this numbered pool, which HANI 0.3.2 loads."),
    ] = None,
    human: Annotated[
        str | None,
        typer.Option(metavar="PARTY", help="With `--as`, the party that a person plays.", show_default="human_role"),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace installed files that differ.")] = False,
) -> None:
    """Copy scenarios to HANI's settings, in a form that loads and with their private keys.

    Without `--as`, each goes to `Category/Name`, which is the layout of HANI2.
    """
    from hani_catalog.install import Installed, Installer, default_destination
    from hani_catalog.install.folders import Refused
    from hani_catalog.install.pool import PoolFolder

    if human and not pool:
        raise typer.BadParameter("--human needs --as.")
    destination = to.expanduser() if to else default_destination()
    try:
        numbered = PoolFolder(destination, pool) if pool else None
    except (Refused, OSError) as error:
        typer.echo(printable(f"error: {error}"), err=True)
        raise typer.Exit(1) from None
    results = list(Installer(destination, numbered, human, force).install(paths))
    for result in results:
        if isinstance(result, Installed):
            state = "installed in" if result.changed else "already in"
            role = f"; you play {result.human}" if result.human else ""
            typer.echo(printable(f"{result.source}: {state} {listing(list(map(str, result.folders)))}{role}"))
        elif isinstance(result, Problem):
            print_problems([result], err=True)
        else:
            typer.echo(printable(f"{result.source}: not installed: {result.reason}"), err=True)
    succeeded = [isinstance(result, Installed) for result in results]
    if any(succeeded):
        typer.echo(_POOL_ADVICE.format(pool=pool) if pool else _LAYOUT_ADVICE, err=True)
    if numbered and (gaps := [folder.name for folder in numbered.gaps]):
        typer.echo(f"warning: HANI will fail on reaching {listing(gaps)}. Fill the gap, or renumber.", err=True)
    raise typer.Exit(int(not all(succeeded)))
