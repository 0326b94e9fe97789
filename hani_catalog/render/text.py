"""Contributed text, made harmless for each place where it is shown."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from hani_catalog.support import records
from hani_catalog.support.markdown import harmless_html

_ACCENT = re.compile("[\u0300-\u036f]")
_DELIMITER = re.compile(r"\$|\\(?:[()[\]]|begin|end)")
# Some elements hold no comments, and Material's class marks the maths that a site's own template means to have.
_TEXT_WITH_DELIMITER = re.compile(
    r'<(?P<untouched>script|style|title|textarea|code|\w+ class="arithmatex")[^>]*>.*?</|>[^<$\\]*+[$\\][^<]*',
    re.DOTALL,
)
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


@lru_cache(maxsize=256)  # A story stands on its page, on each sheet and on the Play page.
def story(markdown: str) -> Markup:
    """Markdown as clean HTML.

    HTML in it is shown as text, and a picture as its description. Links keep only web and mail addresses, since
    no other file of the folder is published.
    """
    if not markdown:
        return Markup()
    return Markup(harmless_html(markdown))


def without_maths(html: str) -> str:
    """HTML in which KaTeX finds no formula, so that "$5 and $10" stay prices.

    KaTeX looks for a pair of delimiters within one run of text, and an empty comment ends a run.
    """
    if "$" not in html and "\\" not in html:
        return html
    return _TEXT_WITH_DELIMITER.sub(_split_at_delimiters, html)


def _split_at_delimiters(match: re.Match[str]) -> str:
    if match["untouched"] or len(_DELIMITER.findall(match[0])) < 2:
        return match[0]
    return _DELIMITER.sub(r"<!---->\g<0>", match[0])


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
    json = records.encode(data).decode()
    return Markup(escape(json, quote=False).replace("'", "&#39;"))


def latex(text: str) -> str:
    # The braces stop a leading bracket or star from being taken for part of the previous row's line break.
    return "{" + text.translate(_LATEX) + "}"


def folded(text: str) -> str:
    """Text without case or accents. `folded` in query.js gives the same."""
    if text.isascii():
        return text.lower()
    unaccented = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", unaccented).lower()
