"""Parsing JSON, and reading its values with the path of keys that leads to each."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NoReturn

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.formats.common.text_values import EMPTY, TOO_DEEP, read_number
from hani_catalog.support.names import closest, quote, suggest

_UNUSED = "This key is not used, and GeniusWeb may reject it. Remove it."


class _Pairs(list[tuple[str, Any]]):
    """An object as it was written, repeated keys and all."""


@dataclass(frozen=True)
class Node:
    """A JSON value. Numbers are kept as their text."""

    report: Report
    location: Location
    value: Any
    path: str = "$"

    def has(self, key: str) -> bool:
        return isinstance(self.value, _Pairs) and any(name == key for name, _ in self.value)

    def members(self) -> dict[str, "Node"]:
        if not isinstance(self.value, _Pairs):
            self.fail(structure.WrongShape, "Write an object here, in {braces}.")
        members = {key: replace(self, value=value, path=self.path + _step(key)) for key, value in self.value}
        if len(members) < len(self.value):
            repeated = Counter(key for key, _ in self.value).most_common(1)[0][0]
            self.fail(structure.DuplicateKey, f"The key {quote(repeated)} is written twice. Keep one.")
        return members

    def record(self, *required: str, optional: tuple[str, ...] = (), unused: str = _UNUSED) -> dict[str, "Node"]:
        """An object with known keys. Those that are null are left out, and `unused` is said of any other."""
        members = self.members()
        for key, member in members.items():
            if key not in (known := required + optional):
                if closest(key, [name for name in known if name not in members]):
                    member.fail(structure.UnknownKey, f"This key is unknown. {suggest(key, known)}")
                member.add(structure.UnusedKey, unused)
        members = {key: member for key, member in members.items() if member.value is not None}
        if missing := [key for key in required if key not in members]:
            self.fail(structure.MissingKey, f"There is no {quote(missing[0])}. Add it.")
        return members

    def items(self) -> list["Node"]:
        if type(self.value) is not list:
            self.fail(structure.WrongShape, "Write a list here, in [brackets].")
        return [replace(self, value=value, path=f"{self.path}[{i}]") for i, value in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.fail(structure.WrongShape, "Write a word or a number here.")
        if len(self.value) > limits.NAME.most:
            self.fail(files.OverLimit, f"{limits.NAME.refusal(len(self.value))} Shorten it.")
        if self.value.encode(errors="replace").decode() != self.value:
            self.fail(files.Encoding, "This text has half of a \\u surrogate pair. Write the whole character.")
        return self.value

    def key(self, key: str) -> str:
        """One of this object's keys, checked as any other text is."""
        return replace(self, value=key).text()

    def number(self) -> float:
        return read_number(self.report, self.text(), self.location, self.path)

    def decimal(self) -> Decimal:
        return Decimal(repr(self.number()))

    def add(self, rule: type[Rule], message: str) -> None:
        self.report.add(rule, self.location, f"{self.path}: {message}")

    def fail(self, rule: type[Rule], message: str) -> NoReturn:
        self.report.fail(rule, self.location, f"{self.path}: {message}")


def _step(key: str) -> str:
    return f".{key}" if key.isidentifier() and len(key) < 60 else f"[{quote(key)}]"


def parse(report: Report, name: str) -> Node:
    text, where = report.text(name), report.locate(name)
    if not text.strip():
        report.fail(files.UnreadableFile, where, EMPTY)
    try:
        value = json.loads(text, object_pairs_hook=_Pairs, parse_float=str, parse_int=str, parse_constant=str)
    except json.JSONDecodeError as error:
        advice = "Look for a missing or extra comma, a comment, or quotes that are not straight and double."
        message = f"This is not well-formed JSON: {error.msg.removesuffix(' at')}. {advice}"
        report.fail(files.Syntax, report.locate(name, error.lineno, error.colno), message)
    except RecursionError:
        report.fail(files.OverLimit, where, TOO_DEEP)
    level, count = [value], 0
    for _ in range(limits.NESTING.most):
        lists = [item for item in level if isinstance(item, list)]
        level = [each[1] if isinstance(item, _Pairs) else each for item in lists for each in item]
        report.within(limits.NODES, count := count + len(level), where)
    if level:
        report.fail(files.OverLimit, where, TOO_DEEP)
    report.nodes += count
    return Node(report, where, value)
