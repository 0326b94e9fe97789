"""The scenarios that results may belong to. Only those that have results are analysed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from hani_catalog.analysis import Analysis, analyse
from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.outcomes import NonFiniteUtility
from hani_catalog.analysis.outline import Outline
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem, ScenarioError, Severity, errors
from hani_catalog.formats.choosing import is_read_as_table
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import nothing_here
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.load import load, read_folder
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.pipeline.table_file import in_file, is_table_file, table_folder
from hani_catalog.results.faults import Unmatched
from hani_catalog.support.names import fold, listing, quote, suggest
from hani_catalog.support.workers import spread


class ScenarioFinder:
    """Some scenarios, in which to find the one that a result belongs to."""

    def __init__(self, scenarios: Iterable[Scenario]) -> None:
        self.scenarios = list(scenarios)
        self.broken: list[str] = []
        """The ids of the folders that could not be read."""
        self.doubts: list[Problem] = []
        """The warnings on how a lone points table was read. Every score depends on that."""
        self.wants_advice = True
        """Whether to look for a name like one that is unknown. That is wasted on results that will be left out."""
        self._folders: dict[int, Folder] = {}
        self._by_name: dict[str, list[Scenario]] = {}
        self._casts: dict[tuple[int, tuple[int, ...]], Scenario] = {}

    @classmethod
    def at(cls, path: Path, parallel: bool = False) -> Self:
        """The scenarios of a folder, a points table, a tree or a set. Raises `ScenarioError` if none can be read."""
        if is_table_file(path):
            finder = cls([load(path)])
            finder.doubts = _warnings(in_file(read_folder(table_folder(path))[1], path))
            return finder
        tree = open_tree(path)
        finder = cls([])
        problems = errors(tree.problems)
        read = spread(read_folder, tree.folders, "Reading", parallel)
        for folder, (scenario, found) in zip(tree.folders, read, strict=True):
            if errors(found):
                problems += errors(found)
                finder.broken.append(folder.id)
            elif scenario is not None:
                finder.scenarios.append(scenario)
                finder._folders[id(scenario)] = folder
                if len(tree.folders) == 1 and is_read_as_table(folder):
                    finder.doubts = _warnings(found)
        if not finder.scenarios:
            raise ScenarioError(problems or [nothing_here(path)])
        return finder

    @property
    def only(self) -> Scenario | None:
        """The scenario, if there is no other that a result could belong to."""
        return self.scenarios[0] if len(self.scenarios) == 1 and not self.broken else None

    def outline(self, scenario: Scenario) -> Outline:
        """A scenario's ranges, without its frontier. Raises `ScenarioError` for an error that only they show."""
        with self._errors_named(scenario):
            return Outline(scenario)

    def analysis(self, scenario: Scenario) -> Analysis:
        """Raises `ScenarioError` if the scenario has an error that only its figures show."""
        with self._errors_named(scenario):
            return analyse(scenario)

    @contextmanager
    def _errors_named(self, scenario: Scenario) -> Iterator[None]:
        """Checking the folder again finds the file and the line of a formula that has no finite result."""
        try:
            yield
        except NonFiniteUtility:
            folder = self._folders.get(id(scenario))
            if folder and (problems := errors(examine(folder).problems)):
                raise ScenarioError(problems) from None
            raise

    def between(self, scenario: Scenario, parties: Iterable[int]) -> Scenario:
        """The scenario with only these parties, in its own order. A pool of profiles is negotiated two at a time."""
        members = tuple(sorted(parties))
        if len(members) == len(scenario.parties):
            return scenario
        key = (id(scenario), members)
        if key not in self._casts:
            cast = tuple(scenario.parties[member] for member in members)
            info = replace(scenario.info, quorum=None, veto=(), seats=None)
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
            advice = suggest(name, self._by_id) if self.wants_advice else ""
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
        if name in self._by_id:
            return self._by_id[name]
        namesakes = self._by_folder_name.get(name.rpartition("/")[2], [])
        # An id is longer or shorter, according to the folder that its tree starts at.
        if nested := [each for each in namesakes if _ends_alike(name, f"{each.category}/{each.name}", each.id)]:
            return nested
        return self._by_folded_name.get(fold(name)) or self._by_hash.get(name, [])

    @cached_property
    def _by_id(self) -> dict[str, list[Scenario]]:
        return self._index(lambda scenario: [scenario.id])

    @cached_property
    def _by_folder_name(self) -> dict[str, list[Scenario]]:
        return self._index(lambda scenario: [scenario.name])

    @cached_property
    def _by_folded_name(self) -> dict[str, list[Scenario]]:
        return self._index(lambda each: map(fold, (each.id, each.name, each.title, each.space_name)))

    @cached_property
    def _by_hash(self) -> dict[str, list[Scenario]]:
        return self._index(lambda scenario: [identify(scenario).content])

    def _index(self, keys: Callable[[Scenario], Iterable[str]]) -> dict[str, list[Scenario]]:
        found = defaultdict(list)
        for scenario in self.scenarios:
            for key in set(keys(scenario)) - {""}:
                found[key].append(scenario)
        return found


def _warnings(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.WARNING]


def _ends_alike(name: str, *ids: str) -> bool:
    return any(f"/{name}".endswith(f"/{each}") or each.endswith(f"/{name}") for each in ids)
