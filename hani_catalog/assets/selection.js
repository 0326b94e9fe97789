/** The ticked scenarios as files to take away. */

import { element } from "./dom.js";
import { byCodePoints } from "./varied.js";
import { joinZips } from "./zip.js";

const AT_ONCE = 16;
const MOST_NAMED = 3;
// Without it, Excel reads a CSV in the computer's own code page.
const BYTE_ORDER_MARK = "\ufeff";

const SET_NAME = "scenarios.set";

const FNV_START = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

function membersOf(items) {
  return items.filter((item) => item.choice).toSorted((a, b) => byCodePoints(a.id, b.id));
}

/** 64-bit FNV-1a of the sorted content hashes. */
function setHash(items) {
  const hashes = membersOf(items).map((item) => item.choice.hash);
  let state = FNV_START;
  for (const byte of new TextEncoder().encode(hashes.sort().join(""))) {
    state = BigInt.asUintN(64, (state ^ BigInt(byte)) * FNV_PRIME);
  }
  return state.toString(16).padStart(16, "0");
}

/** A set file for the top folder of its tree, byte for byte as `select` writes it. */
export function setFile(items) {
  const scenarios = membersOf(items).map(({ id, choice }) => ({
    id,
    hash: choice.hash,
    negmas_hash: choice.negmasHash,
  }));
  const content = { format: "hani-catalog-set", version: 1, hash: setHash(items), tree: ".", scenarios };
  return `${JSON.stringify(content, null, 2)}\n`;
}

/** The set's entry, and after it those of the members that have anyone or anything to credit. */
export function bibtex(items) {
  const members = membersOf(items);
  const hash = setHash(members);
  const noun = members.length === 1 ? "scenario" : "scenarios";
  const lines = [
    `@misc{set-${hash},`,
    `  key = {Set ${hash}},`,
    `  title = {A set of ${members.length} negotiation ${noun}},`,
    `  howpublished = {Set file for hani-catalog, set hash ${hash}},`,
    "}\n",
  ];
  const credits = members.map((item) => item.choice.credit).filter(Boolean);
  return [lines.join("\n"), ...credits.sort(byCodePoints)].join("\n");
}

/** Revalidates any cached copy, which could be from an older build of the site. */
async function fetchedAfresh(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response;
}

/** The site's lines of CSV and LaTeX for these items. Throws if one has changed since the page was built. */
async function publishedLines(items, index) {
  const response = await fetchedAfresh(new URL("catalog-lines.json", index));
  const { head, foot, scenarios } = await response.json();
  const byId = new Map(scenarios.map((scenario) => [scenario.id, scenario]));
  const changed = items.filter((item) => byId.get(item.id)?.hash !== item.hash);
  if (changed.length) {
    const names = changed.slice(0, MOST_NAMED).map((item) => item.id);
    if (changed.length > MOST_NAMED) names.push(`and ${changed.length - MOST_NAMED} more`);
    throw new Error(`the site has since changed or removed ${names.join(", ")}. Reload this page`);
  }
  return { head, foot, scenarios: items.map((item) => byId.get(item.id)) };
}

function table({ head, foot, scenarios }, kind) {
  return [head[kind], ...scenarios.map((scenario) => scenario[kind]), foot[kind]];
}

async function archiveOf(item) {
  const response = await fetchedAfresh(new URL(item.zip, item.address));
  const folder = item.id.replace(/[^/]*$/, "");
  return [folder, await response.arrayBuffer()];
}

async function zipOf(items) {
  const archives = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    const batch = items.slice(start, start + AT_ONCE);
    archives.push(...(await Promise.all(batch.map(archiveOf))));
  }
  return joinZips(archives, { [SET_NAME]: setFile(items) });
}

const KINDS = {
  csv: { holds: () => true, content: (_, lines) => [BYTE_ORDER_MARK, ...table(lines, "csv")] },
  tex: { holds: () => true, content: (_, lines) => table(lines, "tex") },
  bib: { holds: (item) => item.choice, content: (items) => [bibtex(items)] },
  zip: { holds: (item) => item.zip, content: async (items) => [await zipOf(items)] },
};

function save(pieces, name) {
  const link = element("a", { href: URL.createObjectURL(new Blob(pieces)), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves the items as a file of this kind, and gives the number that had to be left out. */
export async function download(kind, items, index) {
  const { holds, content } = KINDS[kind];
  const held = items.filter(holds);
  if (held.length) {
    const lines = await publishedLines(held, index);
    save(await content(held, lines), `scenarios.${kind}`);
  }
  return items.length - held.length;
}

/** Saves the site's catalog.csv for a spreadsheet. The file itself has no mark, since programs read it. */
export async function downloadWholeCsv(address) {
  const response = await fetchedAfresh(address);
  save([BYTE_ORDER_MARK, await response.text()], "catalog.csv");
}
