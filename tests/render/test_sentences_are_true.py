"""Every sentence of "What kind of negotiation is this?", read back and held against brute force in exact fractions."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.render.commentary import describe
from tests.site.game import LEAN, Game

CLAIMS = {}
NAMES = r"[A-Z](?:(?:, | and )[A-Z])*"
ISSUES = rf"(All \d issues|{NAMES})"
SHARE = r"[<>]?[\d.]+%"
SHARES = rf"{SHARE}(?: to {SHARE})?"
SPLIT = r"every issue down the middle( \(deal-breakers aside\))?"
RANGE = "(useful )?range"


def reads_as(words, share):
    """Whether a percentage is the share, rounded. None and all must be exact."""
    number = Fraction(words.strip("<>%")) / 100
    if words[0] == "<":
        return 0 < share < number
    if words[0] == ">":
        return number < share < 1
    return share == number if number in (0, 1) else abs(share - number) <= Fraction(1, 200)


def reads_as_range(words, shares):
    ends = words.split(" to ")
    return reads_as(ends[0], min(shares)) and reads_as(ends[-1], max(shares))


def is_amount(words, amount):
    return abs(Fraction(words.replace("−", "-").replace(",", "")) - amount) <= Fraction(1, 2000)


def names_the_range(game, useful):
    """Whether a plain "range" is the whole of it."""
    return useful or all(game.useful_span(party) == game.span(party) for party in game.parties)


def claim(pattern):
    def register(check):
        CLAIMS[re.compile(pattern)] = check
        return check

    return register


@claim(rf"{ISSUES} (?:is|are) opposed: every gain for one party costs another")
def opposed(game, issues):
    for issue in game.named(issues):
        assert issue in game.contested()
        assert not game.has_dominated_value(issue)


@claim(
    rf"{ISSUES} (?:is|are) partly opposed: no value is best for everyone, but some can be improved on at nobody’s cost"
)
def partly_opposed(game, issues):
    for issue in game.named(issues):
        assert issue in game.contested()
        assert game.has_dominated_value(issue)


@claim(rf"{ISSUES} (?:is|are) compatible: one value is best for everyone")
def compatible(game, issues):
    assert all(game.best_for_all(issue, game.parties) for issue in game.named(issues))


@claim(rf"{ISSUES} (?:each )?matters? to (one party only|nobody)")
def matters_to_few(game, issues, whom):
    for issue in game.named(issues):
        caring = [party for party in game.parties if game.importance(party, issue)]
        assert len(caring) == (0 if whom == "nobody" else 1)


@claim(r"Concessions can be traded: (. cares more about .*)")
def leanings(game, clauses):
    assert list(game.trades())
    for party, issues in re.findall(rf"(.) cares more about ({NAMES})", clauses):
        for issue in game.named(issues):
            everyone = [game.importance(each, issue) for each in game.parties]
            assert issue in game.contested()
            assert game.importance(party, issue) == max(everyone) >= LEAN * min(everyone)


@claim(
    rf"Concessions can be traded: next to (.), (.) matters more to (.) \(({SHARE}) against ({SHARE})\) "
    rf"than it does to (.) \(({SHARE}) against ({SHARE})\)"
)
def rates(game, j, i, p, p_on_i, p_on_j, q, q_on_i, q_on_j):
    assert (p, i, q, j) in game.trades()
    for words, party, issue in ((p_on_i, p, i), (p_on_j, p, j), (q_on_i, q, i), (q_on_j, q, j)):
        assert reads_as(words, game.importance(party, issue))


@claim("There are not two contested issues to trade against each other")
def nothing_to_trade(game):
    assert len(game.contested()) < 2


@claim("No trade stands out: the parties weigh the contested issues in much the same proportions")
def weighed_alike(game):
    ratios = [game.importance("P", issue) / game.importance("Q", issue) for issue in game.contested()]
    assert len(game.parties) == 2
    assert max(ratios) < LEAN * min(ratios)


@claim("No trade stands out: no two parties clash on two issues that they weigh in very different proportions")
def no_pair_can_trade(game):
    assert not list(game.trades())


@claim(rf"Splitting {SPLIT} does as well as the Nash deal")
def split_is_as_good(game, aside):
    assert any(not any(gains.values()) for gains in game.gains_over_splits(aside))


@claim(rf"Compared with splitting {SPLIT}, the Nash deal gives ([A-Z] .*)")
def gain_of_each(game, aside, changes):
    said = dict(re.findall(r"([A-Z]) ([+−][\d.]+)", changes))
    assert any(all(is_amount(said[party], gains[party]) for party in gains) for gains in game.gains_over_splits(aside))


@claim(rf"Compared with splitting {SPLIT}, the Nash deal gives each party between (\S+) and (\S+)")
def gain_of_many(game, aside, least, most):
    spreads = [(min(gains.values()), max(gains.values())) for gains in game.gains_over_splits(aside)]
    assert any(is_amount(least, low) and is_amount(most, high) for low, high in spreads)


@claim("There is none: no deal is acceptable to every party")
def no_zone(game):
    assert not game.acceptable


@claim("It holds every outcome: before any discount, no party does better by walking away")
def zone_of_everything(game):
    assert game.acceptable == game.utilities


@claim("It holds every outcome: each is acceptable, and no party prefers one to another")
def zone_of_indifference(game):
    assert game.acceptable == game.utilities
    assert not game.caring


@claim(
    rf"It is (\w+): (all parties|the parties that are not indifferent) can gain ({SHARE}) of their {RANGE} at once, "
    rf"and ({SHARE}) of outcomes beat walking away"
)
def zone(game, breadth, who, gain, useful, fraction):
    assert names_the_range(game, useful)
    parties = game.parties if who == "all parties" else game.caring
    spans = {party: game.useful_span(party) or 1 for party in parties}
    width = max(min((each[p] - game.fallback(p)) / spans[p] for p in parties) for each in game.acceptable)
    rational = [each for each in game.utilities if all(each[p] > game.reserved[p] for p in game.parties)]
    assert reads_as(gain, min(width, 1))
    assert reads_as(fraction, Fraction(len(rational), len(game.utilities)))
    assert breadth == ("narrow" if width < Fraction(1, 10) else "moderate" if width < Fraction(3, 10) else "wide")


@claim("Several deals tie for the Nash solution, and they do not all favour the same parties")
def tied(game):
    assert len({tuple(game.leaders(deal)) for deal in game.nash_deals()}) > 1


@claim(rf"No party is favoured: the Nash deal gives each( that is not indifferent)? ({SHARES}) of its {RANGE}")
def even(game, some_are_indifferent, shares, useful):
    assert names_the_range(game, useful)
    assert bool(some_are_indifferent) == (len(game.caring) < len(game.parties))
    assert all(game.leaders(deal) == game.caring for deal in game.nash_deals())
    assert reads_as_range(shares, game.shares(game.nash()).values())


@claim(
    rf"The scenario favours ({NAMES}): the Nash deal gives (?:it|each) ({SHARES}) of its {RANGE}, "
    rf"against ({SHARES}) for the others?(?: with something at stake)?"
)
def favours(game, names, ahead, useful, behind):
    assert names_the_range(game, useful)
    favoured, shares = game.named(names), game.shares(game.nash())
    assert all(game.leaders(deal) == favoured for deal in game.nash_deals())
    assert reads_as_range(ahead, [shares[party] for party in favoured])
    assert reads_as_range(behind, [shares[party] for party in shares if party not in favoured])


@claim(rf"({NAMES}) (?:has|each have) a deal-breaker: a value that a party would refuse whatever else it got")
def deal_breakers(game, issues):
    having = [issue for issue in game.values if any(game.deal_breakers(party, issue) for party in game.parties)]
    assert game.named(issues) == having


@claim("Such a value counts as only just unacceptable, so the useful range runs (from .*)")
def useful_ranges(game, spans):
    for worst, best, party in re.findall(r"from (\S+) to (\S+) for ([A-Z])", spans):
        assert is_amount(best, game.best[party])
        assert is_amount(worst, game.best[party] - game.useful_span(party))


def test_every_sentence_is_true_and_every_kind_of_sentence_is_tried():
    tried = Counter()
    for seed in range(1_200):
        game = Game(seed)
        for _, _, text in describe(game.analysis, tradeoffs(game.analysis)):
            for sentence in text.removesuffix(".").split(". "):
                matches = [match for pattern in CLAIMS if (match := pattern.fullmatch(sentence))]
                assert len(matches) == 1, f"Nothing checks this sentence: {sentence}"
                check = CLAIMS[matches[0].re]
                tried[check] += 1
                try:
                    check(game, *matches[0].groups())
                except AssertionError as error:
                    pytest.fail(f"Seed {seed}: “{sentence}” is false. {error}")
    assert [check.__name__ for check in CLAIMS.values() if not tried[check]] == []
