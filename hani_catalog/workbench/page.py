"""The Workbench's page and the files beside it, for a site that is being built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from hani_catalog.render.layout import PACKAGE, Options, file_path
from hani_catalog.render.templating import render
from hani_catalog.support.cache import digest
from hani_catalog.workbench.runtime.bundling import Say, packed, runtime_parts
from hani_catalog.workbench.runtime.fetching import Files, Unavailable

if TYPE_CHECKING:
    from hani_catalog.site.index.card import Card

FOLDER = "workbench"

_MOST_BUNDLED_BYTES = 200_000
"""The catalogue's zips come with the runtime up to this total, smallest first. The others are fetched when opened."""


@dataclass(frozen=True)
class Home:
    """The site that the Workbench is part of."""

    name: str
    repo_url: str = ""
    tree: str = "scenarios"
    """The scenarios' folder in the repository."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The catalogue's files, by their paths in the site."""


@dataclass(frozen=True)
class WorkbenchSite:
    files: Files
    """By their paths in the site."""
    missing: str = ""
    """Why the page has no runtime, for the log."""


_Parts = dict[str, tuple[str, bytes]]
"""The address and content of each part of the runtime, by its name."""


@dataclass(frozen=True)
class _Runtime:
    parts: _Parts
    missing: str = ""
    detail: str = ""


_runtimes: dict[tuple[str, ...], _Runtime] = {}
"""By their languages. A live preview builds often, and should neither read them again nor wait for a network again."""


def workbench_site(cards: Sequence["Card"], options: Options, home: Home, say: Say = lambda _: None) -> WorkbenchSite:
    """The page, with its runtime if that can be had. `say` announces the slow steps of a first build."""
    own_files = _files_below(options.templates) if options.templates else {}
    languages = _languages(options)
    runtime = _runtime(languages, say)
    parts = dict(runtime.parts)
    published = [card for card in cards if card.download]
    bundle, places = _bundled(published, home.files)
    if parts:
        parts |= _templates_part(tuple(own_files.items())) | _addressed({"scenarios": bundle})
    site = {"repo_url": home.repo_url.rstrip("/"), "tree": home.tree, "languages": languages}
    settings = {
        "site": {**site, "scenarios": [_listed(card) | {"bytes": places.get(card.id)} for card in published]},
        "parts": {name: {"address": address, "size": len(content)} for name, (address, content) in parts.items()},
        "has_overrides": bool(own_files),
    }
    html = render("workbench/page.html", "", options, home=home, settings=settings, missing=runtime.missing)
    files = {f"{FOLDER}/{address}": content for address, content in parts.values()}
    missing = f"The Workbench has no runtime: {runtime.missing} {runtime.detail}".strip() if runtime.missing else ""
    return WorkbenchSite({f"{FOLDER}/index.html": html.encode(), **files}, missing)


def _runtime(languages: tuple[str, ...], say: Say) -> _Runtime:
    if languages not in _runtimes:
        try:
            _runtimes[languages] = _Runtime(_addressed(runtime_parts(languages, say)))
        except Unavailable as error:
            _runtimes[languages] = _Runtime({}, str(error), " ".join(getattr(error, "__notes__", ())))
    return _runtimes[languages]


@lru_cache(maxsize=1)
def _templates_part(own_files: tuple[tuple[str, bytes], ...]) -> _Parts:
    """Templates, translations, and the styles and scripts that sheets and debriefs carry inline."""
    files = {f"overrides/{name}": content for name, content in own_files}
    for folder in ("templates", "assets"):
        files |= {f"{PACKAGE.name}/{folder}/{name}": data for name, data in _files_below(PACKAGE / folder).items()}
    return _addressed({"templates.zip": packed(files, level=6)})


def _addressed(parts: Files) -> _Parts:
    """A hash in the name lets a browser keep a part. With `.gz`, some servers would have the browser inflate it."""
    return {name: (f"runtime/{name}.{digest(content)[:12]}.bin", content) for name, content in parts.items()}


def _files_below(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _languages(options: Options) -> tuple[str, ...]:
    folders = filter(None, [PACKAGE / "templates", options.templates])
    tags = {path.parent.name.replace("_", "-") for folder in folders for path in folder.glob("locale/*/*.po")}
    return tuple(sorted(tags))


def _bundled(cards: Sequence["Card"], files: Mapping[str, bytes]) -> tuple[bytes, dict[str, tuple[int, int]]]:
    """Some scenarios' zips end to end, and where each starts and ends, by id."""
    zips = {card.id: files.get(file_path(card.id, card.download), b"") for card in cards}
    bundle = b""
    places = {}
    for id in sorted(zips, key=lambda id: len(zips[id])):
        end = len(bundle) + len(zips[id])
        if zips[id] and end <= _MOST_BUNDLED_BYTES:
            places[id] = (len(bundle), end)
            bundle += zips[id]
    return bundle, places


def _listed(card: "Card") -> dict[str, object]:
    download = "../" + quote(file_path(card.id, card.download))
    return {"id": card.id, "title": card.title, "download": download, "content_hash": card.content_hash}
