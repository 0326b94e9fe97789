"""Utility functions: what a whole outcome is worth to a party.

Each one has `evaluator(issues)`, a function from rows of value positions to utilities; `parts(issues)`,
its split by issue if it has one; and `cost`, the rough number of array operations for one outcome.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from hani_catalog.model.functions import Curve, ValueFunction
from hani_catalog.model.issue import Floats, Indices, Issue, Value

Evaluator = Callable[[Indices], Floats]

_PYTHON_CALL_COST = 500


@dataclass(frozen=True)
class Parts:
    """An additive utility in numbers: `bias` plus, for each issue, its weight times its value's score."""

    weights: tuple[float, ...]
    scores: tuple[Floats, ...]
    bias: float

    @cached_property
    def contributions(self) -> list[Floats]:
        """What each value adds to the utility, for each issue. Shared between callers, so not to be changed."""
        return [weight * scores for weight, scores in zip(self.weights, self.scores, strict=True)]

    @cached_property
    def lows(self) -> list[float]:
        """For each issue, what its worst value adds."""
        return [float(column.min()) for column in self.contributions]

    @cached_property
    def highs(self) -> list[float]:
        """For each issue, what its best value adds."""
        return [float(column.max()) for column in self.contributions]

    @cached_property
    def stakes(self) -> Floats:
        """For each issue, the utility between its worst value and its best."""
        return np.subtract(self.highs, self.lows)

    @property
    def worst(self) -> float:
        """The utility of taking the worst value of every issue."""
        return self.bias + sum(self.lows)

    @property
    def best(self) -> float:
        """The utility of taking the best value of every issue."""
        return self.bias + sum(self.highs)

    @property
    def importance(self) -> Floats:
        """Each issue's share of the distance from the worst outcome to the best."""
        return self.stakes / (self.stakes.sum() or 1.0)


@dataclass(frozen=True)
class Additive:
    weights: tuple[float, ...]
    functions: tuple[ValueFunction, ...]
    bias: float = 0.0

    @property
    def cost(self) -> int:
        return len(self.weights)

    def parts(self, issues: Sequence[Issue]) -> Parts:
        scores = (function.tabulate(issue) for function, issue in zip(self.functions, issues, strict=True))
        return Parts(self.weights, tuple(scores), self.bias)

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        columns = self.parts(issues).contributions

        def evaluate(outcomes: Indices) -> Floats:
            total = np.full(len(outcomes), self.bias)
            for position, column in enumerate(columns):
                total += column.take(outcomes[:, position])
            return total

        return evaluate


@dataclass(frozen=True)
class Constant:
    value: float
    cost = 1

    def parts(self, issues: Sequence[Issue]) -> Parts:
        return _summed(issues, [], self.value)

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        return lambda outcomes: np.full(len(outcomes), self.value)


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    closed: bool

    def holds(self, issue: Issue) -> NDArray[np.bool_]:
        if self.closed:
            return (self.low <= issue.numbers) & (issue.numbers <= self.high)
        return (self.low < issue.numbers) & (issue.numbers < self.high)


@dataclass(frozen=True)
class OneOf:
    values: tuple[Value, ...]

    def holds(self, issue: Issue) -> NDArray[np.bool_]:
        if issue.is_numeric:
            return np.isin(issue.numbers, self.values)
        allowed = set(self.values)
        return np.array([value in allowed for value in issue.values])


@dataclass(frozen=True)
class Box:
    """Pays `utility` where every condition holds or, with `outside`, everywhere else."""

    conditions: tuple[tuple[int, Interval | OneOf], ...]
    """Pairs of an issue's position and what its value must meet."""
    utility: float
    outside: bool = False


@dataclass(frozen=True)
class Boxes:
    boxes: tuple[Box, ...]
    bias: float = 0.0

    @property
    def cost(self) -> int:
        bounded = {position for box in self.boxes for position, _ in box.conditions}
        return 1 + (len(bounded) + 8) * self._words

    @property
    def _words(self) -> int:
        return len(self.boxes) // 64 + 1

    def parts(self, issues: Sequence[Issue]) -> None:
        return None

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        """Each box is a bit. A value sets the bits of the boxes that it is outside, and a byte's worth is looked up."""
        size = 8 * self._words if len(self.boxes) >= 8 else 1
        missed: dict[int, NDArray[np.uint8]] = {}
        worth = np.zeros((len(self.boxes) // 8 + 1, 256))
        for number, box in enumerate(self.boxes):
            byte, bit = number // 8, np.uint8(1 << number % 8)
            worth[byte, (np.arange(256) & bit > 0) == box.outside] += box.utility
            for position, condition in box.conditions:
                if position not in missed:
                    missed[position] = np.zeros((len(issues[position].values), size), dtype=np.uint8)
                missed[position][~condition.holds(issues[position]), byte] |= bit

        def evaluate(outcomes: Indices) -> Floats:
            bits = np.zeros((len(outcomes), size), dtype=np.uint8)
            for position, table in missed.items():
                bits |= table.take(outcomes[:, position], axis=0)
            total = np.full(len(outcomes), self.bias)
            for byte, amounts in enumerate(worth):
                total += amounts.take(bits[:, byte])
            return total

        return evaluate


@dataclass(frozen=True)
class Factor:
    """A function of some of the issues. With several issues, it is a `Curve`."""

    issues: tuple[int, ...]
    function: ValueFunction

    @property
    def is_joint(self) -> bool:
        return len(self.issues) > 1

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        if not self.is_joint:
            scores = self.function.tabulate(issues[self.issues[0]])
            return lambda outcomes: scores[outcomes[:, self.issues[0]]]
        curve = self.function
        assert isinstance(curve, Curve)

        def evaluate(outcomes: Indices) -> Floats:
            # The formula runs in Python, so call it once for each distinct combination.
            group = np.zeros(len(outcomes), dtype=np.intp)
            for i in self.issues:
                keys = group * len(issues[i].values) + outcomes[:, i]
                _, first, group = np.unique(keys, return_index=True, return_inverse=True)
            columns = (issues[i].numbers[outcomes[first, i]].tolist() for i in self.issues)
            return curve.at(zip(*columns, strict=True))[group]

        return evaluate


@dataclass(frozen=True)
class Polynomial:
    """`bias` plus terms, each a coefficient times the product of the factors raised to its powers."""

    factors: tuple[Factor, ...]
    terms: tuple[tuple[float, tuple[int, ...]], ...]
    bias: float = 0.0

    @property
    def cost(self) -> int:
        joint = [f.function for f in self.factors if f.is_joint and isinstance(f.function, Curve)]
        products = sum(1 + sum(map(bool, powers)) for _, powers in self.terms)
        return 1 + len(self.factors) + products + sum(_PYTHON_CALL_COST * curve.terms for curve in joint)

    def parts(self, issues: Sequence[Issue]) -> Parts | None:
        pieces: list[tuple[int, Floats]] = []
        bias = self.bias
        for coefficient, powers in self.terms:
            used = [(factor, power) for factor, power in zip(self.factors, powers, strict=True) if power]
            touched = {position for factor, _ in used for position in factor.issues}
            if len(touched) > 1:
                return None
            if not touched:
                bias += coefficient
                continue
            position = touched.pop()
            product = np.prod([f.function.tabulate(issues[position]) ** power for f, power in used], axis=0)
            pieces.append((position, coefficient * product))
        return _summed(issues, pieces, bias)

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        evaluators = [factor.evaluator(issues) for factor in self.factors]
        terms = [(scale, [(i, p) for i, p in enumerate(powers) if p]) for scale, powers in self.terms]

        def evaluate(outcomes: Indices) -> Floats:
            factors = [evaluator(outcomes) for evaluator in evaluators]
            total = np.full(len(outcomes), self.bias)
            for coefficient, powers in terms:
                total += coefficient * np.prod([factors[i] ** power for i, power in powers], axis=0)
            return total

        return evaluate


@dataclass(frozen=True)
class WeightedSum:
    weights: tuple[float, ...]
    utilities: tuple["Utility", ...]

    @property
    def cost(self) -> int:
        return sum(utility.cost for utility in self.utilities)

    def parts(self, issues: Sequence[Issue]) -> Parts | None:
        pieces: list[tuple[int, Floats]] = []
        bias = 0.0
        for weight, utility in zip(self.weights, self.utilities, strict=True):
            if (parts := utility.parts(issues)) is None:
                return None
            pieces += enumerate(weight * column for column in parts.contributions)
            bias += weight * parts.bias
        return _summed(issues, pieces, bias)

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        evaluators = [utility.evaluator(issues) for utility in self.utilities]
        return lambda outcomes: np.array(self.weights) @ np.array([each(outcomes) for each in evaluators])


@dataclass(frozen=True)
class Extreme:
    """The largest of several utilities, or the smallest."""

    utilities: tuple["Utility", ...]
    largest: bool

    @property
    def cost(self) -> int:
        return sum(utility.cost for utility in self.utilities)

    def parts(self, issues: Sequence[Issue]) -> None:
        return None

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        evaluators = [utility.evaluator(issues) for utility in self.utilities]
        pick = np.maximum if self.largest else np.minimum
        return lambda outcomes: reduce(pick, (evaluate(outcomes) for evaluate in evaluators))


def _summed(issues: Sequence[Issue], pieces: list[tuple[int, Floats]], bias: float) -> Parts:
    scores = [np.zeros(len(issue.values)) for issue in issues]
    for position, piece in pieces:
        scores[position] += piece
    return Parts((1.0,) * len(issues), tuple(scores), bias)


Utility = Additive | Constant | Boxes | Polynomial | WeightedSum | Extreme
