"""What the index, and other scenarios' pages, know of a scenario."""

import math
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.model import Scenario
from hani_catalog.site.layout import Links, category_of

_WITHHELD = ("ranges", "reserved", "rational_fraction", "pareto_size", "opposition", *SOLUTIONS)


@dataclass(frozen=True)
class Card:
    """Holds only what may be published."""

    row: dict[str, Any]
    """The scenario's entry in `catalog.json`."""
    description: str
    issue_names: list[str]
    derived_from: str
    space_hash: str
    thumbnail: str = ""
    download: str = ""
    features: list[float] = field(default_factory=list)
    """Where it stands among scenarios, for choosing those that differ most."""

    @property
    def id(self) -> str:
        return str(self.row["id"])

    @property
    def title(self) -> str:
        return str(self.row["title"])

    @property
    def category(self) -> str:
        return category_of(self.id)

    @property
    def content_hash(self) -> str:
        return self.row["content_hash"] or ""

    @property
    def figures(self) -> SimpleNamespace:
        """The row with attributes, which templates look up much faster than keys."""
        return SimpleNamespace(**self.row)

    def mark(self, figure: str) -> str:
        """A sign to put before a figure that is estimated."""
        return "≈" if figure in self.row["estimated"] else ""

    def facts(self, links: Links) -> dict[str, Any]:
        """What the index's script filters, sorts and chooses by."""
        row = self.row
        words = [self.id, self.title, self.description, *row["tags"], *self.issue_names, self.content_hash]
        return {
            "id": self.id,
            "text": " ".join([*words, self.space_hash]),
            "tags": row["tags"],
            "parties": len(row["parties"]),
            "issues": row["n_issues"],
            "size": math.log10(row["n_outcomes"]),
            "frontier": row["pareto_size"],
            "opposition": row["opposition"],
            "rational": row["rational_fraction"],
            "discounted": row["discounted"],
            "features": self.features,
            "zip": self.download and links.file(self.id, self.download),
        }


def published_row(scenario: Scenario, figures: dict[str, Any], content_hash: str, story_only: bool) -> dict[str, Any]:
    row = figures | {
        "title": scenario.title,
        "tags": list(scenario.info.tags),
        "discounted": any(party.discounts for party in scenario.parties),
        "content_hash": content_hash,
    }
    if story_only:
        row |= dict.fromkeys((*_WITHHELD, "discounted", "content_hash"))
        row["estimated"] = ["n_outcomes"] if scenario.is_continuous else []
    return row


def features(row: dict[str, Any]) -> list[float]:
    return [
        round(value, 4)
        for value in (
            math.log1p(math.log10(row["n_outcomes"])),
            math.log(row["n_issues"]),
            math.log(len(row["parties"])),
            1.0 if row["opposition"] is None else min(row["opposition"], 1.5),
            row["rational_fraction"],
            float(row["discounted"]),
        )
    ]
