import { compare, least } from "./deals.js";

/** The other side. It sees its own tables and the player's offers, and never the player's tables. */
export class Opponent {
  /** `side` is its party's position, and `temper` names one of that party's lists of demands. */
  constructor(deals, side, temper) {
    this.deals = deals;
    this.party = deals.parties[side];
    this.demands = this.party.demands[temper];
  }

  /** Whether some deal is still as good for it as walking away. */
  staysFor(round) {
    return round < this.demands.length;
  }

  accepts(deal, round) {
    // No demand is above the party's cap, so the cap changes nothing here.
    return compare(this.party, this.deals.sum(this.party, deal), this.demands[round]) !== "worse";
  }

  /** A deal that meets this round's demand, and comes towards the one that the player `wanted`, if any. */
  offer(round, wanted) {
    if (!wanted) return this.party.favourite;
    if (this.deals.subset) return this.nearestListed(round, wanted);

    let deal = this.party.favourite;
    const cost = (issue) => this.points(issue, deal[issue]) - this.points(issue, wanted[issue]);
    const cheapestFirst = [...deal.keys()].sort((one, other) => cost(one) - cost(other));
    for (const issue of cheapestFirst) {
      const steps = this.stepsBack(issue, wanted[issue]);
      const value = steps.find((each) => this.accepts(deal.with(issue, each), round));
      deal = deal.with(issue, value ?? deal[issue]);
    }
    return deal;
  }

  nearestListed(round, wanted) {
    const enough = this.deals.subset.filter((deal) => this.accepts(deal, round));
    const nearest = least(enough, (deal) => {
      const changed = deal.filter((value, issue) => value !== wanted[issue]);
      return [changed.length, this.deals.sum(this.party, deal)];
    });
    return nearest ?? this.party.favourite;
  }

  /** An issue's values, from the one that the player wants back to its own favourite. */
  stepsBack(issue, wanted) {
    const { labels, isOrdered } = this.deals.issues[issue];
    const favourite = this.party.favourite[issue];
    if (isOrdered) {
      const direction = Math.sign(favourite - wanted);
      return Array.from({ length: Math.abs(favourite - wanted) + 1 }, (_, steps) => wanted + direction * steps);
    }
    // Where values have no order, those between are the ones that it likes better than the player's.
    const better = [...labels.keys()].filter((value) => this.points(issue, value) > this.points(issue, wanted));
    better.sort((one, other) => this.points(issue, one) - this.points(issue, other));
    return [wanted, ...better];
  }

  points(issue, value) {
    return this.party.weights[issue] * this.party.scores[issue][value];
  }
}
