import { code, compare, figure } from "./deals.js";
import { element, heading, row } from "./dom.js";
import { control } from "./offer-form.js";
import { amount, barCell, barsFor, scaled } from "./play-bars.js";

const AGAINST_LEAVING = {
  better: "better than walking away",
  equal: "the same as walking away",
  worse: "worse than walking away",
};

/** The stage on which offers are exchanged. It shows nothing of the other side's tables. */
export class Table {
  /** `brief` is the content of the player's brief, and `onDraft` gets each change to the player's offer. */
  constructor(parts, game, { brief, draft, onDraft }) {
    Object.assign(this, { parts, game, deals: game.deals, draft, onDraft });
    const abouts = [...brief.querySelectorAll("[data-about-issue]")];
    this.choices = abouts.map((about, position) => {
      const onChoice = (value) => this.choose(position, value);
      return issueChoices({ deals: game.deals, party: game.you, position, about, onChoice });
    });
    brief.querySelector("[data-aim]").textContent = this.aim();
    parts.brief.replaceChildren(brief);
    parts.brief.open = true;
    parts.issues.replaceChildren(...this.choices.map(({ node }) => node));
    parts.speaker.textContent = `Offer from ${game.them.name}`;
    parts.theirs.className = `theirs panel ${game.them.colour}`;
    parts.yours.className = `yours panel ${game.you.colour}`;
  }

  aim() {
    const { worst, best, bias, cap, reserved } = this.game.you;
    const sentences = [
      `Get as much as you can: a deal gives you from ${figure(worst)} to ${amount(this.deals, best)}.`,
    ];
    if (bias) sentences.push(`Every total starts from ${figure(bias)}.`);
    if (cap !== null) sentences.push(`A total above ${figure(cap)} counts as ${figure(cap)}.`);
    if (reserved !== null) sentences.push(`With no deal you get ${figure(reserved)}.`);
    return sentences.join(" ");
  }

  choose(issue, value) {
    this.draft = this.deals.nearestOutcome(this.draft.with(issue, value), [issue]);
    this.onDraft();
    this.showDraft();
  }

  show() {
    const { parts, game, deals } = this;
    parts.round.textContent = `Round ${game.round + 1} of ${deals.rounds}`;
    const ticks = Array.from({ length: deals.rounds }, (_, round) => {
      return element("i", { className: round <= game.round ? "gone" : "" });
    });
    parts.clock.replaceChildren(...ticks);
    parts.reply.textContent = this.reply();
    parts.terms.replaceChildren(...deals.issues.map((_, issue) => this.term(issue)));
    parts.theirWorth.replaceChildren(...this.worthInWords(game.theirOffer));
    parts.send.textContent = game.isLastRound ? "Send final offer" : "Send offer";
    parts.fallback.textContent = `No deal now gives you ${amount(deals, game.discountedUtilities[game.side])}.`;
    this.showHistory();
    this.showDraft();
  }

  /** What has just happened, told from the player's own numbers. */
  reply() {
    const { game, deals } = this;
    const earlier = game.theirOffers.at(-2);
    if (!earlier) return "This is their opening offer.";

    const [before, after] = [earlier, game.theirOffer].map((deal) => deals.utilities(deal)[game.side]);
    const change = compare(game.you, after, before);
    let news = `Their new terms are ${amount(deals, Math.abs(after - before))} ${change} for you.`;
    if (change === "equal") news = "Their new terms are worth the same to you.";
    if (code(earlier) === code(game.theirOffer)) news = "They stand by their terms.";
    const warning = game.isLastRound ? " Last round: if they refuse your next offer, there is no deal." : "";
    const hasComeRound = code(game.theirOffer) === code(game.yourOffers.at(-1));
    if (hasComeRound) return `They hesitated for a round, and now offer you your own terms.${warning}`;
    return `They turned you down. ${news}${warning}`;
  }

  term(issue) {
    const { name, labels } = this.deals.issues[issue];
    const value = this.game.theirOffer[issue];
    const earlier = this.game.theirOffers.at(-2)?.[issue] ?? value;
    const meaning = element("dd", {}, labels[value]);
    if (earlier !== value) meaning.append(" ", element("small", {}, `was ${labels[earlier]}`));
    return element("div", { className: earlier === value ? "" : "changed" }, element("dt", {}, name), meaning);
  }

  worthInWords(deal) {
    const { game, deals } = this;
    const worth = game.worth(deal);
    const pieces = [element("b", {}, amount(deals, worth)), " for you"];
    const undiscounted = game.worth(deal, 0);
    if (figure(undiscounted) !== figure(worth)) pieces.push(` (${figure(undiscounted)} before delay)`);
    if (game.you.reserved !== null) {
      const verdict = deals.verdicts(deal, game.round)[game.side];
      pieces.push(", ", element("span", { className: verdict }, AGAINST_LEAVING[verdict]));
    }
    return pieces;
  }

  showDraft() {
    const { parts, game, draft } = this;
    this.choices.forEach((choices, issue) => {
      choices.show(draft[issue], game.theirOffer[issue]);
    });
    parts.yourWorth.replaceChildren(...this.worthInWords(draft));

    const { low, high } = barsFor(game.you);
    const marks = [scaled("fill", game.worth(draft), low, high), scaled("pin", game.worth(game.theirOffer), low, high)];
    if (game.you.reserved !== null) marks.push(scaled("limit", game.discountedUtilities[game.side], low, high));
    parts.meter.replaceChildren(...marks);
  }

  showHistory() {
    const { game } = this;
    const yourBars = barsFor(game.you);
    const theirBars = { ...yourBars, colour: game.them.colour };
    const rows = game.theirOffers.map((theirs, round) => {
      const yours = game.yourOffers[round];
      return row(
        heading(round + 1, "row"),
        barCell(game.worth(theirs, round), theirBars),
        barCell(yours && game.worth(yours, round), yourBars),
      );
    });
    this.parts.history.replaceChildren(...rows);
  }
}

const MOST_BUTTONS = 12;

/**
 * The controls for one issue of the player's offer, which double as the player's table of points.
 *
 * Returns the `node`, and `show(chosen, theirs)`, which takes the values in the two sides' offers.
 */
function issueChoices({ deals, party, position, about, onChoice }) {
  const issue = deals.issues[position];
  const values = issue.labels.map((label, value) => ({
    label,
    points: figure(party.weights[position] * party.scores[position][value]),
    exists: deals.offers(position, value),
  }));
  const choices =
    values.length > MOST_BUTTONS ? longList(issue, values, onChoice) : buttons(position, values, onChoice);
  const legend = element("legend", {}, element("b", {}, issue.name), " ", about);
  return { node: element("fieldset", { className: "issue" }, legend, choices.node), show: choices.show };
}

function buttons(position, values, onChoice) {
  const options = values.map(({ label, points, exists }, value) => {
    const input = element("input", { type: "radio", name: `issue-${position}`, disabled: !exists });
    input.onchange = () => onChoice(value);
    const pin = element("span", { className: "pin", role: "img", ariaLabel: "their offer" });
    const node = element("label", {}, input, element("span", {}, label), element("b", {}, points), pin);
    return { node, input, pin };
  });
  const show = (chosen, theirs) => {
    options[chosen].input.checked = true;
    options.forEach(({ pin }, value) => {
      pin.hidden = value !== theirs;
    });
  };
  return { node: element("div", { className: "options" }, ...options.map(({ node }) => node)), show };
}

function longList(issue, values, onChoice) {
  const labels = values.map(({ label, points }) => `${label} (worth ${points})`);
  const canSlide = issue.isOrdered && values.every(({ exists }) => exists);
  const { input, set, label } = control({ name: issue.name, labels, slider: canSlide }, onChoice);
  for (const option of input.options ?? []) option.disabled = !values[option.index].exists;
  // The legend names the issue already.
  label.firstChild.firstChild.remove();

  const theirLabel = element("span");
  const note = element("p", { className: "note" }, element("span", { className: "pin" }), " ", theirLabel);
  const line = element("div", { className: "long" }, label);
  if (canSlide) line.append(nudge(issue, input, -1), nudge(issue, input, 1));
  const show = (chosen, theirs) => {
    set(chosen);
    theirLabel.textContent = `They offer ${labels[theirs]}`;
  };
  return { node: element("div", {}, line, note), show };
}

/** A finger cannot move a long slider by one value. */
function nudge(issue, slider, steps) {
  const [sign, word] = steps < 0 ? ["−", "Lower"] : ["+", "Raise"];
  const button = element("button", { type: "button", ariaLabel: `${word} ${issue.name}`, tabIndex: -1 }, sign);
  button.onclick = () => {
    slider.stepUp(steps);
    slider.dispatchEvent(new Event("input"));
  };
  return button;
}
