import { compare, discounted, figure } from "./deals.js";
import { cell, element, heading, row } from "./dom.js";

/** The builder's controls and arithmetic. `onChange` gets `{deal}` or `{moment}`. */
export class OfferForm {
  constructor(deals, onChange) {
    this.deals = deals;
    this.controls = deals.issues.map((issue) => control(issue, () => onChange({ deal: this.chosen() })));
    this.products = deals.issues.map(() => deals.parties.map(() => cell("", "n hc-product")));
    this.totals = {};
    const names = deals.parties.map(({ name, colour }) =>
      heading(element("span", { className: `hc-party ${colour}` }, name), "col", "n"),
    );
    const offers = deals.issues.map((_, i) => row(heading(this.controls[i].label, "row"), ...this.products[i]));
    const table = (this.table = element(
      "table",
      { className: "hc-table" },
      element("thead", {}, row(heading("Weight × score", "col"), ...names)),
      element("tbody", {}, ...offers),
      element("tbody", {}, ...this.totalRows()),
    ));
    this.columns = [...table.rows].map((line) => [...line.cells].slice(1));
    this.time = control({ name: "Time", labels: deals.moments, slider: true }, () =>
      onChange({ moment: Number(this.time.input.value) }),
    );
    this.nodes = [element("div", { className: "hc-scroll" }, table), ...(deals.moments.length ? [this.time.label] : [])];
  }

  totalRows() {
    const { parties, moments } = this.deals;
    const rows = [
      ["bias", "Added to every deal", parties.some((party) => party.bias)],
      ["utility", "Utility", true],
      ["now", "After discount", moments.length],
      ["reserved", "Walking away", true],
      ["verdict", "This deal is", true],
    ];
    return rows.flatMap(([key, label, wanted]) => {
      this.totals[key] = parties.map(() => cell("", `n hc-${key}`));
      return wanted ? [row(heading(label, "row"), ...this.totals[key])] : [];
    });
  }

  /** Put these parties' columns first: in a large pool, the rest may be scrolled out of sight. */
  leadWith(parties) {
    const order = [...new Set([...parties, ...this.deals.parties.keys()])];
    this.columns.forEach((cells, line) => this.table.rows[line].append(...order.map((p) => cells[p])));
  }

  chosen() {
    return this.controls.map(({ input }) => Number(input.value));
  }

  /** Show a deal at a moment, and return its utilities then. */
  show(deal, moment) {
    const utilities = this.deals.utilities(deal);
    deal.forEach((value, i) => this.controls[i].set(value));
    this.time.set(moment);
    return this.deals.parties.map((party, p) => {
      deal.forEach((value, i) => {
        const [weight, score] = [party.weights[i], party.scores[i][value]];
        const working = element("small", {}, `${figure(weight)} × ${figure(score)}`);
        this.products[i][p].replaceChildren(working, figure(weight * score));
      });
      const now = discounted(utilities[p], party.overTime, moment);
      const reserved = party.reserved === null ? -Infinity : discounted(party.reserved, party.reservedOverTime, moment);
      const verdict = compare(party, now, reserved);
      const capped = compare(party, this.deals.sum(party, deal), utilities[p]) === "better";
      this.totals.bias[p].textContent = figure(party.bias);
      this.totals.utility[p].textContent = figure(utilities[p]) + (capped ? " (capped)" : "");
      this.totals.now[p].textContent = figure(now);
      this.totals.reserved[p].textContent = party.reserved === null ? "none" : figure(reserved);
      this.totals.verdict[p].textContent = this.totals.verdict[p].dataset.verdict = verdict;
      return now;
    });
  }
}

function control({ name, labels, slider }, oninput) {
  const reading = element("span", { className: "hc-reading" });
  const input = slider
    ? element("input", { type: "range", min: 0, max: labels.length - 1, oninput })
    : element("select", { oninput }, ...labels.map((label, position) => new Option(label, position)));
  input.ariaLabel = name;
  const set = (position) => {
    input.value = position;
    if (slider) reading.textContent = input.ariaValueText = labels[position];
  };
  return { input, set, label: element("label", { className: "hc-field" }, element("span", {}, name, reading), input) };
}
