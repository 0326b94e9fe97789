"""What the index, and other scenarios' pages, know of a scenario."""

import math
from dataclasses import dataclass
from typing import Any

from hani_catalog.analysis.row import FigureRow
from hani_catalog.model import Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.render.layout import Links, category_of
from hani_catalog.site.index.candidates import Choosable, choosable
from hani_catalog.site.index.search_words import filter_text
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
    choice: Choosable | None = None
    """What choosing a varied set needs. None where preferences are withheld."""
    agreement_rate: float | None = None
    """The share of the agents' negotiations that ended in a deal, where agents were run."""
    separation: float | None = None
    """The best agent's mean advantage less the worst's."""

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
    def row(self) -> dict[str, Any]:
        """The scenario's entry in `catalog.json`."""
        return self.figures.as_dict() | {"title": self.title, "tags": self.tags}

    def mark(self, figure: str) -> str:
        """What to put before a figure that is not exact."""
        return self.figures.mark(figure)

    def facts(self, links: Links) -> dict[str, Any]:
        """What the index's script filters, sorts and chooses by."""
        figures = self.figures
        facts = {
            "id": self.id,
            "hash": self.content_hash,
            "text": self.text,
            "tags": self.tags,
            "parties": len(figures.parties),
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


def card_of(scenario: Scenario, row: FigureRow, space_hash: str) -> Card:
    """The card of a scenario that has been through `publishing.public_scenario`."""
    figures = publishing.public_row(row, scenario.info.publish)
    return Card(
        figures=figures,
        title=scenario.title,
        tags=list(scenario.info.tags),
        description=scenario.info.short_description,
        issue_names=[issue.name for issue in scenario.issues],
        derived_from=scenario.info.derived_from,
        space_hash=space_hash,
        text=filter_text(scenario, figures.content_hash, space_hash),
        choice=choosable(scenario, figures, space_hash),
    )


def _as_shown(figures: FigureRow) -> dict[str, float]:
    """The facts that the index rounds, so that a filter never hides a card whose printed figure passes it."""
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
