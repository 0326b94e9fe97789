"""Each party's numbers, arranged for people to read."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from hani_catalog.model import Additive, Issue, Line, Parts, Party, Scenario
from hani_catalog.model.discount import in_words
from hani_catalog.render.charts import svg
from hani_catalog.render.formula import FormulaLine, spelled_out

_MOST_LISTED = 1_001
_MOST_OF_A_RANGE = 101


@dataclass(frozen=True)
class Role:
    number: int
    """The party's place, from 1."""
    party: Party
    parts: Parts | None
    """None if its utility is not additive."""
    restated: bool = False
    """Whether `parts` gives the same utilities in other terms than the file does."""
    formula: list[FormulaLine] = field(default_factory=list)
    """Stands in for `parts` where there are none."""

    @property
    def name(self) -> str:
        return self.party.name

    @property
    def colour(self) -> str:
        return f"p{(self.number - 1) % svg.PALETTE_SIZE}"

    @property
    def sheet(self) -> str:
        return f"role-{self.number}.html"

    @cached_property
    def importance(self) -> list[float]:
        return self.parts.importance.tolist() if self.parts else []

    @cached_property
    def stakes(self) -> list[float]:
        """For each issue, the utility between its worst value and its best."""
        return self.parts.stakes.tolist() if self.parts else []

    @property
    def cap(self) -> float | None:
        return self.party.cap if math.isfinite(self.party.cap) else None

    @property
    def discount(self) -> str:
        return in_words(self.party.discounts)

    @property
    def doubtful_rate(self) -> float | None:
        """The rate of a discount that applies at every step, but seems meant for the whole negotiation."""
        rates = (each.rate for each in self.party.discounts if each.seems_meant_for_whole_negotiation)
        return next(rates, None)


def roles(scenario: Scenario) -> list[Role]:
    """Each party, with its utility in the terms that say most to a reader."""
    found = []
    for number, (party, parts) in enumerate(zip(scenario.parties, scenario.parts, strict=True), 1):
        has_scores = isinstance(party.utility, Additive) and any(f != Line(1.0) for f in party.utility.functions)
        if parts is None:
            role = Role(number, party, parts=None, formula=spelled_out(scenario, party.utility))
        elif scenario.info.unit == "points":
            role = Role(number, party, _as_points(parts))
        elif has_scores:
            role = Role(number, party, parts)
        else:
            role = Role(number, party, _restated(parts), restated=True)
        found.append(role)
    return found


def _as_points(parts: Parts) -> Parts:
    """Points are added as they stand, so any weights go into them."""
    return Parts((1.0,) * len(parts.weights), tuple(parts.contributions), parts.bias)


def _restated(parts: Parts) -> Parts:
    """Slopes on raw values say little to a reader, so give scores from 0 to 1 and the weights to match."""
    columns = parts.contributions
    swings = parts.stakes.tolist()
    scores = tuple((column - column.min()) / (swing or 1.0) for column, swing in zip(columns, swings, strict=True))
    return Parts(tuple(swings), scores, parts.worst if abs(parts.worst) > 1e-12 * sum(swings) else 0.0)


def listed_positions(issue: Issue) -> list[int]:
    """The values that a table shows: all of them, within reason."""
    most = _MOST_OF_A_RANGE if issue.kind in ("range", "continuous") else _MOST_LISTED
    positions: list[int] = svg.evenly(len(issue.values), most).tolist()
    return positions
