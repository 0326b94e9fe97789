/**
 * Ticks in an address, and from one page of the catalogue to the next.
 *
 * A few ticks go as `pick=ID`. Servers refuse very long queries, so many go as `ticks`, in hexadecimal with one bit
 * for each scenario: of the whole catalogue where there is an `edition`, and otherwise of the page.
 */

const NAMES = ["pick", "ticks", "edition"];
const LONGEST_QUERY = 4000;
const BITS_IN_A_DIGIT = 4;

function hexadecimal(positions) {
  const digits = [];
  for (const position of positions) {
    const place = Math.floor(position / BITS_IN_A_DIGIT);
    digits[place] |= 0b1000 >> (position % BITS_IN_A_DIGIT);
  }
  return Array.from(digits, (digit = 0) => digit.toString(16)).join("");
}

function positionsIn(text) {
  const bits = [...text].flatMap((digit) => [...Number.parseInt(digit, 16).toString(2).padStart(BITS_IN_A_DIGIT, "0")]);
  return [...bits.keys()].filter((position) => bits[position] === "1");
}

/** The changes to an address that make it hold these ticks. */
export function tickParameters(items, edition) {
  const ids = items.map((item) => item.id);
  const query = new URLSearchParams(ids.map((id) => ["pick", id])).toString();
  if (query.length < LONGEST_QUERY) return { pick: ids, ticks: "", edition: "" };
  return { pick: [], ticks: hexadecimal(items.map((item) => item.row)), edition };
}

/** The catalogue's ticked items, and how many ticks are for scenarios that it does not hold. */
export function ticksIn(parameters, catalogue, pageItems) {
  const ids = new Set(parameters.getAll("pick"));
  const positions = new Set(positionsIn(parameters.get("ticks") ?? ""));
  const edition = parameters.get("edition");
  const atPositions = new Set();
  if (!edition) {
    for (const position of positions) atPositions.add(pageItems[position]);
  } else if (edition === catalogue.edition) {
    for (const item of catalogue.items) if (positions.has(item.row)) atPositions.add(item);
  }
  const items = catalogue.items.filter((item) => ids.has(item.id) || atPositions.has(item));
  return { items, unknown: ids.size + positions.size - items.length };
}

function onlyTicks(parameters) {
  return new URLSearchParams([...parameters].filter(([name]) => NAMES.includes(name))).toString();
}

/** The ticks that a tab has for one site. */
export class TickMemory {
  constructor(site) {
    this.key = `hani-catalog ticks ${site}`;
  }

  /** `written` has the ticks that each page was left with, which tells Back from a link that someone shared. */
  read() {
    const nothing = { latest: "", written: {} };
    try {
      return JSON.parse(sessionStorage.getItem(this.key)) ?? nothing;
    } catch {
      return nothing; // Storage is blocked, so ticks stay with their page.
    }
  }

  remember(path, parameters) {
    const { written } = this.read();
    // Without an edition, bits mean nothing on another page.
    const isPortable = !parameters.has("ticks") || parameters.has("edition");
    if (!isPortable) return;
    const latest = onlyTicks(parameters);
    written[path] = latest;
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ latest, written }));
    } catch {
      // As in `read`.
    }
  }

  /** The changes to the address of a page just opened. A link that brings its own ticks is left alone. */
  onArrival(path, parameters) {
    const { latest, written } = this.read();
    const brought = onlyTicks(parameters);
    if (brought && brought !== written[path]) return {};
    const remembered = new URLSearchParams(latest);
    return Object.fromEntries(NAMES.map((name) => [name, remembered.getAll(name)]));
  }
}
