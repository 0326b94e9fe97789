"""Short hashes of what a scenario means, whatever its story, names, order or file format."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import assert_never

import numpy as np

from hani_catalog.model import (
    Additive,
    Blend,
    Box,
    Boxes,
    Constant,
    Curve,
    Extreme,
    Factor,
    Floats,
    Indices,
    Interval,
    Issue,
    Line,
    OneOf,
    Parts,
    Party,
    Polynomial,
    Scenario,
    Table,
    Utility,
    ValueFunction,
    WeightedSum,
)
from hani_catalog.model.issue import as_text
from hani_catalog.support.cache import digest

_LENGTH = 12
_DIGITS = 9


@dataclass(frozen=True)
class Identity:
    space: str
    """Changes when the issues' names or values do."""
    content: str
    """Changes when the issues or any party's preferences do."""


def identify(scenario: Scenario) -> Identity:
    """The scenario's hashes. Papers cite them, so every release must give the same."""
    issues = sorted(range(len(scenario.issues)), key=lambda i: scenario.issues[i].name)
    orders = [_value_order(issue) for issue in scenario.issues]
    described = [digest(scenario.issues[i].name, _values(scenario.issues[i], orders[i])) for i in issues]
    if scenario.subset is not None:
        ranks = [np.argsort(order).tolist() for order in orders]
        described.append(repr(sorted([ranks[i][row[i]] for i in issues] for row in scenario.subset)))
    space = digest(*described)
    parties = (
        digest(_terms(party), _additive(parts, issues, orders) if parts else _as_written(party, scenario))
        for party, parts in zip(scenario.parties, scenario.parts, strict=True)
    )
    return Identity(space[:_LENGTH], digest(space, *sorted(parties))[:_LENGTH])


def _value_order(issue: Issue) -> Indices:
    if issue.is_numeric:
        return np.argsort(issue.numbers)
    return np.array(sorted(range(len(issue.values)), key=lambda i: as_text(issue.values[i])))


def _values(issue: Issue, order: Indices) -> str:
    if isinstance(issue.values, range) or issue.is_numeric:
        return digest(str(issue.kind == "continuous"), issue.numbers[order].astype("<f8").tobytes())
    return digest(*(as_text(issue.values[i]) for i in order))


def _rounded(numbers: Floats) -> bytes:
    # The offset keeps round numbers, which are common, away from the boundaries between two roundings.
    return np.asarray(np.floor(numbers * 10**_DIGITS + 0.4321) + 0.0, dtype="<f8").tobytes()


def _terms(party: Party) -> str:
    reserved = -np.inf if party.reserved is None else party.reserved
    discounts = [(d.kind, float(d.rate), d.clock, float(d.power), d.discounts_reserved) for d in party.discounts]
    return digest(_rounded(np.array([reserved, party.cap])), repr(discounts))


def _additive(parts: Parts, issues: list[int], orders: list[Indices]) -> bytes:
    columns = parts.contributions
    # Not `parts.worst`: from Python 3.12 on, a sum of plain floats rounds otherwise, and a hash must not.
    worst = parts.bias + sum(column.min() for column in columns)
    return _rounded(np.concatenate([[worst], *(columns[i][orders[i]] - columns[i].min() for i in issues)]))


def _as_written(party: Party, scenario: Scenario) -> str:
    """Two formulas cannot be compared in general, so a non-additive one counts as it is written."""
    names = [issue.name for issue in scenario.issues]
    return f"({names!r}, {_encoded(party.utility)})"


def _encoded(utility: Utility) -> str:
    """The utility as text, in which every word is fixed, whatever the model's classes and fields come to be called.

    A new field must leave the text as it is for each utility that does not use it.
    """
    match utility:
        case Additive():
            functions = _tuple(map(_function, utility.functions))
            return f"Additive(weights={utility.weights!r}, functions={functions}, bias={utility.bias!r})"
        case Constant():
            return f"Constant(value={utility.value!r})"
        case Boxes():
            boxes = _tuple(map(_box, utility.boxes))
            return f"Boxes(boxes={boxes}, bias={utility.bias!r})"
        case Polynomial():
            factors = _tuple(map(_factor, utility.factors))
            return f"Polynomial(factors={factors}, terms={utility.terms!r}, bias={utility.bias!r})"
        case WeightedSum():
            utilities = _tuple(map(_encoded, utility.utilities))
            return f"WeightedSum(weights={utility.weights!r}, utilities={utilities})"
        case Extreme():
            utilities = _tuple(map(_encoded, utility.utilities))
            return f"Extreme(utilities={utilities}, largest={utility.largest!r})"
    assert_never(utility)


def _function(function: ValueFunction) -> str:
    match function:
        case Table():
            return f"Table(scores={dict(function.scores)!r})"
        case Line():
            return f"Line(slope={function.slope!r}, bias={function.bias!r})"
        case Curve():
            return f"Curve(name={function.name!r}, arguments={function.arguments!r})"
        case Blend():
            functions = _tuple(map(_function, function.functions))
            return f"Blend(weights={function.weights!r}, functions={functions}, bias={function.bias!r})"
    assert_never(function)


def _factor(factor: Factor) -> str:
    return f"Factor(issues={factor.issues!r}, function={_function(factor.function)})"


def _box(box: Box) -> str:
    conditions = _tuple(f"({position}, {_condition(condition)})" for position, condition in box.conditions)
    return f"Box(conditions={conditions}, utility={box.utility!r}, outside={box.outside!r})"


def _condition(condition: Interval | OneOf) -> str:
    if isinstance(condition, OneOf):
        return f"OneOf(values={condition.values!r})"
    return f"Interval(low={condition.low!r}, high={condition.high!r}, closed={condition.closed!r})"


def _tuple(items: Iterable[str]) -> str:
    texts = list(items)
    if len(texts) == 1:
        return f"({texts[0]},)"
    return f"({', '.join(texts)})"
