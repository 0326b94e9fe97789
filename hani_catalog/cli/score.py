"""`hani-catalog score`, and what `rank` shares with it."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hani_catalog.cli.common import TREE, fail, format_option, print_problems, say
from hani_catalog.support.files import write_atomically
from hani_catalog.support.own_files import in_the_way, sealed
from hani_catalog.support.terminal import printable

if TYPE_CHECKING:
    from hani_catalog.results.reading import ResultsReader
    from hani_catalog.results.scoring import Score

FILE = click.Path(dir_okay=False, path_type=Path)

scenario_argument = click.argument(
    "scenario", type=TREE, help="A scenario, or a tree or set in which each result finds its own."
)
results_argument = partial(
    click.argument,
    "results",
    nargs=-1,
    type=click.Path(exists=True, path_type=Path),
    help="A table (CSV, xlsx or ods), a saved run, HANI's results folder or a file in it, or a NegMAS tournament.",
)
column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ISSUE=HEADING",
    help="An issue's column, by its heading or letter. In place of an issue: `deal`, `group`, `role` or `name`.",
)
skip_option = click.option(
    "--skip-unmatched", is_flag=True, help="Leave out the results of other scenarios, and say how many."
)


@click.command(short_help="Score the deals that people or agents reached.")
@scenario_argument
@results_argument()
@format_option("table", "json", "csv", help="`json` and `csv` hold every figure, unrounded.")
@click.option(
    "--by",
    multiple=True,
    metavar="LABEL",
    help="Print a summary for each value of a label, or by `scenario`, `player` or `role`. It may be repeated.",
)
@click.option("--plot", type=FILE, metavar="FILE.svg", help="Draw the deals and offers on the utility space.")
@click.option("--report", type=FILE, metavar="FILE.html", help="Write a debrief to project or print, as one file.")
@click.option(
    "--class",
    "saved_class",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The class.json from `sheets --roster`. RESULTS are then texts with deal codes, or tables by group.",
)
@column_option
@skip_option
def score(
    scenario: Path,
    results: tuple[Path, ...],
    format: str,
    by: tuple[str, ...],
    plot: Path | None,
    report: Path | None,
    saved_class: Path | None,
    columns: tuple[str, ...],
    skip_unmatched: bool,
) -> None:
    """Print what each negotiation was worth to each party, and how far it fell from the frontier.

    A table has a column for each issue, and a row for each negotiation or for each player. Blank issue cells mean no
    deal, and other columns are labels. If any result cannot be read, each such cell is named and nothing is scored.
    """
    check_output("score", "--plot", plot, ".svg")
    check_output("score", "--report", report, ".html", ".htm")
    from hani_catalog.commands import score as work
    from hani_catalog.results.printing import printed_pieces
    from hani_catalog.results.reading import score_matched

    if saved_class:
        scores = _class_scores(scenario, saved_class, results)
    elif not results:
        raise click.UsageError("Missing argument 'RESULTS...'.")
    else:
        with reading(scenario, columns, skip_unmatched, with_offers=bool(plot or report)) as reader:
            scores = score_matched(reader.read(results), reader.finder)
    if not scores:
        fail("No result is left to score.")
    try:
        pieces = printed_pieces(scores, format, by)
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--by") from None

    files = work.plot_files(scores, plot) if plot else {}
    _refuse_to_replace(files, "score")
    if report:
        files[report] = work.report(scores, by)
    for piece in pieces:
        click.echo(piece, nl=False)
    write_files(files, "score")


def _class_scores(scenario: Path, saved_class: Path, results: Sequence[Path]) -> list["Score"]:
    from hani_catalog.classroom.errors import ClassError
    from hani_catalog.commands.classroom import class_scores

    try:
        scores, notes = class_scores(scenario, saved_class, results)
    except ClassError as error:
        fail(str(error))
    for note in notes:
        say(note)
    return scores


@contextmanager
def reading(
    scenario: Path, columns: Sequence[str], skip_unmatched: bool, with_offers: bool
) -> Iterator["ResultsReader"]:
    """A reader of results. Afterwards, say what was read; or print its errors, and exit with 1."""
    # A long table makes many small objects in no cycle, which the collector would scan again and again.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    from hani_catalog.analysis.outcomes import NonFiniteUtility
    from hani_catalog.pipeline.table_file import what_was_read
    from hani_catalog.results.faults import Faults, ResultsError
    from hani_catalog.results.finder import ScenarioFinder
    from hani_catalog.results.reading import ResultsReader

    finder = ScenarioFinder.at(scenario, parallel=True)
    faults = Faults(skip_unmatched)
    try:
        reader = ResultsReader(finder, faults, with_offers, _choices(columns))
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--column") from None
    for line in what_was_read(scenario):
        say(line)
    print_problems(finder.doubts, err=True)
    try:
        yield reader
    except ResultsError as error:
        print_problems(error.problems, err=True)
        raise SystemExit(1) from None
    except NonFiniteUtility as error:
        fail(str(error))
    for line in dict.fromkeys([*faults.summary, *faults.notes]):
        say(line)


def _choices(columns: Sequence[str]) -> dict[str, str]:
    choices = {}
    for typed in columns:
        issue, equals, heading = typed.partition("=")
        if not equals:
            raise ValueError(f"Write ISSUE=HEADING, such as 'Price={typed}'.")
        choices[issue.strip()] = heading.strip()
    return choices


def check_output(command: str, option: str, file: Path | None, *suffixes: str) -> None:
    """Refuse a file that cannot be written, before any work is done."""
    if file is None:
        return
    if file.suffix.lower() not in suffixes:
        raise click.BadParameter(f"Give a name that ends in {suffixes[0]}.", param_hint=option)
    _refuse_to_replace([file], command)


def _refuse_to_replace(files: Iterable[Path], command: str) -> None:
    for file in in_the_way(files, command):
        fail(f"{file} exists, and is not as this command wrote it. Move it away, or choose another name.")


def write_files(files: Mapping[Path, str], command: str) -> None:
    """Write each with a seal, by which the next run knows that it may be replaced."""
    for file, text in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, sealed(text.encode(), command))
        except OSError as error:
            fail(f"{file} cannot be written: {error.strerror}.")
        say(f"Wrote {file}")
