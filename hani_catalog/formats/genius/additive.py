"""Reading an additive profile, as Genius 10 evaluates it."""

import math

from hani_catalog.diagnostics.report import each
from hani_catalog.diagnostics.rules import files, genius_files, preferences, structure
from hani_catalog.formats.common.text_values import check_scored
from hani_catalog.formats.genius.domain import TYPES, Domain, integer_bounds, type_of
from hani_catalog.formats.genius.elements import Element
from hani_catalog.model import Additive, Curve, Issue, Line, Table, ValueFunction
from hani_catalog.support.names import listing, quote

_NEGLIGIBLE = 1e-5
"""Genius scores a whole issue 0 if its largest evaluation is below this."""
_ROUNDING = 1e-12


def read_additive(root: Element, domain: Domain) -> Additive:
    found: dict[int, tuple[Element, Element | None]] = {}
    for level in (root, *root.descendants("objective")):
        if level is not root:
            level.expect("objective", "issue", "weight", "reservation", "discount_factor")
        _gather(level, domain, found)
    if missing := [f"{quote(issue.name)} (index {index})" for index, issue in domain.items() if index not in found]:
        message = f"This profile does not score {listing(missing)}. Genius matches issues by index: add an <issue>."
        root.fail(structure.IssueMismatch, message)

    def weight(index: int) -> float:
        element, written = found[index]
        if written is None:
            message = f'This issue has no weight. Add <weight index="{index}" value="…"/> beside it.'
            element.fail(structure.IssueMismatch, message)
        return written.number("value")

    def term(index: int) -> tuple[float, ValueFunction]:
        return weight(index), _function(found[index][0], domain[index])

    weights, functions = zip(*each(term, domain), strict=True)
    if fault := preferences.Weights.fault(weights):
        next(root.descendants("weight")).add(preferences.Weights, fault)
    return Additive(weights, functions)


def _gather(level: Element, domain: Domain, found: dict[int, tuple[Element, Element | None]]) -> None:
    """Pair each issue with its weight, which must be its sibling."""
    weights: dict[int, Element] = {}
    for element in level.children("weight"):
        if (earlier := weights.setdefault(index := element.whole("index"), element)) is not element:
            earlier.add(structure.UnusedKey, f"Genius uses the later weight for index {index}. Remove one.")
            weights[index] = element
    for element in level.children("issue"):
        index = element.whole("index")
        if index in found:
            element.fail(structure.DuplicateIssue, f"Another issue has the index {index}. Give each its own.")
        found[index] = element, weights.pop(index, None)
        if index not in domain:
            element.add(structure.UnusedKey, f"The domain has no issue with the index {index}. Remove this one.")
        elif (name := element.get("name")) and not _is_called(domain[index], name, index):
            message = f"Index {index} is {quote(domain[index].name)} in the domain, and so scores that issue."
            element.add(genius_files.IssueIndex, f"{message} Correct the index, or the name {quote(name)}.")
    objectives = {element.get("index") for element in level.children("objective")}
    for index, element in weights.items():
        if str(index) not in objectives:
            element.add(structure.UnusedKey, f"No issue beside this weight has the index {index}. Remove it.")
        elif element.number("value") != 1:
            message = "Genius ignores the weight of an objective. Multiply it into the weights of its issues."
            element.add(structure.UnusedKey, message)


def _is_called(issue: Issue, name: str, index: int) -> bool:
    return issue.name in (name, f"{name} ({index})")


def _function(element: Element, issue: Issue) -> ValueFunction:
    kind = type_of(element)
    element.expect("item", "range", "evaluator")
    if kind == "discrete" and issue.kind == "range" and len(element.children("item")) >= len(issue.values):
        message = "NegMAS exports a table for an integer issue, which Genius cannot use. Make the domain's discrete."
        element.add(genius_files.GeniusMisreads, message)
    elif kind != TYPES[issue.kind]:
        message = f'{quote(issue.name)} is {TYPES[issue.kind]} in the domain. Write type="{TYPES[issue.kind]}".'
        element.fail(structure.IssueMismatch, message)
    if kind == "discrete":
        return _table(element, issue)
    if kind == "integer" and not element.children("evaluator"):
        element.add(structure.UnusedKey, "Without an <evaluator>, Genius scores every value 0. Add one.")
        return Line(0.0)
    evaluator = element.child("evaluator")
    if kind == "integer":
        if evaluator.get("slope") is not None or evaluator.get("parameter0") is None:
            # Genius counts from the profile's own lower bound, even where the domain has another.
            slope, start = evaluator.number("slope"), integer_bounds(element)[0]
            return _clipped(slope, evaluator.number("offset") - slope * start, issue)
        message = "Only old versions of Genius read an integer issue's parameters. Write slope and offset."
        evaluator.add(genius_files.GeniusMisreads, message)
    return _formula(evaluator, issue)


def _table(element: Element, issue: Issue) -> Table:
    evaluations: dict[str, float] = {}

    def add(item: Element) -> None:
        value = item.text("value")
        if item.get("evaluation") not in (None, "null"):
            if value in evaluations:
                item.add(
                    genius_files.RepeatedValue, f"{quote(value)} is scored twice, and this one counts. Remove one."
                )
            evaluations[value] = item.number("evaluation")

    each(add, element.children("item"))
    values = [str(value) for value in issue.values]
    check_scored(element.report, values, evaluations, element.location, f"The issue {quote(issue.name)}")
    largest = max(evaluations.values())  # The largest evaluation counts even if the domain lacks its value.
    return Table({v: evaluations[str(v)] / largest if largest >= _NEGLIGIBLE else 0.0 for v in issue.values})


def _formula(evaluator: Element, issue: Issue) -> ValueFunction:
    match shape := evaluator.text("ftype").lower():
        case "linear":
            return _clipped(evaluator.number("parameter1"), evaluator.number("parameter0"), issue)
        case "constant":
            return Line(0.0, evaluator.number("parameter0"))
        case "triangular":
            start, end, peak = (evaluator.number(f"parameter{i}") for i in range(3))
            if not start <= peak <= end or start == end:
                message = "parameter0, parameter1 and parameter2 are a triangle's start, end and peak."
                evaluator.fail(structure.BadNumber, f"{message} Put the peak between the others.")
            if peak == end:  # Genius gives the end 0, even if it is the peak.
                peak = end = math.nextafter(end, start)
            return Curve.trapezoid(start, peak, peak, end)
    message = f"The evaluator {quote(shape)} is not one that Genius 10 loads. Use linear, constant or triangular."
    evaluator.fail(files.UnsupportedFormat, message)


def _clipped(slope: float, bias: float, issue: Issue) -> ValueFunction:
    """A line, held between 0 and 1."""
    low, high = float(issue.values[0]), float(issue.values[-1])
    least, most = sorted((slope * low + bias, slope * high + bias))
    if least >= -_ROUNDING and most <= 1 + _ROUNDING:
        return Line(slope, bias)
    if most <= 0 or least >= 1:
        return Line(0.0, float(least >= 1))
    zero, one = -bias / slope, (1 - bias) / slope
    if slope > 0:
        return Curve.trapezoid(zero, one, max(one, high), max(one, high))
    return Curve.trapezoid(min(one, low), min(one, low), one, zero)
