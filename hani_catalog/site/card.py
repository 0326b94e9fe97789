"""What the index, and other scenarios' pages, know of a scenario."""

import math
from dataclasses import dataclass
from typing import Any

from hani_catalog.analysis.row import FigureRow
from hani_catalog.model import Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.site.layout import Links, category_of
from hani_catalog.site.search_words import filter_text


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

    @property
    def features(self) -> list[float]:
        """Where it stands among scenarios, for choosing those that differ most. Empty if that is withheld."""
        figures = self.figures
        if figures.rational_fraction is None:
            return []
        features = (
            math.log1p(math.log10(figures.n_outcomes)),
            math.log(figures.n_issues),
            math.log(len(figures.parties)),
            1.0 if figures.opposition is None else min(figures.opposition, 1.5),
            figures.rational_fraction,
            1.0 if figures.discounted else 0.0,
        )
        return [round(feature, 4) for feature in features]

    def mark(self, figure: str) -> str:
        """What to put before a figure that is not exact."""
        return self.figures.mark(figure)

    def facts(self, links: Links) -> dict[str, Any]:
        """What the index's script filters, sorts and chooses by."""
        figures = self.figures
        words = [self.id, self.title, self.description, *self.tags, *self.issue_names]
        return {
            "id": self.id,
            "text": " ".join([*words, self.content_hash, self.space_hash]),
            "tags": self.tags,
            "parties": len(figures.parties),
            "issues": figures.n_issues,
            "size": math.log10(figures.n_outcomes),
            "frontier": figures.pareto_size,
            "opposition": figures.opposition,
            "rational": figures.rational_fraction,
            "discounted": figures.discounted,
            "features": self.features,
            "zip": self.download and links.file(self.id, self.download),
        }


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
    )
