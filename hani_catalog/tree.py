"""Walking a tree of scenarios: which folders there are, and what each inherits."""

import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hani_catalog import limits
from hani_catalog.formats.info import Heading, read_heading
from hani_catalog.formats.reading import (
    Abandoned,
    Folder,
    Refusal,
    Report,
    Settings,
    TooManyProblems,
    stem_of,
)
from hani_catalog.formats.registry import is_data_file, may_be_scenario
from hani_catalog.formats.settings import open_info
from hani_catalog.model import Publish
from hani_catalog.problems import Location, Problem
from hani_catalog.rules import files
from hani_catalog.wording import fold, is_harmless, quote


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


def walk(path: Path, boundary: Path | None = None, descend: bool = True) -> Tree:
    """Snapshot a scenario folder or a tree of them.

    Settings come from the folders above it too, up to `boundary` or else the top of its git repository.
    """
    walker = _Walker(path)
    settings = Settings()
    for ancestor in _ancestors(path, boundary):
        contents = walker.read_files(_entries(ancestor, info_only=True), ancestor.resolve())
        if contents:
            settings, _ = walker.read_group(Folder("", ancestor, contents, settings), strict=False)
    walker.visit(path, "", settings, descend)
    return walker.tree


def _ancestors(path: Path, boundary: Path | None) -> list[Path]:
    found: list[Path] = []
    current = path.resolve()
    top = boundary and boundary.resolve()
    while current not in (current.parent, top) and not (current / ".git").exists():
        current = current.parent
        found.insert(0, current if path.is_absolute() else Path(os.path.relpath(current)))
    return found


def _entries(path: Path, info_only: bool = False) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(path) as entries:
            wanted = [e for e in entries if e.name[0] != "." and (not info_only or fold(stem_of(e.name)) == "info")]
    except OSError:
        if info_only:
            return []
        raise
    return sorted(wanted, key=lambda entry: entry.name)


def _is_dir(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A loop of links.
        return False


class _Walker:
    def __init__(self, path: Path) -> None:
        self.tree = Tree(path)
        self.root = path.resolve()

    def visit(self, path: Path, id: str, settings: Settings, descend: bool = True) -> None:
        report = Report(Folder(id, path, {}, settings))
        try:
            entries = _entries(path)
        except OSError as error:
            report.add(files.UnreadableFile, report.locate(), f"{error.strerror}. Make the folder readable.")
            entries = []
        subfolders: list[str] = []
        with suppress(TooManyProblems):
            subfolders = self._subfolders(report, [e for e in entries if descend and e.name[0] != "_" and _is_dir(e)])
        contents = self.read_files(entries, self.root)
        has_subfolders = any(e.name[0] != "_" and _is_dir(e) for e in entries)
        folder = Folder(id or self.root.name, path, contents, settings, has_subfolders)
        self.tree.problems += report.problems()
        is_group = not may_be_scenario(folder)
        (self.tree.groups if is_group else self.tree.folders).append(folder)
        if subfolders or (descend and is_group):
            settings, self.tree.headings[id] = self.read_group(folder, strict=is_group)
        for name in subfolders:
            self.visit(path / name, f"{id}/{name}" if id else name, settings)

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

    @staticmethod
    def read_files(entries: list[os.DirEntry[str]], root: Path) -> dict[str, bytes | Refusal]:
        contents: dict[str, bytes | Refusal] = {}
        total = 0
        for entry in entries:
            if is_data_file(entry.name) and not _is_dir(entry):
                content = contents[entry.name] = _content(entry, root, total)
                total += len(content) if isinstance(content, bytes) else 0
        return contents


def _content(entry: os.DirEntry[str], root: Path, already_read: int) -> bytes | Refusal:
    if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root):
        return Refusal(files.UnreadableFile, "This link leaves the tree, and is not followed. Copy the file here.")
    if not is_harmless(entry.name):
        return Refusal(files.UnreadableFile, "This file's name has a control character in it. Rename it.")
    try:
        if not entry.is_file():
            return Refusal(files.UnreadableFile, "This is a broken link, or not an ordinary file. Replace it.")
        size = entry.stat().st_size
        for limit, count in ((limits.FILE_BYTES, size), (limits.FOLDER_BYTES, already_read + size)):
            if count > limit.most:
                return Refusal(files.OverLimit, f"{limit.refusal(count)} Make the scenario smaller.")
        return Path(entry).read_bytes()
    except OSError as error:
        return Refusal(files.UnreadableFile, f"{error.strerror}. Make the file readable.")
