"""Which scenarios were added, removed, renamed or changed between two trees."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from hani_catalog.analysis.identity import Identity, identify
from hani_catalog.analysis.row import FigureRow, figure_row
from hani_catalog.diagnostics.folder import Folder, Settings
from hani_catalog.diagnostics.problems import Problem, errors
from hani_catalog.formats.registry import definitions
from hani_catalog.model import Publish, Scenario
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.tree import Tree
from hani_catalog.support.cache import digest
from hani_catalog.support.workers import spread


@dataclass(frozen=True)
class Version:
    """A scenario on one side of a change. With errors, it has no scenario, figures or identity."""

    id: str
    files: Mapping[str, str]
    """A digest of each file."""
    definitions: list[str]
    settings: Settings
    errors: list[Problem]
    scenario: Scenario | None = None
    figures: FigureRow | None = None
    identity: Identity | None = None


@dataclass(frozen=True)
class ScenarioChange:
    before: Version | None
    after: Version | None

    @property
    def latest(self) -> Version:
        version = self.after or self.before
        assert version is not None
        return version

    @property
    def publish(self) -> Publish:
        """What the stricter side allows."""
        return min(version.settings.publish for version in (self.before, self.after) if version)


def changes(before: Tree, after: Tree) -> list[ScenarioChange]:
    """In order of id. Only the folders that differ are read."""
    old, new = ({folder.id: folder for folder in tree.folders} for tree in (before, after))
    same = {id for id in old.keys() & new.keys() if _state(old[id]) == _state(new[id])}
    differing = [folder for side in (old, new) for id, folder in side.items() if id not in same]
    versions = spread(_version, differing, "Comparing")
    split = len(old) - len(same)
    pairs = _paired(list(filter(None, versions[:split])), list(filter(None, versions[split:])))
    return sorted(filter(_is_real, pairs), key=lambda change: change.latest.id)


def _digests(folder: Folder) -> dict[str, str]:
    # Git may change line ends on checkout.
    return {
        name: digest(content.replace(b"\r\n", b"\n") if isinstance(content, bytes) else content.rule.name)
        for name, content in folder.files.items()
    }


def _state(folder: Folder) -> tuple[dict[str, str], Publish]:
    return _digests(folder), folder.inherited.publish


def _version(folder: Folder) -> Version | None:
    examined = examine(folder)
    version = Version(
        id=folder.id,
        files=_digests(folder),
        definitions=definitions(folder),
        settings=examined.settings,
        errors=errors(examined.problems),
    )
    if examined.analysis is None or examined.scenario is None:
        return version if version.errors else None
    identity = identify(examined.scenario)
    figures = figure_row(examined.analysis, identity.content)
    return replace(version, scenario=examined.scenario, figures=figures, identity=identity)


def _is_real(change: ScenarioChange) -> bool:
    """False where a folder above changed `publish`, and the scenario's own setting was as strict already."""
    old, new = change.before, change.after
    return not (old and new) or (old.id, old.files, old.settings.publish) != (new.id, new.files, new.settings.publish)


_LIKENESSES: tuple[Callable[[Version], Iterable[Hashable]], ...] = (
    lambda version: [version.id],
    lambda version: [tuple(version.files.items())],
    lambda version: [version.identity.content] if version.identity else [],
    lambda version: [PurePath(version.id).name],
    lambda version: (
        [(version.identity.space, version.scenario.info.title)] if version.identity and version.scenario else []
    ),
    lambda version: [(version.files[name], version.files.get("_info.yaml")) for name in version.definitions],
)
"""What marks two versions as one scenario, from the surest sign to the weakest.

The last two need the same words as well, since every draft from `new` shares its issues and its parties' files.
"""


def _paired(removed: list[Version], added: list[Version]) -> list[ScenarioChange]:
    old, new = {version.id: version for version in removed}, {version.id: version for version in added}
    pairs = []
    for keys in _LIKENESSES:
        candidates = defaultdict(list)
        for version in old.values():
            for key in keys(version):
                candidates[key].append(version.id)
        for version in list(new.values()):
            found = next((id for key in keys(version) for id in candidates[key] if id in old), None)
            if found is not None:
                pairs.append(ScenarioChange(old.pop(found), new.pop(version.id)))
    return (
        pairs
        + [ScenarioChange(each, None) for each in old.values()]
        + [ScenarioChange(None, each) for each in new.values()]
    )
