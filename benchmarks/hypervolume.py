"""How much of a published frontier's hypervolume the search reaches.

    python benchmarks/hypervolume.py FOLDER [SEEDS]

FOLDER is a Genius scenario with a `pareto.xml`, which holds one point on each line. Seed 0 is the product's.
"""

import sys
import time
from pathlib import Path

import moocore
import numpy as np

import hani_catalog
from hani_catalog.analysis.outcomes import scorer
from hani_catalog.analysis.search import search


def hypervolume(points: np.ndarray) -> float:
    return moocore.hypervolume(-points, ref=np.zeros(points.shape[1]))


def main(folder: str, seeds: str = "10") -> None:
    published = hypervolume(np.loadtxt(Path(folder, "pareto.xml"), delimiter=",", ndmin=2))
    scenario = hani_catalog.load(folder)
    cost = hani_catalog.analyse(scenario).method.cost
    started = time.process_time()
    shares = [hypervolume(search(scenario, scorer(scenario), cost, seed)[1]) / published for seed in range(int(seeds))]
    seconds = (time.process_time() - started) / len(shares)
    spread = f"{min(shares):.2%} to {max(shares):.2%} over {seeds} seeds"
    print(f"{scenario.name}: {shares[0]:.2%} ({spread}), in {seconds:.2f} s of processor time each")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
