"""A draft as a scenario's files. The one reader then checks them, as it would on the command line."""

import csv
import io
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from hani_catalog.classroom.agenda import option_names
from hani_catalog.diagnostics.folder import INFO_NAMES
from hani_catalog.formats.common.changes import Changes
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.info import numeric_issues
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.points import FILE_NAMES
from hani_catalog.formats.points.guarding import guarded
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Constant, Info, Issue, Party, Publish, Scenario
from hani_catalog.model.issue import as_text
from hani_catalog.model.seating import Seats
from hani_catalog.pipeline.publishing import public_scenario
from hani_catalog.workbench.draft import LISTED_SEATS, NO_RESERVED_VALUE, Draft, Files, points_of

TABLE = FILE_NAMES[0]
INFO = INFO_NAMES[0]

T = TypeVar("T")


def draft_files(draft: Draft, public: bool = False) -> Files:
    """The draft's folder. Until its points are edited, they stay in the form in which they were opened.

    With `public`, its words are only those that a catalogue shows.
    """
    as_table = is_table(draft)
    if as_table:
        files = {TABLE: _table(draft)}
    else:
        files = {name: content for name, content in draft.opened.items() if name not in INFO_NAMES}
    outline = _outline(draft, _info(draft, as_table))
    if public:
        document = info_document(_as_published(outline), private=False)
    else:
        document = info_document(outline, private=True) | dict(outline.info.unused)
    if as_table and (numeric := [name for name, issue in _intact_issues(draft).items() if issue.is_numeric]):
        document[numeric_issues.KEY] = numeric
    if draft.rules:
        document["rules"] = draft.rules
    return {**files, INFO: dump(document)} if document else files


def is_table(draft: Draft) -> bool:
    """Whether the draft's points are written as a table."""
    return not draft.obstacle and (TABLE in draft.opened or has_new_points(draft))


def has_new_points(draft: Draft) -> bool:
    """Whether its roles, issues, options or points differ from those that it was opened with."""
    if draft.obstacle:
        return False
    return draft.original is None or not _has_same_points(draft, draft.original)


def _has_same_points(draft: Draft, original: Scenario) -> bool:
    if [role.name for role in draft.roles] != [party.name for party in original.parties]:
        return False
    if [topic.name for topic in draft.issues] != [issue.name for issue in original.issues]:
        return False
    if len(_intact_issues(draft)) != len(draft.issues):
        return False
    rows = [option.points for topic in draft.issues for option in topic.options]
    no_deal = [role.no_deal for role in draft.roles]
    if set(no_deal) != {NO_RESERVED_VALUE}:
        rows.append(no_deal)
    try:
        return rows == points_of(original, Changes(is_final=True))
    except CannotExpress:  # It was simplified to fit a table.
        return False


def _intact_issues(draft: Draft) -> dict[str, Issue]:
    """The original issues whose options are unchanged, by their names now. They keep their values and labels."""
    original = draft.original
    if original is None:
        return {}
    by_name = {issue.name: issue for issue in original.issues}
    intact = {}
    for topic in draft.issues:
        issue = by_name.get(topic.opened_as)
        if issue is None:
            continue
        if draft.obstacle or tuple(option.name for option in topic.options) == option_names(issue, original.info):
            intact[topic.name.strip()] = issue
    return intact


def _table(draft: Draft) -> bytes:
    """A heading, a row for each option, and one for no deal."""
    intact = _intact_issues(draft)
    rows = [["Issue", "Option", *(guarded(role.name.strip()) for role in draft.roles)]]
    for topic in draft.issues:
        name = topic.name.strip()
        if name in intact:
            values = [as_text(value) for value in intact[name].values]
        else:
            values = [option.name.strip() for option in topic.options]
        for value, option in zip(values, topic.options, strict=True):
            rows.append([guarded(name), guarded(value), *option.points])
    rows.append(["No deal", "", *(role.no_deal for role in draft.roles)])
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8", "replace")


def _info(draft: Draft, as_table: bool) -> Info:
    """The original's words under today's names, and those from the forms."""
    before = draft.original.info if draft.original else Info()
    info = replace(
        _under_new_names(before, draft),
        title=draft.title.strip(),
        short_description=draft.summary.strip(),
        long_description=draft.story.strip(),
        issue_descriptions={topic.name.strip(): topic.description for topic in draft.issues if topic.description},
        role_descriptions={role.name.strip(): role.brief.strip() for role in draft.roles if role.brief.strip()},
        quorum=None,
        veto=(),
        language=draft.language.strip(),
        authors=_authors(draft, before),
        license=draft.license.strip(),
    )
    if draft.quorum:
        veto = tuple(role.name.strip() for role in draft.roles if role.has_veto)
        info = replace(info, quorum=int(draft.quorum), veto=veto)
    if not as_table:
        return info
    if draft.from_catalogue:
        info = replace(info, derived_from=draft.from_catalogue)
    return _for_a_table(info, draft)


def _under_new_names(info: Info, draft: Draft) -> Info:
    """What the forms do not show follows a role or an issue that is renamed, and goes with one that is removed."""
    roles = {role.opened_as: role.name.strip() for role in draft.roles if role.opened_as}
    issues = {topic.opened_as: topic.name.strip() for topic in draft.issues if topic.opened_as}
    intact = {issue.name: name for name, issue in _intact_issues(draft).items()}
    own_descriptions = {role: _renamed(texts, issues) for role, texts in info.party_issue_descriptions.items()}
    return replace(
        info,
        party_issue_descriptions=_renamed(own_descriptions, roles),
        hints=_renamed(info.hints, roles),
        human_role=roles.get(info.human_role, ""),
        value_labels=_renamed(info.value_labels, intact),
        issue_format=_renamed(info.issue_format, intact),
        seats=_seats(draft, info.seats, roles),
    )


def _for_a_table(info: Info, draft: Draft) -> Info:
    """A table has its own unit. Its options are text unless all are numbers, so their labels need text as keys."""
    labels = dict(info.value_labels)
    for name, issue in _intact_issues(draft).items():
        if name in labels and not issue.is_numeric:
            labels[name] = {as_text(value): label for value, label in labels[name].items()}
    return replace(info, unit="", value_labels=labels)


def _renamed(by_name: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    """The entries whose keys are in `names`, under the new names that it gives."""
    return {names[name]: value for name, value in by_name.items() if name in names}


def _seats(draft: Draft, before: Seats | None, roles: Mapping[str, str]) -> Seats | None:
    if draft.seats != LISTED_SEATS:
        return int(draft.seats) if draft.seats else None
    assert isinstance(before, tuple)
    seats = [tuple(roles[name] for name in seat if name in roles) for seat in before]
    return tuple(seat for seat in seats if seat)


def _authors(draft: Draft, before: Info) -> tuple[str, ...]:
    if draft.authors == "; ".join(before.authors):  # One of them may have a semicolon in it.
        return before.authors
    return tuple(name.strip() for name in draft.authors.split(";") if name.strip())


def _outline(draft: Draft, info: Info) -> Scenario:
    """A scenario with only names and words, which is all that `_info.yaml` is written from."""
    issues = tuple(Issue(topic.name.strip(), "categorical", ()) for topic in draft.issues)
    parties = tuple(Party(role.name.strip(), "", Constant(0.0)) for role in draft.roles)
    return Scenario(draft.name, issues, parties, info)


def _as_published(scenario: Scenario) -> Scenario:
    in_full = replace(scenario, info=replace(scenario.info, publish=Publish.EVERYTHING))
    return public_scenario(in_full, Publish.EVERYTHING)
