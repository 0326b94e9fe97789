"""Writing sheets into a folder, without touching anything that a person made or changed."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.pipeline.examine import examine
from hani_catalog.site.layout import Options
from hani_catalog.site.sheets.key import class_files
from hani_catalog.support.cache import digest
from hani_catalog.support.files import write_atomically

_SEAL = re.compile(rb"\n<!-- hani-catalog sheets (\w+) -->\n\Z")
"""Ends each file, so that a later run knows its own work, and whether it has been edited."""


@dataclass(frozen=True)
class Prepared:
    """One folder's sheets."""

    name: str
    """The scenario's id."""
    problems: list[Problem]
    files: dict[str, bytes]
    """Empty if there are errors, or the folder holds no scenario."""


def prepare(folder: Folder) -> Prepared:
    """Check a folder, and make its sheets and key."""
    examined = examine(folder)
    files = {}
    if examined.analysis:
        files = {name: _sealed(html) for name, html in class_files(examined.analysis, Options()).items()}
    return Prepared(folder.id, examined.problems, files)


def in_the_way(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """What writing these files would destroy."""
    paths = (folder / name for name in files)
    return [path for path in paths if os.path.lexists(path) and not _is_ours(path)]


def write(folder: Path, files: Mapping[str, bytes]) -> None:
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
