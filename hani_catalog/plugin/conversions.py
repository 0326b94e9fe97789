"""Sparing a live preview from converting the site's Markdown again when only a scenario has changed.

Converting the manual, and above all its API pages, is most of a rebuild. A page's last conversion is used again only
if all that it could depend on is the same: the site's settings, the list of its files, the Markdown of this page and
those before it, and every file that the conversions read. All other steps, and all plugins' hooks, run as usual.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from markdown.util import get_installed_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from hani_catalog.plugin.cross_references import CrossReferences
from hani_catalog.plugin.inputs import Inputs
from hani_catalog.support.cache import digest

_KNOWN_PACKAGES = {"hani_catalog", "markdown", "material", "mkdocs_autorefs", "mkdocstrings", "pymdownx"}
"""Their Markdown extensions do nothing beside converting that we do not repeat. Of any other, we cannot tell."""
_BACKLINKS = "<backlinks"
"""mkdocstrings fills these in later, from the code that it loaded while converting."""
_RESULTS = ("content", "toc", "_title_from_render", "present_anchor_ids")
"""What `Page.render` sets, beside its links."""


@dataclass(frozen=True)
class _Conversion:
    key: str
    results: dict[str, object]
    links: dict[str, dict[str, str]]
    """The anchors that the page links to, by the path of their page."""
    cross_references: CrossReferences


class Conversions:
    """The pages that earlier builds of one server converted."""

    def __init__(self) -> None:
        self._kept: dict[str, _Conversion] = {}
        self._inputs = Inputs()
        self._site_key: str | None = None
        self._page_key = ""

    def start_build(self, config: MkDocsConfig, files: Files) -> None:
        """Forget what may be out of date."""
        site_key = _site_key(config, files)
        if site_key != self._site_key or self._inputs.have_changed():
            self._kept.clear()
            self._inputs = Inputs()
        self._site_key = site_key
        self._page_key = ""

    def attend_to(self, page: Page) -> None:
        """Have this page use its last conversion, if that still holds."""
        converts_as_usual = type(page).render is Page.render and "render" not in vars(page)
        if self._site_key and converts_as_usual:
            vars(page)["render"] = partial(self._render, page)

    def _render(self, page: Page, config: MkDocsConfig, files: Files) -> None:
        path = page.file.src_uri
        markdown = page.markdown or ""
        self._page_key = digest(self._page_key, path, markdown)
        kept = self._kept.get(path)
        if kept and kept.key == self._page_key:
            _restore(kept, page, config, files)
            return

        self._kept.pop(path, None)
        cross_references = CrossReferences()
        with self._inputs.recording(), cross_references.recording(config), _counting_messages() as messages:
            Page.render(page, config, files)
        if messages.get_counts():  # A complaint must be made again.
            return
        if _has_untraceable_snippets(markdown, config) or _BACKLINKS in (page.content or ""):
            return
        results = {name: deepcopy(getattr(page, name)) for name in _RESULTS}
        links = {file.src_uri: anchors for file, anchors in (page.links_to_anchors or {}).items()}
        self._kept[path] = _Conversion(self._page_key, results, links, cross_references)


def _restore(kept: _Conversion, page: Page, config: MkDocsConfig, files: Files) -> None:
    vars(page).update(deepcopy(kept.results))
    page.links_to_anchors = {files.src_uris[path]: anchors for path, anchors in kept.links.items()}
    kept.cross_references.repeat(page, config)


def _has_untraceable_snippets(markdown: str, config: MkDocsConfig) -> bool:
    """Whether the page may include a web page, or a file that is looked for in vain and could yet be written."""
    settings = config.mdx_configs.get("pymdownx.snippets", {})
    if "8<" not in markdown and not settings.get("auto_append"):
        return False
    folders = settings.get("base_path")
    has_several_folders = isinstance(folders, list) and len(folders) > 1
    may_be_missing = has_several_folders or not settings.get("check_paths")
    return may_be_missing or bool(settings.get("url_download"))


def _site_key(config: MkDocsConfig, files: Files) -> str | None:
    """What every page's conversion depends on, or None if that cannot be known."""
    settings = Path(config.config_file_path).read_bytes()
    if b"INHERIT" in settings or not _extension_packages(config) <= _KNOWN_PACKAGES:
        return None
    addresses = [f"{file.src_uri} {file.url} {file.inclusion}" for file in files]
    return digest(settings, *addresses)


def _extension_packages(config: MkDocsConfig) -> set[str]:
    """The packages whose code runs when Markdown is converted."""
    short_names = {entry.name: entry.module for entry in get_installed_extensions()}
    modules = []
    for extension in config.markdown_extensions:
        if isinstance(extension, str):
            modules.append(short_names.get(extension, extension))
        else:
            modules.append(type(extension).__module__)
    for fence in config.mdx_configs.get("pymdownx.superfences", {}).get("custom_fences", []):
        modules.append(getattr(fence.get("format"), "__module__", "pymdownx"))
    return {module.partition(".")[0] for module in modules}


@contextmanager
def _counting_messages() -> Iterator[CountHandler]:
    counter = CountHandler()
    counter.setLevel(logging.INFO)
    logger = logging.getLogger("mkdocs")
    logger.addHandler(counter)
    try:
        yield counter
    finally:
        logger.removeHandler(counter)
