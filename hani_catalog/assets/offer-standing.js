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

  /** A deal's standing in `words`, and a better place to `move` to: a frontier deal that all accept at this moment. */
  of(deal, moment) {
    const open = this.frontier.filter((point) => !this.refusers(point.deal, moment).length);
    if (!this.deals.exists(deal)) {
      return { words: "This combination is not one of the scenario’s outcomes.", move: this.nearest(deal, open) };
    }
    const utilities = this.deals.utilities(deal);
    const isDominated = Boolean(this.improvementOn(utilities));
    const isRefused = this.refusers(deal, moment).length > 0 || this.refusers(deal, 0).length > 0;
    const sentences = [this.againstFrontier(deal, moment, isDominated), ...this.vote(deal, moment)];
    if (this.frontier.length && !open.length) {
      const deals = this.view.wholeFrontier ? "deal on the frontier" : "frontier deal on this page";
      sentences.push(`No ${deals} is still acceptable to everyone at the table.`);
    }
    const move = isDominated || isRefused ? (this.improvementOn(utilities, open) ?? this.nearest(deal, open)) : null;
    return { words: sentences.join(" "), move };
  }

  againstFrontier(deal, moment, isDominated) {
    if (isDominated) {
      return `This deal can be improved${this.whose("for")}: another is better for someone and worse for nobody.`;
    }
    const refusing = this.refusers(deal, moment);
    const refusingAtStart = this.refusers(deal, 0);
    if (refusingAtStart.length) {
      const reason = refusing.length
        ? `${LIST.format(refusing)} would rather walk away`
        : `at the start, ${LIST.format(refusingAtStart)} would rather walk away`;
      return `This deal is not on the frontier: ${reason}.`;
    }
    if (refusing.length) return `By this time, ${LIST.format(refusing)} would rather walk away.`;
    if (this.view.unsolved) return `There may be a better deal: the frontier of ${this.view.name} was not worked out.`;
    if (!this.view.wholeFrontier) return "No deal in this page’s sample of the frontier improves on this one.";
    return `This deal is on the frontier${this.whose("of")}: nobody can gain unless another loses.`;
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

  /** The frontier deal that is no worse for anyone than these utilities, and shares the gain most evenly, if any. */
  improvementOn(now, points = this.frontier) {
    const dominating = points.filter(({ utilities }) => {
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

  nearest(deal, points) {
    const now = this.deals.utilities(deal);
    return least(points, ({ utilities }) => [Math.hypot(...this.gains(now, utilities))])?.deal;
  }

  /** What each party at the table gains by a change, as a share of its range. */
  gains(before, after) {
    return this.view.parties.map((p) => (after[p] - before[p]) / this.deals.parties[p].span);
  }
}
