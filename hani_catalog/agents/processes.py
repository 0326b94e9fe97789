"""Worker processes that each play one negotiation at a time, and are replaced when an agent brings one down."""

import os
import pickle
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from dataclasses import dataclass

import loky
import psutil

from hani_catalog.agents.contestants import Agent
from hani_catalog.agents.games import Failure, Game, Terms
from hani_catalog.model import Scenario

_ENVIRONMENT = {
    # MiCRO draws from a set of outcomes, whose order follows the hashes of their words.
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
}
_SECONDS_BETWEEN_LOOKS = 0.05
_GRACE_SECONDS = 10.0
"""Time to import NegMAS and set up a scenario, before a worker that ignores its time limit is killed."""


@dataclass(frozen=True)
class Match:
    """A negotiation that is still to be played."""

    scenario: Scenario
    agents: tuple[Agent, ...]
    """One for each party."""


def play_all(matches: Sequence[Match], terms: Terms, jobs: int | None = None) -> Iterator[tuple[int, Game | Failure]]:
    """The number of each match and what came of it, as they finish. Keep each scenario's matches together."""
    if jobs is not None and jobs < 1:
        raise ValueError("'jobs' must be above 0.")
    waiting = iter(enumerate(matches))
    workers = [_Worker(terms) for _ in range(min(jobs or loky.cpu_count(), len(matches)))]
    busy: dict[_Worker, tuple[int, Future[Game | Failure]]] = {}
    try:
        while True:
            for worker in workers:
                if worker not in busy and (upcoming := next(waiting, None)):
                    number, match = upcoming
                    busy[worker] = number, worker.start(match)
            if not busy:
                return
            wait([future for _, future in busy.values()], _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED)
            for worker, (number, future) in list(busy.items()):
                if ending := worker.ending(matches[number], future):
                    del busy[worker]
                    yield number, ending
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    """A pool of one process, since a larger pool loses all its work when one process dies."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._executor: loky.ProcessPoolExecutor | None = None
        self._deadline = 0.0
        self._scenario: Scenario | None = None
        self._pickled = b""

    def start(self, match: Match) -> "Future[Game | Failure]":
        if self._executor is None:
            self._executor = loky.ProcessPoolExecutor(1, initializer=_prepare, initargs=[os.getpid()], env=_ENVIRONMENT)
        if match.scenario is not self._scenario:
            # A worker that is sent the same bytes again knows that it can keep what it has sorted.
            self._scenario = match.scenario
            self._pickled = pickle.dumps(match.scenario)
        future: Future[Game | Failure] = self._executor.submit(_negotiate, self._pickled, match.agents, self._terms)
        self._deadline = time.monotonic() + self._terms.timeout + _GRACE_SECONDS
        return future

    def ending(self, match: Match, future: "Future[Game | Failure]") -> Game | Failure | None:
        """What came of the match, or None if it may go on."""
        if future.done():
            with suppress(BrokenExecutor):
                return future.result()
            reason = "The negotiation's process died."
        elif time.monotonic() > self._deadline:
            reason = f"The negotiation was still at work after {self._terms.timeout:g} s."
        elif self._gigabytes() > self._terms.memory:
            reason = f"The negotiation took more than {self._terms.memory:g} GB of memory."
        else:
            return None
        self.stop()
        return Failure(tuple(agent.name for agent in match.agents), reason)

    def stop(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _gigabytes(self) -> float:
        pids = list(self._executor._processes) if self._executor else []
        with suppress(psutil.Error):
            return float(sum(psutil.Process(pid).memory_info().rss for pid in pids) / 1e9)
        return 0.0


def _prepare(parent_id: int) -> None:
    os.dup2(2, 1)  # What agents print must stay out of the results.
    warnings.filterwarnings("ignore", module="negmas")
    threading.Thread(target=_end_with, args=[parent_id], daemon=True).start()
    # loky would take sorted outcomes for a leak, and replace the process. Its memory is watched from outside.
    loky.process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")


def _end_with(parent_id: int) -> None:
    """If the parent is killed, nothing else would ever tell this process to stop."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


def _negotiate(pickled_scenario: bytes, agents: Sequence[Agent], terms: Terms) -> Game | Failure:
    from hani_catalog.agents.negotiation import negotiate

    return negotiate(pickled_scenario, agents, terms)
