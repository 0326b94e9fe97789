"""Listing, sampling and scoring outcomes, as rows of value positions."""

from collections.abc import Callable

import numpy as np

from hani_catalog.model import Floats, Indices, Party, Scenario

Scorer = Callable[[Indices], Floats]
"""Gives a row of utilities, one for each party, for each outcome."""

_LARGEST_UTILITY = 1e100


class NonFiniteUtility(ValueError):
    """A party's formula has no finite result for some outcome."""

    def __init__(self, party: Party, detail: str) -> None:
        super().__init__(f"The utility of {party.name!r} is not a finite number {detail}.")
        self.party = party


def every_outcome(scenario: Scenario) -> Indices:
    if scenario.subset is not None:
        return np.array(scenario.subset, dtype=np.intp)
    rest = np.arange(scenario.n_outcomes)
    columns = np.empty((len(scenario.issues), len(rest)), dtype=np.intp)
    for position, issue in reversed(list(enumerate(scenario.issues))):
        rest, columns[position] = np.divmod(rest, len(issue.values))
    return columns.T


def sample(scenario: Scenario, count: int) -> Indices:
    """Every outcome if there are at most `count`, and otherwise that many, the same ones each time."""
    if scenario.n_outcomes <= count:
        return every_outcome(scenario)
    random = np.random.default_rng(0)
    if scenario.subset is not None:
        return random.choice(every_outcome(scenario), count, replace=False)
    sizes = [len(issue.values) for issue in scenario.issues]
    # With hundreds of issues this would be the largest array of an analysis, so it takes as few bytes as it can.
    columns = np.empty((len(sizes), count), dtype=np.min_scalar_type(max(sizes)))
    for position, size in enumerate(sizes):
        columns[position] = random.integers(size, size=count)
    return columns.T


def scorer(scenario: Scenario) -> Scorer:
    evaluators = [party.evaluator(scenario.issues) for party in scenario.parties]

    def score(outcomes: Indices) -> Floats:
        with np.errstate(all="ignore"):
            utilities = np.array([evaluate(outcomes) for evaluate in evaluators]).T
        if not (defined := is_usable(utilities)).all():
            row, party = np.argwhere(~defined)[0]
            raise NonFiniteUtility(scenario.parties[party], f"at {scenario.outcome(outcomes[row])}"[:200])
        return utilities

    return score


def is_usable(utilities: Floats) -> np.typing.NDArray[np.bool_]:
    """False for NaN, and for numbers so large that their squares and sums would overflow."""
    return np.abs(utilities) < _LARGEST_UTILITY
