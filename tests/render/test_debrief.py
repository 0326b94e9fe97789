"""What a debrief says, against figures worked out by hand or over every outcome."""

import itertools
from dataclasses import replace

import pytest
from lxml import html

from hani_catalog import analyse, load, report, score
from hani_catalog.model import Discount
from hani_catalog.results.missed import better_deals, missed_trades
from hani_catalog.results.result import Result
from hani_catalog.results.scoring import score_results
from tests.results.test_scoring import dominates, small_game
from tests.scenario_kit import write

VAN = """\
Issue,Option,Owner,Hirer
Rate,Low,0,1000
,High,3000,0
Pick-up,Depot,500,0
,Home,0,2500
No deal,,1000,800
"""
HALL = """\
Issue,Option,Mayor,Shops,Clubs
Use,Market,6,9,0
,Sport,0,5,9
Fee,None,0,0,1
,Some,1,0,0
No deal,,5,5,5
"""


def debrief_of(tmp_path, points, table, info=None, change=lambda scenario: scenario):
    scenario = change(load(write(tmp_path / "Game", {"points.csv": points, "_info.yaml": info})))
    return html.fromstring(report(score(scenario, write(tmp_path, {"a.csv": table}) / "a.csv")))


def text_of(element):
    return " ".join(element.text_content().split())


def rows(page, path):
    return [[text_of(cell) for cell in row] for row in page.xpath(path)]


def test_it_ranks_each_role_and_shows_the_trade_that_was_missed(tmp_path):
    table = "Pair,Hirer,Rate,Pick-up\n1,Ann,High,Home\n2,Bo,Low,Depot\n3,Cy,,\n4,Di,High,Home\n"
    page = debrief_of(tmp_path, VAN, table)
    assert [text_of(each) for each in page.xpath("//dd")] == ["3 of 4", "2 of 3", "1 of 3"]
    assert rows(page, "//table[caption='Hirer']/tbody/tr") == [
        ["1", "1", "Ann", "2,500", ""],
        ["1", "4", "Di", "2,500", ""],
        ["3", "2", "Bo", "1,000", ""],
        ["4", "3", "Cy", "800", "No deal"],
    ]
    trade, no_deal, regret = page.xpath("//div[contains(@class, 'card')][h3]")
    assert [text_of(each) for each in trade.xpath("h3 | .//li | p[@class='total']")] == [
        "Rate ⇄ Pick-up",
        "Rate: Low → High Owner +3,000, Hirer −1,000",
        "Pick-up: Depot → Home Owner −500, Hirer +2,500",
        "Owner +2,500, Hirer +1,500",
    ]
    assert "Owner +2,000, Hirer +1,700" in text_of(no_deal)
    assert text_of(regret).endswith("Owner: Pair 2")
    assert page.xpath("//link | //*[@src or @href]") == []


def test_a_vote_is_about_who_passed_what(tmp_path):
    table = "Group,Use,Fee\n1,Market,Some\n2,Sport,None\n3,no deal,\n"
    page = debrief_of(tmp_path, HALL, table, info="quorum: 2\nveto: [Mayor]")
    assert [row[2:] for row in rows(page, "//section[contains(@class, 'votes')]//tbody/tr")] == [
        ["7 ✓", "9 ✓", "0 ✗", "Passes"],
        ["0 ✗", "5 ✓", "10 ✓", "Vetoed by Mayor"],
        ["", "", "", "No deal"],
    ]
    assert rows(page, "//table[caption='Clubs']/tbody/tr")[0] == ["1", "2", "5", "Voted down"]
    rescue, no_deal = map(text_of, page.xpath("//div[contains(@class, 'card')][h3]"))
    assert rescue.endswith("Use: Sport → Market")
    assert "This deal would have passed:Use: Market" in no_deal


def test_games_against_the_computer_are_named_for_the_student_and_ranked_after_delay(tmp_path):
    def hurried(scenario):
        parties = tuple(replace(party, discounts=(Discount("exponential", 0.5),)) for party in scenario.parties)
        return replace(scenario, parties=parties)

    games = ["Computer (tough),Ann,tough,2,Low,Home", "Computer (soft),Bo,soft,0,High,Home"]
    page = debrief_of(tmp_path, VAN, "\n".join(["Owner,Hirer,Opponent,Step,Rate,Pick-up", *games]), change=hurried)
    assert [caption.text for caption in page.xpath("//caption")] == ["Hirer"]
    assert rows(page, "//table[caption='Hirer']/tbody/tr") == [
        ["1", "Bo2", "2,500", "2,500", ""],
        ["2", "Ann1", "3,500", "875", ""],
    ]


@pytest.mark.parametrize("headings", ["Pair,Owner,Email", "Owner,Hirer,Email", "Student,Owner,Email"])
def test_every_name_can_be_hidden(tmp_path, headings):
    first = ("1", "2") if headings.startswith("Pair") else ("Zora", "Zeke")
    page = debrief_of(tmp_path, VAN, f"{headings},Rate,Pick-up\n{first[0]},Zed,Z@a,Low,Depot\n{first[1]},Zoe,Z@b,,\n")
    assert "Zed" in page.text_content()
    for hidden in page.xpath("//*[@class='name'] | //script | //style"):
        hidden.drop_tree()
    assert "Z" not in html.tostring(page, encoding="unicode").replace("z", "").split("<main>")[1]


def test_it_follows_the_scenario_s_language(tmp_path):
    page = debrief_of(tmp_path, VAN, "Pair,Rate,Pick-up\n1,High,Home\n", info="language: de")
    assert page.get("lang") == "de"
    assert page.xpath("//h2")[1].text.strip() == "Rangliste für jede Rolle"
    assert rows(page, "//table[caption='Owner']/tbody/tr") == [["1", "1", "3.000", ""]]


@pytest.mark.parametrize("seed", range(12))
def test_each_missed_trade_is_real_and_rightly_counted(seed):
    scenario = small_game(seed)
    outcomes = list(itertools.product("abc", repeat=3))
    worth = {outcome: tuple(scenario.utilities(outcome).values()) for outcome in outcomes}
    scores = score_results(analyse(scenario), [Result(outcome) for outcome in outcomes])
    trades = missed_trades(scores, better_deals(scores))
    for trade in trades:
        assert dominates(worth[trade.alternative.outcome], worth[outcomes[trade.example]])
        assert [change.issue.name for change in trade.alternative.changes] == trade.issues

    for place, issue in enumerate(scenario.issues):
        improvable = 0
        for outcome in outcomes:
            others = [(*outcome[:place], value, *outcome[place + 1 :]) for value in "abc"]
            improvable += any(dominates(worth[other], worth[outcome]) for other in others)
        assert sum(trade.n_deals for trade in trades if trade.issues == [issue.name]) == improvable


def test_a_form_s_times_and_addresses_are_not_projected(tmp_path):
    table = "Timestamp,Email,Round,Pair,Rate,Pick-up\n9:01,ann@example.org,First,1,High,Home\n"
    listed = text_of(debrief_of(tmp_path, VAN, table).find_class("results")[0])
    assert ("Round: First" in listed, "example.org" in listed, "9:01" in listed) == (True, False, False)


def test_a_pool_s_screens_say_who_met(tmp_path):
    page = debrief_of(tmp_path, HALL, "Mayor,Shops,Clubs,Use,Fee\na,b,,Market,Some\nc,,d,Sport,Some\n", "seats: 2")
    assert {text_of(each) for each in page.xpath("//h2/small")} == {"Game · Mayor and Shops", "Game · Mayor and Clubs"}
