"""`hani-catalog generate`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hani_catalog.cli.common import FOLDER, SCENARIO_FOLDER, fail, say
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.support.numbers import counted, fixed
from hani_catalog.support.terminal import printable

if TYPE_CHECKING:
    from hani_catalog.commands.generate.run import Made

_NUMBER = r"\s*(-?(?:\d+(?:\.\d+)?|\.\d+))\s*"
_NUMBER_OR_RANGE = re.compile(rf"{_NUMBER}(?:(?:\.\.|[-–:]){_NUMBER})?")


def _ends(context: click.Context, option: click.Parameter, typed: str | None) -> tuple[float, float] | None:
    if typed is None:
        return None
    found = _NUMBER_OR_RANGE.fullmatch(typed)
    if not found:
        raise click.BadParameter(f"{typed!r} is neither a number such as 3 or 0.4, nor a range such as 3..6.")
    return float(found[1]), float(found[2] or found[1])


def _ranged(name: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, callback=_ends, metavar="N[..N]", help=help)


@click.command(short_help="Make scenarios with a given level of conflict.")
@click.argument("destination", metavar="DEST", type=FOLDER, help="Where to put a folder for each scenario.")
@click.option("--count", type=int, default=1, show_default=True, help="How many scenarios to make.")
@_ranged("--issues", help="The number of issues. The default is 5.")
@_ranged("--values", help="The number of values of each issue. The default is 5.")
@_ranged("--parties", help="The number of parties. The default is 2.")
@_ranged("--opposition", help="The opposition to land within 0.01 of. The default is a mix.")
@_ranged("--reserved", help="Each party's reserved value, from 0 to 1. The default is 0, or that of `--like`.")
@_ranged("--balance", help="How far the Nash deal favours the first party, from -1 to 1. At 0 it is even.")
@click.option("--seed", type=int, help="The same seed gives the same files. The default is a fresh one.")
@click.option(
    "--like",
    type=SCENARIO_FOLDER,
    metavar="SRC",
    help="Keep this scenario's issues, and how parties rank their values.",
)
@click.option("--name", help="What the folders' names start with. The default is `Generated`, or the name of SRC.")
def generate(destination: Path, **options: Any) -> None:
    """Make scenarios with a given size, opposition and balance.

    Give a number, or a range such as `3..6` or `0.2..0.5` to draw from. A target that cannot be reached is refused,
    with the nearest that can. Nothing is overwritten, and a run that fails writes nothing.
    """
    from hani_catalog.commands.generate import CannotGenerate
    from hani_catalog.commands.generate.patterns import Like
    from hani_catalog.commands.generate.run import Batch, check_place, save_all

    try:
        run = Batch.plan(**options)
        check_place(destination, [run.name_of(number) for number in run.numbers])
        made = run.make_all(parallel=True)
        save_all([each.scenario for each in made], destination)
    except (CannotGenerate, CannotExpress, OSError) as error:
        fail(f"{destination}: error: {error}")

    click.echo(printable(f"Wrote {counted(len(made), 'scenario')} in {destination}, with {_figures(made)}."))
    if options["seed"] is None:
        click.echo(f"To make the same again, add --seed {run.request.seed}. Keep it as secret as the preferences.")
    if estimated := sum(not each.figures.is_exact for each in made):
        click.echo(f"The figures of {counted(estimated, 'scenario')} are estimates, as `stats` shows.", err=True)
    if isinstance(run.pattern, Like):
        if run.pattern.left_out:
            left_out = "; ".join(run.pattern.left_out)
            say(f"Left out, because they may not hold for the new numbers: {left_out}.")
        info = run.pattern.original.info
        if info.short_description or info.long_description:
            click.echo("The story is kept. Check that it does not say what matters most to whom.", err=True)


def _figures(made: Sequence["Made"]) -> str:
    opposition = _extent([each.figures.opposition for each in made])
    balance = _extent([each.figures.balance for each in made])
    return f"opposition {opposition} and balance {balance}"


def _extent(figures: Sequence[float]) -> str:
    low, high = fixed(min(figures), 3), fixed(max(figures), 3)
    return low if low == high else f"{low} to {high}"
