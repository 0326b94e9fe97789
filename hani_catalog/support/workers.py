"""Running one function over many items, on several cores where that pays."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_WARM_UP_ITEMS = 4
_WARM_UP_SECONDS = 0.5
"""The first item also pays for imports, so the pace is known only after this many items, or this long."""
_WORTH_FORKING = 0.25
_WORTH_SPAWNING = 1.5
"""Seconds of work left above which starting processes pays: a spawned one imports everything again."""
_PATIENCE = 1.0


def spread(work: Callable[[T], R], items: Sequence[T], label: str, parallel: bool = True) -> list[R]:
    """The results in order. On a terminal, progress shows once a second has passed."""
    results: list[R] = []
    started = time.monotonic()
    with ExitStack() as stack:
        show = None
        for result in _results(work, items) if parallel else map(work, items):
            results.append(result)
            if show is None and time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
                show = _progress_bar(stack, label, len(items))
            if show:
                show(len(results))
    return results


def _results(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    cores, started = _cores(), time.monotonic()
    for done, item in enumerate(items):
        left = len(items) - done
        elapsed = time.monotonic() - started
        knows_pace = done >= _WARM_UP_ITEMS or (done > 0 and elapsed > _WARM_UP_SECONDS)
        if cores > 1 and left > 1 and knows_pace and _pays(elapsed / done * left):
            yield from _in_pool(work, items[done:], min(cores, left))
            return
        yield work(item)


def _pays(seconds_left: float) -> bool:
    import multiprocessing

    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return seconds_left > (_WORTH_FORKING if method == "fork" else _WORTH_SPAWNING)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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


def _progress_bar(stack: ExitStack, label: str, total: int) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: the pool may fork after this starts.
    bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True, auto_refresh=False))
    task = bar.add_task(label, total=total)
    stride = max(1, total // 100)
    return lambda done: bar.update(task, completed=done, refresh=done % stride == 0)
