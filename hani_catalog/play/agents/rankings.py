"""Sorting a party's outcomes once, for all the negotiations in which it takes part.

NegMAS's agents each begin by listing and sorting every outcome, which is nearly all that a large negotiation costs.
Their inverter first asks the utility function for a stored copy, and that is where this answers. The copy is of
NegMAS's own work, so even ties stay in its order.
"""

from copy import copy
from functools import partial
from typing import Any

from negmas.preferences import PresortingInverseUtilityFunction
from negmas.preferences.discounted import DiscountedUtilityFunction
from negmas.preferences.inv_ufun.presorting import EPS

_MOST_KEPT = 2_000_000
"""Outcomes, over all rankings."""


class Rankings:
    """The sorted outcomes of one scenario's parties."""

    def __init__(self) -> None:
        self._kept: dict[tuple[object, ...], dict[str, Any]] = {}
        self._is_sorting = False

    def lend_to(self, ufun: Any, party: int) -> None:
        """Let the inverters of one negotiation's utility function share what others have sorted."""
        restore = partial(self._restore, ufun, party)
        # Unlike a partial, a plain function is not copied when an agent copies its utility function.
        ufun.restore_inverse_from_cache = lambda inverter: restore(inverter)

    def _restore(self, ufun: Any, party: int, inverter: Any) -> bool:
        is_plain = type(inverter) is PresortingInverseUtilityFunction and inverter.ufun is ufun
        if self._is_sorting or not is_plain or ufun.modified:
            return False
        key = (party, ufun.reserved_value, _step(ufun), *_settings(inverter))
        if key in self._kept:
            _fill(inverter, self._kept[key])
        else:
            self._sort(inverter, key)
        return True

    def _sort(self, inverter: Any, key: tuple[object, ...]) -> None:
        self._is_sorting = True
        try:
            inverter.init()
        finally:
            self._is_sorting = False
        kept_outcomes = sum(len(ranking["outcomes"]) for ranking in self._kept.values())
        if kept_outcomes + len(inverter.outcomes) <= _MOST_KEPT:
            self._kept[key] = _ranking(vars(inverter))


def _settings(inverter: Any) -> tuple[object, ...]:
    return (*inverter.persistable_config().values(), inverter._eps, inverter._rel_eps)


def _step(ufun: Any) -> int | None:
    """A discounted utility depends on the step in which it is asked for."""
    if isinstance(ufun, DiscountedUtilityFunction) and ufun.owner and ufun.owner.nmi:
        return int(ufun.owner.nmi.state.step)
    return None


def _ranking(state: dict[str, Any]) -> dict[str, Any]:
    """The part of an inverter's state that sorting makes. An agent may change what is public, so that is copied."""
    public = {name: copy(state[name]) for name in ("outcomes", "utils")}
    private = {name: state[name] for name in ("_near_range", "_last_rational", "_initialized")}
    return public | private


def _fill(inverter: Any, ranking: dict[str, Any]) -> None:
    vars(inverter).update(_ranking(ranking))
    # Finding the extremes may draw random numbers, so it is done as often as it would be without a ranking.
    inverter._worst, inverter._best = inverter.ufun.extreme_outcomes()
    inverter._min = float(inverter.ufun(inverter._worst))
    inverter._max = float(inverter.ufun(inverter._best))
    inverter._range = inverter._max - inverter._min
    inverter._offset = inverter._min / inverter._range if inverter._range > EPS else inverter._min
