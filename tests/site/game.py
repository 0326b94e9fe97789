"""Small random scenarios, and what brute force in exact fractions says of them."""

import itertools
import math
import random
import re
from fractions import Fraction

from hani_catalog import analyse
from hani_catalog.model import Additive, Issue, Party, Scenario, Table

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
        return self.worst[party] + self.span(party) * Fraction(draw.choice([*range(-10, 80, 10), 95, 97, 100]), 100)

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

    def deal_breakers(self, party, issue):
        """The values with which the party accepts no outcome, unless it accepts none at all."""
        place = list(self.values).index(issue)
        scored = zip(self.outcomes, self.utilities, strict=True)
        accepted = {outcome[place] for outcome, each in scored if each[party] >= self.reserved[party]}
        return set(self.values[issue]) - accepted if accepted else set()

    def stake(self, party, issue):
        if self.deal_breakers(party, issue):
            return self.best[party] - self.reserved[party]
        return max(self.worth[party][issue]) - min(self.worth[party][issue])

    def useful_span(self, party):
        return sum(self.stake(party, issue) for issue in self.values)

    def importance(self, party, issue):
        if self.useful_span(party):
            return self.stake(party, issue) / self.useful_span(party)
        unyielding = [each for each in self.values if self.deal_breakers(party, each)]
        return Fraction(1, len(unyielding)) if issue in unyielding else 0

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
        return {party: 1 - (self.best[party] - deal[party]) / (self.useful_span(party) or 1) for party in self.caring}

    def leaders(self, deal):
        shares = self.shares(deal)
        return [party for party in shares if max(shares.values()) - shares[party] < Fraction(1, 20)]

    def middles(self, issue, among):
        """Every lottery over values that splitting an issue can mean, since equal favourites leave a choice."""
        favourites = []
        for party in self.parties:
            scores = {value: self.worth[party][issue][value] for value in among}
            if len(set(scores.values())) > 1:
                favourites.append([value for value in among if scores[value] == max(scores.values())])
        if not favourites:
            yield among[:1]
            return
        for named in itertools.product(*favourites):
            if self.ordered[issue]:
                distances = {value: abs(value - Fraction(sum(named), len(named))) for value in among}
                yield [value for value in among if distances[value] == min(distances.values())]
            else:
                yield named

    def splits(self, issue, deal_breakers_aside):
        refused = set().union(*(self.deal_breakers(party, issue) for party in self.parties))
        for lottery in self.middles(issue, list(self.values[issue])):
            if refused.isdisjoint(lottery):
                yield lottery
            elif deal_breakers_aside:
                yield from self.middles(issue, [value for value in self.values[issue] if value not in refused])

    def gains_over_splits(self, deal_breakers_aside):
        nash = self.nash()
        choices = [{tuple(sorted(each)) for each in self.splits(issue, deal_breakers_aside)} for issue in self.values]
        for lotteries in itertools.product(*choices):
            gains = dict(nash)
            for party, (issue, lottery) in itertools.product(self.parties, zip(self.values, lotteries, strict=True)):
                gains[party] -= sum(self.worth[party][issue][value] for value in lottery) / len(lottery)
            yield gains

    def named(self, words):
        if words.startswith("all"):
            assert words == f"all {len(self.values)} issues"
            return list(self.values)
        return re.findall("[A-Z]", words)
