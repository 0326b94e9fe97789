"""The versions of the libraries that this copy of the product runs on."""

from collections.abc import Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version


def pins(product: Distribution) -> list[str]:
    """A line such as `numpy==2.3.1` for each library that it needs, directly or through another."""
    versions: dict[str, str] = {}
    seen: set[Requirement] = set()
    waiting = list(_needs(product, extras=set()))
    while waiting:
        requirement = waiting.pop()
        if requirement in seen:
            continue
        seen.add(requirement)
        try:
            library = distribution(requirement.name)
        except PackageNotFoundError:
            continue
        # No index has a local version, such as 2.0+cpu.
        versions[canonicalize_name(library.name)] = Version(library.version).public
        waiting.extend(_needs(library, requirement.extras))
    return [f"{name}=={version}" for name, version in sorted(versions.items())]


def _needs(package: Distribution, extras: set[str]) -> Iterator[Requirement]:
    for line in package.requires or ():
        requirement = Requirement(line)
        marker = requirement.marker
        if marker is None or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield requirement
