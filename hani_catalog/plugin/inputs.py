"""Noting which files some work reads, in order to tell later whether any has changed."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_READING_EVENTS = {"open", "os.listdir", "os.scandir"}

_Stamp = tuple[int, int, int] | None
_recorded: ContextVar[dict[Path, _Stamp] | None] = ContextVar("recorded", default=None)


class Inputs:
    """Files and folders, each with its state at the time when it was first read."""

    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Add all that this thread opens or lists meanwhile."""
        _listen()
        token = _recorded.set(self._stamps)
        try:
            yield
        finally:
            _recorded.reset(token)

    def have_changed(self) -> bool:
        """Whether any has since been edited, replaced, made or removed."""
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())


@cache
def _listen() -> None:
    """Python reports what any library opens to its audit hooks. A hook cannot be removed, so ours is added once."""
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[object, ...]) -> None:
    if event not in _READING_EVENTS:
        return
    stamps = _recorded.get()
    name = arguments[0]
    if stamps is not None and isinstance(name, str | bytes | os.PathLike):
        path = Path(os.fsdecode(name)).absolute()
        stamps.setdefault(path, _stamp(path))


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ino, status.st_size
