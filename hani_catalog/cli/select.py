"""`hani-catalog select`."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hani_catalog.analysis.varied import DEFAULT_FIGURES, FIGURES, REASONS
from hani_catalog.cli.common import TREE, fail, or_default, print_problems, say
from hani_catalog.cli.stats import figures_table
from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.support.files import write_atomically
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted

if TYPE_CHECKING:
    from hani_catalog.commands.select import Selection

_FILE = click.Path(dir_okay=False, path_type=Path)
_BOUNDED = {
    "parties": "number of parties who meet",
    "issues": "number of issues",
    "outcomes": "number of outcomes",
    "opposition": "opposition",
    "rational": "rational fraction, in percent",
}
_SKIPPED = {
    "no-deal": "with no deal",
    "no-conflict": "with no conflict",
    "duplicates": "as duplicates",
    "twins": "as near twins",
    "unpublished": "as unpublished",
}


def _a_number(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("Give a number.")
    return value


def _bound_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--issues-min`, `--issues-max` and the like, named as in the index's address."""
    for name, words in reversed(_BOUNDED.items()):
        for end, extreme in (("max", "greatest"), ("min", "least")):
            add = click.option(
                f"--{name}-{end}",
                type=click.FloatRange(min=0),
                callback=_a_number,
                metavar="N",
                help=f"The {extreme} {words}.",
            )
            command = add(command)
    return command


@click.command(short_help="Choose a varied set of scenarios to cite.")
@click.argument(
    "tree", type=TREE, required=False, help="A tree of scenarios, or a set file. The default is `scenarios`."
)
@click.option("--count", "-n", type=click.IntRange(min=1), metavar="N", help="How many. The default is all that pass.")
@click.option("--output", "-o", type=_FILE, help="Write the set file here, such as `benchmark.set`.")
@click.option("--bibtex", type=_FILE, help="Write BibTeX for the set here.")
@click.option(
    "--by",
    type=click.Choice(FIGURES),
    multiple=True,
    help="A figure in which they should differ. May be repeated. The default is all but `frontier`.",
)
@click.option("--even", is_flag=True, help="Take an even share from each category.")
@click.option(
    "--keep",
    type=click.Choice([*REASONS, "unpublished"]),
    multiple=True,
    help="Do not skip scenarios of this kind. May be repeated.",
)
@click.option("--text", default="", metavar="WORDS", help="Only those that the index's search box finds.")
@click.option("--category", default="", metavar="ID", help="Only those below this folder of the tree.")
@click.option("--tag", default="", metavar="TAG", help="Only those with this tag.")
@click.option("--language", default="", metavar="TAG", help="Only those in this language, such as `es`.")
@click.option("--discounted", type=click.Choice(["yes", "no"]), help="Only those with, or without, a discount.")
@_bound_options
@click.option("--force", is_flag=True, help="Replace the files if they exist.")
def select(
    tree: Path | None,
    count: int | None,
    output: Path | None,
    bibtex: Path | None,
    by: tuple[str, ...],
    even: bool,
    keep: tuple[str, ...],
    force: bool,
    **filters: Any,
) -> None:
    """Choose the scenarios that differ most, and write a set file that every command takes in place of a tree.

    Duplicates, near twins, unpublished scenarios, and those with errors, no deal or no conflict are skipped. The
    index of the published catalogue gives the same answer.
    """
    from hani_catalog.commands import select as selecting

    if output and bibtex and output.resolve() == bibtex.resolve():
        raise click.UsageError("--output and --bibtex need a file each.")
    [path] = or_default([tree] if tree else [])
    available = selecting.read_available(path)
    if not available.entries:
        print_problems(available.errors, err=True)
        fail("Nothing was chosen.")
    if available.errors:
        folders = listing(_folders_of(available.errors), most=5)
        say(f"Left out for errors, which `check` shows: {folders}.")

    wanted = selecting.Filters.from_options(**filters)
    selection = selecting.select(available, wanted, count=count, by=by or DEFAULT_FIGURES, even=even, keep=keep)
    if not selection.matching:
        fail(f"Nothing was chosen: the filters leave none of the {counted(len(available.entries), 'scenario')}.")
    if not selection.entries:
        fail(f"Nothing was chosen. {_skipped(selection)}")
    click.echo(figures_table([entry.card.at_table for entry in selection.entries]))
    _summarise(selection, count)
    _write(selection, output, bibtex, force)


def _folders_of(problems: list[Problem]) -> list[str]:
    paths = [Path(problem.location.path) for problem in problems]
    return list(dict.fromkeys(str(path if path.is_dir() else path.parent) for path in paths))


def _summarise(selection: "Selection", count: int | None) -> None:
    chosen = len(selection.entries)
    shortfall = f", not {count:,}: there are no more" if count and chosen < count else ""
    say(f"Chose {chosen:,} of {counted(selection.matching, 'scenario')}{shortfall}. Set hash: {selection.hash}.")
    if selection.skipped:
        say(_skipped(selection))


def _skipped(selection: "Selection") -> str:
    kinds = [f"{count:,} {_SKIPPED[reason]}" for reason, count in selection.skipped.items()]
    return f"Skipped {listing(kinds)}; see --keep."


def _write(selection: "Selection", output: Path | None, bibtex: Path | None, force: bool) -> None:
    contents = {}
    if output:
        contents[output] = _set_file(selection, output)
    else:
        say("To keep the set, pass --output FILE.")
    if bibtex:
        contents[bibtex] = selection.bibtex().encode()
    try:
        for path, content in contents.items():
            # A set that has been cited cannot be chosen again once its tree has grown.
            if path.exists() and not force and path.read_bytes() != content:
                fail(f"Nothing was written: {path} holds something else. Give another name, or pass --force.")
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path.resolve(), content)
            say(f"Wrote {path}.")
    except OSError as error:
        fail(f"{path} could not be written: {error.strerror}.")


def _set_file(selection: "Selection", path: Path) -> bytes:
    try:
        content = selection.set_file(path).as_text().encode()
    except ValueError:
        fail(f"Nothing was written: no relative path leads from {path} to the tree. Put it on the same drive.")
    for limit, size in ((limits.SET_MEMBERS, len(selection.entries)), (limits.FILE_BYTES, len(content))):
        if size > limit.most:
            fail(f"Nothing was written. {limit.refusal(size)} Lower --count.")
    return content
