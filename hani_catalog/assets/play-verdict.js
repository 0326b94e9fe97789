import { compare, least } from "./deals.js";
import { Standing } from "./offer-standing.js";
import { amount } from "./play-bars.js";

/** How a finished game ended, in a few words. */
export function headline(game) {
  const round = game.round + 1;
  return {
    "you accepted": `Deal! You accepted in round ${round}`,
    "they accepted": `Deal! They accepted in round ${round}`,
    "you left": `No deal: you walked away in round ${round}`,
    "they left": `No deal: they walked away in round ${round}`,
    deadline: "No deal: time ran out",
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
  if (game.ending === "they left") sentences.push("No deal was as good for them as walking away by then.");
  if (isLoss) sentences.push("You agreed to less than walking away would have given you.");
  sentences.push(better ? missedGains(game, better) : nothingBetter(game));
  return sentences.join(" ").trim();
}

/** A sentence on the most that the player could have had in the round of the deal, if that is more. */
export function unclaimed(game) {
  if (!game.deal) return "";
  const acceptable = game.deals.frontier.filter((deal) => game.opponent.accepts(deal, game.round));
  const richest = least(acceptable, (deal) => [-game.worth(deal)]);
  if (!richest || compare(game.you, game.worth(richest), game.worth(game.deal)) !== "better") return "";
  return `In that round they would also have accepted a deal worth ${amount(game.deals, game.worth(richest))} to you.`;
}

function missedGains(game, better) {
  const { deals } = game;
  const utilities = deals.utilities(better);
  const [yours, theirs] = [game.side, game.otherSide].map((side) => {
    const isEqual = compare(deals.parties[side], utilities[side], game.utilities[side]) === "equal";
    return isEqual ? "the same" : `${amount(deals, utilities[side] - game.utilities[side])} more`;
  });
  const opening = game.deal ? "You left something on the table. Another deal" : "There was a deal to be had. One";
  const timing = deals.parties.some((party) => party.overTime) ? ", before the cost of delay" : "";
  return `${opening} would have given you ${yours} and them ${theirs}${timing}.`;
}

function nothingBetter(game) {
  const { deals } = game;
  if (deals.hasDeal === false) return "No deal here is acceptable to both sides, so walking away was the right result.";
  if (deals.hasDeal === null) return "No deal that is acceptable to both sides was found, though not all were tried.";
  // The frontier holds only acceptable deals, so it cannot show that an unacceptable one is efficient.
  if (game.deal && deals.verdicts(game.deal, 0).includes("worse")) return "";
  if (!deals.wholeFrontier)
    return "No deal in this page’s sample of the frontier is better for one and as good for the other.";
  if (!game.deal) return "There was no deal that gave either of you more without giving the other less.";
  return "Your deal is on the frontier: no other gives either of you more without giving the other less.";
}
