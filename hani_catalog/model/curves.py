"""The formulas of NegMAS's curves, under its names and with its defaults.

NegMAS is slow to import and does not run in a browser. Each formula keeps NegMAS's order of operations, so that it
rounds alike and no content hash depends on which of the two computed it. A test holds them equal.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

Formula = Callable[[Any], float]
"""Takes one value or, for a function of several issues, a tuple of them."""

_Numbers = Sequence[float]


def _added(start: float, terms: Iterable[float]) -> float:
    """A running total. From Python 3.12 on, `sum` would round differently."""
    for term in terms:
        start += term
    return start


def _identity() -> Formula:
    return lambda x: x


def _constant(bias: float) -> Formula:
    return lambda x: bias


def _quadratic(a2: float, a1: float, bias: float = 0) -> Formula:
    return lambda x: a2 * x * x + a1 * x + bias


def _polynomial(coefficients: _Numbers, bias: float = 0) -> Formula:
    return lambda x: _added(bias, (factor * math.pow(x, power) for power, factor in enumerate(coefficients, 1)))


def _exponential(tau: float, base: float = math.e, bias: float = 0) -> Formula:
    return lambda x: math.pow(base, tau * x) + bias


def _logarithm(tau: float, base: float = math.e, scale: float = 1, bias: float = 0) -> Formula:
    return lambda x: scale * math.log(tau * x, base) + bias


def _sine(amplitude: float = 1, multiplier: float = 1, phase: float = 0, bias: float = 0) -> Formula:
    return lambda x: amplitude * math.sin(multiplier * x + phase) + bias


def _cosine(amplitude: float = 1, multiplier: float = 1, phase: float = 0, bias: float = 0) -> Formula:
    return lambda x: amplitude * math.cos(multiplier * x + phase) + bias


def _triangle(start: float, middle: float, end: float, scale: float = 1, bias: float = 0) -> Formula:
    def formula(value: Any) -> float:
        x = float(value)
        if x <= start or x >= end:
            return bias
        if x <= middle:
            return bias + scale * (x - start) / (middle - start)
        return bias + scale * (end - x) / (end - middle)

    return formula


def _trapezoid(
    start: float, rise_end: float, fall_start: float, end: float, scale: float = 1, bias: float = 0
) -> Formula:
    if not start <= rise_end <= fall_start <= end:
        raise ValueError("it needs start <= rise_end <= fall_start <= end")

    def formula(value: Any) -> float:
        x = float(value)
        if x < start or x > end:
            return bias
        if start < rise_end and x <= rise_end:
            return bias + scale * (x - start) / (rise_end - start)
        if x <= fall_start:
            return bias + scale
        return bias + scale * (end - x) / (end - fall_start)

    return formula


def _bell(center: float, sigma: float, scale: float = 1, bias: float = 0) -> Formula:
    if sigma <= 0:
        raise ValueError(f"sigma must be strictly positive, got {sigma}")
    return lambda x: bias + scale * math.exp(-((float(x) - center) ** 2) / (2 * sigma * sigma))


def _bells(centers: _Numbers, sigmas: _Numbers, **mixing: Any) -> Formula:
    return _mixture(_bell, [centers, sigmas], **mixing)


def _trapezoids(starts: _Numbers, rise_ends: _Numbers, fall_starts: _Numbers, ends: _Numbers, **mixing: Any) -> Formula:
    return _mixture(_trapezoid, [starts, rise_ends, fall_starts, ends], **mixing)


def _mixture(
    shape: Callable[..., Formula],
    parameters: list[_Numbers],
    scales: _Numbers | None = None,
    biases: _Numbers | None = None,
    weights: _Numbers | None = None,
    bias: float = 0,
) -> Formula:
    """A weighted sum of curves of one shape. Each list has an entry for each curve."""
    count = len(parameters[0])
    scales = [1.0] * count if scales is None else scales
    biases = [0.0] * count if biases is None else biases
    weights = [1.0] * count if weights is None else weights
    if not count or any(len(numbers) != count for numbers in (*parameters, scales, biases, weights)):
        raise ValueError("its lists must all have the same length, and not be empty")
    curves = [shape(*arguments) for arguments in zip(*parameters, scales, biases, strict=True)]
    return lambda x: bias + sum(weight * curve(x) for weight, curve in zip(weights, curves, strict=True))


def _joint_line(slope: _Numbers, bias: float = 0) -> Formula:
    return lambda xs: _added(bias, (factor * x for factor, x in zip(slope, xs, strict=True)))


def _bilinear(a: float, b: float, c: float, bias: float = 0) -> Formula:
    return lambda xs: a * xs[0] + b * xs[1] + c * xs[0] * xs[1] + bias


def _joint_quadratic(linear: _Numbers, quadratic: _Numbers, interactions: _Numbers, bias: float = 0) -> Formula:
    def formula(xs: _Numbers) -> float:
        total = bias
        for x, slope, curvature in zip(xs, linear, quadratic, strict=True):
            total += slope * x
            total += curvature * x * x
        for (first, second), factor in zip(combinations(xs, 2), interactions, strict=True):
            total += factor * first * second
        return total

    return formula


def _joint_polynomial(terms: Sequence[tuple[float, _Numbers]], bias: float = 0) -> Formula:
    return lambda xs: _added(bias, (_monomial(factor, xs, powers) for factor, powers in terms))


def _joint_product(powers: _Numbers, scale: float = 1, bias: float = 0) -> Formula:
    return lambda xs: _monomial(scale, xs, powers) + bias


def _monomial(factor: float, xs: _Numbers, powers: _Numbers) -> float:
    for x, power in zip(xs, powers, strict=True):
        if power:
            factor *= math.pow(x, power)
    return factor


FORMULAS: dict[str, Callable[..., Formula]] = {
    "IdentityFun": _identity,
    "ConstFun": _constant,
    "QuadraticFun": _quadratic,
    "PolynomialFun": _polynomial,
    "ExponentialFun": _exponential,
    "LogFun": _logarithm,
    "SinFun": _sine,
    "CosFun": _cosine,
    "TriangularFun": _triangle,
    "TrapezoidalFun": _trapezoid,
    "GaussianFun": _bell,
    "MultiModalGaussianFun": _bells,
    "MultiModalTrapezoidalFun": _trapezoids,
    "LinearMultiFun": _joint_line,
    "AffineMultiFun": _joint_line,
    "BilinearMultiFun": _bilinear,
    "QuadraticMultiFun": _joint_quadratic,
    "PolynomialMultiFun": _joint_polynomial,
    "ProductMultiFun": _joint_product,
}
"""Each takes a curve's arguments, and raises ValueError for those that NegMAS rejects."""
