"""Single deals of an additive scenario, from a mixed-integer program that HiGHS solves within a budget.

Each issue is cut into straight runs of values. The program picks one run of each issue, and how far to go along it.
The budget counts nodes and not seconds, so that the same scenario always gives the same deals.
"""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from hani_catalog.analysis.dominance import Scale
from hani_catalog.model import Floats

WORK = 3_000_000
"""The budget for one solve, in branch-and-bound nodes times the coefficients of the program."""

_MOST_NODES = 5_000
_FEW_NODES = 500
_FEWEST_NODES = 50
"""With a budget below this, the work before the first node would already overspend it."""
_FEW_VALUES = 30
_INFEASIBLE = 2
_STEEPEST = 1e6
"""With larger coefficients than this, the solver's proof that no deal exists is not trusted."""


class SolverMissing(ImportError):
    """SciPy is not installed, as in a browser. Only scenarios whose figures cannot be exact need it."""


@dataclass(frozen=True)
class IssueVariable:
    """An issue as the solver sees it."""

    table: Floats
    """A row for each value, and a column for each party."""
    numbers: Floats | None = None
    """The values of a continuous issue. Any number between two of them may be chosen too."""


@dataclass(frozen=True)
class Answer:
    places: Floats | None = None
    """For each issue, the position of its value or, if it is continuous, the number itself."""
    least_gain: float = 0.0
    """As a share of the least that any party could gain."""
    impossible: bool = False
    """Whether the solver proved that no deal is acceptable."""


@dataclass(frozen=True)
class _Runs:
    starts: Floats
    lengths: Floats
    losses: Floats
    """What each party loses at the start of each run, against its favourite value."""
    slopes: Floats


class Program:
    """The acceptable deals. Its variables are a choice of each run, a distance along it, and the least gain."""

    def __init__(self, axes: Sequence[IssueVariable], bias: Floats, scale: Scale) -> None:
        # Losses against the best outcome, as shares of what may be lost, are free of offsets and of units.
        uncapped_best = sum((axis.table.max(axis=0) for axis in axes), bias)
        room = uncapped_best - scale.fallback + scale.allowance(scale.fallback)
        unit = np.where(scale.can_gain, room, scale.span)
        runs = [_runs(axis, unaffordable=np.abs(room) + unit) for axis in axes]

        self._issue = np.repeat(np.arange(len(runs)), [len(each.starts) for each in runs])
        self._starts = np.concatenate([each.starts for each in runs])
        lengths = np.concatenate([each.lengths for each in runs])
        self._long = np.flatnonzero(lengths)
        self._lengths = lengths[self._long]
        self._is_whole = np.array([axis.numbers is None for axis in axes])[self._issue[self._long]]
        # A continuous distance is a share of its run, because the issue's own numbers may have any size.
        self._strides = np.where(self._is_whole, 1.0, self._lengths)

        slopes = np.vstack([each.slopes for each in runs])[self._long] * self._strides[:, None]
        losses = np.vstack([*(each.losses for each in runs), slopes])
        least_room = min((scale.best - scale.fallback)[scale.can_gain], default=0.0)
        gain = np.where(scale.can_gain, least_room, 0.0)
        self._spending = (np.vstack([losses, gain]) / unit).T
        self._affordable = room / unit
        self._total_loss = losses.sum(axis=1) / (least_room or 1.0)
        self._nodes = int(min(WORK / self._spending.size, _MOST_NODES))

    @property
    def is_small(self) -> bool:
        """Whether a solve is cheap enough to spend on breaking a tie."""
        return self._nodes >= _FEW_NODES

    def fairest(self) -> Answer:
        """The acceptable deal whose least gain is largest."""
        costs = np.zeros(self._spending.shape[1])
        costs[-1] = -1.0
        return self._solve(costs, least_gain=0.0)

    def richest(self, least_gain: float = 0.0) -> Answer:
        """The acceptable deal with the largest sum of utilities, among those with this least gain."""
        return self._solve(np.append(self._total_loss, 0.0), least_gain)

    def _solve(self, costs: Floats, least_gain: float) -> Answer:
        if self._nodes < _FEWEST_NODES:
            return Answer()
        try:
            from scipy.optimize import Bounds, LinearConstraint  # Slow to import, and seldom needed.
            from scipy.sparse import coo_array
        except ImportError:
            raise SolverMissing(
                "This scenario has too many possible deals to analyse without SciPy, which is not available here. "
                "Use fewer issues or options, or run hani-catalog on your own machine."
            ) from None

        choices, distances = np.arange(len(self._starts)), np.arange(len(self._long))
        reach = self._lengths / self._strides
        one_run_each = coo_array((np.ones(len(choices)), (self._issue, choices)), (self._issue[-1] + 1, len(costs)))
        constraints = [
            LinearConstraint(one_run_each, lb=1, ub=1),
            LinearConstraint(self._spending, ub=self._affordable),
        ]
        if len(distances):
            entries = np.concatenate([np.ones(len(distances)), -reach])
            cells = (np.tile(distances, 2), np.concatenate([len(choices) + distances, self._long]))
            only_along_chosen_runs = coo_array((entries, cells), (len(distances), len(costs)))
            constraints.append(LinearConstraint(only_along_chosen_runs, ub=0))
        lowest = np.append(np.zeros(len(costs) - 1), least_gain)
        highest = np.concatenate([np.ones(len(choices)), reach, [1.0]])
        result = _run_highs(
            costs,
            nodes=self._nodes,
            constraints=constraints,
            integrality=np.concatenate([np.ones(len(choices)), self._is_whole, [0]]),
            bounds=Bounds(lowest, highest),
        )
        if result.x is None:
            is_reliable = bool(np.abs(self._spending).max() <= _STEEPEST)
            return Answer(impossible=result.status == _INFEASIBLE and is_reliable)
        return Answer(self._places(result.x), least_gain=float(result.x[-1]))

    def _places(self, solution: Floats) -> Floats:
        choices, distances = np.split(solution[:-1], [len(self._starts)])
        places = self._starts.copy()
        places[self._long] += np.where(self._is_whole, np.rint(distances), distances) * self._strides
        return places[choices > 0.5]


def _run_highs(costs: Floats, nodes: int, **program: Any) -> Any:
    """HiGHS keeps a pool of threads for each calling thread, and a process forked later would wait on it for ever.

    So it gets a thread of its own, and no pool, whatever the program around us has asked of it.
    """
    from concurrent.futures import ThreadPoolExecutor

    from scipy.optimize import milp

    options = {"node_limit": nodes, "mip_rel_gap": 0.0, "threads": 1}
    if nodes < _FEW_NODES:
        # Trying each branch before taking one counts as no node. In a large program it is most of the time.
        options["mip_pscost_minreliable"] = 0
    with warnings.catch_warnings(), _without_stdout(), ThreadPoolExecutor(1) as thread:
        warnings.filterwarnings("ignore", "Unrecognized options")  # scipy passes them on, but says so.
        return thread.submit(milp, costs, options=options, **program).result()


@contextmanager
def _without_stdout() -> Iterator[None]:
    """HiGHS sometimes prints a debugging line from C++, which would land in the middle of our JSON."""
    stdout = os.dup(1)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


def _runs(axis: IssueVariable, unaffordable: Floats) -> _Runs:
    losses = axis.table.max(axis=0) - axis.table
    places = axis.numbers
    if places is None:
        places = np.arange(len(losses), dtype=float)
        # Cap a deal-breaker's loss: it stays unacceptable, and the solver is spared huge coefficients.
        losses = np.minimum(losses, unaffordable)
    if len(losses) == 1 or (axis.numbers is None and len(losses) <= _FEW_VALUES):
        return _Runs(places, lengths=np.zeros_like(places), losses=losses, slopes=np.zeros_like(losses))
    slopes = np.diff(losses, axis=0) / np.diff(places)[:, None]
    is_straight = np.isclose(slopes[1:], slopes[:-1], rtol=1e-8, atol=0.0).all(axis=1)
    bends = np.flatnonzero(~is_straight) + 1
    first, last = np.append(0, bends), np.append(bends, len(places) - 1)
    lengths = places[last] - places[first]
    return _Runs(places[first], lengths, losses[first], slopes=(losses[last] - losses[first]) / lengths[:, None])
