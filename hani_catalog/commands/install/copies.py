"""Finding the numbered folders that hold a scenario, whatever their series and whoever the person plays."""

from pathlib import Path

from hani_catalog.commands.install.folders import Refused
from hani_catalog.formats.hani import Series, human_party
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.tree import walk
from hani_catalog.support.names import quote

LABEL_FILE = ".installed-from"
"""Says what a folder holds, so that installing the same scenario again finds it."""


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
        return None  # As when `Flat as new as tenant` was taken for a copy of `Flat`.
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
