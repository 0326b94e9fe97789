"""The set file: ids and content hashes, with one hash for them all.

Papers cite these files, so every release must read each version, and give the same hash. `sets.js` writes them too.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from hani_catalog.diagnostics import limits
from hani_catalog.support.names import quote
from hani_catalog.support.terminal import is_harmless
from hani_catalog.support.text import decoded

FORMAT = "hani-catalog-set"
VERSION = 1
SUFFIX = ".set"

_CONTENT_HASH = re.compile("[0-9a-f]{12}")
_FNV_START = 0xCBF29CE484222325
_FNV_PRIME = 0x100000001B3
_SNIFFED_BYTES = 1000


class BadSetFile(ValueError):
    """The file is not a sound set file. The message says why."""


@dataclass(frozen=True)
class SetFile:
    members: Mapping[str, str]
    """Each scenario's content hash, by its id."""
    tree: str = "."
    """The way from the file's folder to the tree."""
    unpublished: frozenset[str] = frozenset()
    """The ids that a public log may not name, even when their folders are gone."""

    @property
    def hash(self) -> str:
        return set_hash(self.members.values())

    def as_text(self) -> str:
        """The file's content. The same set always gives the same text."""
        document = {
            "format": FORMAT,
            "version": VERSION,
            "hash": self.hash,
            "tree": self.tree,
            "scenarios": [self._entry(id) for id in sorted(self.members)],
        }
        return json.dumps(document, indent=2, ensure_ascii=False) + "\n"

    def _entry(self, id: str) -> dict[str, object]:
        entry: dict[str, object] = {"id": id, "hash": self.members[id]}
        if id in self.unpublished:
            entry["unpublished"] = True
        return entry


def set_hash(content_hashes: Iterable[str]) -> str:
    """One hash for many scenarios, whatever their ids and order.

    It is 64-bit FNV-1a, because a browser offers SHA-256 only to pages that are served over HTTPS.
    """
    state = _FNV_START
    for byte in "".join(sorted(content_hashes)).encode():
        state = (state ^ byte) * _FNV_PRIME % 2**64
    return f"{state:016x}"


def is_set_file(path: Path) -> bool:
    """Whether a path is meant as a set file, and not as a folder, a zip or a table."""
    if not path.is_file():
        return False
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with path.open("rb") as stream:
            opening = decoded(stream.read(_SNIFFED_BYTES), errors="replace")
    except OSError:
        return False
    return opening.lstrip().startswith("{") and FORMAT in opening


def read_set_file(path: Path) -> SetFile:
    """Read a set file, without looking at its scenarios.

    Raises:
        BadSetFile: It is something else, is damaged, or is from a later release.
    """
    document = _document(path)
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise BadSetFile(f"This set file is of version {version}, which is too new. Upgrade hani-catalog.")
    if version != VERSION:
        raise BadSetFile(f"'version' must be {VERSION}. Restore the file.")
    found = SetFile(
        members=_members(document.get("scenarios")),
        tree=_tree(document.get("tree", ".")),
        unpublished=frozenset(entry["id"] for entry in document["scenarios"] if "unpublished" in entry),
    )
    if document.get("hash") != found.hash:
        raise BadSetFile(
            "The list of scenarios does not match the set's hash, so the file has been edited. "
            f"Restore it, or set 'hash' to {found.hash} to make this a new set."
        )
    return found


def _document(path: Path) -> dict[str, Any]:
    if not is_set_file(path):
        raise BadSetFile("This is neither a folder nor a set file. Give a scenario's folder, a tree or a set file.")
    size = path.stat().st_size
    if size > limits.FILE_BYTES.most:
        raise BadSetFile(f"{limits.FILE_BYTES.refusal(size)} Make the set smaller.")
    try:
        document = json.loads(decoded(path.read_bytes()))
    except OSError as error:
        raise BadSetFile(f"{error.strerror}. Make the file readable.") from None
    except UnicodeDecodeError:
        raise BadSetFile("This file is not Unicode text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise BadSetFile(f"This is not well-formed JSON ({error}). Restore the file.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadSetFile(f"This is not a set file: its 'format' is not '{FORMAT}'. Write one with `select`.")
    return document


def _members(entries: object) -> dict[str, str]:
    if not isinstance(entries, list) or not entries:
        raise BadSetFile("'scenarios' must list at least one scenario. Restore the file.")
    pairs = [_member(entry, number) for number, entry in enumerate(entries, start=1)]
    [(commonest, uses)] = Counter(id for id, _ in pairs).most_common(1)
    if uses > 1:
        raise BadSetFile(f"{quote(commonest)} is listed more than once. Remove the repeats.")
    return dict(pairs)


def _member(entry: object, number: int) -> tuple[str, str]:
    fields = entry if isinstance(entry, dict) else {}
    id, content_hash = fields.get("id"), fields.get("hash")
    if not isinstance(id, str) or not isinstance(content_hash, str) or not _CONTENT_HASH.fullmatch(content_hash):
        raise BadSetFile(f"Scenario {number} needs an 'id', and a 'hash' of 12 digits from 0 to f. Restore the file.")
    if not _is_portable(id) or {"", ".", ".."} & set(id.split("/")):
        raise BadSetFile(f"{quote(id)} is not an id. Give a folder's path below the tree, such as 'Homes/Flat'.")
    return id, content_hash


def _tree(way: object) -> str:
    if not isinstance(way, str) or not _is_portable(way) or PureWindowsPath(way).anchor:
        raise BadSetFile("'tree' must be a path from the set file's folder, such as '../scenarios'. Change it.")
    return way


def _is_portable(path: str) -> bool:
    return is_harmless(path) and "\\" not in path and len(path) <= limits.NAME.most
