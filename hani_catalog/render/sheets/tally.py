"""Any utility as tables to look up and add, with no algebra left for the reader."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hani_catalog.model import Boxes, Extreme, Floats, Polynomial, Utility, WeightedSum
from hani_catalog.render.formula import when_paid
from hani_catalog.render.sheets.parts import Bonuses, Combination, Part, Tally
from hani_catalog.render.sheets.printing import Printer

Term = tuple[float, tuple[int, ...]]
"""A coefficient, and the power of each of a polynomial's factors."""

_LARGEST_GRID = 400
"""Terms with more combinations of values are left for the reader to multiply."""
_MOST_GRIDS = 50


def tally(utility: Utility, printer: Printer, digits: int, scale: float = 1.0) -> Tally:
    """The tables of a utility that counts `scale` times, with points rounded to `digits` decimals."""
    builder = _Builder(printer, digits)
    builder.add(utility, scale)
    return builder.finish()


class _Builder:
    """Gathers all that depends on one issue alone into one column, so that each issue is looked up once."""

    def __init__(self, printer: Printer, digits: int) -> None:
        self.printer = printer
        self.digits = digits
        self.issues = printer.issues
        self.language = printer.language
        self.start = 0.0
        self.columns: dict[int, Floats] = {}
        self.bonuses: list[tuple[Boxes, float]] = []
        self.others: list[Part] = []

    def add(self, utility: Utility, scale: float) -> None:
        if parts := self.printer.layout.parts(utility):
            self.start += scale * parts.bias
            for position, column in enumerate(parts.contributions):
                self.columns[position] = self.columns.get(position, 0.0) + scale * column
        elif isinstance(utility, WeightedSum):
            for weight, inner in zip(utility.weights, utility.utilities, strict=True):
                self.add(inner, scale * weight)
        elif isinstance(utility, Boxes):
            self.start += scale * utility.bias
            self.bonuses.append((utility, scale))
        elif isinstance(utility, Extreme):
            self.others.append(self._extreme(utility, scale))
        elif isinstance(utility, Polynomial):
            self._add_polynomial(utility, scale)

    def finish(self) -> Tally:
        parts: list[Part] = []
        for position, column in sorted(self.columns.items()):
            # Beside other kinds of table, a column of zeros would suggest that the issue does not matter.
            if not (self.others or self.bonuses) or column.any():
                parts.append(self.printer.column(position, column, self.digits))
        parts += self.others
        if self.bonuses:
            parts.append(self._bonuses())
        [start] = self.printer.rounded([self.start], self.digits)
        return Tally(start, parts)

    def _bonuses(self) -> Bonuses:
        agreed = zip(self.issues, self.printer.example, strict=True)
        chosen = [issue.narrowed_to(issue.values[value]) for issue, value in agreed]
        rows = []
        example = 0.0
        for boxes, scale in self.bonuses:
            amounts = self.printer.rounded([scale * box.utility for box in boxes.boxes], self.digits)
            for box, amount in zip(boxes.boxes, amounts, strict=True):
                rows.append((amount, when_paid(self.printer.layout.scenario, box, self.language)))
                is_inside = all(test.holds(chosen[position])[0] for position, test in box.conditions)
                if is_inside != box.outside:
                    example += amount
        title = self.language.gettext("Conditions")
        return Bonuses(title=title, issues=(), rows=rows, example=round(example, self.digits))

    def _extreme(self, utility: Extreme, scale: float) -> Combination:
        groups = [tally(inner, self.printer, self.digits, scale) for inner in utility.utilities]
        totals = [round(group.example, self.digits) for group in groups]
        # A negative weight turns the largest into the smallest.
        if utility.largest == (scale >= 0):
            title = self.language.gettext("Best group")
            return Combination(title=title, issues=(), how="largest", groups=groups, example=max(totals))
        title = self.language.gettext("Worst group")
        return Combination(title=title, issues=(), how="smallest", groups=groups, example=min(totals))

    def _add_polynomial(self, utility: Polynomial, scale: float) -> None:
        """Terms over the same issues share one grid, so that the reader looks up one number for all of them."""
        terms = [(scale * coefficient, powers) for coefficient, powers in utility.terms]
        terms.sort(key=lambda term: -len(_issues_of(utility, term)))
        grids: dict[frozenset[int], list[Term]] = {}
        plain = []
        for term in terms:
            positions = _issues_of(utility, term)
            home = next((issues for issues in grids if positions and positions <= issues), None)
            if home:
                grids[home].append(term)
            elif len(positions) < 2:
                plain.append(term)
            elif self.printer.size(list(positions)) <= _LARGEST_GRID and len(grids) < _MOST_GRIDS:
                grids[positions] = [term]
            else:
                self.others.append(self._product(utility, term))
        for positions, held in grids.items():
            evaluate = Polynomial(utility.factors, tuple(held)).evaluator(self.issues)
            self.others.append(self.printer.grid(sorted(positions), evaluate, self.digits))
        self.add(Polynomial(utility.factors, tuple(plain), scale * utility.bias), 1.0)

    def _product(self, utility: Polynomial, term: Term) -> Part:
        tables = list(self._factor_tables(utility, term))
        if len(tables) == 1:
            return tables[0]
        names = [self.issues[position].name for position in sorted(_issues_of(utility, term))]
        [example] = self.printer.rounded([math.prod(table.example for table in tables)], self.digits)
        groups = [Tally(0.0, [table]) for table in tables]
        title = self.language.gettext("{issues} together", issues=self.language.listing(names))
        return Combination(title=title, issues=(), how="product", groups=groups, example=example)

    def _factor_tables(self, utility: Polynomial, term: Term) -> Iterator[Part]:
        """A table for each factor of a term. The first includes the coefficient."""
        coefficient, powers = term
        used = [(factor, power) for factor, power in zip(utility.factors, powers, strict=True) if power]
        multipliers = [coefficient] + [1.0] * (len(used) - 1)
        # A joint factor is too costly to tabulate, and is taken to be normalised.
        columns = [
            np.array([multiplier])
            if factor.is_joint
            else multiplier * factor.function.tabulate(self.issues[factor.issues[0]]) ** power
            for (factor, power), multiplier in zip(used, multipliers, strict=True)
        ]
        for place, (factor, power) in enumerate(used):
            digits = self.digits + _digits_lost_to([*columns[:place], *columns[place + 1 :]])
            if factor.is_joint:
                alone = Polynomial((factor,), ((multipliers[place], (power,)),))
                yield self.printer.grid(factor.issues, alone.evaluator(self.issues), digits)
            else:
                yield self.printer.column(factor.issues[0], columns[place], digits)


def _issues_of(utility: Polynomial, term: Term) -> frozenset[int]:
    _, powers = term
    used = (factor for factor, power in zip(utility.factors, powers, strict=True) if power)
    return frozenset(position for factor in used for position in factor.issues)


def _digits_lost_to(multipliers: Sequence[Floats]) -> int:
    """Multiplying a rounded number magnifies its error."""
    largest = math.prod(float(np.abs(column).max()) for column in multipliers)
    return math.ceil(math.log10(np.clip(largest, 1.0, 1e30)))
