"""Contributed text, made harmless for each place where it is shown."""

import json
import re
import unicodedata
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from hani_catalog.support.markdown import parser

_STORY_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li", "h3"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
_HEADING_TAG = re.compile(r"<(/?)h[1-6]>")
_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_ATTRIBUTE = str.maketrans({"&": "&amp;", "'": "&#39;", "<": "&lt;", ">": "&gt;"})


def story(markdown: str) -> Markup:
    """Markdown as clean HTML.

    HTML in it is shown as text, and a picture as its description. Links keep only web and mail addresses, since
    no other file of the folder is published.
    """
    if not markdown:
        return Markup()
    import nh3

    html = _HEADING_TAG.sub(r"<\1h3>", parser().render(markdown))
    return Markup(
        nh3.clean(
            html,
            tags=_STORY_TAGS,
            attributes={"a": {"href"}, "ol": {"start"}},
            url_schemes={"http", "https", "mailto"},
            url_relative="deny",
            link_rel="nofollow noopener noreferrer",
        )
    )


def isolated(name: str) -> str:
    """A name that cannot reorder the sentence around it by being written from right to left."""
    backwards = not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"\u2068{name}\u2069" if backwards else name


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and " " not in text


def json_attribute(data: Any) -> Markup:
    """JSON for an attribute in single quotes."""
    return Markup(json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False).translate(_ATTRIBUTE))


def latex(text: str) -> str:
    # The braces stop a leading bracket or star from being taken for part of the previous row's line break.
    return "{" + text.translate(_LATEX) + "}"
