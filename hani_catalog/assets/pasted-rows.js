/** Reads rows that were copied from a spreadsheet, or from a CSV file, as `score` reads a table. */

const SEPARATORS = ["\t", ";", ","];
const MOST_TITLE_ROWS = 30;
const MOST_FAULTS = 10;
const NO_DEAL = /^(no deal|no agreement|impasse|n\/?a|[-–—]*)$/i;
const AMOUNT = /^(\p{Sc}?)(-?\d[\d.,]*)(\D*)$/u;
const TOTALS = /^(totals?|sum|average|mean|median)\W*$/i;

/**
 * The results in a text, as `{results, faults}`. With any fault there are no results.
 *
 * A result is `{name, deal}`, and its deal is null if there was none. `names` are those that the scenario goes by.
 */
export function readRows(text, deals, names) {
  const table = findTable(text, deals.issues);
  if (!table) {
    const headings = deals.issues.map((issue) => `“${issue.name}”`).join(", ");
    return { results: [], faults: [`Paste a row of headings too, with one for each issue: ${headings}.`] };
  }

  const lookups = deals.issues.map((issue) => new Lookup(issue));
  const results = [];
  const faults = [];
  for (const row of table.rows) {
    const found = [];
    const scenario = row.cells[table.scenarioColumn];
    if (scenario && !isCalled(scenario, names)) {
      found.push(`Row ${row.number} is of another scenario, “${scenario.slice(0, 60)}”. Paste only those of this one.`);
    }
    const deal = found.length ? null : readDeal(row, table, lookups, found);
    if (deal && !found.length && !deals.exists(deal)) {
      found.push(`Row ${row.number}: this combination is not among the scenario’s outcomes.`);
    }
    results.push({ name: row.cells[table.naming] ?? "", deal });
    faults.push(...found);
    if (faults.length >= MOST_FAULTS) break;
  }
  return faults.length ? { results: [], faults } : { results: named(results), faults };
}

/** The rows below the first that has a heading for every issue, or null if none has. */
function findTable(text, issues) {
  for (const separator of SEPARATORS) {
    const rows = split(text, separator).map((cells, place) => ({ number: place + 1, cells }));
    for (const { number, cells: headings } of rows.slice(0, MOST_TITLE_ROWS)) {
      const columns = issues.map((issue) => columnOf(issue.name, headings));
      if (columns.includes(-1)) continue;

      const isLabel = (heading, column) => heading && !columns.includes(column) && fold(heading) !== "scenario";
      const naming = headings.findIndex(isLabel);
      // A blank row is only a gap, unless there is no other column in which it could show a negotiation.
      const counts = ({ cells }) => cells.some(Boolean) || (naming < 0 && cells.length >= issues.length);
      const below = rows.slice(number).filter(counts);
      const scenarioColumn = headings.findIndex(
        (text, column) => fold(text) === "scenario" && !columns.includes(column),
      );
      return { rows: below, columns, naming, scenarioColumn, separator, width: headings.length };
    }
  }
  return null;
}

/** An id may have been written where the scenario stood in another category. */
function isCalled(text, names) {
  const spellings = [text, text.split("/").at(-1)].map(fold);
  return names.some((name) => spellings.includes(fold(name)));
}

function columnOf(name, headings) {
  if (headings.includes(name)) return headings.indexOf(name);
  return headings.findIndex((heading) => fold(heading) && fold(heading) === fold(name));
}

/** Rows of cells. A cell in quotation marks may hold separators and line breaks. */
function split(text, separator) {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)" *|([^${separator}\\n]*))(${separator}|\\n|$)`, "gy");
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  const rows = [[]];
  for (const [, quoted, bare, end] of lines.matchAll(cell)) {
    rows.at(-1).push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

function readDeal({ number, cells }, table, lookups, faults) {
  if (table.separator !== "\t" && cells.slice(table.width).some(Boolean)) {
    faults.push(
      `Row ${number} has more cells than there are headings. Put quotes around any that holds “${table.separator}”.`,
    );
    return null;
  }
  const texts = table.columns.map((column) => cells[column] ?? "");
  const meanings = texts.map((text, issue) => (text ? lookups[issue].positions(text) : []));
  if (meanings.every((positions) => !positions.length) && texts.every((text) => NO_DEAL.test(text))) {
    if (TOTALS.test(cells.find(Boolean) ?? "")) faults.push(`Row ${number} would count as no deal. Remove it.`);
    return null;
  }

  lookups.forEach((lookup, issue) => {
    if (meanings[issue].length === 1) return;
    faults.push(`Row ${number}, ${lookup.issue.name}: ${lookup.fault(texts[issue], meanings[issue])}`);
  });
  return meanings.map((positions) => positions[0]);
}

/** Results go by their first label if that tells them apart, and otherwise by number. */
function named(results) {
  const names = new Set(results.map((result) => result.name));
  const areDistinct = names.size === results.length && [...names].every((name) => name && name.length <= 20);
  return areDistinct ? results : results.map((result, place) => ({ ...result, name: String(place + 1) }));
}

/** Finds an issue's values, as they are stored or as the page prints them. */
class Lookup {
  constructor(issue) {
    this.issue = issue;
    const stored = issue.values ?? issue.labels;
    const spellings = [...stored.entries(), ...issue.labels.entries()];
    this.stored = new Map(stored.map((text, position) => [text, position]));
    this.isNumeric = stored.every((text) => !Number.isNaN(Number.parseFloat(text)) && !Number.isNaN(Number(text)));
    this.byText = Map.groupBy(spellings, ([, text]) => plain(text));
    this.byNumber = Map.groupBy(this.isNumeric ? stored.entries() : [], ([, text]) => Number(text));
  }

  /** Where each value that the text may mean stands. */
  positions(text) {
    if (!this.isNumeric && this.stored.has(text)) return [this.stored.get(text)];
    const found = this.byText.get(plain(text)) ?? numbersIn(text).flatMap((number) => this.byNumber.get(number) ?? []);
    if (!found.length && !this.isNumeric) return this.byAmount(text);
    return [...new Set(found.map(([position]) => position))];
  }

  /** The options meant by a number without its unit, if all the issue's amounts share one. As in model/lookup.py. */
  byAmount(text) {
    const options = [...this.stored.keys()].map(amountIn);
    const units = new Set(options.filter(Boolean).map(({ unit }) => unit));
    const given = amountIn(text);
    if (!given || units.size !== 1 || (given.unit && !units.has(given.unit))) return [];
    const isShare = units.has("%") && !given.unit;
    const percentages = isShare ? given.numbers.map((number) => Number((100 * number).toFixed(9))) : [];
    const wanted = [...given.numbers, ...percentages];
    return [...options.keys()].filter((position) => options[position]?.numbers.some((each) => wanted.includes(each)));
  }

  fault(text, positions) {
    const { labels } = this.issue;
    if (!text) return "this is blank. Fill in every issue or, for no deal, leave them all blank.";
    const quoted = `“${text.slice(0, 60)}”`;
    if (positions.length) return `${quoted} could be ${positions.map((each) => labels[each]).join(" or ")}.`;
    const meant = this.isNumeric ? null : closest(text, labels);
    if (meant) return `${quoted} is not one of its values. Did you mean “${meant}”?`;
    if (labels.length <= 8) return `${quoted} is not one of its values: ${labels.join("; ")}.`;
    return `${quoted} is not one of the values that this page has, from ${labels[0]} to ${labels.at(-1)}.`;
  }
}

/** What a text is as a number with a decimal point, and with a decimal comma. */
function numbersIn(text) {
  const digits = plain(text).replace(/[\p{Sc} ]/gu, "");
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits);
  const readings = [isGrouped ? digits.replaceAll(",", "") : digits, digits.replace(",", ".")];
  return /\d/.test(digits) ? readings.map(Number) : [];
}

/** A text such as `€55,000` or `25 days` as `{numbers, unit}`, or null. */
function amountIn(text) {
  const found = AMOUNT.exec(plain(text).replaceAll(" ", ""));
  if (!found) return null;
  const [, before, digits, after] = found;
  const isGroupedByPoints = /^-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(digits);
  const readings = [...numbersIn(digits), ...(isGroupedByPoints ? numbersIn(digits.replaceAll(".", "")) : [])];
  return { numbers: readings.filter(Number.isFinite), unit: (before + after).replace(/s$/, "") };
}

/** The label that shares most pairs of letters with a text, if that is about half or more. */
function closest(text, labels) {
  const typed = pairsOfLetters(text);
  let best = { likeness: 0.45, label: null };
  for (const label of labels) {
    const pairs = pairsOfLetters(label);
    const shared = [...pairs].filter((pair) => typed.has(pair)).length;
    const likeness = (2 * shared) / (pairs.size + typed.size);
    if (likeness > best.likeness) best = { likeness, label };
  }
  return best.label;
}

function pairsOfLetters(text) {
  const word = ` ${fold(text.slice(0, 60))} `;
  return new Set(Array.from({ length: word.length - 1 }, (_, start) => word.slice(start, start + 2)));
}

/** A name without its case, spacing or punctuation. */
function fold(name) {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]/gu, "");
}

/** A value without what copying and retyping change. Signs and points stay. */
function plain(text) {
  const unmarked = text.normalize("NFC").replace(/[\u2068\u2069]/g, "");
  const straight = unmarked.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return straight.replaceAll("−", "-").toLowerCase().replace(/\s+/g, " ").trim();
}
