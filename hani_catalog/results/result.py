"""How one negotiation went, whoever negotiated and wherever it was recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hani_catalog.model import Moment, Scenario, Value

Outcome = tuple[Value, ...]
"""A value for each issue, in the scenario's order."""
Label = str | int | float


@dataclass(frozen=True, slots=True)
class Offer:
    """One proposal on the way to a result."""

    party: int
    """Who made it, as a position among the scenario's parties."""
    outcome: Outcome
    step: int


@dataclass(slots=True)
class Result:
    """One negotiation of a scenario. It is not frozen, because tables make many and that would slow them."""

    outcome: Outcome | None
    """The deal, or None if there was none."""
    labels: Mapping[str, Label] = field(default_factory=dict)
    """Whatever else is known. A label with a party's name says who played that party."""
    moment: Moment | None = None
    """When it ended, if that is known."""
    offers: tuple[Offer, ...] = ()


Matched = tuple[Scenario, Result]
"""A result, after the scenario that it belongs to."""
