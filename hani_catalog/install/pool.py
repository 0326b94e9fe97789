"""One of HANI 0.3.2's numbered pools: `Trade/0000Trade`, `Trade/0001Trade` and so on."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from hani_catalog.hani import Pool
from hani_catalog.install.folders import Refused, put

_LABEL = ".installed-from"
"""Says what a folder holds, so that installing the same scenario again finds its number."""
_NUMBERS = range(10_000)


class PoolFolder:
    def __init__(self, destination: Path, pool: Pool) -> None:
        """Raises `Refused` if HANI would fail on the pool as it stands."""
        self.pool = pool
        self.path = destination / pool
        self._taken: set[int] = set()
        self._labelled: defaultdict[bytes, list[Path]] = defaultdict(list)
        for folder in sorted(filter(Path.is_dir, self.path.glob("*"))):
            if not re.fullmatch(rf"[0-9]{{4}}{pool}", folder.name):
                raise Refused(f"{folder} is not named like 0000{pool}, so HANI could fail on the pool. Move it away.")
            self._taken.add(int(folder.name[:4]))
            if (folder / _LABEL).is_file():
                self._labelled[(folder / _LABEL).read_bytes()].append(folder)

    @property
    def gaps(self) -> list[Path]:
        """The missing folders below the highest. HANI fails when it reaches one."""
        return [self._folder(number) for number in range(max(self._taken, default=0)) if number not in self._taken]

    def put(self, files: Mapping[str, bytes], label: str, source: Path, force: bool) -> tuple[list[Path], bool]:
        """The scenario's folders, and whether anything in them changed."""
        content = f"{label}\n".encode()
        folders = self._labelled[content] or [self._free_folder()]
        if folders == [self._folder(0)] and self._taken <= {0}:
            folders = [*folders, self._folder(1)]  # HANI takes a pool with only 0000 for an empty one.
        changed = put({_LABEL: content, **files}, folders, source, force)
        self._labelled[content] = folders
        self._taken.update(int(folder.name[:4]) for folder in folders)
        return folders, changed

    def _free_folder(self) -> Path:
        number = next((number for number in _NUMBERS if number not in self._taken), None)
        if number is None:
            raise Refused(f"The pool is full, at {len(_NUMBERS):,} scenarios. Use another.")
        return self._folder(number)

    def _folder(self, number: int) -> Path:
        return self.path / f"{number:04}{self.pool}"
