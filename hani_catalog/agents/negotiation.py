"""One negotiation, run by NegMAS. Only a worker process imports this."""

import copy
import pickle
import random
import signal
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from negmas.sao import SAOMechanism

from hani_catalog.agents.arena import as_played
from hani_catalog.agents.contestants import Agent
from hani_catalog.agents.games import Failure, Game, Terms
from hani_catalog.agents.rankings import Rankings
from hani_catalog.analysis.identity import identify
from hani_catalog.model import Scenario
from hani_catalog.support.cache import digest
from hani_catalog.support.names import quote

SECONDS_PER_STEP = 0.001


class _OutOfTime(BaseException):
    """No ordinary exception, since NegMAS answers one of those by calling the agent again."""


class _Foul(Exception):
    """An agent broke the rules of the negotiation."""


class _Mechanism(SAOMechanism):  # type: ignore[misc]
    """Alternating offers on a simulated clock.

    NegMAS draws a random number in each new second, and a discount may follow the clock. With the real one, a seed
    would not repeat.
    """

    def __init__(self, table: "_Table", agents: Sequence[Agent], steps: int) -> None:
        super().__init__(outcome_space=table.negmas.outcome_space, n_steps=steps, sync_calls=True)
        self._table = table
        self._agent_names = {f"party{party}": agent.name for party, agent in enumerate(agents)}

    @property
    def time(self) -> float:
        return float(self.current_step * SECONDS_PER_STEP)

    def _safe_counter(self, negotiator: Any, *arguments: Any, **keywords: Any) -> Any:
        """Stop an impossible offer before it is passed on, or the agent that stumbles on it would get the blame."""
        response, has_raised = super()._safe_counter(negotiator, *arguments, **keywords)
        offer = None if response is None else response.outcome
        if offer is not None and self._table.positions(offer) is None:
            raise _Foul(f"{self._agent_names[negotiator.id]} offered {quote(offer)}, which is not an outcome.")
        return response, has_raised


class _Table:
    """A scenario, ready for many negotiations."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.content_hash = identify(scenario).content
        self._subset = None if scenario.subset is None else set(scenario.subset)
        _seed(self.content_hash)
        self.negmas = as_played(scenario).to_negmas()
        self.rankings = Rankings(self.negmas, scenario.parties)
        for ufun in self.negmas.ufuns:
            ufun.extreme_outcomes()  # It remembers them, and so does each copy.

    def ufun(self, party: int) -> Any:
        """A party's utility function, for one agent to keep."""
        ufun = copy.deepcopy(self.negmas.ufuns[party])
        self.rankings.lend_to(ufun, party)
        return ufun

    def positions(self, offer: object) -> tuple[int, ...] | None:
        """Where an offer's values stand in the scenario's issues, or None if it is no outcome."""
        issues = self.scenario.issues
        if not isinstance(offer, tuple | list) or len(offer) != len(issues):
            return None
        found = [issue.index(value) for issue, value in zip(issues, offer, strict=True)]
        positions = tuple(position for position in found if position is not None)
        is_listed = self._subset is None or positions in self._subset
        return positions if len(positions) == len(issues) and is_listed else None


def negotiate(pickled_scenario: bytes, agents: Sequence[Agent], terms: Terms) -> Game | Failure:
    """Let the agents play the parties, in order. The pickle is the parent process's, of the checked model."""
    lineup = tuple(agent.name for agent in agents)
    try:
        table = _table(pickled_scenario)
        _seed(str(terms.seed), table.content_hash, *lineup)
        with _time_limit(terms.timeout):
            mechanism = _seated(table, agents, terms)
            mechanism.run()
        return _game(mechanism, table, agents)
    except _Foul as error:
        return Failure(lineup, str(error))
    except _OutOfTime as error:
        return Failure(lineup, f"{_culprit(error, agents)} was still at work after {terms.timeout:g} s.")
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}, line {place.lineno}"
        return Failure(lineup, f"{_culprit(error, agents)} raised {quote(error)} ({where}).")


@lru_cache(maxsize=1)
def _table(pickled_scenario: bytes) -> _Table:
    return _Table(pickle.loads(pickled_scenario))


def _seed(*words: str) -> None:
    """From what is played alone, so that neither the order of the work nor the rest of it matters."""
    number = int(digest(*words)[:8], 16)
    random.seed(number)
    np.random.seed(number)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """This finds out who hangs, and saves the worker. Where it fails, as on Windows, the worker is killed."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _seated(table: _Table, agents: Sequence[Agent], terms: Terms) -> _Mechanism:
    mechanism = _Mechanism(table, agents, terms.steps)
    for party, agent in enumerate(agents):
        negotiator = agent.load()()
        negotiator.id = negotiator.name = f"party{party}"
        if not mechanism.add(negotiator, ufun=table.ufun(party)):
            raise _Foul(f"{agent.name} would not join the negotiation.")
    return mechanism


def _culprit(error: BaseException, agents: Sequence[Agent]) -> str:
    """The name of the agent whose method was running."""
    names = {agent.load(): agent.name for agent in agents}
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if name := names.get(type(frame.f_locals.get("self"))):
            return name
    return "The negotiation"


def _game(mechanism: _Mechanism, table: _Table, agents: Sequence[Agent]) -> Game:
    offers, steps, proposers = [], [], []
    for step, proposer, offer in mechanism.extended_trace:
        if offer is not None:
            offers.append(table.positions(offer))
            steps.append(step)
            proposers.append(mechanism.negotiator_index(proposer))

    # The mechanism's own state has moved on to the next step.
    last = mechanism.state if mechanism.state.timedout else mechanism.history[-1]
    return Game(
        lineup=tuple(agent.name for agent in agents),
        deal=table.positions(mechanism.agreement),
        step=last.step,
        relative_time=last.relative_time,
        seconds=last.step * SECONDS_PER_STEP,
        offers=np.array(offers, dtype=np.intp).reshape(-1, len(table.scenario.issues)),
        offer_steps=np.array(steps, dtype=np.intp),
        proposers=np.array(proposers, dtype=np.intp),
    )
