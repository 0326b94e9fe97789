"""Who plays: agents by name, and the seats that they take."""

import pkgutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from hani_catalog.support.names import match, quote, suggest

BUILT_IN = {
    "Boulware": "negmas.sao:BoulwareTBNegotiator",
    "Linear": "negmas.sao:LinearTBNegotiator",
    "Conceder": "negmas.sao:ConcederTBNegotiator",
    "TitForTat": "negmas.sao:NaiveTitForTatNegotiator",
    "MiCRO": "negmas.sao:MiCRONegotiator",
}

Lineup = tuple[str, ...]
"""The name of the agent that plays each party, in the scenario's order."""


class AgentError(ValueError):
    """The agents that were asked for cannot be used."""


@dataclass(frozen=True)
class Agent:
    """A kind of negotiator, and what results call it."""

    name: str
    source: str | type
    """A user's class, or the import path of one of NegMAS's, which is slow to import."""

    @property
    def is_built_in(self) -> bool:
        """Whether it was asked for by its short name."""
        return isinstance(self.source, str)

    def load(self) -> type:
        """Its class."""
        if isinstance(self.source, type):
            return self.source
        found: type = pkgutil.resolve_name(self.source)
        return found


def find_agents(wanted: Iterable[str | type], folder: Path | None = None) -> list[Agent]:
    """An agent for each short name, import path or class. Modules are also looked for in `folder`.

    Raises:
        AgentError: One is unknown or no negotiator, two have one name, or there are none.
    """
    agents: dict[str, Agent] = {}
    for each in wanted:
        agent = _own_agent(each) if isinstance(each, type) else _named_agent(each.strip(), folder)
        if agent.name in agents:
            raise AgentError(f"Two of the agents are called {quote(agent.name)}. Leave one out, or rename its class.")
        agents[agent.name] = agent
    if not agents:
        raise AgentError("Name at least one agent.")
    return list(agents.values())


def lineups(names: Sequence[str], parties: int) -> list[Lineup]:
    """Each agent against itself, and in each role against each other agent, which takes all the other roles."""
    found = {(name,) * parties for name in names}
    for alone, others in permutations(names, 2):
        for seat in range(parties):
            lineup = [others] * parties
            lineup[seat] = alone
            found.add(tuple(lineup))
    return sorted(found, key=lambda lineup: [names.index(name) for name in lineup])


def _named_agent(typed: str, folder: Path | None) -> Agent:
    if "." in typed or ":" in typed:
        return _own_agent(_imported(typed, folder))
    if name := match(typed, BUILT_IN):
        return Agent(name, BUILT_IN[name])
    advice = "Give a class of your own by its import path, such as 'my_agents.Haggler'."
    raise AgentError(f"There is no agent {quote(typed)}. {suggest(typed, BUILT_IN)} {advice}")


def _imported(path: str, folder: Path | None) -> object:
    if folder and str(folder) not in sys.path:
        # Last, so that no file there can stand in for an installed package.
        sys.path.append(str(folder))
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for the results.
            return pkgutil.resolve_name(path)
    except (Exception, SystemExit) as error:
        raise AgentError(f"The agent {quote(path)} cannot be imported: {type(error).__name__}: {error}") from None


def _own_agent(found: object) -> Agent:
    from negmas.negotiators import Negotiator

    if not isinstance(found, type) or not issubclass(found, Negotiator):
        name = getattr(found, "__name__", found)
        raise AgentError(f"{quote(name)} is not a negotiator. Give a subclass of NegMAS's SAONegotiator.")
    return Agent(found.__name__, found)
