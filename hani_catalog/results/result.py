"""How one negotiation went, whoever negotiated and wherever it was recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hani_catalog.model import Clock, Moment, Scenario, Value

Outcome = tuple[Value, ...]
"""A value for each issue, in the scenario's order."""
Label = str | int | float

STATUS, AT_FAULT = "status", "at_fault"
"""The labels that say how a run's negotiation ended, and which agent made it fail."""
AGREED, NO_DEAL, FAILED = "agreed", "no deal", "failed"
"""The values of the label `status`."""

CLOCK_HEADINGS: dict[str, Clock] = {
    "step": "step",
    "relativetime": "relative_time",
    "seconds": "time",
    "time": "time",
}
"""The labels that say when a negotiation ended, by their folded names."""

PARTY_FIGURES = ("utility", "discounted_utility", "advantage", "discounted_advantage")
"""In the CSV that `score` writes, each is followed by `_` and a party's name."""
FIGURE_COLUMNS = (
    *("agreed", "passes", "welfare", "pareto_optimal", "pareto_distance", "nash_distance", "kalai_distance"),
    *("better_outcome", "better_utilities", "estimated"),
)
"""That CSV's other figures."""


@dataclass(frozen=True, slots=True)
class Offer:
    """One proposal on the way to a result."""

    party: int
    """Who made it, as a position among the scenario's parties."""
    outcome: Outcome
    step: int
    message: str = ""
    """What the party said with it."""


@dataclass(frozen=True, slots=True)
class Closing:
    """What a party said as it accepted or walked away."""

    party: int
    message: str


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a negotiation broke down: an agent raised, hung or gave invalid replies."""

    party: int | None
    """The position of the party at fault, or None if that is unknown."""
    reason: str = ""


@dataclass(slots=True)
class Result:
    """One negotiation of a scenario. Not frozen, because frozen dataclasses are slow to make in bulk."""

    outcome: Outcome | None
    """The deal, or None if there was none."""
    labels: Mapping[str, Label] = field(default_factory=dict)
    """Whatever else is known. A label with a party's name says who played that party."""
    moment: Moment | None = None
    """When it ended, if that is known."""
    offers: tuple[Offer, ...] = ()
    closing: Closing | None = None
    failure: Failure | None = None
    """A failed negotiation counts as no deal at the deadline: `outcome` is None, and `moment` is the deadline."""

    @property
    def status(self) -> str:
        """`agreed`, `no deal` or `failed`."""
        if self.failure:
            return FAILED
        return NO_DEAL if self.outcome is None else AGREED

    def blames(self, party: int) -> bool:
        """Whether it failed through the fault of the party at this position. An unknown fault is everyone's."""
        return self.failure is not None and self.failure.party in (party, None)


Matched = tuple[Scenario, Result]
"""A result, with the scenario that it belongs to."""
