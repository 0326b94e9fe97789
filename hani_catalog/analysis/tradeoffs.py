"""What kind of negotiation a scenario is: where the parties clash, what they can trade, and who is ahead."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from hani_catalog.analysis.deal_breakers import UsefulRange, useful_ranges
from hani_catalog.analysis.dominance import Scale
from hani_catalog.analysis.figures import Analysis, most_opposed
from hani_catalog.analysis.methods import ByParts
from hani_catalog.analysis.pareto import undominated
from hani_catalog.analysis.solutions import rows_tied_for_nash
from hani_catalog.analysis.splitting import Split, favourites, ranks_of, split_down_the_middle
from hani_catalog.model import Floats, Indices

LEAN = 1.5
"""One importance, or one rate of exchange, stands out from another if it is this many times as large."""
LEAD = 0.05
"""Shares of range that are closer than this count as even."""
NARROW, WIDE = 0.1, 0.3
"""Bounds on the width of the zone of agreement."""
TIE = 0.05
"""An importance that falls short of the largest by less than this share of it counts as tied with it."""
MOST_DESCRIBED = 20
"""The most groups of a pool that get sentences of their own."""

Relation = Literal["opposed", "partly opposed", "compatible", "one-sided", "irrelevant"]

_CONTESTED = ("opposed", "partly opposed")
_DIGITS = 9
"""Shares and ratios are rounded to this before they meet a threshold, so that 0.3 / 0.2 counts as 1.5."""


@dataclass(frozen=True)
class IssueProfile:
    relation: Relation
    importance: tuple[float, ...]
    """The issue's share of each party's useful range."""
    leans_to: tuple[int, ...]
    """The party that would get its way on this issue in a trade. Several if they tie, and none if it is not traded."""

    @property
    def contested(self) -> bool:
        return self.relation in _CONTESTED

    @property
    def tradeable(self) -> bool:
        return bool(self.leans_to)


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
    """How far each party that is not indifferent is up its useful range, at the Nash deal."""
    favoured: tuple[int, ...]
    """The parties with the largest shares, unless that is all of them."""
    rests_on_a_tie: bool
    """Whether another deal has the same Nash product, and favours other parties."""


@dataclass(frozen=True)
class Tradeoffs:
    ranges: tuple[UsefulRange, ...]
    """Each party's useful range, of which importances, widths and balances are shares."""
    issues: tuple[IssueProfile, ...] = ()
    """Empty if the utilities do not split by issue."""
    trade: Trade | None = None
    """The trade with the greatest contrast."""
    leans_differ: bool = False
    """Whether contested issues lean to different parties, so that importances alone show what to trade."""
    split: Split | None = None
    """What comes of splitting every issue down the middle. None if no deal was found."""
    zone_width: float | None = None
    """None if no deal was found, or every party is indifferent."""
    balance: Balance | None = None
    """None if no deal was found, or fewer than two parties care."""


class Meeting(NamedTuple):
    """Parties who really meet: their figures, and what kind of negotiation theirs is."""

    analysis: Analysis
    tradeoffs: Tradeoffs


def meetings(analysis: Analysis) -> list[Meeting]:
    """A meeting for each of the `described_groups`."""
    return [Meeting(group, tradeoffs(group)) for group in described_groups(analysis)]


def described_groups(analysis: Analysis) -> list[Analysis]:
    """All the parties or, in a pool, the most opposed group and then the first of the others."""
    if not analysis.is_pool:
        return [analysis]
    leading = most_opposed(analysis.shown_groups)
    others = [group for group in analysis.shown_groups if group is not leading]
    return [leading, *others][:MOST_DESCRIBED]


def tradeoffs(analysis: Analysis) -> Tradeoffs:
    """Everything that "What kind of negotiation is this?" rests on."""
    scale, method, members = analysis.scale, analysis.method, list(analysis.members)
    ranges = tuple(useful_ranges(analysis))
    zone_width, balance = _zone_width(analysis, ranges), _balance(analysis, ranges)
    if not isinstance(method, ByParts) or _has_binding_cap(analysis):
        return Tradeoffs(ranges, zone_width=zone_width, balance=balance)

    tables = [table[:, members] for table in method.tables]
    ranks = [ranks_of(table, scale) for table in tables]
    relations = [_relation(each) for each in ranks]
    importance = np.array([each.importance for each in ranges]).T
    trade = _clearest_trade(ranks, importance)
    leans = _leans(relations, importance)
    pairs_of_leans = combinations(set(leans.values()), 2)
    leans_differ = trade is not None and any(set(first).isdisjoint(second) for first, second in pairs_of_leans)
    traded_to = {}
    if leans_differ:
        traded_to = leans
    elif trade:
        traded_to = {issue: (party,) for issue, party in zip(trade.issues, trade.parties, strict=True)}

    profiles = []
    for i, relation in enumerate(relations):
        profiles.append(IssueProfile(relation, tuple(importance[i].tolist()), traded_to.get(i, ())))
    split = split_down_the_middle(analysis, tables, method.bias[members], ranks, ranges)
    return Tradeoffs(
        ranges=ranges,
        issues=tuple(profiles),
        trade=trade,
        leans_differ=leans_differ,
        split=split,
        zone_width=zone_width,
        balance=balance,
    )


def _has_binding_cap(analysis: Analysis) -> bool:
    """Above a cap, what one issue is worth depends on the others."""
    for member in analysis.members:
        party, parts = analysis.scenario.parties[member], analysis.scenario.parts[member]
        if parts and parts.best > party.cap and not math.isclose(parts.best, party.cap):
            return True
    return False


def _relation(ranks: Indices) -> Relation:
    cares = ranks.any(axis=0)
    if not cares.any():
        return "irrelevant"
    if cares.sum() == 1:
        return "one-sided"
    if favourites(ranks).all(axis=1).any():
        return "compatible"
    return "partly opposed" if _has_dominated_value(ranks[:, cares]) else "opposed"


def _has_dominated_value(ranks: Indices) -> bool:
    # A long range is usually a price. Two parties who rank all its values in opposite orders settle the matter.
    last = len(ranks) - 1
    strict = ranks[:, ranks.max(axis=0) == last].T
    orders = {order.tobytes() for order in strict}
    if any((last - order).tobytes() in orders for order in strict):
        return False
    n_distinct = len({row.tobytes() for row in ranks})  # np.unique is slow on rows, and imports numpy.ma.
    return len(undominated(ranks.astype(float))) < n_distinct


def _leans(relations: list[Relation], importance: Floats) -> dict[int, tuple[int, ...]]:
    """The contested issues that matter much more to some parties than to others, each with those who care most."""
    leans = {}
    for i, shares in enumerate(importance):
        if relations[i] in _CONTESTED and shares.min() / shares.max() <= 1 / LEAN + 10**-_DIGITS:
            shortfalls = (1 - shares / shares.max()).round(_DIGITS)
            leans[i] = tuple(np.flatnonzero(shortfalls < TIE).tolist())
    return leans


def _clearest_trade(ranks: list[Indices], importance: Floats) -> Trade | None:
    """What makes a trade is the rate between two issues, even if one party cares more about both."""
    share_a_favourite = np.array([each.T @ each for each in map(favourites, ranks)])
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


def _zone_width(analysis: Analysis, ranges: Sequence[UsefulRange]) -> float | None:
    scale = analysis.scale
    if analysis.nash is None or not scale.cares.any():
        return None
    gains = (analysis.frontier - scale.fallback) / [each.span for each in ranges]
    width = gains[:, scale.cares].min(axis=1).max()
    return round(float(np.clip(width, 0.0, 1.0)), _DIGITS)


def _balance(analysis: Analysis, ranges: Sequence[UsefulRange]) -> Balance | None:
    scale = analysis.scale
    parties = np.flatnonzero(scale.cares)
    if analysis.nash is None or len(parties) < 2:
        return None
    nash = np.array([analysis.nash.utilities])
    tied = rows_tied_for_nash(analysis.frontier, scale)
    deals = np.vstack([nash, analysis.frontier[tied]])
    shares = _shares_of_ranges(deals, ranges, scale)[:, parties]
    behind = shares.max(axis=1, keepdims=True) - shares
    leads = behind.round(_DIGITS) < LEAD
    return Balance(
        shares=dict(zip(parties.tolist(), shares[0].tolist(), strict=True)),
        favoured=() if leads[0].all() else tuple(parties[leads[0]].tolist()),
        rests_on_a_tie=bool((leads != leads[0]).any()),
    )


def _shares_of_ranges(deals: Floats, ranges: Sequence[UsefulRange], scale: Scale) -> Floats:
    """A utility that differs from an end of its range only by rounding is at that end."""
    shares = np.column_stack([each.share(deals[:, party]) for party, each in enumerate(ranges)])
    worst = np.array([each.worst for each in ranges])
    shares[~scale.exceeds(deals, worst)] = 0.0
    shares[~scale.exceeds(scale.best, deals)] = 1.0
    return shares
