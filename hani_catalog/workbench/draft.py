"""The exercise as the forms hold it. Its fields are text as typed, which may not make a scenario yet."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from hani_catalog.classroom.agenda import option_names
from hani_catalog.diagnostics.folder import Folder, Settings
from hani_catalog.formats import negmas_yaml, points
from hani_catalog.formats.cells import read_grids
from hani_catalog.formats.common.changes import Allow, Changes
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.common.file_names import safe_stem
from hani_catalog.model import Info, Issue, Scenario
from hani_catalog.pipeline.load import read_folder

Files = dict[str, bytes]

MOST_POINTS = 3_000
"""The most fields of points that the form shows."""
LISTED_SEATS = "listed"
"""Stands for a list of roles for each seat, which the form keeps but does not edit."""
NO_RESERVED_VALUE = "none"


@dataclass
class Role:
    name: str
    no_deal: str = ""
    brief: str = ""
    has_veto: bool = False
    opened_as: str = ""
    """Its name in the scenario that was opened, which is the key to its hints after a renaming."""


@dataclass
class Option:
    name: str
    """As the students see it."""
    points: list[str]
    """For each role."""


@dataclass
class Topic:
    """An issue."""

    name: str
    options: list[Option]
    description: str = ""
    opened_as: str = ""


@dataclass
class Draft:
    roles: list[Role]
    issues: list[Topic]
    folder: str = ""
    """The name to save it under. Without one, the title gives it."""
    title: str = ""
    summary: str = ""
    story: str = ""
    language: str = ""
    quorum: str = ""
    seats: str = ""
    authors: str = ""
    """Separated by semicolons."""
    license: str = ""
    from_catalogue: str = ""
    """The id of the scenario that it started from, if that is in this site's catalogue."""
    rules: dict[str, str] = field(default_factory=dict)
    opened: Files = field(default_factory=dict)
    """The scenario that it started from, which keeps whatever the forms do not show."""
    obstacle: str = ""
    """Why its points cannot be edited as a table, if they cannot. Its issues then have no options here."""

    @property
    def name(self) -> str:
        """Its folder's name."""
        words = re.findall(r"[^\W_]+", self.title)
        from_title = "".join(word[0].upper() + word[1:] for word in words)
        return safe_stem(self.folder.strip() or from_title or "Exercise")

    def without_prose(self) -> "Draft":
        """The same roles, issues and points, with no story or briefs."""
        roles = [replace(role, brief="") for role in self.roles]
        return replace(self, summary="", story="", roles=roles)

    @property
    def original(self) -> Scenario | None:
        """The scenario that it started from."""
        return _read(tuple(self.opened.items())) if self.opened else None


def blank_draft() -> Draft:
    """The smallest exercise that has something to argue over, with names to type over."""
    options = [Option("Option 1", ["10", "0"]), Option("Option 2", ["5", "5"]), Option("Option 3", ["0", "10"])]
    return Draft([Role("Role 1", "0"), Role("Role 2", "0")], [Topic("Issue 1", options)])


def draft_of(scenario: Scenario, settings: Settings, source: Folder, is_table: bool) -> Draft:
    """A scenario that has no errors, ready to edit."""
    info = scenario.info
    draft = Draft(
        roles=[_role(party.name, info) for party in scenario.parties],
        issues=[_topic(issue, info) for issue in scenario.issues],
        folder=scenario.name if info.title else "",
        title=scenario.title,
        summary=info.short_description,
        story=info.long_description,
        language=info.language,
        quorum=str(info.quorum or ""),
        seats=LISTED_SEATS if isinstance(info.seats, tuple) else str(info.seats or ""),
        authors="; ".join(info.authors),
        license=info.license,
        rules={rule: str(severity or "off") for rule, severity in settings.severities.items()},
        opened=_rewritten(scenario, source, is_table),
    )
    try:
        fill_in_points(draft, scenario)
    except CannotExpress as error:
        draft.obstacle = str(error)
    return draft


def fill_in_points(draft: Draft, scenario: Scenario, changes: Changes | None = None) -> None:
    """Give a draft this scenario's points, as a table has them.

    Raises:
        CannotExpress: They do not fit in a table, or in the form.
    """
    rows = iter(points_of(scenario, changes))
    for topic, issue in zip(draft.issues, scenario.issues, strict=True):
        topic.options = [Option(name, list(next(rows))) for name in option_names(issue, scenario.info)]
    no_deal = next(rows, [NO_RESERVED_VALUE] * len(draft.roles))
    for role, text in zip(draft.roles, no_deal, strict=True):
        role.no_deal = text
    draft.obstacle = ""


def points_of(scenario: Scenario, changes: Changes | None = None) -> list[list[str]]:
    """The points in each row of a scenario's table: one for each option, and then any for no deal."""
    size = len(scenario.parties) * sum(len(issue.values) for issue in scenario.issues)
    if size > MOST_POINTS:
        raise CannotExpress(f"The form holds {MOST_POINTS:,} points, and this scenario has {size:,}.")
    name = points.FILE_NAMES[0]
    [grid] = read_grids(points.write(scenario, changes=changes)[name], name)
    filled = [list(record) for record in grid.records if record]
    return [record[2:] for record in filled[1:]]


def simplifications(scenario: Scenario) -> Changes | None:
    """The changes that would let a table hold a scenario, or None if there are no such changes."""
    changes = Changes(frozenset({Allow.DISCOUNT, Allow.CAP, Allow.GRID}), is_final=True)
    try:
        points_of(scenario, changes)
    except CannotExpress:
        return None
    return changes


def folder_of(name: str, files: Mapping[str, bytes]) -> Folder:
    """A folder that exists only in memory."""
    return Folder(name, Path(name), dict(sorted(files.items())))


def _role(name: str, info: Info) -> Role:
    return Role(name, brief=info.role_descriptions.get(name, ""), has_veto=name in info.veto, opened_as=name)


def _topic(issue: Issue, info: Info) -> Topic:
    return Topic(issue.name, [], info.issue_descriptions.get(issue.name, ""), opened_as=issue.name)


def _rewritten(scenario: Scenario, source: Folder, is_table: bool) -> Files:
    """Clean files written from the model or, if the writer cannot express it, the source's own files."""
    write = points.write if is_table else negmas_yaml.write
    info = scenario.info
    with_unused_keys = replace(scenario, info=replace(info, app={**info.app, **info.unused}))
    with suppress(CannotExpress):
        return write(with_unused_keys, private=True)
    return {name: content for name, content in source.files.items() if isinstance(content, bytes)}


@lru_cache(maxsize=2)
def _read(files: tuple[tuple[str, bytes], ...]) -> Scenario | None:
    scenario, _ = read_folder(folder_of("Original", dict(files)))
    return scenario
