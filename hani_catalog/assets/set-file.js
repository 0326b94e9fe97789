/** A set's file and its BibTeX, byte for byte as `select` writes them. Items with no `choice` are left out. */

import { byCodePoints } from "./varied.js";

export const SET_NAME = "scenarios.set";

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

/** The text of a set file that lies in the top folder of its tree. */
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
