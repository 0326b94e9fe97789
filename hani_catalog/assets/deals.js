/** Sums over the tables that were made when the site was built. A deal is a value's position for each issue. */
export class Deals {
  constructor(model) {
    Object.assign(this, model);
    this.listed = this.subset && new Set(this.subset.map(code));
  }

  /** All the parties at one table, in the form in which a pair's plot describes the pair. */
  get everyone() {
    const { frontier, wholeFrontier, start } = this;
    return { name: "all the parties", parties: [...this.parties.keys()], frontier, wholeFrontier, start };
  }

  /** The deal that a link names, or null if it names none. */
  parse(text) {
    if (!/^\d+(-\d+)*$/.test(text ?? "")) return null;
    const deal = text.split("-").map(Number);
    if (deal.length !== this.issues.length) return null;
    return deal.every((value, i) => value < this.issues[i].labels.length) ? deal : null;
  }

  exists(deal) {
    return !this.listed || this.listed.has(code(deal));
  }

  /** Whether any outcome has this value for an issue. */
  offers(issue, value) {
    return !this.subset || this.subset.some((deal) => deal[issue] === value);
  }

  /**
   * The outcome most like a combination of values, which need not be one.
   *
   * It keeps the issues in `kept` as far as it can, the first above all. Then it changes few others, and those little.
   */
  nearestOutcome(wanted, kept) {
    if (this.exists(wanted)) return wanted;
    return least(this.subset, (deal) => {
      const moves = deal.map((value, i) => Math.abs(value - wanted[i]));
      const changed = moves.filter((move) => move > 0);
      return [...kept.map((i) => moves[i]), changed.length, total(moves)];
    });
  }

  sum(party, deal) {
    return deal.reduce((sum, value, i) => sum + party.weights[i] * party.scores[i][value], party.bias);
  }

  utilities(deal) {
    return this.parties.map((party) => Math.min(this.sum(party, deal), party.cap ?? Infinity));
  }

  /** What utilities of the start are worth at a moment. */
  worthAt(utilities, moment) {
    return this.parties.map((party, p) => discounted(utilities[p], party.overTime, moment));
  }

  /** What walking away is worth to each party at a moment. */
  reservedAt(moment) {
    return this.parties.map((party) => {
      return party.reserved === null ? -Infinity : discounted(party.reserved, party.reservedOverTime, moment);
    });
  }

  /** For each party, whether a deal at a moment is "better" or "worse" than walking away, or "equal". */
  verdicts(deal, moment) {
    const worth = this.worthAt(this.utilities(deal), moment);
    const reserved = this.reservedAt(moment);
    return this.parties.map((party, p) => compare(party, worth[p], reserved[p]));
  }
}

export function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** The item with the least costs, or null if there is none. Later costs only break ties. */
export function least(items, costsOf) {
  let best = null;
  for (const item of items) {
    const costs = costsOf(item);
    const decisive = costs.findIndex((cost, place) => cost !== best?.costs[place]);
    if (!best || costs[decisive] < best.costs[decisive]) best = { item, costs };
  }
  return best?.item ?? null;
}

/** Whether one utility is "better" or "worse" than another for a party, or "equal" but for rounding. */
export function compare(party, utility, other) {
  const allowance = party.rounding * (party.size + Math.min(Math.abs(utility), Math.abs(other)));
  if (Math.abs(utility - other) <= allowance) return "equal";
  return utility > other ? "better" : "worse";
}

export function code(deal) {
  return deal.join("-");
}

export function discounted(utility, timeline, moment) {
  const [times, plus] = timeline?.[moment] ?? [1, 0];
  return utility * times + plus;
}

const THREE_DECIMALS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const TWO_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const SCIENTIFIC = new Intl.NumberFormat("en", { maximumSignificantDigits: 2, notation: "scientific" });

/** A utility or weight, rounded for reading. Python's `figure`, which fills the tables, gives the same text. */
export function figure(number) {
  // Without the noise in its last bits, 0.7825 is a half however it was added up.
  const settled = Number(number.toPrecision(12));
  const size = Math.abs(settled);
  if (size >= 1e100) return number > 0 ? "∞" : "−∞";
  if (size <= 1e-12) return "0";
  if (size >= 5e-4 && size < 1e9) return THREE_DECIMALS.format(settled);

  const [mantissa, power] = SCIENTIFIC.format(settled).split("E");
  const exponent = Number(power);
  if (exponent === -4) return TWO_DIGITS.format(settled);
  const sign = exponent < 0 ? "-" : "+";
  return `${mantissa}e${sign}${String(Math.abs(exponent)).padStart(2, "0")}`;
}
