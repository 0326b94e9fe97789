"""The section's HTML, and the file of offers that its script draws."""

import json
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from hani_catalog.agents.contestants import BUILT_IN
from hani_catalog.agents.tournament import skip_sentences
from hani_catalog.analysis import Analysis
from hani_catalog.model import Floats, Scenario
from hani_catalog.render.charts.space import space_chart
from hani_catalog.render.charts.timeline import timeline_frame
from hani_catalog.render.layout import Options
from hani_catalog.render.templating import render
from hani_catalog.results.result import Outcome
from hani_catalog.results.saved_run import SavedScenario, Terms
from hani_catalog.results.scoring import Score, by_scenario, utilities_of
from hani_catalog.site.agents.standings import Standings, lineup
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import figure

OFFERS_FILE = "agents.json"

_DIGITS = 4
"""Of a party's range. That is finer than a pixel."""
_HABITS = {
    "Boulware": "concedes late",
    "Linear": "concedes evenly",
    "Conceder": "concedes early",
    "TitForTat": "concedes as much as the other side has",
    "MiCRO": "concedes one outcome at a time, and so can run out of steps",
}


@dataclass(frozen=True)
class Section:
    """What agents add to a scenario's share of the site."""

    html: str
    offers: bytes = b""
    agreement_rate: float | None = None
    separation: float | None = None


@dataclass(frozen=True)
class _Cell:
    """One agent in a role, against another in the rest."""

    words: str
    games: tuple[int, ...] = ()
    """The numbers of its negotiations. Choosing it shows the first."""


def waiting_section(id: str, options: Options) -> Section:
    """What a live preview shows of a scenario that agents have not played as it is."""
    return Section(str(render("agents-waiting.html", id, options)))


def render_section(
    scenario: Scenario, planned: SavedScenario, scores: list[Score], terms: Terms, options: Options
) -> Section:
    """The section for a scenario on which nothing is left to play. `scores` come group by group."""
    context: dict[str, Any] = {"scenario": scenario, "terms": terms, "skips": skip_sentences(planned)}
    if not scores:
        return Section(str(render("agents.html", scenario.id, options, **context, standings=None)))

    standings = Standings.of(scores)
    names = list(dict.fromkeys(lineup(score)[0] for score in scores))
    cells = {}
    for row, column in product(names, repeat=2):
        cells[row, column] = _cell(row, column, scores)
    context |= {
        "seating": scenario.seating,
        "n_groups": len(planned.groups),
        "has_deal": _has_deal(scores),
        "standings": standings,
        "n_failed": sum(score.result.failure is not None for score in scores),
        "names": names,
        "cells": cells,
        "choices": [_cast(score, scenario.seating.is_pool) for score in scores],
        "first": _first_to_draw(scores),
        "delay_counts": any(party.discounts for party in scenario.parties),
        "all_built_in": set(names) <= set(BUILT_IN),
        "habits": [f"{name} {_HABITS[name]}" for name in names if name in _HABITS],
        "offers_file": OFFERS_FILE,
    }
    return Section(
        html=str(render("agents.html", scenario.id, options, **context)),
        offers=_offers_file(scores, terms),
        agreement_rate=standings.agreement_rate,
        separation=standings.separation,
    )


def _has_deal(scores: list[Score]) -> bool | None:
    """Whether any outcome suits every party. None if the groups of a pool differ in that."""
    answers = {score.analysis.has_deal for score in scores}
    return answers.pop() if len(answers) == 1 else None


def _first_to_draw(scores: list[Score]) -> int:
    """The first deal between different agents, which shows the most."""
    for number, score in enumerate(scores):
        if score.agreed and len(set(lineup(score))) > 1:
            return number
    return 0


def _cell(row: str, column: str, scores: list[Score]) -> _Cell:
    numbers = [number for number, score in enumerate(scores) if _is_pairing(lineup(score), row, column)]
    deals = [number for number in numbers if scores[number].agreed]
    shown = tuple(dict.fromkeys([*deals, *numbers]))
    score = scores[shown[0]]
    if len(numbers) > 1 or len(score.utilities) > 2:
        return _Cell(f"{len(deals)} of {len(numbers)}", shown)
    if not deals:
        return _Cell(score.result.status, shown)
    # Points may have commas of their own.
    separator = " / " if score.analysis.scenario.info.unit == "points" else ", "
    return _Cell(separator.join(map(figure, score.utilities)), shown)


def _is_pairing(agents: list[str], row: str, column: str) -> bool:
    if len(agents) == 2:
        return agents == [row, column]
    return sorted(agents) == sorted([row, *[column] * (len(agents) - 1)])


def _cast(score: Score, is_pool: bool) -> str:
    """Who plays whom, in a few words."""
    agents = lineup(score)
    roles = [f"{agent} as {party}" for agent, party in zip(agents, score.analysis.parties, strict=True)]
    if len(agents) == 2 or is_pool:
        return ", ".join(roles)
    if len(set(agents)) == 1:
        return f"{agents[0]} in every role"
    alone = next(seat for seat, agent in enumerate(agents) if agents.count(agent) == 1)
    return f"{roles[alone]}, {agents[alone - 1]} in the other roles"


def _step(score: Score) -> int:
    return int(score.result.moment.step) if score.result.moment else 0


def _ending(score: Score, terms: Terms) -> str:
    if failure := score.result.failure:
        culprit = "An agent" if failure.party is None else lineup(score)[failure.party]
        return f"{culprit} failed, which counts as no deal at the deadline."
    step = _step(score)
    if not score.agreed:
        return "No deal by the deadline." if step == terms.steps else f"No deal: an agent walked away at step {step:,}."
    parties = score.analysis.parties
    worth = listing([f"{figure(each)} to {party}" for each, party in zip(score.utilities, parties, strict=True)])
    words = f"A deal at step {step:,} of {terms.steps:,}, worth {worth}."
    if score.discounted_utilities and score.discounted_utilities != score.utilities:
        words += f" After the delay it is worth {listing(list(map(figure, score.discounted_utilities)))}."
    return words


def _offers_file(scores: list[Score], terms: Terms) -> bytes:
    """Agents repeat themselves, so each outcome's utilities stand once in a group, and an offer is a row's number."""
    groups = []
    games = []
    for number, of_group in enumerate(by_scenario(scores)):
        analysis = of_group[0].analysis
        outcomes = list(dict.fromkeys(offer.outcome for score in of_group for offer in score.result.offers))
        rows = {outcome: row for row, outcome in enumerate(outcomes)}
        utilities = _rounded(utilities_of(analysis.scenario, outcomes), analysis)
        groups.append({"space": space_chart(analysis), "ranges": analysis.ranges, "utilities": utilities.tolist()})
        for score in of_group:
            deal = {"step": _step(score), "utilities": score.utilities} if score.agreed else None
            games.append(
                {"group": number, "tracks": _tracks(score, rows), "deal": deal, "ending": _ending(score, terms)}
            )
    document = {"timeline": timeline_frame(terms.steps or 1), "groups": groups, "games": games}
    return json.dumps(document, separators=(",", ":")).encode()


def _tracks(score: Score, rows: dict[Outcome, int]) -> list[dict[str, Any]]:
    """Each party's offers."""
    tracks = []
    for party, (name, agent) in enumerate(zip(score.analysis.parties, lineup(score), strict=True)):
        own = [offer for offer in score.result.offers if offer.party == party]
        steps = [offer.step for offer in own]
        tracks.append({"name": f"{name} ({agent})", "steps": steps, "offers": [rows[offer.outcome] for offer in own]})
    return tracks


def _rounded(utilities: Floats, analysis: Analysis) -> Floats:
    narrowest = min((best - worst for worst, best in analysis.ranges if best > worst), default=1.0)
    return np.round(utilities, _DIGITS - int(np.floor(np.log10(narrowest))))
