"""What a Genius file says of its issues: enough to tell which domain a profile is for, and no more."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from hani_catalog.formats.genius.elements import Element

DOMAIN = "negotiation_template"
PROFILE = "utility_space"


@dataclass(frozen=True)
class IssueOutline:
    """A file's issues, unchecked."""

    names: frozenset[str]
    kinds: Mapping[str, str]
    """Each issue's type, by its index."""
    values: Mapping[str, frozenset[str]]
    """Each issue's items, or else its bounds, by its index."""

    @classmethod
    def of(cls, root: Element) -> "IssueOutline":
        """The outline of a domain or a profile."""
        names, kinds, values = set(), {}, {}
        for issue in root.descendants("issue"):
            index = (issue.get("index") or "").strip()
            names.add(issue.get("name") or "")
            kinds[index] = (issue.get("type") or "discrete").lower()
            values[index] = _items_and_bounds(issue)
        return cls(frozenset(names), kinds, values)

    @classmethod
    def unknown(cls) -> "IssueOutline":
        """The outline of a domain that cannot be read. No profile covers it."""
        return cls(frozenset(), {"": "unknown"}, {"": frozenset()})

    def equals(self, domain: "IssueOutline") -> bool:
        """Whether it has just the domain's issues and values. Genius pays no heed to the issues' names."""
        return self.kinds == domain.kinds and self.values == domain.values

    def covers(self, domain: "IssueOutline") -> bool:
        """Whether a profile with this outline gives a utility to every outcome of the domain."""
        for index, kind in domain.kinds.items():
            if self.kinds.get(index) != kind:
                return False
            if kind == "discrete" and not domain.values[index] <= self.values[index]:
                return False
        return True


def _items_and_bounds(issue: Element) -> frozenset[str]:
    written = [item.get("value") for item in issue.children("item")]
    for element in (issue, *issue.children("range")):
        written += [element.get("lowerbound"), element.get("upperbound")]
    return frozenset(text for text in written if text is not None)


def is_blank(profile: Element) -> bool:
    """Whether a profile is a template that nobody has filled in."""
    tags = set()
    for element in profile.descendants("item", "utility", "hyperRectangle", "evaluator", "weight"):
        if element.tag in ("utility", "hyperRectangle"):
            return False
        if element.tag == "item" and element.get("evaluation") not in (None, "", "null"):
            return False
        tags.add(element.tag)
    if "item" in tags:
        # Genius gives a new profile's numeric issues an evaluator of zeros.
        return not any(map(_has_nonzero_number, profile.descendants("evaluator")))
    if "evaluator" in tags:
        return False
    # Weighted integer issues need no evaluator: such a profile is complete, and indifferent.
    kinds = set(IssueOutline.of(profile).kinds.values())
    return kinds != {"integer"} or "weight" not in tags


def _has_nonzero_number(element: Element) -> bool:
    for text in element.attributes.values():
        with suppress(ValueError):
            if abs(float(text)) > 0:
                return True
    return False
