"""The scenarios that results may belong to. Only those that have results are analysed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from hani_catalog.analysis import Analysis, analyse
from hani_catalog.analysis.identity import identify
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import ScenarioError, errors
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import nothing_here
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.load import load, read_folder
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.pipeline.table_file import is_table_file
from hani_catalog.results.faults import Unmatched
from hani_catalog.support.names import fold, listing, quote, suggest


class ScenarioFinder:
    """Some scenarios, in which to find the one that a result belongs to."""

    def __init__(self, scenarios: Iterable[Scenario]) -> None:
        self.scenarios = list(scenarios)
        self.broken: list[str] = []
        """The ids of the folders that could not be read."""
        self._folders: dict[int, Folder] = {}
        self._by_name: dict[str, list[Scenario]] = {}
        self._casts: dict[tuple[int, tuple[int, ...]], Scenario] = {}

    @classmethod
    def at(cls, path: Path) -> Self:
        """The scenarios of a folder, a points table, a tree or a set. Raises `ScenarioError` if none can be read."""
        if is_table_file(path):
            return cls([load(path)])
        tree = open_tree(path)
        finder = cls([])
        problems = errors(tree.problems)
        for folder in tree.folders:
            scenario, found = read_folder(folder)
            if errors(found):
                problems += errors(found)
                finder.broken.append(folder.id)
            elif scenario is not None:
                finder.scenarios.append(scenario)
                finder._folders[id(scenario)] = folder
        if not finder.scenarios:
            raise ScenarioError(problems or [nothing_here(path)])
        return finder

    @property
    def only(self) -> Scenario | None:
        """The scenario, if there is no other that a result could belong to."""
        return self.scenarios[0] if len(self.scenarios) == 1 and not self.broken else None

    def analysis(self, scenario: Scenario) -> Analysis:
        """Raises `ScenarioError` if the scenario has an error that only its figures show."""
        folder = self._folders.get(id(scenario))
        if folder is None:
            return analyse(scenario)
        examined = examine(folder)
        if examined.analysis is None:
            raise ScenarioError(errors(examined.problems))
        return examined.analysis

    def between(self, scenario: Scenario, parties: Iterable[int]) -> Scenario:
        """The scenario with only these parties, in its own order. A pool of profiles is negotiated two at a time."""
        members = tuple(sorted(parties))
        if len(members) == len(scenario.parties):
            return scenario
        key = (id(scenario), members)
        if key not in self._casts:
            cast = tuple(scenario.parties[member] for member in members)
            info = replace(scenario.info, quorum=None, veto=())
            self._casts[key] = replace(scenario, parties=cast, info=info)
        return self._casts[key]

    def named(self, name: str) -> Scenario:
        """The scenario with this id, folder name, title or content hash.

        Raises:
            Unmatched: There is none.
            ValueError: There are several.
        """
        if name not in self._by_name:
            self._by_name[name] = self._called(name)
        found = self._by_name[name]
        if not found:
            advice = suggest(name, (scenario.id for scenario in self.scenarios))
            raise self.unmatched(f"No scenario that was given is called {quote(name)}. {advice}")
        return self.one_of(found, f"{quote(name)} could be", "Write the whole id, or give only that scenario.")

    def one_of(self, found: list[Scenario], opening: str, advice: str) -> Scenario:
        """The only scenario that was found. Raises ValueError if there are more."""
        if len(found) > 1:
            raise ValueError(f"{opening} {listing([quote(each.id) for each in found], 'or')}. {advice}")
        return found[0]

    def unmatched(self, message: str) -> Unmatched:
        """The error for a result that fits no scenario. It may be of one that could not be read."""
        if self.broken:
            message += f" Errors kept {listing(self.broken, most=3)} from being read; run `check`."
        return Unmatched(message)

    def _called(self, name: str) -> list[Scenario]:
        if exact := [each for each in self.scenarios if each.id == name]:
            return exact
        # An id is longer or shorter, according to the folder that its tree starts at.
        if nested := [each for each in self.scenarios if _ends_alike(name, f"{each.category}/{each.name}", each.id)]:
            return nested
        if alike := [each for each in self.scenarios if fold(name) and fold(name) in map(fold, _names(each))]:
            return alike
        return self._by_hash.get(name, [])

    @cached_property
    def _by_hash(self) -> dict[str, list[Scenario]]:
        found = defaultdict(list)
        for scenario in self.scenarios:
            found[identify(scenario).content].append(scenario)
        return found


def _ends_alike(name: str, *ids: str) -> bool:
    return any(f"/{name}".endswith(f"/{each}") or each.endswith(f"/{name}") for each in ids)


def _names(scenario: Scenario) -> tuple[str, ...]:
    return scenario.id, scenario.name, scenario.title, scenario.space_name
