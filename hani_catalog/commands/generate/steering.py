"""Measuring a family's opposition and balance, and turning its dials until they meet a target.

The fast approximations only guide the search. `analysed` confirms every result.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hani_catalog.analysis import analyse
from hani_catalog.analysis.deal_breakers import useful_ranges, useful_worst
from hani_catalog.analysis.methods import ByParts
from hani_catalog.analysis.nearest import nearest_to_ideal
from hani_catalog.analysis.solutions import opposition
from hani_catalog.commands.generate.family import DIAL_END, Family, Numbers
from hani_catalog.model import Floats, Scenario

_MOST_LISTED = 150_000
"""Outcomes times parties, up to which listing them is quicker than an analysis."""

TOLERANCE = 0.01
"""How far a scenario's opposition and balance may lie from their targets."""

_NEAR_ENOUGH = 0.009
"""Leaves room for a target that is recorded, or a figure that is printed, with three decimals."""
_AIM = 0.004
_MOST_STEPS = 12
_NO_DEAL = 1.0
"""The overshoot to assume for a dial setting at which no deal is acceptable."""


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


@dataclass(frozen=True)
class Target:
    opposition: float
    balance: float | None

    def opposition_miss(self, figures: Figures) -> float:
        """How far the opposition lies outside the tolerance."""
        return max(abs(figures.opposition - self.opposition) - _NEAR_ENOUGH, 0.0)

    def misses(self, figures: Figures) -> tuple[float, float]:
        """How far opposition and balance lie outside the tolerance. Pairs compare in that order."""
        if self.balance is None:
            return self.opposition_miss(figures), 0.0
        return self.opposition_miss(figures), max(abs(figures.balance - self.balance) - _NEAR_ENOUGH, 0.0)

    def is_met_by(self, figures: Figures) -> bool:
        """Whether both figures are within the tolerance."""
        return not any(self.misses(figures))


@dataclass(frozen=True)
class Trial:
    numbers: Numbers
    figures: Figures


def steer(family: Family, target: Target, gauge: Gauge) -> Trial | None:
    """The member of a family that came nearest to the target, or None if none that was tried has a deal."""
    steering = _Steering(family, target, gauge)
    if target.balance is None:
        steering.meet_opposition(tilt=0.0)
    else:
        _seek_zero(steering.balance_excess, start=0.0)
    return min(steering.trials, key=steering.distance, default=None)


class _Steering:
    """All dials turn together for opposition. For balance, the first party's is tilted against the others'."""

    def __init__(self, family: Family, target: Target, gauge: Gauge) -> None:
        self.family = family
        self.target = target
        self.gauge = gauge
        self.trials: list[Trial] = []
        self.setting = 0.0

    def distance(self, trial: Trial) -> tuple[float, ...]:
        return *self.target.misses(trial.figures), abs(trial.figures.opposition - self.target.opposition)

    def meet_opposition(self, tilt: float) -> Trial | None:
        earlier = len(self.trials)
        self.setting = _seek_zero(lambda setting: self.opposition_excess(setting, tilt), start=self.setting)
        return min(self.trials[earlier:], key=self.distance, default=None)

    def opposition_excess(self, setting: float, tilt: float) -> float:
        dials = np.full(len(self.family.blank.parties), setting + tilt)
        dials[0] = setting - tilt
        numbers = self.family.at(dials)
        figures = self.gauge(self.family, numbers)
        if figures is None:
            return _NO_DEAL
        self.trials.append(Trial(numbers, figures))
        return figures.opposition - self.target.opposition

    def balance_excess(self, tilt: float) -> float:
        assert self.target.balance is not None
        trial = self.meet_opposition(tilt)
        if trial is None or self.target.is_met_by(trial.figures):
            return 0.0  # A zero ends the search: the target is met, or cannot be.
        if tilt == 0 and self.target.opposition_miss(trial.figures):
            return 0.0  # No tilt will mend a family that cannot meet the opposition.
        return trial.figures.balance - self.target.balance


def _seek_zero(excess: Callable[[float], float], start: float) -> float:
    """Where a function that mostly rises comes near 0: by growing strides until it crosses, then false position.

    SciPy's root finders want the crossing bracketed, stop on the setting and not the excess, and take longer to
    import than a hundred scenarios take to make.
    """
    below: tuple[float, float] | None = None
    above: tuple[float, float] | None = None
    setting, stride = start, 0.75
    for _ in range(_MOST_STEPS):
        found = excess(setting)
        if abs(found) <= _AIM:
            break
        if found < 0:
            below = setting, found
        else:
            above = setting, found

        if below and above:
            share = below[1] / (below[1] - above[1])
            share = min(max(share, 0.15), 0.85)  # False position can stall near one end of the bracket.
            setting = below[0] + share * (above[0] - below[0])
            continue
        end = DIAL_END if found < 0 else -DIAL_END
        if setting == end:
            break
        setting += min(max(end - setting, -stride), stride)
        stride *= 2
    return setting
