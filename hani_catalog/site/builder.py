"""The tables that the offer builder adds up. The browser holds no formula of its own."""

import math
from collections.abc import Sequence
from typing import Any

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.dominance import thinned
from hani_catalog.model import Discount, Party
from hani_catalog.site.preferences import Role
from hani_catalog.wording import counted

MOST_SCORES = 40_000
MOST_FRONTIER_VALUES = 100_000

_MOMENTS = 20
_HORIZONS = (20, 100, 200, 1_000)
_NOTICEABLE_LOSS = 0.3
_LARGEST = 1e100


def obstacle(analysis: Analysis) -> str:
    """Why there can be no builder, or nothing."""
    scenario = analysis.scenario
    if not all(scenario.parts):
        return "The offer builder adds up one table for each issue, and these utilities are not such a sum."
    listed = len(scenario.subset or ()) * len(scenario.issues)
    if sum(len(issue.values) for issue in scenario.issues) * len(scenario.parties) + listed > MOST_SCORES:
        return "There are too many values here for the offer builder to carry in a page."
    return ""


def builder_data(analysis: Analysis, roles: Sequence[Role]) -> dict[str, Any]:
    scenario = analysis.scenario
    rows = thinned(analysis.frontier, MOST_FRONTIER_VALUES // len(scenario.issues))
    horizon = _horizon(scenario.parties)
    return {
        "issues": [
            {
                "name": issue.name,
                "labels": [scenario.info.label(issue, value) for value in issue.values],
                "slider": issue.kind in ("range", "continuous") and len(issue.values) > 25,
            }
            for issue in scenario.issues
        ],
        "parties": [
            _party(role, tolerance, horizon)
            for role, tolerance in zip(roles, analysis.scale.tolerance.tolist(), strict=True)
        ],
        "frontier": analysis.frontier_positions[rows].tolist(),
        "wholeFrontier": len(rows) == analysis.pareto_size and "pareto_size" not in analysis.estimated,
        "subset": scenario.subset,
        "start": analysis.nash.positions if analysis.nash else (scenario.subset or [[0] * len(scenario.issues)])[0],
        "moments": _moments(scenario.parties, horizon),
    }


def _party(role: Role, tolerance: float, horizon: int) -> dict[str, Any]:
    assert role.parts is not None
    party = role.party
    on_reserved = [discount for discount in party.discounts if discount.discounts_reserved]
    return {
        "name": party.name,
        "colour": role.colour,
        "weights": role.parts.weights,
        "scores": [scores.tolist() for scores in role.parts.scores],
        "bias": role.parts.bias,
        "cap": role.cap,
        "reserved": None if party.reserved is None else min(party.reserved, _LARGEST),
        "tolerance": tolerance,
        "overTime": _timeline(party.discounts, horizon),
        "reservedOverTime": _timeline(on_reserved, horizon),
    }


def _timeline(discounts: Sequence[Discount], horizon: int) -> list[tuple[float, float]] | None:
    """At each moment, a utility is worth so many times itself, plus so much."""
    return [_effect(discounts, horizon, moment / _MOMENTS) for moment in range(_MOMENTS + 1)] if discounts else None


def _effect(discounts: Sequence[Discount], horizon: int, progress: float) -> tuple[float, float]:
    times, plus = 1.0, 0.0
    for discount in discounts:
        time = progress if discount.clock == "relative_time" else progress * horizon
        if discount.kind == "exponential":
            factor = _power(discount.rate, time)
            times, plus = times * factor, plus * factor
        else:
            plus -= _power(discount.rate * time, discount.power)
        times, plus = min(times, _LARGEST), max(min(plus, _LARGEST), -_LARGEST)
    return times, plus


def _power(base: float, exponent: float) -> float:
    try:
        return max(min(math.pow(base, exponent), _LARGEST), -_LARGEST)
    except (OverflowError, ValueError):  # Only rates that draw a warning get here.
        return _LARGEST


def _horizon(parties: Sequence[Party]) -> int:
    """A scenario has no deadline of its own, so show the fewest steps in which delay really costs."""
    counted_out = [[each for each in party.discounts if each.clock != "relative_time"] for party in parties]
    for horizon in _HORIZONS:
        if any(sum(_effect(discounts, horizon, 1.0)) < 1 - _NOTICEABLE_LOSS for discounts in counted_out):
            return horizon
    return _HORIZONS[-1]


def _moments(parties: Sequence[Party], horizon: int) -> list[str]:
    clocks = sorted({discount.clock for party in parties for discount in party.discounts})

    def words(clock: str, moment: int) -> str:
        if clock == "relative_time":
            return f"{100 * moment // _MOMENTS}% of the time"
        return counted(horizon * moment // _MOMENTS, "step" if clock == "step" else "second")

    return [", ".join(words(clock, moment) for clock in clocks) for moment in range(_MOMENTS + 1)] if clocks else []
