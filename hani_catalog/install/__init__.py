"""Copying scenarios to where HANI looks for them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from hani_catalog.catalog import nothing_here
from hani_catalog.examine import examine
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.formats.reading import CannotExpress, Folder
from hani_catalog.formats.roster import safe_stem
from hani_catalog.hani import Pool, human_party
from hani_catalog.install.folders import Refused, put
from hani_catalog.install.pool import PoolFolder
from hani_catalog.install.pose import pose
from hani_catalog.model import Scenario
from hani_catalog.problems import Problem, errors
from hani_catalog.tree import walk
from hani_catalog.wording import match, quote, suggest

_POOL_NAMES = {pool.casefold() for pool in Pool}


@dataclass(frozen=True)
class Installed:
    source: Path
    folders: list[Path]
    changed: bool
    human: str | None = None
    """In a pool, the party that a person plays."""


@dataclass(frozen=True)
class NotInstalled:
    source: Path
    reason: str


Result = Installed | NotInstalled | Problem


def default_destination() -> Path:
    return Path.home() / "negmas" / "hani" / "settings" / "scenarios"


@dataclass
class Installer:
    """Installs each scenario wholly or not at all, as `Category/Name` or else in a numbered pool."""

    destination: Path
    pool: PoolFolder | None = None
    human: str | None = None
    force: bool = False
    _sources: dict[str, Path] = field(default_factory=dict, init=False)

    def install(self, paths: Iterable[Path]) -> Iterator[Result]:
        # Every tree is read first, because the destination may lie inside one.
        for tree in [walk(path) for path in paths]:
            results: list[Result] = [*errors(tree.problems)]
            for folder in tree.folders:
                examined = examine(folder)
                results += errors(examined.problems)
                if examined.analysis:
                    results.append(self._attempt(folder, examined.analysis.scenario))
            yield from results or [nothing_here(tree.path)]

    def _attempt(self, folder: Folder, scenario: Scenario) -> Result:
        try:
            return self._install(folder.path, scenario)
        except (Refused, CannotExpress, OSError) as error:
            return NotInstalled(folder.path, str(error))

    def _install(self, source: Path, scenario: Scenario) -> Installed:
        name = _category_and_name(source.resolve())
        if not (earlier := self._sources.setdefault(name.casefold(), source)).samefile(source):
            raise Refused(f"{earlier} is also called {name}. Rename one of them.")
        if self.pool is None:
            target = self.destination / name
            return Installed(source, [target], put(write(scenario, private=True), [target], source, self.force))
        scenario = self._cast(scenario)
        posed, human = pose(scenario), human_party(scenario).name
        return Installed(source, *self.pool.put(posed, f"{name} as {human}", source, self.force), human)

    def _cast(self, scenario: Scenario) -> Scenario:
        if self.human is None:
            return scenario
        names = [party.name for party in scenario.parties]
        if (name := match(self.human, names)) is None:
            raise Refused(f"There is no party {quote(self.human)}. {suggest(self.human, names)}")
        return replace(scenario, info=replace(scenario.info, human_role=name))


def _category_and_name(source: Path) -> str:
    category = safe_stem(source.parent.name)
    # HANI fails on any folder in one of its pools that has no number.
    suffix = "-scenarios" if category.casefold() in _POOL_NAMES else ""
    return f"{category}{suffix}/{safe_stem(source.name)}"
