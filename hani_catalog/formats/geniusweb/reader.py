"""Reading a folder of GeniusWeb JSON: a domain, and a profile for each party."""

from collections.abc import Sequence
from pathlib import PurePath

from hani_catalog import limits
from hani_catalog.formats.geniusweb import PROFILE
from hani_catalog.formats.geniusweb.domain import Domain, Steps, read_domain
from hani_catalog.formats.geniusweb.nodes import Node, parse
from hani_catalog.formats.geniusweb.profile import read_party
from hani_catalog.formats.reading import Draft, Report, attempt
from hani_catalog.formats.roster import check_party_count, name_parties, only_space
from hani_catalog.rules import files

_OTHER_PROFILES = ("SumOfGroupsUtilitySpace", "DefaultPartialOrdering", "PartialOrdering")


def read_files(report: Report, names: Sequence[str]) -> Draft:
    spaces: dict[str, Node] = {}
    profiles: dict[str, dict[str, Node]] = {}
    roots: dict[str, Node] = {}

    def sort(name: str) -> bool:
        root = parse(report, name)
        if root.has("issuesValues"):
            spaces[name] = root
        elif root.has(PROFILE):
            roots[name] = root.record(PROFILE)[PROFILE]
            profiles[name] = roots[name].members()
        else:
            _report_other(root)
        return True

    unreadable = [PurePath(name).stem for name in names if not attempt(sort, name)]
    copies = [members["domain"] for members in profiles.values() if "domain" in members]
    space_file = only_space(report, list(spaces), excused=bool(unreadable or copies))
    check_party_count(report, list(profiles), excused=bool(unreadable))
    written = {name: attempt(m["name"].text) if "name" in m and m["name"].value else "" for name, m in profiles.items()}
    roster = name_parties(report, {name: text or "" for name, text in written.items()})
    known = {stem: stem for stem in unreadable} | roster

    # Every profile holds a copy of the domain, so the domain needs no file of its own.
    space = spaces[space_file] if space_file else copies[0] if copies and not spaces else None
    if not space or not (domain := attempt(read_domain, space)):
        return Draft(None, (), known)
    report.places["space",] = space.location
    report.within(limits.CELLS, _count_values(domain) * max(len(profiles), 1), space.location, "Use larger steps.")
    issues = tuple(values.issue(name) if isinstance(values, Steps) else values for name, values in domain.items())
    parties = [
        attempt(read_party, roots[file], name, stem, domain, issues)
        for file, (stem, name) in zip(profiles, roster.items(), strict=True)
    ]
    return Draft(issues, tuple(filter(None, parties)), known)


def _count_values(domain: Domain) -> int:
    return sum(values.count if isinstance(values, Steps) else len(values.values) for values in domain.values())


def _report_other(root: Node) -> None:
    if root.has("issueWeights") and root.has("issues"):
        message = f"This is NegoLog's JSON, which is not read. Write the profile as GeniusWeb's {PROFILE}."
        root.report.fail(files.UnsupportedFormat, root.location, message)
    for kind in filter(root.has, _OTHER_PROFILES):
        message = f"GeniusWeb's {kind} is not read; only {PROFILE} is. Move this file out of the folder."
        root.report.fail(files.UnsupportedFormat, root.location, message)
    message = f"This file has neither 'issuesValues' nor '{PROFILE}' at the top, and is not used. Mend or remove it."
    root.report.add(files.IgnoredFile, root.location, message)
