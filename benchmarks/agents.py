"""`run` beside NegMAS's own tournament. It is only given folders that passed our check, so they hold no code."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.analysis import MIX, _faster, _nearest
from benchmarks.timing import Row, process, seconds
from hani_catalog import Scenario
from hani_catalog.agents.contestants import BUILT_IN

STEPS = 100


def measure(tree: Path, scenarios: Sequence[Scenario]) -> Iterator[Row]:
    """Whole processes, each on every core, with the same negotiations."""
    # Under a discount NegMAS sorts before every offer, which is too slow to wait for on a large scenario.
    undiscounted = [scenario for scenario in scenarios if not any(party.discounts for party in scenario.parties)]
    mix = [_nearest(undiscounted, outcomes) for outcomes in MIX]
    for played in (mix, mix[:1]):
        folders = list(dict.fromkeys(tree / scenario.id for scenario in played))
        ours = process("hani-catalog", "run", *folders, "--steps", STEPS, "--format", "json")
        theirs = process("python", "-m", "benchmarks.agents", *folders)
        sizes = " to ".join(dict.fromkeys(f"{scenario.n_outcomes:,}" for scenario in (played[0], played[-1])))
        work = f"`run`: {len(folders) * len(BUILT_IN) ** 2} negotiations of {STEPS} steps, {sizes} outcomes"
        yield Row(work, seconds(ours), f"`cartesian_tournament`, {seconds(theirs)}", _faster(ours, theirs))


def _tournament(folders: list[str]) -> None:
    """With all that `run` does not do switched off: rotating, normalising, statistics, figures and files."""
    from negmas import Scenario as NegmasScenario
    from negmas.tournaments.neg import cartesian_tournament

    results = cartesian_tournament(
        competitors=[path.replace(":", ".") for path in BUILT_IN.values()],
        scenarios=[NegmasScenario.load(Path(folder)) for folder in folders],
        n_steps=STEPS,
        njobs=0,
        rotate_ufuns=False,
        normalize_ufuns=False,
        save_stats=False,
        save_scenario_figs=False,
        verbosity=0,
    )
    assert len(results.details) == len(folders) * len(BUILT_IN) ** 2


if __name__ == "__main__":
    _tournament(sys.argv[1:])
