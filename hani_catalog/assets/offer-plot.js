import { least } from "./deals.js";
import { element } from "./dom.js";
import { lineThrough, Plot, shape } from "./plot.js";
import { advance } from "./plot-in-time.js";

const REACH = 14;

/** The page's own plot, with the reader's deal on it. `deals` is null where there is no builder. */
export class OfferPlot {
  constructor(holder, deals) {
    this.holder = holder;
    this.deals = deals;
  }

  /** Show a copy of a plot as it stands at a moment. */
  show(svg, { deal, moment }) {
    this.moment = moment;
    this.plot = new Plot(svg.cloneNode(true));
    if (moment) advance(this.plot, this.deals, moment);
    if (deal && this.deals.exists(deal)) this.mark(this.placesOf(deal));
    this.holder.replaceChildren(this.plot.svg);
  }

  worth(utilities) {
    return this.moment ? this.deals.worthAt(utilities, this.moment) : utilities;
  }

  placesOf(deal) {
    return this.plot.places(this.worth(this.deals.utilities(deal)));
  }

  mark(places) {
    const { svg } = this.plot;
    if (places.length > 1) svg.append(shape("path", { class: "current", d: lineThrough(places) }));
    for (const [cx, cy] of places) svg.append(shape("circle", { class: "current", cx, cy, r: 5.5 }));
  }

  /** The drawn deal nearest the pointer, if one is within reach. */
  dealAt(event) {
    const { svg } = this.plot;
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distanceTo = (deal) => {
      const distances = this.placesOf(deal).map(([x, y]) => Math.hypot(x - pointer.x, y - pointer.y));
      return Math.min(...distances);
    };
    const drawn = svg.dataset.deals.split(" ").map((text) => this.deals.parse(text));
    const near = drawn.filter((deal) => deal && distanceTo(deal) < REACH);
    return least(near, (deal) => [distanceTo(deal)]);
  }

  /** Download the plot as it is shown, but without the reader's deal and what only scripts need. */
  save(name) {
    const svg = this.plot.svg.cloneNode(true);
    for (const mark of svg.querySelectorAll(".current")) mark.remove();
    for (const key of Object.keys(svg.dataset)) delete svg.dataset[key];
    const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
    const href = URL.createObjectURL(file);
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
}
