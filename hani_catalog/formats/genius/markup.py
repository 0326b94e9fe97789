"""XML that Genius's own parser takes: no comments, and no `>` or quote inside an attribute."""

import re

from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.support.names import quote

Lines = list[str]

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    if _NOT_XML.search(text):
        raise CannotExpress(f"XML cannot hold the control character in {quote(text)}.")
    return text.translate(_ESCAPES)


def element(tag: str, children: Lines | None = None, **attributes: str | float) -> Lines:
    opening = tag + "".join(f' {key}="{escaped(v) if isinstance(v, str) else v}"' for key, v in attributes.items())
    return [f"<{opening}>", *("  " + line for line in children), f"</{tag}>"] if children else [f"<{opening}/>"]


def document(lines: Lines) -> bytes:
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""]).encode()
