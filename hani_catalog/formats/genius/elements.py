"""Parsing Genius's XML, and reading its attributes."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.formats.common.text_values import EMPTY, TOO_DEEP, read_number
from hani_catalog.support.names import closest, quote

_DECLARATION = re.compile(r"<\?xml\s[^<>]*\?>")
_OTHER_ENCODING = re.compile(rb"""<\?xml\s[^<>]*?encoding\s*=\s*["'](?!utf-?(?:8|16))([\w.-]+)""", re.IGNORECASE)
_HOST_NAME_CODECS = ("idna", "punycode")
"""Encodings for host names. No file uses them, and they take quadratic time."""
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")
_ATTRIBUTE_WITH_BRACKET = re.compile(r'="[^"<>\n]*+<[^">\n]*+"')


@dataclass(slots=True, eq=False)
class Element:
    """An element, with its place in its file. Genius keeps everything in attributes, so text is not kept."""

    report: Report
    file: str
    line: int
    tag: str
    attributes: dict[str, str]
    inner: list["Element"] = field(default_factory=list)

    @property
    def location(self) -> Location:
        return self.report.locate(self.file, self.line)

    def children(self, *tags: str) -> list["Element"]:
        return [child for child in self.inner if child.tag in tags]

    def descendants(self, *tags: str) -> Iterator["Element"]:
        """Those with one of these tags, in the file's order."""
        for child in self.inner:
            if child.tag in tags:
                yield child
            if child.inner:
                yield from child.descendants(*tags)

    def child(self, tag: str) -> "Element":
        """The first child with this tag. Genius reads no other."""
        first, *others = self.children(tag) or self.fail(structure.MissingKey, f"<{self.tag}> has no <{tag}>. Add one.")
        for other in others[:1]:
            other.add(structure.UnusedKey, f"Genius reads only the first <{tag}> here. Merge them, or remove this.")
        return first

    def expect(self, *tags: str) -> None:
        """Genius skips other children in silence, although they may be meant to change the numbers."""
        known = (*tags, "similarity_function")  # This element only guides an agent, and changes no utility.
        first_of_each_tag = {child.tag: child for child in reversed(self.inner) if child.tag not in known}
        for child in first_of_each_tag.values():
            if meant := closest(child.tag, tags, cutoff=0.8):
                child.fail(structure.UnknownKey, f"<{child.tag}> is unknown here. Did you mean <{meant}>?")
            message = f"Genius has no <{child.tag}> in <{self.tag}>; it may come from a research fork."
            if "issue" in child.tag.lower():
                child.fail(files.UnsupportedFormat, f"{message} It is not read: make it an <issue>, or remove it.")
            child.add(structure.UnusedKey, f"{message} It is skipped, as Genius skips it.")

    def get(self, attribute: str) -> str | None:
        return self.attributes.get(attribute)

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
    """The named file's top element. No entity is expanded, and nothing that the file refers to is opened."""
    text = _text(report, name)
    if not text.strip():
        report.fail(files.UnreadableFile, report.locate(name), EMPTY)
    if (found := text.find("<!ENTITY")) >= 0:
        where = report.locate(name, text.count("\n", 0, found) + 1)
        report.fail(structure.NotData, where, "Entities are never expanded. Remove this one, and write its text out.")
    builder = _TreeBuilder(report, name)
    try:
        return builder.build(_well_formed(text))
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        if error.code == expat.errors.codes[expat.errors.XML_ERROR_INVALID_TOKEN]:
            reason = "a character is out of place"
        elif builder.open and reason in (expat.errors.XML_ERROR_TAG_MISMATCH, expat.errors.XML_ERROR_NO_ELEMENTS):
            reason = f"the <{builder.open[-1].tag[:100]}> of line {builder.open[-1].line} is not closed"
        curly = " Use straight quotes around each attribute." if "=“" in text or "=”" in text else ""
        report.fail(files.Syntax, report.locate(name, error.lineno), f"This is not well-formed XML: {reason}.{curly}")
    finally:
        report.nodes += builder.count


class _TreeBuilder:
    """Builds the tree from the parser's events, and gives up as soon as it is too deep or too large."""

    def __init__(self, report: Report, name: str) -> None:
        self.report = report
        self.name = name
        self.count = 0
        self.open: list[Element] = []
        self._top: list[Element] = []

    def build(self, text: str) -> Element:
        parser = expat.ParserCreate("utf-8")
        parser.specified_attributes = True  # A DTD's defaults could multiply the file's size.
        parser.StartElementHandler = lambda tag, attributes: self._start(tag, attributes, parser.CurrentLineNumber)
        parser.EndElementHandler = lambda tag: self.open.pop()
        try:
            parser.Parse(text.encode("utf-8", "surrogatepass"), True)
        finally:
            parser.StartElementHandler = None  # It refers to the parser, and that cycle would keep the tree alive.
        return self._top[0]

    def _start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.count += 1
        if self.count > limits.NODES.most:
            message = f"{limits.NODES.refusal()} Make the scenario smaller."
            self.report.fail(files.OverLimit, self.report.locate(self.name), message)
        if len(self.open) >= limits.NESTING.most:
            self.report.fail(files.OverLimit, self.report.locate(self.name), TOO_DEEP)
        element = Element(self.report, self.name, line, tag, attributes)
        siblings = self.open[-1].inner if self.open else self._top
        siblings.append(element)
        self.open.append(element)


def _text(report: Report, name: str) -> str:
    """The file's text, in the encoding that it declares or else in Unicode."""
    content = report.content(name)
    declared = _OTHER_ENCODING.search(content)
    if declared is None:
        return report.text(name)
    encoding = declared[1].decode()
    with suppress(LookupError, UnicodeError):
        if codecs.lookup(encoding).name not in _HOST_NAME_CODECS:
            return content.removeprefix(codecs.BOM_UTF8).decode(encoding)
    message = f"This is not well-formed XML: it cannot be read as {quote(encoding)}, the encoding that it declares."
    report.fail(files.Syntax, report.locate(name, 1), f"{message} Save it as UTF-8, and declare that.")


def _well_formed(text: str) -> str:
    """Genius's own files have a comment before the declaration, and a bare & or < in attributes."""
    if declaration := _DECLARATION.search(text):
        text = declaration[0] + text[: declaration.start()] + text[declaration.end() :]
    text = _BARE_AMPERSAND.sub("&amp;", text)
    return _ATTRIBUTE_WITH_BRACKET.sub(lambda found: found[0].replace("<", "&lt;"), text)
