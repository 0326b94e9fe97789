"""A snapshot of one folder's files, with the settings that it inherits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.model import Publish, Seats

INFO_NAMES = ("_info.yaml", "_info.yml", "_info.json", "_info.yaml.yml")
"""In order of preference."""


@dataclass(frozen=True)
class Settings:
    """What a folder's `_info.yaml` lays down for itself and everything below it."""

    severities: Mapping[str, Severity | None] = field(default_factory=dict)
    """By rule name. None silences the rule."""
    publish: Publish = Publish.EVERYTHING
    seats: Seats | None = None
    """As typed, and not yet matched to any scenario's parties."""
    language: str = ""

    def under(self, outer: "Settings") -> "Settings":
        return Settings(
            severities={**outer.severities, **self.severities},
            publish=min(outer.publish, self.publish),
            seats=self.seats or outer.seats,
            language=self.language or outer.language,
        )


@dataclass(frozen=True)
class Refusal:
    """Stands for a file's content when it was not read. It matters only if a reader needs the file."""

    rule: type[Rule]
    message: str


@dataclass(frozen=True)
class Folder:
    """A snapshot of one folder's data files, sorted by name."""

    id: str
    path: Path
    files: Mapping[str, bytes | Refusal]
    inherited: Settings = Settings()
    has_subfolders: bool = False
    is_given: bool = True
    """Whether it was asked for by itself, and not come upon in a tree."""
    is_part: bool = False
    """Whether it is one of several scenarios whose files share a folder. Its `path`, below that, is not on the disk."""

    @property
    def directory(self) -> Path:
        """Where its files are."""
        return self.path.parent if self.is_part else self.path

    def path_in_tree(self, name: str) -> str:
        """The path of one of its files, from the top of the tree."""
        own = PurePosixPath(self.id)
        directory = own.parent if self.is_part else own
        return str(directory / name)


def stem_of(name: str) -> str:
    return name.partition(".")[0].lower()
