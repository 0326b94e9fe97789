"""The three ways to find a scenario's frontier and rational share: by parts, by listing and by search."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hani_catalog.analysis.dominance import Scale, thinned, undominated
from hani_catalog.analysis.frontier import additive_frontier
from hani_catalog.analysis.outcomes import NonFiniteUtility, every_outcome, is_usable, sample, scorer
from hani_catalog.analysis.rational import count_rational
from hani_catalog.analysis.search import search
from hani_catalog.model import Floats, Indices, Scenario

SAMPLE = 50_000
"""Outcomes drawn to estimate a rational fraction that cannot be counted."""
LISTING_WORK = 150_000_000
"""Outcomes are listed while their number times the cost of scoring one is below this."""
MOST_LISTED = 1_200_000

_MOST_COMPARED = 5_000_000
"""Listed outcomes times the square of the number of parties (up to 10) that are filtered exactly."""


@dataclass(frozen=True)
class Candidates:
    """Outcomes among which the frontier lies; `exact` is false if some of it may be missing."""

    outcomes: Indices
    utilities: Floats
    exact: bool


class Method:
    """Answers for any group of a scenario's parties, sharing the work that the groups have in common."""

    scale: Scale
    ranges_are_exact = True

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.cost = _cost(scenario)

    def candidates(self, parties: list[int], effort: float) -> Candidates:
        raise NotImplementedError

    def rational_fraction(self, parties: list[int], effort: float) -> tuple[float, bool]:
        """The share, and whether it is exact."""
        drawn = self._sampled[: max(int(SAMPLE * effort), 2_000), parties]
        return float(self.scale.of(parties).rational(drawn).mean()), False

    @cached_property
    def _sampled(self) -> Floats:
        count = int(np.clip(LISTING_WORK / 4 / self.cost, 100, SAMPLE))
        return scorer(self.scenario)(sample(self.scenario, count))

    def _scale(self, worst: Floats, best: Floats) -> Scale:
        reserved = [-np.inf if party.reserved is None else party.reserved for party in self.scenario.parties]
        return Scale(worst, best, np.array(reserved))


class ByParts(Method):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        parts = [each for each in scenario.parts if each]
        with np.errstate(all="ignore"):
            self.tables = [np.array(columns).T for columns in zip(*(p.contributions for p in parts), strict=True)]
            self.bias = np.array([each.bias for each in parts])
            worst = sum((table.min(axis=0) for table in self.tables), self.bias)
            best = sum((table.max(axis=0) for table in self.tables), self.bias)
        if not (usable := is_usable(worst) & is_usable(best)).all():
            raise NonFiniteUtility(scenario.parties[int(usable.argmin())], "for some outcomes")
        self.caps = np.array([party.cap for party in scenario.parties])
        self.scale = self._scale(np.minimum(worst, self.caps), np.minimum(best, self.caps))

    def candidates(self, parties: list[int], effort: float) -> Candidates:
        tables = [table[:, parties] for table in self.tables]
        outcomes, utilities, exact = additive_frontier(tables, self.bias[parties], self.scale.of(parties), effort)
        # A cap keeps the order of utilities, so the capped frontier lies within the uncapped one.
        return Candidates(outcomes, np.minimum(utilities, self.caps[parties]), exact)

    def rational_fraction(self, parties: list[int], effort: float) -> tuple[float, bool]:
        scale = self.scale.of(parties)
        if not scale.rational(scale.best[None, :])[0]:
            return 0.0, True
        count = count_rational([table[:, parties] for table in self.tables], self.bias[parties], scale, effort)
        if count is None:
            return super().rational_fraction(parties, effort)
        return count / self.scenario.n_outcomes, True


class _Scored(Method):
    """Works from a list of scored outcomes."""

    def _keep(self, outcomes: Indices, utilities: Floats) -> None:
        self.outcomes, self.utilities = outcomes, utilities
        self.scale = self._scale(utilities.min(axis=0), utilities.max(axis=0))

    def candidates(self, parties: list[int], effort: float) -> Candidates:
        utilities = self.utilities[:, parties]
        rows = np.flatnonzero(self.scale.of(parties).acceptable(utilities))
        most = max(int(_MOST_COMPARED * effort / min(len(parties), 10) ** 2), 1_000)
        exact = self.ranges_are_exact and len(rows) <= most
        rows = rows[thinned(utilities[rows], most)]
        rows = rows[undominated(utilities[rows])]
        return Candidates(self.outcomes[rows], utilities[rows], exact)


class ByListing(_Scored):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        outcomes = every_outcome(scenario)
        self._keep(outcomes, scorer(scenario)(outcomes))

    def rational_fraction(self, parties: list[int], effort: float) -> tuple[float, bool]:
        return float(self.scale.of(parties).rational(self.utilities[:, parties]).mean()), True


class BySearch(_Scored):
    ranges_are_exact = False

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._keep(*search(scenario, scorer(scenario), self.cost))


def choose_method(scenario: Scenario) -> Method:
    if scenario.subset is not None:
        return ByListing(scenario)
    if all(scenario.parts):
        return ByParts(scenario)
    listable = min(MOST_LISTED, LISTING_WORK // _cost(scenario))
    return ByListing(scenario) if scenario.n_outcomes <= listable else BySearch(scenario)


def _cost(scenario: Scenario) -> int:
    return sum(party.utility.cost for party in scenario.parties) + len(scenario.issues)
