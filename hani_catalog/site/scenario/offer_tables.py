"""The tables that the offer builder adds up. The browser holds no formula of its own."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.dominance import Scale, thinned
from hani_catalog.model import Discount, Info, Issue, Moment, Party
from hani_catalog.model.discount import LARGEST, Effect, combined_effect
from hani_catalog.render.charts.space import FRONTIER_POINTS
from hani_catalog.render.preferences import Role
from hani_catalog.support.numbers import counted

MOST_SCORES = 40_000
MOST_FRONTIER_VALUES = 100_000

_MOMENTS = 20
_HORIZONS = (20, 100, 200, 1_000)
_NOTICEABLE_LOSS = 0.3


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
    """The tables, with the frontier of all the parties if they meet."""
    scenario = analysis.scenario
    horizon = _horizon(scenario.parties)
    moments = _stops(horizon)
    return {
        "issues": [_issue_data(issue, scenario.info) for issue in scenario.issues],
        "parties": [party_data(role, analysis.scale, moments) for role in roles],
        "subset": scenario.subset,
        "moments": _moments(scenario.parties, horizon),
        "inPoints": scenario.info.unit == "points",
        "quorum": scenario.info.quorum,
        "veto": scenario.info.veto,
        **({} if analysis.is_pool else frontier_data(analysis)),
    }


def frontier_data(group: Analysis, share: float = 1.0) -> dict[str, Any]:
    """What the builder needs to judge a deal for some of the parties, within a share of the room for frontiers."""
    scenario = group.scenario
    room = int(MOST_FRONTIER_VALUES * share) // len(scenario.issues)
    rows = thinned(group.frontier, max(room, FRONTIER_POINTS))
    first_outcome = scenario.subset[0] if scenario.subset else [0] * len(scenario.issues)
    return {
        "frontier": group.frontier_positions[rows].tolist(),
        "wholeFrontier": len(rows) == group.pareto_size and "pareto_size" not in group.estimated,
        "start": group.nash.positions if group.nash else first_outcome,
    }


def _issue_data(issue: Issue, info: Info) -> dict[str, Any]:
    """An issue's name and values, as scripts show them."""
    labels = [info.label(issue, value) for value in issue.values]
    is_slider = issue.kind in ("range", "continuous") and len(issue.values) > 25
    return {"name": issue.name, "labels": labels, "slider": is_slider}


def party_data(role: Role, scale: Scale, moments: tuple[Moment, ...]) -> dict[str, Any]:
    """A party's tables, with what its discounts do at each of these moments."""
    assert role.parts is not None
    party, position = role.party, role.number - 1
    return {
        "name": party.name,
        "colour": role.colour,
        "weights": role.parts.weights,
        "scores": [scores.tolist() for scores in role.parts.scores],
        "bias": role.parts.bias,
        "cap": role.cap,
        "reserved": None if party.reserved is None else min(party.reserved, LARGEST),
        "span": float(scale.span[position]),
        "size": float(scale.size[position]),
        "rounding": float(scale.rounding[position]),
        "overTime": _timeline(party.discounts, moments),
        "reservedOverTime": _timeline(tuple(party.discounts_on_reserved), moments),
    }


@lru_cache(maxsize=256)  # Scenarios mostly share a few discounts.
def _timeline(discounts: tuple[Discount, ...], moments: tuple[Moment, ...]) -> list[Effect] | None:
    """The effect of the discounts at each moment."""
    if not discounts:
        return None
    return [combined_effect(discounts, moment) for moment in moments]


@cache
def _stops(horizon: int) -> tuple[Moment, ...]:
    """The moments at which the time slider stops."""
    shares = [stop / _MOMENTS for stop in range(_MOMENTS + 1)]
    return tuple(Moment(step=share * horizon, time=share * horizon, relative_time=share) for share in shares)


def _horizon(parties: Sequence[Party]) -> int:
    """A scenario has no deadline of its own, so show the fewest steps in which delay really costs."""
    for horizon in _HORIZONS:
        # A share of the time costs the same at any horizon, so that clock stays at zero.
        end = Moment(step=horizon, time=horizon)
        if any(party.discounted(1.0, end) < 1 - _NOTICEABLE_LOSS for party in parties):
            return horizon
    return _HORIZONS[-1]


def _moments(parties: Sequence[Party], horizon: int) -> list[str]:
    clocks = sorted({discount.clock for party in parties for discount in party.discounts})

    def words(clock: str, moment: int) -> str:
        if clock == "relative_time":
            return f"{100 * moment // _MOMENTS}% of the time"
        return counted(horizon * moment // _MOMENTS, "step" if clock == "step" else "second")

    return [", ".join(words(clock, moment) for clock in clocks) for moment in range(_MOMENTS + 1)] if clocks else []
