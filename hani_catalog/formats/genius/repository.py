"""Reading `domainrepository.xml`, in which Genius lists each domain's profiles.

Its addresses are only compared with the names of a folder's files. None of them is ever opened.
"""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from hani_catalog.diagnostics.report import Report
from hani_catalog.formats.genius.elements import parse


@dataclass(frozen=True)
class Repository:
    """The profiles that are listed in the same folder as their domain. All names are `comparable`."""

    pairs: dict[str, set[tuple[str, str]]]
    """The names of a domain's file and of a profile's, by the path of their folder."""

    def pairs_in(self, steps: Sequence[str]) -> set[tuple[str, str]]:
        """The pairs of the folder that these steps lead to from the repository's own."""
        path = comparable("/".join(steps))
        if path in self.pairs:
            return self.pairs[path]
        # Genius also writes absolute addresses, and people move `etc/templates` elsewhere.
        endings = [pairs for folder, pairs in self.pairs.items() if not path or folder.endswith(f"/{path}")]
        return set().union(*endings)


def read_repository(report: Report, name: str) -> Repository:
    """The list in the named file. Gives up if that is not XML."""
    pairs = defaultdict(set)
    for item in parse(report, name).descendants("domainRepItem"):
        folder, domain = _split(item.get("url") or "")
        for child in item.children("profile"):
            profile_folder, profile = _split(child.get("url") or "")
            if profile_folder == folder:
                pairs[folder].add((domain, profile))
    return Repository(dict(pairs))


def comparable(name: str) -> str:
    """A name as Windows and macOS compare it, since most repositories were written there."""
    return unicodedata.normalize("NFC", name).casefold()


def _split(url: str) -> tuple[str, str]:
    path = comparable(unquote(url.strip())).removeprefix("file:").replace("\\", "/")
    return posixpath.split(posixpath.normpath(path))
