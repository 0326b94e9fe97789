"""The two figures that the search steers by.

`analysed` has the last word on every scenario. The other gauges are many times quicker, and only steer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hani_catalog.analysis import analyse
from hani_catalog.analysis.deal_breakers import useful_ranges, useful_worst
from hani_catalog.analysis.methods import ByParts
from hani_catalog.analysis.nearest import nearest_to_ideal
from hani_catalog.analysis.solutions import opposition
from hani_catalog.commands.generate.family import Family, Numbers
from hani_catalog.model import Floats, Scenario

_MOST_LISTED = 150_000
"""Outcomes times parties, up to which listing them is quicker than an analysis."""


@dataclass(frozen=True)
class Figures:
    """The figures of a scenario that has an acceptable deal."""

    opposition: float
    balance: float
    """The first party's share of its useful range at the Nash deal, less the mean share of the others."""
    is_exact: bool = True


Gauge = Callable[[Family, Numbers], Figures | None]
"""Gives the figures of a family's member, or None if it finds no acceptable deal."""


def quickest_gauge(blank: Scenario, needs_balance: bool) -> Gauge:
    """The quickest way to steer scenarios of this size."""
    if is_listable(blank):
        return listed
    if len(blank.parties) == 2 or needs_balance or blank.subset is not None:
        return analysed
    return searched


def analysed(family: Family, numbers: Numbers) -> Figures | None:
    """The figures as `stats` finds them."""
    analysis = analyse(family.scenario(numbers))
    if analysis.opposition is None or analysis.nash is None:
        return None
    nash = np.array(analysis.nash.utilities)
    shares = np.array([each.share(nash[party]) for party, each in enumerate(useful_ranges(analysis))])
    return Figures(analysis.opposition, _lead(shares), is_exact="opposition" not in analysis.estimated)


def is_listable(scenario: Scenario) -> bool:
    """Whether `listed` suits a scenario."""
    if scenario.subset is not None or scenario.is_continuous:
        return False
    return scenario.n_outcomes * len(scenario.parties) <= _MOST_LISTED


def listed(family: Family, numbers: Numbers) -> Figures | None:
    """The figures from every outcome, with no care for ties or rounding."""
    parties = family.blank.parties
    utilities = np.zeros((len(parties), 1))
    for weights, scores in zip(numbers.weights.T, numbers.scores, strict=True):
        gains = weights[:, None] * scores
        utilities = (gains[:, :, None] + utilities[:, None, :]).reshape(len(parties), -1)
    worst = utilities.min(axis=1)

    reserved = np.array([party.reserved or 0.0 for party in parties])
    if reserved.any():
        stakes = numbers.weights * np.array([np.ptp(scores, axis=1) for scores in numbers.scores]).T
        worst = np.array([useful_worst(1.0, *each) for each in zip(stakes, reserved, strict=True)])
        is_acceptable = (utilities >= reserved[:, None]).all(axis=0)
        utilities = utilities.compress(is_acceptable, axis=1)
    if not utilities.size:
        return None

    distances = ((1 - utilities) ** 2).sum(axis=0)
    products = (utilities - reserved[:, None]).prod(axis=0)
    shares = (utilities[:, products.argmax()] - worst) / np.where(worst < 1, 1 - worst, 1.0)
    return Figures(float(np.sqrt(distances.min())), _lead(shares))


def searched(family: Family, numbers: Numbers) -> Figures | None:
    """The figures of the deal that seems nearest to everyone's best, which stands in for the Nash deal."""
    method = ByParts(family.scenario(numbers))
    scale = method.scale
    deal = nearest_to_ideal(method.tables, method.bias, scale)
    utilities = sum((table[value] for table, value in zip(method.tables, deal, strict=True)), method.bias)
    if not scale.acceptable(utilities[None, :])[0]:
        return None
    shares = (utilities - scale.worst) / scale.span
    return Figures(opposition(utilities[None, :], scale), _lead(shares), is_exact=False)


def _lead(shares: Floats) -> float:
    return float(shares[0] - shares[1:].mean())
