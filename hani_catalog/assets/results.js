/** The index's cards or table: which are shown, in what order, and with which ticks. */

import { element } from "./dom.js";

const FIRST_CARDS = 60;
const FIRST_ROWS = 120;

export function grouped(number) {
  return number.toLocaleString("en");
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

  draw(matches, picked, { asTable, showAll }) {
    const { cards, table, empty, more } = this.parts;
    const limit = asTable ? FIRST_ROWS : FIRST_CARDS;
    const shown = showAll ? matches : matches.slice(0, limit);
    const nodes = shown.map((item) => this.withTick(item, asTable, picked.has(item)));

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

  /** Cards out of sight have only a guessed height, so the browser's own return to a place can miss by far. */
  returnTo(item) {
    const link = (this.holder === this.body ? item.tableRow : item.card).querySelector("a");
    const show = () => requestAnimationFrame(() => link.focus());
    if (document.readyState === "complete") show();
    else addEventListener("load", show, { once: true });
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
