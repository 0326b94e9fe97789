"""The set file: ids and content hashes, with one hash for them all.

Papers cite these files, so every release must read each version, and give the same hash.
`selection.js` writes them too.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from hani_catalog.diagnostics import limits
from hani_catalog.pipeline.tree import composed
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
    """The file is not a valid set file. The message says why."""


@dataclass(frozen=True)
class Member:
    """One scenario of a set."""

    id: str
    hash: str
    """Its content hash."""
    negmas_hash: str = ""
    """That of its NegMAS download, if it is another. A formula that is not additive counts as it is written."""
    unpublished: bool = False
    """Whether a public log may not name it, even when its folder is gone."""


@dataclass(frozen=True)
class SetFile:
    members: list[Member]
    tree: str = "."
    """The way from the file's folder to the tree."""

    @property
    def hash(self) -> str:
        return set_hash(member.hash for member in self.members)

    def as_text(self) -> str:
        """The file's content. The same set always gives the same text."""
        entries = []
        for member in sorted(self.members, key=lambda member: member.id):
            entries.append({key: value for key, value in vars(member).items() if value})
        document = {"format": FORMAT, "version": VERSION, "hash": self.hash, "tree": self.tree, "scenarios": entries}
        return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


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
    found = SetFile(members=_members(document.get("scenarios")), tree=_tree(document.get("tree", ".")))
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


def _members(entries: object) -> list[Member]:
    if not isinstance(entries, list) or not entries:
        raise BadSetFile("'scenarios' must list at least one scenario. Restore the file.")
    if len(entries) > limits.SET_MEMBERS.most:
        raise BadSetFile(f"{limits.SET_MEMBERS.refusal(len(entries))} Make the set smaller.")
    members = [_member(entry, number) for number, entry in enumerate(entries, start=1)]
    [(commonest, uses)] = Counter(composed(member.id) for member in members).most_common(1)
    if uses > 1:
        raise BadSetFile(f"{quote(commonest)} is listed more than once. Remove the repeats.")
    return members


def _member(entry: object, number: int) -> Member:
    fields = entry if isinstance(entry, dict) else {}
    id = fields.get("id")
    if not isinstance(id, str):
        raise BadSetFile(f"Scenario {number} has no 'id'. Restore the file.")
    if not _is_portable(id) or {"", ".", ".."} & set(id.split("/")) or id.count("/") >= limits.NESTING.most:
        raise BadSetFile(f"{quote(id)} is not an id. Give a folder's path below the tree, such as 'Homes/Flat'.")
    return Member(
        id=id,
        hash=_content_hash(fields.get("hash"), id),
        negmas_hash=_content_hash(fields["negmas_hash"], id) if "negmas_hash" in fields else "",
        unpublished=fields.get("unpublished", False) is not False,
    )


def _content_hash(text: object, id: str) -> str:
    if not isinstance(text, str) or not _CONTENT_HASH.fullmatch(text):
        raise BadSetFile(f"{quote(id)} needs a content hash of 12 digits from 0 to f, in quotes. Restore the file.")
    return text


def _tree(way: object) -> str:
    if not isinstance(way, str) or not _is_portable(way) or PureWindowsPath(way).anchor:
        raise BadSetFile("'tree' must be a path from the set file's folder, such as '../scenarios'. Change it.")
    return way


def _is_portable(path: str) -> bool:
    return is_harmless(path) and "\\" not in path and len(path) <= limits.NAME.most
