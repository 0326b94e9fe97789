import { compare, least, total } from "./deals.js";

const LIST = new Intl.ListFormat("en-GB");

/** Judges deals for the parties at the table, against their own frontier. */
export class Standing {
  /**
   * `view` has the `parties` by position, their `frontier`, and whether that is the `wholeFrontier`.
   * For an `unsolved` pair the frontier is empty, because it was not worked out.
   */
  constructor(deals, view) {
    this.deals = deals;
    this.view = view;
    this.frontier = view.frontier.map((deal) => ({ deal, utilities: deals.utilities(deal) }));
  }

  /** A deal's standing in `words`, and the frontier deal to `move` to if it is not on the frontier. */
  of(deal, moment) {
    if (!this.deals.exists(deal)) {
      return { words: "This combination is not one of the scenario’s outcomes.", move: this.nearest(deal) };
    }
    const { words, move } = this.againstFrontier(deal, moment);
    return { words: [words, ...this.vote(deal, moment)].join(" "), move };
  }

  againstFrontier(deal, moment) {
    const better = this.improvement(deal);
    if (better) {
      const words = `This deal is dominated${this.whose("for")}: another is better for someone and worse for nobody.`;
      return { words, move: better };
    }
    const refusing = this.refusers(deal, moment);
    const refusingAtStart = this.refusers(deal, 0);
    if (refusingAtStart.length) {
      const reason = refusing.length
        ? `${LIST.format(refusing)} would rather walk away`
        : `at the start, ${LIST.format(refusingAtStart)} would rather walk away`;
      return { words: `This deal is not on the frontier: ${reason}.`, move: this.nearest(deal) };
    }
    if (refusing.length) return { words: `By this time, ${LIST.format(refusing)} would rather walk away.` };
    if (this.view.unsolved) {
      return { words: `This deal may be dominated: the frontier of ${this.view.name} was not worked out.` };
    }
    if (!this.view.wholeFrontier) return { words: "No deal in this page’s sample of the frontier dominates this one." };
    return { words: `This deal is on the frontier${this.whose("of")}.` };
  }

  /** Words that say who is at the table, where there is a choice. */
  whose(preposition) {
    return this.deals.parties.length > 2 ? ` ${preposition} ${this.view.name}` : "";
  }

  /** The names of those at the table who are better off without a deal. */
  refusers(deal, moment) {
    const verdicts = this.deals.verdicts(deal, moment);
    const refusing = this.view.parties.filter((p) => verdicts[p] === "worse");
    return refusing.map((p) => this.deals.parties[p].name);
  }

  /** Whether a deal passes, where not all the parties need to agree. */
  *vote(deal, moment) {
    const { parties, quorum, veto } = this.deals;
    if (!quorum || this.view.parties.length < parties.length) return;
    const refusing = this.refusers(deal, moment);
    const vetoing = refusing.filter((name) => veto.includes(name));
    const accepting = parties.length - refusing.length;
    const count = `it is acceptable to ${accepting} of ${parties.length}, and needs ${quorum}`;
    if (vetoing.length) yield `It does not pass: ${LIST.format(vetoing)} would veto it.`;
    else yield accepting >= quorum ? `It passes: ${count}.` : `It does not pass: ${count}.`;
  }

  /** The frontier deal that is no worse for anyone and shares the gain most evenly, if this one is dominated. */
  improvement(deal) {
    return this.improvementOn(this.deals.utilities(deal));
  }

  /** The same for any utilities, such as those of no deal. */
  improvementOn(now) {
    const dominating = this.frontier.filter(({ utilities }) => {
      const compared = this.view.parties.map((p) => compare(this.deals.parties[p], utilities[p], now[p]));
      return compared.includes("better") && !compared.includes("worse");
    });
    const best = least(dominating, ({ utilities }) => {
      const gains = this.gains(now, utilities);
      const evenness = Math.min(...gains) + 1e-3 * total(gains);
      return [-evenness];
    });
    return best?.deal;
  }

  nearest(deal) {
    const now = this.deals.utilities(deal);
    return least(this.frontier, ({ utilities }) => [Math.hypot(...this.gains(now, utilities))])?.deal;
  }

  /** What each party at the table gains by a change, as a share of its range. */
  gains(before, after) {
    return this.view.parties.map((p) => (after[p] - before[p]) / this.deals.parties[p].span);
  }
}
