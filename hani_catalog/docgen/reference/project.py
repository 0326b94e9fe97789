"""Finds a project's packages without importing them, and remembers what was read from them."""

import importlib.machinery
import importlib.metadata
import importlib.util
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from hani_catalog.docgen.reference.targets import ClassTarget, CliTarget, TargetError
from hani_catalog.support.cache import Cache, digest

Facts = TypeVar("Facts")

_providers = cache(importlib.metadata.packages_distributions)
"""The distributions that provide each package. Finding them takes about a second."""


@dataclass(frozen=True)
class Project:
    """The folder that holds `mkdocs.yml`, and the packages that can be seen from it."""

    root: Path
    cache: Cache

    @property
    def search_path(self) -> list[str]:
        return [str(self.root), *(str(Path(entry).absolute()) for entry in sys.path)]

    def locate(self, package: str) -> list[Path]:
        """The folders, or the single file, of a top-level package. Empty if there is none."""
        if not package.isidentifier() or package == "__main__":
            return []
        spec = importlib.machinery.PathFinder.find_spec(package, self.search_path)
        if spec is None and package not in sys.modules:
            # Some editable installs are visible only to an import hook.
            spec = importlib.util.find_spec(package)
        if spec is None:
            return []
        if spec.submodule_search_locations:
            return [Path(folder) for folder in spec.submodule_search_locations]
        return [Path(spec.origin)] if spec.origin else []

    def working_copies(self, packages: Iterable[str]) -> list[Path]:
        """The source of those packages that are outside site-packages, and so can change without a new version."""
        places = []
        for package in sorted(set(packages) - sys.stdlib_module_names):
            for place in self.locate(package):
                if {"site-packages", "dist-packages"}.isdisjoint(place.parts):
                    places.append(place)
        return places

    def release(self, package: str) -> str:
        """The name and version of the distribution that provides a package."""
        found = next(iter(importlib.metadata.distributions(name=package, path=self.search_path)), None)
        if found is None and (names := _providers().get(package)):
            found = importlib.metadata.distribution(names[0])
        return f"{found.name} {found.version}" if found else f"{package} (unversioned)"

    def remembered(self, target: CliTarget | ClassTarget, read: Callable[[], tuple[Facts, Iterable[str]]]) -> Facts:
        """Facts about a target, read again only when the code behind them may have changed.

        `read` gives JSON-compatible facts, and the names of the packages that it consulted.
        """
        places = self.locate(target.package)
        if not places:
            raise TargetError(target.target, f"no package named '{target.package}' is installed")
        key = digest(repr(target), _reader_fingerprint(), self._installed(), _fingerprint(places))
        if stored := self.cache.get(key):
            entry = json.loads(stored)
            if entry["fingerprint"] == _fingerprint(map(Path, entry["sources"])):
                return cast(Facts, entry["facts"])
        facts, packages = read()
        sources = self.working_copies(set(packages) - {target.package})
        entry = {"facts": facts, "sources": list(map(str, sources)), "fingerprint": _fingerprint(sources)}
        self.cache.put(key, json.dumps(entry).encode())
        return facts

    def _installed(self) -> str:
        """Changes with any installed version, which the metadata folders' names include."""
        folders = {found.name for entry in self.search_path for found in Path(entry).glob("*.dist-info")}
        return digest(sys.version, *sorted(folders))


def _fingerprint(places: Iterable[Path]) -> str:
    files = (file for place in places for file in (place, *sorted(place.rglob("*.py"))) if file.is_file())
    return digest(*(digest(str(file), file.read_bytes()) for file in files))


@cache
def _reader_fingerprint() -> str:
    """Covers only this folder, so that editing other code does not import every target again."""
    return _fingerprint([Path(__file__).parent])
