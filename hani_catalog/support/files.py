"""Writing files and folders so that they are never seen half written, and clearing what a killed run left."""

import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"\.[a-z0-9_]{8}\.tmp")
"""What `write_atomically` calls a file while it writes it."""
_DRAFT_SECONDS = 60
"""A draft has no lock, but lives for one write."""


def write_atomically(path: Path, data: bytes, mode: int = 0o644) -> None:
    """Readers see the old content or the new, never a part."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
        draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Occupied(FileExistsError):
    """A new folder cannot be put where it was asked for."""


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """A new folder, which goes at the end. A lock beside it tells other runs that it is in use."""
    from filelock import FileLock  # Slow to import.

    folder = parent / f"{prefix}{secrets.token_hex(8)}"
    try:
        with FileLock(_lock_of(folder)):
            try:
                folder.mkdir()
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):  # Another run may have cleared it first.
            _lock_of(folder).unlink()


def require_free(destination: Path) -> None:
    """Raise Occupied unless `staged_folder` can put a folder at this absolute path."""
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise Occupied(f"{destination} is in use, and nothing is overwritten. Give a new or empty folder.")
    if destination == Path.cwd():
        raise Occupied("The current folder cannot be replaced. Give a new folder inside it.")


@contextmanager
def staged_folder(destination: Path, prefix: str) -> Iterator[Path]:
    """A hidden folder to fill, which then becomes the destination all at once. After an error, it is discarded."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(destination.parent, prefix) as scratch:
        staged = scratch / "staged"
        staged.mkdir()
        yield staged
        if destination.exists():
            destination.rmdir()
        staged.rename(destination)


def clear_abandoned(parent: Path, prefix: str) -> None:
    """Remove the scratch folders and drafts of runs that were killed. The system frees a lock when its run ends."""
    for name in {path.name.removesuffix(".lock") for path in parent.glob(f"{prefix}*")}:
        from filelock import FileLock

        folder = parent / name
        with suppress(OSError):  # It is in use, or another user's.
            with FileLock(_lock_of(folder), blocking=False):
                shutil.rmtree(folder, ignore_errors=True)
            _lock_of(folder).unlink()
    clear_drafts(parent)


def clear_drafts(folder: Path) -> None:
    """Remove the half-written files that a killed `write_atomically` left in a folder."""
    for path in folder.glob(".*.tmp"):
        with suppress(OSError):
            if _DRAFT.fullmatch(path.name) and time.time() - path.stat().st_mtime > _DRAFT_SECONDS:
                path.unlink()


def _lock_of(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.lock")
