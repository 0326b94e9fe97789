"""The command's table of subcommands."""

import click

from hani_catalog.cli import check, convert, diff, export, install, new, play, stats


@click.group(
    "hani-catalog",
    commands=[
        check.check,
        stats.stats,
        new.new,
        diff.diff,
        install.install,
        play.play,
        convert.convert,
        export.export,
    ],
    context_settings={"max_content_width": 100},
)
@click.version_option(package_name="hani-catalog", message="%(version)s")
def app() -> None:
    """Check, analyse and publish negotiation scenarios.

    The exit status is 0 if all is well, 1 for errors, and 2 for wrong usage.
    """
