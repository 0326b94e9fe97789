"""Agents' negotiations as results, for the one scorer."""

from hani_catalog.agents.games import Game, Terms
from hani_catalog.analysis import Analysis
from hani_catalog.model import Moment, Scenario
from hani_catalog.results.result import Label, Offer, Result
from hani_catalog.results.scoring import Score, score_results


def score_games(games: list[Game], scenario: Scenario, analysis: Analysis, terms: Terms, offers: bool) -> list[Score]:
    """A score for each game. Its result holds the offers only if they are asked for, since they are many."""
    results = [_result(game, scenario, terms, offers) for game in games]
    return score_results(analysis, results)


def _result(game: Game, scenario: Scenario, terms: Terms, offers: bool) -> Result:
    labels: dict[str, Label] = {party.name: agent for party, agent in zip(scenario.parties, game.lineup, strict=True)}
    for name, number in {"steps": terms.steps, "seed": terms.seed, "step": game.step}.items():
        labels.setdefault(name, number)
    return Result(
        outcome=None if game.deal is None else tuple(scenario.outcome(game.deal).values()),
        labels=labels,
        moment=Moment(step=game.step, relative_time=game.relative_time, time=game.seconds),
        offers=_offers(game, scenario) if offers else (),
    )


def _offers(game: Game, scenario: Scenario) -> tuple[Offer, ...]:
    made = zip(game.proposers.tolist(), game.offers.tolist(), game.offer_steps.tolist(), strict=True)
    return tuple(
        Offer(party=party, outcome=tuple(scenario.outcome(positions).values()), step=step)
        for party, positions, step in made
    )
