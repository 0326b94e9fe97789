"""The three ways to find a scenario's frontier and rational share: by parts, by listing and by search."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hani_catalog.analysis.dominance import Scale, thinned
from hani_catalog.analysis.frontier import Candidates, additive_frontier
from hani_catalog.analysis.nearest import nearest_to_ideal
from hani_catalog.analysis.outcomes import NonFiniteUtility, every_outcome, is_usable, sample, scorer
from hani_catalog.analysis.rational import count_above
from hani_catalog.analysis.rounding import sum_behind
from hani_catalog.analysis.search import search
from hani_catalog.analysis.solver import IssueVariable, Program
from hani_catalog.model import Floats, Indices, Scenario

SAMPLE = 50_000
"""Outcomes drawn to estimate a rational fraction that cannot be counted."""
LISTING_WORK = 150_000_000
"""Outcomes are listed while their number times the cost of scoring one is below this."""
MOST_LISTED = 1_200_000

_MOST_COMPARED = 5_000_000
"""Listed outcomes times the square of the number of parties (up to 10) that are filtered exactly."""
_SUMS_TO_A_COMPARISON = 4
"""Counting needs no sort, so this many of its sums cost as much as one of a frontier's."""
_SMALLEST_SIZE = 1e-100
"""Keeps the rounding allowance positive at a utility of 0, so that "at least" can be counted as "more than"."""


@dataclass(frozen=True)
class Count:
    """How many outcomes passed a test, out of all of them or out of a sample."""

    passed: int
    tried: int
    exact: bool


class Method:
    """Answers for any group of a scenario's parties, sharing the work that the groups have in common."""

    scale: Scale
    ranges_are_exact = True

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.as_read = scenario
        """The scenario before any grid points were moved, which is what its content hash describes."""
        self.cost = _cost(scenario)
        self.work = 0
        """Roughly how many sums its answers have compared so far."""

    def candidates(self, parties: list[int]) -> Candidates:
        raise NotImplementedError

    def count(self, parties: list[int], needed: Floats) -> Count:
        """The outcomes that give each of the parties more than it `needed`."""
        drawn = self._sampled[:, parties]
        return Count(int((drawn > needed).all(axis=1).sum()), len(drawn), exact=False)

    def census(self) -> tuple[Floats, bool]:
        """The utilities of every outcome, or else of a sample, and whether it is all of them."""
        if not _can_list(self.scenario):
            return self._sampled, False
        return scorer(self.scenario)(every_outcome(self.scenario)), True

    @cached_property
    def _sampled(self) -> Floats:
        count = int(np.clip(LISTING_WORK / 4 / self.cost, 100, SAMPLE))
        return scorer(self.scenario)(sample(self.scenario, count))

    def _scale(self, worst: Floats, best: Floats) -> Scale:
        reserved = [-np.inf if party.reserved is None else party.reserved for party in self.scenario.parties]
        with np.errstate(all="ignore"):
            sums = [
                sum_behind(party.utility, self.scenario.issues, parts)
                for party, parts in zip(self.scenario.parties, self.scenario.parts, strict=True)
            ]
        cancelled = np.array([each.cancelled for each in sums])
        # A score near 0 often comes from normalising, and then has the rounding error of a number near 1.
        normalised = np.clip(np.abs(best), _SMALLEST_SIZE, 1.0)
        return Scale(
            worst=worst,
            best=best,
            reserved=np.array(reserved),
            rounding=np.array([each.rounding for each in sums]),
            size=np.where(np.isfinite(cancelled), cancelled, 0.0) + normalised,
        )


class ByParts(Method):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        parts = [each for each in scenario.parts if each]
        with np.errstate(all="ignore"):
            self.tables = [np.array(columns).T for columns in zip(*(p.contributions for p in parts), strict=True)]
            self.bias = np.array([each.bias for each in parts])
            worst = np.array([each.worst for each in parts])
            best = np.array([each.best for each in parts])
        if not (usable := is_usable(worst) & is_usable(best)).all():
            raise NonFiniteUtility(scenario.parties[int(usable.argmin())], "for some outcomes")
        self.caps = np.array([party.cap for party in scenario.parties])
        self.scale = self._scale(np.minimum(worst, self.caps), np.minimum(best, self.caps))

    def candidates(self, parties: list[int]) -> Candidates:
        tables = [table[:, parties] for table in self.tables]
        found, work = additive_frontier(tables, self.bias[parties], self.scale.of(parties))
        self.work += work
        if (found.utilities > self.caps[parties]).any():
            # A cap keeps the order of utilities, so the capped frontier lies within the uncapped one.
            found = Candidates.among(found.outcomes, np.minimum(found.utilities, self.caps[parties]), found.exact)
        return found if found.exact else self._with_solved_deals(found, parties)

    def _with_solved_deals(self, found: Candidates, parties: list[int]) -> Candidates:
        """A thinned frontier may have lost its Kalai, richest or nearest deal, or every acceptable one."""
        scale, bias = self.scale.of(parties), self.bias[parties]
        tables = [table[:, parties] for table in self.tables]
        program = Program([IssueVariable(table) for table in tables], bias, scale)
        fairest = program.fairest()
        if fairest.impossible and not scale.acceptable(found.utilities).any():
            return replace(found, exact=True)

        def score(outcomes: Indices) -> Floats:
            gains = (table[column] for table, column in zip(tables, outcomes.T, strict=True))
            return np.asarray(np.minimum(sum(gains, bias), self.caps[parties]))

        richest_of_all = np.array([table.sum(axis=1).argmax() for table in tables])
        deals = [richest_of_all, fairest.places, nearest_to_ideal(tables, bias, scale)]
        if fairest.places is not None and program.is_small:
            deals.append(program.richest(fairest.least_gain).places)
        if not scale.acceptable(score(richest_of_all[None, :]))[0]:
            deals.append(program.richest().places)
        solved = np.array([deal for deal in deals if deal is not None], dtype=np.intp)
        outcomes = np.vstack([found.outcomes, solved])
        utilities = np.vstack([found.utilities, score(solved)])
        return Candidates.among(outcomes, utilities, exact=False)

    def count(self, parties: list[int], needed: Floats) -> Count:
        total = self.scenario.n_outcomes
        worst = self.scale.worst[parties]
        if (worst > needed).all():
            return Count(total, total, exact=True)
        if (self.scale.best[parties] <= needed).any():
            return Count(0, total, exact=True)
        tables = [table[:, parties] for table in self.tables]
        passed, sums = count_above(tables, self.bias[parties], needed, worst)
        self.work += sums // _SUMS_TO_A_COMPARISON
        if passed is None:
            return super().count(parties, needed)
        return Count(passed, total, exact=True)


class _Scored(Method):
    """Works from a list of scored outcomes."""

    def _keep(self, outcomes: Indices, utilities: Floats) -> None:
        self.outcomes, self.utilities = outcomes, utilities
        self.scale = self._scale(utilities.min(axis=0), utilities.max(axis=0))

    def candidates(self, parties: list[int]) -> Candidates:
        utilities = self.utilities[:, parties]
        self.work += len(utilities)
        rows = np.flatnonzero(self.scale.of(parties).acceptable(utilities))
        most = max(int(_MOST_COMPARED / min(len(parties), 10) ** 2), 1_000)
        exact = self.ranges_are_exact and len(rows) <= most
        rows = rows[thinned(utilities[rows], most)]
        return Candidates.among(self.outcomes[rows], utilities[rows], exact)


class ByListing(_Scored):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        outcomes = every_outcome(scenario)
        self._keep(outcomes, scorer(scenario)(outcomes))

    def count(self, parties: list[int], needed: Floats) -> Count:
        passed = (self.utilities[:, parties] > needed).all(axis=1)
        return Count(int(passed.sum()), len(self.utilities), exact=True)

    def census(self) -> tuple[Floats, bool]:
        return self.utilities, True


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
    return ByListing(scenario) if _can_list(scenario) else BySearch(scenario)


def _can_list(scenario: Scenario) -> bool:
    return scenario.n_outcomes <= min(MOST_LISTED, LISTING_WORK // _cost(scenario))


def _cost(scenario: Scenario) -> int:
    return sum(party.utility.cost for party in scenario.parties) + len(scenario.issues)
