"""Finding bare text that a `#` cuts short, as in `title: Flat #2`."""

import re
from collections.abc import Iterator

from hani_catalog.diagnostics.problems import Edit, Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.yaml.nodes import Map, Scalar, Seq
from hani_catalog.formats.yaml.scalars import literal, meant

_NUMBER_SIGN = re.compile(r" #[0-9]")
_HASH = re.compile(r" #(?:[^\s#]| [0-9]+[ \t]*(?:[\r\n]|$))")
"""A `#` that seems to be part of the text: one space before it, and a digit or no space after it."""
_REST_OF_TEXT = re.compile(r".*?(?=[ \t]#\s|[ \t]{2}#|[\r\n]|$)")
_NOT_PROSE = ("type", "factor", "publish", "rules", "human_role")
_CUT = "YAML takes this '#' for the start of a comment"


def keep_hashes(report: Report, name: str, document: Map) -> None:
    """In metadata, give text its `#2` back. Any other comment may not be meant for readers, and is only reported."""
    text = report.text(name)
    for node, in_brackets in _cut_short(document, text, _HASH):
        end = node.end.index
        rest = _REST_OF_TEXT.match(text, end)
        if rest and node.text and _NUMBER_SIGN.match(text, end) and not in_brackets:
            tail = rest[0].rstrip()
            node.text += tail
            node.plain = False
            repair = Edit(node.start.index, end + len(tail), node.prefix + literal(node.text))
            message = f"{_CUT}, so NegMAS and HANI lose the rest of the line. Put the text in quotes."
            report.add(structure.HashInText, _hash_after(node), message, repair)
        else:
            _report_left_out(report, node)


def warn_of_hashes(report: Report, name: str, document: Map) -> None:
    """In names and values, report a `#2`. It stays a comment, because the other files must match them."""
    text = report.text(name)
    for node, _ in _cut_short(document, text, _NUMBER_SIGN):
        if node.text:
            _report_left_out(report, node)


def _report_left_out(report: Report, node: Scalar) -> None:
    advice = "Put the text in quotes or, if this is a comment, put two spaces before the '#'."
    report.add(structure.HashInText, _hash_after(node), f"{_CUT}, so the rest of the line is left out. {advice}")


def _hash_after(node: Scalar) -> Location:
    return Location(node.path, node.end.line + 1, node.end.column + 2)


def _cut_short(document: Map, text: str, sign: re.Pattern[str]) -> Iterator[tuple[Scalar, bool]]:
    """Each bare text that ends at the sign, and whether it stands in brackets or braces."""
    ends = {found.start() for found in sign.finditer(text)}
    if not ends:
        return
    for node, parent in _values(document):
        if node.end.index in ends and node.plain and isinstance(meant(node), str):
            ends.remove(node.end.index)  # An alias leads here again.
            yield node, parent.flow


def _values(parent: Seq | Map) -> Iterator[tuple[Scalar, Seq | Map]]:
    if isinstance(parent, Map):
        children = [value for key, value in parent.pairs if key.text not in _NOT_PROSE]
    else:
        children = parent.items
    for child in children:
        if isinstance(child, Scalar):
            yield child, parent
        elif isinstance(child, Seq | Map):
            yield from _values(child)
