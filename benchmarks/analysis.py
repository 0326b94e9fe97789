"""Reading and analysing, beside NegMAS. It is only given folders that passed our check, so they hold no code."""

import math
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import negmas

from benchmarks.synthetic import additive, save
from benchmarks.timing import Row, medians, process, seconds, timed
from hani_catalog import Scenario, analyse, load

MIX = (27, 180, 576, 3_072, 15_625, 56_700, 188_160)

_LOAD = "import sys, pathlib, negmas\nfor path in sys.argv[1:]: negmas.Scenario.load(pathlib.Path(path))"


def _nearest(scenarios: Sequence[Scenario], outcomes: int) -> Scenario:
    return min(
        (each for each in scenarios if len(each.parties) == 2), key=lambda s: abs(math.log(s.n_outcomes / outcomes))
    )


def library(tree: Path, scenarios: Sequence[Scenario]) -> Iterator[Row]:
    mix = [_nearest(scenarios, outcomes) for outcomes in MIX]

    def both(scenario: Scenario) -> list[float]:
        folder = tree / scenario.id
        (ours,) = medians(lambda: timed(lambda: analyse(load(folder))), runs=15)
        runs = 15 if scenario.n_outcomes < 1_000 else 1
        return [ours, *medians(lambda: timed(lambda: negmas.Scenario.load(folder).calc_stats()), runs=runs)]

    times = list(map(both, mix))
    whole = [sum(column) for column in zip(*times, strict=True)]
    sizes = f"{mix[0].n_outcomes:,} to {mix[-1].n_outcomes:,}"
    for work, (ours, theirs) in (
        (f"{len(mix)} scenarios of {sizes} outcomes", whole),
        ("the smallest of them", times[0]),
    ):
        yield Row(
            f"Load and analyse in Python: {work}", seconds(ours), f"NegMAS, {seconds(theirs)}", _faster(ours, theirs)
        )


def stats(tree: Path, scenarios: Sequence[Scenario], scratch: Path, full: bool) -> Iterator[Row]:
    """NegMAS is spared the largest scenario in the full run, and by default both sides get a sample."""
    by_size = sorted(scenarios, key=lambda scenario: scenario.n_outcomes)
    ours_does, theirs_does = (by_size, by_size[:-1]) if full else (by_size[4::10],) * 2
    for scenario in ours_does:
        shutil.copytree(tree / scenario.id, scratch / "stats" / scenario.id)
    (ours,) = medians(lambda: process("hani-catalog", "stats", scratch / "stats", "--format", "json"))
    theirs = process("python", "-c", _LOAD + ".calc_stats()", *(tree / scenario.id for scenario in theirs_does))
    beside = f"NegMAS on {len(theirs_does)}, {seconds(theirs)}"
    yield Row(f"`stats` on {len(ours_does)} scenarios", seconds(ours), beside, _faster(ours, theirs))


def check(tree: Path, scenarios: Sequence[Scenario]) -> Iterator[Row]:
    folder = tree / _nearest(scenarios, 576).id
    ours, theirs = medians(
        lambda: process("hani-catalog", "check", folder), lambda: process("python", "-c", _LOAD, folder), runs=9
    )
    yield Row(
        "`check` on one scenario",
        seconds(ours),
        f"NegMAS only loading it, {seconds(theirs)}",
        f"{ours / theirs:.2f}× the time",
    )


def many_issues(scratch: Path) -> Iterator[Row]:
    for kind in ("independent", "opposed"):
        folder = save(additive([10] * 100, seed=7, opposed=kind == "opposed"), scratch / kind)
        found = analyse(load(folder))
        (ours,) = medians(lambda folder=folder: timed(lambda: analyse(load(folder))))
        result = f"{found.pareto_size:,} points, {'estimated' if 'pareto_size' in found.estimated else 'exact'}"
        yield Row(f"Frontier of 100 issues of 10 values, {kind} preferences", seconds(ours), "", result)


def _faster(ours: float, theirs: float) -> str:
    ratio = theirs / ours
    return f"{ratio:,.{0 if ratio > 20 else 1}f}× faster"
