import { cell, element, heading, row } from "./dom.js";

const MOST_COMPARED = 30;

function copyFrom(item, selector) {
  return item.card.querySelector(selector)?.cloneNode(true) ?? "";
}

/** Scenarios side by side, from the cells that the index already has. `labels` head the index's columns. */
export function comparison(items, labels) {
  const shown = items.slice(0, MOST_COMPARED);
  const line = (label, content) => row(heading(label, "row"), ...shown.map((item) => cell(content(item))));

  const titles = shown.map((item) => heading(copyFrom(item, "a"), "col"));
  const lines = [line("Utility space", (item) => copyFrom(item, "svg"))];
  for (let column = 1; column < labels.length; column++) {
    lines.push(line(labels[column], (item) => item.tableRow.cells[column].textContent));
  }
  lines.push(line("About", (item) => item.card.querySelector("p").textContent));
  lines.push(line("Tags", (item) => item.tags.join(", ")));

  const table = element("table", { className: "hc-table" });
  table.style.setProperty("--columns", shown.length);
  if (shown.length < items.length) table.append(element("caption", {}, `The first ${shown.length} of ${items.length}`));
  table.append(element("thead", {}, row(heading(labels[0], "col"), ...titles)), element("tbody", {}, ...lines));
  return table;
}
