/** The controls for ticking those that differ most. varied.js does the choosing, as `hani-catalog select` does. */

import { element } from "./dom.js";
import { choose, DEFAULT_FIGURES, FIGURES, SKIPPED } from "./varied.js";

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
export function wireDiffering({ diverse, by, keep, even }, candidates, onChosen) {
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
