import { figure } from "./deals.js";
import { cell, element, heading, partsOf, row } from "./dom.js";

const MOST_TERMS = 8;
const FILLERS = { frontier: fillFrontier, deals: fillDeals };

/** Keeps the frontier's table and the notable deals on the chosen parties. The page comes with them filled in. */
export class FollowingTables {
  /** `deals` is null where there is no builder. */
  constructor(deals) {
    this.deals = deals;
    const nodes = [...document.querySelectorAll("[data-follows]")];
    this.tables = nodes.map((node) => ({ node, original: node.cloneNode(true) }));
    this.addTerms();
  }

  /** `pair` is what space_section.py wrote about a pair, or null for the tables as they came. */
  show(pair) {
    for (const { node, original } of this.tables) {
      node.replaceChildren(...original.cloneNode(true).childNodes);
      node.hidden = original.hidden;
      if (!pair) continue;
      for (const each of node.querySelectorAll("[data-party]")) {
        if (pair.parties.includes(Number(each.dataset.party))) each.hidden = false;
        else each.remove();
      }
      partsOf(node).name.textContent = pair.name;
      FILLERS[node.dataset.follows](node, pair, this.deals);
    }
    this.addTerms();
  }

  /** Spell out each frontier deal that is short enough, since a link says nothing on paper. */
  addTerms() {
    if (!this.deals || this.deals.issues.length > MOST_TERMS) return;
    for (const link of document.querySelectorAll("[data-follows=frontier] a[data-deal]")) {
      const deal = this.deals.parse(link.dataset.deal);
      link.after(terms(this.deals.issues.map(({ name, labels }, i) => `${name}: ${labels[deal[i]]}`).join("; ")));
    }
  }
}

/** A deal's code with its values and utilities. Where there is no builder, the pair's plot has these already. */
function spelledOut(entry, pair, deals) {
  if (!deals) return entry;
  const deal = deals.parse(entry);
  const utilities = deals.utilities(deal);
  const values = deals.issues.map(({ labels }, i) => labels[deal[i]]);
  return { code: entry, values, utilities: pair.parties.map((p) => utilities[p]) };
}

function fillFrontier(node, pair, deals) {
  const rows = pair.points.map((entry, place) => {
    const point = spelledOut(entry, pair, deals);
    const name = `Deal ${place + 1}`;
    const label = deals ? linkTo(point.code, element("a", {}, name)) : element("span", {}, name, terms(point.terms));
    return row(heading(label, "row"), ...point.utilities.map((utility) => cell(figure(utility), "n")));
  });
  node.hidden = rows.length === 0;
  node.querySelector("tbody").replaceChildren(...rows);
  Object.assign(node.querySelector("caption"), { textContent: pair.caption, hidden: !pair.caption });
}

function fillDeals(node, pair, deals) {
  const { table, values, links, note } = partsOf(node);
  table.hidden = pair.solutions.length === 0;
  note.textContent = pair.note;
  pair.solutions.forEach((entry, place) => {
    const solution = spelledOut(entry, pair, deals);
    const column = place + 1;
    const utilities = solution.utilities.map((utility) => pair.mark + figure(utility));
    fillColumn(values.rows, column, solution.values);
    fillColumn(node.querySelectorAll("[data-party]"), column, utilities);
    if (links) linkTo(solution.code, links.cells[column].querySelector("a"));
  });
}

function fillColumn(rows, column, texts) {
  texts.forEach((text, line) => {
    rows[line].cells[column].textContent = text;
  });
}

function terms(text) {
  return element("small", { className: "hc-terms" }, text);
}

function linkTo(deal, link) {
  link.dataset.deal = deal;
  return link;
}
