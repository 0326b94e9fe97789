"""The terms of a negotiation between agents, and what can come of one."""

from dataclasses import dataclass

from hani_catalog.agents.contestants import Lineup
from hani_catalog.model import Indices


@dataclass(frozen=True)
class Terms:
    """What every negotiation of a run has in common."""

    steps: int = 100
    """The deadline. In a step, each party has one turn."""
    seed: int = 0
    timeout: float = 60.0
    """The seconds after which a negotiation is stopped."""
    memory: float = 2.0
    """The gigabytes above which a negotiation is stopped."""

    def __post_init__(self) -> None:
        for name in ("steps", "timeout", "memory"):
            if not getattr(self, name) > 0:
                raise ValueError(f"'{name}' must be above 0.")


@dataclass(frozen=True)
class Game:
    """A negotiation that came to its end."""

    lineup: Lineup
    deal: tuple[int, ...] | None
    """The position of each issue's agreed value."""
    step: int
    """The step in which it ended, counting from 0. It is the number of steps if the deadline passed."""
    relative_time: float
    """The share of the negotiation that had passed by then, as NegMAS counts it."""
    seconds: float
    """The time by then, on the simulated clock."""
    offers: Indices
    """A row of positions for each offer, in order."""
    offer_steps: Indices
    proposers: Indices
    """The party that made each offer."""


@dataclass(frozen=True)
class Failure:
    """A negotiation that an agent brought down. It says nothing of the scenario, so it is no result."""

    lineup: Lineup
    reason: str
