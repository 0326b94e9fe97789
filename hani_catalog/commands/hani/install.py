"""Copying scenarios to where HANI looks for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hani_catalog.commands.convert.belongings import Belongings, belongings
from hani_catalog.commands.hani.files import files_for_hani, with_menus
from hani_catalog.commands.hani.folders import (
    LABEL_FILE,
    Copies,
    Files,
    Refused,
    SeriesFolder,
    Sources,
    differences,
    label,
    put,
)
from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.common.file_names import safe_stem
from hani_catalog.formats.hani import Series, human_party
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import nothing_here
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.normalising import normalise
from hani_catalog.pipeline.sets import open_tree, tree_folder
from hani_catalog.pipeline.tree import Tree
from hani_catalog.support.names import match, quote, suggest

_SERIES_NAMES = {series.casefold() for series in Series}


@dataclass(frozen=True)
class Installed:
    source: Path
    folders: list[Path]
    changed: bool
    human: str | None
    """In a series, the party that a person plays."""
    also_updated: list[Path]
    """The scenario's other numbered copies that were out of date."""
    left_out: list[str]
    """What the source has and the copy lacks, as short phrases."""
    other_version: Path | None
    """After installing in a series, a `Category/Name` folder that holds something else."""
    rescaled: Sequence[str] = ()
    """Sentences on how utilities were normalised, because HANI shows them as percentages."""


@dataclass(frozen=True)
class NotInstalled:
    source: Path
    reason: str


Installation = Installed | NotInstalled | Problem


class Installer:
    """Installs each scenario wholly or not at all, as `Category/Name` or else in a numbered series."""

    def __init__(
        self, paths: Sequence[Path], destination: Path, series: SeriesFolder | None, human: str | None, force: bool
    ) -> None:
        self._paths = paths
        self._destination = destination
        self._series = series
        self._human = human
        self._force = force
        self._copies = Copies(destination)
        self._installed: dict[str, Installed] = {}
        self._sources = Sources(map(tree_folder, paths))

    def install(self) -> Iterator[Installation]:
        """Install every scenario, and give the problems and the result of each."""
        # Every tree is read first, because the destination may lie inside one.
        trees = [open_tree(path) for path in self._paths]
        for tree in trees:
            results = list(self._install_tree(tree))
            yield from results
            if all(map(_is_warning, results)):
                yield nothing_here(tree.path)

    def _install_tree(self, tree: Tree) -> Iterator[Installation]:
        yield from _worth_printing(tree.problems)
        for folder in tree.folders:
            examined = examine(folder)
            yield from _worth_printing(examined.problems)
            if examined.outline is None:
                continue
            try:
                scenario = examined.outline.scenario
                owned = belongings(folder, scenario, examined.settings, tree.path, examined.problems)
                playable = normalise(owned.scenario, examined.outline, only_if_needed=True)
                installed = self._install_once(folder.path, replace(owned, scenario=playable.scenario))
                yield replace(installed, rescaled=playable.notes)
            except (Refused, CannotExpress, OSError) as error:
                yield NotInstalled(folder.path, str(error))

    def _install_once(self, source: Path, owned: Belongings) -> Installed:
        name = _category_and_name(source.resolve())
        earlier = self._installed.get(name.casefold())
        if earlier is None:
            installed = self._install(source, name, owned)
            self._installed[name.casefold()] = installed
            return installed
        if earlier.source.resolve() != source.resolve():
            raise Refused(f"{earlier.source} is also called {name}. Rename one of them.")
        # Overlapping paths have given this source before.
        return replace(earlier, changed=False, also_updated=[])

    def _install(self, source: Path, name: str, owned: Belongings) -> Installed:
        roles = self._copies.roles(name, owned.scenario)
        unnumbered = self._destination / name
        plan: dict[Path, Files] = {}
        human = None
        if self._series is None:
            folders = [unnumbered]
            plan[unnumbered] = _unnumbered_files(owned)
        else:
            human = self._chosen_human(owned.scenario)
            held = [folder for folder, role in roles.items() if role == human and folder.parent == self._series.path]
            folders = self._series.places(held)
            plan = dict.fromkeys(folders, _numbered_files(owned, name, human))
        others = {folder: role for folder, role in roles.items() if folder not in plan}
        plan |= _updates(others, name, owned)

        self._protect_sources(plan, unnumbered)
        changed = put(plan, self._force)

        other_version = None
        if self._series is not None:
            for folder in folders:
                self._series.take(folder)
            if self._is_outdated(unnumbered, owned):
                other_version = unnumbered
        return Installed(
            source=source,
            folders=folders,
            changed=any(folder in changed for folder in folders),
            human=human,
            also_updated=[folder for folder in others if folder in changed],
            left_out=owned.left_out,
            other_version=other_version,
        )

    def _protect_sources(self, plan: dict[Path, Files], unnumbered: Path) -> None:
        advice = "Give another folder with --to."
        for folder in plan:
            if folder in self._sources:
                raise Refused(f"It would write over {folder}, which is among the sources. {advice}")
        # An unnumbered copy has no label, so it cannot be told from a source in the same tree.
        if unnumbered in plan and self._sources.lie_in(self._destination) and differences(unnumbered, plan[unnumbered]):
            raise Refused(f"It would write over {unnumbered}, which may be a source too. {advice}")

    def _is_outdated(self, unnumbered: Path, owned: Belongings) -> bool:
        if not unnumbered.is_dir() or unnumbered in self._sources:
            return False
        return bool(differences(unnumbered, _unnumbered_files(owned)))

    def _chosen_human(self, scenario: Scenario) -> str:
        if self._human is None:
            return human_party(scenario).name
        names = [party.name for party in scenario.parties]
        name = match(self._human, names)
        if name is None:
            raise Refused(f"There is no party {quote(self._human)}. {suggest(self._human, names)}")
        return name


def _is_warning(result: Installation) -> bool:
    return isinstance(result, Problem) and result.severity is Severity.WARNING


def _worth_printing(problems: list[Problem]) -> list[Problem]:
    """The source's errors or, if it has none, its warnings."""
    return errors(problems) or list(filter(_is_warning, problems))


def _unnumbered_files(owned: Belongings) -> Files:
    return write(with_menus(owned.scenario), private=True) | owned.pictures


def _numbered_files(owned: Belongings, name: str, human: str) -> Files:
    info = replace(owned.scenario.info, human_role=human)
    playable = files_for_hani(replace(owned.scenario, info=info))
    return {LABEL_FILE: label(name, human)} | playable | owned.pictures


def _updates(roles: dict[Path, str], name: str, owned: Belongings) -> dict[Path, Files]:
    """The files for a scenario's other copies. A study's conditions must never differ by an edit."""
    plan = {}
    for folder, human in roles.items():
        try:
            plan[folder] = _numbered_files(owned, name, human)
        except Refused as obstacle:
            raise Refused(f"Its copy in {folder} cannot be updated. {obstacle} Delete that folder.") from obstacle
    return plan


def _category_and_name(source: Path) -> str:
    category = safe_stem(source.parent.name)
    # HANI fails on any folder in one of its series that has no number.
    suffix = "-scenarios" if category.casefold() in _SERIES_NAMES else ""
    return f"{category}{suffix}/{safe_stem(source.name)}"
