"""The work of `score`, as functions for Python, and the files that it writes."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hani_catalog.formats.common.file_names import safe_stem
from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.in_memory import rows_as_csv
from hani_catalog.results.ranking import Ranking
from hani_catalog.results.reading import ResultsReader, score_matched
from hani_catalog.results.scoring import Score, by_scenario

Scenarios = str | os.PathLike[str] | Scenario | Iterable[Scenario]


def score(
    scenario: Scenarios,
    results: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
    *,
    offers: bool = True,
    skip_unmatched: bool = False,
    columns: Mapping[str, str] | None = None,
) -> list[Score]:
    """Score each negotiation, in the order of the results. What was assumed or passed over is given as a warning.

    Args:
        scenario: A scenario, or several; or the path of one, of a tree or of a set.
        results: The path of a table, a saved run, HANI's results or a NegMAS tournament; or a table's rows, by heading.
        offers: Whether to read the logs too, so that a plot can show the offers.
        skip_unmatched: Whether to leave out the results of other scenarios, which are otherwise an error.
        columns: The heading of a table's column for an issue, or for `deal`, `group`, `role` or `name`.

    Raises:
        ResultsError: Some result cannot be read. Its `problems` name the cells.
        ScenarioError: The scenario has errors.
    """
    reader = ResultsReader(finder_of(scenario), Faults(skip_unmatched), offers, columns or {})
    if isinstance(results, str | os.PathLike):
        matched = reader.read([Path(results)])
    elif rows := list(results):
        matched = reader.read_content(rows_as_csv(rows), "rows")
        reader.faults.finish()
    else:
        matched = []
    for note in reader.faults.notes:
        warnings.warn(note, stacklevel=2)
    return score_matched(matched, reader.finder)


def finder_of(scenarios: Scenarios) -> ScenarioFinder:
    """Raises ValueError if there is no scenario."""
    if isinstance(scenarios, str | os.PathLike):
        return ScenarioFinder.at(Path(scenarios))
    finder = ScenarioFinder([scenarios] if isinstance(scenarios, Scenario) else scenarios)
    if not finder.scenarios:
        raise ValueError("Give at least one scenario.")
    return finder


def plot(scores: Sequence[Score]) -> str:
    """The deals and offers on the utility space, as the SVG that `score --plot` writes.

    Raises:
        ValueError: The scores are not all of one scenario.
    """
    from hani_catalog.render.charts.results import results_chart
    from hani_catalog.render.language import language_for

    if len(by_scenario(scores)) != 1:
        raise ValueError("A plot shows one scenario. Give the scores of exactly one.")
    return results_chart(scores, language=language_for(scores[0].analysis.scenario.info.language))


def plot_files(scores: Sequence[Score], file: Path) -> dict[Path, str]:
    """The plot under the name given or, if there are several scenarios, one for each under a name like it."""
    groups = by_scenario(scores)
    if len(groups) == 1:
        return {file: plot(groups[0])}

    plots = {}
    taken: set[str] = set()
    for number, group in enumerate(groups, start=1):
        name = safe_stem(group[0].scenario.replace("/", "-"))
        while name.casefold() in taken:
            name = f"{name}-{number}"
        taken.add(name.casefold())
        plots[file.with_stem(f"{file.stem}-{name}")] = plot(group)
    return plots


def report(scores: Sequence[Score] | Ranking, by: str | Sequence[str] = ()) -> str:
    """As HTML, the debrief that `score --report` writes; or, given a ranking, the page of `rank --report`.

    `by` adds to a debrief a summary by those labels.

    Raises:
        ValueError: No score has such a label.
    """
    from hani_catalog.render.debrief import debrief  # Templates are slow to import.
    from hani_catalog.render.leaderboard import leaderboard_page

    if isinstance(scores, Ranking):
        return leaderboard_page(scores)
    return debrief(scores, by)
