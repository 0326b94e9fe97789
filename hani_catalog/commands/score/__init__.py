"""The work of `score`, as functions for Python."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.in_memory import rows_as_csv
from hani_catalog.results.reading import read_content, read_results, score_matched
from hani_catalog.results.scoring import Score, by_scenario


def score(
    scenario: str | os.PathLike[str] | Scenario | Iterable[Scenario],
    results: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
    *,
    offers: bool = True,
    skip_unmatched: bool = False,
) -> list[Score]:
    """Score each negotiation, in the order of the results. What was assumed or passed over is given as a warning.

    Args:
        scenario: A scenario, or several; or the path of one, of a tree or of a set.
        results: The path of a table, of HANI's results or of a NegMAS tournament; or a table's rows, by heading.
        offers: Whether to read the logs too, so that a plot can show the offers.
        skip_unmatched: Whether to leave out the results of other scenarios, which are otherwise an error.

    Raises:
        ResultsError: Some result cannot be read. Its `problems` name the cells.
        ScenarioError: The scenario has errors.
    """
    if isinstance(scenario, str | os.PathLike):
        finder = ScenarioFinder.at(Path(scenario))
    else:
        finder = ScenarioFinder([scenario] if isinstance(scenario, Scenario) else scenario)
    if not finder.scenarios:
        raise ValueError("Give at least one scenario.")

    faults = Faults(skip_unmatched)
    if isinstance(results, str | os.PathLike):
        matched = read_results([Path(results)], finder, faults, with_offers=offers)
    elif rows := list(results):
        matched = list(read_content(rows_as_csv(rows), Path("rows"), finder, faults, with_offers=False))
        faults.finish()
    else:
        matched = []
    for note in faults.notes:
        warnings.warn(note, stacklevel=2)
    return score_matched(matched, finder)


def plot(scores: Sequence[Score]) -> str:
    """The deals and offers on the utility space, as the SVG that `score --plot` writes.

    Raises:
        ValueError: The scores are not all of one scenario.
    """
    from hani_catalog.render.charts.results import results_chart

    if len(by_scenario(scores)) != 1:
        raise ValueError("A plot shows one scenario. Give the scores of exactly one.")
    return results_chart(scores)


def report(scores: Sequence[Score], by: str | Sequence[str] = ()) -> str:
    """The debrief that `score --report` writes, as HTML. `by` adds a summary by those labels.

    Raises:
        ValueError: No score has such a label.
    """
    from hani_catalog.render.debrief import debrief  # Templates are slow to import.

    return debrief(scores, by)
