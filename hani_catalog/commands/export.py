"""The site as plain Markdown and assets, for builders that run no MkDocs plugin."""

import json
import re
from contextlib import suppress
from html import escape
from pathlib import Path

from hani_catalog.render.layout import HEADING, Page
from hani_catalog.site.build import Site
from hani_catalog.support.cache import digest
from hani_catalog.support.files import write_atomically
from hani_catalog.support.own_files import is_ours

MANIFEST = ".hani-catalog-export.json"

# As character references, these mean nothing to a snippet, macro or autodoc extension, and the same to a browser.
_INERT = {"{": "&#123;", "}": "&#125;", "`": "&#96;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_BETWEEN_TAGS = re.compile(r">\n\s*<")


class ExportError(Exception):
    """Exporting would destroy something."""


def as_markdown(page: Page) -> str:
    """The page's headings as Markdown, for the table of contents, and one line of HTML between each two."""
    meta = {"title": _inert(escape(page.title)), **({"hide": ["toc"]} if page.wide else {})}
    opening, *rest = HEADING.split(page.html)
    searched = "<div data-search-exclude>" if page.wide else "<div>"
    blocks = [f"---\n{json.dumps(meta)}\n---", f"{searched}{_inert(opening)}</div>"]
    for title, section in zip(rest[1::3], rest[2::3], strict=True):
        blocks += [f"## {_inert(title)}", f"<div data-search-exclude>{_inert(section)}</div>"]
    return "\n\n".join(blocks) + "\n"


def _inert(html: str) -> str:
    text = _BETWEEN_TAGS.sub("> <", html.strip())
    for character, reference in _INERT.items():  # On a long page, `str.translate` is many times slower.
        text = text.replace(character, reference)
    return text


def export(site: Site, out: Path) -> int:
    """Write the site into a folder, and return the number of files. Nothing of anyone else's is touched."""
    files = site.files | {page.path: as_markdown(page).encode() for page in site.pages}
    earlier = _manifest(out)
    hashes = {name: digest(content) for name, content in files.items()}
    present = {}
    for name in sorted({*files, *earlier}):
        path = out / name
        if not path.is_file():
            continue
        recorded = earlier.get(name, [])
        if name in hashes:
            recorded = [*recorded, hashes[name]]
        if not is_ours(path, "export", recorded):
            raise ExportError(f"{path} was not written by an export, or has been edited. Move it away.")
        present[name] = digest(path.read_bytes())

    out.mkdir(parents=True, exist_ok=True)
    # Until the last step the manifest lists the old and the new digests, so an interrupted export can be rerun.
    _record(out, {name: [*filter(None, (present.get(name), hashes.get(name)))] for name in {*files, *present}})
    for name in present.keys() - files.keys():
        _remove(out, out / name)
    for name, content in files.items():
        if present.get(name) != hashes[name]:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(out / name, content)
    _record(out, {name: [each] for name, each in hashes.items()})
    return len(files)


def _manifest(out: Path) -> dict[str, list[str]]:
    if not (out / MANIFEST).exists():
        return {}
    try:
        listed = {name: list(hashes) for name, hashes in json.loads((out / MANIFEST).read_bytes()).items()}
    except (ValueError, AttributeError, TypeError):
        raise ExportError(f"{out / MANIFEST} is damaged. Export into an empty folder.") from None
    root = out.resolve()
    return {name: hashes for name, hashes in listed.items() if (root / name).resolve().is_relative_to(root)}


def _record(out: Path, hashes: dict[str, list[str]]) -> None:
    write_atomically(out / MANIFEST, json.dumps(hashes, indent=0, sort_keys=True).encode())


def _remove(out: Path, path: Path) -> None:
    path.unlink()
    with suppress(OSError):  # Stop at the first folder that is not empty.
        for parent in path.relative_to(out).parents[:-1]:
            (out / parent).rmdir()
