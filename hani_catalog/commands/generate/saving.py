"""Putting a run's scenarios in a folder: all of them, or none."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from hani_catalog.commands.generate.request import CannotGenerate
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.formats.registry import may_be_scenario
from hani_catalog.model import Scenario
from hani_catalog.pipeline.tree import walk
from hani_catalog.support.names import quote
from hani_catalog.support.scratch import clear_abandoned, scratch_folder

_SCRATCH = ".generating-"


def check_place(destination: Path, names: Sequence[str]) -> None:
    """Refuse a folder in which the scenarios would replace something, or lie inside another."""
    if not destination.exists():
        return
    # Windows and macOS take names that differ only in case for one.
    taken = {path.name.casefold(): path.name for path in destination.iterdir()}
    for name in names:
        if clash := taken.get(name.casefold()):
            advice = "Choose another folder, or another --name."
            raise CannotGenerate(f"{quote(clash)} already exists, and nothing is overwritten. {advice}")
    if any(map(may_be_scenario, walk(destination, descend=False).folders)):
        raise CannotGenerate("This folder holds a scenario's own files. Choose one that is new, or holds scenarios.")


def save_all(scenarios: Sequence[Scenario], destination: Path) -> None:
    """Write a folder for each scenario. They are prepared out of sight, and a failure takes back all that was done."""
    with ExitStack() as undo:
        for folder in reversed([destination, *destination.parents]):
            if not folder.exists():
                folder.mkdir()
                undo.callback(_remove_if_empty, folder)
        clear_abandoned(destination, _SCRATCH)
        with scratch_folder(destination, _SCRATCH) as scratch:
            for scenario in scenarios:
                _write_folder(scenario, scratch / scenario.name)
            check_place(destination, [scenario.name for scenario in scenarios])  # The search may have taken long.
            for scenario in scenarios:
                placed = (scratch / scenario.name).rename(destination / scenario.name)
                undo.callback(shutil.rmtree, placed, ignore_errors=True)
        undo.pop_all()


def _write_folder(scenario: Scenario, folder: Path) -> None:
    folder.mkdir()
    for name, content in write(scenario).items():
        (folder / name).write_bytes(content)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
