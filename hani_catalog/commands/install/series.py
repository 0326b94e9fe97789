"""One of HANI 0.3.2's numbered series: `Trade/0000Trade`, `Trade/0001Trade` and so on."""

import re
from pathlib import Path

from hani_catalog.commands.install.folders import Refused
from hani_catalog.formats.hani import Series

_NUMBERS = range(10_000)


class SeriesFolder:
    """Knows which numbers are taken, and where another scenario can go."""

    def __init__(self, destination: Path, series: Series) -> None:
        """Raises `Refused` if HANI would fail on the series as it stands."""
        self.series = series
        self.path = destination / series
        self._taken: set[int] = set()
        for folder in sorted(filter(Path.is_dir, self.path.glob("*"))):
            if not re.fullmatch(rf"[0-9]{{4}}{series}", folder.name):
                raise Refused(f"{folder} is not named like 0000{series}, so HANI could fail on it. Move it away.")
            self.take(folder)

    @property
    def gaps(self) -> list[Path]:
        """The missing folders below the highest. HANI fails when it reaches one."""
        return [self._folder(number) for number in range(max(self._taken, default=0)) if number not in self._taken]

    def places(self, held: list[Path]) -> list[Path]:
        """The folders for a scenario that already has those in `held`, if any."""
        folders = held or [self._free_folder()]
        if folders == [self._folder(0)] and self._taken <= {0}:
            return [*folders, self._folder(1)]  # HANI takes a series with only 0000 for an empty one.
        return folders

    def take(self, folder: Path) -> None:
        """Note that a folder's number is in use."""
        self._taken.add(int(folder.name[:4]))

    def _free_folder(self) -> Path:
        number = next((number for number in _NUMBERS if number not in self._taken), None)
        if number is None:
            raise Refused(f"The series is full, at {len(_NUMBERS):,} scenarios. Use another.")
        return self._folder(number)

    def _folder(self, number: int) -> Path:
        return self.path / f"{number:04}{self.series}"
