"""Reading one node as a number, a list or a typed mapping, and saying what is wrong with it."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from hani_catalog import limits
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.reading import Abandoned, Report, each
from hani_catalog.formats.yaml_nodes import Map, Node, Scalar, Seq
from hani_catalog.formats.yaml_scalars import literal, loaded, loads_as, meant, meant_number
from hani_catalog.model.issue import is_number
from hani_catalog.rules import structure
from hani_catalog.wording import closest, counted, quote, suggest

Terms = tuple[tuple[float, tuple[int, ...]], ...]

_DECIMAL_COMMA = re.compile(r"[-+]?[0-9.]*(?:,[0-9]+)+")
_KNOWN_TYPES = {name for family in types.FAMILIES for name in family.types} | types.ALIASES.keys()


@dataclass(frozen=True)
class Record:
    """A mapping whose type is on the allow-list, and which has that type's required keys."""

    type: str
    node: Map
    entries: dict[str, Node]
    """Optional keys that are null are left out."""

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def __contains__(self, key: str) -> bool:
        return key in self.entries


def type_name(text: str) -> str:
    """A type without NegMAS's module path or snake case."""
    name = text.rpartition(".")[2] if text.startswith("negmas.") else text
    if name.islower() and "." not in name:
        squeezed = name.replace("_", "")
        return next((known for known in _KNOWN_TYPES if known.lower() == squeezed), name)
    return name


class Fields:
    """Reads the nodes of one folder's files."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._typed: set[Map] = set()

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
        if not loads_as(node, node.text):
            message = f"YAML reads the name {node.text} as {loaded(node)}. Put it in quotes."
            self.report.add(structure.UnquotedWord, node.location, message, node.replaced_by(literal(node.text)))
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
            message = f"{quote(node.text)} is too large. {limits.MAGNITUDE.refusal()} Use a smaller one."
            self.report.fail(structure.BadNumber, node.location, message)
        return value

    def _unusual_number(self, node: Scalar) -> int | float:
        value = meant_number(node.text)
        if value is None:
            self.report.fail(structure.BadNumber, node.location, _not_a_number(node))
        if not loads_as(node, value):
            theirs = loaded(node)
            reading = theirs if is_number(theirs) else "text"
            message = f"YAML reads {quote(node.text)} as {reading}, and so would NegMAS. Write {literal(value)}."
            self.report.add(structure.NumberAsText, node.location, message, node.replaced_by(literal(value)))
        return value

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
        return each(self.number, items)

    def refuse_decimal_commas(self, items: list[Node]) -> None:
        """In `[0,5, 0,2]` only the spacing shows that two numbers were meant, and not four."""
        tight = [(a, b) for a, b in pairwise(items) if b.start.index - a.end.index == 1]
        if tight and 2 * len(tight) <= len(items) and len(items) > 2 and all(map(_reads_as_one, tight)):
            first, second = tight[0]
            assert isinstance(first, Scalar) and isinstance(second, Scalar)
            advice = "Use a decimal point, no thousands separators, and a space after each comma in a list."
            message = f"The comma splits {first.text},{second.text} into two numbers. {advice}"
            self.report.fail(structure.BadNumber, first.location, message)

    def expect_count(self, node: Node, found: int, count: int, noun: str, per: str) -> None:
        if found != count:
            message = f"Found {counted(found, noun)} for {counted(count, per)}. Give one for each {per}, in order."
            self.report.fail(structure.IssueMismatch, node.location, message)

    def terms(self, node: Node, count: int, per: str) -> Terms:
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

    def record(self, node: Node, family: types.Family) -> Record:
        node = self.mapping(node, f"the {family.noun}")
        kind = self._type(node, family)
        if node in self._typed:
            message = "NegMAS drops the type of a mapping that an alias repeats. Write {<<: *anchor} at each repeat."
            self.report.add(structure.NegmasMisreads, node.location, message)
        self._typed.add(node)

        shapes = {**family.shared, **kind.optional, **kind.required}
        entries = {key.text: value for key, value in node.pairs if key.text in shapes}
        absent = [key for key in shapes if key not in entries]
        strays = [(k, v) for k, v in node.pairs if k.text not in shapes and k.text != "type" and k.text[:1] != "_"]
        each(lambda stray: self._stray_key(*stray, kind.name, absent), strays)
        for key, value in entries.items():
            if shapes[key] == "ignored":
                self._ignored(key, value)
        for key in kind.required:
            if key not in entries:
                self.report.fail(structure.MissingKey, node.location, f"{kind.name} needs '{key}'. Add it.")
        # A blank number may be one that its writer forgot, so it is read and refused.
        kept = {k: v for k, v in entries.items() if k in kind.required or shapes[k] == "number" or not v.is_null}
        return Record(kind.name, node, kept)

    def _type(self, node: Map, family: types.Family) -> types.Type:
        written = node.get("type")
        if written is None or written.is_null:
            typo = closest("type", (key.text for key, _ in node.pairs if key.text != "type"))
            advice = f"Write 'type' for {quote(typo)}." if typo else f"Add one, such as {next(iter(family.types))}."
            where = node.key(typo).location if typo else node.location
            self.report.fail(structure.MissingKey, where, f"This {family.noun} has no 'type'. {advice}")
        written = self.scalar(written, "a type's name")
        name = type_name(written.text)
        kind = family.types.get(types.ALIASES.get(name, name))
        if kind is None:
            self._refuse_type(written, name, family)
        elif name == types.HANI2_SPACE or (written.text.islower() and "_" not in written.text):
            message = f"NegMAS 0.16 does not know the type {written.text}. Write {kind.name}, which means the same."
            self.report.add(structure.NegmasMisreads, written.location, message, written.replaced_by(kind.name))
        assert kind is not None
        return kind

    def _refuse_type(self, node: Scalar, name: str, family: types.Family) -> None:
        where, instead = node.location, f"Use a plain {family.noun}, such as {next(iter(family.types))}."
        if name in types.CODE_TYPES:
            self.report.fail(structure.NotData, where, f"{name} {types.CODE_TYPES[name]}. {instead}")
        if name in types.UNUSABLE_TYPES:
            self.report.fail(structure.UnknownType, where, f"{name} {types.UNUSABLE_TYPES[name]}. {instead}")
        if "." in name or "(" in name:
            message = f"The type {quote(name)} names code, which is never imported or run. {instead}"
            self.report.fail(structure.NotData, where, message)
        message = f"{quote(name)} is not a type of {family.noun}. {suggest(name, family.types)}"
        self.report.fail(structure.UnknownType, where, message)

    def _stray_key(self, key: Scalar, value: Node, kind: str, absent: list[str]) -> None:
        message = f"{kind} has no key {quote(key.text)}."
        if meant_key := closest(key.text, absent):
            self.report.fail(structure.UnknownKey, key.location, f"{message} Did you mean '{meant_key}'?")
        is_remark = isinstance(value, Scalar) and not value.is_null and meant_number(value.text) is None
        if not is_remark and kind not in types.ISSUES.types:
            self.report.fail(structure.UnknownKey, key.location, f"{message} Remove it, or check its indentation.")
        self._ignored(key.text, value)
        self.report.add(structure.UnusedKey, key.location, f"{message} Remove it, or move it to _info.yaml.")

    def _ignored(self, key: str, node: Node) -> None:
        """NegMAS builds every typed mapping that it meets, even under a key that nothing uses."""
        if key == "constraints" and not (node.is_null or (isinstance(node, Seq) and not node.items)):
            message = "Constraints are code, which is never run. List the allowed outcomes in a "
            self.report.fail(structure.NotData, node.location, message + "SubsetCartesianOutcomeSpace.")
        if isinstance(node, Seq):
            each(lambda item: self._ignored("", item), node.items)
        elif isinstance(node, Map):
            written = node.get("type")
            if written and not (isinstance(written, Scalar) and type_name(written.text) in _KNOWN_TYPES):
                self.report.add(structure.NotData, written.location, "NegMAS would run this type as code. Remove it.")
                raise Abandoned
            each(lambda pair: self._ignored("", pair[1]), node.pairs)


def _reads_as_one(pair: tuple[Node, Node]) -> bool:
    return all(isinstance(node, Scalar) and node.text.lstrip("-").isdigit() for node in pair)


def _not_a_number(node: Scalar) -> str:
    if node.is_null:
        return "The number is missing. Fill it in."
    if _DECIMAL_COMMA.fullmatch(node.text):
        return f"{quote(node.text)} has a comma. Use a decimal point, and no thousands separators."
    if node.text.endswith("%"):
        return f"{quote(node.text)} is a percentage. Write it as a fraction, such as 0.25 for 25%."
    return f"{quote(node.text)} is not a number. Write one in plain digits, such as 0.25."
