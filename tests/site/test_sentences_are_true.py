"""Every sentence of "What kind of negotiation is this?", read back and held against brute force in exact fractions."""

import itertools
import math
import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from hani_catalog import analyse
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.model import Additive, Issue, Party, Scenario, Table
from hani_catalog.site.character import describe

CLAIMS = {}
NAMES = r"[A-Z](?:(?:, | and )[A-Z])*"
ISSUES = rf"(All \d issues|{NAMES})"
SHARE = r"[<>]?[\d.]+%"
SHARES = rf"{SHARE}(?: to {SHARE})?"
LEAN = Fraction(3, 2)


def dominates(these, those):
    return these != those and all(a >= b for a, b in zip(these, those, strict=True))


class Game:
    """A small random scenario, full of ties, whose every outcome is scored. Issues and parties are single letters."""

    def __init__(self, seed):
        draw = random.Random(seed)
        self.parties = "PQRS"[: draw.choice([2, 2, 2, 3, 3, 4])]
        self.values = {issue: range(draw.randint(2, 4)) for issue in "ABC"[: draw.randint(1, 3)]}
        self.ordered = {issue: draw.random() < 0.5 for issue in self.values}
        self.worth = {party: self.draw_worth(draw) for party in self.parties}
        self.outcomes = list(itertools.product(*self.values.values()))
        self.utilities = [{party: self.utility(party, each) for party in self.parties} for each in self.outcomes]
        self.worst = {party: min(each[party] for each in self.utilities) for party in self.parties}
        self.best = {party: max(each[party] for each in self.utilities) for party in self.parties}
        self.caring = [party for party in self.parties if self.span(party)]
        self.reserved = {party: self.draw_reserved(draw, party) for party in self.parties}
        self.acceptable = [each for each in self.utilities if all(each[p] >= self.reserved[p] for p in self.parties)]
        self.analysis = analyse(self.scenario())

    def draw_worth(self, draw):
        unit = draw.choice([Fraction(1, 10), Fraction(1, 10), Fraction(7)])
        shift = draw.choice([0, 0, -5, 1000])
        worth = {}
        for issue, values in self.values.items():
            weight = draw.choice([0, 1, 1, 1, 2, 3, 9])
            worth[issue] = [shift + unit * weight * draw.randint(0, 4) for _ in values]
        return worth

    def draw_reserved(self, draw, party):
        if draw.random() < 0.25:
            return -math.inf
        return self.worst[party] + self.span(party) * Fraction(draw.choice([*range(-10, 80, 10), 95, 97]), 100)

    def scenario(self):
        issues = tuple(
            Issue(name, "range", values)
            if self.ordered[name]
            else Issue(name, "categorical", tuple("wxyz"[: len(values)]))
            for name, values in self.values.items()
        )
        parties = []
        for name, worth in self.worth.items():
            tables = tuple(Table(dict(zip(each.values, map(float, worth[each.name]), strict=True))) for each in issues)
            reserved = None if self.reserved[name] == -math.inf else float(self.reserved[name])
            parties.append(Party(name, name, Additive((1.0,) * len(issues), tables), reserved))
        return Scenario("Game", issues, tuple(parties))

    def utility(self, party, outcome):
        return sum(self.worth[party][issue][value] for issue, value in zip(self.values, outcome, strict=True))

    def span(self, party):
        return self.best[party] - self.worst[party]

    def fallback(self, party):
        return self.worst[party] if self.reserved[party] == -math.inf else self.reserved[party]

    def importance(self, party, issue):
        scores = self.worth[party][issue]
        return (max(scores) - min(scores)) / (self.span(party) or 1)

    def favourites(self, party, issue):
        scores = self.worth[party][issue]
        return {value for value in self.values[issue] if scores[value] == max(scores)}

    def best_for_all(self, issue, parties):
        return set.intersection(*(self.favourites(party, issue) for party in parties))

    def has_dominated_value(self, issue):
        rows = list(zip(*(self.worth[party][issue] for party in self.parties), strict=True))
        return any(dominates(a, b) for a, b in itertools.permutations(rows, 2))

    def contested(self):
        return [issue for issue in self.values if not self.best_for_all(issue, self.parties)]

    def trades(self):
        """Each (party, issue it gets, other party, issue the other gets) whose rates of exchange differ enough."""
        for p, q in itertools.permutations(self.parties, 2):
            clashes = [issue for issue in self.values if not self.best_for_all(issue, (p, q))]
            for i, j in itertools.permutations(clashes, 2):
                if self.importance(p, i) / self.importance(p, j) >= LEAN * self.importance(q, i) / self.importance(
                    q, j
                ):
                    yield p, i, q, j

    def nash_deals(self):
        """The undominated acceptable utilities with the largest product of gains."""
        gaining = [party for party in self.parties if self.best[party] > self.fallback(party)]
        products = [math.prod(each[p] - self.fallback(p) for p in gaining) for each in self.acceptable]
        tied = [each for each, product in zip(self.acceptable, products, strict=True) if product == max(products)]
        rows = [tuple(each.values()) for each in self.acceptable]
        return [each for each in tied if not any(dominates(row, tuple(each.values())) for row in rows)]

    def nash(self):
        """The deal that the page shows, which must be one of those."""
        shown = {party: self.utility(party, self.analysis.nash.positions) for party in self.parties}
        assert shown in self.nash_deals()
        return shown

    def shares(self, deal):
        return {party: (deal[party] - self.worst[party]) / self.span(party) for party in self.caring}

    def leaders(self, deal):
        shares = self.shares(deal)
        return [party for party in shares if max(shares.values()) - shares[party] < Fraction(1, 20)]

    def middles(self, issue):
        """Every lottery over values that splitting an issue can mean, since equal favourites leave a choice."""
        caring = [party for party in self.parties if self.importance(party, issue)]
        if not caring:
            yield [0]
            return
        for named in itertools.product(*(self.favourites(party, issue) for party in caring)):
            if self.ordered[issue]:
                distances = [abs(value - Fraction(sum(named), len(named))) for value in self.values[issue]]
                yield [value for value in self.values[issue] if distances[value] == min(distances)]
            else:
                yield named

    def gains_over_splits(self):
        nash = self.nash()
        choices = [{tuple(sorted(each)) for each in self.middles(issue)} for issue in self.values]
        for lotteries in itertools.product(*choices):
            gains = dict(nash)
            for party, (issue, lottery) in itertools.product(self.parties, zip(self.values, lotteries, strict=True)):
                gains[party] -= sum(self.worth[party][issue][value] for value in lottery) / len(lottery)
            yield gains

    def named(self, words):
        if words.startswith("All"):
            assert words == f"All {len(self.values)} issues"
            return list(self.values)
        return re.findall("[A-Z]", words)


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


@claim("Splitting every issue down the middle does as well as the Nash deal")
def split_is_as_good(game):
    assert any(not any(gains.values()) for gains in game.gains_over_splits())


@claim(r"Compared with splitting every issue down the middle, the Nash deal gives ([A-Z] .*)")
def gain_of_each(game, changes):
    said = dict(re.findall(r"([A-Z]) ([+−][\d.]+)", changes))
    assert any(all(is_amount(said[party], gains[party]) for party in gains) for gains in game.gains_over_splits())


@claim(r"Compared with splitting every issue down the middle, the Nash deal gives each party between (\S+) and (\S+)")
def gain_of_many(game, least, most):
    spreads = [(min(gains.values()), max(gains.values())) for gains in game.gains_over_splits()]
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
    rf"It is (\w+): (all parties|the parties that are not indifferent) can gain ({SHARE}) of their range at once, "
    rf"and ({SHARE}) of outcomes beat walking away"
)
def zone(game, breadth, who, gain, fraction):
    parties = game.parties if who == "all parties" else game.caring
    width = max(min((each[p] - game.fallback(p)) / game.span(p) for p in parties) for each in game.acceptable)
    rational = [each for each in game.utilities if all(each[p] > game.reserved[p] for p in game.parties)]
    assert reads_as(gain, min(width, 1))
    assert reads_as(fraction, Fraction(len(rational), len(game.utilities)))
    assert breadth == ("narrow" if width < Fraction(1, 10) else "moderate" if width < Fraction(3, 10) else "wide")


@claim("Several deals tie for the Nash solution, and they do not all favour the same parties")
def tied(game):
    assert len({tuple(game.leaders(deal)) for deal in game.nash_deals()}) > 1


@claim(rf"No party is favoured: the Nash deal gives each( that is not indifferent)? ({SHARES}) of its range")
def even(game, some_are_indifferent, shares):
    assert bool(some_are_indifferent) == (len(game.caring) < len(game.parties))
    assert all(game.leaders(deal) == game.caring for deal in game.nash_deals())
    assert reads_as_range(shares, game.shares(game.nash()).values())


@claim(
    rf"The scenario favours ({NAMES}): the Nash deal gives (?:it|each) ({SHARES}) of its range, "
    rf"against ({SHARES}) for the others?(?: with something at stake)?"
)
def favours(game, names, ahead, behind):
    favoured, shares = game.named(names), game.shares(game.nash())
    assert all(game.leaders(deal) == favoured for deal in game.nash_deals())
    assert reads_as_range(ahead, [shares[party] for party in favoured])
    assert reads_as_range(behind, [shares[party] for party in shares if party not in favoured])


@claim(
    rf"For ({NAMES}), over 95% of the range lies below the reserved value, "
    "so the shares of range above mostly measure deals that would be refused"
)
def stretched(game, names):
    for party in game.named(names):
        assert game.reserved[party] - game.worst[party] > Fraction(95, 100) * game.span(party)


def test_every_sentence_is_true_and_every_kind_of_sentence_is_tried():
    tried = Counter()
    for seed in range(1_000):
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
