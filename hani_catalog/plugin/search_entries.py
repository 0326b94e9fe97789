"""Sparing a live preview from dividing unchanged pages into entries for Material's search again."""

from copy import deepcopy
from functools import partial
from typing import Any

from mkdocs.structure.pages import Page

from hani_catalog.support.cache import digest


class SearchEntries:
    """Each page's entries from the last build, with a digest of all that they were made from."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, list[dict[str, Any]]]] = {}

    def attend_to(self, index: Any) -> None:
        """Have this build's index take from them where it can."""
        index.add_entry_from_context = partial(self._add, index, index.add_entry_from_context)

    def _add(self, index: Any, divide: Any, page: Page) -> None:
        key = digest(repr(index.config), str(page.title), repr(page.meta), str(page.toc), page.content or "")
        kept_key, entries = self._kept.get(page.url, ("", []))
        if kept_key == key:
            index.entries += deepcopy(entries)
            return
        first = len(index.entries)
        divide(page)
        self._kept[page.url] = key, deepcopy(index.entries[first:])
