import { code, compare, least } from "./deals.js";
import { cell, element, heading, row } from "./dom.js";
import { _, localNumber, paragraph } from "./language.js";
import { Standing } from "./offer-standing.js";
import { amount, barCell, barsFor, shown, shownDifference } from "./play-bars.js";
import { Plot, shape } from "./plot.js";

const PERCENT = new Intl.NumberFormat("en", { style: "percent" });
// Numbers among plot.js's colours.
const [VERMILION, GREEN, PINK, GREY] = [0, 1, 2, 5];

/** Reveal the other side of a finished game. `theirBrief` is the content of the other side's brief. */
export function showDebrief(parts, game, theirBrief) {
  const better = betterDeal(game);
  parts.headline.textContent = headline(game);
  parts.scores.replaceChildren(scoreCard(game, game.side), scoreCard(game, game.otherSide));
  parts.verdict.textContent = verdict(game, better);
  parts.claim.textContent = unclaimed(game);
  parts.comparison.hidden = !(game.deal || better);
  parts.comparison.replaceChildren(comparison(game, better));
  parts.plot.replaceChildren(plotOf(game, better, parts.blankPlot));
  parts.theirBrief.replaceChildren(element("blockquote", {}, theirBrief.querySelector("div")));
  parts.stakes.replaceChildren(...stakeRows(game));
  parts.demands.replaceChildren(...demandRows(game));
}

function scoreCard(game, side) {
  const party = game.deals.parties[side];
  const utility = game.utilities[side];
  const discounted = game.discountedUtilities[side];
  const share = advantage(party, utility);
  const notes = [];
  if (shown(discounted) !== shown(utility)) {
    notes.push(_("Before the cost of delay: {points}", { points: shown(utility) }));
  }
  if (game.deal && party.reserved !== null) notes.push(_("No deal: {points}", { points: shown(party.reserved) }));
  notes.push(_("Best possible: {points}", { points: shown(party.best) }));
  if (game.deal && share !== null && share >= 0) {
    const values = { share: localNumber(PERCENT.format(share)) };
    if (party.overTime) notes.push(_("Won {share} of the possible gain, before delay", values));
    else notes.push(_("Won {share} of the possible gain", values));
  }
  const { name } = party;
  return element(
    "div",
    { className: party.colour },
    element("span", {}, side === game.side ? _("{name} (you)", { name }) : _("{name} (them)", { name })),
    element("b", {}, amount(game.deals, discounted)),
    ...notes.map((note) => element("small", {}, note)),
  );
}

/** The terms of the deal, of a better one and of the Nash deal, side by side. */
function comparison(game, better) {
  const { deals } = game;
  const notable = [
    { title: _("Your deal"), deal: game.deal },
    { title: _("A better deal"), deal: better },
    { title: deals.nashIsEstimated ? _("The Nash deal (estimated)") : _("The Nash deal"), deal: deals.nash },
  ].filter(({ deal }) => deal);
  // The Nash deal is often one of the others, and then shares its column.
  const columns = [];
  for (const { title, deal } of notable) {
    const same = columns.find((column) => code(column.deal) === code(deal));
    if (same) same.note = `= ${title}`;
    else columns.push({ title, deal });
  }
  const terms = deals.issues.map(({ name, labels }, issue) => {
    const cells = columns.map(({ deal }) => {
      const differs = game.deal && deal[issue] !== game.deal[issue];
      return cell(differs ? element("mark", {}, labels[deal[issue]]) : labels[deal[issue]]);
    });
    return row(heading(name, "row"), ...cells);
  });
  const totals = [game.side, game.otherSide].map((side) => {
    const cells = columns.map(({ deal }) => cell(shown(deals.utilities(deal)[side])));
    return row(heading(side === game.side ? _("For you") : _("For them"), "row"), ...cells);
  });
  const caption = element(
    "caption",
    {},
    deals.parties.some((party) => party.overTime) ? _("Before the cost of delay") : "",
  );
  const titles = row(heading(_("Issue"), "col"), ...columns.map(columnHeading));
  const sections = [element("thead", {}, titles), element("tbody", {}, ...terms), element("tfoot", {}, ...totals)];
  return element("table", {}, caption, ...sections);
}

function columnHeading({ title, note }) {
  const node = heading(title, "col");
  if (note) node.append(element("small", {}, note));
  return node;
}

function plotOf(game, better, template) {
  const plot = new Plot(document.importNode(template.content.firstElementChild, true));
  // A pool's plot numbers its two parties among all the profiles, and a game knows only those two.
  plot.parties = [0, 1];
  const valued = (offers) => offers.map((deal) => game.deals.utilities(deal));
  const layers = [
    { name: _("Your offers"), utilities: valued(game.yourOffers), joined: true, colour: PINK },
    { name: _("Their offers"), utilities: valued(game.theirOffers), joined: true, colour: GREY },
    { name: _("A better deal"), utilities: valued(better ? [better] : []), colour: GREEN },
    { name: game.deal ? _("Your deal") : _("No deal"), utilities: [game.utilities], colour: VERMILION },
  ];
  plot.draw(layers.filter(({ utilities }) => utilities.length));
  const [[cx, cy]] = plot.places(game.utilities);
  plot.svg.append(shape("circle", { class: "current", cx, cy, r: 8 }));
  return plot.svg;
}

function stakeRows(game) {
  const columns = [game.you, game.them].map((party) => {
    const stakes = party.scores.map((scores, issue) => Math.abs(party.weights[issue]) * spread(scores));
    return { stakes, bars: { low: 0, high: Math.max(...stakes), colour: party.colour } };
  });
  return game.deals.issues.map(({ name }, issue) => {
    return row(heading(name, "row"), ...columns.map(({ stakes, bars }) => barCell(stakes[issue], bars)));
  });
}

function spread(numbers) {
  const ascending = Float64Array.from(numbers).sort();
  return ascending.at(-1) - ascending[0];
}

function hasWholeTotals({ weights, scores, bias }) {
  return [bias, ...weights, ...scores.flat()].every(Number.isInteger);
}

/** Every round's demand, so that the player also sees what waiting would have brought. */
function demandRows(game) {
  const theirBars = barsFor(game.them);
  const yourBars = { ...theirBars, colour: game.you.colour };
  const isInWholePoints = game.deals.inPoints && hasWholeTotals(game.them);
  return game.opponent.demands.map((demand, round) => {
    const yours = game.yourOffers[round];
    const given = yours && game.deals.utilities(yours)[game.otherSide];
    // Among whole points, the least that meets a demand of 816.667 is 817.
    const least = isInWholePoints ? Math.ceil(Number(demand.toFixed(6))) : demand;
    const line = row(heading(round + 1, "row"), barCell(least, theirBars), barCell(given, yourBars));
    line.classList.toggle("unplayed", round > game.round);
    return line;
  });
}

/** How a finished game ended, in a few words. */
function headline(game) {
  const values = { round: game.round + 1 };
  return {
    "you accepted": _("Deal! You accepted in round {round}", values),
    "they accepted": _("Deal! They accepted in round {round}", values),
    "you left": _("No deal: you walked away in round {round}", values),
    "they left": _("No deal: they walked away in round {round}", values),
    deadline: _("No deal: time ran out"),
  }[game.ending];
}

/** The frontier deal that `score` calls better than a game's result, or undefined. */
export function betterDeal(game) {
  return new Standing(game.deals, game.deals.everyone).improvementOn(game.utilities);
}

/** A party's share of what it could have gained over no deal, or null if it could gain nothing. */
export function advantage(party, utility) {
  if (compare(party, party.best, party.fallback) !== "better") return null;
  if (compare(party, utility, party.fallback) === "equal") return 0;
  return (utility - party.fallback) / (party.best - party.fallback);
}

/** How a game's result stands against the frontier, in sentences. */
export function verdict(game, better) {
  const sentences = [];
  const isLoss = game.deal && game.deals.verdicts(game.deal, game.round)[game.side] === "worse";
  if (game.ending === "they left") sentences.push(_("No deal was as good for them as walking away by then."));
  if (isLoss) sentences.push(_("You agreed to less than walking away would have given you."));
  sentences.push(better ? missedGains(game, better) : nothingBetter(game));
  return paragraph(sentences);
}

/** A sentence on the most that the player could have had in the round of the deal, if that is more. */
function unclaimed(game) {
  if (!game.deal) return "";
  const acceptable = game.deals.frontier.filter((deal) => game.opponent.accepts(deal, game.round));
  const richest = least(acceptable, (deal) => [-game.worth(deal)]);
  if (!richest || compare(game.you, game.worth(richest), game.worth(game.deal)) !== "better") return "";
  const values = { amount: amount(game.deals, game.worth(richest)) };
  return _("In that round they would also have accepted a deal worth {amount} to you.", values);
}

function missedGains(game, better) {
  const { deals } = game;
  const utilities = deals.utilities(better);
  const [yours, theirs] = [game.side, game.otherSide].map((side) => {
    const isEqual = compare(deals.parties[side], utilities[side], game.utilities[side]) === "equal";
    return isEqual ? null : amount(deals, shownDifference(utilities[side], game.utilities[side]));
  });
  let gains = _("One deal would have given you {yours} more and them {theirs} more.", { yours, theirs });
  if (!yours) gains = _("One deal would have given you the same and them {theirs} more.", { theirs });
  if (!theirs) gains = _("One deal would have given you {yours} more and them the same.", { yours });
  const sentences = [game.deal ? _("You left something on the table.") : _("There was a deal to be had."), gains];
  if (deals.parties.some((party) => party.overTime)) sentences.push(_("That is before the cost of delay."));
  return paragraph(sentences);
}

function nothingBetter(game) {
  const { deals } = game;
  if (deals.hasDeal === false) {
    return _("No deal here is acceptable to both sides, so walking away was the right result.");
  }
  if (deals.hasDeal === null) {
    return _("No deal that is acceptable to both sides was found, though not all were tried.");
  }
  // The frontier holds only acceptable deals, so it cannot show that an unacceptable one is efficient.
  if (game.deal && deals.verdicts(game.deal, 0).includes("worse")) return "";
  if (!deals.wholeFrontier) {
    return _("Of the deals that this page checked, none is better for one of you and as good for the other.");
  }
  if (!game.deal) return _("There was no deal that gave either of you more without giving the other less.");
  return _("Your deal is on the frontier: no other gives either of you more without giving the other less.");
}
