/** A game's numbers, as text in the scenario's language and as bars. */

import { figure } from "./deals.js";
import { cell, element } from "./dom.js";
import { localNumber, ngettext } from "./language.js";

/** A number rounded for reading. */
export function shown(number) {
  return localNumber(figure(number));
}

/** The distance between two numbers as they are shown, so that a reader who subtracts them gets the same. */
export function shownDifference(first, second) {
  const asShown = (number) => Number(figure(number).replaceAll(",", ""));
  return Math.abs(asShown(first) - asShown(second)) || Math.abs(first - second);
}

/** A total with its unit, if it has one. */
export function amount(deals, number) {
  if (!deals.inPoints) return shown(number);
  return ngettext("{n} point", "{n} points", Math.abs(Number(number.toFixed(3))), { n: shown(number) });
}

/** An element that the stylesheet sizes or places by where a number stands between two others. */
export function scaled(className, number, low, high) {
  const share = high > low ? (number - low) / (high - low) : 0;
  const node = element("i", { className });
  node.style.setProperty("--share", Math.min(Math.max(share, 0), 1));
  return node;
}

/** A table's cell with a number, and a bar in a party's colour. It is blank if the number is undefined. */
export function barCell(number, { low, high, colour }) {
  if (number === undefined) return cell("");
  const track = element("span", { className: "track" }, scaled("fill", number, low, high));
  const digits = element("span", { className: "digits" }, shown(number));
  return cell(element("span", { className: `barred ${colour}` }, digits, track));
}

/** The ends and the colour of the bars that show a party's totals. */
export function barsFor(party) {
  return { low: Math.min(party.worst, 0), high: party.best, colour: party.colour };
}
