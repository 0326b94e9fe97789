"""`hani-catalog score`."""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hani_catalog.cli.common import TREE, fail, format_option, print_problems, say
from hani_catalog.support.files import write_atomically
from hani_catalog.support.terminal import printable

if TYPE_CHECKING:
    from hani_catalog.results.scoring import Score

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(short_help="Score the deals that people or agents reached.")
@click.argument("scenario", type=TREE, help="A scenario, or a tree or set in which each result finds its own.")
@click.argument(
    "results",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
    help="A table (CSV, xlsx or ods), HANI's `db` folder or a file in it, or a NegMAS tournament's folder.",
)
@format_option("table", "json", "csv", help="`json` and `csv` hold every figure, unrounded.")
@click.option(
    "--by",
    multiple=True,
    metavar="LABEL",
    help="Print a summary for each value of a label, or by `scenario`, `player` or `role`. It may be repeated.",
)
@click.option("--plot", type=_FILE, metavar="FILE.svg", help="Draw the deals and offers on the utility space.")
@click.option("--report", type=_FILE, metavar="FILE.html", help="Write a debrief that needs no other file.")
@click.option("--skip-unmatched", is_flag=True, help="Leave out the results of other scenarios, and say how many.")
def score(
    scenario: Path,
    results: tuple[Path, ...],
    format: str,
    by: tuple[str, ...],
    plot: Path | None,
    report: Path | None,
    skip_unmatched: bool,
) -> None:
    """Print what each negotiation was worth to each party, and how far it fell from the frontier.

    A table has a column for each issue and a row for each negotiation. Blank issue cells mean no deal, and other
    columns are labels. If any result cannot be read, each such cell is named and nothing is scored.
    """
    _require_suffix("--plot", plot, ".svg")
    _require_suffix("--report", report, ".html", ".htm")

    # A long table makes many small objects in no cycle, which the collector would scan again and again.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    from hani_catalog.results.printing import printed_pieces

    scores = _scores(scenario, results, skip_unmatched, with_offers=bool(plot or report))
    try:
        pieces = printed_pieces(scores, format, by)
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--by") from None
    for piece in pieces:
        click.echo(piece, nl=False)
    _write_files(scores, by, plot, report)


def _scores(scenario: Path, results: Sequence[Path], skip_unmatched: bool, with_offers: bool) -> list["Score"]:
    from hani_catalog.analysis.outcomes import NonFiniteUtility
    from hani_catalog.results.faults import Faults, ResultsError
    from hani_catalog.results.finder import ScenarioFinder
    from hani_catalog.results.reading import read_results, score_matched

    finder = ScenarioFinder.at(scenario)
    faults = Faults(skip_unmatched)
    try:
        scores = score_matched(read_results(results, finder, faults, with_offers), finder)
    except ResultsError as error:
        print_problems(error.problems, err=True)
        raise SystemExit(1) from None
    except NonFiniteUtility as error:
        fail(str(error))
    for note in faults.notes:
        say(note)
    if not scores:
        fail("No result is left to score.")
    return scores


def _require_suffix(option: str, file: Path | None, *suffixes: str) -> None:
    """This also keeps a slip of the hand from overwriting the results."""
    if file is not None and file.suffix.lower() not in suffixes:
        raise click.BadParameter(f"Give a name that ends in {suffixes[0]}.", param_hint=option)


def _write_files(scores: Sequence["Score"], by: Sequence[str], plot: Path | None, report: Path | None) -> None:
    files: dict[Path, str] = {}
    if plot:
        from hani_catalog.commands.score.files import plot_files

        files |= plot_files(scores, plot)
    if report:
        from hani_catalog.render.debrief import debrief

        files[report] = debrief(scores, by)

    for file, text in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, text.encode())
        except OSError as error:
            fail(f"{file} cannot be written: {error.strerror}.")
        say(f"Wrote {file}")
