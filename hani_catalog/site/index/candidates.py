"""A scenario as a member of a set: the figures to choose it by, its hashes and its BibTeX entry."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.row import FigureRow
from hani_catalog.analysis.varied import Candidate, candidate
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.negmas_yaml.functions import unloadable_key
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import read
from hani_catalog.render.bibtex import credit


@dataclass(frozen=True)
class Choosable:
    candidate: Candidate
    negmas_hash: str
    """The content hash of its NegMAS download. Empty if that is the scenario's own."""
    credit: str
    """Its BibTeX entry, if there is anything to credit."""

    def as_facts(self) -> dict[str, Any]:
        """An item's `choice` in the index's scripts, without the empty fields."""
        facts = {**vars(self.candidate), "negmasHash": self.negmas_hash, "credit": self.credit}
        return {name: value for name, value in facts.items() if value}


def choosable(scenario: Scenario, row: FigureRow, space_hash: str) -> Choosable | None:
    """None if the row withholds the scenario's preferences."""
    found = candidate(scenario, row, space_hash)
    if found is None:
        return None
    negmas_hash = _hash_as_negmas(scenario)
    return Choosable(
        candidate=found,
        negmas_hash="" if negmas_hash == found.hash else negmas_hash,
        credit=credit(scenario, found.hash),
    )


def _hash_as_negmas(scenario: Scenario) -> str:
    if _is_written_as_additive(scenario):
        return ""
    with suppress(CannotExpress, Abandoned, TooManyProblems):
        files = dict(sorted(WRITABLE["negmas"].write(scenario).items()))
        if written := read(Report(Folder(scenario.id, Path(scenario.name), files))):
            return identify(written).content
    return ""


def _is_written_as_additive(scenario: Scenario) -> bool:
    """Whether the NegMAS download is additive, and so has the same hash. A cap or some values' names prevent it."""
    has_cap = any(math.isfinite(party.cap) for party in scenario.parties)
    words = (value for issue in scenario.issues if not issue.is_numeric for value in issue.values)
    return all(scenario.parts) and not has_cap and not any(map(unloadable_key, words))
