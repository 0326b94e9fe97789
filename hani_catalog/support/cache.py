"""A content-keyed store of bytes that survives crashes and concurrent builds."""

import hashlib
import re
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from hani_catalog.support.files import write_atomically

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEY = re.compile("[0-9a-f]{64}")
_DRAFT_SECONDS = 3600
_GITIGNORE = f"""\
# This cache holds the figures of unpublished scenarios.
/{"[0-9a-f]" * 64}
/.*.tmp
/.gitignore
"""
"""It names only what a cache writes, since `cache_dir` could be a folder with other things in it."""

T = TypeVar("T")


def digest(*parts: str | bytes) -> str:
    """A key that changes when any part, or any boundary between parts, does."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        hasher.update(len(data).to_bytes(8))
        hasher.update(data)
    return hasher.hexdigest()


def fingerprint(folder: Path, paths: Iterable[Path]) -> str:
    """A digest of the names and contents of some of the files below a folder."""
    files = sorted(path for path in paths if path.is_file())
    return digest(*(digest(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files))


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)


@dataclass(frozen=True)
class Cache:
    """One file an entry, led by a checksum so that damage reads as a miss."""

    directory: Path

    def get(self, key: str) -> bytes | None:
        try:
            entry = (self.directory / key).read_bytes()
        except OSError:
            return None
        checksum, data = entry[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
        return data if hashlib.sha256(data).digest() == checksum else None

    def put(self, key: str, data: bytes) -> None:
        """A cache that cannot be written only makes the next build slower, so that is not an error."""
        try:
            self._prepare()
            write_atomically(self.directory / key, hashlib.sha256(data).digest() + data)
        except OSError as error:
            _say_once(f"The cache in {self.directory} cannot be written: {error.strerror}.")

    def load(self, key: str, kind: type[T]) -> T | None:
        """The record that `store` kept under this key, or None."""
        from hani_catalog.support import records

        data = self.get(key)
        return None if data is None else records.decode(data, kind)

    def store(self, key: str, record: object) -> None:
        """Keep a dataclass of plain data, arrays and other such dataclasses."""
        from hani_catalog.support import records

        with suppress(UnicodeEncodeError):  # It names a file whose name is not text, so it is worked out each time.
            self.put(key, records.encode(record))

    def _prepare(self) -> None:
        gitignore = self.directory / ".gitignore"
        if not gitignore.exists():
            self.directory.mkdir(parents=True, exist_ok=True)
            write_atomically(gitignore, _GITIGNORE.encode())

    def keep_only(self, keys: Iterable[str]) -> None:
        """Remove every other entry, and the drafts of builds that were killed."""
        wanted = set(keys)
        for path in self.directory.glob("*"):
            with suppress(OSError):  # Another build may have got there first.
                abandoned = path.suffix == ".tmp" and time.time() - path.stat().st_mtime > _DRAFT_SECONDS
                if abandoned or (_KEY.fullmatch(path.name) and path.name not in wanted):
                    path.unlink()
