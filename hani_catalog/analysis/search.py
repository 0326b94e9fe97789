"""A seeded search for the frontier, where utilities are not additive and outcomes are too many to list."""

import numpy as np

from hani_catalog.analysis.dominance import thinned, undominated
from hani_catalog.analysis.outcomes import Scorer, sample
from hani_catalog.model import Floats, Indices, Scenario

WORK = 250_000_000
"""The budget, in outcomes scored times the cost of scoring one."""

_ROUNDS = 150
_MOST_KEPT = 1_000


def search(scenario: Scenario, score: Scorer, cost: int) -> tuple[Indices, Floats]:
    """The best outcomes found, with the worst found for each party, and their utilities."""
    random = np.random.default_rng(0)
    sizes = np.array([len(issue.values) for issue in scenario.issues])
    batch = int(np.clip(WORK / _ROUNDS / (cost + 10 * len(sizes)), 4, 5_000))
    outcomes = sample(scenario, 4 * batch)
    utilities = score(outcomes)
    for _ in range(_ROUNDS):
        outcomes, utilities = _survivors(outcomes, utilities)
        mothers, fathers = (outcomes[random.integers(len(outcomes), size=batch)] for _ in range(2))
        children = np.where(random.random(mothers.shape) < random.random((batch, 1)) ** 3, fathers, mothers)
        mutated = random.random(mothers.shape) < random.uniform(0.5, 3, (batch, 1)) / len(sizes)
        children = np.where(mutated, random.integers(sizes, size=mothers.shape), children)
        outcomes, utilities = np.vstack([outcomes, children]), np.vstack([utilities, score(children)])
    return _survivors(outcomes, utilities)


def _survivors(outcomes: Indices, utilities: Floats) -> tuple[Indices, Floats]:
    best = undominated(utilities)
    kept = np.union1d(best[thinned(utilities[best], _MOST_KEPT)], utilities.argmin(axis=0))
    return outcomes[kept], utilities[kept]
