"""The one list of formats, and of the files that belong to each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Protocol

from hani_catalog.diagnostics.folder import Folder, Refusal, stem_of
from hani_catalog.diagnostics.report import Report
from hani_catalog.formats import genius, geniusweb, negmas_yaml, negolog, points
from hani_catalog.formats.common.changes import Allow, Changes
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.near_misses import misnamed_tables
from hani_catalog.model import Scenario

_NOT_DEFINITIONS = ("_info", "_stats", "_past_negotiations")
_BARE_INFO_NAMES = ("_info", "_info.txt", "info", "info.txt")


class Writer(Protocol):
    def __call__(self, scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
        """Files by name that mean what the scenario does, or else `CannotExpress`.

        Private keys are left out unless asked for. Given `changes`, it may change the meaning, and notes how.
        """


@dataclass(frozen=True, kw_only=True)
class Format:
    """A format that can be read."""

    title: str
    patterns: tuple[str, ...]
    """The names of its files in lower case, such as `*.xml` or `points.csv`."""
    read: Callable[[Report, Sequence[str]], Draft | None]
    """Reads the named files. Gives None if none of them turns out to be part of a scenario."""
    skipped: tuple[str, ...] = ()
    """Patterns for the files that its own tools leave beside a scenario."""
    signs: tuple[bytes, ...] = ()
    """If given, one of its files must hold one of these words. They tell apart formats that share a suffix."""
    countersigns: tuple[bytes, ...] = ()
    """A file that holds one of these words is another format's, whatever signs it shows."""
    is_fallback: bool = False
    """Whether its files are passed over, without a warning, beside those of another format."""

    def files_in(self, folder: Folder) -> list[str]:
        """The files to read in this format, or none if the folder shows no sign of it."""
        matching = [name for name in folder.files if _matches(name, self.patterns) and _may_define(name)]
        names = [name for name in matching if not _matches(name, self.skipped)]
        if self.signs and not any(self._shows_in(folder.files[name]) for name in names):
            return []
        return names

    def _shows_in(self, content: bytes | Refusal) -> bool:
        if self.countersigns and _may_hold(content, self.countersigns):
            return False
        return _may_hold(content, self.signs)


@dataclass(frozen=True, kw_only=True)
class WritableFormat(Format):
    """A format that `convert` can write, too."""

    write: Writer
    is_download: bool = True
    """Whether a scenario's page offers it."""
    download_allows: frozenset[Allow] = frozenset()
    """The changes that its download may make, and must then name. They suit a format that is taken to be edited."""


FORMATS: Mapping[str, Format] = {
    "negmas": WritableFormat(
        title="NegMAS YAML",
        patterns=("*.yml", "*.yaml"),
        read=negmas_yaml.read,
        write=negmas_yaml.write,
    ),
    "genius": WritableFormat(
        title="Genius XML",
        patterns=("*.xml",),
        skipped=("*pareto.xml", genius.REPOSITORY),
        signs=(b"utility_space", b"negotiation_template"),
        read=genius.read,
        write=genius.write,
    ),
    "geniusweb": WritableFormat(
        title="GeniusWeb JSON",
        patterns=("*.json",),
        skipped=("specials.json",),
        signs=(b"issuesValues", geniusweb.PROFILE.encode()),
        read=geniusweb.read,
        write=geniusweb.write,
    ),
    "negolog": Format(
        title="NegoLog JSON",
        patterns=("*.json",),
        skipped=("specs.json",),
        signs=(b"issueWeights",),
        countersigns=(b"issuesValues", geniusweb.PROFILE.encode()),
        read=negolog.read,
    ),
    "table": WritableFormat(
        title="Points table",
        patterns=points.FILE_NAMES,
        is_fallback=True,
        read=points.read,
        write=points.write,
        download_allows=frozenset({Allow.DISCOUNT, Allow.CAP, Allow.GRID}),
    ),
}
"""In the order in which they are tried, which is NegMAS's."""

WRITABLE = {key: format for key, format in FORMATS.items() if isinstance(format, WritableFormat)}
DOWNLOADS = {key: format for key, format in WRITABLE.items() if format.is_download}


def is_data_file(name: str) -> bool:
    """Whether a file belongs in a folder's snapshot. Near misses count, so that they can be reported."""
    return _has_format(name) or negmas_yaml.is_mistyped(name) or name.lower() in _BARE_INFO_NAMES


def definitions(folder: Folder) -> list[str]:
    """The files that may define issues or parties, in any format."""
    return [name for name in folder.files if _has_format(name) and _may_define(name)]


def may_be_scenario(folder: Folder) -> bool:
    """Whether a folder has a file that defines issues or parties, or was perhaps meant to."""
    mistyped = (name for name in folder.files if negmas_yaml.is_mistyped(name))
    return bool(definitions(folder)) or any(map(_may_define, mistyped)) or bool(misnamed_tables(folder))


def _may_define(name: str) -> bool:
    return not name.startswith(".") and stem_of(name) not in _NOT_DEFINITIONS


@lru_cache(maxsize=1024)
def _has_format(name: str) -> bool:
    return any(_matches(name, format.patterns) for format in FORMATS.values())


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in patterns)


def _may_hold(content: bytes | Refusal, words: Sequence[bytes]) -> bool:
    """A format must show even in a file that is broken, unread or in UTF-16."""
    if isinstance(content, Refusal):
        return True
    narrowed = content.replace(b"\0", b"")
    return any(word in narrowed for word in words)
