"""Reading value functions."""

from collections.abc import Collection, Sequence
from typing import Any, NoReturn

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Edit
from hani_catalog.diagnostics.report import Abandoned, attempt, each
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.negmas_yaml.fields import Fields
from hani_catalog.formats.negmas_yaml.records import Record, type_name
from hani_catalog.formats.negmas_yaml.space import read_issue
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar
from hani_catalog.formats.yaml.scalars import meant_number
from hani_catalog.formats.yaml.values import report_misread
from hani_catalog.model import Blend, Curve, Issue, Line, Table, Value, ValueFunction
from hani_catalog.model.issue import as_text, is_number
from hani_catalog.support.names import closest, listing, quote
from hani_catalog.support.numbers import affine_fun, yaml_number

_ARRAY_VALUES_PER_CALL = 50
"""How many values of a straight line cost as much as one call of a formula."""
_NORMALISING_SAMPLES = 1_000
"""At how many points NegMAS looks for the extremes of a function of a continuous issue."""


def unloadable_key(value: Value) -> bool:
    """NegMAS drops a table key that starts with an underscore, and takes `type` for a class."""
    return isinstance(value, str) and (value == "type" or value.startswith("_"))


class FunctionReader:
    """Reads one scenario's value functions. An issue without values is one that had errors of its own."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.report = fields.report
        self._work = 0

    def read(self, node: Node, issue: Issue) -> ValueFunction:
        if not isinstance(node, Map):
            advice = "Write one like {type: TableFun, mapping: {value: score}}, with a space after each colon."
            message = f"This is not a value function for {quote(issue.name)}. {advice}"
            self.report.fail(structure.WrongShape, node.location, message)
        if _is_bare_table(node):
            return self._table(node, issue)
        record = self.fields.record(node, types.FUNCTIONS)
        match record.type:
            case "TableFun":
                return self._table(self.fields.mapping(record["mapping"], "a score for each value"), issue)
            case "AggregatingFun" | "BiasedFun":
                function: ValueFunction = self._blend(record, issue)
            case "IdentityFun" | "LinearFun" | "AffineFun":
                function = self._line(record, issue)
            case _:
                function = self._curve(record, types.FUNCTIONS, 1)
                if record.type != "ConstFun":
                    self.require_numbers(record, [issue])
        if record.has_strays:
            raise Abandoned
        self._require_finite(record, function, issue)
        return function

    def read_joint(self, node: Node, issues: Sequence[Issue]) -> Curve:
        record = self.fields.record(node, types.JOINT_FUNCTIONS)
        curve = self._curve(record, types.JOINT_FUNCTIONS, len(issues))
        if record.type == "BilinearMultiFun":
            self.fields.expect_count(node, 2, len(issues), "variable", "issue")
        self.require_numbers(record, issues)
        return curve

    def require_numbers(self, record: Record, issues: Sequence[Issue]) -> None:
        for issue in issues:
            if not issue.values:
                raise Abandoned
            if not issue.is_numeric:
                word = next(value for value in issue.values if not is_number(value))
                message = f"{record.type} needs numbers, but {quote(issue.name)} has the value {quote(word)}."
                advice = "Use a TableFun, or check that the functions are in the order of the issues."
                self.report.fail(structure.UndefinedUtility, record.node.location, f"{message} {advice}")

    def spend(self, node: Node, calls: int) -> None:
        if self._work > limits.CURVE_WORK.most:
            raise Abandoned
        self._work += calls
        self.report.within(limits.CURVE_WORK, self._work, node.location, "Give the issue a step, or fewer values.")

    def _require_finite(self, record: Record, function: ValueFunction, issue: Issue) -> None:
        self.spend(record.node, _calls(function, len(issue.values)))
        if isinstance(function, Line):
            return
        with np.errstate(all="ignore"):
            defined = np.isfinite(function.tabulate(issue))
        if not defined.all():
            value = issue.values[int(defined.argmin())]
            message = f"{record.type} has no finite result where {quote(issue.name)} is {quote(value)}."
            self.report.fail(structure.UndefinedUtility, record.node.location, f"{message} Change its numbers.")

    def _table(self, node: Map, issue: Issue) -> Table:
        scores = attempt(self.fields.column, self.fields.number, [value for _, value in node.pairs])
        if not issue.values:
            raise Abandoned
        if issue.kind == "continuous":
            message = f"A table cannot cover the continuous issue {quote(issue.name)}. Use a formula such as AffineFun."
            self.report.fail(structure.MissingValue, node.location, message)
        finder = self.fields.finder(issue)
        rows: dict[int, int] = {}
        keys, surplus = [key for key, _ in node.pairs], []
        for row, key in enumerate(keys):
            if (position := finder.position(key)) is None:
                surplus.append(key)
            elif rows.setdefault(position, row) != row:
                message = f"{quote(key.text)} and {quote(keys[rows[position]].text)} are the same value. Keep one."
                self.report.fail(structure.DuplicateKey, key.location, message)
        report_misread(self.report, [(keys[row], issue.values[position]) for position, row in rows.items()])
        if len(rows) < len(issue.values):
            self._report_missing(node, issue, rows, surplus)
        if surplus:
            names = listing([quote(key.text) for key in surplus], "or")
            message = f"{quote(issue.name)} has no value {names}. Remove the entry, or add the value to the issue."
            self.report.add(structure.UnusedKey, surplus[0].location, message)
        if lost := [keys[row] for row in rows.values() if unloadable_key(keys[row].text)]:
            message = f"NegMAS cannot load a table with the key {quote(lost[0].text)}. Rename that value."
            self.report.add(structure.NegmasMisreads, lost[0].location, message)
        if scores is None:
            raise Abandoned
        return Table({issue.values[position]: scores[row] for position, row in rows.items()})

    def _report_missing(self, node: Map, issue: Issue, keys: Collection[int], surplus: list[Scalar]) -> NoReturn:
        first = [as_text(value) for i, value in enumerate(issue.values[: len(keys) + 50]) if i not in keys]
        count = len(issue.values) - len(keys)
        names = [*map(quote, first[:6]), *([f"{count - 6:,} more"] if count > 6 else [])]
        message = f"The table for {quote(issue.name)} has no score for {listing(names)}."
        where, advice = node.location, "Add a score for every value."
        if surplus and not keys:
            found = listing([quote(key.text) for key in surplus], most=4)
            advice = (
                f"It scores {found} instead: check the spelling, and that the tables follow the order of the issues."
            )
        elif surplus and (meant := closest(surplus[0].text, first, cutoff=0.6)):
            where, advice = surplus[0].location, f"Did you mean {quote(meant)} for {quote(surplus[0].text)}?"
        self.report.fail(structure.MissingValue, where, f"{message} {advice}")

    def _line(self, record: Record, issue: Issue) -> Line:
        numbers = dict(zip(record.entries, each(self.fields.number, record.entries.values()), strict=True))
        if record.type == "LinearFun" and numbers.keys() not in ({"slope"}, {"min_value", "max_value"}):
            message = "LinearFun needs either 'slope', or both 'min_value' and 'max_value'. Give one of the two forms."
            self.report.fail(structure.MissingKey, record.node.location, message)
        self.require_numbers(record, [issue])
        if "min_value" not in numbers:
            return Line(numbers.get("slope", 1.0), numbers.get("bias", 0.0))
        low, high = float(issue.numbers.min()), float(issue.numbers.max())
        if low == high and numbers["min_value"] != numbers["max_value"]:
            message = f"{quote(issue.name)} has one value, so no line runs across it. Use ConstFun."
            self.report.fail(structure.UndefinedUtility, record.node.location, message)
        slope = (numbers["max_value"] - numbers["min_value"]) / ((high - low) or 1.0)
        line = Line(slope, numbers["min_value"] - slope * low)
        if max(abs(line.slope), abs(line.bias)) > limits.MAGNITUDE.most:
            message = f"This line is too steep. {limits.MAGNITUDE.refusal()} Spread the issue's values further apart."
            self.report.fail(structure.BadNumber, record.node.location, message)
        self.report.add(
            structure.InterpolatedLine,
            record.node.location,
            f"NegMAS cannot load LinearFun with min_value and max_value. Write {affine_fun(line.slope, line.bias)}.",
            *_affine_edits(record, line),
        )
        return line

    def _blend(self, record: Record, issue: Issue) -> Blend:
        nodes = [record["fun"]] if "fun" in record else self.fields.items(record["funs"], "value functions")
        if not nodes:
            self.report.fail(structure.MissingKey, record["funs"].location, "List at least one value function.")
        functions = each(lambda node: self.read(node, issue), nodes)
        weights = (1.0,) * len(nodes)
        if "weights" in record:
            weights = self.fields.numbers(record["weights"], len(nodes), "function")
        blend = Blend(weights, functions, self.fields.optional(record, "bias", 0.0))
        over = read_issue(self.fields, record["issue"], 1) if "issue" in record else None
        if not self.fields.flag(record, "normalize", False):
            return blend
        if over is None:
            self.report.fail(structure.MissingKey, record.node.location, "'normalize' needs an 'issue'. Add it.")
        return self._normalised(record, blend, issue, over)

    def _normalised(self, record: Record, blend: Blend, issue: Issue, over: Issue) -> Blend:
        if over.values != issue.values and not (over.is_numeric and issue.is_numeric and _is_formula(blend)):
            message = f"A table is normalised over its own issue. Give the values of {quote(issue.name)} here."
            self.report.fail(structure.IssueMismatch, record["issue"].location, message)
        if record.type == "BiasedFun" and not isinstance(blend.functions[0], Line | Table):
            message = "NegMAS may fail, or use other bounds, when BiasedFun normalises a curve. Use AggregatingFun."
            self.report.add(structure.NegmasMisreads, record.node.location, message)
        if over.kind == "continuous":
            grid = np.linspace(over.numbers[0], over.numbers[-1], _NORMALISING_SAMPLES)
            over = Issue(over.name, over.kind, tuple(grid.tolist()))
        self._require_finite(record, blend, over)
        scores = blend.tabulate(over)
        scale = 1 / span if (span := float(np.ptp(scores))) > 1e-12 else 1.0
        weights = tuple(weight * scale for weight in blend.weights)
        return Blend(weights, blend.functions, (blend.bias - float(scores.min())) * scale)

    def _curve(self, record: Record, family: types.TypeFamily, variables: int) -> Curve:
        shapes = family.shapes(record.type)

        def argument(key: str) -> tuple[str, Any]:
            if shapes[key] == "number":
                return key, self.fields.number(record[key])
            if shapes[key] == "terms":
                return key, self.fields.terms(record[key], variables, "issue")
            if variables == 1:
                return key, self.fields.numbers(record[key])
            if key == "interactions":
                return key, self.fields.numbers(record[key], variables * (variables - 1) // 2, "pair")
            return key, self.fields.numbers(record[key], variables, "issue")

        curve = Curve(record.type, each(argument, sorted(record.entries)))
        try:
            _ = curve.formula
        except (ValueError, ArithmeticError, AssertionError) as error:
            message = f"NegMAS rejects this {record.type}: {str(error).rstrip('.')}. Change its numbers."
            self.report.fail(structure.BadNumber, record.node.location, message)
        return curve


def _calls(function: ValueFunction, values: int) -> int:
    """The cost of scoring that many values, in calls of a formula."""
    if isinstance(function, Blend):
        return sum(_calls(each, values) for each in function.functions)
    return values * function.terms if isinstance(function, Curve) else values // _ARRAY_VALUES_PER_CALL


def _is_formula(function: ValueFunction) -> bool:
    return all(map(_is_formula, function.functions)) if isinstance(function, Blend) else not isinstance(function, Table)


def _is_bare_table(node: Map) -> bool:
    """NegMAS takes a mapping with no type for a table; so do we, unless it is a function's keys."""
    written = node.get("type")
    if written is not None:
        return isinstance(written, Scalar) and meant_number(written.text) is not None
    is_function = any(
        not isinstance(value, Scalar) or type_name(value.text) in types.FUNCTIONS.types or key.text in types.LINE_KEYS
        for key, value in node.pairs
    )
    return not is_function


def _affine_edits(record: Record, line: Line) -> list[Edit]:
    """Edits that turn the three entries into AffineFun's, leaving their layout and comments."""
    node = record.node
    if any(not node.start.index <= key.start.index < node.end.index for key, _ in node.pairs):
        return []  # Merged in from a mapping that other issues may share.
    first, second = record.entries
    replacements = [
        (node.get("type"), "AffineFun"),
        (record.keys[first], "slope"),
        (record[first], yaml_number(line.slope)),
        (record.keys[second], "bias"),
        (record[second], yaml_number(line.bias)),
    ]
    return [old.replaced_by(new) for old, new in replacements if isinstance(old, Scalar)]
