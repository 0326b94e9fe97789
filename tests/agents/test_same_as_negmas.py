"""Sharing the valued outcomes between negotiations must change nothing that an agent does."""

import pickle
from contextlib import nullcontext
from dataclasses import replace

import pytest
from negmas.preferences import PresortingInverseUtilityFunction
from negmas.tournaments.neg import cartesian_tournament

from hani_catalog import load
from hani_catalog.agents import negotiation
from hani_catalog.agents.contestants import BUILT_IN, find_agents
from hani_catalog.agents.games import Terms
from hani_catalog.agents.rankings import Rankings
from hani_catalog.commands.run import run
from hani_catalog.model import Discount
from tests.scenario_kit import ROOT

DETERMINISTIC = ["Boulware", "Linear", "Conceder", "TitForTat"]


def ours(id):
    return load(ROOT / "scenarios" / id)


def discounted(scenario):
    discounts = (Discount("exponential", 0.8, clock="relative_time"),)
    return replace(scenario, id="Hurried", parties=tuple(replace(p, discounts=discounts) for p in scenario.parties))


SCENARIOS = {
    "many ties": ours("Classics/Grocery"),
    "not additive": ours("Business/BookDeal"),
    "discounted": discounted(ours("Classics/Trade")),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", SCENARIOS)
def test_deterministic_agents_reach_the_deals_of_a_negmas_tournament(kind):
    scenario = SCENARIOS[kind]
    details = cartesian_tournament(
        competitors=[agent.load() for agent in find_agents(DETERMINISTIC)],
        competitor_names=DETERMINISTIC,
        scenarios=[scenario.to_negmas()],
        n_steps=30,
        njobs=-1,
        rotate_ufuns=False,
        normalize_ufuns=False,
        save_stats=False,
        verbosity=0,
    ).details
    theirs = {tuple(row.partners): row.agreement for row in details.itertuples()}

    scores = run(scenario, DETERMINISTIC, steps=30, jobs=1)

    deals = {tuple(score.labels[party.name] for party in scenario.parties): score.result.outcome for score in scores}
    assert deals == theirs
    assert len(deals) == 16
    assert len(set(deals.values())) > 3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("scenario", "names", "sorts_for_itself"),
    [
        *((scenario, BUILT_IN, False) for scenario in SCENARIOS.values()),
        (ours("Classics/MeltingCake"), BUILT_IN, False),
        (ours("Workplace/HolidayRota"), BUILT_IN, False),
        (ours("Workplace/BusStrike"), ["Conceder", "MiCRO"], False),
        (ours("Workplace/FreelanceProject"), ["Conceder"], False),
        (ours("Classics/Trade"), ["tests.agents.unruly.Fickle", "Linear"], True),
    ],
)
def test_every_offer_is_as_it_would_be_if_each_agent_sorted_for_itself(scenario, names, sorts_for_itself, monkeypatch):
    sorts = []
    sort = PresortingInverseUtilityFunction._compute_near_range
    monkeypatch.setattr(PresortingInverseUtilityFunction, "_compute_near_range", lambda *a: sorts.append(sort(*a)))
    monkeypatch.setattr(negotiation, "_time_limit", nullcontext)
    agents = find_agents(names)

    def offers():
        negotiation._table.cache_clear()
        sorts.clear()
        pickled = pickle.dumps(scenario)
        games = [negotiation.negotiate(pickled, (a, b), Terms(steps=20)) for a in agents for b in agents]
        return [game.offers.tolist() for game in games], len(sorts)

    shared, shared_sorts = offers()
    monkeypatch.setattr(Rankings, "lend_to", lambda *arguments: None)
    alone, lone_sorts = offers()

    assert shared == alone
    assert shared_sorts < lone_sorts
    assert bool(shared_sorts) == sorts_for_itself
