"""Playing matches in worker processes, which can be stopped when an agent hangs or hoards memory.

The pools of `concurrent.futures` and loky cannot stop one task, tell which agent was at work in it, or pause it while
a language model thinks.
"""

import mmap
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

import cloudpickle
import psutil

from hani_catalog.agents.matches import IMPORTED, NOBODY, PREPARING, SEAT, Match, Move, RunStopped, Turn
from hani_catalog.results.saved_run import Row

T = TypeVar("T")

_ENVIRONMENT = {
    # MiCRO draws from a set of outcomes, whose order follows the hashes of their words.
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    # Each offer makes arrays as long as the list of outcomes. glibc would map and unmap every one of them.
    "MALLOC_MMAP_THRESHOLD_": "32000000",
    "MALLOC_TRIM_THRESHOLD_": "64000000",
}
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_TO_PREPARE = 600.0
"""To import NegMAS and the agents and to set up a scenario, on a busy machine. No agent is charged for this."""
_CLOSED = object()


class Killed(Exception):
    """A worker process died or was stopped, with this seat's agent at work."""

    def __init__(self, seat: int | None, reason: str, may_be_chance: bool) -> None:
        self.seat = seat
        self.reason = reason
        self.may_be_chance = may_be_chance
        """Whether the cause may lie outside this negotiation: a signal, or memory that earlier ones left behind."""


class Lost(Exception):
    """A paused negotiation went down with its process, during another negotiation's turn."""


class Process:
    """One worker process, which answers one request at a time."""

    def __init__(self) -> None:
        with tempfile.NamedTemporaryFile(prefix="hani-catalog-", delete=False) as file:
            file.write(SEAT.pack(PREPARING) + IMPORTED.pack(0))
            file.flush()
            self._marker = mmap.mmap(file.fileno(), 0)
        self._marker_path = Path(file.name)
        # Not multiprocessing, which a Dask worker may not use, and which would run the caller's script again.
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", "hani_catalog.agents.worker", file.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl+C is for the parent, and must not look like an agent's crash.
        )
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._one_at_a_time = threading.Lock()
        self.is_stopped = False
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def begin(self, match: Match) -> Row | Turn:
        """Play until the end, or until a language model must move. Raises `Killed`, `Lost` or `RunStopped`."""
        return self._ask(match, match)

    def resume(self, match: Match, move: Move) -> Row | Turn:
        """Go on from a language model's move. Raises as `begin` does."""
        return self._ask(match, (match.key, move))

    def abandon(self, match: Match) -> None:
        """Forget a paused negotiation."""
        with suppress(Killed, Lost):
            self._ask(match, (match.key, None))

    def stop(self) -> None:
        """Kill the process, and any that its agents started."""
        self.is_stopped = True
        with suppress(psutil.Error):
            for process in [*self._process.children(recursive=True), self._process]:
                with suppress(psutil.Error):
                    process.kill()
            self._process.wait()
        with suppress(OSError, ValueError):
            self._process.stdin.close()
        with suppress(OSError):
            self._marker_path.unlink()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._answers.put(pickle.load(pipe))
        self._answers.put(_CLOSED)

    def _ask(self, match: Match, request: object) -> Row | Turn:
        with self._one_at_a_time:
            if self.is_stopped:
                raise Lost
            SEAT.pack_into(self._marker, 0, PREPARING)
            with suppress(OSError, ValueError):  # It has died, which the wait for its answer finds.
                pickle.dump(cloudpickle.dumps(request), self._process.stdin)
                self._process.stdin.flush()
            try:
                answer: Row | Turn | RunStopped = self._answer(match)
            except Killed:
                self.stop()
                raise
        if isinstance(answer, RunStopped):
            raise answer
        return answer

    def _answer(self, match: Match) -> Any:
        """Wait for it, and hold the process to the limits meanwhile."""
        terms = match.terms
        allowed = terms.timeout + (terms.time_limit or 0.0)
        seconds: dict[int, float] = defaultdict(float)
        last_look = time.monotonic()
        while True:
            answer = _CLOSED
            try:
                answer = self._answers.get(timeout=_SECONDS_BETWEEN_LOOKS)
            except Empty:
                has_died = self._process.poll() is not None
            else:
                has_died = answer is _CLOSED
            if answer is not _CLOSED:
                return answer

            (at_work,) = SEAT.unpack_from(self._marker)
            now = time.monotonic()
            # A long gap means that the machine slept or the run was suspended, which is no agent's doing.
            seconds[at_work] += min(now - last_look, 1.0)
            last_look = now
            if has_died:
                raise Killed(_seat(at_work), "ended its process.", may_be_chance=True)
            if at_work != PREPARING and self._gigabytes() > terms.memory:
                raise Killed(_seat(at_work), f"took more than {terms.memory:g} GB of memory.", may_be_chance=True)
            if seconds[PREPARING] > _SECONDS_TO_PREPARE:
                raise Killed(None, f"was not set up after {_SECONDS_TO_PREPARE:g} s.", may_be_chance=False)
            if sum(seconds.values()) - seconds[PREPARING] > allowed:
                # The slowest agent is to blame, and not the one whose turn it happens to be.
                del seconds[PREPARING]
                slowest = max(seconds, key=seconds.__getitem__)
                raise Killed(_seat(slowest), f"was still at work after {allowed:g} s.", may_be_chance=False)

    def _gigabytes(self) -> float:
        (imported,) = IMPORTED.unpack_from(self._marker, SEAT.size)
        with suppress(psutil.Error):
            return float((self._process.memory_info().rss - imported) / 1e9)
        return 0.0


def _seat(marker: int) -> int | None:
    return None if marker in (NOBODY, PREPARING) else marker


class Worker:
    """A place for one process, which is started when it is needed and replaced when it has been killed."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def process(self) -> Process:
        with self._lock:
            if self._is_closed:
                raise RunStopped("The run has ended.")
            if self._process is None or self._process.is_stopped:
                try:
                    self._process = Process()
                except OSError as error:
                    raise RunStopped(f"A worker process cannot be started: {error.strerror}.") from None
            return self._process

    def play(self, match: Match) -> Row:
        """A match without language models. A death that may be chance is tried once more, in a fresh process."""
        is_last_try = False
        while True:
            try:
                row = self.process().begin(match)
            except Killed as killed:
                if is_last_try or not killed.may_be_chance:
                    return match.failed(killed.seat, killed.reason)
                is_last_try = True
            else:
                assert isinstance(row, Row)
                return row

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._process is not None:
                self._process.stop()


def play_locally(matches: Iterator[Match], jobs: int) -> Iterator[Row]:
    """The rows of matches without language models, as they end. Keep each scenario's matches together."""
    workers = [Worker() for _ in range(jobs)]
    try:
        yield from side_by_side([worker.play for worker in workers], matches)
    finally:
        for worker in workers:
            worker.close()


def side_by_side(players: Sequence[Callable[[Match], T]], matches: Iterator[Match]) -> Iterator[T]:
    """Give each player a thread, and each match to the next that is free. The first exception is raised here.

    The threads are daemons, unlike an executor's, so that Ctrl+C does not wait for a model's reply.
    """
    endings: SimpleQueue[Any] = SimpleQueue()
    taking = threading.Lock()
    is_over = threading.Event()

    def work(play: Callable[[Match], T]) -> None:
        try:
            while not is_over.is_set():
                with taking:
                    match = next(matches, None)
                if match is None:
                    break
                endings.put(play(match))
        except BaseException as error:
            endings.put(error)
        endings.put(_CLOSED)

    for play in players:
        threading.Thread(target=work, args=[play], daemon=True).start()
    try:
        working = len(players)
        while working:
            ending = endings.get()
            if isinstance(ending, BaseException):
                raise ending
            if ending is _CLOSED:
                working -= 1
            else:
                yield ending
    finally:
        is_over.set()
