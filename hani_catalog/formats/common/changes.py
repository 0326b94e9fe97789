"""Changes of meaning that a writer makes only when it is asked to."""

from dataclasses import dataclass, field
from enum import StrEnum

from hani_catalog.formats.common.errors import CannotExpress


class Allow(StrEnum):
    SCALE = "scale"
    RESERVED = "reserved"
    DISCOUNT = "discount"
    CAP = "cap"
    GRID = "grid"


@dataclass(frozen=True)
class Concession:
    """One change of meaning, without which a format cannot hold a scenario."""

    kind: Allow
    obstacle: str
    """A sentence on what the format cannot hold."""
    remedy: str
    """What is done about it, worded to follow "to"."""


@dataclass(frozen=True)
class Changes:
    """A writer notes here every change that it needs, allowed or not, so that all can be reported at once."""

    allowed: frozenset[Allow] = frozenset()
    made: list[Concession] = field(default_factory=list)
    is_final: bool = False
    """Whether to stop at the first change that is not allowed, because the caller cannot allow more."""

    @property
    def unasked(self) -> list[Concession]:
        return [change for change in self.made if change.kind not in self.allowed]


def concede(changes: Changes | None, kind: Allow, obstacle: str, remedy: str) -> None:
    if changes is None or (changes.is_final and kind not in changes.allowed):
        raise CannotExpress(obstacle)
    changes.made.append(Concession(kind, obstacle, remedy))
