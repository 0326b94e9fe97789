"""The work as bytes: for the browser to keep, and for Undo."""

from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec

from hani_catalog.workbench.desk import Work
from hani_catalog.workbench.opening import Refused

VERSION = 1

_MOST_UNDOS = 200
_MOST_BYTES = 100_000_000


@dataclass(frozen=True)
class _Kept:
    version: int
    work: Work


def encode(work: Work) -> bytes:
    return msgspec.msgpack.encode(_Kept(VERSION, work))


def decode(content: bytes) -> Work:
    """Raises `Refused` for what another version kept."""
    with suppress(msgspec.DecodeError):
        kept = msgspec.msgpack.decode(content, type=_Kept)
        if kept.version == VERSION:
            return kept.work
    raise Refused("This browser holds a draft that this version cannot read. Open your saved zip or class.")


@dataclass(frozen=True)
class History:
    """The work as it is, as it was, and as it was before an Undo."""

    present: bytes
    past: tuple[bytes, ...] = ()
    future: tuple[bytes, ...] = ()
    typing_in: str = ""
    """The field of the last change. Typing in one field is one step to undo."""

    def changed_to(self, present: bytes, field: str) -> "History":
        if present == self.present:
            return self
        if field and field == self.typing_in:
            return replace(self, present=present)
        past = (*self.past, self.present)[-_MOST_UNDOS:]
        while len(past) > 1 and sum(map(len, past)) > _MOST_BYTES:
            past = past[1:]
        return History(present, past, typing_in=field)

    def undone(self) -> "History":
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (*self.future, self.present))

    def redone(self) -> "History":
        if not self.future:
            return self
        return History(self.future[-1], (*self.past, self.present), self.future[:-1])
