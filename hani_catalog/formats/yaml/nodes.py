"""YAML as a tree of positioned nodes, with every scalar left as it was typed.

The tree is built from the parser's events, so nothing is ever constructed from a tag, and depth and
alias expansion are bounded before they can cost anything.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import yaml

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Edit, Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.formats.yaml import syntax
from hani_catalog.support.names import quote

_STANDARD_TAG = "tag:yaml.org,2002:"
_DATA_TAGS = {f"!!{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_SURROGATE_PAIR = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.IGNORECASE)
_INDENTING_TABS = re.compile(r"^[ \t]+|(?<=\":)\t+", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")
FALSE_INDENTS = ("\xa0", "\u3000", "-\xa0")
_ENDS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)
_NULLS = {"", "~", "null", "Null", "NULL"}
_LONGEST_RUN_ON = 40
_WHOLE = re.compile(r"[-+]?\d+")


@dataclass(slots=True, eq=False)
class Node:
    path: str
    start: Any
    end: Any

    @property
    def location(self) -> Location:
        return Location(self.path, self.start.line + 1, self.start.column + 1)

    @property
    def is_null(self) -> bool:
        return False


@dataclass(slots=True, eq=False)
class Scalar(Node):
    text: str
    plain: bool
    """Whether it was written without quotes."""
    prefix: str = ""
    """Its anchor, which a replacement must keep."""

    @property
    def is_null(self) -> bool:
        return self.plain and self.text in _NULLS

    def replaced_by(self, text: str) -> Edit:
        return Edit(self.start.index, self.end.index, self.prefix + text)


@dataclass(slots=True, eq=False)
class Seq(Node):
    items: list[Node]
    flow: bool


@dataclass(slots=True, eq=False)
class Map(Node):
    pairs: list[tuple[Scalar, Node]]
    flow: bool

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.pairs if name.text == key), None)

    def key(self, key: str) -> Scalar:
        return next(name for name, _ in self.pairs if name.text == key)


def parse(report: Report, name: str) -> Node | None:
    """The named file's one document, or None if it has none."""
    text = report.text(name)
    is_json = name.lower().endswith(".json")
    if is_json:
        # JSON escapes an emoji as two halves, which YAML does not join.
        text = _SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"') if pair[1] else pair[0], text)
        # In JSON a tab is only ever layout, and PyYAML's own parser takes none.
        text = _INDENTING_TABS.sub(lambda tabs: " " * len(tabs[0]), text)
    # libyaml compares each of these with all those before it.
    report.within(limits.DIRECTIVES, text.count("%TAG"), report.locate(name), "Remove them.")
    syntax.refuse_stray_mark(report, name, text)
    try:
        document = _compose(report, name, text)
    except yaml.reader.ReaderError:
        syntax.explain_character(report, name, text)
    except yaml.MarkedYAMLError as error:
        syntax.explain(report, name, text, error)
    syntax.warn_of_encoding(report, name)
    if not is_json:
        syntax.warn_of_leniency(report, name, text)
    return document


def _compose(report: Report, name: str, text: str) -> Node | None:
    next_event = syntax.LOADER(text).get_event
    if "\\u" in text or "\\U" in text:
        next_event = partial(_checked_event, report, name, next_event)
    composer = _Composer(report, name, next_event)
    try:
        return composer.document()
    finally:
        report.nodes += composer.count


def _checked_event(report: Report, name: str, next_event: Callable[[], Any]) -> Any:
    """Unlike libyaml, PyYAML's own parser does not check that an escape stands for a character."""
    try:
        event = next_event()
    except (ValueError, OverflowError):
        syntax.refuse_bad_escape(report, name)
    if isinstance(event, yaml.ScalarEvent) and _SURROGATE.search(event.value):
        syntax.refuse_bad_escape(report, name)
    return event


class _Composer:
    def __init__(self, report: Report, name: str, next_event: Callable[[], Any]) -> None:
        self.report = report
        self.path = report.locate(name).path
        self.next_event = next_event
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.count = 0
        self.most = min(limits.NODES.most, limits.FOLDER_NODES.most - report.nodes)
        self.deepest = 0

    def document(self) -> Node | None:
        self.next_event()
        document = None
        starts: list[Any] = []
        while isinstance(start := self.next_event(), yaml.DocumentStartEvent):
            root = self.node(self.next_event(), 1)
            self.next_event()
            self.enter(start, 1)
            if len(starts) < 2:
                starts.append(start)
            if root.is_null:
                continue
            if document:
                advice = "Keep one in each file, and remove the '---' between them."
                self.report.fail(files.Syntax, self.where(start), f"A second YAML document starts here. {advice}")
            document = root
        if len(starts) > 1:
            message = "NegMAS takes this '---' for a second document, and fails. Remove it."
            removal = Edit(starts[1].start_mark.index, starts[1].end_mark.index, "")
            self.report.add(structure.NegmasMisreads, self.where(starts[1]), message, removal)
        return document

    def node(self, event: Any, depth: int) -> Node:
        if type(event) is yaml.AliasEvent:
            return self.alias(event, depth)
        self.count += 1
        if event.tag is None and event.anchor is None and type(event) is not yaml.ScalarEvent:
            return self.collection(event, depth)
        return self.decorated(event, depth)

    def decorated(self, event: Any, depth: int) -> Node:
        """A node that may have a tag or an anchor."""
        if event.tag is not None:
            self.check_tag(event)
        if event.anchor in self.anchors:
            message = f"NegMAS cannot load a file with two anchors called {quote(event.anchor)}. Rename this one."
            self.report.add(structure.NegmasMisreads, self.where(event), message)
        count, deepest, self.deepest = self.count, self.deepest, depth
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            plain = not event.style if event.tag is None else event.tag != f"{_STANDARD_TAG}str"
            prefix = f"&{event.anchor} " if event.anchor else ""
            point = ".0" if event.tag == f"{_STANDARD_TAG}float" and _WHOLE.fullmatch(event.value) else ""
            node = Scalar(self.path, event.start_mark, event.end_mark, event.value + point, plain, prefix)
        else:
            node = self.collection(event, depth)
        if event.anchor:
            # A long text costs as much to repeat as many short ones.
            size = self.count - count + 1 + (node.end.index - node.start.index) // 50
            self.anchors[event.anchor] = node, size, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return node

    def check_tag(self, event: Any) -> None:
        tag = event.tag.replace(_STANDARD_TAG, "!!")
        if tag == "!":
            self.report.fail(files.Syntax, self.where(event), "YAML drops a lone '!'. Remove it, or quote the text.")
        if tag not in _DATA_TAGS:
            advice = "Write plain data, or quote text that starts with '!'."
            message = f"The tag {quote(tag)} can carry code or a pickle. {advice}"
            self.report.fail(structure.NotData, self.where(event), message)
        if isinstance(event, yaml.ScalarEvent):
            implied = yaml.resolver.Resolver().resolve(yaml.ScalarNode, event.value, (True, False))
            fits = tag == "!!str" or event.tag == implied or (tag == "!!float" and _WHOLE.fullmatch(event.value))
        else:
            fits = tag == ("!!seq" if isinstance(event, yaml.SequenceStartEvent) else "!!map")
        if not fits:
            self.report.fail(files.Syntax, self.where(event), f"The tag {tag} does not fit what follows. Remove it.")

    def alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            message = f"No earlier anchor is called {quote(event.anchor)}. Quote text that starts with '*'."
            self.report.fail(files.Syntax, self.where(event), message)
        node, size, height = self.anchors[event.anchor]
        self.count += size
        self.enter(event, depth + height)
        return node

    def collection(self, event: Any, depth: int) -> Node:
        self.enter(event, depth)
        children: list[Node] = []
        while (kind := type(child := self.next_event())) not in _ENDS:
            if kind is yaml.ScalarEvent and child.tag is None and child.anchor is None:  # By far the commonest case.
                self.count += 1
                children.append(Scalar(self.path, child.start_mark, child.end_mark, child.value, not child.style))
            else:
                children.append(self.node(child, depth + 1))
            if self.count > self.most:
                self.enter(event, depth)
        if isinstance(event, yaml.SequenceStartEvent):
            return Seq(self.path, event.start_mark, child.end_mark, children, bool(event.flow_style))
        return Map(self.path, event.start_mark, child.end_mark, self.pairs(children), event.flow_style)

    def enter(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING.most or self.count > limits.NODES.most:
            limit = limits.NESTING if depth > limits.NESTING.most else limits.NODES
            self.report.fail(files.OverLimit, self.where(event), f"{limit.refusal()} Make the file simpler.")
        if self.count > self.most:
            message = f"{limits.FOLDER_NODES.refusal()} Make the scenario smaller."
            self.report.fail(files.OverLimit, self.report.locate(), message)

    def pairs(self, children: list[Node]) -> list[tuple[Scalar, Node]]:
        own: dict[str, tuple[Scalar, Node]] = {}
        merged: dict[str, tuple[Scalar, Node]] = {}
        previous = None
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                message = "A key must be a single value, not a list or mapping. Quote text that starts with '{'."
                self.report.fail(structure.WrongShape, key.location, message)
            if key.text.startswith(FALSE_INDENTS) and key.plain:
                message = "This line is indented with no-break or wide spaces. Replace them with ordinary ones."
                self.report.fail(files.Syntax, key.location, message)
            if ":" in key.text and key.plain and value.start.index == value.end.index == key.end.index:
                message = f"YAML takes {quote(key.text)} for one word. Put a space after the colon."
                self.report.fail(files.Syntax, key.location, message)
            if key.text == "<<" and key.plain:
                merged.update(self.merge(value))
            elif value.is_null and _continues_number(previous, key):
                assert isinstance(previous, Scalar)
                previous.text, previous.end = f"{previous.text},{key.text}", key.end
            elif key.text in own and _runs_on(children):
                message = "The keys start again here, as for another item. Put '- ' before it, or remove the repeats."
                self.report.fail(structure.DuplicateKey, key.location, message)
            elif key.text in own:
                first = own[key.text][0].location.line
                message = f"The key {quote(key.text)} is already on line {first}. Keep one of the two."
                self.report.add(structure.DuplicateKey, key.location, message)
            else:
                own[key.text] = key, value
            previous = value
        return list((merged | own if merged else own).values())

    def merge(self, value: Node) -> dict[str, tuple[Scalar, Node]]:
        merged: dict[str, tuple[Scalar, Node]] = {}
        for source in reversed(value.items) if isinstance(value, Seq) else [value]:
            if not isinstance(source, Map):
                message = "'<<' merges mappings. Give it the alias of one, or quote it."
                self.report.fail(structure.WrongShape, source.location, message)
            merged.update((key.text, (key, item)) for key, item in source.pairs)
        return merged

    def where(self, event: Any) -> Location:
        return Node(self.path, event.start_mark, event.end_mark).location


def _runs_on(children: list[Node]) -> bool:
    """Two items of a list become one mapping, with its type and other keys twice, when a dash is forgotten."""
    keys = [key.text for key in children[:_LONGEST_RUN_ON:2] if isinstance(key, Scalar)]
    return keys.count("type") > 1 and len(keys) - len(set(keys)) > 1


def _continues_number(previous: Node | None, key: Scalar) -> bool:
    """In `{a: 0,6}` YAML sees a second key, 6, where the writer meant a decimal comma."""
    return (
        isinstance(previous, Scalar)
        and previous.end.index + 1 == key.start.index
        and bool(_WHOLE.fullmatch(previous.text) and key.text.isdigit())
    )
