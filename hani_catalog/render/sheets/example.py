"""Choosing the deal that a sheet adds up as its worked example, so that it gives nothing away.

Each role gets a deal that is poor by its own points. A deal below a role's reserved value cannot be on the frontier,
and choosing it reveals nothing about the other roles. Their points are consulted only to pass over a deal that is one
of the answers all the same: where the role would accept nearly anything, or where the others could outvote it.
"""

import math

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.outcomes import sample, scorer
from hani_catalog.analysis.quorum import passing
from hani_catalog.model import Floats, Indices, Issue, Scenario
from hani_catalog.render.sheets.printing import is_long_run, round_step

_CANDIDATES = 60


def example_deals(analysis: Analysis, scenario: Scenario) -> list[tuple[int, ...]]:
    """For each party, a deal as positions among the values of `scenario`, which may have finer grids."""
    candidates = _candidates(scenario)
    utilities = scorer(scenario)(candidates)
    passes = np.zeros(len(candidates), dtype=bool)
    if scenario.info.quorum is not None:
        passes = passing(scenario, utilities >= analysis.scale.least_acceptable)
    deals = []
    for party in range(len(scenario.parties)):
        order = _poor_deals_first(utilities[:, party], analysis.scale.least_acceptable[party])
        failing = [row for row in order if not passes[row]]
        row = _first_harmless(failing or order, utilities, analysis, party)
        deals.append(tuple(candidates[row].tolist()))
    return deals


def _candidates(scenario: Scenario) -> Indices:
    """A fixed sample of the deals. Long runs of numbers contribute round ones, which are easy to work with."""
    if scenario.subset is not None or not any(map(is_long_run, scenario.issues)):
        return sample(scenario, _CANDIDATES)
    random = np.random.default_rng(0)
    return np.column_stack([random.choice(_round_values(issue), _CANDIDATES) for issue in scenario.issues])


def _round_values(issue: Issue) -> Indices:
    everything = np.arange(len(issue.values))
    if not is_long_run(issue):
        return everything
    multiples = issue.numbers / round_step(issue)
    is_round = np.isclose(multiples, multiples.round(), rtol=0, atol=1e-9)
    return everything[is_round] if is_round.sum() > 2 else everything


def _poor_deals_first(own_utilities: Floats, least_acceptable: float) -> list[int]:
    """Rows from the best of the poor deals downwards, and then the others upwards.

    The very worst deal is not put first, because a sum of zeros shows nothing.
    """
    ascending: list[int] = np.argsort(own_utilities, kind="stable").tolist()
    n_poor = math.ceil(len(ascending) / 3)
    n_refused = int((own_utilities < least_acceptable).sum())
    if n_refused:
        n_poor = min(n_poor, n_refused)
    return ascending[:n_poor][::-1] + ascending[n_poor:]


def _first_harmless(order: list[int], utilities: Floats, analysis: Analysis, party: int) -> int:
    """The first row that is off the frontier. If all are on it, as in a pure split, the first non-solution."""
    if utilities[order[0], party] < analysis.scale.least_acceptable[party]:
        return order[0]
    seating = analysis.scenario.seating
    groups = [analysis]
    if seating.is_pool and seating.size == 2:
        groups = [pair for pair in analysis.shown_pairs if party in pair.members]
    for is_an_answer in (_is_on_frontier, _is_a_solution):
        for row in order:
            if not any(is_an_answer(group, utilities[row, list(group.members)]) for group in groups):
                return row
    return order[0]


def _is_on_frontier(group: Analysis, utilities: Floats) -> bool:
    if (utilities < group.scale.least_acceptable).any():
        return False
    allowance = group.scale.allowance(utilities)
    as_good = group.frontier[(group.frontier >= utilities - allowance).all(axis=1)]
    return not (as_good > utilities + allowance).any()


def _is_a_solution(group: Analysis, utilities: Floats) -> bool:
    allowance = group.scale.allowance(utilities)
    return any((np.abs(utilities - deal.utilities) <= allowance).all() for deal in group.solutions.values())
