"""`hani-catalog diff`."""

from pathlib import Path

import click

from hani_catalog.cli.common import (
    FOLDER,
    fail,
)
from hani_catalog.support.terminal import printable


@click.command(short_help="Show how scenarios differ from a commit.")
@click.argument("ref", metavar="GIT_REF", help="The commit, branch or tag to compare with.")
@click.argument("path", type=FOLDER, default="scenarios", help="A scenario, or a tree of them, in a git repository.")
@click.option("--merge-base", is_flag=True, help="Compare with where your branch left GIT_REF, as a pull request does.")
def diff(ref: str, path: Path, merge_base: bool) -> None:
    """Print, as Markdown, how the scenarios on disk differ from those in a commit.

    It shows changes in meaning, and the figures before and after, but nothing that the site would withhold.
    A scenario with errors is part of the report, and leaves the exit status at 0.
    """
    from hani_catalog.commands.diff import GitError, review

    try:
        markdown = review(ref, path, merge_base)
    except GitError as error:
        raise click.UsageError(printable(str(error))) from None
    except OSError as error:
        fail(f"error: {error}")
    click.echo(markdown, nl=False)
