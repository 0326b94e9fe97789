"""The scenario that agents are given, and whether an agent can cope with it."""

from collections.abc import Sequence
from dataclasses import replace

from hani_catalog.agents.contestants import BUILT_IN, Agent
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.negmas_yaml.writer import party_document
from hani_catalog.model import Info, Issue, Party, Scenario
from hani_catalog.model.seating import Seating
from hani_catalog.support.numbers import magnitude

MOST_LISTED = 1_000_000
"""Up to this many outcomes, NegMAS's agents list them all. Above it, they sample if their utility is additive."""
MOST_LISTED_IN_ALL = 4_000_000
"""Each party's agent sorts a list of its own."""
MOST_ON_GRID = 20_000
MOST_GROUPS = 50_000
"""Of a pool. That allows every pair of the most profiles that a scenario may have."""

_STRIDES = (1, 2, 4, 5, 10, 20, 25)
"""Each keeps both ends of a continuous issue's 101 values."""


def as_played(scenario: Scenario) -> Scenario:
    """The scenario without its story. Continuous issues are put on a grid, or NegMAS's agents would not join."""
    for stride in _STRIDES:
        issues = tuple(_on_grid(issue, stride) for issue in scenario.issues)
        played = Scenario("played", issues, scenario.parties, Info(), scenario.subset)
        if played.n_outcomes <= MOST_ON_GRID or not scenario.is_continuous:
            break
    return played


def obstacles(scenario: Scenario, agents: Sequence[Agent]) -> dict[str, str]:
    """Why each of the agents that cannot play a scenario cannot, by name."""
    played = as_played(scenario)
    reason = _obstacle_to_all(played, scenario.seating)
    if reason:
        return {agent.name: reason for agent in agents}
    if played.n_outcomes <= MOST_LISTED:
        return {}
    return {agent.name: _too_large_to_list(played) for agent in agents if _ranks_every_outcome(agent)}


def _obstacle_to_all(played: Scenario, seating: Seating) -> str:
    if seating.n_groups > MOST_GROUPS:
        return f"It is too large: its profiles meet in {magnitude(seating.n_groups)} different groups."
    try:
        additive = [_is_additive_to_negmas(party, played) for party in played.parties]
    except CannotExpress as error:
        return str(error)
    if played.n_outcomes > MOST_LISTED:
        return "" if all(additive) else _too_large_to_list(played)
    if played.n_outcomes * seating.size > MOST_LISTED_IN_ALL:
        size = magnitude(played.n_outcomes)
        return f"It is too large: each of {seating.size} parties would list all {size} outcomes."
    return ""


def _too_large_to_list(played: Scenario) -> str:
    return f"It is too large: all {magnitude(played.n_outcomes)} outcomes would have to be listed."


def _on_grid(issue: Issue, stride: int) -> Issue:
    if issue.kind != "continuous":
        return issue
    return replace(issue, kind="cardinal", values=tuple(issue.values[::stride]))


def _is_additive_to_negmas(party: Party, scenario: Scenario) -> bool:
    document = party_document(replace(party, discounts=()), scenario.issues)
    return scenario.subset is None and document["type"] == "LinearAdditiveUtilityFunction"


def _ranks_every_outcome(agent: Agent) -> bool:
    """MiCRO concedes one outcome at a time. Given a sample in place of the list, it offers its best for ever."""
    if not agent.is_users_class:
        return agent.source == BUILT_IN["MiCRO"]
    from negmas.sao import MiCRONegotiator

    return issubclass(agent.load(), MiCRONegotiator)
