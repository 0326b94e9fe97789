"""What the rules need to know of a scenario's numbers, which seldom takes its frontier.

One good deal usually settles both of their questions. Where it does not, the answer is the full analysis's.
"""

from functools import cached_property

import numpy as np

from hani_catalog.analysis.figures import Analysis, analyse_by, first_method
from hani_catalog.analysis.methods import ByParts, Method
from hani_catalog.model import Floats, Scenario

_QUICKLY_ANALYSED = 10**9
"""With fewer outcomes, finding the frontier costs no more than looking harder for one deal."""
_TRIES = 40
_MARGIN = 4
"""Allowances for rounding by which a deal must fall short to count as a proof."""


class Outline:
    """A scenario's ranges, and whether it has a deal and a conflict. The other figures wait until they are asked for.

    Raises:
        NonFiniteUtility: A party's formula has no finite result for some outcome.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._method = first_method(scenario)
        self._is_ordinary = _has_deal_and_conflict(self._method)
        # Looking for a deal between the points of a grid moves the grid.
        method = self._method if self._is_ordinary else self.analysis.method
        self.scenario = method.scenario
        """With each continuous issue on the grid that the ranges come from."""
        self.scale = method.scale
        self.ranges = tuple(zip(method.scale.worst.tolist(), method.scale.best.tolist(), strict=True))
        self.ranges_are_exact = method.ranges_are_exact and not scenario.is_continuous

    @cached_property
    def analysis(self) -> Analysis:
        """All the figures."""
        return analyse_by(self._method)

    @property
    def lacks_a_deal(self) -> bool:
        """Whether it is certain that no deal is acceptable to every party."""
        return not self._is_ordinary and self.analysis.has_deal is False

    @property
    def lacks_a_conflict(self) -> bool:
        """Whether one acceptable outcome is the best that was found for every party."""
        return not self._is_ordinary and self.analysis.opposition == 0


def _has_deal_and_conflict(method: Method) -> bool:
    """Whether a quick look proves that some deal is acceptable, and that none is everyone's best."""
    if not isinstance(method, ByParts):
        return False
    scale = method.scale
    weights = 1 / scale.span
    richest = _richest(method, weights)
    # A deal that was everyone's best would have the largest weighted sum too.
    nearly_best = scale.best - _MARGIN * scale.allowance(scale.best)
    if (richest - nearly_best) @ weights >= 0:
        return False

    tries = 1 if method.scenario.n_outcomes < _QUICKLY_ANALYSED else _TRIES
    for attempt in range(tries):
        if attempt:
            richest = _richest(method, weights)
        is_short = np.minimum(richest, method.caps) <= scale.most_irrational
        if not is_short.any():
            return True
        # Lean towards those who would refuse, by less each time.
        weights[is_short] *= 1 + 2 / (attempt + 1)
    return False


def _richest(method: ByParts, weights: Floats) -> Floats:
    """The utilities, before any cap, of the deal with the largest weighted sum."""
    gains = (table[(table @ weights).argmax()] for table in method.tables)
    return np.asarray(sum(gains, method.bias))
