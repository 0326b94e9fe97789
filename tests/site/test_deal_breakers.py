"""How badly an unacceptable option scores changes nothing that a page says or draws of the acceptable deals."""

import itertools
import random
from dataclasses import replace

import lxml.etree
import pytest

from hani_catalog import analyse, generate
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.model import Additive, Issue, Party, Scenario, Table
from hani_catalog.render.charts.space import space_chart
from hani_catalog.render.commentary import describe
from hani_catalog.support.numbers import whole_percent
from tests.site.game import Game


def said(analysis):
    return {topic: sentence for topic, _, sentence in describe(analysis, tradeoffs(analysis))}


def drawn(analysis):
    """The axes, and where the zone and the frontier lie on them."""
    plot = lxml.etree.fromstring(space_chart(analysis))
    return plot.get("data-x"), plot.get("data-y"), plot.xpath("//*[@class='zone' or @class='points']/@d")


def shown(analysis):
    sentences = said(analysis)
    del sentences["Conflict"]  # It tells of the order of all values, and two deal-breakers may change places.
    table = [
        ([whole_percent(share) for share in each.importance], each.leans_to) for each in tradeoffs(analysis).issues
    ]
    return sentences, table, drawn(analysis)


def test_making_a_deal_breaker_worse_changes_no_sentence_no_importance_and_no_axis():
    tried = 0
    for seed in range(300):
        game = Game(seed)
        places = itertools.product(game.parties, game.values)
        options = [(party, issue, value) for party, issue in places for value in game.deal_breakers(party, issue)]
        if not (options and game.acceptable):
            continue
        draw = random.Random(seed)
        for party, issue, value in draw.sample(options, draw.randint(1, len(options))):
            game.worth[party][issue][value] -= draw.choice([1, 50, 10**9])
        assert shown(analyse(game.scenario())) == shown(game.analysis), f"Seed {seed}"
        tried += 1
    assert tried > 50


def boat(penalty):
    """The buyer will not take a boat unseen, which is what the seller would like."""
    issues = (Issue("Price", "range", range(5)), Issue("Survey", "categorical", ("none", "hull", "full")))
    low_prices = Table({price: 1 - price / 4 for price in range(5)})
    high_prices = Table({price: price / 4 for price in range(5)})
    buyer = Additive((0.5, 0.5), (low_prices, Table({"none": penalty, "hull": 0.5, "full": 1.0})))
    seller = Additive((0.75, 0.25), (high_prices, Table({"none": 1.0, "hull": 0.5, "full": 0.0})))
    return Scenario("Boat", issues, (Party("Buyer", "a", buyer, 0.25), Party("Seller", "b", seller, 0.25)))


def test_a_huge_penalty_counts_as_only_just_unacceptable():
    # The survey can cost the buyer 0.75 and the price 0.5. The Nash deal gives 0.5 and 0.75.
    analysis = analyse(boat(-1e9))
    assert tradeoffs(analysis).ranges[0].importance == pytest.approx((0.4, 0.6))
    sentences = said(analysis)
    assert "75% of its stake, against 60%" in sentences["Balance"]
    assert sentences["Deal-breakers"].startswith("Buyer refuses any deal where Survey is “none”.")
    assert sentences["Deal-breakers"].endswith("as -0.25 for Buyer.")
    assert "(deal-breakers aside)" in sentences["Compromise"]


def test_without_a_deal_breaker_the_range_is_the_whole_range():
    analysis = analyse(boat(0.0))
    assert [(each.worst, each.best) for each in tradeoffs(analysis).ranges] == list(analysis.ranges)
    assert "Deal-breakers" not in said(analysis)
    assert "off the plot" not in space_chart(analysis)


def test_a_plot_says_that_it_leaves_outcomes_out():
    analysis = analyse(boat(-1e9))
    assert float(drawn(analysis)[0].split()[0]) == pytest.approx(-0.375)
    assert "some lie off the plot" in space_chart(analysis)


def test_where_outcomes_are_listed_a_penalty_stops_counting_as_far_below_the_reserved_value_as_the_best_is_above():
    def listed(penalty):
        return analyse(replace(boat(penalty), subset=((0, 0), (4, 0), (0, 2), (2, 1), (3, 2), (4, 1))))

    assert shown(listed(-2.0)) == shown(listed(-1e9))
    assert said(listed(-1e9))["Deal-breakers"].endswith("as -0.5 for Buyer.")
    assert "Deal-breakers" not in said(listed(0.0))


def test_generate_aims_at_the_balance_that_a_page_gives():
    for scenario in generate(count=3, issues=2, values=9, opposition=0.4, reserved=0.45, balance=0.1, seed=1):
        found = tradeoffs(analyse(scenario))
        assert any(each.is_cut for each in found.ranges)
        assert found.balance.shares[0] - found.balance.shares[1] == pytest.approx(0.1, abs=0.01)
