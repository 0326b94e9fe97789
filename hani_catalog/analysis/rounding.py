"""How much floating-point rounding a party's utilities can carry.

A sum is off by a few units in the last place of its terms. Terms of one sign are no larger than their sum, so
only what cancels between the signs adds to the size of the result. A huge penalty has nothing to cancel against,
and so it does not blur the outcomes that avoid it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from hani_catalog.model import (
    Additive,
    Blend,
    Boxes,
    Constant,
    Curve,
    Extreme,
    Issue,
    Line,
    Parts,
    Polynomial,
    Utility,
    ValueFunction,
    WeightedSum,
)

_EPSILON = float(np.finfo(float).eps)
_ROUNDINGS_BEFORE_SUMMING = 8
"""A term was itself read from decimals, weighted, and often normalised by whoever saved it."""


@dataclass(frozen=True)
class Sum:
    """Bounds on a computed number, and on the work behind it."""

    low: float
    high: float
    cancelled: float = 0.0
    """The most by which the sizes of its terms, added up, exceed its own size."""
    terms: int = 1

    @property
    def rounding(self) -> float:
        """Its relative rounding error, as a share of its size plus `cancelled`."""
        return _EPSILON * (_ROUNDINGS_BEFORE_SUMMING + self.terms)

    def times(self, weight: float) -> "Sum":
        low, high = sorted((weight * self.low, weight * self.high))
        return Sum(low, high, abs(weight) * self.cancelled, self.terms)


def sum_behind(utility: Utility, issues: Sequence[Issue], parts: Parts | None = None) -> Sum:
    """What goes into a utility. Give its `parts`, if they are at hand, to save tabulating them again."""
    match utility:
        case Additive(weights, functions, bias):
            scores = (parts or utility.parts(issues)).scores
            terms = []
            for weight, function, column in zip(weights, functions, scores, strict=True):
                score = Sum(float(column.min()), float(column.max()), _cancelled_in(function))
                terms.append(score.times(weight))
            return _added(terms, bias)
        case Constant(value):
            return Sum(value, value)
        case Boxes(boxes, bias):
            return _added([Sum(0.0, 1.0).times(box.utility) for box in boxes], bias)
        case Polynomial():
            return _added(_products(utility, issues), utility.bias)
        case WeightedSum(weights, utilities):
            inner = [sum_behind(each, issues) for each in utilities]
            return _added([each.times(weight) for each, weight in zip(inner, weights, strict=True)], 0.0)
        case Extreme(utilities, largest):
            return _extreme_of([sum_behind(each, issues) for each in utilities], largest)


def _extreme_of(sums: list[Sum], largest: bool) -> Sum:
    pick = max if largest else min
    return Sum(
        low=pick(each.low for each in sums),
        high=pick(each.high for each in sums),
        cancelled=max(each.cancelled for each in sums),
        terms=max(each.terms for each in sums),
    )


def _added(terms: list[Sum], bias: float) -> Sum:
    terms = [*terms, Sum(bias, bias)]
    # A term cannot be positive and negative at once. Allow for that in the one with the widest range round 0.
    widest, *others = sorted(terms, key=lambda term: min(term.high, -term.low), reverse=True)
    gains = sum(max(term.high, 0.0) for term in others)
    losses = sum(max(-term.low, 0.0) for term in others)
    if_it_gains = min(gains + max(widest.high, 0.0), losses)
    if_it_loses = min(gains, losses + max(-widest.low, 0.0))
    return Sum(
        low=sum(term.low for term in terms),
        high=sum(term.high for term in terms),
        cancelled=2 * max(if_it_gains, if_it_loses) + sum(term.cancelled for term in terms),
        terms=sum(term.terms for term in terms),
    )


def _cancelled_in(function: ValueFunction) -> float:
    """How much may have cancelled within one score, since a small score can come from a large bias."""
    match function:
        case Line(_, bias):
            return 2 * abs(bias)
        case Curve(_, arguments):
            return 2 * abs(float(dict(arguments).get("bias", 0.0)))
        case Blend(weights, functions, bias):
            inner = (abs(weight) * _cancelled_in(each) for weight, each in zip(weights, functions, strict=True))
            return 2 * abs(bias) + sum(inner)
    return 0.0


def _products(polynomial: Polynomial, issues: Sequence[Issue]) -> list[Sum]:
    # A joint factor is too costly to tabulate, and is taken to be normalised.
    scores = [
        np.array([0.0, 1.0]) if factor.is_joint else factor.function.tabulate(issues[factor.issues[0]])
        for factor in polynomial.factors
    ]
    products = []
    for coefficient, powers in polynomial.terms:
        low, high = coefficient, coefficient
        for column, power in zip(scores, powers, strict=True):
            if power:
                raised = column**power
                corners = [a * b for a, b in product((low, high), (float(raised.min()), float(raised.max())))]
                low, high = min(corners), max(corners)
        if math.isfinite(low) and math.isfinite(high):
            products.append(Sum(low, high))
    return products
