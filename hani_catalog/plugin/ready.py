"""Pages of finished HTML. No Markdown extension ever sees them, which is both safe and fast."""

from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from hani_catalog.render import layout


def fill_from(page: Page, ready: layout.Page) -> None:
    """Have MkDocs take this page from finished HTML, where it would read and convert Markdown.

    The methods are set on the page itself. A subclass would not last: section-index changes a page's class, and
    static-i18n makes pages of its own.
    """

    def read_source(config: MkDocsConfig) -> None:
        hidden = []
        if "navigation.tabs" in (config.theme.get("features") or ()):
            hidden.append("navigation")
        if ready.wide:
            hidden.append("toc")
        page.markdown = ""
        # Themes put these into the page unescaped.
        page.meta = {"title": escape(ready.title), "description": escape(ready.description), "hide": hidden}

    def render(config: MkDocsConfig, files: Files) -> None:
        headings = layout.HEADING.findall(ready.html)
        page.content = ready.html
        page.toc = TableOfContents([AnchorLink(title, anchor, 2) for anchor, title in headings])

    vars(page).update(read_source=read_source, render=render)
