"""Reading a folder of GeniusWeb JSON: a domain, and a profile for each party."""

from collections.abc import Mapping, Sequence

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Abandoned, Report, attempt
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.common.json_nodes import Node, parse
from hani_catalog.formats.common.scenario_files import identify_files
from hani_catalog.formats.geniusweb import PROFILE
from hani_catalog.formats.geniusweb.domain import Domain, Steps, read_domain
from hani_catalog.formats.geniusweb.profile import read_party

_OTHER_PROFILES = ("SumOfGroupsUtilitySpace", "DefaultPartialOrdering", "PartialOrdering")


def read_files(report: Report, names: Sequence[str]) -> Draft:
    spaces: dict[str, Node] = {}
    profiles: dict[str, Node] = {}
    members: dict[str, dict[str, Node]] = {}
    unreadable: list[str] = []
    for name in names:
        try:
            root = parse(report, name)
            if root.has("issuesValues"):
                spaces[name] = root
            elif root.has(PROFILE):
                profiles[name] = root.record(PROFILE)[PROFILE]
                members[name] = profiles[name].members()
            else:
                _report_other(root)
        except Abandoned:
            unreadable.append(name)
        report.within(limits.FOLDER_NODES, report.nodes, report.locate())

    # Every profile holds a copy of the domain, so the domain needs no file of its own.
    copies = [profile["domain"] for profile in members.values() if "domain" in profile]
    written_names = {name: _written_name(profile) for name, profile in members.items()}
    scenario_files = identify_files(report, list(spaces), written_names, unreadable, needs_space=not copies)
    if scenario_files.space_file:
        space = spaces[scenario_files.space_file]
    elif copies and not spaces:
        space = copies[0]
    else:
        return scenario_files.without_issues()
    domain = attempt(read_domain, space)
    if not domain:
        return scenario_files.without_issues()
    report.places["space",] = space.location
    report.within(limits.CELLS, _count_values(domain) * max(len(members), 1), space.location, "Use larger steps.")
    issues = tuple(values.issue(name) if isinstance(values, Steps) else values for name, values in domain.items())
    return scenario_files.draft(
        issues,
        lambda party_file: read_party(profiles[party_file.file], party_file.name, party_file.stem, domain, issues),
    )


def _written_name(profile: Mapping[str, Node]) -> str:
    if "name" not in profile or not profile["name"].value:
        return ""
    return attempt(profile["name"].text) or ""


def _count_values(domain: Domain) -> int:
    return sum(values.count if isinstance(values, Steps) else len(values.values) for values in domain.values())


def _report_other(root: Node) -> None:
    if root.has("issueWeights") and root.has("issues"):
        message = "This is a NegoLog profile among GeniusWeb's files. Give each scenario its own folder."
        root.report.fail(files.UnsupportedFormat, root.location, message)
    for kind in filter(root.has, _OTHER_PROFILES):
        message = f"GeniusWeb's {kind} is not read; only {PROFILE} is. Move this file out of the folder."
        root.report.fail(files.UnsupportedFormat, root.location, message)
    message = f"This file has neither 'issuesValues' nor '{PROFILE}' at the top, and is not used. Mend or remove it."
    root.report.add(files.IgnoredFile, root.location, message)
