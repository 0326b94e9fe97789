"""What the index, and other scenarios' pages, know of a scenario."""

import math
from dataclasses import dataclass, field
from typing import Any

from hani_catalog.analysis.figures import Analysis
from hani_catalog.analysis.row import FigureRow, figure_row
from hani_catalog.analysis.tradeoffs import described_groups
from hani_catalog.model import Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.render.layout import Links, category_of
from hani_catalog.site.index.candidates import Choosable, choosable
from hani_catalog.site.index.search_words import filter_text, names_in, search_form
from hani_catalog.support.numbers import fixed, scientific

_LEAST_ROUNDED_COUNT = 10**10


@dataclass(frozen=True)
class Card:
    """Holds only what may be published."""

    figures: FigureRow
    title: str
    tags: list[str]
    description: str
    issue_names: list[str]
    derived_from: str
    space_hash: str
    thumbnail: str = ""
    download: str = ""
    text: str = ""
    """The words that the index's box looks in."""
    names: list[str] = field(default_factory=list)
    """Those of its parties, issues and values, by which the box ranks it."""
    language: str = ""
    seats: int | None = None
    """How many meet at a time, if it is a pool."""
    group: FigureRow | None = None
    """The figures of the group that stands for a pool, unless they are withheld."""
    choice: Choosable | None = None
    """What choosing a varied set needs. None where preferences are withheld."""
    agreement_rate: float | None = None
    """The share of the agents' negotiations that ended in a deal, where agents were run."""
    separation: float | None = None
    """Shown as "Separates agents": the best agent's mean advantage less the worst's."""

    @property
    def id(self) -> str:
        return self.figures.id

    @property
    def category(self) -> str:
        return category_of(self.id)

    @property
    def content_hash(self) -> str:
        return self.figures.content_hash or ""

    @property
    def players(self) -> int:
        """How many people one negotiation needs."""
        return self.seats or len(self.figures.parties)

    @property
    def at_table(self) -> FigureRow:
        """The figures of parties who really meet. Those in `figures` put all of a pool at one table."""
        return self.group or self.figures

    @property
    def main_language(self) -> str:
        """The language without its region or script, such as `pt` for `pt-BR`."""
        return self.language.partition("-")[0] or "en"

    @property
    def row(self) -> dict[str, Any]:
        """The scenario's entry in `catalog.json`."""
        return self.figures.as_dict() | {"title": self.title, "tags": self.tags}

    def mark(self, figure: str) -> str:
        """What to put before a figure that is not exact."""
        return self.figures.mark(figure)

    def facts(self, links: Links) -> dict[str, Any]:
        """What the index's script filters, sorts and chooses by."""
        figures = self.at_table
        facts = {
            "id": self.id,
            "hash": self.content_hash,
            "text": self.text,
            "names": self.names,
            "tags": self.tags,
            "language": self.main_language,
            "parties": self.players,
            "issues": figures.n_issues,
            "size": math.log10(figures.n_outcomes),
            "frontier": figures.pareto_size,
            "opposition": figures.opposition,
            "rational": figures.rational_fraction,
            "discounted": figures.discounted,
            "choice": self.choice and self.choice.as_facts(),
            "shown": _as_shown(figures),
            "zip": self.download and links.file(self.id, self.download),
        }
        if self.agreement_rate is not None:
            facts["agreement"] = self.agreement_rate
        if self.separation is not None:
            facts["separation"] = self.separation
        return facts


def card_of(scenario: Scenario, row: FigureRow, space_hash: str, analysis: Analysis | None = None) -> Card:
    """The card of a scenario that has been through `publishing.public_scenario`.

    A pool's card needs its analysis, unless its preferences are withheld.
    """
    figures = publishing.public_row(row, scenario.info.publish)
    seating = scenario.seating
    group = None
    if analysis and seating.is_pool:
        group = figure_row(described_groups(analysis)[0], row.content_hash)
        group = publishing.public_row(group, scenario.info.publish)
    return Card(
        figures=figures,
        title=scenario.title,
        tags=list(scenario.info.tags),
        description=scenario.info.short_description,
        issue_names=[issue.name for issue in scenario.issues],
        derived_from=scenario.info.derived_from,
        space_hash=space_hash,
        text=filter_text(scenario, figures.content_hash, space_hash),
        names=[search_form(name) for name in names_in(scenario)],
        language=scenario.info.language,
        seats=seating.size if seating.is_pool else None,
        group=group,
        choice=choosable(scenario, group or figures, space_hash),
    )


def _as_shown(figures: FigureRow) -> dict[str, float]:
    """The figures as the index prints them. A filter passes a card if either the exact or the printed one fits."""
    shown = {}
    if figures.n_outcomes >= _LEAST_ROUNDED_COUNT:
        mantissa, exponent = scientific(figures.n_outcomes)
        shown["size"] = math.log10(float(mantissa)) + exponent
    if figures.opposition is not None:
        shown["opposition"] = float(fixed(figures.opposition, 3))
    # Outside this range, a share is shown as "<0.1%" or ">99.9%".
    if figures.rational_fraction is not None and 0.001 <= figures.rational_fraction <= 0.999:
        shown["rational"] = float(fixed(figures.rational_fraction, 3))
    return shown
