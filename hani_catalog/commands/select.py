"""Choosing a varied set from a tree, as the index does."""

import math
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from hani_catalog.analysis.varied import choose
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem, errors
from hani_catalog.model import Publish
from hani_catalog.pipeline import publishing
from hani_catalog.pipeline.catalog import FolderSummary, collect, nothing_here, summarise
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.set_file import Member, SetFile, set_hash
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.render.bibtex import set_entries
from hani_catalog.render.layout import Links
from hani_catalog.site.index.candidates import Choosable
from hani_catalog.site.index.card import Card, card_of
from hani_catalog.site.index.listings import categories
from hani_catalog.site.index.search_words import query_words, search_form
from hani_catalog.support.workers import spread

UNPUBLISHED = "unpublished"
"""A reason to skip a scenario that only the command has. A set file would reveal its id and hash."""

_SLACK = 1e-9
_FACTS = {
    "parties": "parties",
    "issues": "issues",
    "outcomes": "size",
    "opposition": "opposition",
    "rational": "rational",
}
"""The field of a card that each range option filters on."""


@dataclass(frozen=True)
class Filters:
    """The index's filters. `filtered` in query.js gives the same answer."""

    text: str = ""
    category: str = ""
    tag: str = ""
    language: str = ""
    discounted: bool | None = None
    least: Mapping[str, float] = field(default_factory=dict)
    """The lower bounds, by the card's field."""
    most: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def from_options(
        cls, text: str, category: str, tag: str, language: str, discounted: str | None, **bounds: float | None
    ) -> Self:
        """From the command's options. `bounds` have names such as `issues_min`."""
        ends: dict[str, dict[str, float]] = {"min": {}, "max": {}}
        for option, bound in bounds.items():
            name, _, end = option.partition("_")
            if bound is not None:
                ends[end][_FACTS[name]] = _on_scale(name, bound)
        return cls(
            text=text,
            category=category.strip("/"),
            tag=tag,
            language=language.partition("-")[0].lower(),
            discounted=None if discounted is None else discounted == "yes",
            least=ends["min"],
            most=ends["max"],
        )

    def admit(self, card: Card, category_title: str) -> bool:
        """Whether a scenario passes them all."""
        if self.category and not card.id.startswith(f"{self.category}/"):
            return False
        if self.tag and self.tag not in card.tags:
            return False
        if self.language and self.language != card.main_language:
            return False
        facts = card.facts(Links("", directory_urls=True))
        if self.discounted is not None and facts["discounted"] != self.discounted:
            return False
        text = f"{facts['text']} {search_form(category_title)}"
        return self._is_within_bounds(facts) and all(word in text for word in query_words(self.text))

    def _is_within_bounds(self, facts: Mapping[str, Any]) -> bool:
        for fact, bound in self.least.items():
            if not any(figure >= bound - _SLACK for figure in _readings(facts, fact)):
                return False
        for fact, bound in self.most.items():
            if not any(figure <= bound + _SLACK for figure in _readings(facts, fact)):
                return False
        return True


def _readings(facts: Mapping[str, Any], fact: str) -> list[float]:
    """A figure both exactly and as the index prints it. Either may pass a bound."""
    exact = facts[fact]
    if exact is None:
        return []
    return [exact, facts["shown"].get(fact, exact)]


def _on_scale(name: str, bound: float) -> float:
    if name == "outcomes":
        return math.log10(bound) if bound > 0 else -math.inf
    return bound / 100 if name == "rational" else bound


@dataclass(frozen=True)
class Entry:
    """A scenario that could be chosen."""

    card: Card
    choosable: Choosable
    is_public: bool

    @property
    def member(self) -> Member:
        return Member(
            id=self.card.id,
            hash=self.choosable.candidate.hash,
            negmas_hash=self.choosable.negmas_hash,
            unpublished=not self.is_public,
        )


@dataclass(frozen=True)
class Available:
    """A tree's scenarios, ready to choose from."""

    folder: Path
    entries: list[Entry]
    category_titles: dict[str, str]
    errors: list[Problem]


@dataclass(frozen=True)
class Selection:
    folder: Path
    entries: list[Entry]
    """In the order in which they were chosen."""
    matching: int
    """How many passed the filters."""
    skipped: dict[str, int]

    @property
    def hash(self) -> str:
        return set_hash(entry.member.hash for entry in self.entries)

    def set_file(self, path: Path) -> SetFile:
        """The set, as it is to be kept at this path.

        Raises:
            ValueError: No relative path leads from there to the tree, as between two drives.
        """
        way = os.path.relpath(self.folder.resolve(), path.resolve().parent)
        return SetFile([entry.member for entry in self.entries], tree=Path(way).as_posix())

    def bibtex(self) -> str:
        members = [entry.member for entry in self.entries]
        return set_entries(members, credits=[entry.choosable.credit for entry in self.entries])


def read_available(path: Path) -> Available:
    """Analyse every scenario of a tree or a set file."""
    tree = open_tree(path)
    results = spread(_examine, tree.folders, "Analysing")
    catalog = collect(tree, [summary for summary, _ in results])
    usable = {summary.path for summary in catalog.scenarios}
    entries = [entry for summary, entry in results if entry and summary.path in usable]
    failures = errors(catalog.problems)
    if not entries and not failures:
        failures = [nothing_here(path)]
    found = categories([entry.card for entry in entries], tree.headings)
    return Available(tree.path, entries, {id: category.title for id, category in found.items() if id}, failures)


def _examine(folder: Folder) -> tuple[FolderSummary, Entry | None]:
    examined = examine(folder)
    summary = summarise(folder, examined)
    if examined.analysis is None or summary.row is None:
        return summary, None
    # The card that it would have if it were published. A page draws continuous issues on the analysis's grid.
    drawn = examined.analysis.scenario
    scenario = replace(drawn, info=replace(drawn.info, publish=Publish.EVERYTHING))
    public = publishing.public_scenario(scenario, Publish.EVERYTHING)
    card = card_of(public, summary.row, summary.space_hash, examined.analysis)
    assert card.choice
    return summary, Entry(card, card.choice, is_public=publishing.shows_preferences(summary.publish))


def select(
    available: Available, filters: Filters, count: int | None, by: Collection[str], even: bool, keep: Collection[str]
) -> Selection:
    """The `count` that differ most among those that pass the filters, or with no count all that are not skipped."""
    titles = available.category_titles
    matching = [entry for entry in available.entries if filters.admit(entry.card, titles.get(entry.card.category, ""))]
    allowed = {entry.card.id: entry for entry in matching if entry.is_public or UNPUBLISHED in keep}
    candidates = {id: entry.choosable.candidate for id, entry in allowed.items()}
    choice = choose(candidates, count=count or len(candidates), by=by, even=even, keep=keep)
    skipped = dict(choice.skipped)
    if len(allowed) < len(matching):
        skipped[UNPUBLISHED] = len(matching) - len(allowed)
    return Selection(available.folder, [allowed[id] for id in choice.ids], matching=len(matching), skipped=skipped)
