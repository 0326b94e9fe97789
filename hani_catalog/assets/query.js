/** Filtering and ordering scenarios by the facts that the page carries for each. */

const SUPERSCRIPTS = /[⁰¹²³⁴⁵⁶⁷⁸⁹]+/;
const THOUSANDS = /^[1-9]\d{0,2}([,.'’])\d{3}(\1\d{3})*$/;
const DECIMAL = String.raw`-?(?:\d+\.?\d*|\.\d+)`;
const PLAIN = new RegExp(String.raw`^(${DECIMAL})(?:e([-+]?\d+))?$`);
const POWER = new RegExp(String.raw`^(?:(${DECIMAL})[x×*·])?(\d+)(?:\^|\*\*)(-?\d+)$`);

/** Without spaces, with ordinary digits, and with "10⁶" as "10^6". */
function tidied(text) {
  return text.replace(SUPERSCRIPTS, "^$&").normalize("NFKC").replace(/\s/g, "").toLowerCase();
}

/** A number such as "0.6", "0,6", "1e6", "10^6" or "2×10¹²", as `factor` × `base` ^ `exponent`, or else null. */
function termsOf(text) {
  const pointed = text.replace(",", ".");
  const plain = pointed.match(PLAIN);
  if (plain) return { factor: Number(plain[1]), base: 10, exponent: Number(plain[2] ?? 0) };
  const power = pointed.match(POWER);
  if (power) return { factor: Number(power[1] ?? 1), base: Number(power[2]), exponent: Number(power[3]) };
  return null;
}

function toNumber(terms) {
  return terms ? terms.factor * terms.base ** terms.exponent : Number.NaN;
}

/** In a count, a mark before three digits groups thousands. */
function termsOfCount(text) {
  const tidy = tidied(text);
  return termsOf(THOUSANDS.test(tidy) ? tidy.replace(/\D/g, "") : tidy);
}

// Each of these gives NaN for text that is no number.

function decimal(text) {
  return toNumber(termsOf(tidied(text)));
}

function count(text) {
  return toNumber(termsOfCount(text));
}

/** A percentage, with or without its sign, as a share of 1. */
function share(text) {
  return decimal(text.replace(/%\s*$/, "")) / 100;
}

/** The logarithm of a count, which may be too large for a number. */
function logarithm(text) {
  const terms = termsOfCount(text);
  if (!terms) return Number.NaN;
  return Math.log10(terms.factor) + terms.exponent * Math.log10(terms.base);
}

const SLACK = 1e-9;
const RANGES = {
  parties: { fact: "parties", read: count },
  issues: { fact: "issues", read: count },
  outcomes: { fact: "size", read: logarithm },
  opposition: { fact: "opposition", read: decimal },
  rational: { fact: "rational", read: share },
};
const PASSES = {
  min: (figure, bound) => figure >= bound - SLACK,
  max: (figure, bound) => figure <= bound + SLACK,
};
const collator = new Intl.Collator("en", { numeric: true });

/** Text without case or accents. `folded` in search_words.py gives the same. */
export function folded(text) {
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return unaccented.normalize("NFC").toLowerCase();
}

function* boundsIn(parameters) {
  for (const [range, { fact, read }] of Object.entries(RANGES)) {
    for (const [end, passes] of Object.entries(PASSES)) {
      const name = `${range}-${end}`;
      const typed = parameters.get(name)?.trim();
      if (typed) yield { name, fact, passes, bound: read(typed) };
    }
  }
}

/** The names of the bounds that are not numbers, and so filter nothing. */
export function unreadable(parameters) {
  const bounds = [...boundsIn(parameters)];
  return bounds.filter(({ bound }) => Number.isNaN(bound)).map(({ name }) => name);
}

/** A figure is within a bound if it is so either exactly or as the index prints it. */
function isWithin(item, { fact, passes, bound }) {
  const exact = item[fact];
  if (exact === null) return false;
  return passes(exact, bound) || passes(item.shown[fact] ?? exact, bound);
}

export function filtered(items, parameters) {
  const words = folded(parameters.get("text") ?? "").split(/\s+/);
  const category = parameters.get("category");
  const tag = parameters.get("tag");
  const discounted = parameters.get("discounted");
  const bounds = [...boundsIn(parameters)].filter(({ bound }) => !Number.isNaN(bound));

  return items.filter((item) => {
    if (category && !item.id.startsWith(`${category}/`)) return false;
    if (tag && !item.tags.includes(tag)) return false;
    if (discounted && item.discounted !== (discounted === "yes")) return false;
    return bounds.every((bound) => isWithin(item, bound)) && words.every((word) => item.text.includes(word));
  });
}

/** `order` is a fact's name, with a minus sign for descending. Those without the fact come last. */
export function sorted(items, order) {
  const fact = order.replace(/^-/, "");
  const known = items.filter((item) => (item[fact] ?? null) !== null);
  const unknown = items.filter((item) => (item[fact] ?? null) === null);
  const ascending = ({ [fact]: first }, { [fact]: second }) =>
    typeof first === "string" ? collator.compare(first, second) : first - second;
  const descending = (first, second) => ascending(second, first);
  known.sort(order.startsWith("-") ? descending : ascending);
  return [...known, ...unknown];
}
