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

/** Text without case, accents or curly apostrophes. `search_form` in search_words.py gives the same. */
export function searchForm(text) {
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return unaccented.normalize("NFC").toLowerCase().replace(/[‘’ʼ]/g, "'");
}

/** The words typed in the box, without quotation marks. `query_words` in search_words.py gives the same. */
function queryWords(query) {
  const words = searchForm(query).split(/[\s"“”„«»「」]+/);
  return words.map((word) => word.replace(/^'+|'+$/g, "")).filter(Boolean);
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
  const words = queryWords(parameters.get("text") ?? "");
  const category = parameters.get("category");
  const tag = parameters.get("tag");
  const players = parameters.get("players");
  const language = parameters.get("language");
  const discounted = parameters.get("discounted");
  const bounds = [...boundsIn(parameters)].filter(({ bound }) => !Number.isNaN(bound));

  return items.filter((item) => {
    if (category && !item.id.startsWith(`${category}/`)) return false;
    if (tag && !item.tags.includes(tag)) return false;
    if (players && item.parties !== Number(players)) return false;
    if (language && item.language !== language) return false;
    if (discounted && item.discounted !== (discounted === "yes")) return false;
    return bounds.every((bound) => isWithin(item, bound)) && words.every((word) => item.text.includes(word));
  });
}

/** What a word of the query scores in each part of a scenario: as a whole word, a word's start, or inside one. */
const WORD_SCORES = {
  title: { whole: 14, start: 10, inside: 0.5 },
  names: { whole: 3, start: 2, inside: 0 },
  text: { whole: 1, start: 0.75, inside: 0 },
};
/** What each word scores besides, if the query is the whole title or folder name, or a party's, issue's or value's. */
const TITLE_SCORE = 100;
const NAME_SCORE = 6;

/** A function that gives a word's score in a text. */
function scorerOf(word) {
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const start = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}`, "u");
  const whole = new RegExp(`${start.source}(?![\\p{L}\\p{N}])`, "u");
  return (text, scores) => {
    if (!text.includes(word)) return 0;
    if (whole.test(text)) return scores.whole;
    return start.test(text) ? scores.start : scores.inside;
  };
}

/** The items, with those that match the query best first. Equal matches keep their order. */
export function ranked(items, query) {
  const words = queryWords(query);
  if (words.length === 0) return items;
  const scorers = words.map(scorerOf);
  // Spaces do not count, so "wind farm" is the folder WindFarm.
  const isQuery = (name) => name.includes(words[0]) && queryWords(name).join("") === words.join("");

  function scoreOf(item) {
    const titles = [item.title, item.id.split("/").at(-1)].map(searchForm);
    const parts = { title: titles.join(" "), names: item.names.join(" "), text: item.text };
    let score = 0;
    if (titles.some(isQuery)) score += TITLE_SCORE * words.length;
    if (item.names.some(isQuery)) score += NAME_SCORE * words.length;
    for (const scorer of scorers) {
      for (const [part, text] of Object.entries(parts)) score += scorer(text, WORD_SCORES[part]);
    }
    return score;
  }

  const scores = new Map(items.map((item) => [item, scoreOf(item)]));
  return items.toSorted((first, second) => scores.get(second) - scores.get(first));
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
