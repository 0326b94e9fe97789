"""Telling a file that we wrote, which may be replaced, from one that a person made or edited."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from hani_catalog.support.cache import digest

_SEAL = re.compile(rb"\n<!-- hani-catalog (?P<command>\w+) (?P<digest>\w+) -->\n\Z")


def sealed(markup: bytes, command: str) -> bytes:
    """HTML, SVG or Markdown with a closing comment that names the command and holds a digest of the rest."""
    return markup + f"\n<!-- hani-catalog {command} {digest(markup)} -->\n".encode()


def is_ours(path: Path, command: str, recorded: Collection[str] = ()) -> bool:
    """Whether the file still has the digest that this command noted when it wrote it.

    That digest is in its seal. Files that cannot carry a seal, such as zips, have theirs `recorded` in a manifest.
    """
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    if recorded:
        return digest(content) in recorded
    seal = _SEAL.search(content)
    if seal is None or seal["command"].decode() != command:
        return False
    return seal["digest"].decode() == digest(content[: seal.start()])


def in_the_way(paths: Iterable[Path], command: str) -> list[Path]:
    """Those of the paths that hold anything but a sealed, unedited file of this command's."""
    return [path for path in paths if os.path.lexists(path) and not is_ours(path, command)]
