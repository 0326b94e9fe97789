"""The program that a worker process runs. It plays what its parent sends to standard input, one request at a time."""

import gc
import mmap
import os
import pickle
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

import psutil

from hani_catalog.agents.contestants import Agent
from hani_catalog.agents.matches import IMPORTED, NOBODY, PREPARING, SEAT, Match, Move, RunStopped, Turn
from hani_catalog.results.saved_run import Key, Row
from hani_catalog.support.names import quote


class _Abandoned(BaseException):
    """Unwinds a negotiation whose model cannot be reached."""


class _Session:
    """A negotiation with a language model in it.

    It has a thread of its own only so that it can pause while the model thinks. One thread runs at a time.
    """

    def __init__(self, worker: "_Worker", match: Match) -> None:
        self._moves: SimpleQueue[Move | None] = SimpleQueue()
        self.pauses: SimpleQueue[Row | Turn | None] = SimpleQueue()
        threading.Thread(target=self._play, args=[worker, match], daemon=True).start()

    def resume(self, move: Move | None) -> None:
        self._moves.put(move)

    def _play(self, worker: "_Worker", match: Match) -> None:
        try:
            self.pauses.put(worker.play(match, self._ask_model))
        except _Abandoned:
            self.pauses.put(None)
        except BaseException:
            os._exit(1)  # As it would outside a thread. The parent blames the agent that was at work.

    def _ask_model(self, turn: Turn) -> Move:
        self.pauses.put(turn)
        move = self._moves.get()
        if move is None:
            raise _Abandoned
        return move


class _Worker:
    def __init__(self, marker: mmap.mmap) -> None:
        self._marker = marker
        self._sessions: dict[Key, _Session] = {}
        self._imported: dict[Agent, int] = {}

    def at_work(self, seat: int | None) -> None:
        """The parent reads this to tell which agent hung, or killed the process."""
        SEAT.pack_into(self._marker, 0, NOBODY if seat is None else seat)

    def answer(self, request: bytes) -> Row | Turn | RunStopped | None:
        """A request is a match to begin; or a paused match's key, with the model's move or None to abandon it."""
        SEAT.pack_into(self._marker, 0, PREPARING)
        try:
            work = pickle.loads(request)
            if isinstance(work, Match):
                self._import(work.agents)
        except (Exception, SystemExit) as error:
            return RunStopped(f"A worker process cannot import an agent: {quote(error)}.")

        if not isinstance(work, Match):
            key, move = work
            self.at_work(None)
            self._sessions[key].resume(move)
        elif any(agent.is_model for agent in work.agents):
            key = work.key
            self._sessions[key] = _Session(self, work)
        else:
            return self.play(work, _no_model)
        pause = self._sessions[key].pauses.get()
        if not isinstance(pause, Turn):
            del self._sessions[key]
        return pause

    def _import(self, agents: Iterable[Agent]) -> None:
        """A package of agents may bring PyTorch and TensorFlow, which take over a gigabyte."""
        for agent in agents:
            if agent.is_users_class and agent not in self._imported:
                before = psutil.Process().memory_info().rss
                agent.load()
                self._imported[agent] = psutil.Process().memory_info().rss - before
                IMPORTED.pack_into(self._marker, SEAT.size, sum(self._imported.values()))

    def play(self, match: Match, ask_model: Callable[[Turn], Move]) -> Row:
        from hani_catalog.agents.negotiation import Negotiation

        try:
            negotiation = Negotiation(match, self.at_work, ask_model)
        except Exception as error:
            return match.failed(None, f"could not be set up: {quote(error)}.")
        return negotiation.play()


def _no_model(turn: Turn) -> Move:
    raise AssertionError("Only a session can wait for a model.")


def _listen(pipe: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, even if it is killed."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def main() -> None:
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    # What agents read and print must stay out of those pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    marker = Path(sys.argv[1])
    with marker.open("r+b") as file:
        worker = _Worker(mmap.mmap(file.fileno(), 0))
    with suppress(OSError):  # Windows deletes no open file, so there the parent does it.
        marker.unlink()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[incoming, requests], daemon=True).start()

    from hani_catalog.agents.shortcuts import speed_up_negmas

    warnings.filterwarnings("ignore", module="negmas")
    speed_up_negmas()
    gc.freeze()  # Spare the collector from walking all that was imported.
    while True:
        answer = worker.answer(requests.get())
        sys.stdout.flush()
        pickle.dump(answer, outgoing)
        outgoing.flush()


if __name__ == "__main__":
    main()
