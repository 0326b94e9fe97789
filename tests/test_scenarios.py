"""The catalogue's own scenarios: sound, loadable in NegMAS, and what their tags and stories say they are."""

from functools import cache
from itertools import combinations, product

import negmas
import numpy as np
import pytest

import hani_catalog
from hani_catalog.model import Curve
from hani_catalog.pipeline.tree import walk
from tests.negmas_oracle import assert_negmas_agrees, sample_outcomes
from tests.scenario_kit import ROOT

TREE = walk(ROOT / "scenarios")
IDS = [folder.id for folder in TREE.folders]
TABLES = [folder.id for folder in TREE.folders if "points.csv" in folder.files]


@cache
def analysed(id):
    return hani_catalog.analyse(hani_catalog.load(TREE.path / id))


def is_haggling(analysis):
    """Both care most about the same issue, on which one's gain is the other's loss."""
    first, second = analysis.scenario.parts
    top = first.importance.argmax()
    return top == second.importance.argmax() and np.allclose(first.scores[top] + second.scores[top], 1)


def has_log_rolling(analysis):
    """Two parties rank two issues in opposite orders."""
    orders = [np.subtract.outer(parts.importance, parts.importance) for parts in analysis.scenario.parts]
    return any((first * second < -1e-3).any() for first, second in combinations(orders, 2))


def has_compatible_issue(analysis):
    by_issue = zip(*(parts.scores for parts in analysis.scenario.parts), strict=True)
    return any(len({scores.argmax() for scores in parties}) == 1 for parties in by_issue)


def has_curve(analysis):
    """A formula that is not a line, or a table whose best number lies between its ends."""
    scenario = analysis.scenario
    return any(
        isinstance(function, Curve) or (issue.is_numeric and 0 < scores.argmax() < len(scores) - 1)
        for party, parts in zip(scenario.parties, scenario.parts, strict=True)
        for issue, function, scores in zip(scenario.issues, party.utility.functions, parts.scores, strict=True)
    )


PROMISES = {
    "haggling": is_haggling,
    "log-rolling": has_log_rolling,
    "compatible issues": has_compatible_issue,
    "nonlinear": has_curve,
    "unequal power": lambda a: max(a.reserved) - min(a.reserved) >= 0.25,
    "narrow zone": lambda a: 0 < a.rational_fraction < 0.05,
    "beginner": lambda a: a.n_outcomes < 1000,
    "negative points": lambda a: min(a.nash.utilities) < 0,
    "in Spanish": lambda a: "ó" in a.scenario.info.long_description,
    "fair division": lambda a: len(set(a.reserved)) == 1,
}
DEFINITIONS = {
    "multiparty": lambda a: len(a.parties) == 3 or a.vote is not None,
    "profile pool": lambda a: len(a.parties) >= 4 and a.vote is None,
    "quorum": lambda a: a.vote is not None,
    "points table": lambda a: a.scenario.name in [id.rpartition("/")[2] for id in TABLES],
    "time pressure": lambda a: any(party.discounts for party in a.scenario.parties),
    "continuous": lambda a: a.scenario.is_continuous,
    "non-additive": lambda a: None in a.scenario.parts,
    "listed outcomes": lambda a: a.scenario.subset is not None,
    "large": lambda a: a.n_outcomes > 10**12,
}


def test_the_tree_has_no_problem_of_any_severity():
    assert hani_catalog.check(TREE.path) == []


def test_the_tree_spans_the_range():
    scenarios = [analysed(id).scenario for id in IDS]
    assert len(scenarios) >= 24
    assert {tag for scenario in scenarios for tag in scenario.info.tags} == {*PROMISES, *DEFINITIONS}
    discounts = {d.kind for scenario in scenarios for party in scenario.parties for d in party.discounts}
    assert discounts == {"exponential", "linear"}


def test_every_category_introduces_itself():
    categories = {id.partition("/")[0] for id in IDS}
    assert len(categories) >= 5
    assert all(TREE.headings[name].title and TREE.headings[name].description for name in categories)
    assert TREE.headings[""].description


@pytest.mark.parametrize("id", [id for id in IDS if id not in TABLES])
def test_negmas_loads_the_source_folder_with_our_utilities(id):
    assert_negmas_agrees(TREE.path / id)


@pytest.mark.parametrize("id", IDS)
def test_a_scenario_is_ready_to_hand_out(id):
    analysis = analysed(id)
    info = analysis.scenario.info
    assert all([info.title, info.short_description, info.long_description, info.license, info.source])
    assert all(info.describe(issue, party) for issue in analysis.scenario.issues for party in analysis.parties)
    assert set(info.role_descriptions) == set(info.hints) == set(analysis.parties)
    assert all(group.rational_fraction > 0 for group in (analysis, *analysis.pairs))


@pytest.mark.parametrize("id", IDS)
def test_tags_are_true(id):
    analysis = analysed(id)
    tags = set(analysis.scenario.info.tags)
    assert [tag for tag in tags & PROMISES.keys() if not PROMISES[tag](analysis)] == []
    assert tags & DEFINITIONS.keys() == {tag for tag, holds in DEFINITIONS.items() if holds(analysis)}


def test_the_piano_is_pure_haggling_between_the_limits_in_its_briefs():
    analysis = analysed("Everyday/UsedPiano")
    prices = [analysis.scenario.outcome(row)["Price"] for row in analysis.frontier_positions]
    assert sorted(prices) == list(range(1500, 2401, 50))
    assert analysis.frontier.sum(axis=1) == pytest.approx(1)


def test_the_house_sale_breaks_even_where_its_briefs_say():
    scenario = analysed("Everyday/HouseSale").scenario
    buyer, seller = scenario.parties
    terms = {"Price": 340000, "Contents": "Nothing"}
    for party, rest in (
        (buyer, {"Roof": "Seller pays", "Completion": 12}),
        (seller, {"Roof": "Buyer pays", "Completion": 4}),
    ):
        assert scenario.utilities(terms | rest)[party.name] == pytest.approx(party.reserved)


def test_both_sides_of_the_film_want_a_month_that_neither_letter_names():
    scenario = analysed("Business/FilmOnTheFarm").scenario
    months = scenario.issues[1].values
    assert {months[parts.scores[1].argmax()] for parts in scenario.parts} == {"October"}
    assert "October" not in scenario.info.long_description


def test_a_plan_for_the_station_can_pass_without_any_one_party_that_has_no_veto():
    analysis = analysed("Civic/OldStation")
    scenario = analysis.scenario
    outvoted = set()
    for plan in product(*(issue.values for issue in scenario.issues)):
        totals = scenario.utilities(dict(zip([issue.name for issue in scenario.issues], plan, strict=True)))
        against = [party.name for party in scenario.parties if totals[party.name] < party.reserved]
        if len(against) == 1:
            outvoted.update(against)
    assert outvoted >= {"Heritage trust", "Tenants", "Traders"}
    assert 0 < analysis.n_acceptable < analysis.n_passing


def test_a_rota_from_the_hat_is_worth_the_reserved_value():
    analysis = analysed("Workplace/HolidayRota")
    utilities = [list(analysis.scenario.utilities(rota).values()) for rota in sample_outcomes(analysis.scenario)]
    assert len(utilities) == 12
    assert np.mean(utilities, axis=0) == pytest.approx(analysis.reserved)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Trade", "4 items at 180$"),
        ("Grocery", "I get 4 Oranges, 4 Watermelons."),
        ("Island", "I get Knife, Match, Medicine."),
    ],
)
def test_hanis_own_displays_describe_the_classics(name, expected):
    display = getattr(pytest.importorskip(f"hani.scenarios.{name.lower()}"), f"{name}OutcomeDisplay")()
    deal = tuple(analysed(f"Classics/{name}").max_welfare.outcome.values())
    scenario = negmas.Scenario.load(TREE.path / "Classics" / name)
    assert scenario.outcome_space.name == name
    assert display.str(deal, scenario, is_done=False, from_human=True) == expected
