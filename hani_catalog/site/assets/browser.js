import { addressWith, element, partsOf } from "./dom.js";
import { filtered, folded, mostDifferent, sorted } from "./query.js";
import { comparison, save, tableOf, zipOf } from "./selection.js";

const PAGE = 60;
const LONGEST_SHARED_PICK = 4000;

/** The index: filters, sorting and ticks. Its whole state is the address's query, so Back and sharing work. */
class Browser extends HTMLElement {
  connectedCallback() {
    this.parts = partsOf(this);
    this.body = this.querySelector(".hc-index tbody");
    this.headings = [...this.querySelectorAll(".hc-index thead th")];
    this.items = this.readItems();
    this.path = location.pathname;
    this.limit = PAGE;
    this.listening = new AbortController();
    addEventListener("popstate", () => location.pathname === this.path && this.restore(), this.listening);
    this.wireFilters();
    this.wireOrder();
    this.wireSelection();
    this.parts.table.open = true;
    this.parts.filters.hidden = this.parts.tools.hidden = false;
    this.classList.add("hc-live");
    this.restore();
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  readItems() {
    const byRow = (holder) => new Map([...holder.children].map((node) => [node.dataset.row, node]));
    const [cards, dots] = [byRow(this.parts.cards), byRow(this.parts.map)];
    return [...this.body.rows].map((tableRow) => {
      const { row, facts } = tableRow.dataset;
      const item = JSON.parse(facts);
      const [title, category] = [0, 1].map((column) => tableRow.cells[column].textContent);
      const nodes = { tableRow, card: cards.get(row), dot: dots.get(row) };
      return { ...item, ...nodes, title, category, row: Number(row), text: folded(`${item.text} ${category}`) };
    });
  }

  wireFilters() {
    const { filters, clear, more } = this.parts;
    const fields = [...filters.elements].filter((field) => field.name);
    this.fields = fields;
    filters.onsubmit = (event) => event.preventDefault();
    filters.oninput = ({ target }) => {
      this.limit = PAGE;
      // A word typed into one box is one step in the history, not one for each letter.
      this.go({ [target.name]: target.value }, target.tagName === "INPUT" ? target : null);
    };
    clear.onclick = () => this.go(Object.fromEntries(fields.map((field) => [field.name, ""])));
    more.onclick = () => {
      const shown = this.state.get("view") === "table" ? this.body : this.parts.cards;
      const before = shown.children.length;
      this.limit = Infinity;
      this.draw();
      shown.children[before].querySelector("input").focus();
    };
  }

  wireOrder() {
    this.parts.sort.onchange = () => this.go({ sort: this.parts.sort.value });
    for (const button of this.querySelectorAll("[data-view]")) {
      button.onclick = () => this.go({ view: button.dataset.view });
    }
    for (const heading of this.headings) {
      const { sort } = heading.dataset;
      const onclick = () => this.go({ sort: this.state.get("sort") === sort ? `-${sort}` : sort });
      heading.replaceChildren(element("button", { type: "button", onclick }, heading.textContent));
    }
  }

  wireSelection() {
    const { diverse, all, none, compare } = this.parts;
    diverse.onsubmit = (event) => {
      event.preventDefault();
      this.pick(mostDifferent(filtered(this.items, this.state), diverse.elements.count.valueAsNumber));
    };
    all.onclick = () => this.pick([...new Set([...this.picked, ...filtered(this.items, this.state)])]);
    none.onclick = () => {
      this.pick([]);
      all.focus({ preventScroll: true });
    };
    compare.onclick = () => {
      this.go({ compare: this.state.has("compare") ? "" : "yes" });
      this.parts.comparison.scrollIntoView({ block: "nearest" });
    };
    for (const button of this.querySelectorAll("[data-take]")) button.onclick = () => this.take(button.dataset.take);
  }

  pick(items) {
    const ids = items.map((item) => item.id);
    const fits = new URLSearchParams(ids.map((id) => ["pick", id])).toString().length < LONGEST_SHARED_PICK;
    // Servers refuse very long queries, so many ticks go as one bit for each scenario.
    const chosen = new Set(items);
    const bits = this.items.map((item) => Number(chosen.has(item))).join("");
    const ticks = bits.replace(/.{1,4}/g, (four) => Number.parseInt(four.padEnd(4, "0"), 2).toString(16));
    this.go({ pick: fits ? ids : [], ticks: fits ? "" : ticks }, "ticks");
  }

  pickedIn(state) {
    const ids = new Set(state.getAll("pick"));
    const ticks = state.get("ticks") ?? "";
    return this.items.filter((item, i) => ids.has(item.id) || Number.parseInt(ticks[i >> 2], 16) & (8 >> (i & 3)));
  }

  /** Changes that follow one another from the same source share a step in the history. */
  go(changes, source = null) {
    const continuing = source && source === this.source;
    history[continuing ? "replaceState" : "pushState"]({ x: scrollX, y: scrollY }, "", addressWith(changes));
    this.restore(source);
  }

  restore(source = null) {
    this.source = source;
    this.state = new URLSearchParams(location.search);
    this.picked = this.pickedIn(this.state);
    for (const field of this.fields) if (field !== source) field.value = this.state.get(field.name) ?? "";
    this.parts.sort.value = this.state.get("sort") ?? "";
    if (this.parts.sort.selectedIndex < 0) this.parts.sort.value = "";
    this.draw();
  }

  draw() {
    const order = this.state.get("sort") ?? "";
    const asTable = this.state.get("view") === "table";
    const matches = sorted(filtered(this.items, this.state), order);
    const shown = matches.slice(0, asTable ? 2 * this.limit : this.limit);
    const [matching, picked] = [new Set(matches), new Set(this.picked)];
    const { cards, table, count, empty, more } = this.parts;

    const nodes = shown.map((item) => this.withTick(item, asTable, picked.has(item)));
    const [holder, unused] = asTable ? [this.body, cards] : [cards, this.body];
    // Leaving an unchanged list alone keeps the keyboard's place in it.
    const same = nodes.length === holder.children.length && nodes.every((node, i) => node === holder.children[i]);
    if (!same) holder.replaceChildren(...nodes);
    unused.replaceChildren();
    cards.hidden = asTable;
    table.hidden = !asTable;
    for (const item of this.items) {
      const look = !matching.has(item) ? "out" : picked.has(item) ? "picked" : "";
      if (item.dot && item.dot.className !== look) item.dot.className = look;
    }
    count.textContent = `${matches.length.toLocaleString("en")} of ${this.items.length.toLocaleString("en")} scenarios`;
    empty.hidden = matches.length > 0;
    more.hidden = shown.length === matches.length;
    more.textContent = `Show all ${matches.length.toLocaleString("en")}`;
    for (const button of this.querySelectorAll("[data-view]")) {
      button.ariaPressed = (button.dataset.view === "table") === asTable;
    }
    for (const heading of this.headings) {
      heading.ariaSort = { [heading.dataset.sort]: "ascending", [`-${heading.dataset.sort}`]: "descending" }[order];
    }
    this.drawSelection();
  }

  withTick(item, asTable, checked) {
    const node = asTable ? item.tableRow : item.card;
    let tick = node.querySelector("input");
    if (!tick) {
      tick = element("input", { type: "checkbox", ariaLabel: `Tick ${item.title}` });
      tick.onchange = () => this.pick(tick.checked ? [...this.picked, item] : this.picked.filter((i) => i !== item));
      (asTable ? node.cells[0] : node).prepend(tick);
    }
    tick.checked = checked;
    return node;
  }

  drawSelection() {
    const { selection, picked, compare, comparison: holder, status } = this.parts;
    const comparing = this.state.has("compare") && this.picked.length > 0;
    selection.hidden = !this.picked.length;
    picked.textContent = `${this.picked.length.toLocaleString("en")} ticked`;
    status.textContent = "";
    compare.ariaPressed = comparing;
    holder.hidden = !comparing;
    holder.replaceChildren(comparing ? comparison(this.picked, this.headings.map((each) => each.textContent)) : "");
  }

  async take(kind) {
    const { status } = this.parts;
    const items = kind === "zip" ? this.picked.filter((item) => item.zip) : this.picked;
    const without = this.picked.length - items.length;
    status.textContent = "Fetching…";
    try {
      const blob = kind === "zip" ? zipOf(items) : tableOf(items, this.parts[kind].href, Number(this.dataset.total));
      if (items.length) save(await blob, `scenarios.${kind}`);
      status.textContent = without ? `Left out ${without} with no download.` : "";
    } catch (error) {
      status.textContent = `The download failed: ${error.message}.`;
    }
  }
}

customElements.define("hani-browser", Browser);
