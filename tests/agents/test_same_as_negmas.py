"""Sharing the valued outcomes between negotiations must change nothing that an agent does."""

import pickle
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from negmas.common import Distribution
from negmas.preferences import HyperRectangleUtilityFunction, PresortingInverseUtilityFunction
from negmas.preferences.inv_ufun.bids import BIDSInverseUtilityFunction
from negmas.sao import SAOMechanism
from negmas.tournaments.neg import cartesian_tournament

from benchmarks.synthetic import additive
from hani_catalog import load
from hani_catalog.agents import negotiation, shortcuts
from hani_catalog.agents.contestants import BUILT_IN, find_agents
from hani_catalog.agents.matches import Match
from hani_catalog.commands.run import run
from hani_catalog.model import Discount
from hani_catalog.results.saved_run import Terms
from tests.scenario_kit import ROOT

DETERMINISTIC = ["Boulware", "Linear", "Conceder", "TitForTat"]


def ours(id):
    return load(ROOT / "scenarios" / id)


def discounted(scenario):
    discounts = (Discount("exponential", 0.8, clock="relative_time"),)
    return replace(scenario, id="Hurried", parties=tuple(replace(p, discounts=discounts) for p in scenario.parties))


def offers_of(scenario, agents, steps=20):
    """Every pairing's offers, played in this process."""
    negotiation.table_for.cache_clear()
    pickled = pickle.dumps(scenario)
    offers = []
    for lineup in product(agents, repeat=2):
        key = (scenario.id, ("first", "second"), tuple(agent.name for agent in lineup), 0)
        row = negotiation.Negotiation(Match(key, pickled, lineup, Terms(steps)), lambda seat: None, None).play()
        assert row.offers, row.reason
        offers.append(row.offers)
    return offers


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
    agents = find_agents(names)

    def offers():
        sorts.clear()
        return offers_of(scenario, agents), len(sorts)

    shared, shared_sorts = offers()
    monkeypatch.setattr(shortcuts.Rankings, "lend_to", lambda *arguments: None)
    alone, lone_sorts = offers()

    assert shared == alone
    assert shared_sorts < lone_sorts
    assert bool(shared_sorts) == sorts_for_itself


@pytest.fixture
def take_shortcuts(monkeypatch, request):
    """Negotiations are run by NegMAS's own mechanism until this is called. All is undone after the test."""
    plainly = pytest.MonkeyPatch()
    request.addfinalizer(plainly.undo)
    for name in ("__call__", "state4history", "state_for"):
        plainly.delattr(shortcuts.QuickMechanism, name)

    def plain_init(self, skips_round_callbacks, **settings):
        SAOMechanism.__init__(self, **settings)

    plainly.setattr(shortcuts.QuickMechanism, "__init__", plain_init)

    def take():
        plainly.undo()
        for kind, name in [(BIDSInverseUtilityFunction, "init"), (HyperRectangleUtilityFunction, "_range_extremes")]:
            monkeypatch.setattr(kind, name, getattr(kind, name))
        request.addfinalizer(partial(setattr, Distribution, "__class__", type(Distribution)))
        shortcuts.speed_up_negmas()

    return take


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("scenario", "names"),
    [
        (SCENARIOS["discounted"], BUILT_IN),
        (ours("Civic/HighStreet"), ["TitForTat", "MiCRO"]),
        (ours("Classics/Trade"), ["tests.agents.unruly.Historian", "MiCRO"]),
    ],
)
def test_every_offer_is_as_it_would_be_in_negmas_own_mechanism(scenario, names, take_shortcuts):
    agents = find_agents(names)
    plain = offers_of(scenario, agents)
    take_shortcuts()
    assert offers_of(scenario, agents) == plain


@pytest.mark.filterwarnings("ignore")
def test_agents_that_sample_make_the_same_offers_with_the_shortcuts_as_without(monkeypatch, take_shortcuts):
    scenario = additive([10] * 7)
    walks = []
    walk = BIDSInverseUtilityFunction._lookup
    monkeypatch.setattr(BIDSInverseUtilityFunction, "_lookup", lambda *a: walks.append(a) or walk(*a))
    agents = find_agents(["Boulware", "TitForTat"])
    plain = offers_of(scenario, agents, steps=8)
    plain_walks = len(walks)

    take_shortcuts()
    walks.clear()

    assert offers_of(scenario, agents, steps=8) == plain
    assert len(walks) < plain_walks / 2
