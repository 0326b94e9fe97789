"""A new site's requirements: where this copy of the product was installed from, and its libraries' versions.

Installers record the place in `direct_url.json` (PEP 610). The line is committed, so it must hold no credential.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit, urlunsplit
from urllib.request import url2pathname

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from hani_catalog.support.git import GitError, git_text

_WHEELS = "wheels"
_SCP_ADDRESS = re.compile(r"(?P<host>[\w.-]+@[\w.-]+):/?(?P<path>.+)")
"""Git's short form of an SSH address, which pip does not take."""
_POSSIBLE_TOKEN = re.compile(r"/(?=[^/]*\d)[^/]*(\w{16}|[0-9a-f]{8}-[0-9a-f]{4}-)[^/]*/")
"""A folder that looks like a key or a UUID. Some hosts take a token as a part of the path."""

_FILL_IN = "In requirements.txt, make its line `hani-catalog @ git+https://HOST/PATH@COMMIT`."


@dataclass(frozen=True)
class Origin:
    """How another machine gets the product."""

    requirement: str
    """A line for requirements.txt."""
    advice: str = ""
    """What the user must still do before that line works in a workflow."""
    files: dict[str, bytes] = field(default_factory=dict)
    """What the repository must hold for that line, by path."""


_UNKNOWN = Origin(
    "hani-catalog @ <fill in its address>", f"No address of hani-catalog is known that is safe to commit. {_FILL_IN}"
)


def origin_of(product: Distribution) -> Origin:
    """The place that the installer recorded."""
    recorded = product.read_text("direct_url.json")
    if recorded is None:
        # It came from an index or a folder of wheels. By its bare name, pip might find a stranger's package.
        return _UNKNOWN
    record = json.loads(recorded)
    address = urlsplit(record["url"])

    if "vcs_info" in record:
        return _repository(record["url"], record["vcs_info"]["commit_id"], record)
    if address.scheme != "file":
        return _download(record)
    path = Path(url2pathname(address.path))
    if path.is_file():
        name = f"{_WHEELS}/{path.name}"
        return Origin(f"./{name}", files={name: path.read_bytes()})
    if path.is_dir():
        return _clone(path) or _on_this_machine(f"hani-catalog @ {path.as_uri()}")
    return _UNKNOWN


def _repository(url: str, commit: str, record: dict[str, Any]) -> Origin:
    if _may_hide_a_credential(url):
        return _UNKNOWN
    system = record.get("vcs_info", {}).get("vcs", "git")
    requirement = f"hani-catalog @ {system}+{_without_credentials(url)}@{commit}{_subdirectory(record)}"
    scheme = urlsplit(url).scheme
    if scheme == "file":
        return _on_this_machine(requirement)
    if scheme == "ssh":
        return Origin(requirement, f"The workflows have no SSH key to install hani-catalog with. {_FILL_IN}")
    return Origin(requirement, _advice_on_credentials(url))


def _download(record: dict[str, Any]) -> Origin:
    url = record["url"]
    if _may_hide_a_credential(url):
        return _UNKNOWN
    requirement = f"hani-catalog @ {_without_credentials(url)}{_subdirectory(record)}"
    return Origin(requirement, _advice_on_credentials(url))


def _clone(folder: Path) -> Origin | None:
    """The commit that a clone is at, if its remote has that commit."""
    if not (folder / ".git").exists():
        return None
    try:
        is_pushed = git_text(folder, "for-each-ref", "--contains", "HEAD", "refs/remotes/origin")
        url = git_text(folder, "config", "remote.origin.url")
        commit = git_text(folder, "rev-parse", "HEAD")
    except GitError:
        return None
    if short := _SCP_ADDRESS.fullmatch(url):
        url = f"ssh://{short['host']}/{short['path']}"
    if not is_pushed or urlsplit(url).scheme not in ("http", "https", "ssh"):
        return None
    return _repository(url, commit, record={})


def _on_this_machine(requirement: str) -> Origin:
    return Origin(requirement, f"hani-catalog came from a folder that the workflows cannot reach. {_FILL_IN}")


def _may_hide_a_credential(url: str) -> bool:
    """Whether a secret could be in a part of the address that cannot be left out."""
    address = urlsplit(url)
    if address.scheme == "file":
        return False
    # A password with a slash or a question mark in it seems to end the host's name.
    has_stray_password = "@" in address.path + address.query + address.fragment
    if has_stray_password:
        return True
    return address.hostname != "github.com" and bool(_POSSIBLE_TOKEN.search(address.path))


def _without_credentials(url: str) -> str:
    """An address with no user, password, query or fragment, any of which may be a token."""
    address = urlsplit(url)
    host = address.netloc.rpartition("@")[2]
    if address.scheme == "ssh" and address.username == "git":
        host = f"git@{host}"
    return urlunsplit((address.scheme, host, address.path, "", ""))


def _advice_on_credentials(url: str) -> str:
    if url == _without_credentials(url):
        return ""
    return (
        "The address in requirements.txt lacks the credentials that hani-catalog was installed with. "
        "If it needs them, download a wheel, install that, delete requirements.txt and run init again."
    )


def _subdirectory(record: dict[str, Any]) -> str:
    return f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""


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
