"""Parsing Genius's XML, and reading its attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from lxml import etree

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.formats.common.text_values import EMPTY, TOO_DEEP, read_number
from hani_catalog.support.names import closest, quote

_DECLARATION = re.compile(rb"<\?xml\s[^<>]*\?>")
_OTHER_ENCODING = re.compile(rb"""encoding\s*=\s*["'](?!utf-?(?:8|16))""", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")
_ATTRIBUTE = re.compile(rb'="[^">\n]*"')
_BYTE_ORDER_MARK = "\ufeff".encode()


@dataclass(frozen=True)
class Element:
    report: Report
    file: str
    node: Any

    @property
    def tag(self) -> str:
        return str(self.node.tag)

    @property
    def location(self) -> Location:
        return self.report.locate(self.file, self.node.sourceline)

    def children(self, *tags: str) -> list["Element"]:
        return [Element(self.report, self.file, node) for node in self.node.iterchildren(*tags or (etree.Element,))]

    def descendants(self, *tags: str) -> Iterator["Element"]:
        return (Element(self.report, self.file, node) for node in self.node.iterdescendants(*tags))

    def child(self, tag: str) -> "Element":
        """The first child with this tag. Genius reads no other."""
        first, *others = self.children(tag) or self.fail(structure.MissingKey, f"<{self.tag}> has no <{tag}>. Add one.")
        for other in others[:1]:
            other.add(structure.UnusedKey, f"Genius reads only the first <{tag}> here. Merge them, or remove this.")
        return first

    def expect(self, *tags: str) -> None:
        """Genius skips other children in silence, although they may be meant to change the numbers."""
        known = (*tags, "similarity_function")  # That one only guides an agent.
        strangers = {node.tag: node for node in self.node.iterchildren(etree.Element, reversed=True)}
        for child in (Element(self.report, self.file, node) for tag, node in strangers.items() if tag not in known):
            if meant := closest(child.tag, tags, cutoff=0.8):
                child.fail(structure.UnknownKey, f"<{child.tag}> is unknown here. Did you mean <{meant}>?")
            message = f"Genius has no <{child.tag}> in <{self.tag}>; it may come from a research fork."
            if "issue" in child.tag.lower():
                child.fail(files.UnsupportedFormat, f"{message} It is not read: make it an <issue>, or remove it.")
            child.add(structure.UnusedKey, f"{message} It is skipped, as Genius skips it.")

    def get(self, attribute: str) -> str | None:
        text: str | None = self.node.get(attribute)
        return text

    def text(self, attribute: str) -> str:
        if (text := self.get(attribute)) is None:
            self.fail(structure.MissingKey, f'<{self.tag}> has no {attribute}. Add {attribute}="…".')
        if len(text) > limits.NAME.most:
            self.report.within(limits.NAME, len(text), self.location, "Shorten it.")
        return text

    def number(self, attribute: str, default: float | None = None) -> float:
        if default is not None and self.get(attribute) is None:
            return default
        return read_number(self.report, self.text(attribute), self.location, f"The {attribute} of <{self.tag}>")

    def whole(self, attribute: str) -> int:
        if not (number := self.number(attribute)).is_integer():
            self.fail(structure.BadNumber, f"The {attribute} of <{self.tag}> is {quote(number)}. Use a whole number.")
        return int(number)

    def add(self, rule: type[Rule], message: str) -> None:
        self.report.add(rule, self.location, message)

    def fail(self, rule: type[Rule], message: str) -> NoReturn:
        self.report.fail(rule, self.location, message)


def parse(report: Report, name: str) -> Element:
    content = report.folder.files[name]
    declaration = _DECLARATION.search(content) if isinstance(content, bytes) else None
    is_declared = bool(declaration and _OTHER_ENCODING.search(declaration[0]))
    data = content if is_declared and isinstance(content, bytes) else report.text(name).encode()
    if not data.strip():
        report.fail(files.UnreadableFile, report.locate(name), EMPTY)
    parser = etree.XMLParser(encoding=None if is_declared else "utf-8", resolve_entities=False, no_network=True)
    if (found := data.find(b"<!ENTITY")) >= 0:
        where = report.locate(name, data.count(b"\n", 0, found) + 1)
        report.fail(structure.NotData, where, "Entities are never expanded. Remove this one, and write its text out.")
    try:
        root = etree.fromstring(_well_formed(data), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error.msg):
            report.fail(files.OverLimit, report.locate(name), TOO_DEEP)
        reason = re.sub(r",? line \d+, column \d+.*", "", str(error.msg), flags=re.DOTALL).strip().rstrip(".")
        curly = " Use straight quotes around each attribute." if "=“".encode() in data or "=”".encode() in data else ""
        where = report.locate(name, error.lineno or None)
        report.fail(files.Syntax, where, f"This is not well-formed XML: {reason[:200]}.{curly}")
    count = int(root.xpath("count(//*)"))
    report.nodes += count
    report.within(limits.NODES, count, report.locate(name))
    if root.xpath("boolean(" + "/*" * (limits.NESTING.most + 1) + ")"):
        report.fail(files.OverLimit, report.locate(name), TOO_DEEP)
    return Element(report, name, root)


def _well_formed(data: bytes) -> bytes:
    """Genius's own files have a comment before the declaration, and a bare & or < in attributes."""
    data = data.removeprefix(_BYTE_ORDER_MARK)
    if declaration := _DECLARATION.search(data):
        data = declaration[0] + data[: declaration.start()] + data[declaration.end() :]
    return _ATTRIBUTE.sub(lambda found: found[0].replace(b"<", b"&lt;"), _BARE_AMPERSAND.sub(b"&amp;", data))
