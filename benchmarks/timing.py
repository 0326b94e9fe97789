"""Timing calls and whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    beside: str = ""
    result: str = ""

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.beside} | {self.result} |"


def seconds(duration: float) -> str:
    if duration < 0.1:
        return f"{duration * 1000:.1f} ms"
    return f"{duration:.2f} s" if duration < 10 else f"{duration:.0f} s"


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(*measures: Callable[[], float], runs: int = 5) -> list[float]:
    """The measures take turns, so that a busy spell falls on all of them alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def _start(program: str, *arguments: object) -> psutil.Popen:
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1"}
    command = [BIN / program, *map(str, arguments)]
    return psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _finish(running: psutil.Popen) -> None:
    if running.communicate() and running.returncode:
        raise subprocess.CalledProcessError(running.returncode, running.args)


def process(program: str, *arguments: object) -> float:
    return timed(lambda: _finish(_start(program, *arguments)))


def peak_memory(program: str, *arguments: object) -> int:
    """The most resident bytes that a process and its workers hold together."""
    running, peak = _start(program, *arguments), 0
    while running.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [running, *running.children(recursive=True)]))
        time.sleep(0.05)
    _finish(running)
    return peak
