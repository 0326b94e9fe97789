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

    @property
    def contents(self) -> tuple[object, ...]:
        """Its files, and the keys that it may have inherited from a category."""
        return self.files, self.settings.seats, self.settings.language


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
        """The stricter of the old and the new `publish` setting."""
        return min(version.settings.publish for version in (self.before, self.after) if version)


def changes(before: Tree, after: Tree) -> list[ScenarioChange]:
    """In order of id. Only the folders that differ are read."""
    old = {folder.id: folder for folder in before.folders}
    new = {folder.id: folder for folder in after.folders}
    for id in old.keys() & new.keys():
        if _state(old[id]) == _state(new[id]):
            del old[id], new[id]
    versions = spread(_version, [*old.values(), *new.values()], "Comparing")
    old_versions = [version for version in versions[: len(old)] if version]
    new_versions = [version for version in versions[len(old) :] if version]
    pairs = _paired(old_versions, new_versions)
    return sorted(filter(_is_real, pairs), key=lambda change: change.latest.id)


def _digests(folder: Folder) -> dict[str, str]:
    digests = {}
    for name, content in folder.files.items():
        if isinstance(content, bytes):
            digests[name] = digest(content.replace(b"\r\n", b"\n"))  # Git may change line ends on checkout.
        else:
            digests[name] = digest(content.rule.name)
    return digests


def _state(folder: Folder) -> tuple[object, ...]:
    inherited = folder.inherited
    return _digests(folder), inherited.publish, inherited.seats, inherited.language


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
    """False if only a category's setting changed, and the scenario's own setting overrides it."""
    old, new = change.before, change.after
    if old is None or new is None:
        return True
    return (old.id, old.contents, old.settings.publish) != (new.id, new.contents, new.settings.publish)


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
"""Keys that match an old version with a new one, from the surest to the weakest.

The last two also compare the title or the metadata, because all drafts from `new` have the same issues and parties.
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
    pairs += [ScenarioChange(version, None) for version in old.values()]
    pairs += [ScenarioChange(None, version) for version in new.values()]
    return pairs
