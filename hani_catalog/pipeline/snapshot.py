"""Reading one folder's files from the disk, within the limits and without leaving the tree."""

import os
from pathlib import Path

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import INFO_NAMES, Refusal, stem_of
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.info.secrecy import holds_request, is_named_like_info, may_hold_request
from hani_catalog.formats.info.secrecy_words import is_marker
from hani_catalog.formats.near_misses import is_other_spreadsheet, is_points_table, is_text_file, true_suffix
from hani_catalog.formats.registry import is_data_file
from hani_catalog.support.terminal import is_harmless


def entries_of(path: Path) -> list[os.DirEntry[str]]:
    """What a folder holds, in order of name."""
    with os.scandir(path) as entries:
        return sorted(entries, key=lambda entry: entry.name)


def info_entries(path: Path) -> list[os.DirEntry[str]]:
    """The files that may hold settings, in a folder above the tree."""
    try:
        entries = entries_of(path)
    except OSError:
        return []
    return [entry for entry in entries if is_named_like_info(entry.name) or is_marker(entry.name)]


def is_dir(entry: os.DirEntry[str]) -> bool:
    """Whether an entry is a folder, or a link to one."""
    try:
        return entry.is_dir()
    except OSError:  # A loop of links.
        return False


def read_named(folder: Path, name: str) -> bytes | Refusal | None:
    """One file of a folder, or None if it has no such file. A link is followed only below that folder."""
    try:
        entries = entries_of(folder)
    except OSError:
        return None
    for entry in entries:
        if entry.name.lower() == name and not is_dir(entry):
            return _content(entry, folder.resolve(), already_read=0)
    return None


def _may_define_scenario(entry: os.DirEntry[str]) -> bool:
    if stem_of(entry.name) == "_info" or entry.name.startswith("."):
        return False
    return is_data_file(entry.name) or is_dir(entry)


def read_files(entries: list[os.DirEntry[str]], root: Path) -> dict[str, bytes | Refusal]:
    """The data files, and any other that asks for secrecy or holds part of a scenario, so that it is not overlooked."""
    has_info = any(entry.name in INFO_NAMES for entry in entries)
    lacks_a_scenario = has_info and not any(map(_may_define_scenario, entries))
    contents: dict[str, bytes | Refusal] = {}
    total = 0
    for entry in entries:
        name = entry.name
        if is_dir(entry):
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
        elif is_other_spreadsheet(name):
            # Beside metadata and nothing else, any spreadsheet is probably meant to be the scenario.
            if lacks_a_scenario or is_points_table(name, _content(entry, root, total)):
                contents[name] = Refusal(files.IgnoredFile, "This file is not read under this name.")
        elif is_text_file(name):
            content = _content(entry, root, total)
            if isinstance(content, bytes) and true_suffix(name, content):
                contents[name] = content
                total += len(content)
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
