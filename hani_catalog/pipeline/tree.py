"""Walking a tree of scenarios: which folders there are, and what each inherits."""

import os
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import Folder, Settings
from hani_catalog.diagnostics.problems import Location, Problem
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.info.reader import Heading, read_heading
from hani_catalog.formats.info.settings import open_info
from hani_catalog.formats.registry import may_be_scenario
from hani_catalog.model import Publish
from hani_catalog.pipeline.bundles import Bundles, FilesByDomain, may_be_bundle
from hani_catalog.pipeline.snapshot import entries_of, info_entries, is_dir, read_files
from hani_catalog.support.names import listing, quote
from hani_catalog.support.terminal import is_harmless


@dataclass
class Tree:
    path: Path
    folders: list[Folder] = field(default_factory=list)
    """Those that may be scenarios, in order of id."""
    groups: list[Folder] = field(default_factory=list)
    """The others: categories, and the root."""
    headings: dict[str, Heading] = field(default_factory=dict)
    """The words of each folder that has others below it, by id. The root's id is empty."""
    problems: list[Problem] = field(default_factory=list)
    """Those that belong to no one scenario."""


def walk(path: Path, boundary: Path | None = None, descend: bool = True, only: Collection[str] | None = None) -> Tree:
    """Snapshot a scenario folder or a tree of them.

    Settings come from the folders above it too, up to `boundary` or else the top of its git repository.
    With `only`, the tree has just the scenarios with those `composed` ids, and the categories above them.
    """
    if not os.path.lexists(path) and (tree := _part_alone(path, boundary)):
        return tree
    return _walk(path, boundary, descend, only)


def is_folder(path: Path) -> bool:
    """Whether a path is a folder's, or names one scenario of a folder with several Genius domains."""
    if os.path.lexists(path):
        return path.is_dir()
    return _part_alone(path, boundary=None) is not None


def _part_alone(path: Path, boundary: Path | None) -> Tree | None:
    if not os.path.isdir(path.parent):  # noqa: PTH112 (It never raises, even for a name that is too long.)
        return None
    tree = _walk(path.parent, boundary, descend=True, only={composed(path.name)})
    parts = [folder for folder in tree.folders if folder.is_part]
    if not parts:
        return None
    return replace(tree, path=parts[0].path, folders=parts, headings={})


def _walk(path: Path, boundary: Path | None, descend: bool, only: Collection[str] | None) -> Tree:
    ancestors = _ancestors(path, boundary)
    walker = _Walker(path, only, ancestors)
    settings = Settings()
    for ancestor in ancestors:
        contents = read_files(info_entries(ancestor), ancestor.resolve())
        if contents:
            settings, _ = walker.read_group(Folder("", ancestor, contents, settings), strict=False)
    walker.visit(path, "", settings, descend)
    walker.tree.problems += walker.bundles.problems
    return walker.tree


def composed(id: str) -> str:
    """An id as it is compared. Some systems store an accent in a folder's name apart from its letter."""
    return unicodedata.normalize("NFC", id)


def _ancestors(path: Path, boundary: Path | None) -> list[Path]:
    found: list[Path] = []
    current = path.resolve()
    top = boundary and boundary.resolve()
    while current not in (current.parent, top) and not (current / ".git").exists():
        current = current.parent
        found.insert(0, current if path.is_absolute() else Path(os.path.relpath(current)))
    return found


class _Walker:
    def __init__(self, path: Path, only: Collection[str] | None, ancestors: list[Path]) -> None:
        self.ancestors = ancestors
        self.bundles = Bundles()
        self.tree = Tree(path)
        self.root = path.resolve()
        self.only = only
        self.on_the_way = {str(step) for id in only or () for step in (id, *PurePosixPath(id).parents)}

    def visit(self, path: Path, id: str, settings: Settings, descend: bool = True) -> None:
        entries, below, subfolders = self._list(Folder(id, path, {}, settings), descend)
        contents = read_files(entries, self.root)
        folder = Folder(id or self.root.name, path, contents, settings, has_subfolders=bool(below), is_given=not id)
        parts: FilesByDomain = {}
        if may_be_bundle(folder):
            inside = [self.tree.path / above for above in reversed(PurePosixPath(id).parents)]
            parts = self.bundles.split(folder, [*self.ancestors, *inside], [entry.name for entry in entries])
        is_group = bool(parts) or not may_be_scenario(folder)
        if self._is_member(folder) and not is_group:
            self.tree.folders.append(folder)
        else:
            self.tree.groups.append(folder)
        if not descend and parts:
            self._refuse_as_one(folder, parts)
            return
        if subfolders or (descend and is_group):
            settings, self.tree.headings[id] = self.read_group(folder, strict=is_group)
        for name in sorted([*subfolders, *parts]):
            inner_id = f"{id}/{name}" if id else name
            if name not in parts:
                self.visit(path / name, inner_id, settings)
                continue
            part = Folder(inner_id, path / name, parts[name], settings, is_part=True)
            if self._is_member(part):
                self.tree.folders.append(part)

    def _list(self, folder: Folder, descend: bool) -> tuple[list[os.DirEntry[str]], list[os.DirEntry[str]], list[str]]:
        """A folder's entries, those of them that are visible folders, and the names of those to visit."""
        report = Report(folder)
        try:
            entries = entries_of(folder.path)
        except OSError as error:
            report.add(files.UnreadableFile, report.locate(), f"{error.strerror}. Make the folder readable.")
            entries = []
        below = [entry for entry in entries if not entry.name.startswith(("_", ".")) and is_dir(entry)]
        to_visit: list[str] = []
        if descend:
            with suppress(TooManyProblems):
                to_visit = self._subfolders(report, self._wanted(folder.id, below))
        self.tree.problems += report.problems()
        return entries, below, to_visit

    def _is_member(self, folder: Folder) -> bool:
        return self.only is None or composed(folder.id) in self.only

    def _refuse_as_one(self, folder: Folder, parts: FilesByDomain) -> None:
        paths = listing([str(folder.path / name) for name in parts], "or")
        report = Report(folder)
        message = f"This folder has a scenario for each of its Genius domains. Give {paths}."
        report.add(files.SeveralOutcomeSpaces, report.locate(), message)
        self.tree.problems += report.problems()

    def _wanted(self, id: str, entries: list[os.DirEntry[str]]) -> list[os.DirEntry[str]]:
        if self.only is None:
            return entries
        prefix = f"{id}/" if id else ""
        return [entry for entry in entries if composed(prefix + entry.name) in self.on_the_way]

    def read_group(self, folder: Folder, strict: bool) -> tuple[Settings, Heading]:
        report = Report(folder)
        try:
            heading = read_heading(report, open_info(report), strict)
        except (Abandoned, TooManyProblems):
            heading, report.settings = Heading(), Settings(publish=Publish.NOTHING)
        self.tree.problems += report.problems()
        return report.settings, heading

    def _subfolders(self, report: Report, entries: list[os.DirEntry[str]]) -> list[str]:
        names: dict[str, str] = {}
        for entry in entries:
            where, key = Location(entry.path), unicodedata.normalize("NFC", entry.name).casefold()
            if entry.is_symlink():
                report.add(files.IgnoredFile, where, "Links to folders are not followed. Move the folder here.")
            elif not is_harmless(entry.name) or "\\" in entry.name:
                report.add(files.FolderName, where, "This name has a backslash or a control character. Rename it.")
            elif report.folder.id.count("/") + 1 >= limits.NESTING.most:
                report.add(files.OverLimit, where, f"{limits.NESTING.refusal()} Move the folder up.")
            elif key in names:
                message = f"This and {quote(names[key])} would be one folder on Windows and macOS. Rename one."
                report.add(files.FolderName, where, message)
            else:
                names[key] = entry.name
        return list(names.values())
