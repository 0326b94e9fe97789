"""Walking a tree of scenarios: which folders there are, and what each inherits."""

import os
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import INFO_NAMES, Folder, Refusal, Settings
from hani_catalog.diagnostics.problems import Location, Problem
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.info.reader import Heading, read_heading
from hani_catalog.formats.info.secrecy import holds_request, is_named_like_info, may_hold_request
from hani_catalog.formats.info.secrecy_words import is_marker
from hani_catalog.formats.info.settings import open_info
from hani_catalog.formats.registry import is_data_file, may_be_scenario
from hani_catalog.model import Publish
from hani_catalog.support.names import quote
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
    walker = _Walker(path, only)
    settings = Settings()
    for ancestor in _ancestors(path, boundary):
        contents = _read_files(_info_entries(ancestor), ancestor.resolve())
        if contents:
            settings, _ = walker.read_group(Folder("", ancestor, contents, settings), strict=False)
    walker.visit(path, "", settings, descend)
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


def _entries(path: Path) -> list[os.DirEntry[str]]:
    with os.scandir(path) as entries:
        return sorted(entries, key=lambda entry: entry.name)


def _info_entries(path: Path) -> list[os.DirEntry[str]]:
    """The files that may hold settings, in a folder above the tree."""
    try:
        entries = _entries(path)
    except OSError:
        return []
    return [entry for entry in entries if is_named_like_info(entry.name) or is_marker(entry.name)]


def _is_dir(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A loop of links.
        return False


class _Walker:
    def __init__(self, path: Path, only: Collection[str] | None) -> None:
        self.tree = Tree(path)
        self.root = path.resolve()
        self.only = only
        self.on_the_way = {str(step) for id in only or () for step in (id, *PurePosixPath(id).parents)}

    def visit(self, path: Path, id: str, settings: Settings, descend: bool = True) -> None:
        report = Report(Folder(id, path, {}, settings))
        try:
            entries = _entries(path)
        except OSError as error:
            report.add(files.UnreadableFile, report.locate(), f"{error.strerror}. Make the folder readable.")
            entries = []
        below = [entry for entry in entries if not entry.name.startswith(("_", ".")) and _is_dir(entry)]
        subfolders: list[str] = []
        with suppress(TooManyProblems):
            subfolders = self._subfolders(report, self._wanted(id, below) if descend else [])
        contents = _read_files(entries, self.root)
        folder = Folder(id or self.root.name, path, contents, settings, has_subfolders=bool(below))
        self.tree.problems += report.problems()
        is_group = not may_be_scenario(folder)
        is_member = self.only is None or composed(folder.id) in self.only
        (self.tree.folders if is_member and not is_group else self.tree.groups).append(folder)
        if subfolders or (descend and is_group):
            settings, self.tree.headings[id] = self.read_group(folder, strict=is_group)
        for name in subfolders:
            self.visit(path / name, f"{id}/{name}" if id else name, settings)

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


def _read_files(entries: list[os.DirEntry[str]], root: Path) -> dict[str, bytes | Refusal]:
    """The data files, and any other that asks for secrecy, so that it is not overlooked."""
    has_info = any(entry.name in INFO_NAMES for entry in entries)
    contents: dict[str, bytes | Refusal] = {}
    total = 0
    for entry in entries:
        name = entry.name
        if _is_dir(entry):
            continue
        if is_data_file(name) and not name.startswith("."):
            content = contents[name] = _content(entry, root, total)
            if isinstance(content, bytes):
                total += len(content)
        elif is_marker(name):
            contents[name] = b""
        elif may_hold_request(name, has_info):
            content = _content(entry, root, total)
            if holds_request(name, content):
                contents[name] = content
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
