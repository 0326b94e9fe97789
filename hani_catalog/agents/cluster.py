"""Playing matches on a Dask cluster. Each of its threads keeps a worker process, just as the local pool's do."""

import logging
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import islice

from hani_catalog.agents.matches import Match, RunStopped, Unplayed
from hani_catalog.agents.processes import Worker
from hani_catalog.results.saved_run import Row
from hani_catalog.support.names import quote

UNDER_WAY = 2_000
"""How many matches the scheduler is given at a time. It slows down if it holds a million."""
_SECONDS_TO_CONNECT = 15

_this_thread = threading.local()


def play_on_cluster(matches: Iterator[Match], address: str, jobs: int | None) -> Iterator[Row | Unplayed]:
    """What comes of each match, as it ends. Dask gives a lost worker's matches to the others."""
    try:
        import distributed
    except ImportError:
        raise RunStopped("A cluster needs Dask. In hani-catalog's folder, run: pip install '.[cluster]'") from None

    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RunStopped(f"No Dask scheduler answers at {address}: {error}") from None
    with _without_dask_tracebacks(), client:
        if not client.nthreads():
            print(f"The scheduler at {address} has no workers yet. Waiting for some.", file=sys.stderr)
        first = list(islice(matches, jobs or UNDER_WAY))
        under_way = distributed.as_completed(client.map(_play, first, pure=False), loop=client.loop)
        for future in under_way:
            try:
                yield future.result()
            except distributed.KilledWorker:
                yield Unplayed("Every cluster worker that took them was lost")
            except (CancelledError, OSError):
                raise RunStopped(f"The connection to the scheduler at {address} was lost.") from None
            except ImportError as error:
                advice = "Install the same version of hani-catalog, and of the agents, on each."
                raise RunStopped(f"A worker of the cluster raised {quote(error)}. {advice}") from None
            future.release()
            if match := next(matches, None):
                under_way.add(client.submit(_play, match, pure=False))


@contextmanager
def _without_dask_tracebacks() -> Iterator[None]:
    """Dask logs a long traceback when it loses its scheduler. `RunStopped` says the same in one line."""

    def has_no_traceback(record: logging.LogRecord) -> bool:
        return not record.exc_info

    handlers = list(logging.getLogger("distributed").handlers)
    for handler in handlers:
        handler.addFilter(has_no_traceback)
    try:
        yield
    finally:
        for handler in handlers:
            handler.removeFilter(has_no_traceback)


def _play(match: Match) -> Row:
    """Runs on the cluster. The process ends by itself when the Dask worker does."""
    if not hasattr(_this_thread, "worker"):
        _this_thread.worker = Worker()
    worker: Worker = _this_thread.worker
    return worker.play(match)
