"""Deals that are put to a vote: how many pass, and who stands in their way."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.methods import Method
from hani_catalog.model import Scenario

Votes = NDArray[np.bool_]
"""Who accepts: a row for each outcome, and a column for each party."""


@dataclass(frozen=True)
class Vote:
    """What would happen if every outcome were put to the vote."""

    n_passing: int
    """The outcomes that a quorum accepts, every veto holder among them."""
    accepted: tuple[int, ...]
    """For each party, the outcomes that give it at least its reserved value."""
    blocked: tuple[int, ...]
    """For each party, the outcomes that fail, but would pass if it alone changed its vote."""
    exact: bool
    """False if the counts are scaled up from a sample, or taken on the grid of a continuous issue."""

    @property
    def chief_blockers(self) -> list[int]:
        """The parties that block the most outcomes, or none if nobody blocks any."""
        most = max(self.blocked)
        if most == 0:
            return []
        return [party for party, count in enumerate(self.blocked) if count == most]


def count_votes(method: Method, n_acceptable: int) -> Vote | None:
    """The vote on a scenario's outcomes, or None if it has no quorum. All parties accept `n_acceptable` of them."""
    scenario = method.scenario
    if scenario.info.quorum is None:
        return None
    utilities, is_complete = method.census()
    votes = utilities >= method.scale.least_acceptable

    def scaled_up(chosen: NDArray[np.bool_]) -> int:
        return scenario.n_outcomes * int(chosen.sum()) // len(votes)

    missing_votes, vetoes = _obstacles(scenario, votes)
    passes = passing(scenario, votes)
    blocked = []
    for position, party in enumerate(scenario.parties):
        own_veto = 1 if party.name in scenario.info.veto else 0
        would_pass = ~votes[:, position] & (missing_votes <= 1) & (vetoes == own_veto)
        blocked.append(scaled_up(would_pass & ~passes))

    # A sample can miss the few outcomes that all accept, and those pass under any rule.
    n_passing = max(scaled_up(passes), n_acceptable)
    if scenario.info.quorum == len(scenario.parties):
        n_passing = n_acceptable
    return Vote(
        n_passing=n_passing,
        accepted=tuple(max(scaled_up(column), n_acceptable) for column in votes.T),
        blocked=tuple(blocked),
        exact=is_complete and not scenario.is_continuous,
    )


def passing(scenario: Scenario, votes: Votes) -> NDArray[np.bool_]:
    """For each outcome, whether a quorum accepts it, every veto holder among them."""
    missing_votes, vetoes = _obstacles(scenario, votes)
    return np.asarray((missing_votes <= 0) & (vetoes == 0))


def _obstacles(scenario: Scenario, votes: Votes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each outcome, how many votes it is short of the quorum, and how many veto holders refuse it."""
    assert scenario.info.quorum is not None
    has_veto = [party.name in scenario.info.veto for party in scenario.parties]
    missing_votes = scenario.info.quorum - votes.sum(axis=1)
    vetoes = (~votes[:, has_veto]).sum(axis=1)
    return missing_votes, vetoes
