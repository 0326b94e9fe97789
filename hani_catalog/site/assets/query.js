/** Choosing and ordering scenarios by the facts that the page carries for each. */

const SLACK = 1e-9;
const RANGES = {
  parties: ["parties", (bound) => bound],
  issues: ["issues", (bound) => bound],
  outcomes: ["size", Math.log10],
  opposition: ["opposition", (bound) => bound],
  rational: ["rational", (percent) => percent / 100],
};
const collator = new Intl.Collator("en", { numeric: true });

/** Text without case or accents. */
export function folded(text) {
  return text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
}

export function filtered(items, parameters) {
  const tests = [];
  const when = (name, test) => parameters.get(name) && tests.push((item) => test(item, parameters.get(name)));
  for (const word of folded(parameters.get("text") ?? "").split(/\s+/)) tests.push((item) => item.text.includes(word));
  when("category", (item, category) => item.id.startsWith(`${category}/`));
  when("tag", (item, tag) => item.tags.includes(tag));
  when("discounted", (item, answer) => item.discounted === (answer === "yes"));
  for (const [name, [fact, scaled]] of Object.entries(RANGES)) {
    for (const [end, sign] of [["min", 1], ["max", -1]]) {
      const bound = scaled(Number.parseFloat(parameters.get(`${name}-${end}`)));
      if (!Number.isNaN(bound)) tests.push((item) => item[fact] !== null && sign * (item[fact] - bound) >= -SLACK);
    }
  }
  return items.filter((item) => tests.every((test) => test(item)));
}

/** `order` is a fact's name, with a minus sign for descending. Those without the fact come last. */
export function sorted(items, order) {
  const [fact, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  return items.toSorted(({ [fact]: a = null }, { [fact]: b = null }) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "string" ? collator.compare(a, b) : a - b);
  });
}

/** Farthest-point sampling, starting from the item farthest from the centre. Ties go to the earlier item. */
export function mostDifferent(items, count) {
  const pool = items.filter((item) => item.features.length);
  if (!pool.length) return [];
  const columns = pool[0].features.map((_, f) => pool.map((item) => item.features[f]));
  const spreads = columns.map((column) => Math.max(...column) - Math.min(...column) || 1);
  const distance = (a, b) => a.reduce((sum, value, f) => sum + ((value - b[f]) / spreads[f]) ** 2, 0);
  const centre = columns.map((column) => column.reduce((a, b) => a + b) / column.length);
  let gaps = pool.map((item) => distance(item.features, centre));
  const chosen = [];
  while (chosen.length < Math.min(count, pool.length)) {
    const next = gaps.indexOf(Math.max(...gaps));
    const first = chosen.push(pool[next]) === 1;
    gaps = pool.map((item, i) => Math.min(first ? Infinity : gaps[i], distance(item.features, pool[next].features)));
    gaps[next] = -1;
  }
  return chosen;
}
