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
      const compared = this.parties.map((party, p) => compare(party, utilities[p], now[p]));
      if (compared.includes("worse") || !compared.includes("better")) return;
      const gains = this.parties.map((party, p) => (utilities[p] - now[p]) / party.span);
      const evenness = Math.min(...gains) + 1e-3 * gains.reduce((a, b) => a + b);
      if (!best || evenness > best.evenness) best = { evenness, deal: this.frontier[row] };
    });
    return best?.deal ?? null;
  }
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
