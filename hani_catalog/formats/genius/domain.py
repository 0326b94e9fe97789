"""Reading a Genius domain: its issues, by index."""

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import each
from hani_catalog.diagnostics.rules import files, genius_files, structure
from hani_catalog.formats.common.text_values import listed_issue
from hani_catalog.formats.genius.elements import Element
from hani_catalog.model import Issue
from hani_catalog.support.names import quote

Domain = dict[int, Issue]

TYPES = {"categorical": "discrete", "range": "integer", "continuous": "real"}
"""Genius's name for each kind of issue."""


def read_domain(root: Element) -> Domain:
    top = root.child("utility_space").child("objective")
    for objective in (top, *top.descendants("objective")):
        objective.expect("objective", "issue", "weight")
    elements = list(top.descendants("issue"))
    if not elements:
        top.fail(structure.IssueValues, "There are no issues. Add at least one <issue>.")
    root.report.within(limits.ISSUES, len(elements), top.location)
    domain: Domain = {}

    def add(element: Element) -> None:
        index, name = element.whole("index"), element.text("name")
        if index in domain:
            message = f"{quote(domain[index].name)} already has the index {index}. Give each issue its own."
            element.fail(structure.DuplicateIssue, message)
        written = name
        while not name or any(issue.name == name for issue in domain.values()):
            name = f"{name or 'Issue'} ({index})"
        if name != written:
            message = f"This issue has no name of its own, so it is called {quote(name)}. Rename it."
            element.add(structure.Naming, message)
        domain[index] = _issue(element, name)

    each(add, elements)
    return domain


def type_of(element: Element) -> str:
    """Genius reads `type` alone, whatever `vtype` and `etype` say."""
    for attribute in ("type", "vtype", "etype"):
        if (written := element.get(attribute)) and written.lower() not in TYPES.values():
            message = f"The {attribute} {quote(written)} is not read; it may come from an old version or a fork."
            element.fail(files.UnsupportedFormat, f"{message} Use discrete, integer or real.")
    return (element.get("type") or "discrete").lower()


def integer_bounds(element: Element) -> tuple[int, int]:
    if element.get("lowerbound") is None and element.children("range"):
        element = element.child("range")
        message = "Only old versions of Genius find an integer issue's bounds here. Move them into the <issue> tag."
        element.add(genius_files.GeniusMisreads, message)
    return element.whole("lowerbound"), element.whole("upperbound")


def _issue(element: Element, name: str) -> Issue:
    kind = type_of(element)
    element.expect("item", "range", "evaluator")
    if kind == "discrete":
        values = each(lambda item: item.text("value"), element.children("item"))
        return listed_issue(element.report, name, values, element.location, f"The discrete issue {quote(name)}")
    if kind == "integer":
        first, last = integer_bounds(element)
        if first > last:
            element.fail(structure.IssueValues, f"There are no values from {first} up to {last}. Swap the bounds.")
        element.report.within(limits.VALUES, last - first + 1, element.location, "Make it a real issue.")
        return Issue(name, "range", range(first, last + 1))
    bounds = element.child("range")
    low, high = bounds.number("lowerbound"), bounds.number("upperbound")
    if low >= high:
        bounds.fail(structure.IssueValues, "The lowerbound must be below the upperbound. Change one.")
    return Issue.continuous(name, low, high)
