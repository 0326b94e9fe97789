"""Scoring a table that is in memory, where one bad entry is flagged and does not hold up the rest."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hani_catalog.diagnostics.problems import Problem
from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults, ResultsError
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.reading import ResultsReader, score_matched
from hani_catalog.results.scoring import Score


@dataclass(frozen=True)
class Scored:
    """What came of a table."""

    scores: list[Score]
    """One for each negotiation that could be read, in the table's order."""
    problems: list[Problem]
    """What is wrong with the others, each at its cell; or why the whole table cannot be read."""
    notes: list[str]
    """Sentences that say what was read, assumed or passed over."""


def score_table(scenario: Scenario, content: bytes, name: str, columns: Mapping[str, str] | None = None) -> Scored:
    """Score the content of a CSV file or a workbook. Bad content gives problems, and never raises.

    `columns` has the heading for an issue, or for `deal`, `group`, `role` or `name`, where that is unclear.
    """
    finder = ScenarioFinder([scenario])
    faults = Faults(most_errors=None)
    try:
        matched = ResultsReader(finder, faults, columns=columns or {}).read_content(content, name)
    except ResultsError as error:
        return Scored([], error.problems, faults.notes)
    return Scored(score_matched(matched, finder), faults.in_order(), faults.summary + faults.notes)


def rows_as_csv(rows: list[Mapping[str, Any]]) -> bytes:
    """Rows as a file, so that they get the same checks as one."""
    headings = list({heading: None for row in rows for heading in row})
    text = io.StringIO()
    # The last, empty column shows the separator even where there is only one other.
    writer = csv.DictWriter(text, [*headings, ""])
    writer.writeheader()
    for row in rows:
        writer.writerow({heading: value for heading, value in row.items() if not _is_missing(value)})
    return text.getvalue().encode()


def _is_missing(value: object) -> bool:
    """pandas marks a missing value as NaN or NA."""
    return not isinstance(value, str) and str(value) in ("nan", "<NA>")
