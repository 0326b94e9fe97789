"""The section's HTML, and the file of offers that its script draws."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from hani_catalog.agents.contestants import BUILT_IN, Lineup
from hani_catalog.agents.games import Game, Terms
from hani_catalog.agents.scores import score_games
from hani_catalog.agents.tournament import Round
from hani_catalog.analysis import Analysis, analyse
from hani_catalog.analysis.outcomes import scorer
from hani_catalog.model import Floats
from hani_catalog.render.charts.space import space_chart
from hani_catalog.render.charts.timeline import timeline_frame
from hani_catalog.render.layout import Options
from hani_catalog.render.templating import render
from hani_catalog.results.scoring import Score
from hani_catalog.site.agents.standings import Standings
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


def render_section(played: Round, terms: Terms, options: Options) -> Section:
    """The section for a round in which nothing is left to play."""
    scenario, games = played.scenario, played.games
    context: dict[str, Any] = {
        "scenario": scenario,
        "terms": terms,
        "skips": played.skips(),
        # An error's own words could hold anything that the agent knows, such as a key.
        "n_failed": len(played.endings) - len(games),
    }
    if not games:
        return Section(str(render("agents.html", scenario.id, options, **context, standings=None)))

    analysis = analyse(scenario)
    scores = score_games(games, scenario, analysis, terms, offers=False)
    standings = Standings.of(games, scores)
    names = list(dict.fromkeys(lineup[0] for lineup in played.endings))
    context |= {
        "analysis": analysis,
        "standings": standings,
        "names": names,
        "cells": {(row, column): _cell(row, column, games, scores) for row in names for column in names},
        "choices": [_cast(game.lineup, analysis) for game in games],
        "first": next((number for number, game in enumerate(games) if game.deal and len(set(game.lineup)) > 1), 0),
        "delay_counts": any(party.discounts for party in scenario.parties),
        "all_built_in": set(names) <= set(BUILT_IN),
        "habits": [f"{name} {_HABITS[name]}" for name in names if name in _HABITS],
        "offers_file": OFFERS_FILE,
    }
    return Section(
        html=str(render("agents.html", scenario.id, options, **context)),
        offers=_offers_file(played, scores, analysis, terms),
        agreement_rate=standings.agreement_rate,
        separation=standings.separation,
    )


def _cell(row: str, column: str, games: list[Game], scores: list[Score]) -> _Cell:
    numbers = [number for number, game in enumerate(games) if _is_pairing(game.lineup, row, column)]
    if not numbers:
        return _Cell("failed")
    deals = [number for number in numbers if scores[number].agreed]
    shown = tuple(dict.fromkeys([*deals, *numbers]))
    if len(games[0].lineup) > 2:
        return _Cell(f"{len(deals)} of {len(numbers)}", shown)
    if not deals:
        return _Cell("no deal", shown)
    utilities = list(map(figure, scores[deals[0]].utilities))
    # Points may have commas of their own.
    separator = " / " if scores[deals[0]].analysis.scenario.info.unit == "points" else ", "
    return _Cell(separator.join(utilities), shown)


def _is_pairing(lineup: Lineup, row: str, column: str) -> bool:
    if len(lineup) == 2:
        return lineup == (row, column)
    return sorted(lineup) == sorted([row, *[column] * (len(lineup) - 1)])


def _cast(lineup: Lineup, analysis: Analysis) -> str:
    """Who plays whom, in a few words."""
    roles = [f"{agent} as {party}" for agent, party in zip(lineup, analysis.parties, strict=True)]
    if len(lineup) == 2:
        return ", ".join(roles)
    if len(set(lineup)) == 1:
        return f"{lineup[0]} in every role"
    alone = next(seat for seat, agent in enumerate(lineup) if lineup.count(agent) == 1)
    return f"{roles[alone]}, {lineup[alone - 1]} in the other roles"


def _ending(game: Game, score: Score, terms: Terms) -> str:
    if not score.agreed:
        if game.step >= terms.steps:
            return "No deal by the deadline."
        return f"No deal: an agent walked away at step {game.step:,}."
    parties = score.analysis.parties
    worth = listing([f"{figure(each)} to {party}" for each, party in zip(score.utilities, parties, strict=True)])
    words = f"A deal at step {game.step:,} of {terms.steps:,}, worth {worth}."
    if score.discounted_utilities and score.discounted_utilities != score.utilities:
        words += f" After the delay it is worth {listing(list(map(figure, score.discounted_utilities)))}."
    return words


def _offers_file(played: Round, scores: list[Score], analysis: Analysis, terms: Terms) -> bytes:
    """Agents repeat themselves, so each outcome's utilities stand once, and an offer is a row's number."""
    games = played.games
    outcomes, rows = np.unique(np.concatenate([game.offers for game in games]), axis=0, return_inverse=True)
    ends = np.cumsum([len(game.offers) for game in games])
    described = []
    for game, score, offered in zip(games, scores, np.split(rows, ends[:-1]), strict=True):
        tracks = []
        for party, name in enumerate(analysis.parties):
            is_own = game.proposers == party
            tracks.append(
                {
                    "name": f"{name} ({game.lineup[party]})",
                    "steps": game.offer_steps[is_own].tolist(),
                    "offers": offered[is_own].tolist(),
                }
            )
        deal = {"step": game.step, "utilities": score.utilities} if score.agreed else None
        described.append({"tracks": tracks, "deal": deal, "ending": _ending(game, score, terms)})
    document = {
        "space": space_chart(analysis),
        "timeline": timeline_frame(terms.steps),
        "ranges": analysis.ranges,
        "utilities": _rounded(scorer(played.scenario)(outcomes), analysis).tolist() if len(outcomes) else [],
        "games": described,
    }
    return json.dumps(document, separators=(",", ":")).encode()


def _rounded(utilities: Floats, analysis: Analysis) -> Floats:
    narrowest = min((best - worst for worst, best in analysis.ranges if best > worst), default=1.0)
    return np.round(utilities, _DIGITS - int(np.floor(np.log10(narrowest))))
