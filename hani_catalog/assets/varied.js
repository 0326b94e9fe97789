/**
 * Choosing the scenarios that differ most, exactly as analysis/varied.py does. An item has an `id`, and a `choice`
 * unless its preferences are withheld.
 */

/** In the order of an item's `choice.figures`. */
export const FIGURES = {
  outcomes: "Outcomes",
  issues: "Issues",
  parties: "Parties",
  opposition: "Opposition",
  rational: "Rational fraction",
  discounted: "Discounting",
  frontier: "Frontier points",
};
export const DEFAULT_FIGURES = Object.keys(FIGURES).slice(0, -1);
export const SKIPPED = {
  "no-deal": "with no deal",
  "no-conflict": "with no conflict",
  duplicates: "duplicates",
  twins: "near twins",
};

const OPPOSITION = Object.keys(FIGURES).indexOf("opposition");
const TWINS_OPPOSITION = 200;

/** Orders texts as Python does. JavaScript's own order differs for emoji and rare characters. */
export function byCodePoints(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/**
 * Up to `count` items: first the farthest from the middle, then each time the farthest from those chosen.
 * `by` names FIGURES, `even` makes the categories take turns, and `keep` names what is not to be SKIPPED.
 */
export function choose(items, { count, by = DEFAULT_FIGURES, even = false, keep = [] }) {
  const skipped = {};
  const isSkipped = (reason) => {
    if (!reason || keep.includes(reason)) return false;
    skipped[reason] = (skipped[reason] ?? 0) + 1;
    return true;
  };
  const eligible = items.filter((item) => item.choice && !isSkipped(item.choice.flaw));
  let open = placed(eligible, by);

  const chosen = [];
  const takenFrom = new Map(open.map((place) => [place.category, 0]));
  while (chosen.length < count && open.length) {
    const best = farthest(even ? whoseTurn(open, takenFrom) : open);
    open = open.filter((place) => place !== best && !isSkipped(likeness(place.item.choice, best.item.choice)));
    for (const place of open) {
      const gap = distance(place.ranks, best.ranks);
      place.gap = chosen.length ? Math.min(place.gap, gap) : gap;
    }
    chosen.push(best.item);
    takenFrom.set(best.category, takenFrom.get(best.category) + 1);
  }
  return { chosen, skipped };
}

/** Each item with its ranks and its distance from the middle, in order of id. */
function placed(items, by) {
  const ordered = items.toSorted((a, b) => byCodePoints(a.id, b.id));
  const columns = [];
  for (const [position, name] of Object.keys(FIGURES).entries()) {
    if (by.includes(name)) columns.push(ranksOf(ordered.map((item) => item.choice.figures[position])));
  }
  const middle = columns.map(() => 0);
  return ordered.map((item, i) => {
    const ranks = columns.map((column) => column[i]);
    const category = item.id.replace(/[^/]*$/, "");
    return { item, category, ranks, gap: distance(ranks, middle) };
  });
}

/** Centred ranks: the number of smaller values minus the number of larger ones. */
function ranksOf(values) {
  const below = new Map();
  const above = new Map();
  for (const [position, value] of values.toSorted((a, b) => a - b).entries()) {
    if (!below.has(value)) below.set(value, position);
    above.set(value, values.length - 1 - position);
  }
  return values.map((value) => below.get(value) - above.get(value));
}

function distance(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return sum;
}

function farthest(places) {
  return places.reduce((best, place) => (place.gap > best.gap ? place : best));
}

function whoseTurn(places, takenFrom) {
  const fewest = places.reduce((least, place) => Math.min(least, takenFrom.get(place.category)), Infinity);
  return places.filter((place) => takenFrom.get(place.category) === fewest);
}

/** "duplicates", "twins" or nothing. */
function likeness(a, b) {
  if (a.hash === b.hash) return "duplicates";
  if (a.preferences === b.preferences) return "twins";
  const areAsOpposed = Math.abs(a.figures[OPPOSITION] - b.figures[OPPOSITION]) <= TWINS_OPPOSITION;
  return a.likes === b.likes && areAsOpposed ? "twins" : "";
}
