import { figure } from "./deals.js";
import { cell, element } from "./dom.js";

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
  const digits = element("span", { className: "digits" }, figure(number));
  return cell(element("span", { className: `barred ${colour}` }, digits, track));
}

/** The ends and the colour of the bars that show a party's totals. */
export function barsFor(party) {
  return { low: Math.min(party.worst, 0), high: party.best, colour: party.colour };
}

/** A total with its unit, if it has one. */
export function amount(deals, number) {
  if (!deals.inPoints) return figure(number);
  return `${figure(number)} ${number === 1 ? "point" : "points"}`;
}
