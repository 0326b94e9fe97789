"""HANI's folders of scenarios: writing one without losing what is there, its numbered series, and earlier copies."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.formats.hani import Series, human_party
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.tree import walk
from hani_catalog.support.files import clear_drafts, write_atomically
from hani_catalog.support.names import listing, quote

Files = Mapping[str, bytes]

_NUMBERS = range(10_000)

LABEL_FILE = ".installed-from"
"""Says what a folder holds, so that installing the same scenario again finds it."""

_Identity = tuple[int, int]


class Refused(ValueError):
    """A scenario was not installed. The message says why, and what to do."""


def differences(folder: Path, files: Files) -> list[str]:
    """The names of the files that `put` would replace or set aside."""
    replaced = [name for name in files if (folder / name).exists() and _differs(folder / name, files[name])]
    return replaced + [path.name for path in _leftovers(folder, files)]


def put(plan: Mapping[Path, Files], force: bool) -> list[Path]:
    """Make each folder hold its files and no other scenario, and give the folders that this changed.

    Raises `Refused`, before anything is written, if a folder holds another version and `force` is off.
    """
    for folder, files in plan.items():
        _check_links(folder, files)
        in_the_way = differences(folder, files)
        if in_the_way and not force:
            raise Refused(f"{folder} has another version ({listing(in_the_way)}). Use --force to replace it.")
    return [folder for folder, files in plan.items() if _write(folder, files)]


def _check_links(folder: Path, files: Files) -> None:
    """A picture's subfolder may be a link, and lead anywhere."""
    for name in files:
        parent = (folder / name).parent
        if not parent.resolve().is_relative_to(folder.resolve()):
            raise Refused(f"{parent} leads out of the scenario's folder. Move it away.")


def _write(folder: Path, files: Files) -> bool:
    leftovers = _leftovers(folder, files)
    outdated = [name for name, content in files.items() if _differs(folder / name, content)]
    clear_drafts(folder)
    for path in leftovers:
        _set_aside(path)
    for name in outdated:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, files[name])
    return bool(leftovers or outdated)


def _differs(path: Path, content: bytes) -> bool:
    return not path.is_file() or path.read_bytes() != content


def _leftovers(folder: Path, files: Files) -> list[Path]:
    """Other files that would be read as part of the scenario, such as a party under its old name."""
    patterns = ("*.yml", "*.yaml", "_info.json", "_stats.json")
    found = [path for pattern in patterns for path in folder.glob(pattern)]
    others = (path for path in found if path.name not in files and not path.name.startswith("."))
    return sorted(path for path in others if stem_of(path.name) != "_past_negotiations")


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.old{n or ''}") for n in count())
    path.rename(next(name for name in names if not name.exists()))


class SeriesFolder:
    """One of HANI's numbered series: which numbers are taken, and where another scenario can go."""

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
            return [*folders, self._folder(1)]  # HANI treats a series that has only folder 0000 as empty.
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


def label(name: str, human: str) -> bytes:
    """The content of a label file, such as `Homes/Flat as tenant`."""
    return f"{name} as {human}\n".encode()


class Copies:
    """The labelled folders in a destination, as they were before anything was installed."""

    def __init__(self, destination: Path) -> None:
        self._labels: dict[Path, str] = {}
        for series in Series:
            for file in sorted(destination.glob(f"{series}/*/{LABEL_FILE}")):
                self._labels[file.parent] = file.read_text(encoding="utf-8", errors="replace").removesuffix("\n")

    def roles(self, name: str, scenario: Scenario) -> dict[Path, str]:
        """The party that a person plays, by folder. Raises `Refused` if a copy's role cannot be told."""
        parties = [party.name for party in scenario.parties]
        prefix = f"{name} as "
        roles = {}
        for folder, text in self._labels.items():
            if not text.startswith(prefix):
                continue
            human = text.removeprefix(prefix)
            if human in parties:
                roles[folder] = human
            elif renamed := _new_name(folder, human, parties):
                roles[folder] = renamed
        return roles


def _new_name(folder: Path, human: str, parties: list[str]) -> str | None:
    """What a copy's human party has been renamed to, or None if the copy is of another scenario."""
    copy = _read(folder)
    if copy is None or len(copy.parties) != 2 or human_party(copy).name != human:
        return None  # For example, `Flat as new as tenant` is a copy of `Flat as new`, not of `Flat`.
    agent = next(party.name for party in copy.parties if party.name != human)
    candidates = [name for name in parties if name != agent]
    if len(candidates) != 1:
        advice = f"Put its new name in {folder / LABEL_FILE}, or delete that folder."
        raise Refused(f"It is also installed for a person to play {quote(human)}, and has no such party. {advice}")
    return candidates[0]


def _read(folder: Path) -> Scenario | None:
    for snapshot in walk(folder, boundary=folder, descend=False).folders:
        if outline := examine(snapshot).outline:
            return outline.scenario
    return None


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
        """Whether a folder is one of the sources. One that does not exist yet never is."""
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
