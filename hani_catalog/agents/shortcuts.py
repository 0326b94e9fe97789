"""Work that NegMAS 0.16 repeats, done once. Every offer stays as it would be.

This reaches into NegMAS's private state, in worker processes only. Look here first when NegMAS is upgraded.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from negmas.common import Distribution
from negmas.preferences import HyperRectangleUtilityFunction, PresortingInverseUtilityFunction
from negmas.preferences.discounted import DiscountedUtilityFunction
from negmas.preferences.inv_ufun.bids import BIDSInverseUtilityFunction
from negmas.preferences.inv_ufun.presorting import EPS
from negmas.sao import SAOMechanism, SAOState
from numpy.typing import NDArray

from hani_catalog.model import Floats, Moment, Party

_PROBES = 16
"""How many utilities are compared with a user's agent's own, to notice if it has changed its utility function."""

_STATE_FIELDS = attrgetter(*(field.name for field in SAOState.__attrs_attrs__))


class QuickState(SAOState):  # type: ignore[misc]
    """NegMAS copies its state ten times a step, and `copy.copy` is slow on a class with slots."""

    __slots__ = ()

    def __copy__(self) -> "QuickState":
        return QuickState(*_STATE_FIELDS(self))

    def __deepcopy__(self, memo: Any = None) -> Any:
        """For the history. Offers are tuples, so unless an agent has sent data only the containers can change."""
        if self.threads or self.current_data or any(data for _, data in self.new_data):
            return super().__deepcopy__(memo)
        state = self.__copy__()
        state.threads = {}
        state.left_negotiators = set(self.left_negotiators)
        state.new_offers = list(self.new_offers)
        state.new_offerer_agents = list(self.new_offerer_agents)
        state.new_data = list(self.new_data)
        return state


class QuickMechanism(SAOMechanism):  # type: ignore[misc]
    """Alternating offers with less bookkeeping, for agents that all have the same deadline."""

    def __init__(self, skips_round_callbacks: bool, **settings: Any) -> None:
        """No built-in agent acts on `on_round_start` or `on_round_end`, so those can be skipped."""
        super().__init__(initial_state=QuickState(), extra_callbacks=not skips_round_callbacks, **settings)

    def __call__(self, state: Any, action: Any = None) -> Any:
        """One step. The same switch governs `on_partner_proposal` here, which MiCRO needs."""
        between_steps: bool = self._extra_callbacks
        self._extra_callbacks: bool = True
        try:
            return super().__call__(state, action)
        finally:
            self._extra_callbacks = between_steps

    @property
    def state4history(self) -> Any:
        return self._current_state.__deepcopy__()

    def state_for(self, negotiator: Any) -> Any:
        """A copy of the state. Without a time limit, its relative time is already right once play has begun."""
        state = self._current_state.__copy__()
        if not state.running or self.time_limit != math.inf:
            state.relative_time = self.relative_time
        return state


def speed_up_negmas() -> None:
    """Change NegMAS's classes, for the rest of this process."""
    _tell_numbers_from_distributions_quickly()
    _remember_sampled_outcomes()
    _remember_ranges_of_rectangles()


def _tell_numbers_from_distributions_quickly() -> None:
    """NegMAS checks many utilities against a protocol, which takes a fifth of a small negotiation's time."""

    class QuickProtocol(type(Distribution)):  # type: ignore[misc]
        def __instancecheck__(cls, value: object) -> bool:
            if isinstance(value, (float, int)):
                return False
            return cls in type(value).__mro__ or super().__instancecheck__(value)

    Distribution.__class__ = QuickProtocol


def _remember_sampled_outcomes() -> None:
    """Where outcomes are too many to list, each offer takes fifty walks through a table that has 1,001 answers."""
    fill_table = BIDSInverseUtilityFunction.init
    walk = BIDSInverseUtilityFunction._lookup

    def init(inverter: Any) -> None:
        fill_table(inverter)
        shares = np.concatenate(inverter._nc_list).tobytes()
        known = _walks(shares, repr(inverter._val_list), inverter._n_pts)

        def look_up(target: int) -> Any:
            if target not in known:
                known[target] = walk(inverter, target)
            return known[target]

        inverter._lookup = look_up

    BIDSInverseUtilityFunction.init = init


@lru_cache(maxsize=16)
def _walks(*table: object) -> dict[int, Any]:
    """The answers found so far in the table that these values and their utilities give."""
    return {}


def _remember_ranges_of_rectangles() -> None:
    """TitForTat asks for its range of utilities at every turn, and for rectangles that takes a clique search."""
    search = HyperRectangleUtilityFunction._range_extremes
    known: dict[str, tuple[float, float]] = {}

    def range_extremes(ufun: Any) -> tuple[float, float]:
        key = repr((ufun.bias, list(ufun.weights), list(ufun.mappings), list(ufun.outcome_ranges)))
        if key not in known:
            known[key] = search(ufun)
        return known[key]

    HyperRectangleUtilityFunction._range_extremes = range_extremes


@dataclass(frozen=True)
class _Order:
    """Outcomes as an inverter holds them: those that it may offer, worst first, and then the others.

    Its own sort also notes runs of equal utilities, but nothing that it answers depends on those.
    """

    outcomes: list[Any]
    utilities: Floats
    n_offered: int

    @classmethod
    def of(cls, outcomes: NDArray[np.object_], utilities: Floats, least: float | None) -> "_Order":
        is_offered = np.full(len(utilities), True) if least is None else utilities >= least
        offered = np.flatnonzero(is_offered)
        # The same sort of the same numbers as NegMAS's, so that ties fall alike.
        ascending = offered[np.argsort(utilities[offered])]
        order = np.concatenate([ascending, np.flatnonzero(~is_offered)])
        return cls(outcomes[order].tolist(), utilities[order], len(offered))


class Rankings:
    """The outcomes of one scenario, listed and valued once for all its negotiations.

    Agents begin by valuing and sorting every outcome, and under a discount they do so before every offer. Their
    inverter first asks the utility function for a stored copy, and this gives the same numbers in the same order.
    """

    def __init__(self, negmas_scenario: Any, parties: tuple[Party, ...]) -> None:
        self._space = negmas_scenario.outcome_space
        self._ufuns = negmas_scenario.ufuns
        self._parties = parties
        self._undiscounted: dict[int, Floats] = {}
        self._orders: dict[tuple[int, float | None], _Order] = {}

    def lend_to(self, ufun: Any, party: int, may_change: bool) -> None:
        """Let the inverters of one agent's utility function use these outcomes. No built-in agent changes its own."""
        n_probes = _PROBES if may_change else 1
        # Unlike a partial, a plain function is not copied when an agent copies its utility function.
        ufun.restore_inverse_from_cache = lambda inverter: self._restore(inverter, ufun, party, n_probes)

    @cached_property
    def _outcomes(self) -> NDArray[np.object_]:
        return np.fromiter(self._space.enumerate(), dtype=object)

    @cached_property
    def _probes(self) -> list[int]:
        rows = np.random.default_rng(0).integers(len(self._outcomes), size=_PROBES)
        return list(dict.fromkeys(rows.tolist()))

    def _restore(self, inverter: Any, ufun: Any, party: int, n_probes: int) -> bool:
        """Whether the inverter was filled. If not, it does the work itself."""
        if type(inverter) is not PresortingInverseUtilityFunction or inverter.ufun is not ufun:
            return False
        if ufun.outcome_space is not self._space or inverter.max_cache_size < self._space.cardinality:
            return False
        utilities = self._utilities(party, _moment(ufun))
        if any(ufun.eval(self._outcomes[row]) != utilities[row] for row in self._probes[:n_probes]):
            return False
        _set_extremes(inverter)
        order = self._order(party, utilities, ufun.reserved_value if inverter.rational_only else None)
        inverter.outcomes = list(order.outcomes)
        inverter.utils = order.utilities.copy()
        inverter._last_rational = order.n_offered - 1
        inverter._initialized = True
        return True

    def _order(self, party: int, utilities: Floats, least: float | None) -> _Order:
        """Without a discount the utilities never change, so one sort serves every negotiation."""
        if self._parties[party].discounts:
            return _Order.of(self._outcomes, utilities, least)
        if (party, least) not in self._orders:
            # Only the latest for each party is kept, since an agent may keep changing its reserved value.
            self._orders = {key: order for key, order in self._orders.items() if key[0] != party}
            self._orders[party, least] = _Order.of(self._outcomes, utilities, least)
        return self._orders[party, least]

    def _utilities(self, party: int, moment: Moment | None) -> Floats:
        if party not in self._undiscounted:
            ufun = self._ufuns[party]
            while isinstance(ufun, DiscountedUtilityFunction):
                ufun = ufun.ufun
            self._undiscounted[party] = np.fromiter(map(ufun.eval, self._outcomes), dtype=float)
        utilities = self._undiscounted[party]
        if moment is not None:
            for discount in self._parties[party].discounts:
                effect = discount.effect(moment)
                utilities = utilities * effect.times + effect.plus
        return utilities


def _moment(ufun: Any) -> Moment | None:
    if not (ufun.owner and ufun.owner.nmi):
        return None
    state = ufun.owner.nmi.state
    return Moment(step=state.step, relative_time=state.relative_time, time=state.time)


def _set_extremes(inverter: Any) -> None:
    ufun = inverter.ufun
    inverter._worst, inverter._best = ufun.extreme_outcomes()
    inverter._min = float(ufun(inverter._worst))
    inverter._max = float(ufun(inverter._best))
    inverter._range = inverter._max - inverter._min
    inverter._offset = inverter._min / inverter._range if inverter._range > EPS else inverter._min
