"""`hani-catalog rank`."""

from pathlib import Path

import click

from hani_catalog.cli import score
from hani_catalog.cli.common import fail, format_option, say


@click.command(short_help="Rank players, with intervals and the gaps that are real.")
@score.scenario_argument
@score.results_argument(required=True)
@format_option("table", "json", "csv", "latex", help="`json` and `csv` hold every figure, unrounded.")
@click.option(
    "--report",
    type=score.FILE,
    metavar="FILE.html",
    help="Write one page with the intervals drawn, each player against each, and the offers and messages.",
)
@score.column_option
@score.skip_option
def rank(
    scenario: Path,
    results: tuple[Path, ...],
    format: str,
    report: Path | None,
    columns: tuple[str, ...],
    skip_unmatched: bool,
) -> None:
    """Print a leaderboard: each player's mean advantage over the scenarios that all played, with its 95% interval.

    It takes any results that `score` reads. A gap between two players is called real if their differences, scenario
    by scenario, are unlikely to be chance, allowing for the number of pairs.
    """
    score.check_output("rank", "--report", report, ".html", ".htm")
    from hani_catalog.commands.rank import read_ledger
    from hani_catalog.render.leaderboard import leaderboard_page, printed
    from hani_catalog.results.ranking import rank_ledger

    with score.reading(scenario, columns, skip_unmatched, with_offers=bool(report)) as reader:
        ledger, examples = read_ledger(reader, results)
    if not len(ledger):
        fail("No result is left to rank.")
    try:
        ranking = rank_ledger(ledger, examples)
    except ValueError as error:
        fail(str(error))
    for note in ranking.notes:
        say(note)
    click.echo(printed(ranking, format), nl=False)
    if report:
        score.write_files({report: leaderboard_page(ranking)}, "rank")
