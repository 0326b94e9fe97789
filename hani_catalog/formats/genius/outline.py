"""What a Genius file says of its issues: enough to tell which domain a profile is for, and no more."""

from collections.abc import Mapping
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
            written = issue.node.xpath("item/@value | .//@lowerbound | .//@upperbound", smart_strings=False)
            values[index] = frozenset(written)
        return cls(frozenset(names), kinds, values)

    @classmethod
    def unknown(cls) -> "IssueOutline":
        """That of a domain which cannot be read. No profile covers it."""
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


def is_blank(profile: Element) -> bool:
    """Whether a profile is a template that nobody has filled in."""
    node = profile.node
    if node.xpath("boolean(.//item[@evaluation != 'null' and @evaluation != ''] | .//utility | .//hyperRectangle)"):
        return False
    if node.xpath("boolean(.//item)"):
        # Genius gives a new profile's numeric issues an evaluator of zeros.
        return not node.xpath("boolean(.//evaluator/@*[number(.) > 0 or number(.) < 0])")
    if node.xpath("boolean(.//evaluator)"):
        return False
    # Weighted integer issues need no evaluator: such a profile is whole, and indifferent.
    kinds = set(IssueOutline.of(profile).kinds.values())
    return kinds != {"integer"} or not node.xpath("boolean(.//weight)")
