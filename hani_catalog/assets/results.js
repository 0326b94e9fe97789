/** The scenarios of a listing: reading them from its page, and showing them as cards or as a table. */

import { element, fetched, partsOf } from "./dom.js";
import { searchForm } from "./query.js";

const FIRST_CARDS = 60;
const FIRST_ROWS = 120;

export function grouped(number) {
  return number.toLocaleString("en");
}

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
      text: `${facts.text} ${searchForm(category)}`,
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

export class Results {
  /** `onTick` takes an item and whether it is ticked. */
  constructor(parts, onTick) {
    this.parts = parts;
    this.onTick = onTick;
    this.body = parts.table.querySelector("tbody");
    this.holder = parts.cards;
    parts.table.open = true;
  }

  /** `ticked` is a set of ids. */
  draw(matches, ticked, { asTable, showAll }) {
    const { cards, table, empty, more } = this.parts;
    const limit = asTable ? FIRST_ROWS : FIRST_CARDS;
    const shown = showAll ? matches : matches.slice(0, limit);
    const nodes = shown.map((item) => this.withTick(item, asTable, ticked.has(item.id)));

    this.holder = asTable ? this.body : cards;
    const unused = asTable ? cards : this.body;
    // Leaving an unchanged list alone keeps the keyboard's place in it.
    const before = [...this.holder.children];
    const isSame = nodes.length === before.length && nodes.every((node, position) => node === before[position]);
    if (!isSame) this.holder.replaceChildren(...nodes);
    unused.replaceChildren();

    cards.hidden = asTable;
    table.hidden = !asTable;
    empty.hidden = matches.length > 0;
    more.hidden = shown.length === matches.length;
    more.textContent = `Show all ${grouped(matches.length)}`;
  }

  get count() {
    return this.holder.children.length;
  }

  focus(position) {
    this.holder.children[position].querySelector("input").focus();
  }

  /** Scrolls back to an item. The browser's own restoring misses, since off-screen cards have estimated heights. */
  returnTo(item) {
    const node = this.holder === this.body ? item.tableRow : item.card;
    node.querySelector("a").focus();
  }

  withTick(item, asTable, checked) {
    const node = asTable ? item.tableRow : item.card;
    let box = node.querySelector("input");
    if (!box) {
      box = element("input", { type: "checkbox", ariaLabel: `Tick ${item.name}` });
      box.onchange = () => this.onTick(item, box.checked);
      // The label is a target large enough for a finger.
      const label = element("label", { className: "hc-tick" }, box);
      (asTable ? node.cells[0] : node).prepend(label);
    }
    box.checked = checked;
    return node;
  }
}
