"""`numeric_issues`: the issues of a points table whose options are numbers, although a table holds only text."""

import re
from dataclasses import replace

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import metadata
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.model import Additive, Issue, Party, Table
from hani_catalog.model.issue import IssueKind
from hani_catalog.support.names import quote, suggest

KEY = "numeric_issues"

_WHOLE = re.compile(r"-?[0-9]+")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?")


def with_numbers(report: Report, document: Map | None, draft: Draft) -> Draft:
    """The draft, with numbers as the values of each issue that `_info.yaml` lists."""
    for node in _listed(document):
        if draft.issues is None:
            break
        names = [issue.name for issue in draft.issues]
        if not draft.is_table:
            report.add(metadata.InfoKey, node.location, f"Only a points table needs '{KEY}'. Remove this key.")
            break
        if not isinstance(node, Scalar):
            report.add(metadata.InfoValue, node.location, f"'{KEY}' takes a list of issues, such as [Rent, Days].")
            continue
        if node.text not in names:
            message = f"There is no issue {quote(node.text)}. {suggest(node.text, names)}"
            report.add(metadata.InfoKey, node.location, message)
            continue
        position = names.index(node.text)
        issues = list(draft.issues)
        issues[position] = _numeric(report, node.location, issues[position])
        parties = [_rekeyed(party, position, issues[position]) for party in draft.parties]
        draft = replace(draft, issues=tuple(issues), parties=tuple(parties))
    return draft


def _listed(document: Map | None) -> list[Node]:
    for key, node in document.pairs if document else []:
        if key.text == KEY and not node.is_null:
            return list(node.items) if isinstance(node, Seq) else [node]
    return []


def _numeric(report: Report, where: Location, issue: Issue) -> Issue:
    """The issue with numbers for values or, if some are not numbers, as it is."""
    numbers: dict[int | float, None] = {}
    for text in map(str, issue.values):
        number = _number(text)
        if number is None or number in numbers:
            fault = "is not a plain number, such as 1200 or 0.5" if number is None else "repeats a number"
            advice = "so all of its options are read as text. Mend it, or take the issue off this list."
            report.add(metadata.InfoValue, where, f"The option {quote(text)} of {quote(issue.name)} {fault}, {advice}")
            return issue
        numbers[number] = None
    kind: IssueKind = "cardinal" if list(numbers) == sorted(numbers) else "categorical"
    return Issue(issue.name, kind, tuple(numbers))


def _number(text: str) -> int | float | None:
    if not _DECIMAL.fullmatch(text) or abs(float(text)) > limits.MAGNITUDE.most:
        return None
    return int(text) if _WHOLE.fullmatch(text) else float(text)


def _rekeyed(party: Party, position: int, issue: Issue) -> Party:
    """A table's party, with its points for one issue under that issue's new values."""
    assert isinstance(party.utility, Additive)
    functions = list(party.utility.functions)
    points = functions[position]
    assert isinstance(points, Table)
    functions[position] = Table(dict(zip(issue.values, points.scores.values(), strict=True)))
    return replace(party, utility=replace(party.utility, functions=tuple(functions)))
