"""Each party's order of an issue's values, and the compromise of splitting every issue down the middle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.deal_breakers import UsefulRange, is_deal_breaker
from hani_catalog.analysis.dominance import Scale
from hani_catalog.analysis.figures import Analysis
from hani_catalog.model import Floats, Indices, Issue

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Split:
    utilities: tuple[float, ...]
    """What each party can expect."""
    avoids_deal_breakers: bool
    """Whether the middle of some issue was a deal-breaker, so that only its other values were split."""
    draws_lots: bool
    """Whether some issue has no middle, so that lots were drawn among different favourites."""


def ranks_of(table: Floats, scale: Scale) -> Indices:
    """Each value's place in each party's order, from 0 for the worst. Values of equal worth share a place."""
    order = table.argsort(axis=0, kind="stable")
    ascending = np.take_along_axis(table, order, axis=0)
    rises = scale.exceeds(ascending[1:], ascending[:-1])
    ranks = np.zeros(table.shape, dtype=np.intp)
    np.put_along_axis(ranks, order[1:], rises.cumsum(axis=0), axis=0)
    return ranks


def favourites(ranks: Indices) -> NDArray[np.bool_]:
    """Which values are at the top of each party's order."""
    return np.asarray(ranks == ranks.max(axis=0))


def split_down_the_middle(
    analysis: Analysis, tables: Sequence[Floats], bias: Floats, ranks: Sequence[Indices], ranges: Sequence[UsefulRange]
) -> Split | None:
    """None if no deal was found to compare it with."""
    if analysis.nash is None:
        return None
    utilities = bias
    avoids_deal_breakers = draws_lots = False
    for i, issue in enumerate(analysis.scenario.issues):
        table = tables[i]
        appeal = _appeal(table, analysis.scale, ranges)
        lots = _middle(issue, np.arange(len(table)), ranks[i], appeal)
        if any(i in each.issues for each in ranges):
            is_refused = is_deal_breaker(analysis, i)
            if is_refused[lots].any():
                lots = _middle(issue, np.flatnonzero(~is_refused), ranks[i], appeal)
                avoids_deal_breakers = True
        draws_lots |= not _has_order(issue) and len(set(lots.tolist())) > 1
        utilities = utilities + table[lots].mean(axis=0)
    return Split(tuple(utilities.tolist()), avoids_deal_breakers, draws_lots)


def _appeal(table: Floats, scale: Scale, ranges: Sequence[UsefulRange]) -> Floats:
    """How well each value suits the parties together. A deal-breaker counts as only just unacceptable."""
    room = np.maximum(scale.best - scale.reserved, 0.0)
    losses = np.minimum(table.max(axis=0) - table, room)
    return np.asarray(-(losses / [each.span for each in ranges]).sum(axis=1))


def _has_order(issue: Issue) -> bool:
    return issue.kind != "categorical" or issue.is_numeric


def _middle(issue: Issue, among: Indices, ranks: Indices, appeal: Floats) -> Indices:
    """The values to draw lots among: those halfway between the parties' favourites, or else the favourites."""
    ranks = ranks[among]
    cares = ranks.min(axis=0) < ranks.max(axis=0)
    if not cares.any():
        return among[:1]
    # Among equal favourites, a party names the one that suits the others best.
    named = np.where(favourites(ranks), appeal[among, None], -np.inf).argmax(axis=0)[cares]
    if not _has_order(issue):
        return np.asarray(among[named])
    places = issue.numbers[among] if issue.is_numeric else among
    distances = np.abs(places - places[named].mean())
    is_nearest = distances <= distances.min() + _ROUNDING * np.ptp(places)
    return np.asarray(among[is_nearest])
