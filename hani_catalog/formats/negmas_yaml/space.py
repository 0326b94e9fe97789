"""Reading the outcome space and its issues."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Abandoned, attempt, each
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.negmas_yaml.fields import Fields
from hani_catalog.formats.negmas_yaml.records import Record
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar
from hani_catalog.formats.yaml.scalars import literal, loads_as, meant, meant_number
from hani_catalog.formats.yaml.values import report_misread
from hani_catalog.model import Issue, Value
from hani_catalog.support.names import quote


@dataclass(frozen=True)
class Space:
    name: str
    issues: tuple[Issue, ...]
    subset: tuple[tuple[int, ...], ...] | None


def read_space(fields: Fields, node: Map) -> Space:
    report = fields.report
    record = fields.record(node, types.SPACES)
    items = fields.items(record["issues"], "issues")
    if not items:
        report.fail(structure.IssueValues, record["issues"].location, "There are no issues. Add at least one.")
    report.within(limits.ISSUES, len(items), record["issues"].location)
    issues: dict[str, Issue] = {}
    for position, item in enumerate(items, 1):
        issue = attempt(read_issue, fields, item, position) or Issue(_name_of(item, position), "categorical", ())
        if issue.name in issues:
            message = f"There is already an issue called {quote(issue.name)}. Rename one of them."
            report.add(structure.DuplicateIssue, item.location, message)
        issues[issue.name] = issue
    if len(issues) < len(items):
        raise Abandoned

    if record.type != "CartesianOutcomeSpace" and any(i.kind == "continuous" for i in issues.values()):
        written = fields.scalar(record.node.get("type") or node, "a type")
        if "outcomes" in record:
            report.fail(
                structure.IssueValues, written.location, "Listed outcomes need discrete issues. List the values."
            )
        message = "NegMAS allows no continuous issue in a discrete space. Write CartesianOutcomeSpace."
        report.add(structure.NegmasMisreads, written.location, message, written.replaced_by("CartesianOutcomeSpace"))
    listed = tuple(issues.values())
    subset = attempt(_subset, fields, record["outcomes"], listed) if "outcomes" in record else None
    return Space(attempt(fields.name, record) or "", listed, subset)


def _name_of(item: Node, position: int) -> str:
    name = item.get("name") if isinstance(item, Map) else None
    return name.text if isinstance(name, Scalar) and name.text else f"Issue {position}"


def read_issue(fields: Fields, node: Node, position: int) -> Issue:
    record = fields.record(node, types.ISSUES)
    name = fields.name(record)
    if not name:
        name = _name_of(node, position)
        message = "This issue has no name, so NegMAS would give it a random one. Add 'name'."
        fields.report.add(structure.Naming, node.location, message)
    match record.type:
        case "ContiguousIssue":
            return Issue(name, "range", _range(fields, record))
        case "ContinuousIssue":
            return Issue.continuous(name, *_bounds(fields, record["values"]))
        case "DiscreteCardinalIssue":
            return Issue(name, "cardinal", _listed(fields, record))
        case "DiscreteOrdinalIssue":
            return Issue(name, "ordinal", _listed(fields, record))
    return Issue(name, "categorical", _listed(fields, record))


def _range(fields: Fields, record: Record) -> range:
    report, node = fields.report, record["values"]
    to_list = "To list values, use DiscreteCardinalIssue."
    if isinstance(node, Scalar) and meant_number(node.text) is not None:
        numbers: tuple[int, ...] = (0, fields.whole(node) - 1)
    else:
        items = fields.items(node, "two bounds")
        fields.refuse_decimal_commas(items)
        if len(items) not in (2, 3):
            message = f"ContiguousIssue takes [low, high] or [low, high, step]. {to_list}"
            report.fail(structure.IssueValues, node.location, message)
        numbers = ()
        for item in items:
            numbers += (fields.whole(item, "For fractions, use DiscreteCardinalIssue or ContinuousIssue."),)
    low, high, step = (*numbers, 1)[:3]
    if len(numbers) == 3 and low < high < low + step:
        message = f"The third item is a step, so this issue has the one value {low}. {to_list}"
        report.fail(structure.IssueValues, node.location, message)
    if "step" in record and (given := fields.whole(record["step"])) != 1:
        if len(numbers) == 3:
            report.fail(structure.IssueValues, record["step"].location, "The step is given twice. Keep one.")
        step = given
    if low > high or step < 1:
        message = f"There are no values from {low} up to {high} in steps of {step}. Put the lower bound first, "
        report.fail(structure.IssueValues, node.location, message + f"and use a positive step. {to_list}")
    report.within(limits.VALUES, (high - low) // step + 1, node.location, "Add a step, or use ContinuousIssue.")
    return range(low, high + 1, step)


def _bounds(fields: Fields, node: Node) -> tuple[float, float]:
    bounds = fields.numbers(node)
    if len(bounds) != 2 or bounds[0] >= bounds[1]:
        message = "ContinuousIssue takes [low, high], with the lower bound first."
        fields.report.fail(structure.IssueValues, node.location, message)
    return bounds


def _listed(fields: Fields, record: Record) -> tuple[Value, ...]:
    report, node = fields.report, record["values"]
    items = each(lambda item: fields.scalar(item, "a value (quote it if it has ': ')"), fields.items(node, "values"))
    if not items:
        report.fail(structure.IssueValues, node.location, "This issue has no values. List at least one.")
    fields.refuse_decimal_commas(items)
    values: tuple[Value, ...]
    if record.type == "DiscreteCardinalIssue":
        values = _cardinal(fields, items)
    else:
        values = _words(fields, items)
        if record.type == "DiscreteOrdinalIssue" and len({type(value) for value in values}) > 1:
            message = "NegMAS needs ordinal values to be all of one kind. Make them so, or use CategoricalIssue."
            report.add(structure.NegmasMisreads, node.location, message)
    if len(set(values)) < len(values):
        _refuse_repeats(fields, items, values)
    return values


def _refuse_repeats(fields: Fields, items: Sequence[Scalar], values: Sequence[Value]) -> NoReturn:
    seen: dict[Value, Scalar] = {}
    for item, value in zip(items, values, strict=True):
        if value in seen:
            same = seen[value].text == item.text
            advice = "Remove one." if same else f"It equals {seen[value].text}; quote both if they differ."
            message = f"The value {quote(item.text)} is listed twice. {advice}"
            fields.report.add(structure.IssueValues, item.location, message)
        seen[value] = item
    raise Abandoned


def _cardinal(fields: Fields, items: Sequence[Scalar]) -> tuple[Value, ...]:
    for item in items:
        if meant_number(item.text.replace(",", "")) is None and not item.is_null:
            message = f"{quote(item.text)} is not a number. For words or amounts with units, use CategoricalIssue."
            fields.report.fail(structure.IssueValues, item.location, message)
    values = fields.column(fields.exact_number, items)
    if len({type(value) for value in values}) == 1:
        return values
    whole = [(item, value) for item, value in zip(items, values, strict=True) if isinstance(value, int)]
    fields.report.add(
        structure.NegmasMisreads,
        whole[0][0].location,
        f"NegMAS cannot mix whole numbers and decimals in one issue. Write {float(whole[0][1])}.",
        *(item.replaced_by(literal(float(value))) for item, value in whole if loads_as(item, value)),
    )
    return tuple(map(float, values))


def _words(fields: Fields, items: Sequence[Scalar]) -> tuple[Value, ...]:
    values = tuple(map(meant, items))
    for item, value in zip(items, values, strict=True):
        if item.plain and not item.text:
            fields.report.fail(structure.IssueValues, item.location, "This value is blank. Fill it in, or remove it.")
        if isinstance(value, float):
            fields.number(item)
        elif len(item.text) > limits.NAME.most:
            fields.report.within(limits.NAME, len(item.text), item.location, "Shorten it.")
    report_misread(fields.report, zip(items, values, strict=True))
    return values


def _subset(fields: Fields, node: Node, issues: Sequence[Issue]) -> tuple[tuple[int, ...], ...]:
    if not all(issue.values for issue in issues):
        raise Abandoned
    misread: list[tuple[Scalar, Value]] = []
    outcomes: dict[tuple[int, ...], Node] = {}

    def position(pair: tuple[Node, Issue]) -> int:
        cell, issue = fields.scalar(pair[0], "one of the issue's values"), pair[1]
        found = fields.finder(issue).require(fields.report, cell)
        misread.append((cell, issue.values[found]))
        return found

    def add(row: Node) -> None:
        cells = fields.items(row, "values")
        fields.expect_count(row, len(cells), len(issues), "value", "issue")
        if (outcome := each(position, zip(cells, issues, strict=True))) in outcomes:
            message = f"This outcome is already on line {outcomes[outcome].location.line}. Remove one."
            fields.report.fail(structure.IssueValues, row.location, message)
        outcomes[outcome] = row

    each(add, fields.items(node, "outcomes"))
    report_misread(fields.report, misread)
    if not outcomes:
        fields.report.fail(structure.IssueValues, node.location, "There are no outcomes. List at least one.")
    return tuple(outcomes)
