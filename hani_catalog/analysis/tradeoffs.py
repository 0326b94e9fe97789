"""What kind of negotiation a scenario is: where the parties clash, what they can trade, and who is ahead."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from hani_catalog.analysis.dominance import Scale, thinned, undominated
from hani_catalog.analysis.figures import Analysis
from hani_catalog.analysis.methods import ByParts
from hani_catalog.model import Floats, Issue

LEAN = 1.5
"""An issue leans to a party if it matters this many times as much to that party as to some other."""
LEAD = 0.05
"""Shares of range that are closer than this count as even."""
NARROW, WIDE = 0.1, 0.3
"""Bounds on the width of the zone of agreement."""

Relation = Literal["opposed", "partly opposed", "compatible", "one-sided", "irrelevant"]

_MOST_VALUES = 5_000


@dataclass(frozen=True)
class IssueProfile:
    relation: Relation
    importance: tuple[float, ...]
    """The issue's share of each party's range."""
    leans_to: int | None
    tradeable: bool = False

    @property
    def contested(self) -> bool:
        return self.relation in ("opposed", "partly opposed")


@dataclass(frozen=True)
class Tradeoffs:
    issues: tuple[IssueProfile, ...]
    """Empty if the utilities do not split by issue."""
    split: tuple[float, ...] | None
    """The utilities of splitting every issue down the middle."""
    zone_width: float | None
    nash_shares: tuple[float, ...] | None
    """How far each party is from its worst towards its best, at the Nash deal."""
    favoured: tuple[int, ...]
    """The parties with the largest shares, unless that is all of them."""


def tradeoffs(analysis: Analysis) -> Tradeoffs:
    scenario, scale = analysis.scenario, analysis.scale
    profiles: tuple[IssueProfile, ...] = ()
    split = None
    if isinstance(analysis.method, ByParts):
        tables, bias = analysis.method.tables, analysis.method.bias
        importance = np.array([each.importance for each in scenario.parts if each]).T
        profiles = _with_trades([_profile(*pair, scale) for pair in zip(tables, importance, strict=True)])
        middles = (_middle(issue, table, scale) for issue, table in zip(scenario.issues, tables, strict=True))
        split = tuple(np.minimum(sum(middles, bias), scale.best).tolist())
    if analysis.nash is None:
        return Tradeoffs(profiles, split, None, None, ())
    cares = scale.best - scale.worst > scale.tolerance
    gains = np.where(cares, (analysis.frontier - scale.fallback) / scale.span, 1.0)
    shares = np.where(cares, (analysis.nash.utilities - scale.worst) / scale.span, 1.0)
    leaders = tuple(np.flatnonzero(shares > shares.max() - LEAD + 1e-9).tolist())
    width = float(np.clip(gains.min(axis=1).max(), 0.0, 1.0))
    return Tradeoffs(profiles, split, width, tuple(shares.tolist()), leaders if len(leaders) < len(shares) else ())


def _cares(table: Floats, scale: Scale) -> np.typing.NDArray[np.bool_]:
    return np.asarray(np.ptp(table, axis=0) > scale.tolerance)


def _profile(table: Floats, importance: Floats, scale: Scale) -> IssueProfile:
    cares = _cares(table, scale)
    relation: Relation
    if cares.sum() < 2:
        relation = "one-sided" if cares.any() else "irrelevant"
    elif (table >= table.max(axis=0) - scale.tolerance).all(axis=1).any():
        relation = "compatible"
    else:
        rounded = np.rint(table[thinned(table, _MOST_VALUES)] / np.maximum(scale.tolerance, 1e-300))
        distinct = len(set(map(tuple, rounded.tolist())))
        relation = "opposed" if len(undominated(rounded)) == distinct else "partly opposed"
    leans = cares.any() and importance.max() >= LEAN * importance.min() - 1e-9
    return IssueProfile(relation, tuple(importance.tolist()), int(importance.argmax()) if leans else None)


def _with_trades(profiles: list[IssueProfile]) -> tuple[IssueProfile, ...]:
    """A trade needs contested issues that lean to different parties."""
    possible = len({each.leans_to for each in profiles if each.contested} - {None}) > 1
    return tuple(
        IssueProfile(p.relation, p.importance, p.leans_to, possible and p.contested and p.leans_to is not None)
        for p in profiles
    )


def _middle(issue: Issue, table: Floats, scale: Scale) -> Floats:
    """What each party gets from the value halfway between their favourites, or from drawing lots for it."""
    cares = _cares(table, scale)
    if not cares.any():
        return np.asarray(table[0])
    # Among equal favourites, a party names the one that suits the others best.
    favourites = (table + 1e-9 * (table / scale.span).sum(axis=1, keepdims=True) * scale.span).argmax(axis=0)[cares]
    if issue.kind == "categorical" and not issue.is_numeric:
        return np.asarray(table[favourites].mean(axis=0))
    places = issue.numbers if issue.is_numeric else np.arange(len(table))
    distances = np.abs(places - places[favourites].mean())
    return np.asarray(table[distances <= distances.min() + 1e-9 * np.ptp(places)].mean(axis=0))
