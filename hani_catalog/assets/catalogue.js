/** The scenarios that a listing holds, read from its cards, its table and its map. */

import { fetched, partsOf } from "./dom.js";
import { folded } from "./query.js";

function byRow(holder) {
  return new Map([...holder.children].map((node) => [node.dataset.row, node]));
}

/** `listing` is a hani-browser element, and `address` is that of its page. */
export function catalogueIn(listing, address) {
  const parts = partsOf(listing);
  const cards = byRow(parts.cards);
  const dots = byRow(parts.map);
  const items = [...parts.table.querySelector("tbody").rows].map((tableRow) => {
    const { row, name } = tableRow.dataset;
    const facts = JSON.parse(tableRow.dataset.facts);
    const category = tableRow.cells[1].textContent;
    return {
      ...facts,
      row: Number(row),
      name,
      title: tableRow.cells[0].textContent,
      category,
      text: `${facts.text} ${folded(category)}`,
      address,
      tableRow,
      card: cards.get(row),
      dot: dots.get(row),
    };
  });
  const { edition, total } = listing.dataset;
  return { items, edition, isWhole: items.length === Number(total) };
}

/** Every scenario of the site, read from its index. Those of `own` keep the elements that are on this page. */
export async function wholeCatalogue(address, own) {
  const response = await fetched(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const link of page.querySelectorAll("hani-browser a")) link.href = new URL(link.getAttribute("href"), address);
  const whole = catalogueIn(page.querySelector("hani-browser"), address);
  const here = new Map(own.map((item) => [item.id, item]));
  const items = whole.items.map((item) => Object.assign(here.get(item.id) ?? item, { row: item.row }));
  return { ...whole, items };
}
