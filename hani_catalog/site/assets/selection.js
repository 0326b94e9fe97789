import { cell, element, fetched, heading, row } from "./dom.js";
import { joinZips } from "./zip.js";

const MOST_COMPARED = 30;
const AT_ONCE = 16;

/** The ticked scenarios side by side, from the cells that the index already has. */
export function comparison(items, headings) {
  const shown = items.slice(0, MOST_COMPARED);
  const copy = (item, selector) => item.card.querySelector(selector)?.cloneNode(true) ?? "";
  const line = (label, content) => row(heading(label, "row"), ...shown.map((item) => cell(content(item))));
  return element(
    "table",
    { className: "hc-table" },
    shown.length < items.length ? element("caption", {}, `The first ${shown.length} of ${items.length}`) : "",
    element("thead", {}, row(heading("Scenario", "col"), ...shown.map((item) => heading(copy(item, "a"), "col")))),
    element(
      "tbody",
      {},
      line("Utility space", (item) => copy(item, "svg")),
      line("About", (item) => item.card.querySelector("p").textContent),
      ...headings.slice(1).map((label, i) => line(label, (item) => item.tableRow.cells[i + 1].textContent)),
      line("Tags", (item) => item.tags.join(", ")),
    ),
  );
}

/** The site's CSV and LaTeX have a line for each scenario, between a header and a footer. */
export async function tableOf(items, address, total) {
  const lines = (await (await fetched(address)).text()).split("\n");
  return new Blob([[lines[0], ...items.map((item) => lines[item.row + 1]), ...lines.slice(total + 1)].join("\n")]);
}

export async function zipOf(items) {
  const archive = async (item) => [item.id.replace(/[^/]*$/, ""), await (await fetched(item.zip)).arrayBuffer()];
  const archives = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    archives.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(archive))));
  }
  return joinZips(archives);
}

export function save(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
