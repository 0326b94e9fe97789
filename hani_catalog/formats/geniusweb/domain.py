"""Reading a GeniusWeb domain, from its own file or from inside a profile."""

from dataclasses import dataclass, replace
from decimal import Decimal

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import each
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.formats.common.json_nodes import Node
from hani_catalog.formats.common.text_values import listed_issue
from hani_catalog.model import Issue


@dataclass(frozen=True)
class Steps:
    """A numeric issue as written. Its last value may fall short of `high`."""

    low: Decimal
    high: Decimal
    step: Decimal

    @property
    def count(self) -> int:
        return int((self.high - self.low) / self.step) + 1

    def issue(self, name: str) -> Issue:
        if self.low == int(self.low) and self.step == int(self.step):
            first, step = int(self.low), int(self.step)
            return Issue(name, "range", range(first, first + self.count * step, step))
        values = (float(self.low + i * self.step) for i in range(self.count))
        return Issue(name, "cardinal", tuple(dict.fromkeys(values)))


Domain = dict[str, Issue | Steps]


def read_domain(node: Node) -> Domain:
    listed = node.record("issuesValues", optional=("name",))["issuesValues"]
    members = listed.members()
    if not members:
        listed.fail(structure.IssueValues, "There are no issues. Add at least one.")
    node.report.within(limits.ISSUES, len(members), node.location)
    return dict(zip(members, each(lambda name: _values(members[name], name), members), strict=True))


def difference(ours: Domain, theirs: Domain) -> str | None:
    """The first issue on which two domains differ. The order of issues and values does not matter."""

    def values(domain: Domain, name: str) -> object:
        found = domain.get(name)
        return set(found.values) if isinstance(found, Issue) else found

    return next((name for name in ours | theirs if values(ours, name) != values(theirs, name)), None)


def texts(domain: Domain) -> list[object]:
    """The issues' names and listed values."""
    return [*domain, *(value for issue in domain.values() if isinstance(issue, Issue) for value in issue.values)]


def _values(node: Node, name: str) -> Issue | Steps:
    if not replace(node, value=name).text():
        node.fail(structure.MissingKey, "This issue has no name. Give it one.")
    if not node.has("range"):
        values = node.record("values")["values"]
        return listed_issue(node.report, name, each(Node.text, values.items()), node.location, values.path)
    written = node.record("range")["range"]
    keys = ("low", "high", "step")
    is_list = type(written.value) is list and len(written.value) == len(keys)  # As GeniusWeb 1 wrote it.
    fields = dict(zip(keys, written.items(), strict=True)) if is_list else written.record(*keys)
    steps = Steps(*(fields[key].decimal() for key in keys))
    if steps.low > steps.high or steps.step <= 0:
        written.fail(structure.IssueValues, "There are no such values. Put low below high, and use a positive step.")
    if steps.count > limits.VALUES.most:
        written.fail(files.OverLimit, f"{limits.VALUES.refusal()} Use a larger step.")
    return steps
