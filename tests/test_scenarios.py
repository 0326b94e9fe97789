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


def acceptable(analysis, terms):
    """The deals with these terms that every party would accept."""
    scenario = analysis.scenario
    choices = [[terms[issue.name]] if issue.name in terms else issue.values for issue in scenario.issues]
    totals = (list(scenario.utilities(deal).values()) for deal in product(*choices))
    return [each for each in totals if np.all(np.array(each) >= analysis.reserved)]


def has_deal_only_without(terms):
    return lambda analysis: analysis.has_deal and not acceptable(analysis, terms)


def betrays_the_client(analysis):
    """The Nash deal meets none of her wishes, although a deal that meets them all is acceptable."""
    wishes = {"Starts": "20 matches", "Release clause": "Low", "Length": "2 years"}
    return acceptable(analysis, wishes) and not wishes.items() & analysis.nash.outcome.items()


def starts_from_a_signed_deal(analysis):
    signed = ["€60,000", "Evening", "2 years", "2 a year", "The firm"]
    return tuple(analysis.scenario.utilities(signed).values()) == analysis.reserved and analysis.rational_fraction > 0


def has_no_middle_ground(analysis):
    middle = analysis.scenario.utilities([issue.values[1] for issue in analysis.scenario.issues])
    return np.all(np.array(list(middle.values())) < analysis.reserved)


def has_rival_standards(analysis):
    """Neither side's own rule for sharing both costs can be carried, without giving something for it."""
    nothing_else = {"采光补偿": "不补偿", "井道": "实墙", "开工时间": "一年以后"}
    rules = [{"建设费": "按户均摊", "运行费": "按户均摊"}, {"建设费": "全由高层承担", "运行费": "按使用次数"}]
    return analysis.has_deal and not any(acceptable(analysis, rule | nothing_else) for rule in rules)


PROMISES = {
    "contingent contract": has_deal_only_without({"Bonus": "None"}),
    "dispute": has_deal_only_without({"Excuses": "Aucune", "Avis en ligne": "Maintenu"}),
    "risk sharing": has_deal_only_without({"Missernte": "Der Hof", "Qualität": "Ablehnung"}),
    "deal-breaker": has_deal_only_without({"Route": "Through the burial ground"}),
    "agent for a client": betrays_the_client,
    "renegotiation": starts_from_a_signed_deal,
    "no middle ground": has_no_middle_ground,
    "rival standards": has_rival_standards,
    "side payment": lambda a: max(map(sum, acceptable(a, {"Payment": "None"}))) < sum(a.nash.utilities),
    "bluffing": lambda a: all(parts.importance.min() == 0 for parts in a.scenario.parts),
    "different scales": lambda a: a.ranges[1][1] > 10 * a.ranges[0][1],
    "haggling": is_haggling,
    "log-rolling": has_log_rolling,
    "compatible issues": has_compatible_issue,
    "nonlinear": has_curve,
    "unequal power": lambda a: max(a.reserved) - min(a.reserved) >= 0.25,
    "narrow zone": lambda a: 0 < a.rational_fraction < 0.05,
    "beginner": lambda a: a.n_outcomes < 1000,
    "negative points": lambda a: min(a.nash.utilities) < 0,
    "fair division": lambda a: len(set(a.reserved)) == 1,
}
DEFINITIONS = {
    "in Spanish": lambda a: a.scenario.info.language == "es",
    "in French": lambda a: a.scenario.info.language == "fr",
    "in German": lambda a: a.scenario.info.language == "de",
    "in Chinese": lambda a: a.scenario.info.language == "zh",
    "no zone of agreement": lambda a: a.has_deal is False,
    "multiparty": lambda a: a.scenario.seating.size > 2,
    "profile pool": lambda a: a.is_pool,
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
    assert len(scenarios) >= 44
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
    if "no zone of agreement" not in info.tags:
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


def test_the_van_breaks_even_where_its_briefs_say():
    analysis = analysed("Everyday/CamperVan")
    garage = analysis.scenario.utilities(["€18,000", "Replaced", "Included", "This week"])
    dealer = analysis.scenario.utilities(["€18,000", "As they are", "Not included", "In a month"])
    assert (garage["Buyer"], dealer["Seller"]) == analysis.reserved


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
