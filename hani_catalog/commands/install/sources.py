"""Telling whether a folder is among the sources, whatever links or letter case disguise that."""

from collections.abc import Iterable
from pathlib import Path

_Identity = tuple[int, int]


class Sources:
    """The folders that must never be written to: those given, those below them and those above."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._given: set[_Identity] = set()
        self._above: set[_Identity] = set()
        for path in paths:
            # One of a folder's several Genius domains has its files in that folder.
            own, *parents = _lineage(path if path.exists() else path.parent)
            self._given.add(own)
            self._above.update(parents)

    def __contains__(self, folder: Path) -> bool:
        """A folder that does not exist yet holds nothing to lose."""
        if not folder.exists():
            return False
        return self.lie_in(folder) or not self._given.isdisjoint(_lineage(folder))

    def lie_in(self, folder: Path) -> bool:
        """Whether one of the given paths is this folder, or is below it."""
        if not folder.exists():
            return False
        identity = _identity(folder)
        return identity in self._given or identity in self._above


def _lineage(path: Path) -> list[_Identity]:
    real = path.resolve()
    return [_identity(folder) for folder in (real, *real.parents)]


def _identity(path: Path) -> _Identity:
    status = path.stat()
    return status.st_dev, status.st_ino
