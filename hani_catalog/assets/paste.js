/** Draws pasted rows of results on a scenario's plot, and lists them. Nothing is sent anywhere, or stored. */
import { code, figure } from "./deals.js";
import { cell, element, heading, row } from "./dom.js";
import { Standing } from "./offer-standing.js";
import { readRows } from "./pasted-rows.js";

// The same as in charts/results.py.
const MOST_LABELLED = 40;
const DEAL_COLOUR = 0;
const NO_DEAL_COLOUR = 5;

const MOST_LISTED = 500;
const MOST_CHARACTERS = 2_000_000;

/** Fill the `details` element of an offer builder, which has just been opened. */
export function startPasting(offer, details) {
  const { deals } = offer;
  const names = JSON.parse(details.dataset.names);
  const headings = ["Pair", ...deals.issues.map((issue) => issue.name)];
  const example = ["1", ...deals.start.map((value, issue) => deals.issues[issue].labels[value])];
  const placeholder = `${headings.join("\t")}\n${example.join("\t")}`;
  // A spelling checker may send what it checks to a server.
  const box = element("textarea", { rows: 6, spellcheck: false, autocomplete: "off", placeholder });
  const status = element("div", { role: "status" });
  const list = element("div");

  box.oninput = () => {
    const { results, faults } = read(box.value, deals, names);
    offer.showLayers("pasted", layersOf(results, deals));
    status.replaceChildren(faults.length ? faultList(faults) : summary(results));
    list.replaceChildren(results.length ? table(results, deals) : "");
  };

  const stylesheet = element("link", { rel: "stylesheet", href: new URL("paste.css", import.meta.url) });
  const advice = "A column for each issue, with its heading. Blank cells mean no deal. Nothing leaves your browser.";
  const field = element("label", { className: "hc-field" }, "Rows from a spreadsheet", box);
  const note = element("p", { className: "hc-note" }, advice);
  details.append(element("div", { className: "hc-paste" }, stylesheet, field, note, status, list));
}

function read(text, deals, names) {
  if (!text.trim()) return { results: [], faults: [] };
  if (text.length > MOST_CHARACTERS) {
    return { results: [], faults: ["This is too much for a page. Use hani-catalog score."] };
  }
  return readRows(text, deals, names);
}

/** What each party has with no deal: its reserved value, or else its worst utility. */
function fallbacks(deals) {
  return deals.parties.map((party) => {
    if (party.reserved !== null && Math.abs(party.reserved) < 1e100) return party.reserved;
    const worths = (issue) => party.scores[issue].map((score) => party.weights[issue] * score);
    const worstDeal = deals.issues.map((_, issue) => worths(issue).indexOf(Math.min(...worths(issue))));
    const sums = (deals.subset ?? [worstDeal]).map((deal) => deals.sum(party, deal));
    return Math.min(...sums, party.cap ?? Infinity);
  });
}

function layersOf(results, deals) {
  const agreed = results.filter((result) => result.deal);
  const failed = results.length - agreed.length;
  const layers = [];
  if (agreed.length) {
    layers.push({
      name: `Pasted deals (${agreed.length})`,
      utilities: agreed.map((result) => deals.utilities(result.deal)),
      labels: results.length <= MOST_LABELLED ? agreed.map((result) => result.name) : [],
      colour: DEAL_COLOUR,
    });
  }
  if (failed) layers.push({ name: `No deal (${failed})`, utilities: [fallbacks(deals)], colour: NO_DEAL_COLOUR });
  return layers;
}

function faultList(faults) {
  return element("ul", { className: "hc-faults" }, ...faults.map((fault) => element("li", {}, fault)));
}

function summary(results) {
  if (!results.length) return "";
  const agreed = results.filter((result) => result.deal).length;
  const rest = results.length > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
  return element("p", {}, `${agreed} of ${results.length} reached a deal. They are on the plot.${rest}`);
}

function table(results, deals) {
  const standing = new Standing(deals, deals.everyone);
  const noDeal = fallbacks(deals);
  const parties = deals.parties.map((party) => heading(party.name, "col", "n"));
  const head = row(heading("Result", "col"), ...parties, heading("Standing", "col"));
  const rows = results.slice(0, MOST_LISTED).map(({ name, deal }) => {
    const utilities = deal ? deals.utilities(deal) : noDeal;
    const figures = utilities.map((utility) => cell(figure(utility), "n"));
    return row(heading(deal ? link(name, deal) : name, "row"), ...figures, cell(verdict(deal, deals, standing)));
  });
  const body = element("table", { className: "hc-table" }, element("thead", {}, head), element("tbody", {}, ...rows));
  return element("div", { className: "hc-scroll", tabIndex: 0, role: "group", ariaLabel: "Pasted results" }, body);
}

function verdict(deal, deals, standing) {
  if (!deal) return "No deal";
  if (deals.verdicts(deal, 0).includes("worse")) return "Worse for someone than no deal";
  const better = standing.improvement(deal);
  if (better) return link("A better deal exists", better);
  return deals.wholeFrontier ? "On the frontier" : "No better deal was found";
}

/** A link that loads a deal in the builder. */
function link(text, deal) {
  const anchor = element("a", { href: `?deal=${code(deal)}#utility-space` }, text);
  anchor.dataset.deal = code(deal);
  return anchor;
}
