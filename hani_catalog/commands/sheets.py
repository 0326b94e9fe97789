"""Writing sheets into a folder, without touching anything that a person made or changed."""

import os
import re
from pathlib import Path

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.pipeline.table_file import in_file, is_table_file, table_folder
from hani_catalog.render.layout import Options
from hani_catalog.render.sheets.key import class_files
from hani_catalog.support.cache import digest
from hani_catalog.support.files import write_atomically
from hani_catalog.support.workers import spread

_SEAL = re.compile(rb"\n<!-- hani-catalog sheets (\w+) -->\n\Z")
"""Ends each file, so that a later run knows its own work, and whether it has been edited."""


Files = dict[str, bytes]
"""One scenario's sheets and key, by file name."""


def prepare(source: Path) -> tuple[dict[str, Files], list[Problem]]:
    """The files of each usable scenario in a folder, a set file or a points table, by its id, and all problems."""
    if is_table_file(source):
        table = table_folder(source)
        files, found = _prepare_folder(table)
        by_id = {table.id: files} if files else {}
        return by_id, in_file(found, source)

    tree = open_tree(source)
    by_id, problems = {}, list(tree.problems)
    prepared = spread(_prepare_folder, tree.folders, "Making sheets")
    for folder, (files, found) in zip(tree.folders, prepared, strict=True):
        problems += found
        if files:
            by_id[folder.id] = files
    return by_id, list(dict.fromkeys(problems))


def _prepare_folder(folder: Folder) -> tuple[Files, list[Problem]]:
    examined = examine(folder)
    if examined.analysis is None:
        return {}, examined.problems
    pages = class_files(examined.analysis, Options())
    return {name: _sealed(html) for name, html in pages.items()}, examined.problems


def in_the_way(folder: Path, files: Files) -> list[Path]:
    """What writing these files would destroy."""
    paths = (folder / name for name in files)
    return [path for path in paths if os.path.lexists(path) and not _is_ours(path)]


def write(folder: Path, files: Files) -> None:
    """Write a scenario's files, and remove our sheets for roles that it has lost."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_atomically(folder / name, content)
    for path in folder.glob("role-*.html"):
        is_a_role = path.stem.removeprefix("role-").isdigit()
        if is_a_role and path.name not in files and _is_ours(path):
            path.unlink()


def _sealed(html: bytes) -> bytes:
    return html + f"\n<!-- hani-catalog sheets {digest(html)} -->\n".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    seal = _SEAL.search(content)
    return seal is not None and seal[1].decode() == digest(content[: seal.start()])
