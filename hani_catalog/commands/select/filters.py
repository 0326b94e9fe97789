"""The index's filters. `filtered` in query.js gives the same answer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from hani_catalog.render.layout import Links
from hani_catalog.render.text import folded
from hani_catalog.site.index.card import Card

_SLACK = 1e-9
_FACTS = {
    "parties": "parties",
    "issues": "issues",
    "outcomes": "size",
    "opposition": "opposition",
    "rational": "rational",
}
"""The fact of a card that each range is about."""


@dataclass(frozen=True)
class Filters:
    text: str = ""
    category: str = ""
    tag: str = ""
    discounted: bool | None = None
    least: Mapping[str, float] = field(default_factory=dict)
    """By fact, on that fact's scale."""
    most: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def from_options(cls, text: str, category: str, tag: str, discounted: str | None, **bounds: float | None) -> Self:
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
        facts = card.facts(Links("", directory_urls=True))
        if self.discounted is not None and facts["discounted"] != self.discounted:
            return False
        text = f"{facts['text']} {folded(category_title)}"
        return self._is_within_bounds(facts) and all(word in text for word in folded(self.text).split())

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
