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
ISSUES = rf"(all \d issues|{NAMES})"
SHARE = r"[<>]?[\d.]+%"
SHARES = rf"{SHARE}(?: to {SHARE})?"
SPLIT = r"every issue down the middle( \(deal-breakers aside\))?"
CHANGE = r"the same|[\d.,]+ more|[\d.,]+ less"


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


def signed(change):
    amount, direction = change.split()
    return {"same": "0", "more": amount, "less": f"-{amount}"}[direction]


def claim(pattern):
    def register(check):
        CLAIMS[re.compile(pattern)] = check
        return check

    return register


@claim(rf"The parties are opposed on {ISSUES}: every gain for one party costs another")
def opposed(game, issues):
    for issue in game.named(issues):
        assert issue in game.contested()
        assert not game.has_dominated_value(issue)


@claim(
    rf"The parties are partly opposed on {ISSUES}: "
    "no option is best for everyone, but some can be improved on at nobody’s cost"
)
def partly_opposed(game, issues):
    for issue in game.named(issues):
        assert issue in game.contested()
        assert game.has_dominated_value(issue)


@claim(rf"The parties’ wishes are compatible on {ISSUES}: one option is best for everyone")
def compatible(game, issues):
    assert all(game.best_for_all(issue, game.parties) for issue in game.named(issues))


@claim(rf"(Only one party|Nobody) cares about (?:each of )?{ISSUES}")
def matters_to_few(game, who, issues):
    for issue in game.named(issues):
        caring = [party for party in game.parties if game.importance(party, issue)]
        assert len(caring) == (0 if who == "Nobody" else 1)


@claim(rf"Concessions can be traded: ({NAMES} matters? mo.*)")
def leanings(game, clauses):
    assert list(game.trades())
    for clause in clauses.split("; "):
        found = re.fullmatch(rf"({NAMES}) matters? mo(?:re|st) to ({NAMES})(, about equally)?", clause)
        parties = game.named(found[2])
        assert bool(found[3]) == (len(parties) > 1)
        for issue in game.named(found[1]):
            shares = {party: game.importance(party, issue) for party in game.parties}
            assert issue in game.contested()
            assert max(shares.values()) >= LEAN * min(shares.values())
            assert parties == [party for party in shares if shares[party] > Fraction(19, 20) * max(shares.values())]


@claim(
    r"Concessions can be traded: (.) can get its way on (.), and (.) on (.), "
    rf"because \1 weighs those two at ({SHARE}) and ({SHARE}), and \3 at ({SHARE}) and ({SHARE})"
)
def rates(game, p, i, q, j, p_on_i, p_on_j, q_on_i, q_on_j):
    assert (p, i, q, j) in game.trades()
    for words, party, issue in ((p_on_i, p, i), (p_on_j, p, j), (q_on_i, q, i), (q_on_j, q, j)):
        assert reads_as(words, game.importance(party, issue))


@claim("There is nothing to trade: that takes two issues on which the parties disagree")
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
    said = {party: signed(change) for party, change in re.findall(rf"([A-Z]) ({CHANGE})", changes)}
    assert any(all(is_amount(said[party], gains[party]) for party in gains) for gains in game.gains_over_splits(aside))


@claim(rf"Compared with splitting {SPLIT}, the Nash deal gives each party between ({CHANGE}) and ({CHANGE})")
def gain_of_many(game, aside, least, most):
    spreads = [(min(gains.values()), max(gains.values())) for gains in game.gains_over_splits(aside)]
    assert any(is_amount(signed(least), low) and is_amount(signed(most), high) for low, high in spreads)


@claim("Where an issue’s options are not plain numbers, splitting it means drawing lots for who chooses")
def lots_are_drawn(game):
    unordered = [issue for issue in game.values if not game.ordered[issue]]
    assert any(len(set(lottery)) > 1 for issue in unordered for lottery in game.splits(issue, True))


@claim("There is none: whatever the terms, some party does better by walking away")
def no_zone(game):
    assert not game.acceptable


@claim("It holds every outcome: before any discount, no party does better by walking away")
def zone_of_everything(game):
    assert game.acceptable == game.utilities


@claim("It holds every outcome: each is acceptable, and no party prefers one to another")
def zone_of_indifference(game):
    assert game.acceptable == game.utilities
    assert not game.caring


@claim(rf"The zone is (\w+): one deal lets every party( that is not indifferent)? gain ({SHARE}) of its stake")
def zone(game, breadth, some_are_indifferent, gain):
    parties = game.caring if some_are_indifferent else game.parties
    spans = {party: game.useful_span(party) or 1 for party in parties}
    width = max(min((each[p] - game.fallback(p)) / spans[p] for p in parties) for each in game.acceptable)
    assert reads_as(gain, min(width, 1))
    assert breadth == ("narrow" if width < Fraction(1, 10) else "moderate" if width < Fraction(3, 10) else "wide")


@claim(
    rf"Of the (\d+) outcomes, (\d+) \(({SHARE})\) beats? walking away for everyone"
    r"(?:, and in (\d+) more someone does only as well as by walking away)?"
)
def outcomes_in_zone(game, total, better, fraction, ties):
    rational = [each for each in game.utilities if all(each[p] > game.reserved[p] for p in game.parties)]
    assert (int(total), int(better)) == (len(game.utilities), len(rational))
    assert int(ties or 0) == len(game.acceptable) - len(rational)
    assert reads_as(fraction, Fraction(len(rational), len(game.utilities)))


@claim(r"([A-C]: \w(?:; [A-C]: \w)*)")
def nash_terms(game, terms):
    outcome = [int(value) if value.isdigit() else "wxyz".index(value) for value in re.findall(r": (\w)", terms)]
    assert {party: game.utility(party, outcome) for party in game.parties} == game.nash()


@claim("That is worth (.*)")
def nash_worth(game, amounts):
    said = {party: amount for amount, party in re.findall(r"(\S+) to ([A-Z])", amounts)}
    assert all(is_amount(said[party], utility) for party, utility in game.nash().items())


@claim("Several deals tie for the Nash deal, and they do not all favour the same parties")
def tied(game):
    assert len({tuple(game.leaders(deal)) for deal in game.nash_deals()}) > 1


@claim(rf"No party is favoured: the Nash deal wins each( that is not indifferent)? ({SHARES}) of its stake")
def even(game, some_are_indifferent, shares):
    assert bool(some_are_indifferent) == (len(game.caring) < len(game.parties))
    assert all(game.leaders(deal) == game.caring for deal in game.nash_deals())
    assert reads_as_range(shares, game.shares(game.nash()).values())


@claim(
    rf"The scenario favours ({NAMES}): the Nash deal wins (?:it|each) ({SHARES}) of its stake, "
    rf"against ({SHARES}) for the others?(?: with something at stake)?"
)
def favours(game, names, ahead, behind):
    favoured, shares = game.named(names), game.shares(game.nash())
    assert all(game.leaders(deal) == favoured for deal in game.nash_deals())
    assert reads_as_range(ahead, [shares[party] for party in favoured])
    assert reads_as_range(behind, [shares[party] for party in shares if party not in favoured])


@claim("(. refuses any deal where .*)")
def deal_breakers(game, clauses):
    said = {}
    for party, issue, words in re.findall(r"(.) refuses any deal where (.) is ([^;]*)", clauses):
        values = {"wxyz".index(letter) for letter in re.findall("“(.)”", words)}
        for first, last in re.findall(r"(\d)(?: to (\d))?", words):
            values.update(range(int(first), int(last or first) + 1))
        said[party, issue] = values
    every = {(party, issue): game.deal_breakers(party, issue) for party in game.parties for issue in game.values}
    real = [item for item in every.items() if item[1]]
    assert list(said.items()) == real[:6]
    assert clauses.endswith("and so on") == (len(real) > 6)


@claim("How low those score hardly matters, so from here on the worst deal counts as (.*)")
def useful_ranges(game, floors):
    said = {party: worst for worst, party in re.findall(r"(\S+) for ([A-Z])", floors)}
    for party in game.parties:
        if party in said:
            assert is_amount(said[party], game.best[party] - game.useful_span(party))
        else:
            assert game.useful_span(party) == game.span(party)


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
