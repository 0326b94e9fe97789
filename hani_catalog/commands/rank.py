"""The work of `rank`: results of any kind, as a leaderboard."""

import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hani_catalog.commands.score import finder_of
from hani_catalog.diagnostics.problems import Location
from hani_catalog.render.leaderboard import MOST_NEGOTIATIONS
from hani_catalog.results.faults import Faults
from hani_catalog.results.ledger import Ledger
from hani_catalog.results.ranking import Ranking, rank_ledger, rank_scores
from hani_catalog.results.reading import ResultsReader, distinct_sources, score_matched
from hani_catalog.results.saved_run import is_saved_run
from hani_catalog.results.scoring import Score


def rank(
    source: Any,
    *results: str | os.PathLike[str],
    offers: bool = False,
    skip_unmatched: bool = False,
    columns: Mapping[str, str] | None = None,
) -> Ranking:
    """Rank the players by their mean advantage over scenarios, with intervals and the gaps that are real.

    Args:
        source: What `score` or `run` gave. Or, with `results`, the scenarios as `score` takes them.
        results: The paths of saved runs, or of any other results that `score` reads.
        offers: Whether to read the offers and messages too, so that `report` can show them.
        skip_unmatched: Whether to leave out the results of other scenarios, which are otherwise an error.
        columns: As for `score`.

    Raises:
        ValueError: The results name no player, or no scenario was played by all of them.
        ResultsError: Some result cannot be read.
    """
    if not results:
        scores = [] if isinstance(source, str | os.PathLike) or not isinstance(source, Iterable) else list(source)
        if not scores or not isinstance(scores[0], Score):
            raise ValueError("Give some scores; or the scenarios, and then the paths of their results.")
        return rank_scores(scores)
    reader = ResultsReader(finder_of(source), Faults(skip_unmatched), offers, columns or {})
    ledger, examples = read_ledger(reader, [Path(path) for path in results])
    for note in reader.faults.notes:
        warnings.warn(note, stacklevel=2)
    return rank_ledger(ledger, examples)


def read_ledger(reader: ResultsReader, paths: Sequence[Path]) -> tuple[Ledger, list[Score]]:
    """Every result, and the scores of as many as a report shows if the reader wants offers. Raises `ResultsError`."""
    faults = reader.faults
    sources = distinct_sources(paths)
    runs = [path for path in sources if is_saved_run(path)]
    ledger = Ledger()
    for run in runs:
        before = (len(ledger), len(faults.errors), faults.skipped)
        reader.runs.add_to(ledger, run)
        if before == (len(ledger), len(faults.errors), faults.skipped):
            faults.add(Location(str(run)), "This run has no results yet. Run the same command again to play them.")
    scores = score_matched(reader.read(path for path in sources if path not in runs), reader.finder)
    ledger.add_scores(scores)
    if not reader.with_offers:
        return ledger, []

    # The first reading has said all that there is to say of these rows, but for their offers.
    again = ResultsReader(reader.finder, Faults(faults.skip_unmatched))
    every = math.ceil(len(ledger) / MOST_NEGOTIATIONS) or 1
    matched = [each for run in runs for each in again.runs.results(run, with_offers=True, every=every)]
    again.faults.finish()
    return ledger, [*score_matched(matched, reader.finder), *scores[::every]]
