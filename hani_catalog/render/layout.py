"""Where everything goes in a site, and how one page links to another."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import quote

SCENARIOS = "scenarios"
ASSETS = "assets/hani-catalog"
FIGURES = "about-the-figures"
PACKAGE = Path(__file__).parent.parent
HEADING = re.compile(r'<h2 id="([^"]+)">([^<]+)</h2>')
"""How a template marks a section, for the table of contents."""


class TemplateError(Exception):
    """A site's own template or catalogue of translations is broken."""


@dataclass(frozen=True)
class Options:
    """Everything but the scenario itself that its pages depend on."""

    directory_urls: bool = True
    edit_url: str = ""
    """The address at which the tree's files can be edited, ending in a slash."""
    templates: Path | None = None
    """A folder of templates that replace the packaged ones."""
    workbench: bool = False
    """Whether the site has a Workbench."""


@dataclass(frozen=True)
class Page:
    """A page whose content is ready HTML."""

    id: str
    """A scenario's or category's id, or nothing for the index."""
    title: str
    html: str
    description: str = ""
    searchable: str = ""
    """The words by which search should find it."""
    wide: bool = False

    @property
    def path(self) -> str:
        return file_path(self.id, "index.md")


def file_path(id: str, name: str) -> str:
    return "/".join(filter(None, (SCENARIOS, id, name)))


def category_of(id: str) -> str:
    return id.rpartition("/")[0]


def ancestors(id: str) -> list[str]:
    """The ids of the categories above a page, outermost first."""
    steps = id.split("/")
    return ["/".join(steps[:depth]) for depth in range(1, len(steps))]


_quoted = lru_cache(maxsize=None)(quote)


@dataclass(frozen=True)
class Links:
    """Addresses relative to the page with this id, so that a site works under any path."""

    id: str
    directory_urls: bool
    has_workbench: bool = False

    @cached_property
    def _up(self) -> str:
        return "../" * (self.id.count("/") + 1) if self.id else "./"

    def page(self, id: str) -> str:
        return self.file(id, "" if self.directory_urls else "index.html")

    def file(self, id: str, name: str) -> str:
        return self._up + (_quoted(id) + "/" if id else "") + _quoted(name)

    def asset(self, name: str) -> str:
        return f"{self._up}../{ASSETS}/{name}"

    def workbench(self) -> str:
        """The Workbench's address, or nothing if the site has none."""
        if not self.has_workbench:
            return ""
        return f"{self._up}../workbench/{'' if self.directory_urls else 'index.html'}"

    def definition(self, anchor: str) -> str:
        return f"{self._figures}#{anchor}"

    @cached_property
    def _figures(self) -> str:
        return self.page(FIGURES)
