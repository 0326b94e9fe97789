import { addressWith, element, partsOf } from "./dom.js";
import { ScenarioMap } from "./map.js";
import { keepHeadingsClear } from "./pinned.js";
import { filtered, sorted, unreadable } from "./query.js";
import { catalogueIn, grouped, Results } from "./results.js";
import { Ticking } from "./ticking.js";

/** The index: filters, sorting and ticks. Its whole state is the address's query, so Back and sharing work. */
class Browser extends HTMLElement {
  connectedCallback() {
    this.parts = partsOf(this);
    this.path = location.pathname;
    this.headings = [...this.querySelectorAll(".hc-index thead th")];
    this.fields = [...this.parts.filters.elements].filter((field) => field.name);
    const catalogue = catalogueIn(this, location.href);
    this.items = catalogue.items;
    this.ticking = new Ticking(this, catalogue);
    this.map = new ScenarioMap(this.parts, this.items);
    this.results = new Results(this.parts, (item, isTicked) => this.ticking.tickByHand(item, isTicked));

    this.wireFilters();
    this.wireOrder();
    this.wireLeaving();
    this.parts.filters.hidden = false;
    this.parts.tools.hidden = false;
    this.classList.add("hc-live");

    this.listening = new AbortController();
    addEventListener("popstate", () => this.travel(), this.listening);
    // Back may bring the page out of the browser's memory, with the ticks that it was left with.
    addEventListener("pageshow", ({ persisted }) => persisted && this.arrive(), this.listening);
    keepHeadingsClear(this, this.listening.signal);
    this.arrive();
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  arrive() {
    const ticks = this.ticking.onArrival();
    const leftAt = new URLSearchParams(location.search).get("at");
    history.replaceState(history.state, "", addressWith({ ...ticks, at: "" }));
    this.restore();
    const item = this.found.find(({ id }) => id === leftAt);
    if (item) this.results.returnTo(item);
  }

  /** Notes the scenario that the reader leaves for, so that Back finds it. */
  wireLeaving() {
    this.onclick = (event) => {
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      const node = event.target.closest("a")?.closest("li, tr");
      const item = node && this.found.find(({ card, tableRow }) => node === card || node === tableRow);
      if (item && !opensElsewhere) history.replaceState(history.state, "", addressWith({ at: item.id }));
    };
  }

  /** Back and Forward undo and redo a filter or a whole batch of ticks, but never a tick made by hand. */
  travel() {
    if (location.pathname !== this.path) return;
    this.restore();
    this.ticking.applyHandTicks();
  }

  wireFilters() {
    const { filters, clear, more } = this.parts;
    filters.onsubmit = (event) => event.preventDefault();
    filters.oninput = ({ target }) => {
      // A word typed into one box is one step in the history, not one for each letter.
      const typingIn = target.tagName === "INPUT" ? target : null;
      const isSameStep = typingIn !== null && typingIn === this.typingIn;
      this.go({ [target.name]: target.value, all: "" }, { isSameStep, typingIn });
    };
    clear.onclick = () => this.go({ ...this.noFilters(), only: "" });
    more.onclick = () => {
      const firstNew = this.results.count;
      this.go({ all: "yes" }, { isSameStep: true });
      this.results.focus(firstNew);
    };
  }

  noFilters() {
    return Object.fromEntries(this.fields.map((field) => [field.name, ""]));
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

  go(changes, { isSameStep = false, typingIn = null } = {}) {
    // The theme scrolls to this place when it comes back to the step.
    const place = { x: scrollX, y: scrollY };
    if (isSameStep) history.replaceState(place, "", addressWith(changes));
    else history.pushState(place, "", addressWith(changes));
    this.restore(typingIn);
  }

  /** Makes the page show what the address says. */
  restore(typingIn = null) {
    if (location.pathname !== this.path) return;
    this.typingIn = typingIn;
    this.state = new URLSearchParams(location.search);
    this.ticking.read();
    this.drawFilters();
    this.drawOrder();
    this.drawResults();
    this.ticking.draw();
  }

  drawFilters() {
    const misread = unreadable(this.state);
    for (const field of this.fields) {
      if (field !== this.typingIn) field.value = this.state.get(field.name) ?? "";
      field.ariaInvalid = misread.includes(field.name);
    }
    const typed = misread.map((name) => `“${this.state.get(name)}”`).join(", ");
    this.parts.misread.textContent = typed && `Not used: ${typed}. Type a number such as 0.6, 1,000 or 10^6.`;
  }

  drawOrder() {
    const order = this.state.get("sort") ?? "";
    this.dataset.order = order;
    this.parts.sort.value = order;
    if (this.parts.sort.selectedIndex < 0) this.parts.sort.value = "";
    for (const heading of this.headings) {
      const { sort } = heading.dataset;
      heading.ariaSort = { [sort]: "ascending", [`-${sort}`]: "descending" }[order];
    }
  }

  drawResults() {
    const candidates = this.ticking.showsOnlyTicked ? this.ticking.picked : this.items;
    const asTable = this.state.get("view") === "table";
    const picked = new Set(this.ticking.picked);
    this.found = sorted(filtered(candidates, this.state), this.dataset.order);
    this.results.draw(this.found, picked, { asTable, showAll: this.state.has("all") });
    this.map.draw(new Set(this.found), picked);
    const noun = this.ticking.showsOnlyTicked ? "ticked scenarios" : "scenarios";
    this.parts.count.textContent = `${grouped(this.found.length)} of ${grouped(candidates.length)} ${noun}`;
    for (const button of this.querySelectorAll("[data-view]")) {
      button.ariaPressed = (button.dataset.view === "table") === asTable;
    }
  }
}

customElements.define("hani-browser", Browser);
