"""Turning a family's dials until its figures meet a target."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hani_catalog.commands.generate.family import DIAL_END, Family, Numbers
from hani_catalog.commands.generate.measuring import Figures, Gauge

TOLERANCE = 0.01
"""How far a scenario's opposition and balance may lie from their targets."""

_NEAR_ENOUGH = 0.009
"""Leaves room for a target that is recorded, or a figure that is printed, with three decimals."""
_AIM = 0.004
_MOST_STEPS = 12
_NO_DEAL = 1.0
"""Counts as the overshoot where the parties have become too hard to please for any deal."""


@dataclass(frozen=True)
class Target:
    opposition: float
    balance: float | None

    def opposition_miss(self, figures: Figures) -> float:
        """How far the opposition is from being near enough."""
        return max(abs(figures.opposition - self.opposition) - _NEAR_ENOUGH, 0.0)

    def misses(self, figures: Figures) -> tuple[float, float]:
        """How far opposition and balance are from being near enough. The smaller pair is the nearer."""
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
            return 0.0  # Ends the search, with success or without hope.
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
            share = min(max(share, 0.15), 0.85)  # Never creep along one end.
            setting = below[0] + share * (above[0] - below[0])
            continue
        end = DIAL_END if found < 0 else -DIAL_END
        if setting == end:
            break
        setting += min(max(end - setting, -stride), stride)
        stride *= 2
    return setting
