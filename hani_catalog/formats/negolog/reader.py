"""Reading a NegoLog domain: a profile for each party, each of which lists the issues."""

from collections.abc import Sequence

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Report, attempt, each
from hani_catalog.diagnostics.rules import files, preferences, structure
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.common.json_nodes import Node, parse
from hani_catalog.formats.common.scenario_files import PartyFile, check_cells, identify_files
from hani_catalog.formats.common.text_values import listed_issue
from hani_catalog.model import Additive, Issue, Party, Table
from hani_catalog.support.names import listing, quote, suggest

_REQUIRED = ("issueWeights", "issues")
_RESERVED = "reservationValue"


def read_files(report: Report, names: Sequence[str]) -> Draft | None:
    """The scenario of the profiles among the named files."""
    profiles: dict[str, Node] = {}
    unreadable = []
    for name in names:
        root = attempt(parse, report, name)
        if root is None:
            unreadable.append(name)
        elif root.has("issueWeights") or root.has(_RESERVED):
            profiles[name] = root
        else:
            message = "This file has no 'issueWeights' at the top, so it is no NegoLog profile. Mend or remove it."
            report.add(files.IgnoredFile, root.location, message)
        report.within(limits.FOLDER_NODES, report.nodes, report.locate())
    if not (profiles or unreadable):
        return None

    scenario_files = identify_files(report, [], dict.fromkeys(profiles, ""), unreadable, needs_space=False)
    first = next(iter(profiles), None)
    issues = attempt(_issues, profiles[first]) if first else None
    if first is None or issues is None:
        return scenario_files.without_issues()
    report.places["space",] = report.locate(first)
    check_cells(report, issues, len(profiles))
    return scenario_files.draft(issues, lambda file: _party(profiles[file.file], file, issues, first))


def _fields(root: Node) -> dict[str, Node]:
    return root.record(*_REQUIRED, optional=(_RESERVED,), unused="This key is not used. Remove it.")


def _issues(root: Node) -> tuple[Issue, ...]:
    """NegoLog takes the issues from the weights, in their order."""
    fields = _fields(root)
    weights = fields["issueWeights"].members()
    if not weights:
        fields["issueWeights"].fail(structure.IssueValues, "There are no issues. Add at least one.")
    root.report.within(limits.ISSUES, len(weights), root.location)
    tables = _by_name(fields["issues"], list(weights), "issue", "'issueWeights'")

    def issue(name: str) -> Issue:
        table = tables[name]
        if not table.key(name).strip():
            table.fail(structure.MissingKey, "This issue has no name. Give it one.")
        values = [table.key(value) for value in table.members()]
        return listed_issue(root.report, name, values, table.location, table.path)

    return each(issue, weights)


def _party(root: Node, file: PartyFile, issues: Sequence[Issue], first: str) -> Party:
    """A utility is the plain sum of weight times value: nothing is rescaled or capped."""
    root.report.places["party", file.stem] = root.location
    root.report.places["reserved", file.stem] = root.location
    fields = _fields(root)
    names = [issue.name for issue in issues]
    written = _by_name(fields["issueWeights"], names, "issue", first)
    weights = each(lambda name: written[name].number(), names)
    if fault := preferences.Weights.fault(weights):
        fields["issueWeights"].add(preferences.Weights, fault)
    tables = _by_name(fields["issues"], names, "issue", first)

    def table(issue: Issue) -> Table:
        values = [str(value) for value in issue.values]
        scores = _by_name(tables[issue.name], values, "value", first)
        numbers = each(lambda value: scores[value].number(), values)
        return Table(dict(zip(issue.values, numbers, strict=True)))

    utility = Additive(weights, each(table, issues))
    if _RESERVED not in fields:
        root.fail(structure.MissingKey, f"There is no '{_RESERVED}', which NegoLog needs. Add it, even if it is 0.")
    return Party(file.name, file.stem, utility, fields[_RESERVED].number())


def _by_name(node: Node, names: Sequence[str], noun: str, source: str) -> dict[str, Node]:
    """An object with just these keys. No file is the domain, so a surplus key is as doubtful as a missing one."""
    members = node.members()
    known = set(names)
    missing = [name for name in names if name not in members]
    for name, member in members.items():
        if name not in known:
            advice = suggest(name, missing) if missing else "Add it there, or remove it here."
            member.fail(structure.IssueMismatch, f"{source} has no such {noun}. {advice}")
    if missing:
        rule = structure.MissingValue if noun == "value" else structure.IssueMismatch
        node.fail(
            rule, f"There is nothing for {listing([quote(name) for name in missing])}, which {source} has. Add it."
        )
    return members
