import { figure } from "./deals.js";
import { element } from "./dom.js";
import { control } from "./offer-form.js";

const MOST_BUTTONS = 12;

/**
 * The controls for one issue of the player's offer, which double as the player's table of points.
 *
 * Returns the `node`, and `show(chosen, theirs)`, which takes the values in the two sides' offers.
 */
export function issueChoices({ deals, party, position, about, onChoice }) {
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
