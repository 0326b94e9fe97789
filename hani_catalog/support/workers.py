"""Running one function over many items, on several cores where that pays, and showing progress."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_WARM_UP_ITEMS = 4
_WARM_UP_SECONDS = 0.5
"""The first item also pays for imports, so the pace is known only after this many items, or this long."""
_WORTH_FORKING = 0.25
_WORTH_SPAWNING = 1.5
"""Seconds of work left above which starting processes pays: a spawned one imports everything again."""
_SECONDS_BEFORE_BAR = 1.0
_SECONDS_BETWEEN_REDRAWS = 0.1
_SECONDS_BETWEEN_LOG_LINES = 10.0


def spread(work: Callable[[T], R], items: Sequence[T], label: str, parallel: bool = True) -> list[R]:
    """The results in order, with progress on a terminal."""
    results: list[R] = []
    with progress(label, len(items)) as advance:
        for result in _results(work, items) if parallel else map(work, items):
            results.append(result)
            advance()
    return results


def cores() -> int:
    """How many cores this process may use. In a browser, which has no processes to start, it is one."""
    if sys.platform == "emscripten":
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _results(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    processes = cores()
    started = time.monotonic()
    for done, item in enumerate(items):
        left = len(items) - done
        elapsed = time.monotonic() - started
        knows_pace = done >= _WARM_UP_ITEMS or (done > 0 and elapsed > _WARM_UP_SECONDS)
        if processes > 1 and left > 1 and knows_pace and _pays(elapsed / done * left):
            yield from _in_pool(work, items[done:], min(processes, left))
            return
        yield work(item)


def _pays(seconds_left: float) -> bool:
    import multiprocessing

    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return seconds_left > (_WORTH_FORKING if method == "fork" else _WORTH_SPAWNING)


def _in_pool(work: Callable[[T], R], items: Sequence[T], processes: int) -> Iterator[R]:
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(processes, initializer=_start_worker)
    try:
        yield from pool.map(work, items, chunksize=max(1, min(4, len(items) // (8 * processes))))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        """If the parent is killed, nothing else would ever tell this process to stop."""
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.freeze()  # Spare the collector from walking all that was inherited.


@contextmanager
def progress(label: str, total: int, in_log: bool = False) -> Iterator[Callable[[], None]]:
    """Gives a function to call as each item is done.

    On a terminal, a bar shows once a second has passed. With `in_log`, a log gets a line every ten seconds.
    """
    is_watched = sys.stderr.isatty() and sys.platform != "emscripten"
    done = 0
    due = time.monotonic() + (_SECONDS_BEFORE_BAR if is_watched else _SECONDS_BETWEEN_LOG_LINES)
    draw_bar = None

    def advance() -> None:
        nonlocal done, due, draw_bar
        done += 1
        if time.monotonic() < due:
            return
        if is_watched:
            draw_bar = draw_bar or _progress_bar(stack, label, total)
            draw_bar(done)
        elif in_log:
            print(f"{label}: {done:,} of {total:,}", file=sys.stderr, flush=True)
        due = time.monotonic() + (_SECONDS_BETWEEN_REDRAWS if is_watched else _SECONDS_BETWEEN_LOG_LINES)

    with ExitStack() as stack:
        yield advance


def _progress_bar(stack: ExitStack, label: str, total: int) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # No refresh thread: a pool may fork after this starts.
    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False))
    task = bar.add_task(label, total=total)
    return lambda done: bar.update(task, completed=done, refresh=True)
