import { cell, element, heading, row } from "./dom.js";
import { grouped, wholeCatalogue } from "./results.js";
import { download, downloadWholeCsv } from "./selection.js";
import { TickMemory, tickParameters, ticksIn } from "./ticks.js";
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

/** Which scenarios are ticked, the ways to change that, and the bar that acts on them. */
export class Ticking {
  /** `page` is the hani-browser. A category's `catalogue` grows to the whole site's if a tick needs that. */
  constructor(page, catalogue) {
    this.page = page;
    this.parts = page.parts;
    this.catalogue = catalogue;
    this.index = new URL(page.dataset.index, location.href);
    this.memory = new TickMemory(this.index.pathname);
    // The items that "differ most" added, and those that the reader has ticked (true) or unticked (false).
    this.chosen = new Set();
    this.byHand = new Map();
    this.wireButtons();
    this.wireDownloads();
  }

  /** The changes that give a page just opened the ticks that were made on others. */
  onArrival() {
    this.byHand.clear();
    return this.memory.onArrival(this.page.path, new URLSearchParams(location.search));
  }

  wireButtons() {
    const { all, none, only, compare, notice } = this.parts;
    const onChosen = async (chosen, report) => {
      await this.tickChosen(chosen);
      notice.textContent = report;
    };
    wireDiffering(this.parts, () => this.page.found, onChosen);
    all.onclick = () => this.changeTicks((picked) => [...picked, ...this.page.found]);
    none.onclick = async () => {
      await this.changeTicks(() => []);
      all.focus({ preventScroll: true });
    };
    only.onclick = () => {
      this.page.go(this.showsOnlyTicked ? { only: "" } : { ...this.page.noFilters(), only: "ticked" });
      this.parts.count.scrollIntoView({ block: "nearest" });
    };
    compare.onclick = () => {
      this.page.go({ compare: this.page.state.has("compare") ? "" : "yes" });
      this.parts.comparison.scrollIntoView({ block: "start" });
    };
  }

  wireDownloads() {
    const { status, csv } = this.parts;
    for (const button of this.page.querySelectorAll("[data-take]")) {
      button.onclick = async () => {
        status.textContent = "Fetching…";
        try {
          await this.fetching;
          const leftOut = await download(button.dataset.take, this.picked, this.index);
          status.textContent = leftOut ? `Left out ${leftOut} with no download.` : "";
        } catch (error) {
          status.textContent = `The download failed: ${error.message}.`;
        }
      };
    }
    csv.onclick = (event) => {
      event.preventDefault();
      event.stopPropagation();
      downloadWholeCsv(csv.href).catch(() => location.assign(csv.href));
    };
  }

  tickByHand(item, isTicked) {
    this.chosen.delete(item);
    this.byHand.set(item, isTicked);
    this.applyHandTicks();
  }

  applyHandTicks() {
    if (this.byHand.size === 0) return;
    const change = (picked) => [...picked, ...this.byHand.keys()].filter((item) => this.byHand.get(item) ?? true);
    this.changeTicks(change, { isSameStep: true });
  }

  /** A new choice takes the place of the last one, and leaves all other ticks. */
  tickChosen(chosen) {
    return this.changeTicks((picked) => {
      const kept = picked.filter((item) => !this.chosen.has(item));
      this.chosen = new Set(chosen.filter((item) => !kept.includes(item)));
      return [...kept, ...chosen];
    });
  }

  /** `change` makes the new list of ticked items from the old one. */
  async changeTicks(change, how) {
    if (this.fetching) await this.fetching;
    const ticked = new Set(change(this.picked));
    for (const [item, isTicked] of this.byHand) if (ticked.has(item) !== isTicked) this.byHand.delete(item);
    const changes = tickParameters([...ticked], this.catalogue.edition);
    if (ticked.size === 0) Object.assign(changes, { only: "", compare: "" });
    this.page.go(changes, how);
  }

  /** Takes the ticks from the page's address. */
  read() {
    this.memory.remember(this.page.path, this.page.state);
    const { items, unknown } = ticksIn(this.page.state, this.catalogue, this.page.items);
    this.picked = items;
    this.chosen = new Set(items.filter((item) => this.chosen.has(item)));
    this.showsOnlyTicked = this.page.state.get("only") === "ticked";
    this.parts.notice.textContent = "";
    if (unknown <= 0) return;
    if (this.catalogue.isWhole) {
      this.parts.notice.textContent = `Left out ${grouped(unknown)} of the ticks, since the catalogue has changed.`;
    } else {
      this.fetching ??= this.fetchCatalogue();
    }
  }

  async fetchCatalogue() {
    try {
      this.catalogue = await wholeCatalogue(this.index, this.page.items);
      this.page.restore(this.page.typingIn);
    } catch (error) {
      this.parts.notice.textContent = `The ticks of other categories could not be fetched: ${error.message}.`;
    }
  }

  draw() {
    const { selection, picked, only, compare, comparison: holder, status } = this.parts;
    const here = new Set(this.page.items);
    const elsewhere = this.picked.filter((item) => !here.has(item)).length;
    selection.hidden = this.picked.length === 0;
    picked.textContent = `${grouped(this.picked.length)} ticked`;
    if (elsewhere) picked.append(element("small", {}, `, ${grouped(elsewhere)} in other categories`));
    status.textContent = "";
    only.ariaPressed = this.showsOnlyTicked;

    const isComparing = this.page.state.has("compare") && this.picked.length > 0;
    const labels = this.page.headings.map((heading) => heading.textContent);
    compare.ariaPressed = isComparing;
    holder.hidden = !isComparing;
    holder.replaceChildren(isComparing ? comparison(this.picked, labels) : "");
  }
}
