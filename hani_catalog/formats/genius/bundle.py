"""Sharing out the files of a folder that holds several Genius domains."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import Folder, Refusal
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files, genius_files
from hani_catalog.formats.genius import REPOSITORY, may_be_domain
from hani_catalog.formats.genius.elements import parse
from hani_catalog.formats.genius.outline import DOMAIN, PROFILE, IssueOutline, is_blank
from hani_catalog.formats.genius.pairing import possible_domains
from hani_catalog.formats.genius.reader import BLANK, FOREIGN
from hani_catalog.formats.genius.repository import comparable
from hani_catalog.support.names import listing

Shares = dict[str, dict[str, bytes | Refusal]]
"""The files of each scenario, by the name of its domain's file."""


@dataclass
class _Survey:
    domains: dict[str, IssueOutline] = field(default_factory=dict)
    profiles: dict[str, IssueOutline | None] = field(default_factory=dict)
    """A file that cannot be read may be a profile, too."""
    blank: list[str] = field(default_factory=list)
    foreign: dict[str, str] = field(default_factory=dict)
    """The top element of each file that is neither."""


def share_out(report: Report, names: Sequence[str], listed: Collection[tuple[str, str]]) -> Shares:
    """The files of each domain that has profiles. Empty if the folder is better read, or refused, as a whole.

    Args:
        listed: The pairs of a domain and a profile that a repository gives for this folder.
    """
    found = _survey(report.folder, names)
    if not 2 <= len(found.domains) <= limits.DOMAINS.most:
        return {}
    contents = report.folder.files
    shares, unlisted = _share_listed(report.folder, found, listed)
    settled = {domain for domain, share in shares.items() if len(share) >= 2}

    for name, outline in unlisted.items():
        if sum(map(len, shares.values())) > limits.PAIRINGS.most:
            break
        owners = possible_domains(name, outline, found.domains)
        content = contents[name]
        if not owners:
            message = f"This profile has the issues of none of {listing(list(found.domains))}, and is not used."
            report.add(files.IgnoredFile, report.locate(name), f"{message} Move it to its domain's folder.")
        elif len(owners) > 1 and settled.issuperset(owners):
            message = f"{REPOSITORY} lists the profiles of {listing(owners)}, and this is not among them."
            report.add(files.IgnoredFile, report.locate(name), f"{message} List it, or remove it.")
            owners = []
        elif len(owners) > 1 and outline is not None:
            # Each of those scenarios may lack a party, so none of them gets figures.
            content = _in_doubt(name, owners)
        for owner in owners:
            shares[owner][name] = content

    if not any(shares.values()):
        return {}
    if refusal := _past_a_limit(shares):
        first = next(iter(shares))
        return {first: {first: refusal}}
    _report_unused(report, found, shares)
    return {domain: {domain: contents[domain], **share} for domain, share in shares.items() if share}


def _share_listed(
    folder: Folder, found: _Survey, listed: Collection[tuple[str, str]]
) -> tuple[Shares, dict[str, IssueOutline | None]]:
    """The profiles that the repository lists for each domain, and the other profiles."""
    keys = {domain: comparable(domain) for domain in found.domains}
    shares: Shares = {domain: {} for domain in found.domains}
    unlisted = {}
    for name, outline in found.profiles.items():
        key = comparable(name)
        owners = [domain for domain in found.domains if (keys[domain], key) in listed]
        for owner in owners:
            shares[owner][name] = folder.files[name]
        if not owners:
            unlisted[name] = outline
    return shares, unlisted


def _survey(folder: Folder, names: Sequence[str]) -> _Survey:
    found = _Survey()
    for name in names:
        root = None
        # Its faults are reported when its scenario is read.
        with suppress(Abandoned, TooManyProblems):
            root = parse(Report(folder), name)
        if root is None:
            _add_unreadable(found, name, folder.files[name])
        elif root.tag == DOMAIN:
            found.domains[name] = IssueOutline.of(root)
        elif root.tag != PROFILE:
            found.foreign[name] = root.tag
        elif is_blank(root):
            found.blank.append(name)
        else:
            found.profiles[name] = IssueOutline.of(root)
    return found


def _add_unreadable(found: _Survey, name: str, content: bytes | Refusal) -> None:
    if may_be_domain(content):
        found.domains[name] = IssueOutline.unknown()
    else:
        found.profiles[name] = None


def _in_doubt(name: str, domains: Sequence[str]) -> Refusal:
    advice = f"Start its name with its domain's, list it in a {REPOSITORY}, or give each scenario its own folder."
    return Refusal(files.SeveralOutcomeSpaces, f"{name} may be a profile of {listing(domains, 'or')}. {advice}")


def _past_a_limit(shares: Shares) -> Refusal | None:
    """A profile is read once for each domain that it may be for, and so counts that often."""
    contents = [content for share in shares.values() for content in share.values()]
    size = sum(len(content) for content in contents if isinstance(content, bytes))
    for limit, count in ((limits.PAIRINGS, len(contents)), (limits.FOLDER_BYTES, size)):
        if count > limit.most:
            return Refusal(files.OverLimit, f"{limit.refusal()} Give each scenario its own folder.")
    return None


def _report_unused(report: Report, found: _Survey, shares: Shares) -> None:
    for name in found.blank:
        report.add(genius_files.BlankProfile, report.locate(name), BLANK)
    for name, tag in found.foreign.items():
        report.add(files.IgnoredFile, report.locate(name), FOREIGN.format(tag=tag))
    for domain, share in shares.items():
        if not share:
            message = "No profile here is for this domain, so it is not used. Add its profiles, or remove it."
            report.add(files.IgnoredFile, report.locate(domain), message)
