"""Each party's range, measured so that it does not matter how badly an unacceptable option scores.

A deal-breaker is a value that leaves a party below its reserved value even with its favourite on every other issue.
It counts as only just unacceptable. Where utilities do not split by issue, no value has a score of its own to cut. An
outcome then counts as no further below the reserved value than the best one is above it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.figures import Analysis
from hani_catalog.model import Floats, Parts


@dataclass(frozen=True)
class UsefulRange:
    """One party's range. Without a deal-breaker, it is the whole range."""

    worst: float
    best: float
    is_cut: bool = False
    """Whether the party has a deal-breaker, or an outcome that counts as better than it is."""
    issues: tuple[int, ...] = ()
    """Those that hold its deal-breakers, where utilities split by issue."""
    importance: tuple[float, ...] = ()
    """Each issue's share of the range, where they do."""

    @property
    def span(self) -> float:
        """Best less worst, or 1 if they are equal, so that it can divide."""
        return self.best - self.worst or 1.0

    def share(self, utilities: Floats) -> Floats:
        """How far these acceptable utilities are from the worst towards the best."""
        if self.worst == self.best:
            return np.ones_like(utilities)
        return (utilities - self.worst) / self.span


def useful_ranges(analysis: Analysis) -> list[UsefulRange]:
    """The useful range of each of an analysis's parties."""
    return [_useful_range(analysis, side) for side in range(len(analysis.members))]


def useful_worst(best: float, stakes: Floats, reserved: float) -> float:
    """The worst sum, when no issue can cost more than it takes to bring the best sum down to the reserved value."""
    return best - float(np.minimum(stakes, best - reserved).sum())


def is_deal_breaker(analysis: Analysis, issue: int) -> NDArray[np.bool_]:
    """Which of an issue's values some party would refuse whatever else it got. Utilities must split by issue."""
    return np.asarray(np.any([is_refused(analysis, side, issue) for side in range(len(analysis.members))], axis=0))


def is_refused(analysis: Analysis, side: int, issue: int) -> NDArray[np.bool_]:
    """Which of an issue's values are deal-breakers for one of the parties."""
    parts = analysis.scenario.parts[analysis.members[side]]
    assert parts is not None
    at_best = parts.best - (parts.highs[issue] - parts.contributions[issue])
    return np.asarray(at_best < analysis.scale.least_acceptable[side])


def _useful_range(analysis: Analysis, side: int) -> UsefulRange:
    scenario, scale = analysis.scenario, analysis.scale
    worst, best = analysis.ranges[side]
    # A party that refuses even its best has no acceptable deals to measure.
    refuses_some = worst < scale.least_acceptable[side] <= best
    reserved = float(scale.reserved[side]) if scale.can_gain[side] else best

    parts = scenario.parts[analysis.members[side]]
    if parts is None or not all(scenario.parts) or scenario.subset is not None:
        floor = reserved - (best - reserved)
        if refuses_some and scale.exceeds(np.array(floor), scale.worst)[side]:
            return UsefulRange(floor, best, is_cut=True)
        return UsefulRange(worst, best)

    stakes = parts.stakes
    issues = np.flatnonzero(parts.best - stakes < scale.least_acceptable[side])
    if not (refuses_some and len(issues)):
        return UsefulRange(worst, best, importance=_shares(stakes))
    return UsefulRange(
        worst=useful_worst(parts.best, stakes, reserved),
        best=best,
        is_cut=True,
        issues=tuple(issues.tolist()),
        importance=_shares(_useful_stakes(parts, stakes, reserved)),
    )


def _useful_stakes(parts: Parts, stakes: Floats, reserved: float) -> Floats:
    room = parts.best - reserved
    if room > 0:
        return np.minimum(stakes, room)
    # A party that accepts only its best can give way on nothing, so all that it cares about matters equally.
    return np.sign(stakes)


def _shares(stakes: Floats) -> tuple[float, ...]:
    return tuple((stakes / (stakes.sum() or 1.0)).tolist())
