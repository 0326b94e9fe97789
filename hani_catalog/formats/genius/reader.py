"""Reading a folder of Genius XML: one domain, and a profile for each party."""

import math
from collections.abc import Sequence

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Report, attempt
from hani_catalog.diagnostics.rules import files, genius_files, structure
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.common.scenario_files import check_cells, identify_files
from hani_catalog.formats.genius.additive import read_additive
from hani_catalog.formats.genius.domain import Domain, read_domain
from hani_catalog.formats.genius.elements import Element, parse
from hani_catalog.formats.genius.nonlinear import read_nonlinear
from hani_catalog.formats.genius.outline import DOMAIN, PROFILE, is_blank
from hani_catalog.model import Discount, Party
from hani_catalog.model.ceiling import ROUNDING, ceiling
from hani_catalog.support.names import quote

BLANK = "This profile is a blank template, with no evaluations, and is left out. Fill it in, or remove it."
FOREIGN = "<{tag}> is neither a Genius domain nor a profile. Remove the file."

_TERMS = ("reservation", "discount_factor")
_UNCERTAINTY = ("comparisons", "errors", "elicitation_cost", "fixed_seed", "experimental")
"""These say how much of a profile an agent is shown, and leave its utilities as they are."""


def read_files(report: Report, names: Sequence[str]) -> Draft:
    """The scenario of the one domain among the named files."""
    roots = _parse_all(report, names)
    unreadable = [name for name in names if name not in roots]
    spaces = {name: root for name, root in roots.items() if root.tag == DOMAIN}
    if len(spaces) > 1:
        report.within(limits.DOMAINS, len(spaces), report.locate(), "Give each scenario its own folder.")
    profiles = {}
    for name, root in roots.items():
        if root.tag == PROFILE and is_blank(root):
            root.add(genius_files.BlankProfile, BLANK)
        elif root.tag == PROFILE:
            profiles[name] = root
        elif root.tag != DOMAIN:
            root.add(files.IgnoredFile, FOREIGN.format(tag=root.tag))

    written_names = {name: root.get("party") or "" for name, root in profiles.items()}
    scenario_files = identify_files(report, list(spaces), written_names, unreadable)
    if scenario_files.space_file is None:
        return scenario_files.without_issues()
    space = spaces[scenario_files.space_file]
    domain = attempt(read_domain, space)
    if not domain:
        return scenario_files.without_issues()
    report.places["space",] = space.location
    issues = tuple(domain.values())
    check_cells(report, issues, len(profiles))
    return scenario_files.draft(
        issues, lambda party_file: _party(profiles[party_file.file], party_file.name, party_file.stem, domain)
    )


def _parse_all(report: Report, names: Sequence[str]) -> dict[str, Element]:
    roots = {}
    for name in names:
        if root := attempt(parse, report, name):
            roots[name] = root
        report.within(limits.FOLDER_NODES, report.nodes, report.locate())
    return roots


def _party(root: Element, name: str, stem: str, domain: Domain) -> Party:
    root.report.places["party", stem] = root.location
    kind = (root.get("type") or "linear").lower()
    if kind == "any":  # As older versions of NegMAS write it.
        root.add(genius_files.GeniusMisreads, "Genius knows no profile of type 'any'. Remove the attribute.")
    elif kind not in ("linear", "uncertain", "nonlinear"):
        root.fail(files.UnsupportedFormat, f"Profiles of type {quote(kind)} are not read. Use linear or nonlinear.")
    root.expect("objective", "issue", "weight", *_TERMS, *_UNCERTAINTY)
    nonlinear = kind == "nonlinear"
    if not nonlinear and list(root.descendants("hyperRectangle")):
        root.fail(structure.MissingKey, 'This profile has boxes. Add type="nonlinear" to <utility_space>.')
    utility = read_nonlinear(root, domain) if nonlinear else read_additive(root, domain)
    reservation, discount = (_term(root, tag, top_only=nonlinear) for tag in _TERMS)
    if reservation:
        root.report.places["reserved", stem] = reservation.location
    cap = 1.0 if ceiling(utility, tuple(domain.values())) > 1 + ROUNDING else math.inf
    return Party(name, stem, utility, reservation.number("value") if reservation else 0.0, _discounts(discount), cap)


def _term(root: Element, tag: str, top_only: bool) -> Element | None:
    """The element that Genius uses: the first with this tag, on the last level that has one."""
    levels = [root] if top_only else [root, *root.descendants("objective")]
    used = next((found[0] for level in reversed(levels) if (found := level.children(tag))), None)
    for other in root.descendants(tag):
        if used is None or other.get("value") != used.get("value"):
            other.add(structure.UnusedKey, f"Genius ignores this <{tag}>. Keep one, directly in <utility_space>.")
    return used


def _discounts(element: Element | None) -> tuple[Discount, ...]:
    rate = element.number("value") if element else 1.0
    if element and not 0 <= rate <= 1:
        element.add(structure.UnusedKey, f"Genius takes a discount of {rate:g} for none. Use a number from 0 to 1.")
    return (Discount("exponential", rate, "relative_time"),) if 0 < rate < 1 else ()
