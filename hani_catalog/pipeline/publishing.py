"""What may be published. Pages, indexes, downloads, summaries, annotations and build logs all ask here.

Everything is a list of what is allowed, so a figure or a key that is added elsewhere stays secret until it is
added here too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hani_catalog.analysis.row import FigureRow
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Location, Problem, Severity
from hani_catalog.diagnostics.report import Report, TooManyProblems
from hani_catalog.diagnostics.rules.metadata import MisleadingHint
from hani_catalog.formats.info.keys import PRIVATE_KEYS
from hani_catalog.formats.info.settings import open_info
from hani_catalog.formats.info.writer import info_document
from hani_catalog.model import Constant, Info, Party, Publish, Scenario
from hani_catalog.pipeline.tree import Tree
from hani_catalog.support.numbers import counted

STORY_FIGURES = ("id", "parties", "n_issues", "n_outcomes")
"""The fields of a row that `publish: story` shows."""

STORY_WORDS = (
    *("title", "short_description", "long_description", "tags"),
    *("issue_descriptions", "value_labels", "issue_format", "seats", "language"),
    *("authors", "license", "source", "citation", "derived_from", "publish"),
)
"""The fields of `Info` that `publish: story` shows."""

PUBLIC_WORDS = (
    *STORY_WORDS,
    *("party_issue_descriptions", "role_descriptions", "hints", "human_role", "app"),
    *("unit", "quorum", "veto"),
)
"""The fields of `Info` that `publish: true` shows."""

UNPUBLISHED = Location("(unpublished)")
"""Stands for every folder that a public log may not name."""

_WITHHELD = "withheld"
_ADVICE = "Run `hani-catalog check` on your own machine for the details."


def is_listed(publish: Publish) -> bool:
    """Whether the public may know that a scenario exists."""
    return publish in (Publish.STORY, Publish.EVERYTHING)


def shows_preferences(publish: Publish) -> bool:
    """Whether the public may have a scenario's preferences, and whatever follows from them."""
    return publish is Publish.EVERYTHING


def public_row(row: FigureRow, publish: Publish) -> FigureRow:
    """A listed scenario's row, with None for each figure that is withheld."""
    if shows_preferences(publish):
        return row
    estimated = [name for name in row.estimated if name in STORY_FIGURES]
    return FigureRow(**_only(STORY_FIGURES, row), estimated=estimated)


def public_scenario(scenario: Scenario, publish: Publish) -> Scenario:
    """A listed scenario without what is withheld, so that no template or writer can let it out.

    Private keys keep their names, since a page says that they were left out. The parties of a story keep only
    their names.
    """
    allowed = PUBLIC_WORDS if shows_preferences(publish) else STORY_WORDS
    info = Info(**_only(allowed, scenario.info), private=dict.fromkeys(scenario.info.private))
    if shows_preferences(publish):
        return scenario if info == scenario.info else replace(scenario, info=info)
    parties = tuple(Party(party.name, stem="", utility=Constant(0.0)) for party in scenario.parties)
    return Scenario(id=scenario.id, issues=scenario.issues, parties=parties, info=info, subset=scenario.subset)


def public_words(scenario: Scenario, publish: Publish) -> dict[str, Any]:
    """The keys of a listed scenario's `_info.yaml` that may be shown."""
    return info_document(public_scenario(scenario, publish), private=False)


@dataclass(frozen=True)
class Secrecy:
    """What a public log may say of each folder. One that it does not know is taken to be unpublished."""

    folders: Mapping[Path, Publish] = field(default_factory=dict)
    private_files: frozenset[Path] = frozenset()
    """Those with problems that may hold a private key."""

    @classmethod
    def of(cls, tree: Tree, scenarios: Mapping[Path, Publish], problems: Iterable[Problem]) -> "Secrecy":
        """`scenarios` has the setting of each of the tree's `folders`, by path."""
        everything = [*tree.groups, *tree.folders]
        root = next((folder for folder in everything if folder.path == tree.path), None)
        folders = {}
        if root:  # A problem outside the tree is in the metadata of a folder above it.
            folders = {Path(problem.location.path).parent: root.inherited.publish for problem in tree.problems}
        folders |= {group.path: _own_setting(group) for group in tree.groups}
        folders |= dict.fromkeys(_unlisted_categories(tree.path, scenarios), Publish.NOTHING)
        troubled = {Path(problem.location.path) for problem in problems}
        private_files = frozenset(path for folder in everything for path in _private_files(folder, troubled))
        return cls({**folders, **scenarios}, private_files)

    def __or__(self, other: "Secrecy") -> "Secrecy":
        return Secrecy({**self.folders, **other.folders}, self.private_files | other.private_files)

    def may_name(self, path: str) -> bool:
        """Whether a log may name this file or folder."""
        return is_listed(self._setting(Path(path)))

    def public_problems(self, problems: Iterable[Problem]) -> list[Problem]:
        """The problems as anyone may read them.

        Where preferences are withheld, a rule's name or a line's number could tell of them. So there is only a
        count of errors and of warnings: one for each story, and one for all that is unpublished.
        """
        shown = []
        counts: Counter[tuple[Location, Severity]] = Counter()
        for problem in problems:
            path = Path(problem.location.path)
            publish = self._setting(path)
            if shows_preferences(publish):
                shown.append(self._without_private_words(problem, path))
            elif problem.severity is not Severity.NOTE:
                where = Location(str(self._folder(path))) if is_listed(publish) else UNPUBLISHED
                counts[where, problem.severity] += 1
        return shown + [_tally(where, severity, count) for (where, severity), count in counts.items()]

    def _folder(self, path: Path) -> Path:
        return path if path in self.folders else path.parent

    def _setting(self, path: Path) -> Publish:
        return self.folders.get(self._folder(path), Publish.NOTHING)

    def _without_private_words(self, problem: Problem, path: Path) -> Problem:
        # Hints are published, and that rule quotes nothing else.
        if path in self.private_files and problem.rule != MisleadingHint.name:
            return replace(problem, message=f"This file has private keys, so it is not quoted. {_ADVICE}", source=None)
        # A line of metadata may hold a key that no page shows, or a misspelt private one.
        return replace(problem, source=None) if is_metadata(path.name) else problem


def is_metadata(name: str) -> bool:
    """Whether a file is, or may be meant as, a folder's `_info.yaml`."""
    return name.lower().lstrip("._").startswith("info")


def _own_setting(folder: Folder) -> Publish:
    report = Report(folder)
    with suppress(TooManyProblems):
        open_info(report)
    return report.settings.publish


def _unlisted_categories(root: Path, scenarios: Mapping[Path, Publish]) -> set[Path]:
    """Those that hold only unpublished scenarios, and so have no page either."""
    unlisted = {above for path, publish in scenarios.items() if not is_listed(publish) for above in path.parents}
    if not unlisted:
        return unlisted
    listed = {above for path, publish in scenarios.items() if is_listed(publish) for above in path.parents}
    return unlisted - listed - {root, *root.parents}


def _private_files(folder: Folder, among: set[Path]) -> Iterator[Path]:
    for name, content in folder.files.items():
        if isinstance(content, bytes) and folder.directory / name in among:
            # Dropping the zero bytes lets a word be found in UTF-16 too.
            text = content.replace(b"\0", b"").lower()
            if any(key in name.lower() or key.encode() in text for key in PRIVATE_KEYS):
                yield folder.directory / name


def _tally(where: Location, severity: Severity, count: int) -> Problem:
    reason = "`publish` is `false`, or an `_info.yaml` is unclear" if where == UNPUBLISHED else "`publish` is `story`"
    message = f"Not shown: {counted(count, severity.value)} where {reason}. {_ADVICE}"
    return Problem(where, severity, _WITHHELD, message)


def _only(names: Iterable[str], record: object) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
