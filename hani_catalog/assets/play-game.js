import { compare, discounted, least } from "./deals.js";

/**
 * The rules of one game. It leaves nothing to chance, so its moves are all that needs saving.
 *
 * A move is "accept", "leave", or a deal to offer. Rounds count from 0.
 */
export class Game {
  constructor(deals, side, temper) {
    this.deals = deals;
    this.side = side;
    this.otherSide = 1 - side;
    this.you = deals.parties[side];
    this.them = deals.parties[this.otherSide];
    this.temper = temper;
    this.opponent = new Opponent(deals, this.otherSide, temper);
    this.moves = [];
    this.theirOffers = [];
    this.yourOffers = [];
    this.round = 0;
    /** Null while it lasts. Then "you accepted", "they accepted", "you left", "they left" or "deadline". */
    this.ending = null;
    this.deal = null;
    this.openRound();
  }

  get theirOffer() {
    return this.theirOffers.at(-1);
  }

  get isLastRound() {
    return this.round === this.deals.rounds - 1;
  }

  play(move) {
    if (this.ending) return;
    this.moves.push(move);
    if (move === "accept") this.end("you accepted", this.theirOffer);
    else if (move === "leave") this.end("you left");
    else this.propose(move);
  }

  propose(deal) {
    this.yourOffers.push(deal);
    if (this.opponent.accepts(deal, this.round)) {
      this.end("they accepted", deal);
      return;
    }
    this.round += 1;
    this.openRound();
  }

  openRound() {
    if (this.round === this.deals.rounds) this.end("deadline");
    else if (!this.opponent.staysFor(this.round)) this.end("they left");
    else this.theirOffers.push(this.opponent.offer(this.round, this.yourOffers.at(-1), this.theirOffer));
  }

  end(ending, deal = null) {
    this.ending = ending;
    this.deal = deal;
  }

  /** What a deal is worth to the player in a round, after the cost of delay. */
  worth(deal, round = this.round) {
    return this.deals.worthAt(this.deals.utilities(deal), round)[this.side];
  }

  /** What each party ends with, before the cost of delay. */
  get utilities() {
    return this.deal ? this.deals.utilities(this.deal) : this.deals.parties.map((party) => party.fallback);
  }

  /** What each party ends with, after the cost of delay. */
  get discountedUtilities() {
    if (this.deal) return this.deals.worthAt(this.utilities, this.round);
    return this.deals.parties.map((party) => discounted(party.fallback, party.reservedOverTime, this.round));
  }
}

/** The other side. It sees its own tables and the player's offers, and never the player's tables. */
class Opponent {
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

  /**
   * A deal that meets this round's demand, and comes towards the one that the player `wanted`, if any.
   *
   * It moves on from its `previous` offer, so it takes no concession back unless delay has raised its demand.
   */
  offer(round, wanted, previous) {
    if (!wanted) return this.party.favourite;
    let deal = this.accepts(previous, round) ? previous : this.party.favourite;
    if (this.deals.subset) return this.nearestListed(round, wanted, deal);

    const cost = (issue) => this.points(issue, deal[issue]) - this.points(issue, wanted[issue]);
    const cheapestFirst = [...deal.keys()].sort((one, other) => cost(one) - cost(other));
    for (const issue of cheapestFirst) {
      const steps = this.valuesBetween(issue, wanted[issue], deal[issue]);
      const value = steps.find((each) => this.accepts(deal.with(issue, each), round));
      deal = deal.with(issue, value ?? deal[issue]);
    }
    return deal;
  }

  /** Of the listed deals that lie between its `current` one and the player's, the one most like the player's. */
  nearestListed(round, wanted, current) {
    const allowed = current.map((value, issue) => new Set(this.valuesBetween(issue, wanted[issue], value)));
    const between = this.deals.subset.filter((deal) => deal.every((value, issue) => allowed[issue].has(value)));
    const enough = between.filter((deal) => this.accepts(deal, round));
    const nearest = least(enough, (deal) => {
      const changed = deal.filter((value, issue) => value !== wanted[issue]);
      return [changed.length, this.deals.sum(this.party, deal)];
    });
    return nearest ?? current;
  }

  /** An issue's values from the one that the player wants back to the `current` one, with any compromises between. */
  valuesBetween(issue, wanted, current) {
    const direction = Math.sign(current - wanted);
    const values = Array.from({ length: Math.abs(current - wanted) + 1 }, (_, steps) => wanted + direction * steps);
    return this.deals.issues[issue].hasCompromises ? values : [wanted, current];
  }

  points(issue, value) {
    return this.party.weights[issue] * this.party.scores[issue][value];
  }
}
