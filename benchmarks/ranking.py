"""`rank` on a million saved results, beside the time that it takes to parse them. Run it as a module."""

import random
import tempfile
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from pathlib import Path

import msgspec

from benchmarks.synthetic import additive, save
from benchmarks.timing import Row, medians, peak_memory, process, seconds
from hani_catalog import load_all
from hani_catalog.model import Scenario
from hani_catalog.results import saved_run
from hani_catalog.results.saved_rows import described

SCENARIOS, AGENTS, REPEATS = 296, 26, 5

_PARSE = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"


def write_run(folder: Path, scenarios: Sequence[Scenario], agents: Sequence[str], repeats: int) -> int:
    """Save a made-up run, and return its size. Its deals seldom repeat and it has few offers, the hardest case."""
    saved = []
    for scenario in scenarios:
        parties = tuple(party.name for party in scenario.parties)
        saved.append(msgspec.structs.replace(described(scenario), groups=(parties,)))
    plan = saved_run.Plan(
        terms=saved_run.Terms(),
        repeats=repeats,
        agents=tuple(saved_run.SavedAgent(name, "made.up") for name in agents),
        pairings=tuple(combinations_with_replacement(agents, 2)),
        scenarios=tuple(saved),
    )
    folder.mkdir(parents=True)
    (folder / saved_run.PLAN_FILE).write_bytes(msgspec.json.encode(plan))
    dice = random.Random(0)
    with (folder / saved_run.ROWS_FILE).open("wb") as file:
        for scenario, each in zip(scenarios, saved, strict=True):
            file.writelines(msgspec.json.encode(_row(scenario, key, dice)) + b"\n" for key in plan.keys(each))
    return plan.size()


def _row(scenario: Scenario, key: saved_run.Key, dice: random.Random) -> saved_run.Row:
    outcome = tuple([dice.choice(issue.values) for issue in scenario.issues])
    step = dice.randrange(1, 100)
    luck = dice.random()
    if luck < 0.05:
        return saved_run.Row(*key, "failed", None, step, at_fault=dice.randrange(2), reason="It raised.")
    offers = ((0, 0, outcome), (0, 1, outcome), (step, 0, outcome))
    if luck < 0.25:
        return saved_run.Row(*key, "no deal", None, 100, offers=offers)
    return saved_run.Row(*key, "agreed", outcome, step, offers=offers)


def measure(scratch: Path) -> Iterator[Row]:
    tree, run = scratch / "ranked", scratch / "run"
    dice = random.Random(0)
    for number in range(SCENARIOS):
        save(additive([dice.randint(3, 8) for _ in range(dice.randint(3, 7))], 2, number), tree / f"Made{number}")
    size = write_run(run, load_all(tree), [f"Agent{number}" for number in range(AGENTS)], REPEATS)
    ours, parsing = medians(
        lambda: process("hani-catalog", "rank", tree, run),
        lambda: process("python", "-c", _PARSE, run / saved_run.ROWS_FILE),
        runs=3,
    )
    memory = peak_memory("hani-catalog", "rank", tree, run) / 1e6
    work = f"`rank` on {size:,} saved results"
    yield Row(
        work,
        f"{seconds(ours)}, {memory:,.0f} MB",
        f"`json.loads` on each, {seconds(parsing)}",
        f"{ours / parsing:.1f}×",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        print(*measure(Path(directory)), sep="\n")
