"""Changing a few top-level entries of a YAML file, and leaving the rest as it was typed."""

import re
from collections.abc import Mapping
from typing import Any

from hani_catalog.formats.yaml.nodes import Map, Node, Scalar
from hani_catalog.formats.yaml.output import dump

_COMMENT = re.compile("#[^\r\n]*")


def with_entries(text: str, document: Map, entries: Mapping[str, Any]) -> str:
    """The text with each entry set or, for None, removed. Aliases can defeat this, so read the result to be sure."""
    line_end = "\r\n" if "\r\n" in text else "\n"

    def typed(key: str) -> str:
        if entries[key] is None:
            return ""
        return dump({key: entries[key]}).decode().rstrip("\n").replace("\n", line_end)

    present = [(key, value) for key, value in document.pairs if key.text in entries]
    for key, value in reversed(present):
        start = key.start.index
        old = text[start : _end(value)].rstrip()
        rest = text[start + len(old) :]
        new = typed(key.text)
        if not new:
            rest = rest.removeprefix(line_end)
        comments = [] if isinstance(value, Scalar) else _COMMENT.findall(old)
        text = text[:start] + line_end.join([*comments, new]) + rest

    added = [typed(key) for key, value in entries.items() if value is not None and document.get(key) is None]
    if added and not text.endswith("\n"):
        text += line_end
    return text + "".join(entry + line_end for entry in added)


def _end(node: Node) -> int:
    """Where a value's own text ends. YAML counts the comments after an indented block as part of it."""
    if isinstance(node, Map) and not node.flow:
        return _end(node.pairs[-1][1])
    end: int = node.end.index
    return end
