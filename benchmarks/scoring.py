"""Scoring a long table of deals, beside a script that does it with NegMAS. Both are whole processes."""

import csv
import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.synthetic import additive, save
from benchmarks.timing import Row, medians, process, seconds
from hani_catalog import load

DEALS = 10_000
TREE_SIZES = (450, 4_472)
SCENARIO = "anac2010/Travel"

_WITH_NEGMAS = """\
import csv, json, pathlib, sys
import negmas
from negmas.preferences.ops import calc_outcome_distances

scenario = negmas.Scenario.load(pathlib.Path(sys.argv[1]))
stats = scenario.calc_stats()
values = {issue.name: {str(value): value for value in issue.all} for issue in scenario.outcome_space.issues}
with open(sys.argv[2], newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        outcome = tuple(known[row[name]] for name, known in values.items())
        utilities = tuple(float(ufun(outcome)) for ufun in scenario.ufuns)
        found = calc_outcome_distances(utilities, stats)
        print(json.dumps([row["Pair"], utilities, found.pareto_dist, found.nash_dist, found.kalai_dist]))
"""


def write_deals(folder: Path, file: Path) -> None:
    """Deals drawn evenly from all the outcomes, so that few repeat."""
    issues = load(folder).issues
    draw = random.Random(0)
    with file.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["Pair", *(issue.name for issue in issues)])
        for pair in range(1, DEALS + 1):
            writer.writerow([pair, *(draw.choice(issue.values) for issue in issues)])


def measure(tree: Path, scratch: Path) -> Iterator[Row]:
    """`tree` is the ANAC corpus."""
    folder = tree / SCENARIO
    table = scratch / "deals.csv"
    write_deals(folder, table)
    (ours,) = medians(lambda: process("hani-catalog", "score", folder, table, "--format", "json"))
    (theirs,) = medians(lambda: process("python", "-c", _WITH_NEGMAS, folder, table), runs=3)
    beside = f"NegMAS's `calc_stats` and distances, {seconds(theirs)}"
    yield Row(f"`score` on {DEALS:,} deals of {SCENARIO}", seconds(ours), beside, f"{theirs / ours:.0f}× faster")


def growth(scratch: Path) -> Iterator[Row]:
    """One result for each of many small scenarios, beside `stats` on the same tree."""
    for count in TREE_SIZES:
        tree, table = scratch / f"small{count}", scratch / f"small{count}.csv"
        with table.open("w", newline="", encoding="utf-8") as stream:
            writer = csv.writer(stream)
            for number in range(count):
                scenario = additive([3, 4, 5], 2, number)
                save(scenario, tree / f"Made{number}")
                if number == 0:
                    writer.writerow(["Scenario", *(issue.name for issue in scenario.issues)])
                writer.writerow([f"Made{number}", *(issue.values[number % 3] for issue in scenario.issues)])
        ours, stats = medians(
            partial(process, "hani-catalog", "score", tree, table, "--format", "json"),
            partial(process, "hani-catalog", "stats", tree, "--format", "json"),
            runs=3,
        )
        yield Row(
            f"`score` on {count:,} small scenarios", seconds(ours), f"`stats`, {seconds(stats)}", f"{ours / stats:.1f}×"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        print(*growth(Path(directory)), sep="\n")
