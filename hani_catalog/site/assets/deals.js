/** Sums over the tables that were made when the site was built. A deal is a value's position for each issue. */
export class Deals {
  constructor(model) {
    Object.assign(this, model);
    this.listed = this.subset && new Set(this.subset.map(code));
  }

  /** The deal that a link names, or null if it names none. */
  parse(text) {
    const deal = /^\d+(-\d+)*$/.test(text ?? "") ? text.split("-").map(Number) : [];
    const fits = deal.length === this.issues.length && deal.every((v, i) => v < this.issues[i].labels.length);
    return fits ? deal : null;
  }

  exists(deal) {
    return !this.listed || this.listed.has(code(deal));
  }

  sum(party, deal) {
    return deal.reduce((total, value, i) => total + party.weights[i] * party.scores[i][value], party.bias);
  }

  utilities(deal) {
    return this.parties.map((party) => Math.min(this.sum(party, deal), party.cap ?? Infinity));
  }

  /** The frontier deal that is no worse for anyone and shares the gain most evenly, if this one is dominated. */
  improvement(deal) {
    this.frontierUtilities ??= this.frontier.map((each) => this.utilities(each));
    const now = this.utilities(deal);
    let best = null;
    this.frontierUtilities.forEach((utilities, row) => {
      // The tolerance is a fixed share of a party's range, so it is also a fair unit for comparing gains.
      const gains = utilities.map((u, p) => (u - now[p]) / (this.parties[p].tolerance || 1));
      if (Math.min(...gains) < -1 || Math.max(...gains) <= 1) return;
      const evenness = Math.min(...gains) + 1e-3 * gains.reduce((a, b) => a + b);
      if (!best || evenness > best.evenness) best = { evenness, deal: this.frontier[row] };
    });
    return best?.deal ?? null;
  }
}

export function code(deal) {
  return deal.join("-");
}

export function discounted(utility, timeline, moment) {
  const [times, plus] = timeline?.[moment] ?? [1, 0];
  return utility * times + plus;
}

export function figure(number) {
  const size = Math.abs(number);
  if (size >= 1e100) return number > 0 ? "∞" : "−∞";
  if (size <= 1e-12) return "0";
  return size < 5e-4 || size >= 1e9 ? number.toExponential(1) : number.toLocaleString("en", { maximumFractionDigits: 3 });
}
