"""Rendering the theme once for the pages that it would frame alike.

Around the scenarios of one folder that have the same sections, Material writes the same header, navigation and
footer. So it is rendered with marks for a page's own text, and each page's text is put in for the marks.

That holds only for Material's own templates, and while nothing else changes what they see from page to page. A site
with overrides, hooks or a plugin that we do not know has each page rendered as usual.
"""

import posixpath
import re
from collections.abc import Callable, Container
from copy import copy
from typing import Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from hani_catalog.plugin.theme import is_left_alone

_MARK = re.compile(r"<h1 \0(\w+)>")
"""Material looks for a heading in a page's content, so a mark passes for one."""

_Context = dict[str, Any]


def share_frames(env: Environment, config: MkDocsConfig, ours: Container[str]) -> None:
    """Have the pages at these paths share their frames, if the site allows."""
    is_plain_material = config.theme.name == "material" and not config.theme.custom_dir
    if is_plain_material and is_left_alone(config):
        template = env.get_template("main.html")
        vars(template)["render"] = _Frames(template.render, ours).render


class _Frames:
    def __init__(self, render: Callable[[_Context], str], ours: Container[str]) -> None:
        self._render_as_usual = render
        self._ours = ours
        self._frames: dict[str, list[str]] = {}
        self._are_right: bool | None = None
        """None until one page's frame has been tried on another. Some of Material's settings make it fail."""

    def render(self, context: _Context) -> str:
        page = context["page"]
        if self._are_right is False or not self._may_share(page, context):
            return self._render_as_usual(context)

        texts = _own_texts(page)
        key = repr([posixpath.dirname(posixpath.dirname(page.file.src_uri)), str(page.toc), page.meta["hide"], *texts])
        is_shared = key in self._frames
        if not is_shared:
            marked = self._render_as_usual({**context, "page": _with_marks(page, texts)})
            self._frames[key] = _MARK.split(marked)
        framed = _fill(self._frames[key], texts)
        if self._are_right:
            return framed

        usual = self._render_as_usual(context)
        if framed != usual:
            self._are_right = False
        elif is_shared:
            self._are_right = True
        return usual

    def _may_share(self, page: Page, context: _Context) -> bool:
        if page.file.src_uri not in self._ours or "<h1" not in (page.content or ""):
            return False
        # The navigation looks different from a page that is in it, or that is above one that is.
        folder = posixpath.dirname(page.file.src_uri) + "/"
        return not any(listed.file.src_uri.startswith(folder) for listed in context["nav"].pages)


def _own_texts(page: Page) -> dict[str, str]:
    """What the theme prints of a page as it is, leaving out what is empty."""
    texts = {
        "title": page.meta["title"],
        "description": page.meta["description"],
        "content": page.content,
        "canonical_url": page.canonical_url,
    }
    return {name: text for name, text in texts.items() if text}


def _with_marks(page: Page, texts: dict[str, str]) -> Page:
    marks = {name: f"<h1 \0{name}>" for name in texts}
    marked = copy(page)
    marked.meta = {**page.meta, "title": marks.get("title", ""), "description": marks.get("description", "")}
    marked.content = marks["content"]
    marked.canonical_url = marks.get("canonical_url")
    return marked


def _fill(frame: list[str], texts: dict[str, str]) -> str:
    """A frame holds the theme's text and the names of marks, by turns."""
    pieces = frame.copy()
    pieces[1::2] = [texts[name] for name in frame[1::2]]
    return "".join(pieces)
