/** The ways to tick scenarios, and the bar that compares and downloads the ticked ones. ticks.js keeps them. */

import { addressWith, cell, element, heading, row } from "./dom.js";
import { grouped, wholeCatalogue } from "./results.js";
import { download, downloadWholeCsv } from "./selection.js";
import { isReturning, loadTicks, storeTicks, tickParameters, ticksInLink } from "./ticks.js";
import { choose, DEFAULT_FIGURES, FIGURES, SKIPPED } from "./varied.js";

const MOST_COMPARED = 30;

function copyFrom(item, selector) {
  return item.card.querySelector(selector)?.cloneNode(true) ?? "";
}

/** Scenarios side by side, from the cells that the index already has. `labels` head the index's columns. */
function comparison(items, labels) {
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

function addBoxes(fieldset, labels, checked) {
  for (const [value, label] of Object.entries(labels)) {
    const box = element("input", { type: "checkbox", value, checked: checked.includes(value) });
    fieldset.append(element("label", {}, box, ` ${label}`));
  }
}

function checkedIn(fieldset) {
  return [...fieldset.querySelectorAll(":checked")].map((box) => box.value);
}

function report(chosen, skipped) {
  const reasons = Object.entries(skipped).filter(([, count]) => count > 0);
  const counts = reasons.map(([reason, count]) => `${SKIPPED[reason]} (${count})`);
  const passedOver = counts.length ? ` Passed over: ${counts.join(", ")}.` : "";
  return `Chose ${chosen.length}.${passedOver}`;
}

/** `candidates` gives the items to choose from, and `onChosen` takes the chosen ones and a sentence about them. */
function wireDiffering({ diverse, by, keep, even }, candidates, onChosen) {
  addBoxes(by, FIGURES, DEFAULT_FIGURES);
  addBoxes(keep, SKIPPED, []);
  // Nothing can differ in no figure, so the last box stays checked.
  by.onchange = ({ target }) => {
    if (checkedIn(by).length === 0) target.checked = true;
  };
  diverse.onsubmit = (event) => {
    event.preventDefault();
    const count = diverse.elements.count.valueAsNumber;
    const { chosen, skipped } = choose(candidates(), {
      count,
      by: checkedIn(by),
      even: even.checked,
      keep: checkedIn(keep),
    });
    onChosen(chosen, report(chosen, skipped));
  };
}

export class Ticking {
  /** `page` is the hani-browser. A category's `catalogue` grows to the whole site's if a tick needs that. */
  constructor(page, catalogue) {
    this.page = page;
    this.parts = page.parts;
    this.catalogue = catalogue;
    this.index = new URL(page.dataset.index, location.href);
    this.ids = new Set();
    this.wireButtons();
    this.wireDownloads();
  }

  /** The ticked scenarios, in the catalogue's order. Those of other categories are missing until it is fetched. */
  get picked() {
    return this.catalogue.items.filter((item) => this.ids.has(item.id));
  }

  /** Takes the ticks of the link that opened the page, or else the tab's. */
  async arrive() {
    const parameters = new URLSearchParams(location.search);
    const stored = loadTicks(this.index.pathname);
    const hasTicks = parameters.has("pick") || parameters.has("ticks");
    this.ids = stored ?? new Set();
    this.link = hasTicks && !(stored && isReturning()) ? parameters : null;
    this.say("");
    try {
      await this.resolve();
    } catch (error) {
      this.say(`The ticked scenarios of other categories could not be fetched: ${error.message}. They stay ticked.`);
    }
    this.page.restore(this.page.typingIn);
  }

  /** Reads the link, if there is one, and finds every ticked scenario. A failed fetch loses nothing. */
  async resolve() {
    if (this.link?.has("edition") && !this.catalogue.isWhole) await this.fetchCatalogue();
    let lost = 0;
    if (this.link) {
      const brought = ticksInLink(this.link, this.catalogue, this.page.items);
      const dropsSome = [...this.ids].some((id) => !brought.ids.has(id));
      lost = brought.lost;
      if (dropsSome) this.replace(brought.ids, "The link's ticks took the place of yours.");
      else this.set(brought.ids);
    }
    if (this.picked.length < this.ids.size && !this.catalogue.isWhole) await this.fetchCatalogue();
    lost += this.ids.size - this.picked.length;
    if (lost === 0) return;
    this.set(new Set(this.picked.map((item) => item.id)));
    this.say(`Left out ${grouped(lost)} of the ticks, since the catalogue has changed.`, this.before);
  }

  async fetchCatalogue() {
    this.page.restore(this.page.typingIn);
    this.catalogue = await wholeCatalogue(this.index, this.page.items);
  }

  set(ids) {
    this.ids = ids;
    this.link = null;
    storeTicks(this.index.pathname, ids);
  }

  /** Changes many ticks at once, which can be undone. */
  replace(ids, sentence) {
    this.say(sentence, this.ids);
    this.set(ids);
  }

  /** Shows a sentence in the bar, with an Undo button if the earlier ticks are given. */
  say(sentence, before = null) {
    this.before = before;
    this.parts.status.textContent = sentence;
    this.parts.undo.hidden = !before?.size;
  }

  tickByHand(item, isTicked) {
    const ids = new Set(this.ids);
    if (isTicked) ids.add(item.id);
    else ids.delete(item.id);
    this.set(ids);
    this.say("");
    this.showChange();
  }

  showChange() {
    if (this.ids.size === 0) this.page.go({ only: "", compare: "" }, { isSameStep: true });
    else this.page.restore();
  }

  wireButtons() {
    const { all, none, undo, only, compare } = this.parts;
    const replaceWith = (ids, sentence) => {
      this.replace(new Set(ids), sentence);
      this.showChange();
    };
    const idsOf = (items) => items.map((item) => item.id);
    wireDiffering(
      this.parts,
      () => this.page.found,
      (chosen, sentence) => replaceWith(idsOf(chosen), sentence),
    );
    all.onclick = () => replaceWith([...this.ids, ...idsOf(this.page.found)], "");
    none.onclick = () => {
      replaceWith([], "");
      undo.focus({ preventScroll: true });
    };
    undo.onclick = () => {
      this.set(this.before);
      this.say("");
      this.showChange();
      none.focus({ preventScroll: true });
    };
    only.onclick = () => {
      this.page.go(this.page.showsOnlyTicked ? { only: "" } : { ...this.page.noFilters(), only: "ticked" });
      this.parts.count.scrollIntoView({ block: "nearest" });
    };
    compare.onclick = () => {
      this.page.go({ compare: this.page.state.has("compare") ? "" : "yes" });
      this.parts.sideBySide.scrollIntoView({ block: "start" });
    };
  }

  wireDownloads() {
    const { csv } = this.parts;
    for (const button of this.page.querySelectorAll("[data-take]")) {
      button.onclick = async () => {
        this.say("Fetching…");
        try {
          await this.resolve();
          const leftOut = await download(button.dataset.take, this.picked, this.index);
          this.say(leftOut ? `Left out ${leftOut} with no download.` : "");
        } catch (error) {
          this.say(`The download failed: ${error.message}.`);
        }
        this.page.restore();
      };
    }
    csv.onclick = (event) => {
      event.preventDefault();
      event.stopPropagation();
      downloadWholeCsv(csv.href).catch(() => location.assign(csv.href));
    };
  }

  /** Copies the ticks into the address, unless it holds a link's ticks that have not been read yet. */
  showInAddress() {
    if (this.link) return;
    const address = addressWith(tickParameters(this.ids, this.catalogue));
    // Safari limits how often a page may change its address.
    if (address.href !== location.href) history.replaceState(history.state, "", address);
  }

  draw() {
    const { selection, picked: count, actions, status, undo, only, compare, sideBySide } = this.parts;
    const here = this.page.items.filter((item) => this.ids.has(item.id)).length;
    const elsewhere = this.ids.size - here;
    selection.hidden = this.ids.size === 0 && undo.hidden && !status.textContent;
    actions.hidden = this.ids.size === 0;
    count.textContent = `${grouped(this.ids.size)} ticked`;
    if (elsewhere) count.append(element("small", {}, `, ${grouped(elsewhere)} in other categories`));
    only.ariaPressed = this.page.showsOnlyTicked;

    const { picked } = this;
    const isComparing = this.page.state.has("compare") && picked.length > 0;
    const labels = this.page.headings.map((heading) => heading.textContent);
    compare.ariaPressed = isComparing;
    sideBySide.hidden = !isComparing;
    this.parts.comparison.replaceChildren(isComparing ? comparison(picked, labels) : "");
    this.showInAddress();
  }
}
