"""Keeps `make serve` quick: a page of the manual is converted again only when it may have changed.

Converting and indexing the manual is most of a build. So an unchanged page goes through a rebuild empty, and gets
its last HTML and search entries back at the end. An edit to code, settings or the theme converts them all.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from mkdocs.plugins import event_priority

_BLANK = jinja2.Template("")
_SEARCH_INDEX = "search/search_index.json"
_API_STYLES = "assets/_mkdocstrings.css"
"""mkdocstrings writes only the styles of the pages that it converted."""


@dataclass
class _Finished:
    markdown: str
    meta: dict
    anchors: set[str] | None = None
    html: str = ""
    search_entries: list[dict] = field(default_factory=list)


@dataclass
class _Preview:
    """What a server remembers from one build to the next. Pages are named by their URL."""

    is_on: bool = False
    inputs: object = None
    pages: dict[str, _Finished] = field(default_factory=dict)
    reused: set[str] = field(default_factory=set)
    api_styles: bytes = b""


_preview = _Preview()


def _inputs(config, files):
    """All that a page may depend on besides its own text: the list of pages, and the age of each other input."""
    pages = files.documentation_pages()
    page_sources = {Path(file.abs_src_path) for file in pages if file.abs_src_path and file.inclusion.is_included()}
    root = Path(config.config_file_path).absolute().parent
    ages = {}
    for watched in map(Path, [config.config_file_path, config.docs_dir, *config.watch]):
        if watched in (root / "scenarios", root / "results"):
            continue
        for path in [watched, *watched.rglob("*")]:
            if path.suffix != ".pyc" and path.is_file() and path not in page_sources:
                ages[path] = path.stat().st_mtime_ns
    return [file.src_uri for file in pages], ages


def on_startup(command, dirty):
    _preview.is_on = command == "serve" and not dirty


def on_nav(nav, config, files):
    if not _preview.is_on:
        return
    inputs = _inputs(config, files)
    if inputs != _preview.inputs:
        _preview.pages.clear()
    _preview.inputs = inputs
    _preview.reused.clear()


@event_priority(-100)
def on_page_markdown(markdown, page, config, files):
    shows_scenarios = not markdown or "template" in page.meta  # A page of the catalogue, or the home page.
    if not _preview.is_on or shows_scenarios:
        return markdown
    last = _preview.pages.get(page.url)
    if last and (last.markdown, last.meta) == (markdown, page.meta):
        _preview.reused.add(page.url)
        page.meta["template"] = _BLANK
        return ""
    _preview.pages[page.url] = _Finished(markdown, dict(page.meta))
    return markdown


def on_page_content(html, page, config, files):
    """Other pages' links are checked against these anchors."""
    if page.url in _preview.reused:
        page.present_anchor_ids = _preview.pages[page.url].anchors
    elif page.url in _preview.pages:
        _preview.pages[page.url].anchors = page.present_anchor_ids


def on_env(env, config, files):
    if _preview.is_on:  # Or each build compiles the theme again.
        env.bytecode_cache = jinja2.FileSystemBytecodeCache(pattern="hani-catalog-preview-%s")


def on_post_page(output, page, config):
    if page.url in _preview.reused:
        return _preview.pages[page.url].html
    if page.url in _preview.pages:
        _preview.pages[page.url].html = output
    return output


@event_priority(-50)  # After search has written its index.
def on_post_build(config):
    if not _preview.is_on:
        return
    _restore_search_entries(Path(config.site_dir, _SEARCH_INDEX))
    styles = Path(config.site_dir, _API_STYLES)
    if _preview.reused:
        styles.write_bytes(_preview.api_styles)
    else:
        _preview.api_styles = styles.read_bytes()


def on_build_error(error):
    _preview.pages.clear()


def _restore_search_entries(path):
    index = json.loads(path.read_bytes())
    entries = []
    for entry in index["docs"]:
        url = entry["location"].partition("#")[0]
        if url in _preview.reused:
            continue
        entries.append(entry)
        if url in _preview.pages:
            _preview.pages[url].search_entries.append(entry)
    for url in sorted(_preview.reused):
        entries += _preview.pages[url].search_entries
    path.write_text(json.dumps({**index, "docs": entries}))
