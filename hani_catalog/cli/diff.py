"""`hani-catalog diff`."""

from pathlib import Path
from typing import Annotated

import typer

from hani_catalog.wording import printable


def diff(
    ref: Annotated[str, typer.Argument(metavar="GIT_REF", help="The commit, branch or tag to compare with.")],
    path: Annotated[
        Path, typer.Argument(file_okay=False, help="A scenario folder, or a tree of them, in a git repository.")
    ] = Path("scenarios"),
    merge_base: Annotated[
        bool, typer.Option("--merge-base", help="Compare with where your branch left GIT_REF, as a pull request does.")
    ] = False,
) -> None:
    """Print, as Markdown, how the scenarios on disk differ from those in a commit.

    It shows changes in meaning, and the figures before and after, but nothing that the site would withhold.
    A scenario with errors is part of the report, and leaves the exit status at 0.
    """
    from hani_catalog.review import GitError, review

    try:
        markdown = review(ref, path, merge_base)
    except GitError as error:
        raise typer.BadParameter(printable(str(error))) from None
    except OSError as error:
        typer.echo(printable(f"error: {error}"), err=True)
        raise typer.Exit(1) from None
    typer.echo(markdown, nl=False)
