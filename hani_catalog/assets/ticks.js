/**
 * Ticks are a list of ids that belongs to the browser's tab. Back, Forward and reloading never change it.
 *
 * The address shows a copy, so that it can be shared, and opening such a link replaces the list. A few ticks go as
 * `pick=ID`. Servers refuse very long queries, so many go as `ticks`, in hexadecimal with one bit for each scenario:
 * of the whole catalogue where there is an `edition`, and otherwise of the page.
 */

const LONGEST_QUERY = 4000;
const BITS_IN_A_DIGIT = 4;
const STORED_VERSION = 1;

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

/** The changes to an address that make it hold these ticks. Bits need a catalogue that has them all. */
export function tickParameters(ids, catalogue) {
  const none = { pick: [], ticks: "", edition: "" };
  const pick = [...ids].sort();
  const query = new URLSearchParams(pick.map((id) => ["pick", id])).toString();
  if (query.length < LONGEST_QUERY) return { ...none, pick };
  const rows = catalogue.items.filter((item) => ids.has(item.id)).map((item) => item.row);
  if (rows.length < ids.size) return none;
  return { ...none, ticks: hexadecimal(rows), edition: catalogue.edition };
}

/** The ids that a link ticks, and the number of its bits that stand for no scenario of the catalogue. */
export function ticksInLink(parameters, catalogue, pageItems) {
  const positions = new Set(positionsIn(parameters.get("ticks") ?? ""));
  const edition = parameters.get("edition");
  let found = [];
  if (!edition) found = pageItems.filter((_, position) => positions.has(position));
  if (edition === catalogue.edition) found = catalogue.items.filter((item) => positions.has(item.row));
  const ids = new Set([...parameters.getAll("pick"), ...found.map((item) => item.id)]);
  return { ids, lost: positions.size - found.length };
}

// An entry of the history has a state only once it has been shown. The theme's instant navigation keeps this module
// alive from page to page, so later arrivals are told apart by the event that led to them.
const [loading] = performance.getEntriesByType("navigation");
let isReturn = loading?.type !== "navigate" && history.state !== null;
const noteArrival = (event) => {
  isReturn = event.type !== "click";
};
addEventListener("click", noteArrival, { capture: true });
addEventListener("popstate", noteArrival);
addEventListener("pagehide", noteArrival);

/** Whether this page was reached by Back, Forward or a reload, and not by a link. */
export function isReturning() {
  return isReturn;
}

/** The tab's ticks for the site whose index is at this path, or null if it has never had any or cannot keep them. */
export function loadTicks(site) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(`hani-catalog ticks ${site}`));
    return stored?.version === STORED_VERSION ? new Set(stored.ids) : null;
  } catch {
    return null;
  }
}

export function storeTicks(site, ids) {
  try {
    sessionStorage.setItem(`hani-catalog ticks ${site}`, JSON.stringify({ version: STORED_VERSION, ids: [...ids] }));
  } catch {
    // Storage is blocked, so the ticks last only in the address.
  }
}
