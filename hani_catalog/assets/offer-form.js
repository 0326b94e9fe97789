import { compare, figure } from "./deals.js";
import { cell, element, heading, row } from "./dom.js";

/** The builder's controls and arithmetic. `onValue` gets an issue and its value, and `onMoment` a moment. */
export class OfferForm {
  constructor(deals, { onValue, onMoment }) {
    this.deals = deals;
    this.controls = deals.issues.map((issue, i) => control(issue, (value) => onValue(i, value)));
    this.controls.forEach(({ input }, i) => {
      for (const option of input.options ?? []) option.disabled = !deals.offers(i, option.index);
    });
    this.products = deals.issues.map(() => this.cells("product"));
    this.totals = {};
    this.table = element(
      "table",
      { className: "hc-table" },
      element("thead", {}, this.headingRow()),
      element("tbody", {}, ...this.controls.map(({ label }, i) => row(heading(label, "row"), ...this.products[i]))),
      element("tbody", {}, ...this.totalRows()),
    );
    this.columns = [...this.table.rows].map((line) => [...line.cells].slice(1));
    this.time = control({ name: "Time", labels: deals.moments, slider: true }, onMoment);
    this.nodes = [element("div", { className: "hc-scroll hc-pinned" }, this.table)];
    if (deals.moments.length) this.nodes.push(this.time.label);
  }

  cells(kind) {
    return this.deals.parties.map(() => cell("", `n hc-${kind}`));
  }

  headingRow() {
    const names = this.deals.parties.map(({ name, colour }) => {
      return heading(element("span", { className: `hc-party ${colour}` }, name), "col", "n");
    });
    return row(heading(this.deals.inPoints ? "Points" : "Weight × score", "col"), ...names);
  }

  *totalRows() {
    const { parties, moments, inPoints } = this.deals;
    const rows = [
      { key: "bias", label: "Added to every deal", wanted: parties.some((party) => party.bias) },
      { key: "utility", label: inPoints ? "Total" : "Utility", wanted: true },
      { key: "now", label: "After discount", wanted: moments.length > 0 },
      { key: "reserved", label: "Walking away", wanted: true },
      { key: "verdict", label: "Against walking away", wanted: true },
    ];
    for (const { key, label, wanted } of rows) {
      this.totals[key] = this.cells(key);
      if (wanted) yield row(heading(label, "row"), ...this.totals[key]);
    }
  }

  /** Keep only these parties' columns. */
  seat(parties) {
    this.columns.forEach((cells, line) => {
      for (const each of cells) each.remove();
      this.table.rows[line].append(...parties.map((p) => cells[p]));
    });
  }

  show(deal, moment) {
    deal.forEach((value, i) => {
      this.controls[i].set(value);
      this.showProducts(i, value);
    });
    this.time.set(moment);
    this.showTotals(deal, moment);
  }

  showProducts(issue, value) {
    this.deals.parties.forEach((party, p) => {
      const weight = party.weights[issue];
      const score = party.scores[issue][value];
      const product = this.products[issue][p];
      product.textContent = figure(weight * score);
      if (!this.deals.inPoints) product.prepend(element("small", {}, `${figure(weight)} × ${figure(score)}`));
    });
  }

  showTotals(deal, moment) {
    const { deals, totals } = this;
    const utilities = deals.utilities(deal);
    const worth = deals.worthAt(utilities, moment);
    const reserved = deals.reservedAt(moment);
    const verdicts = deals.verdicts(deal, moment);
    deals.parties.forEach((party, p) => {
      const isCapped = compare(party, deals.sum(party, deal), utilities[p]) === "better";
      totals.bias[p].textContent = figure(party.bias);
      totals.reserved[p].textContent = party.reserved === null ? "none" : figure(reserved[p]);
      if (deals.exists(deal)) {
        totals.utility[p].textContent = figure(utilities[p]) + (isCapped ? " (capped)" : "");
        totals.now[p].textContent = figure(worth[p]);
        totals.verdict[p].textContent = verdicts[p];
      } else {
        totals.utility[p].textContent = "–";
        totals.now[p].textContent = "–";
        totals.verdict[p].textContent = "impossible";
      }
      totals.verdict[p].dataset.verdict = totals.verdict[p].textContent;
    });
  }
}

export function control({ name, labels, slider }, onChoice) {
  const reading = element("span", { className: "hc-reading" });
  const input = slider
    ? element("input", { type: "range", min: 0, max: labels.length - 1 })
    : element("select", {}, ...labels.map((label, position) => new Option(label, position)));
  input.ariaLabel = name;
  input.oninput = () => onChoice(Number(input.value));
  const set = (position) => {
    input.value = position;
    if (!slider) return;
    reading.textContent = labels[position];
    input.ariaValueText = labels[position];
  };
  const label = element("label", { className: "hc-field" }, element("span", {}, name, reading), input);
  return { input, set, label };
}
