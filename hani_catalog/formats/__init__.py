"""Files to model and back, for every format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from hani_catalog.formats import genius, geniusweb, negmas_yaml
from hani_catalog.formats.changes import Changes
from hani_catalog.formats.multi_deal import refuse_multi_deal
from hani_catalog.formats.negmas_yaml.cap import recognise_cap
from hani_catalog.formats.reading import Draft, Report
from hani_catalog.model import Scenario


class Writer(Protocol):
    def __call__(self, scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
        """Files by name that mean what the scenario does, or else `CannotExpress`.

        Private keys are left out unless asked for. Given `changes`, it may change the meaning, and notes how.
        """


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[Report], Draft | None]
    """Gives None if nothing in the folder looks like this format."""
    write: Writer


def _read_negmas(report: Report) -> Draft | None:
    refuse_multi_deal(report)
    draft = negmas_yaml.read(report)
    if draft is None or not draft.issues:
        return draft
    return replace(draft, parties=tuple(recognise_cap(party, draft.issues) for party in draft.parties))


FORMATS: Mapping[str, Format] = {
    "negmas": Format("NegMAS YAML", (".yml", ".yaml"), _read_negmas, negmas_yaml.write),
    "genius": Format("Genius XML", (".xml",), genius.read, genius.write),
    "geniusweb": Format("GeniusWeb JSON", (".json",), geniusweb.read, geniusweb.write),
}
"""In the order in which they are tried, which is NegMAS's."""
