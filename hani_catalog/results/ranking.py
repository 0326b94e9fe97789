"""A leaderboard: each player's mean advantage over scenarios, how sure that is, and which gaps are real."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from hani_catalog.model import Floats
from hani_catalog.results import intervals
from hani_catalog.results.ledger import NOBODY, Ledger, Sitting
from hani_catalog.results.scoring import Score
from hani_catalog.support.names import listing, quote
from hani_catalog.support.numbers import counted

MOST_COMPARED = 100
"""With more players than this, each is compared only with the next."""


@dataclass(frozen=True)
class Standing:
    """One player's line of a leaderboard. Only the scenarios that every player played count."""

    player: str
    mean_advantage: float
    """The mean over the scenarios of its mean advantage, after any discount, in the seats that it held there."""
    low: float | None
    """The lower end of that mean's 95% interval over scenarios. None if there is only one."""
    high: float | None
    """The upper end."""
    n_scenarios: int
    n_results: int
    """The negotiations in which it took part."""
    agreement_rate: float
    """The share of them that ended in a deal."""
    n_failed: int
    """How many of them failed through its fault."""
    ahead_of: list[str]
    """The players over which its lead is real."""
    estimated: bool
    """Whether some scenario's best utilities, and so the advantages, are estimates."""

    def as_row(self) -> dict[str, Any]:
        """The figures as `rank --format json` prints them."""
        return asdict(self)


@dataclass(frozen=True)
class Gap:
    """One player's lead over another, from their differences scenario by scenario."""

    ahead: str
    behind: str
    difference: float
    low: float
    """The lower end of the lead's own 95% interval, which does not allow for the other pairs."""
    high: float
    """The upper end."""
    p_value: float
    """Of a paired t-test, raised by Holm's method to allow for every pair."""

    @property
    def is_real(self) -> bool:
        """Whether chance is an unlikely cause. The chance that any gap is wrongly called real is about 5%."""
        return self.p_value < 1 - intervals.LEVEL


@dataclass(frozen=True)
class Ranking:
    """A leaderboard."""

    players: list[Standing]
    """Best first."""
    gaps: list[Gap]
    """For each pair of players, or each two neighbours if there are over 100. Empty with only one scenario."""
    scenarios: list[str]
    """The ids of those that every player played."""
    advantages: Floats = field(repr=False)
    """A row for each of the players, and a column for each of the scenarios."""
    notes: list[str]
    """What was left out, or calls for care."""
    ledger: Ledger = field(repr=False)
    examples: Sequence[Score] = field(repr=False)
    """The negotiations that a report can show."""

    def against_each_other(self, most: int) -> Floats:
        """For the first few players: each one's mean advantage against each, or NaN where they never met."""
        size = min(most, len(self.players))
        places = np.full(len(self.ledger.players) + 1, size)  # The last is for NOBODY.
        places[[self.ledger.players[each.player] for each in self.players[:size]]] = np.arange(size)
        by_scenario: dict[str, Floats] = {id: np.zeros((2, (size + 1) ** 2)) for id in self.scenarios}
        for sitting in self.ledger.sittings:
            if sitting.scenario not in by_scenario:
                continue
            seated = places[sitting.players]
            for pair in combinations(range(seated.shape[1]), 2):
                for own, other in (pair, pair[::-1]):
                    cells = seated[:, own] * (size + 1) + seated[:, other]
                    by_scenario[sitting.scenario] += _sums(cells, sitting.advantages[:, own], (size + 1) ** 2)
        means = np.array([_ratio(*sums) for sums in by_scenario.values()])
        overall = _ratio(np.nansum(means, axis=0), (~np.isnan(means)).sum(axis=0))
        return overall.reshape(size + 1, size + 1)[:size, :size]


def rank_scores(scores: Iterable[Score]) -> Ranking:
    """Raises ValueError if no player is named, or no scenario was played by all."""
    scores = list(scores)
    ledger = Ledger()
    ledger.add_scores(scores)
    return rank_ledger(ledger, scores)


def rank_ledger(ledger: Ledger, examples: Sequence[Score] = ()) -> Ranking:
    """Raises ValueError if no player is named, or no scenario was played by all."""
    if not ledger.players:
        raise ValueError("The results name no player. Add a column under each party's name that says who played it.")
    ids, table = _mean_advantages(ledger)
    can_gain = np.asarray(~np.isnan(table).all(axis=0))
    is_common = np.asarray(~np.isnan(table).any(axis=0))
    gaps_in_play = _who_lacks_scenarios(ledger, table[:, can_gain])
    if not is_common.any():
        raise ValueError(f"No scenario gives every player an advantage to compare. {gaps_in_play}".strip())
    scenarios = [id for id, counts in zip(ids, is_common.tolist(), strict=True) if counts]

    names = list(ledger.players)
    means = table[:, is_common].mean(axis=1)
    order = sorted(range(len(names)), key=lambda player: (-round(means[player], 12), names[player]))
    advantages = table[order][:, is_common]
    gaps = _gaps([names[player] for player in order], advantages)
    standings = _standings(ledger, order, scenarios, advantages, gaps)

    notes = []
    if left_out := [id for id, is_left in zip(ids, (can_gain & ~is_common).tolist(), strict=True) if is_left]:
        notes.append(
            f"Left out {counted(len(left_out), 'scenario')} that not every player played: {listing(left_out)}."
        )
        notes.append(gaps_in_play)
    if barren := [id for id, gains in zip(ids, can_gain.tolist(), strict=True) if not gains]:
        notes.append(f"Left out {listing(barren)}, where no named player could gain anything.")
    if len({standing.n_results for standing in standings}) > 1:
        notes.append("The players had different numbers of negotiations, so some may have met easier opponents.")
    if len(ledger.terms) > 1:
        notes.append("The runs differ in their deadlines, or in whether preferences were shared.")
    return Ranking(standings, gaps, scenarios, advantages, notes, ledger, examples)


def _mean_advantages(ledger: Ledger) -> tuple[list[str], Floats]:
    """The scenarios' ids, and each player's mean in each: NaN where it did not play, or could gain nothing."""
    size = len(ledger.players)
    by_scenario: dict[str, Floats] = {}
    for sitting in ledger.sittings:
        is_named = sitting.players != NOBODY
        sums = _sums(sitting.players[is_named], sitting.advantages[is_named], size)
        by_scenario[sitting.scenario] = by_scenario.get(sitting.scenario, 0) + sums
    ids = sorted(by_scenario)
    return ids, np.column_stack([_ratio(*by_scenario[id]) for id in ids])


def _sums(cells: Any, advantages: Floats, size: int) -> Floats:
    """For each cell, the sum of its advantages and their number."""
    is_known = ~np.isnan(advantages)
    cells = cells[is_known]
    return np.array([np.bincount(cells, advantages[is_known], size), np.bincount(cells, minlength=size)])


def _ratio(sums: Floats, counts: Floats) -> Floats:
    return np.asarray(sums / np.where(counts > 0, counts, np.nan))


def _who_lacks_scenarios(ledger: Ledger, table: Floats) -> str:
    missed = np.isnan(table).sum(axis=1).tolist()
    lacking = sorted(zip(missed, ledger.players, strict=True), key=lambda each: -each[0])
    counts = [f"{quote(player)} lacks {count:,}" for count, player in lacking if count]
    return f"Of {counted(table.shape[1], 'scenario')}, {listing(counts)}." if counts else ""


def _gaps(names: list[str], advantages: Floats) -> list[Gap]:
    if advantages.shape[1] < 2 or len(names) < 2:
        return []
    places = range(len(names))
    pairs = list(combinations(places, 2) if len(names) <= MOST_COMPARED else pairwise(places))
    differences = np.array([advantages[ahead] - advantages[behind] for ahead, behind in pairs])
    low, high = intervals.student_intervals(differences)
    p_values = intervals.holm(intervals.paired_p_values(differences), n_tests=len(names) * (len(names) - 1) // 2)
    figures = np.column_stack([differences.mean(axis=1), low, high, p_values]).tolist()
    return [Gap(names[ahead], names[behind], *row) for (ahead, behind), row in zip(pairs, figures, strict=True)]


def _standings(
    ledger: Ledger, order: list[int], scenarios: list[str], advantages: Floats, gaps: list[Gap]
) -> list[Standing]:
    names = list(ledger.players)
    common = set(scenarios)
    counts = sum(_counts(sitting, len(names)) for sitting in ledger.sittings if sitting.scenario in common)
    ends: Sequence[Sequence[float | None]] = [(None, None)] * len(order)
    if len(scenarios) > 1:
        ends = np.column_stack(intervals.advantage_intervals(advantages)).tolist()
    beaten: dict[str, list[str]] = {name: [] for name in names}
    for gap in gaps:
        if gap.is_real:
            beaten[gap.ahead].append(gap.behind)

    standings = []
    for place, player in enumerate(order):
        n_results, n_deals, n_failed = np.asarray(counts)[:, player].tolist()
        low, high = ends[place]
        standing = Standing(
            player=names[player],
            mean_advantage=float(advantages[place].mean()),
            low=low,
            high=high,
            n_scenarios=len(scenarios),
            n_results=n_results,
            agreement_rate=n_deals / n_results,
            n_failed=n_failed,
            ahead_of=beaten[names[player]],
            estimated=not common.isdisjoint(ledger.estimated),
        )
        standings.append(standing)
    return standings


def _counts(sitting: Sitting, size: int) -> Any:
    """Each player's negotiations, deals and failures. A player in several seats of one negotiation counts it once."""
    counts = np.zeros((3, size), dtype=int)
    for seat, players in enumerate(sitting.players.T):
        is_own_seat = sitting.players == players[:, None]
        is_first = (players != NOBODY) & ~is_own_seat[:, :seat].any(axis=1)
        is_blamed = (sitting.blamed & is_own_seat).any(axis=1)
        for row, chosen in enumerate((is_first, is_first & sitting.stands, is_first & is_blamed)):
            counts[row] += np.bincount(players[chosen], minlength=size)
    return counts
