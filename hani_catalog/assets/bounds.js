/** Numbers as people type them into a filter. */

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

export function decimal(text) {
  return toNumber(termsOf(tidied(text)));
}

export function count(text) {
  return toNumber(termsOfCount(text));
}

/** A percentage, with or without its sign, as a share of 1. */
export function share(text) {
  return decimal(text.replace(/%\s*$/, "")) / 100;
}

/** The logarithm of a count, which may be too large for a number. */
export function logarithm(text) {
  const terms = termsOfCount(text);
  if (!terms) return Number.NaN;
  return Math.log10(terms.factor) + terms.exponent * Math.log10(terms.base);
}
