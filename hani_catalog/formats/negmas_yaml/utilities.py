"""Reading utility functions."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Abandoned, Report, attempt, each
from hani_catalog.diagnostics.rules import preferences, structure
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.negmas_yaml.functions import FunctionReader, unloadable_key
from hani_catalog.formats.negmas_yaml.records import Record
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.formats.yaml.scalars import literal, loads_as, meant, meant_number
from hani_catalog.formats.yaml.values import report_misread
from hani_catalog.model import (
    Additive,
    Box,
    Boxes,
    Constant,
    Factor,
    Interval,
    Issue,
    Line,
    OneOf,
    Polynomial,
    Utility,
    ValueFunction,
    WeightedSum,
)
from hani_catalog.model.issue import is_number
from hani_catalog.support.names import Names, listing, quote, suggest


class UtilityReader:
    """Reads the utility function in one party's file."""

    def __init__(self, functions: FunctionReader, issues: Sequence[Issue] | None, stem: str, top: Node) -> None:
        self.functions, self.fields, self.report = functions, functions.fields, functions.report
        self.known_issues, self.stem, self.top = issues, stem, top

    @property
    def issues(self) -> Sequence[Issue]:
        if self.known_issues is None:
            raise Abandoned
        return self.known_issues

    def read(self, record: Record, whole: bool = True) -> Utility:
        """`whole` is false for a summand, whose weights and scores may be on any scale."""
        match record.type:
            case "LinearAdditiveUtilityFunction":
                return self._additive(record, whole)
            case "AffineUtilityFunction" | "LinearUtilityFunction":
                return self._affine(record)
            case "ConstUtilityFunction":
                return Constant(self.fields.number(record["value"]))
            case "WeightedUtilityFunction":
                return self._weighted(record)
            case "HyperRectangleUtilityFunction":
                return self._boxes(record)
            case "GLAUtilityFunction" | "PAUtilityFunction" | "GPAUtilityFunction":
                return self._polynomial(record)
            case _:
                message = "A discount applies to a party's whole utility. Move it outside the WeightedUtilityFunction."
                self.report.fail(structure.UnknownType, record.node.location, message)

    def _bias(self, record: Record) -> float:
        return self.fields.optional(record, "bias", 0.0)

    def _additive(self, record: Record, whole: bool) -> Additive:
        weights = attempt(self._weights, record, 1.0)
        if record.has_strays and "weights" not in record:
            weights = None  # The unknown key may be a misspelling of the missing one.
        if whole and weights and (fault := preferences.Weights.fault(weights)):
            where = record.keys["weights"] if "weights" in record else record.node
            prefix = "" if "weights" in record else "Without 'weights', each is 1. "
            self.report.add(preferences.Weights, where.location, prefix + fault)
        functions = self._value_functions(record, whole)
        if weights is None:
            raise Abandoned
        return Additive(weights, functions, self._bias(record))

    def _affine(self, record: Record) -> Additive:
        weights = self._weights(record, 1 / len(self.issues))
        self.functions.require_numbers(record, self.issues)
        bias = self._bias(record)
        if bias and record.type == "LinearUtilityFunction":
            message = "LinearUtilityFunction ignores 'bias'. Remove it, or use AffineUtilityFunction."
            self.report.add(structure.UnusedKey, record["bias"].location, message)
            bias = 0.0
        return Additive(weights, (Line(1.0),) * len(weights), bias)

    def _weights(self, record: Record, default: float) -> tuple[float, ...]:
        if "weights" not in record:
            return (default,) * len(self.issues)
        if isinstance(node := record["weights"], Seq):
            self.fields.refuse_decimal_commas(node.items)
        return self.fields.column(self.fields.number, self._per_issue(record, "weights", "weight"))

    def _value_functions(self, record: Record, whole: bool) -> tuple[ValueFunction, ...]:
        nodes = self._per_issue(record, "values", "value function")
        issues = self.known_issues or [Issue("its issue", "categorical", ())] * len(nodes)
        if whole:
            self.report.places.update({("function", self.stem, i): node.location for i, node in enumerate(nodes)})
        return each(lambda pair: self.functions.read(*pair), zip(nodes, issues, strict=True))

    def _per_issue(self, record: Record, key: str, noun: str) -> list[Node]:
        """The entries of a list in issue order, or of a mapping by issue name."""
        node = record[key]
        if not isinstance(node, Map):
            items = self.fields.items(node, f"{noun}s")
            if self.known_issues is not None:
                self.fields.expect_count(record.keys[key], len(items), len(self.issues), noun, "issue")
            return items
        if self.known_issues is None:
            return [value for _, value in node.pairs]
        positions = each(lambda pair: self._named(pair[0]), node.pairs)
        self._refuse_repeats(node, positions)
        self._warn_of_names(record, node, list(zip((key for key, _ in node.pairs), positions, strict=True)))
        by_position = {i: value for i, (_, value) in zip(positions, node.pairs, strict=True)}
        if missing := [quote(issue.name) for i, issue in enumerate(self.issues) if i not in by_position]:
            message = f"There is no {noun} for {listing(missing)}. Give one for each issue."
            self.report.fail(structure.IssueMismatch, node.location, message)
        if lost := [key for key, _ in node.pairs if unloadable_key(key.text)]:
            message = f"NegMAS cannot look an issue up by the name {quote(lost[0].text)}. Use a list, in issue order."
            self.report.add(structure.NegmasMisreads, lost[0].location, message)
        return [by_position[i] for i in range(len(positions))]

    def _refuse_repeats(self, node: Node, positions: Sequence[int]) -> None:
        if len(set(positions)) < len(positions):
            self.report.fail(structure.DuplicateKey, node.location, "Two of these keys name the same issue. Keep one.")

    @cached_property
    def _names(self) -> Names:
        return Names(issue.name for issue in self.issues)

    def _named(self, key: Scalar) -> int:
        if (name := self._names.match(key.text)) is None:
            message = f"There is no issue {quote(key.text)}. {suggest(key.text, self._names.positions)}"
            self.report.fail(structure.IssueMismatch, key.location, message)
        return self._names.positions[name]

    def _warn_of_names(self, record: Record, node: Node, named: Sequence[tuple[Scalar, int]]) -> None:
        if named and record.node is not self.top:
            message = "Inside another function, NegMAS cannot look issues up by name. Go by their order."
            self.report.add(structure.NegmasMisreads, node.location, message)
        elif wrong := [(key, self.issues[i].name) for key, i in named if not loads_as(key, self.issues[i].name)]:
            key, spellings = wrong[0][0], listing([literal(name) for _, name in wrong], most=4)
            message = f"NegMAS would not take {quote(key.text)} for the issue's name. Write {spellings}."
            repairs = (key.replaced_by(literal(name)) for key, name in wrong)
            self.report.add(structure.KeySpelling, key.location, message, *repairs)

    def _issue_reference(self, node: Node) -> int:
        """An issue given by its position, from 0, or by its name."""
        node = self.fields.scalar(node, "an issue's position or name")
        position = meant(node)
        if type(position) is not int:
            return self._named(node)
        if not 0 <= position < len(self.issues):
            message = f"There is no issue {position}. Count them from 0 to {len(self.issues) - 1}."
            self.report.fail(structure.IssueMismatch, node.location, message)
        return position

    def _weighted(self, record: Record) -> WeightedSum:
        nodes = self.fields.items(record["ufuns"], "utility functions")
        if not nodes:
            self.report.fail(structure.MissingKey, record["ufuns"].location, "List at least one utility function.")
        self.report.within(limits.TERMS, len(nodes), record["ufuns"].location)
        self.functions.spend(record["ufuns"], len(nodes) * sum(len(issue.values) for issue in self.issues) // 10)
        utilities = each(lambda node: self.read(self.fields.record(node, types.UTILITIES), whole=False), nodes)
        return WeightedSum(self._scales(record, len(nodes), "function"), utilities)

    def _scales(self, record: Record, count: int, per: str) -> tuple[float, ...]:
        return self.fields.numbers(record["weights"], count, per) if "weights" in record else (1.0,) * count

    def _boxes(self, record: Record) -> Boxes:
        nodes = self.fields.items(record["outcome_ranges"], "boxes")
        utilities = attempt(self.fields.numbers, record["utilities"], len(nodes), "range")
        weights = attempt(self._scales, record, len(nodes), "range")
        conditions = each(self._conditions, nodes)
        if utilities is None or weights is None:
            raise Abandoned
        boxes = zip(conditions, utilities, weights, strict=True)
        return Boxes(tuple(Box(box, utility * weight) for box, utility, weight in boxes), self._bias(record))

    def _conditions(self, node: Node) -> tuple[tuple[int, Interval | OneOf], ...]:
        if node.is_null:
            return ()
        pairs = self.fields.mapping(node, "a condition for each issue's position").pairs
        positions = each(lambda pair: self._issue_reference(pair[0]), pairs)
        self._refuse_repeats(node, positions)
        named = [(key, i) for (key, _), i in zip(pairs, positions, strict=True) if not loads_as(key, i)]
        if named:
            message = "NegMAS needs a box's issues by position, from 0, and gives NaN for names."
            repairs = (key.replaced_by(str(i)) for key, i in named)
            self.report.add(structure.NegmasMisreads, named[0][0].location, f"{message} Write {named[0][1]}.", *repairs)
        specs = zip(positions, (spec for _, spec in pairs), strict=True)
        return each(lambda pair: (pair[0], read_condition(self.functions, pair[1], self.issues[pair[0]])), specs)

    def _polynomial(self, record: Record) -> Polynomial:
        if "values" in record:
            functions = self._value_functions(record, whole=False)
            factors = tuple(Factor((i,), function) for i, function in enumerate(functions))
        else:
            nodes = self.fields.items(record["factors"], "factors")
            self.report.within(limits.TERMS, len(nodes), record["factors"].location)
            weighted = each(lambda node: self._factor(record, node), nodes)
            factors, weights = tuple(factor for factor, _ in weighted), [weight for _, weight in weighted]
        if "terms" in record:
            terms = self.fields.terms(record["terms"], len(factors), "factor")
        else:
            self.functions.spend(record.node, len(weights) ** 2 // 10)
            terms = tuple((w, (0,) * i + (1,) + (0,) * (len(weights) - i - 1)) for i, w in enumerate(weights))
        sizes = [len(self.issues[factor.issues[0]].values) for factor in factors]
        self.functions.spend(record.node, len(terms) * max(sizes, default=0) // 10)
        return Polynomial(factors, terms, self._bias(record))

    def _factor(self, record: Record, node: Node) -> tuple[Factor, float]:
        items = self.fields.items(node, "issues and their function")
        parts = ["issues", "function"] if "terms" in record else ["issues", "function", "weight"]
        if len(items) != len(parts):
            self.report.fail(structure.WrongShape, node.location, f"Write a factor as [{', '.join(parts)}].")
        references = self.fields.items(items[0], "issues")
        positions = each(self._issue_reference, references)
        if not positions:
            self.report.fail(structure.IssueMismatch, items[0].location, "Name at least one issue.")
        cited = zip(references, positions, strict=True)
        named = [(item, i) for item, i in cited if isinstance(item, Scalar) and not loads_as(item, i)]
        self._warn_of_names(record, items[0], named)
        issues = [self.issues[i] for i in positions]
        function = (
            self.functions.read_joint(items[1], issues) if issues[1:] else self.functions.read(items[1], issues[0])
        )
        return Factor(positions, function), self.fields.number(items[2]) if items[2:] else 1.0


def read_condition(functions: FunctionReader, node: Node, issue: Issue) -> Interval | OneOf:
    """Two numbers are an open interval, any other list is a choice, and a single value is itself."""
    if not issue.values:
        raise Abandoned
    condition = _condition(functions, node, issue)
    if isinstance(condition, Interval) and issue.kind != "continuous" and not condition.holds(issue).any():
        advice = "Widen it, or repeat one number to make it a list of values."
        message = f"An interval leaves out its ends, so this holds no value of {quote(issue.name)}. {advice}"
        functions.report.add(structure.UnusedKey, node.location, message)
    return condition


def _check_pair(report: Report, node: Node, pair: list[Scalar], issue: Issue) -> None:
    """NegMAS takes any two numbers or booleans for an interval, whatever the issue."""
    if all(is_number(meant(item)) for item in pair):
        message = f"Two numbers are an interval, but {quote(issue.name)} is not numeric. Repeat one to list them."
        report.fail(structure.IssueMismatch, node.location, message)
    if all(isinstance(meant(item), bool) for item in pair):
        message = "NegMAS takes two booleans for an interval. Remove the condition, or repeat one of them."
        report.add(structure.NegmasMisreads, node.location, message)


def _condition(functions: FunctionReader, node: Node, issue: Issue) -> Interval | OneOf:
    fields, report = functions.fields, functions.report
    functions.spend(node, len(issue.values) // (50 if issue.is_numeric else 5))
    items = node.items if isinstance(node, Seq) else [node]
    scalars = [item for item in items if isinstance(item, Scalar)]
    if len(items) == len(scalars) == 2:
        if issue.is_numeric and all(meant_number(item.text) is not None for item in scalars):
            low, high = fields.column(fields.number, items)
            return Interval(low, high, closed=False)
        _check_pair(report, node, scalars, issue)
    if issue.is_numeric and len(scalars) == len(items):
        return OneOf(fields.column(fields.exact_number, items))
    if issue.kind == "continuous":
        message = "On a continuous issue, give each box one interval, as [low, high]."
        report.fail(structure.WrongShape, node.location, message)
    holds = np.zeros(len(issue.values), dtype=bool)
    readings = []
    for item in items:
        if isinstance(item, Seq):
            holds |= _condition(functions, item, issue).holds(issue)
        else:
            item = fields.scalar(item, "one of the issue's values")
            position = fields.finder(issue).require(report, item)
            holds[position] = True
            readings.append((item, issue.values[position]))
    report_misread(report, readings)
    return OneOf(tuple(issue.values[i] for i in np.flatnonzero(holds).tolist()))
