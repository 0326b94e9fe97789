"""Finding saved runs in a folder, and checking them against a catalogue. `check` and the build both do this."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Location
from hani_catalog.formats.registry import may_be_scenario
from hani_catalog.model import Publish
from hani_catalog.pipeline.catalog import Catalog, FolderSummary
from hani_catalog.pipeline.load import read_folder
from hani_catalog.pipeline.publishing import Secrecy, shows_preferences
from hani_catalog.pipeline.sets import SetError, open_tree
from hani_catalog.pipeline.tree import walk
from hani_catalog.results.faults import ResultsError, refusal
from hani_catalog.results.saved_run import PLAN_FILE, ROWS_FILE, Plan, SavedScenario, read_plan

if TYPE_CHECKING:
    from hani_catalog.agents.audit import CheckedRun

RUN_FILES = (PLAN_FILE, ROWS_FILE)


def find_runs(top: Path) -> list[Path]:
    """The saved runs at or below a folder. As in a tree, links and names that start with `.` or `_` are skipped."""
    runs = []
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "_"))]
        if not set(names).isdisjoint(RUN_FILES):
            runs.append(Path(folder))
            subfolders.clear()
    return sorted(runs)


def trees_and_runs(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """Those of the paths that are to be read as scenarios, and the saved runs in the other paths."""
    trees, runs = [], []
    for path in paths:
        found = find_runs(path)
        if found and not _has_scenarios(path, runs=found):
            runs += found
        else:
            trees.append(path)
    return trees, runs


def _has_scenarios(path: Path, runs: list[Path]) -> bool:
    return any(may_be_scenario(folder) for folder in walk(path).folders if folder.path not in runs)


def with_runs(catalog: Catalog, trees: Iterable[Path], runs: Sequence[Path]) -> Catalog:
    """The catalogue of these trees, with the problems of the runs added."""
    if not runs:
        return catalog
    folders = []
    for tree in trees:
        with suppress(SetError):  # The catalogue already reports it.
            folders += open_tree(tree).folders
    checker = RunChecker(catalog, folders)
    problems = list(catalog.problems)
    for run in runs:
        try:
            checker.check(run)
        except ResultsError as error:
            problems += error.problems
    return Catalog(catalog.scenarios, problems, catalog.secrecy | checker.secrecy(runs))


class RunChecker:
    """Checks runs against a catalogue's usable scenarios, reading only those that a run names."""

    def __init__(self, catalog: Catalog, folders: Iterable[Folder]) -> None:
        self._folders = {str(folder.path): folder for folder in folders}
        self._by_name: dict[str, list[FolderSummary]] = defaultdict(list)
        self._by_hash: dict[str, list[FolderSummary]] = defaultdict(list)
        for summary in catalog.scenarios:
            if summary.path in self._folders:
                self._by_name[_name_in(summary.id)].append(summary)
                self._by_hash[summary.content_hash].append(summary)
        settings = catalog.secrecy.folders
        self._withheld_names = {path.name for path, publish in settings.items() if not shows_preferences(publish)}

    def plan(self, run: Path) -> Plan:
        """A run's `run.json`. Raises `ResultsError` if it cannot be read."""
        for name in RUN_FILES:
            if (run / name).is_symlink():
                raise refusal(Location(str(run / name)), "This is a link, which is not followed. Copy the file here.")
        return read_plan(run)

    def candidates(self, plan: Plan) -> list[FolderSummary]:
        """The scenarios that a run may have been played on: those with one of its names or content hashes."""
        by_path = {summary.path: summary for saved in plan.scenarios for summary in self._like(saved)}
        return list(by_path.values())

    def check(self, run: Path, offers: bool = False) -> "CheckedRun":
        """Score every row again from its offers. Raises `ResultsError` for a damaged, changed or incomplete run."""
        from hani_catalog.agents.audit import check_run  # Slow to import, and most trees have no runs.

        scenarios = []
        for summary in self.candidates(self.plan(run)):
            scenario, _ = read_folder(self._folders[summary.path])
            if scenario:
                scenarios.append(scenario)
        return check_run(run, scenarios, offers)

    def secrecy(self, runs: Iterable[Path]) -> Secrecy:
        """A run's problems quote its scenarios and deals, so a public log only counts them if any may be withheld."""
        return Secrecy({run: Publish.EVERYTHING if self._is_public(run) else Publish.NOTHING for run in runs})

    def public_commands(self, plan: Plan) -> list[str]:
        """Those that name nothing withheld. A command may name a scenario that had errors, and so was not played."""
        withheld = [name.casefold() for name in self._withheld_names]
        return [command for command in plan.commands if not any(name in command.casefold() for name in withheld)]

    def _is_public(self, run: Path) -> bool:
        if not self._withheld_names:
            return True
        try:
            plan = self.plan(run)
        except ResultsError:
            return False
        for saved in plan.scenarios:
            found = self._like(saved)
            if not found or _name_in(saved.id) in self._withheld_names:
                return False
            if not all(shows_preferences(summary.publish) for summary in found):
                return False
        return True

    def _like(self, saved: SavedScenario) -> list[FolderSummary]:
        return self._by_name.get(_name_in(saved.id), []) + self._by_hash.get(saved.hash, [])


def _name_in(id: str) -> str:
    return id.rpartition("/")[2]
