"""`run` beside NegMAS's own tournament, the agents' part of a site's build, and calls to a model side by side.

`python -m benchmarks.agents negmas TREE [OUTCOMES]...`, `site` or `model` runs one of them. NegMAS is only given
folders that passed our check, so they hold no code.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.analysis import MIX, _faster, _nearest
from benchmarks.stand_in import Request, haggle, stand_in
from benchmarks.timing import Row, process, seconds
from hani_catalog import Scenario, load_all
from hani_catalog.agents.contestants import BUILT_IN, find_agents

OURS = Path(__file__).parents[1] / "scenarios"
STEPS = 100
REPEATS = 3
SECONDS_PER_CALL = 0.2


def measure(tree: Path, scenarios: Sequence[Scenario]) -> Iterator[Row]:
    yield from beside_negmas(tree, scenarios, MIX)
    yield from beside_negmas(tree, scenarios, MIX[:1])
    yield from site_games()
    yield from model_calls()


def beside_negmas(tree: Path, scenarios: Sequence[Scenario], sizes: Sequence[int]) -> Iterator[Row]:
    """Whole processes, each on every core, with the same negotiations. Both save their results."""
    # Under a discount NegMAS sorts before every offer, which is too slow to wait for on a large scenario.
    undiscounted = [scenario for scenario in scenarios if not any(party.discounts for party in scenario.parties)]
    played = [_nearest(undiscounted, outcomes) for outcomes in sizes]
    folders = list(dict.fromkeys(tree / scenario.id for scenario in played))
    with tempfile.TemporaryDirectory() as out:
        options = ["--steps", STEPS, "--repeats", REPEATS, "--format", "json", "--out", Path(out, "ours")]
        ours = process("hani-catalog", "run", *folders, *options)
        theirs = process("python", "-m", "benchmarks.agents", "peer", Path(out, "theirs"), *folders)
    outcomes = " to ".join(dict.fromkeys(f"{scenario.n_outcomes:,}" for scenario in (played[0], played[-1])))
    work = f"`run`: {len(folders) * len(BUILT_IN) ** 2 * REPEATS} saved negotiations, {outcomes} outcomes"
    yield Row(work, seconds(ours), f"`cartesian_tournament`, {seconds(theirs)}", _faster(ours, theirs))


def site_games() -> Iterator[Row]:
    """The CPU time that agents add to a cold build, their worker processes included."""
    from hani_catalog.render.layout import Options
    from hani_catalog.site.agents.cached import AgentSettings
    from hani_catalog.site.build import build_site

    def cpu_seconds(tree: Path, agents: AgentSettings | None) -> float:
        before = sum(os.times()[:4])
        build_site(tree, Options(), agents=agents)
        return sum(os.times()[:4]) - before

    largest = OURS / "Business" / "DairyMerger"
    cpu_seconds(largest, None)  # This pays for the imports.
    for name, tree in {"DairyMerger": largest, f"our {len(load_all(OURS))} scenarios": OURS}.items():
        added = cpu_seconds(tree, AgentSettings(find_agents(BUILT_IN))) - cpu_seconds(tree, None)
        yield Row(f"The agents' part of a cold build: {name}", f"{seconds(added)} of CPU")


def model_calls() -> Iterator[Row]:
    """Whole processes, in which a model meets Boulware in both roles. One at a time takes two minutes."""

    def slowly(request: Request) -> str:
        time.sleep(SECONDS_PER_CALL)
        return haggle(request)

    with stand_in(slowly) as model:
        command: list[Any] = [
            "hani-catalog",
            "run",
            OURS / "Classics" / "Trade",
            "--agents",
            f"llm:stand-in@{model.address}",
        ]
        command += ["--against", "Boulware", "--repeats", 32]
        together = process(*command, "--jobs", 16)
        calls = len(model.requests)
        in_turn = process(*command, "--jobs", 1)
    work = f"`run`: 64 negotiations, 16 at a time, in {calls:,} calls of {SECONDS_PER_CALL} s to a stand-in model"
    yield Row(work, seconds(together), f"One at a time, {seconds(in_turn)}", _faster(together, in_turn))


def _tournament(out: str, *folders: str) -> None:
    """With all that `run` does not do switched off: rotating, normalising, statistics and figures."""
    from negmas import Scenario as NegmasScenario
    from negmas.tournaments.neg import cartesian_tournament

    results = cartesian_tournament(
        competitors=[path.replace(":", ".") for path in BUILT_IN.values()],
        scenarios=[NegmasScenario.load(Path(folder)) for folder in folders],
        n_steps=STEPS,
        n_repetitions=REPEATS,
        path=Path(out),
        njobs=0,
        rotate_ufuns=False,
        normalize_ufuns=False,
        save_stats=False,
        save_scenario_figs=False,
        verbosity=0,
    )
    assert len(results.details) == len(folders) * len(BUILT_IN) ** 2 * REPEATS


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["peer", *arguments]:
            _tournament(*arguments)
        case ["negmas", tree, *sizes]:
            print(*beside_negmas(Path(tree), load_all(tree, skip_errors=True), [*map(int, sizes)] or MIX), sep="\n")
        case ["site"]:
            print(*site_games(), sep="\n")
        case ["model"]:
            print(*model_calls(), sep="\n")
        case _:
            sys.exit(__doc__)
