"""YAML as a tree of positioned nodes, with every scalar left as it was typed.

The tree is built from the parser's events, so nothing is ever constructed from a tag, and depth and
alias expansion are bounded before they can cost anything.
"""

import re
from dataclasses import dataclass
from typing import Any, NoReturn

import yaml

from hani_catalog import limits
from hani_catalog.formats.reading import Report
from hani_catalog.problems import Edit, Location
from hani_catalog.rules import files, structure
from hani_catalog.wording import quote

_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null", "seq", "map")}
_TEXT_TAGS = {"!", "tag:yaml.org,2002:str"}
_NULLS = {"", "~", "null", "Null", "NULL"}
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
    try:
        return _Composer(report, name, text).document()
    except yaml.reader.ReaderError:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        before = text[: found.start() if found else 0].split("\n")
        report.fail(
            files.Encoding,
            report.locate(name, len(before), len(before[-1]) + 1),
            "There is a control character here. Remove it or, if the file is UTF-16, save it as UTF-8.",
        )
    except yaml.MarkedYAMLError as error:
        _explain(report, name, text, error)


def _explain(report: Report, name: str, text: str, error: yaml.MarkedYAMLError) -> NoReturn:
    problem = error.problem or ""
    unclosed = "flow" in (error.context or "") or "end of stream" in problem or "expected ':'" in problem
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    assert mark is not None
    line = "".join(text.splitlines()[mark.line : mark.line + 1])
    if "\t" in line:
        advice = "Indent with spaces, not tabs."
    elif "\xa0" in line:
        advice = "Replace the no-break spaces on this line with ordinary ones."
    elif line.startswith(("<<<<<<<", "=======", ">>>>>>>")) or "\n<<<<<<< " in text:
        advice = "Resolve the merge conflict."
    elif re.search("[“”‘’]", line):
        advice = "Use straight quotes; curly ones are ordinary letters in YAML."
    elif unclosed:
        advice = "Close the bracket or quote that opens here, and put a colon and a space after each key."
    else:
        advice = "Check the indentation, and put quotes around text that has ': ' in it or starts with a symbol."
    report.fail(files.Syntax, report.locate(name, mark.line + 1, mark.column + 1), f"Bad YAML: {problem}. {advice}")


class _Composer:
    def __init__(self, report: Report, name: str, text: str) -> None:
        self.report = report
        self.path = report.locate(name).path
        self.next_event = yaml.CBaseLoader(text).get_event
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.count = 0
        self.deepest = 0

    def document(self) -> Node | None:
        self.next_event()
        documents: list[Node] = []
        while isinstance(self.next_event(), yaml.DocumentStartEvent):
            root = self.node(self.next_event(), 1)
            self.next_event()
            if root.is_null:
                continue
            if documents:
                advice = "Keep one in each file, and remove the '---' between them."
                self.report.fail(files.Syntax, root.location, f"A second YAML document starts here. {advice}")
            documents.append(root)
        return documents[0] if documents else None

    def node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        self.count += 1
        if event.tag is None and event.anchor is None:
            if kind is yaml.ScalarEvent:  # By far the commonest case.
                return Scalar(self.path, event.start_mark, event.end_mark, event.value, not event.style)
            return self.collection(event, depth)
        return self.decorated(event, depth)

    def decorated(self, event: Any, depth: int) -> Node:
        """A node with a tag or an anchor."""
        if event.tag is not None and event.tag not in _PLAIN_TAGS | _TEXT_TAGS:
            tag = quote(event.tag.replace("tag:yaml.org,2002:", "!!"))
            message = f"The tag {tag} can carry code or a pickle. Write plain data, or quote text that starts with '!'."
            self.report.fail(structure.NotData, self.where(event), message)
        count, deepest, self.deepest = self.count, self.deepest, depth
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            plain = event.tag in _PLAIN_TAGS or (event.tag is None and not event.style)
            prefix = f"&{event.anchor} " if event.anchor else ""
            node = Scalar(self.path, event.start_mark, event.end_mark, event.value, plain, prefix)
        else:
            node = self.collection(event, depth)
        if event.anchor:
            # A long text costs as much to repeat as many short ones.
            size = self.count - count + 1 + (node.end.index - node.start.index) // 50
            self.anchors[event.anchor] = node, size, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return node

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
        children = []
        while not isinstance(child := self.next_event(), yaml.CollectionEndEvent):
            children.append(self.node(child, depth + 1))
            if self.count > limits.NODES.most:
                self.enter(event, depth)
        if isinstance(event, yaml.SequenceStartEvent):
            return Seq(self.path, event.start_mark, child.end_mark, children)
        return Map(self.path, event.start_mark, child.end_mark, self.pairs(children), event.flow_style)

    def enter(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING.most or self.count > limits.NODES.most:
            limit = limits.NESTING if depth > limits.NESTING.most else limits.NODES
            self.report.fail(files.OverLimit, self.where(event), f"{limit.refusal()} Make the file simpler.")

    def pairs(self, children: list[Node]) -> list[tuple[Scalar, Node]]:
        own: dict[str, tuple[Scalar, Node]] = {}
        merged: dict[str, tuple[Scalar, Node]] = {}
        previous = None
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                message = "A key must be a single value, not a list or mapping. Quote text that starts with '{'."
                self.report.fail(structure.WrongShape, key.location, message)
            if key.text == "<<" and key.plain:
                merged = self.merge(value) | merged
            elif value.is_null and _continues_number(previous, key):
                assert isinstance(previous, Scalar)
                previous.text, previous.end = f"{previous.text},{key.text}", key.end
            elif key.text in own:
                first = own[key.text][0].location.line
                message = f"The key {quote(key.text)} is already on line {first}. Keep one of the two."
                self.report.add(structure.DuplicateKey, key.location, message)
            else:
                own[key.text] = key, value
            previous = value
        return list((merged | own).values())

    def merge(self, value: Node) -> dict[str, tuple[Scalar, Node]]:
        merged: dict[str, tuple[Scalar, Node]] = {}
        for source in value.items if isinstance(value, Seq) else [value]:
            if not isinstance(source, Map):
                message = "'<<' merges mappings. Give it the alias of one, or quote it."
                self.report.fail(structure.WrongShape, source.location, message)
            merged = {key.text: (key, item) for key, item in source.pairs} | merged
        return merged

    def where(self, event: Any) -> Location:
        return Node(self.path, event.start_mark, event.end_mark).location


def _continues_number(previous: Node | None, key: Scalar) -> bool:
    """In `{a: 0,6}` YAML sees a second key, 6, where the writer meant a decimal comma."""
    return (
        isinstance(previous, Scalar)
        and previous.end.index + 1 == key.start.index
        and bool(_WHOLE.fullmatch(previous.text) and key.text.isdigit())
    )
