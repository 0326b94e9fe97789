"""A utility that is not additive, spelled out as amounts to add up."""

from collections.abc import Iterator, Sequence
from itertools import islice

from hani_catalog.model import (
    Box,
    Boxes,
    Curve,
    Extreme,
    Factor,
    Floats,
    Interval,
    Issue,
    OneOf,
    Parts,
    Polynomial,
    Scenario,
    Utility,
    Value,
    WeightedSum,
)
from hani_catalog.render.charts.svg import evenly
from hani_catalog.render.language import ENGLISH, Language
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import figure

FormulaLine = tuple[str, str]
"""An amount or a symbol, and when it is paid or what it stands for."""

_MOST_ROWS = 100
_MOST_VALUES = 11


def spelled_out(scenario: Scenario, utility: Utility) -> list[FormulaLine]:
    rows = list(islice(_rows(scenario, utility, 1.0), _MOST_ROWS + 1))
    return rows if len(rows) <= _MOST_ROWS else [*rows[:_MOST_ROWS], ("…", "and more, which the download has")]


def signed(amount: float) -> str:
    return ("−" if amount < -1e-12 else "+") + figure(abs(amount))


def _rows(scenario: Scenario, utility: Utility, scale: float) -> Iterator[FormulaLine]:
    """The rows of a utility that counts `scale` times."""
    if parts := utility.parts(scenario.issues):
        yield from _additive_rows(scenario, parts, scale)
    elif isinstance(utility, WeightedSum):
        for weight, inner in zip(utility.weights, utility.utilities, strict=True):
            yield from _rows(scenario, inner, scale * weight)
    elif isinstance(utility, Extreme):
        yield from _extreme_rows(scenario, utility, scale)
    elif isinstance(utility, Boxes):
        yield from _box_rows(scenario, utility, scale)
    elif isinstance(utility, Polynomial):
        yield from _polynomial_rows(scenario, utility, scale)


def _additive_rows(scenario: Scenario, parts: Parts, scale: float) -> Iterator[FormulaLine]:
    for issue, column in zip(scenario.issues, parts.contributions, strict=True):
        if column.any():
            yield "+", _scores(scenario, issue, scale * column)
    yield from _bias_rows(parts.bias, scale)


def _extreme_rows(scenario: Scenario, utility: Extreme, scale: float) -> Iterator[FormulaLine]:
    which = "largest" if utility.largest else "smallest"
    yield signed(scale), f"× the {which} of the groups that follow"
    for number, inner in enumerate(utility.utilities, 1):
        for amount, when in _rows(scenario, inner, 1.0):
            yield f"group {number}: {amount}", when


def _box_rows(scenario: Scenario, utility: Boxes, scale: float) -> Iterator[FormulaLine]:
    for box in utility.boxes:
        yield signed(scale * box.utility), when_paid(scenario, box)
    yield from _bias_rows(utility.bias, scale)


def when_paid(scenario: Scenario, box: Box, language: Language = ENGLISH) -> str:
    """A box's conditions in full, such as "if Colour is Red or Blue and Size is 3 to 7"."""
    _ = language.gettext
    if not box.conditions:
        return _("never") if box.outside else _("always")
    first, *others = [_condition(scenario, scenario.issues[i], test, language) for i, test in box.conditions]
    conditions = first
    for other in others:
        conditions = _("{condition} and {another}", condition=conditions, another=other)
    if box.outside:
        return _("unless {conditions}", conditions=conditions)
    return _("if {conditions}", conditions=conditions)


def _polynomial_rows(scenario: Scenario, utility: Polynomial, scale: float) -> Iterator[FormulaLine]:
    for coefficient, powers in utility.terms:
        yield signed(scale * coefficient), _product(powers)
    for number, factor in enumerate(utility.factors, 1):
        yield f"f{number} is", _factor(scenario, factor)
    yield from _bias_rows(utility.bias, scale)


def _product(powers: Sequence[float]) -> str:
    factors = []
    for number, power in enumerate(powers, 1):
        if power == 1:
            factors.append(f"× f{number}")
        elif power:
            factors.append(f"× f{number}^{power}")
    return " ".join(factors) or "always"


def _bias_rows(bias: float, scale: float) -> Iterator[FormulaLine]:
    if bias:
        yield signed(scale * bias), "always"


def _scores(scenario: Scenario, issue: Issue, scores: Floats) -> str:
    shown = evenly(len(scores), _MOST_VALUES).tolist()
    entries = "; ".join(f"{figure(scores[i])} for {scenario.info.label(issue, issue.values[i])}" for i in shown)
    return f"{issue.name}: {entries}{'; and so on in between' if len(shown) < len(scores) else ''}"


def _condition(scenario: Scenario, issue: Issue, test: Interval | OneOf, language: Language) -> str:
    _ = language.gettext
    if isinstance(test, Interval) and (issue.kind == "continuous" or len(issue.values) > 50):
        low, high = language.number(f"{test.low:,.15g}"), language.number(f"{test.high:,.15g}")
        if test.closed:
            return _("{issue} is at least {low} and at most {high}", issue=issue.name, low=low, high=high)
        return _("{issue} is above {low} and below {high}", issue=issue.name, low=low, high=high)

    values: Sequence[Value]
    if issue.kind == "continuous" and isinstance(test, OneOf):
        values = test.values  # They need not lie on the grid.
    else:
        values = [issue.values[i] for i in test.holds(issue).nonzero()[0].tolist()]
    labels = [language.label(scenario.info, issue, value) for value in values]
    if not labels:
        return _("{issue} is none of its values", issue=issue.name)
    if isinstance(test, Interval) and len(labels) > 2 and issue.kind == "range":
        return _("{issue} is {low} to {high}", issue=issue.name, low=labels[0], high=labels[-1])
    return _("{issue} is {values}", issue=issue.name, values=language.listing(labels, "or", most=len(labels)))


def _factor(scenario: Scenario, factor: Factor) -> str:
    issues = [scenario.issues[i] for i in factor.issues]
    if factor.is_joint and isinstance(factor.function, Curve):
        arguments = ", ".join(f"{name} = {value}" for name, value in factor.function.arguments)
        return f"{factor.function.name} of {listing([issue.name for issue in issues])}, with {arguments[:300]}"
    return _scores(scenario, issues[0], factor.function.tabulate(issues[0]))
