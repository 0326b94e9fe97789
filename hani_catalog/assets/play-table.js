import { code, compare } from "./deals.js";
import { element, heading, row } from "./dom.js";
import { _, gettextNodes, paragraph } from "./language.js";
import { control } from "./offer-form.js";
import { amount, barCell, barsFor, scaled, shown, shownDifference } from "./play-bars.js";

const MOST_BUTTONS = 12;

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
    parts.speaker.textContent = _("Offer from {name}", { name: game.them.name });
    parts.theirs.className = `theirs panel ${game.them.colour}`;
    parts.yours.className = `yours panel ${game.you.colour}`;
  }

  aim() {
    const { worst, best, bias, cap, reserved } = this.game.you;
    const ends = { worst: shown(worst), best: amount(this.deals, best) };
    const sentences = [_("Get as much as you can: a deal gives you from {worst} to {best}.", ends)];
    if (bias) sentences.push(_("Every total starts from {points}.", { points: shown(bias) }));
    if (cap !== null) sentences.push(_("A total above {points} counts as {points}.", { points: shown(cap) }));
    if (reserved !== null) sentences.push(_("With no deal you get {points}.", { points: shown(reserved) }));
    return paragraph(sentences);
  }

  choose(issue, value) {
    this.draft = this.deals.nearestOutcome(this.draft.with(issue, value), [issue]);
    this.onDraft();
    this.showDraft();
  }

  show() {
    const { parts, game, deals } = this;
    parts.round.textContent = _("Round {round} of {rounds}", { round: game.round + 1, rounds: deals.rounds });
    const ticks = Array.from({ length: deals.rounds }, (_tick, round) => {
      return element("i", { className: round <= game.round ? "gone" : "" });
    });
    parts.clock.replaceChildren(...ticks);
    parts.reply.textContent = this.reply();
    parts.terms.replaceChildren(...deals.issues.map((_issue, issue) => this.term(issue)));
    parts.theirWorth.replaceChildren(...this.worthInWords(game.theirOffer));
    parts.send.textContent = game.isLastRound ? _("Send final offer") : _("Send offer");
    const fallback = amount(deals, game.discountedUtilities[game.side]);
    parts.fallback.textContent = _("No deal now gives you {amount}.", { amount: fallback });
    this.showHistory();
    this.showDraft();
  }

  /** What has just happened, told from the player's own numbers. */
  reply() {
    const { game } = this;
    if (game.round === 0) return _("This is their opening offer.");
    const hasComeRound = code(game.theirOffer) === code(game.yourOffers.at(-1));
    const sentences = hasComeRound
      ? [_("They hesitated for a round, and now offer you your own terms.")]
      : [_("They turned you down."), this.change()];
    if (game.isLastRound) sentences.push(_("Last round: if they refuse your next offer, there is no deal."));
    return paragraph(sentences);
  }

  /** How their offer's worth now compares with their last one's a round ago, as the table of offers shows them. */
  change() {
    const { game } = this;
    const earlier = game.theirOffers.at(-2);
    const [before, after] = [game.worth(earlier, game.round - 1), game.worth(game.theirOffer)];
    const inWorth = compare(game.you, after, before);
    const inTerms = compare(game.you, game.worth(game.theirOffer, 0), game.worth(earlier, 0));
    const values = { amount: amount(this.deals, shownDifference(after, before)) };

    if (code(earlier) === code(game.theirOffer)) {
      if (inWorth !== "worse") return _("They stand by their terms.");
      return _("They stand by their terms, which delay has made {amount} worse for you.", values);
    }
    if (inWorth === "better") return _("Their new offer is {amount} better for you.", values);
    if (inWorth === "equal") return _("Their new offer is worth the same to you.");
    if (inTerms !== "better") return _("Their new offer is {amount} worse for you.", values);
    return _("They gave some ground, but delay cost you more: their new offer is {amount} worse for you.", values);
  }

  term(issue) {
    const { name, labels } = this.deals.issues[issue];
    const value = this.game.theirOffer[issue];
    const earlier = this.game.theirOffers.at(-2)?.[issue] ?? value;
    const meaning = element("dd", {}, labels[value]);
    if (earlier !== value) meaning.append(" ", element("small", {}, _("was {option}", { option: labels[earlier] })));
    return element("div", { className: earlier === value ? "" : "changed" }, element("dt", {}, name), meaning);
  }

  worthInWords(deal) {
    const { game, deals } = this;
    const worth = game.worth(deal);
    const undiscounted = game.worth(deal, 0);
    const values = { amount: element("b", {}, amount(deals, worth)), before: shown(undiscounted) };
    const pieces =
      shown(undiscounted) === shown(worth)
        ? gettextNodes("{amount} for you", values)
        : gettextNodes("{amount} for you ({before} before delay)", values);
    if (game.you.reserved === null) return pieces;

    const verdict = deals.verdicts(deal, game.round)[game.side];
    const words = {
      better: _("Better than walking away"),
      equal: _("The same as walking away"),
      worse: _("Worse than walking away"),
    };
    return [...pieces, " ", element("span", { className: `against-leaving ${verdict}` }, words[verdict])];
  }

  showDraft() {
    const { parts, game, draft } = this;
    this.choices.forEach((choices, issue) => {
      choices.show(draft[issue], game.theirOffer[issue]);
    });
    parts.yourWorth.replaceChildren(...this.worthInWords(draft));

    const { low, high } = barsFor(game.you);
    const marks = [scaled("fill", game.worth(draft), low, high), scaled("pin", game.worth(game.theirOffer), low, high)];
    if (game.you.reserved !== null) {
      const limit = scaled("limit", game.discountedUtilities[game.side], low, high);
      limit.dataset.label = _("No deal");
      marks.push(limit);
    }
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

/**
 * The controls for one issue of the player's offer, which double as the player's table of points.
 *
 * Returns the `node`, and `show(chosen, theirs)`, which takes the values in the two sides' offers.
 */
function issueChoices({ deals, party, position, about, onChoice }) {
  const issue = deals.issues[position];
  const values = issue.labels.map((label, value) => ({
    label,
    points: shown(party.weights[position] * party.scores[position][value]),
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
    const pin = element("span", { className: "pin", role: "img", ariaLabel: _("Their offer") });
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
  const labels = values.map(({ label, points }) => _("{option} (worth {points})", { option: label, points }));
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
    theirLabel.textContent = _("They offer {option}", { option: labels[theirs] });
  };
  return { node: element("div", {}, line, note), show };
}

/** A finger cannot move a long slider by one value. */
function nudge(issue, slider, steps) {
  const values = { issue: issue.name };
  const [sign, ariaLabel] = steps < 0 ? ["−", _("Lower {issue}", values)] : ["+", _("Raise {issue}", values)];
  const button = element("button", { type: "button", ariaLabel, tabIndex: -1 }, sign);
  button.onclick = () => {
    slider.stepUp(steps);
    slider.dispatchEvent(new Event("input"));
  };
  return button;
}
