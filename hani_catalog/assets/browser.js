import { addressWith, element, partsOf } from "./dom.js";
import { ScenarioMap } from "./map.js";
import { keepHeadingsClear } from "./pinned.js";
import { filtered, ranked, sorted, unreadable } from "./query.js";
import { catalogueIn, grouped, Results } from "./results.js";
import { Ticking } from "./ticking.js";
import { isReturning } from "./ticks.js";

const ORDERS_BY_FIGURE = /^-?(size|frontier|opposition|rational|discounted)$/;

/** Runs once the page has loaded, and the browser and the theme have done their own scrolling. */
function afterLayout(action) {
  const later = () => requestAnimationFrame(action);
  if (document.readyState === "complete") later();
  else addEventListener("load", later, { once: true });
}

/** The index. Its filters, order and view are in the address's query, so Back and sharing work. */
class Browser extends HTMLElement {
  connectedCallback() {
    this.parts = partsOf(this);
    this.path = location.pathname;
    this.headings = [...this.querySelectorAll(".hc-index thead th")];
    this.forms = [this.parts.questions, this.parts.figures];
    this.fields = this.forms.flatMap((form) => [...form.querySelectorAll("[name]")]);
    const catalogue = catalogueIn(this, location.href);
    this.items = catalogue.items;
    this.ticking = new Ticking(this, catalogue);
    this.map = new ScenarioMap(this.parts, this.items);
    this.results = new Results(this.parts, (item, isTicked) => this.ticking.tickByHand(item, isTicked));

    this.wireFilters();
    this.wireOrder();
    this.wireLeaving();
    for (const controls of [...this.forms, this.parts.diverse, this.parts.tools]) controls.hidden = false;
    this.classList.add("hc-live");

    this.listening = new AbortController();
    addEventListener("popstate", () => this.restore(), this.listening);
    // Back may bring the page out of the browser's cache, without the ticks made on other pages since.
    addEventListener("pageshow", ({ persisted }) => persisted && this.arrive(), this.listening);
    keepHeadingsClear(this, this.listening.signal);
    this.arrive();
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  async arrive() {
    const isByLink = !isReturning();
    const leftAt = new URLSearchParams(location.search).get("at");
    await this.ticking.arrive();
    if (!this.isConnected) return;
    // Giving the entry a state marks it as seen: see `isReturning`.
    history.replaceState(history.state ?? { x: scrollX, y: scrollY }, "", addressWith({ at: "" }));
    const item = this.found.find(({ id }) => id === leftAt);
    if (item) afterLayout(() => this.results.returnTo(item));
    else if (isByLink && !this.parts.sideBySide.hidden) afterLayout(() => this.parts.sideBySide.scrollIntoView());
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

  wireFilters() {
    const { clear, more } = this.parts;
    const onInput = ({ target }) => {
      // A word typed into one box is one step in the history, not one for each letter.
      const typingIn = target.tagName === "INPUT" ? target : null;
      const isSameStep = typingIn !== null && typingIn === this.typingIn;
      this.go({ [target.name]: target.value, all: "" }, { isSameStep, typingIn });
    };
    for (const form of this.forms) {
      form.onsubmit = (event) => event.preventDefault();
      form.oninput = onInput;
    }
    clear.onclick = () => {
      this.go({ ...this.noFilters(), only: "" });
      this.parts.all.focus({ preventScroll: true }); // This button has just gone.
    };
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
    // Material's instant navigation restores the scroll position from the history's state.
    const place = { x: scrollX, y: scrollY };
    if (isSameStep) history.replaceState(place, "", addressWith(changes));
    else history.pushState(place, "", addressWith(changes));
    this.restore(typingIn);
  }

  /** Makes the page show what the address says. */
  restore(typingIn = null) {
    if (location.pathname !== this.path || !this.isConnected) return;
    this.typingIn = typingIn;
    this.state = new URLSearchParams(location.search);
    this.showsOnlyTicked = this.state.get("only") === "ticked";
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
    const inUse = this.fields.filter((field) => this.state.get(field.name));
    this.parts.clear.hidden = inUse.length === 0 && !this.showsOnlyTicked;
    // A filter that is in use must be seen, but the reader may fold it away afterwards.
    const folded = inUse.filter((field) => field.form === this.parts.figures).length;
    if (folded > (this.foldedInUse ?? 0)) this.parts.research.open = true;
    this.foldedInUse = folded;
    const typed = misread.map((name) => `“${this.state.get(name)}”`).join(", ");
    this.parts.misread.textContent = typed && `Not used: ${typed}. Type a number such as 0.6, 1,000 or 10^6.`;
  }

  drawOrder() {
    const order = this.state.get("sort") ?? "";
    this.dataset.order = order;
    this.classList.toggle("hc-ordered-by-figure", ORDERS_BY_FIGURE.test(order));
    this.parts.sort.options[0].textContent = this.state.get("text") ? "Best match" : "Category";
    this.parts.sort.value = order;
    if (this.parts.sort.selectedIndex < 0) this.parts.sort.value = "";
    for (const heading of this.headings) {
      const { sort } = heading.dataset;
      heading.ariaSort = { [sort]: "ascending", [`-${sort}`]: "descending" }[order];
    }
  }

  drawResults() {
    const candidates = this.showsOnlyTicked ? this.ticking.picked : this.items;
    const asTable = this.state.get("view") === "table";
    const matches = ranked(filtered(candidates, this.state), this.state.get("text") ?? "");
    this.found = sorted(matches, this.dataset.order);
    this.results.draw(this.found, this.ticking.ids, { asTable, showAll: this.state.has("all") });
    this.map.draw(new Set(this.found), this.ticking.ids);
    const noun = this.showsOnlyTicked ? "ticked scenarios" : "scenarios";
    this.parts.count.textContent = `${grouped(this.found.length)} of ${grouped(candidates.length)} ${noun}`;
    for (const button of this.querySelectorAll("[data-view]")) {
      button.ariaPressed = (button.dataset.view === "table") === asTable;
    }
  }
}

customElements.define("hani-browser", Browser);
