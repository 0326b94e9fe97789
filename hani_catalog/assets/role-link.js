/** What a student's link holds, and the sums on it. links.py, briefing.py and codes.py define the formats. */

const VERSION = "1";
const MOST_BYTES = 2_000_000;
const SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const PRIME = 32_749n;
const CHUNK = 3;

/** The parts of the text after a link's `#`. */
export function splitLink(hash) {
  const [version, language = "en", packed = ""] = hash.slice(1).split(".");
  return { isReadable: version === VERSION, language, packed };
}

/** The role in a link. It throws if the link was cut short or changed, since zlib has a checksum. */
export async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) throw new RangeError("The link unpacks to more than any role needs.");
    chunks.push(read.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

/** Where a deal stands in a table over some issues. `choices` has an option's position for each issue. */
function placeOf(role, issues, choices) {
  let place = 0n;
  for (const issue of issues) {
    place = place * BigInt(role.issues[issue].options.length) + BigInt(choices[issue]);
  }
  return place;
}

/** A deal's total, before any delay. */
export function total(role, choices) {
  let sum = role.start;
  for (const [issues, points] of role.tables) {
    sum += points[Number(placeOf(role, issues, choices))];
  }
  return Math.min(sum, role.cap ?? Number.POSITIVE_INFINITY);
}

export function isPossible(role, choices) {
  return !role.possible || role.possible.some((deal) => deal.every((option, issue) => option === choices[issue]));
}

/** Points at one of the delay's times. `kind` is "deal" or "noDeal". */
export function delayed(role, kind, points, time) {
  if (!role.delay) return points;
  const [times, plus] = role.delay[kind][time];
  return points * times + plus;
}

/** The code to hand in. `choices` is null for no deal. */
export function dealCode(role, choices, time) {
  const deal = choices ? placeOf(role, role.issues.keys(), choices) + 1n : 0n;
  const number = deal * BigInt(role.delay?.times.length ?? 1) + BigInt(time);
  const check = (number + BigInt(role.seat.key)) % PRIME;
  const symbols = inSymbols(number, role.seat.width) + inSymbols(check, CHUNK);
  return [role.seat.prefix, ...symbols.match(new RegExp(`.{${CHUNK}}`, "g"))].join("-");
}

function inSymbols(number, width) {
  const digits = [...number.toString(SYMBOLS.length).padStart(width, "0")];
  return digits.map((digit) => SYMBOLS[Number.parseInt(digit, SYMBOLS.length)]).join("");
}
