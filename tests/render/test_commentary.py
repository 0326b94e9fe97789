from dataclasses import replace

from hani_catalog import analyse
from hani_catalog.analysis.stored import FullAnalysis
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.model import Additive, Discount, Issue, Line, Party, Scenario, Table
from hani_catalog.render.commentary import describe
from hani_catalog.render.text import story

SHARE = Issue("Share", "range", range(11))
MORE, LESS, FLAT = (Additive((1.0,), (line,)) for line in (Line(0.1), Line(-0.1, 1.0), Line(0.0, 0.5)))


def said(*parties, issue=SHARE):
    cast = tuple(Party(name, name, utility, reserved) for name, utility, reserved in parties)
    return sentences_of(analyse(Scenario("Pie", (issue,), cast)))


def sentences_of(analysis):
    return {topic: sentence for topic, _, sentence in describe(analysis, tradeoffs(analysis))}


def test_an_even_split_favours_nobody():
    assert said(("a", MORE, 0.1), ("b", LESS, 0.1))["Balance"].startswith("No party is favoured")


def test_an_even_split_is_not_the_whole_story_if_one_party_can_wait_longer():
    def balance(*rates):
        first, second = ((Discount("exponential", rate),) for rate in rates)
        cast = (Party("a", "a", MORE, 0.1, discounts=first), Party("b", "b", LESS, 0.1, discounts=second))
        return sentences_of(analyse(Scenario("Pie", (SHARE,), cast)))["Balance"]

    assert balance(0.99, 0.8).endswith("That is before any discount, and the parties’ discounts differ.")
    assert "discount" not in balance(0.8, 0.8)


def test_several_parties_can_be_favoured_together():
    sentence = said(("a", MORE, 0.0), ("b", MORE, 0.0), ("c", LESS, 0.0))["Balance"]
    assert (
        "favours a and b" in sentence
        and "each 70% of its stake" in sentence
        and "against 30% for the other" in sentence
    )


def test_an_indifferent_party_does_not_narrow_the_zone():
    assert "The zone is wide" in said(("a", MORE, 0.3), ("b", FLAT, 0.0))["Zone of agreement"]


def test_without_reserved_values_every_outcome_is_in_the_zone():
    assert "every outcome" in said(("a", MORE, None), ("b", LESS, None))["Zone of agreement"]


def test_a_deal_between_grid_points_is_not_ruled_out():
    sentences = said(("a", MORE, 0.502), ("b", LESS, 0.494), issue=Issue.continuous("Share", 0, 10))
    assert "The zone seems narrow" in sentences["Zone of agreement"]
    assert "gain probably <1%" in sentences["Zone of agreement"]
    assert sentences["Balance"].startswith("No party seems favoured")


def test_a_search_that_finds_no_deal_does_not_say_that_there_is_none():
    analysis = analyse(Scenario("Pie", (SHARE,), (Party("a", "a", MORE, 0.6), Party("b", "b", LESS, 0.6))))
    assert sentences_of(analysis)["Zone of agreement"].startswith("There is none")
    assert sentences_of(replace(analysis, has_deal=None))["Zone of agreement"].startswith("None was found")


def test_an_indifferent_party_is_not_the_favoured_one():
    sentence = said(("a", MORE, 0.1), ("b", LESS, 0.1), ("c", FLAT, 0.0))["Balance"]
    assert sentence.startswith("No party is favoured")


def test_a_tie_break_favours_nobody():
    prize = Issue("Prize", "range", range(0, 11, 10))
    assert said(("a", MORE, -0.1), ("b", LESS, -0.1), issue=prize)["Balance"].startswith("Several deals tie")


def weighing(first, second):
    """What is said when one party wants more of every issue and the other less, with these weights."""
    issues = tuple(Issue(name, "range", range(11)) for name in ("Salary", "Leave", "Title")[: len(first)])
    more = Additive(first, (Line(0.1),) * len(issues))
    less = Additive(second, (Line(-0.1, 1.0),) * len(issues))
    return sentences_of(analyse(Scenario("Job", issues, (Party("a", "a", more, 0.0), Party("b", "b", less, 0.0)))))


def test_a_trade_needs_only_one_issue_to_lean():
    assert weighing((0.99, 0.01), (0.67, 0.33))["Trades"] == (
        "Concessions can be traded: a can get its way on Salary, and b on Leave, "
        "because a weighs those two at 99% and 1%, and b at 67% and 33%."
    )


def test_an_issue_that_two_parties_weigh_alike_is_not_given_to_one_of_them():
    issues = tuple(Issue(name, "range", range(11)) for name in ("Height", "Grant"))
    more, less = (Line(0.1),) * 2, (Line(-0.1, 1.0),) * 2
    utilities = {"a": Additive((0.8, 0.2), more), "b": Additive((0.8, 0.2), less), "c": Additive((0.2, 0.8), less)}
    parties = tuple(Party(name, name, utility, 0.0) for name, utility in utilities.items())
    trades = sentences_of(analyse(Scenario("Site", issues, parties)))["Trades"]
    assert trades.endswith("Height matters most to a and b, about equally; Grant matters most to c.")


def test_two_issues_that_lean_the_same_way_can_be_traded():
    assert weighing((0.85, 0.15, 0.0), (0.1, 0.1, 0.8))["Trades"].startswith("Concessions can be traded")


def test_weights_in_the_same_proportion_offer_no_trade():
    assert weighing((0.6, 0.4, 0.0), (0.12, 0.08, 0.8))["Trades"].startswith("No trade stands out")


def test_a_right_to_left_name_is_isolated():
    assert "\u2068קונה\u2069" in said(("קונה", MORE, 0.6), ("b", LESS, 0.0))["Balance"]


def test_a_story_keeps_no_picture_and_no_link_to_an_unpublished_file():
    html = story("![a <map>](map.png) [notes](notes.md) [web](https://example.org)")
    assert html.startswith("<p>a &lt;map&gt; ") and html.count("href") == 1 and "https://example.org" in html


def test_no_issue_is_judged_by_itself_under_a_cap_that_binds():
    def conflict(cap):
        cast = (Party("a", "a", MORE, 0.0, cap=cap), Party("b", "b", LESS, 0.0))
        return sentences_of(analyse(Scenario("Pie", (SHARE,), cast)))["Conflict"]

    assert conflict(1.0).startswith("The parties are opposed on Share")
    assert conflict(0.5).endswith("no issue is judged by itself.")


def test_one_dominated_value_among_many_is_noticed():
    issue = Issue("Share", "range", range(20_001))
    dented = Table({value: 0.0 if value == 7 else -value for value in issue.values})
    sentences = said(("a", MORE, None), ("b", Additive((1.0,), (dented,)), None), issue=issue)
    assert sentences["Conflict"].startswith("The parties are partly opposed on Share")


def test_a_stored_analysis_gives_the_same_sentences():
    scenario = Scenario("Pie", (SHARE,), (Party("a", "a", MORE, 0.6), Party("b", "b", LESS, 0.0)))
    fresh = FullAnalysis.of(analyse(scenario))
    stored = FullAnalysis.from_bytes(fresh.to_bytes(), scenario)
    assert list(describe(*stored.meetings[0])) == list(describe(*fresh.meetings[0]))
