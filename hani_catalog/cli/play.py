"""`hani-catalog play`."""

import click

from hani_catalog.cli.common import fail


@click.command(short_help="Start HANI, to play the installed scenarios.")
@click.option(
    "--port", type=click.IntRange(1, 65535), default=5006, show_default=True, envvar="HANI_PORT", help="HANI's port."
)
def play(port: int) -> None:
    """Start HANI 0.3.2, for this computer only, until you press Ctrl+C.

    HANI is a separate web app, in which a person negotiates the scenarios that `install` has copied to it. The Play
    page of a catalogue needs neither command.

    Open the address that it prints, and log in with a name and password from `~/negmas/hani/settings/users.json`.
    """
    from hani_catalog.commands.hani.server import NotReady, serve

    try:
        status = serve(port)
    except NotReady as error:
        fail(f"error: {error}")
    raise SystemExit(status)
