"""A negotiation that is still to be played, and what passes to and from the process that plays it."""

import os
import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hani_catalog.agents.contestants import Agent
from hani_catalog.results.result import Outcome
from hani_catalog.results.saved_run import Key, Row, Terms

TRIES = 2
"""The calls that a language model's turn may take: an invalid reply is put back to it once."""

SEAT = struct.Struct("h")
"""A worker's marker: the seat whose agent is at work, in memory that it shares with its parent."""
IMPORTED = struct.Struct("q")
"""Beside the seat: the bytes of memory that importing users' agents took, which no negotiation is charged for."""
NOBODY, PREPARING = -1, -2
"""The seat's values between agents' turns, and before the first agent is made."""

_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8
"""Shorter values, such as `true`, would be found in innocent words."""


class RunStopped(RuntimeError):
    """The run cannot go on, through no fault in an agent's play. What has been saved is sound."""


@dataclass(frozen=True)
class Match:
    """One negotiation, with all that a worker process needs to play it."""

    key: Key
    scenario: bytes
    """The parties who meet, without any story, pickled by this run. A worker keeps what it knows by these bytes."""
    agents: tuple[Agent, ...]
    """One for each seat."""
    terms: Terms
    sheets: tuple[str, ...] = ()
    """Each seat's role sheet, where an agent may want one."""

    def failed(self, seat: int | None, reason: str, step: int = 0) -> Row:
        """The row for a failure. `reason` follows the name of the agent at fault."""
        culprit = "The negotiation" if seat is None else self.agents[seat].name
        return Row(*self.key, "failed", None, step, at_fault=seat, reason=fit_to_save(f"{culprit} {reason}"))


@dataclass(frozen=True, slots=True)
class Move:
    """What one seat did in one step."""

    step: int
    seat: int
    action: Literal["offer", "accept", "walk away", "pass", "fail"]
    outcome: Outcome | None = None
    message: str = ""
    """What it said; or, if it failed, why."""


@dataclass(frozen=True)
class Turn:
    """A negotiation that waits for a language model's move."""

    step: int
    seat: int
    seconds: float
    standing_offer: Outcome | None
    moves: tuple[Move, ...]
    """What the other seats have done since this one's last turn."""


@dataclass(frozen=True)
class Unplayed:
    """A match that was left for the next resume, through no agent's fault."""

    reason: str


def most_calls(lineup: Iterable[Agent], terms: Terms) -> int:
    """How many calls to language models one match can take. Retries after an outage are not counted."""
    return sum(agent.is_model for agent in lineup) * (terms.steps or 0) * TRIES


def fit_to_save(text: str) -> str:
    """Valid Unicode without secrets: runs are shared, and an error or a reply may repeat a key from the environment."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET_VARIABLE.search(name):
            text = text.replace(value, f"${name}")
    return text.encode(errors="replace").decode()
