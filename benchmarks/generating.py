"""Generating scenarios to a target, beside NegMAS's generator with rejection on its own opposition figure."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import yaml
from negmas.preferences.generators import generate_multi_issue_ufuns
from negmas.preferences.ops import opposition_level

from benchmarks.timing import Row, process, seconds
from hani_catalog import analyse, load

COUNT = 1_000
TOLERANCE = 0.01
NEGMAS_TARGETS = (0.15, 0.25, 0.35, 0.45, 0.55, 0.65)
PATIENCE = 15.0
"""Seconds after which NegMAS is stopped on one target. That counts as a success, so its time is a lower bound."""


def measure(scratch: Path) -> Iterator[Row]:
    """The whole command, with its start and its files, against NegMAS's calls alone."""
    tree = scratch / "generated"
    sizes = ("--issues", 5, "--values", 5, "--parties", 2)
    ours = process("hani-catalog", "generate", tree, "--count", COUNT, *sizes, "--opposition", "0.05..0.7", "--seed", 0)
    misses = [_miss(folder) for folder in tree.iterdir()]
    assert len(misses) == COUNT and max(misses) <= TOLERANCE

    random.seed(0)
    np.random.seed(0)
    times = [_by_rejection(target) for target in NEGMAS_TARGETS]
    theirs = sum(times) / len(times)
    stopped = sum(each >= PATIENCE for each in times)
    beside = f"{seconds(theirs)} each for NegMAS with rejection, over {len(times)} targets"
    if stopped:
        beside += f", of which it had not met {stopped} in {PATIENCE:.0f} s"
    ours_each = ours / COUNT
    ratio = f"{'over ' if stopped else ''}{theirs / ours_each:,.0f}× for each"
    yield Row(
        f"Generate {COUNT:,} scenarios of 5 issues and 5 values, with oppositions from 0.05 to 0.7",
        f"{seconds(ours)}; the worst miss is {max(misses):.3f}",
        beside,
        f"{ratio}, and {min(times) / ours_each:,.0f}× against its quickest target",
    )


def _miss(folder: Path) -> float:
    record = yaml.safe_load((folder / "_info.yaml").read_bytes())["generated"]
    return abs(analyse(load(folder)).opposition - record["target"]["opposition"])


def _by_rejection(target: float) -> float:
    started = time.perf_counter()
    while time.perf_counter() - started < PATIENCE:
        ufuns = generate_multi_issue_ufuns(n_issues=5, n_values=5, n_ufuns=2)
        outcomes = list(ufuns[0].outcome_space.enumerate())
        if abs(opposition_level(ufuns, outcomes=outcomes) - target) <= TOLERANCE:
            break
    return time.perf_counter() - started
