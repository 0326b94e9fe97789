import { discounted } from "./deals.js";
import { Opponent } from "./play-opponent.js";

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
    else this.theirOffers.push(this.opponent.offer(this.round, this.yourOffers.at(-1)));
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
