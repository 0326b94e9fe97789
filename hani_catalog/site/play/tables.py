"""The tables that a game adds up: the offer builder's, and the opponent's demands."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.model import Indices, Issue, Parts, Party, Scenario
from hani_catalog.model.issue import as_text
from hani_catalog.render.language import ENGLISH, Language
from hani_catalog.render.preferences import Role
from hani_catalog.results.result import CLOCK_HEADINGS
from hani_catalog.site.play import opponent
from hani_catalog.site.scenario import offer_tables
from hani_catalog.support.names import fold

MOST_STOPS = 1_000
"""About as many values of a range are offered, where a page cannot carry them all."""

_SHARE_OF_THE_FRONTIER = 0.01
"""Each frontier deal may need a value of its own, so a page that leaves values out has less room for them."""


def game_data(
    analysis: Analysis, cast: Sequence[Role], language: Language = ENGLISH, playable: Sequence[Role] = ()
) -> dict[str, Any]:
    """All that a Play page's scripts need, given a pair's analysis and its two roles.

    Deals are positions among the values that the page offers. In a pool, `playable` has the roles of all its Play
    pages. Each gets a column in the result's row, so that rows from different pairs fit under the same headings.
    """
    scenario = analysis.scenario
    is_too_long = bool(offer_tables.obstacle(analysis))
    frontier = offer_tables.frontier_data(analysis, share=_SHARE_OF_THE_FRONTIER if is_too_long else 1.0)
    deals = {
        "favourites": [_favourite(scenario, role) for role in cast],
        "nash": [analysis.nash.positions] if analysis.nash else [],
        "frontier": frontier["frontier"],
        "subset": scenario.subset or [],
    }

    kept = [np.arange(len(issue.values)) for issue in scenario.issues]
    if is_too_long:
        needed = np.array(list(chain(*deals.values())))
        kept = list(map(_kept_positions, scenario.issues, needed.T))
        for name, listed in deals.items():
            deals[name] = _renumbered(listed, kept)
    issues = tuple(map(_shortened, scenario.issues, kept))

    issue_tables = []
    for position, issue in enumerate(issues):
        issue_tables.append(_issue(issue, position, scenario, cast, language))
    parties = []
    for side, favourite in enumerate(deals["favourites"]):
        parties.append(_party(analysis, side, cast[side], kept) | {"favourite": list(favourite)})
    return {
        "id": scenario.id,
        "language": language.for_scripts("play"),
        "issues": issue_tables,
        "parties": parties,
        "subset": deals["subset"] or None,
        "frontier": deals["frontier"],
        "wholeFrontier": frontier["wholeFrontier"],
        "nash": deals["nash"][0] if analysis.nash else None,
        "nashIsEstimated": "nash" in analysis.estimated,
        "hasDeal": analysis.has_deal,
        "isShortened": issues != scenario.issues,
        "inPoints": scenario.info.unit == "points",
        "rounds": opponent.ROUNDS,
        "columns": _columns(scenario, [role.party for role in playable or cast]),
    }


def _favourite(scenario: Scenario, role: Role) -> Sequence[int]:
    """The outcome that a party likes best."""
    assert role.parts is not None
    if scenario.subset is None:
        return [int(column.argmax()) for column in role.parts.contributions]
    utilities = role.party.evaluator(scenario.issues)(np.array(scenario.subset, dtype=np.intp))
    return scenario.subset[int(utilities.argmax())]


def _kept_positions(issue: Issue, needed: Indices) -> Indices:
    """Of a long range, the ends, the round numbers and the positions that are needed. Of other issues, all."""
    size = len(issue.values)
    if issue.kind != "range" or size <= MOST_STOPS:
        return np.arange(size)
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(each for each in strides if each * MOST_STOPS >= size - 1)
    first = int(np.argmin(issue.numbers[:stride] % stride))
    return np.unique(np.concatenate([[0, size - 1], np.arange(first, size, stride), needed]))


def _shortened(issue: Issue, positions: Indices) -> Issue:
    if len(positions) == len(issue.values):
        return issue
    return replace(issue, values=tuple(issue.values[position] for position in positions.tolist()))


def _renumbered(deals: Sequence[Sequence[int]], kept: list[Indices]) -> list[list[int]]:
    """Deals as positions among the values that are kept."""
    if not deals:
        return []
    columns = zip(kept, np.array(deals).T, strict=True)
    renumbered = [np.searchsorted(positions, column) for positions, column in columns]
    return list(np.array(renumbered).T.tolist())


def _issue(issue: Issue, position: int, scenario: Scenario, cast: Sequence[Role], language: Language) -> dict[str, Any]:
    labels = [language.label(scenario.info, issue, value) for value in issue.values]
    is_ordered = issue.kind != "categorical"
    data = {
        "name": issue.name,
        "labels": labels,
        "isOrdered": is_ordered,
        "hasCompromises": is_ordered or all(_ranks_in_listed_order(role, position) for role in cast),
        "isContinuous": issue.kind == "continuous",
    }
    stored = [as_text(value) for value in issue.values]
    if stored != labels:
        data["values"] = stored
    return data


def _ranks_in_listed_order(role: Role, position: int) -> bool:
    """Whether a role's points only rise or only fall along an issue's options.

    Words have no order of their own. Unless this holds for both sides, an option between two others is no compromise.
    """
    assert role.parts is not None
    scores = role.parts.scores[position].tolist()
    ascending = sorted(scores)
    return scores in (ascending, ascending[::-1])


def _party(analysis: Analysis, side: int, role: Role, kept: list[Indices]) -> dict[str, Any]:
    assert role.parts is not None
    scale = analysis.scale
    scores = tuple(column[positions] for column, positions in zip(role.parts.scores, kept, strict=True))
    # A role's number says which column of the pair's scale is its own.
    in_pair = replace(role, number=side + 1, parts=Parts(role.parts.weights, scores, role.parts.bias))
    data = offer_tables.party_data(in_pair, scale, opponent.MOMENTS)
    return data | {
        "colour": role.colour,
        "worst": float(scale.worst[side]),
        "best": float(scale.best[side]),
        "fallback": float(scale.fallback[side]),
        "demands": {each.name: opponent.demands(role.party, scale, side, each) for each in opponent.TEMPERS},
    }


def _columns(scenario: Scenario, parties: Sequence[Party]) -> dict[str, Any]:
    """The headings of a result's row, other than the issues'. `score` must not take one for an issue or a clock."""
    taken = {fold(issue.name) for issue in scenario.issues}

    def free(heading: str) -> str:
        while fold(heading) in taken:
            heading += " label"
        taken.add(fold(heading))
        return heading

    wanted = {"step"} | {discount.clock for party in parties for discount in party.discounts}
    clocks = []
    for heading in ("Step", "Relative time", "Seconds", "Time"):
        clock = CLOCK_HEADINGS[fold(heading)]
        if clock in wanted and fold(heading) not in taken:
            wanted.remove(clock)
            clocks.append({"heading": heading, "times": [getattr(moment, clock) for moment in opponent.MOMENTS]})
    taken.update(CLOCK_HEADINGS)
    labels = {name: free(name.capitalize()) for name in ("scenario", "opponent", "ending")}
    players = [{"party": party.name, "heading": free(party.name)} for party in parties]
    return labels | {"players": players, "clocks": clocks}
