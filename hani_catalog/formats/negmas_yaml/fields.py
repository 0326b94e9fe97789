"""Reading one node as a number, a list or a typed mapping, and saying what is wrong with it."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Report, each
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.negmas_yaml.records import Record, read_record
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.formats.yaml.scalars import literal, loaded, loads_as, meant, meant_number
from hani_catalog.formats.yaml.values import ValueFinder, report_misread
from hani_catalog.model import Issue
from hani_catalog.model.issue import is_number
from hani_catalog.support.names import listing, quote
from hani_catalog.support.numbers import counted

PolynomialTerms = tuple[tuple[float, tuple[int, ...]], ...]
T = TypeVar("T")

_DECIMAL_COMMA = re.compile(r"[-+]?[0-9.]*(?:,[0-9]+)+")
_SPLIT_NUMBER = re.compile(r"[-$€£¥]?[0-9]+,[0-9]+(?: .*)?")


class Fields:
    """Reads the nodes of one folder's files."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._typed: set[Map] = set()
        self._finders: dict[int, ValueFinder] = {}
        self._misread: list[tuple[Scalar, int | float]] | None = None

    def scalar(self, node: Node, what: str) -> Scalar:
        if not isinstance(node, Scalar):
            self.report.fail(structure.WrongShape, node.location, f"Write {what} here, not a list or mapping.")
        return node

    def items(self, node: Node, what: str) -> list[Node]:
        if not isinstance(node, Seq):
            message = f"Write a list of {what} here, in [brackets] or with '- ' before each."
            self.report.fail(structure.WrongShape, node.location, message)
        return node.items

    def mapping(self, node: Node, what: str) -> Map:
        if not isinstance(node, Map):
            message = f"Write {what} here, as 'key: value' pairs with a space after each colon."
            self.report.fail(structure.WrongShape, node.location, message)
        return node

    def name(self, record: Record) -> str:
        if "name" not in record:
            return ""
        node = self.scalar(record["name"], "a name")
        self.report.within(limits.NAME, len(node.text), node.location, "Shorten it.")
        report_misread(self.report, [(node, node.text)])
        return node.text

    def flag(self, record: Record, key: str, default: bool) -> bool:
        if key not in record:
            return default
        node = self.scalar(record[key], "true or false")
        if not isinstance(value := loaded(node), bool):
            self.report.fail(structure.WrongShape, node.location, f"Write true or false for '{key}'.")
        return value

    def exact_number(self, node: Node, infinite: bool = False) -> int | float:
        """A number, left whole if it was typed so."""
        node = self.scalar(node, "a number")
        value = meant(node)
        if isinstance(value, str | bool):
            value = self._unusual_number(node)
        if abs(value) > limits.MAGNITUDE.most and not (infinite and math.isinf(value)):
            fault = "is not finite." if math.isinf(value) else f"is too large. {limits.MAGNITUDE.refusal()}"
            message = f"{quote(node.text)} {fault} Use a smaller number."
            self.report.fail(structure.BadNumber, node.location, message)
        return value

    def _unusual_number(self, node: Scalar) -> int | float:
        value = meant_number(node.text)
        if value is None:
            self.report.fail(structure.BadNumber, node.location, _not_a_number(node))
        if not loads_as(node, value):
            if self._misread is None:
                self._report_as_text([(node, value)])
            else:
                self._misread.append((node, value))
        return value

    def _report_as_text(self, misread: Sequence[tuple[Scalar, int | float]]) -> None:
        node = misread[0][0]
        reading = theirs if is_number(theirs := loaded(node)) else "text"
        spellings = listing([literal(value) for _, value in misread], most=4)
        message = f"YAML reads {quote(node.text)} as {reading}, and so would NegMAS. Write {spellings}."
        repairs = (node.replaced_by(literal(value)) for node, value in misread)
        self.report.add(structure.NumberAsText, node.location, message, *repairs)

    def column(self, read: Callable[[Node], T], nodes: Iterable[Node]) -> tuple[T, ...]:
        """The numbers of one list or table, with one warning for all that YAML would misread."""
        misread: list[tuple[Scalar, int | float]] = []
        self._misread = misread
        try:
            return each(read, nodes)
        finally:
            self._misread = None
            if misread:
                self._report_as_text(misread)

    def finder(self, issue: Issue) -> ValueFinder:
        # By identity, because hashing an issue reads all its values.
        return self._finders.get(id(issue)) or self._finders.setdefault(id(issue), ValueFinder(issue))

    def number(self, node: Node) -> float:
        return float(self.exact_number(node))

    def optional(self, record: Record, key: str, default: float) -> float:
        return self.number(record[key]) if key in record else default

    def whole(self, node: Node, advice: str = "") -> int:
        value = self.exact_number(node)
        assert isinstance(node, Scalar)
        if value != int(value):
            self.report.fail(structure.BadNumber, node.location, f"Write a whole number, not {value}. {advice}".strip())
        if isinstance(value, float) and loads_as(node, value):
            message = f"NegMAS needs a whole number here. Write {int(value)}."
            self.report.add(structure.NegmasMisreads, node.location, message, node.replaced_by(str(int(value))))
        return int(value)

    def numbers(self, node: Node, count: int | None = None, per: str = "") -> tuple[float, ...]:
        items = self.items(node, "numbers")
        self.report.within(limits.TERMS, len(items), node.location)
        self.refuse_decimal_commas(items)
        if count is not None:
            self.expect_count(node, len(items), count, "number", per)
        return self.column(self.number, items)

    def refuse_decimal_commas(self, items: Sequence[Node]) -> None:
        """In `[0,5, 0,2]` only the spacing shows that two numbers were meant, and not four."""
        tight = [(a, b) for a, b in pairwise(items) if b.start.index - a.end.index == 1]
        if tight and 2 * len(tight) <= len(items) > 2 and all(_SPLIT_NUMBER.fullmatch(_joined(*t)) for t in tight):
            advice = "Use a decimal point, no thousands separators, and a space after each comma in a list."
            message = f"The comma splits {_joined(*tight[0])[:40]} in two. {advice}"
            self.report.fail(structure.BadNumber, tight[0][0].location, message)

    def expect_count(self, node: Node, found: int, count: int, noun: str, per: str) -> None:
        if found != count:
            message = f"Found {counted(found, noun)} for {counted(count, per)}. Give one for each {per}, in order."
            self.report.fail(structure.IssueMismatch, node.location, message)

    def terms(self, node: Node, count: int, per: str) -> PolynomialTerms:
        def term(item: Node) -> tuple[float, tuple[int, ...]]:
            pair = self.items(item, "a coefficient and its powers")
            if len(pair) != 2:
                self.report.fail(structure.WrongShape, item.location, "Write a term as [coefficient, [powers]].")
            powers = each(self.whole, self.items(pair[1], "powers"))
            self.expect_count(pair[1], len(powers), count, "power", per)
            self.report.within(limits.EXPONENT, max(map(abs, powers), default=0), pair[1].location, "Lower it.")
            return self.number(pair[0]), powers

        items = self.items(node, "terms")
        self.report.within(limits.TERMS, len(items), node.location)
        return each(term, items)

    def record(self, node: Node, family: types.TypeFamily) -> Record:
        node = self.mapping(node, f"the {family.noun}")
        if node in self._typed:
            message = "NegMAS drops the type of a mapping that an alias repeats. Write {<<: *anchor} at each repeat."
            self.report.add(structure.NegmasMisreads, node.location, message)
        self._typed.add(node)
        return read_record(self.report, node, family)


def _joined(first: Node, second: Node) -> str:
    return ",".join(node.text if isinstance(node, Scalar) else "" for node in (first, second))


def _not_a_number(node: Scalar) -> str:
    if node.is_null:
        return "The number is missing. Fill it in."
    if _DECIMAL_COMMA.fullmatch(node.text):
        return f"{quote(node.text)} has a comma. Use a decimal point, and no thousands separators."
    if node.text.endswith("%"):
        return f"{quote(node.text)} is a percentage. Write it as a fraction, such as 0.25 for 25%."
    if node.text.startswith(("“", "‘", "„")):
        return f"{quote(node.text)} is in curly quotes. Remove them."
    return f"{quote(node.text)} is not a number. Write one in plain digits, such as 0.25."
