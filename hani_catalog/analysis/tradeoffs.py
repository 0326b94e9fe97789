"""What kind of negotiation a scenario is: where the parties clash, what they can trade, and who is ahead."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis.dominance import Scale, undominated
from hani_catalog.analysis.figures import Analysis
from hani_catalog.analysis.methods import ByParts
from hani_catalog.model import Floats, Indices, Issue, Scenario

LEAN = 1.5
"""One importance, or one rate of exchange, stands out from another if it is this many times as large."""
LEAD = 0.05
"""Shares of range that are closer than this count as even."""
NARROW, WIDE = 0.1, 0.3
"""Bounds on the width of the zone of agreement."""
STRETCHED = 0.95
"""A range is stretched, as by a huge penalty, if more than this share of it lies below the reserved value."""

Relation = Literal["opposed", "partly opposed", "compatible", "one-sided", "irrelevant"]

_CONTESTED = ("opposed", "partly opposed")
_DIGITS = 9
"""Shares and ratios are rounded to this before they meet a threshold, so that 0.3 / 0.2 counts as 1.5."""


@dataclass(frozen=True)
class IssueProfile:
    relation: Relation
    importance: tuple[float, ...]
    """The issue's share of each party's range."""
    leans_to: int | None
    """The party that would get its way on this issue in a trade."""

    @property
    def contested(self) -> bool:
        return self.relation in _CONTESTED

    @property
    def tradeable(self) -> bool:
        return self.leans_to is not None


@dataclass(frozen=True)
class Trade:
    """Two parties clash on two issues, and each would get its way on one: the first party on the first issue."""

    parties: tuple[int, int]
    issues: tuple[int, int]
    contrast: float
    """How many times as much of the second issue the first party would give for the first, as the other would."""


@dataclass(frozen=True)
class Balance:
    shares: dict[int, float]
    """How far each party that is not indifferent is from its worst towards its best, at the Nash deal."""
    favoured: tuple[int, ...]
    """The parties with the largest shares, unless that is all of them."""
    rests_on_a_tie: bool
    """Whether another deal has the same Nash product, and favours other parties."""


@dataclass(frozen=True)
class Tradeoffs:
    issues: tuple[IssueProfile, ...] = ()
    """Empty if the utilities do not split by issue."""
    trade: Trade | None = None
    """The trade with the greatest contrast."""
    leans_differ: bool = False
    """Whether contested issues lean to different parties, so that importances alone show what to trade."""
    split: tuple[float, ...] | None = None
    """The utilities of splitting every issue down the middle."""
    zone_width: float | None = None
    """None if no deal was found, or every party is indifferent."""
    balance: Balance | None = None
    """None if no deal was found, or fewer than two parties care."""


def tradeoffs(analysis: Analysis) -> Tradeoffs:
    """Everything that "What kind of negotiation is this?" rests on."""
    scenario, scale, method = analysis.scenario, analysis.scale, analysis.method
    zone_width, balance = _zone_width(analysis), _balance(analysis)
    if not isinstance(method, ByParts) or _has_binding_cap(scenario):
        return Tradeoffs(zone_width=zone_width, balance=balance)

    ranks = [_ranks(table, scale) for table in method.tables]
    relations = [_relation(each) for each in ranks]
    importance = np.array([parts.importance for parts in scenario.parts if parts]).T
    trade = _clearest_trade(ranks, importance)
    leans = _leans(relations, importance)
    leans_differ = trade is not None and len(set(leans.values())) > 1
    traded_to = {}
    if leans_differ:
        traded_to = leans
    elif trade:
        traded_to = dict(zip(trade.issues, trade.parties, strict=True))

    profiles = []
    split = method.bias
    for i, issue in enumerate(scenario.issues):
        profiles.append(IssueProfile(relations[i], tuple(importance[i].tolist()), traded_to.get(i)))
        split = split + _middle(issue, method.tables[i], ranks[i], scale)
    return Tradeoffs(
        issues=tuple(profiles),
        trade=trade,
        leans_differ=leans_differ,
        split=tuple(split.tolist()),
        zone_width=zone_width,
        balance=balance,
    )


def stretched_ranges(scale: Scale) -> list[int]:
    """The parties that can gain, but whose range is nearly all made of outcomes that they would refuse."""
    refused = ((scale.fallback - scale.worst) / scale.span).round(_DIGITS)
    parties: list[int] = np.flatnonzero(scale.can_gain & (refused > STRETCHED)).tolist()
    return parties


def _has_binding_cap(scenario: Scenario) -> bool:
    """Above a cap, what one issue is worth depends on the others."""
    for party, parts in zip(scenario.parties, scenario.parts, strict=True):
        if parts and parts.best > party.cap and not math.isclose(parts.best, party.cap):
            return True
    return False


def _ranks(table: Floats, scale: Scale) -> Indices:
    """Each value's place in each party's order, from 0 for the worst. Values of equal worth share a place."""
    order = table.argsort(axis=0, kind="stable")
    ascending = np.take_along_axis(table, order, axis=0)
    rises = scale.exceeds(ascending[1:], ascending[:-1])
    ranks = np.zeros(table.shape, dtype=np.intp)
    np.put_along_axis(ranks, order[1:], rises.cumsum(axis=0), axis=0)
    return ranks


def _favourites(ranks: Indices) -> NDArray[np.bool_]:
    return np.asarray(ranks == ranks.max(axis=0))


def _relation(ranks: Indices) -> Relation:
    cares = ranks.any(axis=0)
    if not cares.any():
        return "irrelevant"
    if cares.sum() == 1:
        return "one-sided"
    if _favourites(ranks).all(axis=1).any():
        return "compatible"
    return "partly opposed" if _has_dominated_value(ranks[:, cares]) else "opposed"


def _has_dominated_value(ranks: Indices) -> bool:
    # A long range is usually a price. Two parties who rank all its values in opposite orders settle the matter.
    last = len(ranks) - 1
    strict = ranks[:, ranks.max(axis=0) == last].T
    if any((first + second == last).all() for first, second in combinations(strict, 2)):
        return False
    distinct = np.unique(ranks, axis=0)
    return len(undominated(distinct.astype(float))) < len(distinct)


def _leans(relations: list[Relation], importance: Floats) -> dict[int, int]:
    """The contested issues that matter much more to one party than to some other, each with that party."""
    leans = {}
    for i, shares in enumerate(importance):
        if relations[i] in _CONTESTED and shares.min() / shares.max() <= 1 / LEAN + 10**-_DIGITS:
            leans[i] = int(shares.round(_DIGITS).argmax())
    return leans


def _clearest_trade(ranks: list[Indices], importance: Floats) -> Trade | None:
    """What makes a trade is the rate between two issues, even if one party cares more about both."""
    share_a_favourite = np.array([each.T @ each for each in map(_favourites, ranks)])
    trades = []
    for first, second in combinations(range(importance.shape[1]), 2):
        clashes = np.flatnonzero(~share_a_favourite[:, first, second])
        if len(clashes) < 2:
            continue
        ratios = importance[clashes, first] / importance[clashes, second]
        contrast = round(float(ratios.max() / ratios.min()), _DIGITS)
        if contrast >= LEAN:
            issues = int(clashes[ratios.argmax()]), int(clashes[ratios.argmin()])
            trades.append(Trade(parties=(first, second), issues=issues, contrast=contrast))
    return max(trades, key=lambda trade: trade.contrast, default=None)


def _middle(issue: Issue, table: Floats, ranks: Indices, scale: Scale) -> Floats:
    """What each party gets from the value halfway between their favourites, or from drawing lots for it."""
    cares = ranks.any(axis=0)
    if not cares.any():
        return np.asarray(table[0])
    # Among equal favourites, a party names the one that suits the others best.
    joint_worth = (table / scale.span).sum(axis=1, keepdims=True)
    named = np.where(_favourites(ranks), joint_worth, -np.inf).argmax(axis=0)[cares]
    if issue.kind == "categorical" and not issue.is_numeric:
        return np.asarray(table[named].mean(axis=0))
    places = issue.numbers if issue.is_numeric else np.arange(len(table))
    distances = np.abs(places - places[named].mean())
    nearest = distances <= distances.min() + 10**-_DIGITS * np.ptp(places)
    return np.asarray(table[nearest].mean(axis=0))


def _zone_width(analysis: Analysis) -> float | None:
    scale = analysis.scale
    if analysis.nash is None or not scale.cares.any():
        return None
    gains = (analysis.frontier - scale.fallback) / scale.span
    width = gains[:, scale.cares].min(axis=1).max()
    return round(float(np.clip(width, 0.0, 1.0)), _DIGITS)


def _balance(analysis: Analysis) -> Balance | None:
    scale = analysis.scale
    parties = np.flatnonzero(scale.cares)
    if analysis.nash is None or len(parties) < 2:
        return None
    nash = np.array([analysis.nash.utilities])
    is_tied = np.isclose(_log_products(analysis.frontier, scale), _log_products(nash, scale), rtol=0, atol=1e-12)
    deals = np.vstack([nash, analysis.frontier[is_tied]])
    shares = ((deals - scale.worst) / scale.span)[:, parties]
    behind = shares.max(axis=1, keepdims=True) - shares
    leads = behind.round(_DIGITS) < LEAD
    return Balance(
        shares=dict(zip(parties.tolist(), shares[0].tolist(), strict=True)),
        favoured=() if leads[0].all() else tuple(parties[leads[0]].tolist()),
        rests_on_a_tie=bool((leads != leads[0]).any()),
    )


def _log_products(utilities: Floats, scale: Scale) -> Floats:
    gains = np.where(scale.exceeds(utilities, scale.fallback), utilities - scale.fallback, 0.0)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(gains[:, scale.can_gain]).sum(axis=1))
