"""The scenario that agents are given, and whether an agent can cope with it."""

from dataclasses import replace

from hani_catalog.agents.contestants import Agent
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.negmas_yaml.writer import party_document
from hani_catalog.model import Info, Issue, Party, Scenario
from hani_catalog.support.numbers import magnitude

MOST_LISTED = 1_000_000
"""Up to this many outcomes, NegMAS's agents list them all. Above it, they sample if their utility is additive."""
MOST_LISTED_IN_ALL = 4_000_000
"""Each party's agent sorts a list of its own."""
MOST_ON_GRID = 20_000

_STRIDES = (1, 2, 4, 5, 10, 20, 25)
"""Each keeps both ends of a continuous issue's 101 values."""


def as_played(scenario: Scenario) -> Scenario:
    """The scenario without its story, and with continuous issues on a grid, as NegMAS seats no agent otherwise."""
    for stride in _STRIDES:
        issues = tuple(_on_grid(issue, stride) for issue in scenario.issues)
        played = Scenario("played", issues, scenario.parties, Info(), scenario.subset)
        if played.n_outcomes <= MOST_ON_GRID or not scenario.is_continuous:
            break
    return played


def obstacle(played: Scenario, agent: Agent) -> str:
    """Why this agent cannot play a scenario that came from `as_played`, or nothing if it can."""
    try:
        additive = [_is_additive_to_negmas(party, played) for party in played.parties]
    except CannotExpress as error:
        return str(error)
    size = magnitude(played.n_outcomes)
    if played.n_outcomes <= MOST_LISTED:
        if played.n_outcomes * len(played.parties) > MOST_LISTED_IN_ALL:
            return f"It is too large: each of {len(played.parties)} parties would list all {size} outcomes."
        return ""
    if not all(additive) or _ranks_every_outcome(agent):
        return f"It is too large: all {size} outcomes would have to be listed."
    return ""


def _on_grid(issue: Issue, stride: int) -> Issue:
    if issue.kind != "continuous":
        return issue
    return replace(issue, kind="cardinal", values=tuple(issue.values[::stride]))


def _is_additive_to_negmas(party: Party, scenario: Scenario) -> bool:
    document = party_document(replace(party, discounts=()), scenario.issues)
    return scenario.subset is None and document["type"] == "LinearAdditiveUtilityFunction"


def _ranks_every_outcome(agent: Agent) -> bool:
    """MiCRO concedes one outcome at a time. Given a sample in place of the list, it offers its best for ever."""
    if agent.is_built_in:
        return agent.name == "MiCRO"
    from negmas.sao import MiCRONegotiator

    return issubclass(agent.load(), MiCRONegotiator)
