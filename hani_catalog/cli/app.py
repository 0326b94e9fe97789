"""The command's table of subcommands."""

from typing import Annotated

import typer

from hani_catalog.cli import check, convert, diff, export, install, new, stats

app = typer.Typer(name="hani-catalog", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(version("hani-catalog"))
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version and exit.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Check, analyse and publish negotiation scenarios.

    The exit status is 0 if all is well, 1 for errors, and 2 for wrong usage.
    """


app.command()(check.check)
app.command()(stats.stats)
app.command()(new.new)
app.command()(diff.diff)
app.command()(install.install)
app.command()(convert.convert)
app.command()(export.export)
