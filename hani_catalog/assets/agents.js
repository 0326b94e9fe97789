/** "How agents fare": draws a chosen negotiation's offers on the utility space, and over time. */

import { element, fetched, partsOf } from "./dom.js";
import { Plot } from "./plot.js";

class AgentsSection extends HTMLElement {
  connectedCallback() {
    if (!this.dataset.offers) return;
    this.parts = partsOf(this);
    // The offers outweigh the page, so they wait until the reader comes near.
    this.observer = new IntersectionObserver((entries) => this.approached(entries), { rootMargin: "400px" });
    this.observer.observe(this);
  }

  disconnectedCallback() {
    this.observer?.disconnect();
  }

  async approached(entries) {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.observer.disconnect();
    try {
      const response = await fetched(this.dataset.offers);
      this.record = await response.json();
    } catch {
      this.append(element("p", { className: "hc-note" }, "The offers could not be loaded."));
      return;
    }
    this.timeline = plotIn(this.parts.timeline, this.record.timeline);
    this.buttons = [...this.querySelectorAll("td[data-games]")].map((cell) => this.buttonIn(cell));
    this.parts.choice.addEventListener("change", () => this.show(this.parts.choice.value));
    this.parts.viewer.hidden = false;
    this.show(this.parts.choice.value);
  }

  buttonIn(cell) {
    const games = cell.dataset.games.split(" ");
    const button = element("button", { type: "button", className: "hc-pairing" }, cell.textContent);
    button.title = this.parts.choice.options[games[0]].text;
    button.addEventListener("click", () => this.show(games[0]));
    cell.replaceChildren(button);
    return { button, games };
  }

  show(number) {
    const game = this.record.games[number];
    const group = this.record.groups[game.group];
    // Each group of a pool has a utility space of its own.
    if (group !== this.group) this.space = plotIn(this.parts.space, group.space);
    this.group = group;
    this.parts.choice.value = number;
    this.parts.ending.textContent = game.ending;
    for (const { button, games } of this.buttons) button.ariaPressed = games.includes(number);
    this.space.draw(this.spaceLayers(game));
    this.timeline.draw(this.timelineLayers(game));
  }

  spaceLayers({ tracks, deal }) {
    const layers = tracks.map(({ name, offers }) => {
      const utilities = offers.map((row) => this.group.utilities[row]);
      return { name, utilities, joined: true };
    });
    if (deal) layers.push({ name: "The deal", utilities: [deal.utilities], labels: ["Deal"] });
    return layers;
  }

  timelineLayers({ tracks, deal }) {
    const layers = tracks.map(({ name, steps, offers }, party) => {
      const points = offers.map((row, turn) => [steps[turn], this.worth(this.group.utilities[row], party)]);
      return { name, utilities: points, joined: true };
    });
    if (deal) {
      const points = tracks.map((_, party) => [deal.step, this.worth(deal.utilities, party)]);
      layers.push({ name: "The deal, to each party", utilities: points });
    }
    return layers;
  }

  /** A party's utility, from 0 at its worst to 100 at its best. */
  worth(utilities, party) {
    const [worst, best] = this.group.ranges[party];
    if (best === worst) return 100;
    return (100 * (utilities[party] - worst)) / (best - worst);
  }
}

/** The SVG was written, and its words escaped, when the site was built. */
function plotIn(holder, source) {
  const drawing = new DOMParser().parseFromString(source, "image/svg+xml");
  holder.replaceChildren(drawing.documentElement);
  return new Plot(holder.firstElementChild);
}

if (!customElements.get("hani-agents")) customElements.define("hani-agents", AgentsSection);
