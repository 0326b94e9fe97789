"""A content-keyed store of bytes that survives crashes and concurrent builds."""

import hashlib
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from hani_catalog.support.files import write_atomically

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEY = re.compile("[0-9a-f]{64}")
_GITIGNORE = f"""\
# This cache holds the figures of unpublished scenarios.
/{"[0-9a-f]" * 64}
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


def file_digest(path: Path) -> str:
    """A digest of a file that may be too large to hold in memory. Empty if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def fingerprint(folder: Path, paths: Iterable[Path]) -> str:
    """A digest of the names and contents of some of the files below a folder."""
    files = sorted(path for path in paths if path.is_file())
    return digest(*(digest(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files))


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)


@dataclass(frozen=True)
class Cache:
    """Each entry is a file that starts with a checksum, so a damaged or half-written one reads as a miss."""

    directory: Path

    def below(self, name: str) -> "Cache":
        """A cache in a subfolder, whose entries `keep_only` here leaves alone."""
        return Cache(self.directory / name)

    def get(self, key: str) -> bytes | None:
        try:
            with (self.directory / key).open("rb", buffering=0) as entry:
                checksum = entry.read(_CHECKSUM_BYTES)
                data = entry.readall()
        except OSError:
            return None
        return data if hashlib.sha256(data).digest() == checksum else None

    def put(self, key: str, data: bytes) -> None:
        """A cache that cannot be written only makes the next build slower, so that is not an error."""
        path = self.directory / key
        try:
            self._prepare()
            # A new file, so that no link is followed. If another build has just made one, that will do.
            path.unlink(missing_ok=True)
            with suppress(FileExistsError), path.open("xb") as entry:
                entry.write(hashlib.sha256(data).digest())
                entry.write(data)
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
            self.put(key, records.encode_compactly(record))

    def _prepare(self) -> None:
        gitignore = self.directory / ".gitignore"
        if not gitignore.exists():
            self.directory.mkdir(parents=True, exist_ok=True)
            write_atomically(gitignore, _GITIGNORE.encode())

    def keep_only(self, keys: Iterable[str]) -> None:
        """Remove every other entry."""
        wanted = set(keys)
        for path in self.directory.glob("*"):
            if _KEY.fullmatch(path.name) and path.name not in wanted:
                with suppress(OSError):  # Another build may have got there first.
                    path.unlink()
