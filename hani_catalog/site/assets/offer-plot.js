import { fetched } from "./dom.js";

const REACH = 18;

/** Adds a moving point, clicks and a change of pair to a plot that was drawn when the site was built. */
export class Plot {
  constructor(holder) {
    this.holder = holder;
  }

  get svg() {
    return this.holder.querySelector("svg");
  }

  get parties() {
    return this.svg.dataset.parties.split(" ").map(Number);
  }

  /** Where the parties' utilities fall, kept within the axes. */
  place(utilities) {
    const { x, y } = this.svg.dataset;
    return [x, y].map((axis, side) => {
      const [low, high, start, end] = axis.split(" ").map(Number);
      const share = (utilities[this.parties[side]] - low) / (high - low);
      return start + Math.min(Math.max(share, 0), 1) * (end - start);
    });
  }

  mark(utilities) {
    let point = this.svg.querySelector(".current");
    if (!point) {
      point = this.svg.appendChild(document.createElementNS(this.svg.namespaceURI, "circle"));
      point.setAttribute("class", "current");
      point.setAttribute("r", 7);
    }
    const [x, y] = this.place(utilities);
    point.setAttribute("cx", x);
    point.setAttribute("cy", y);
  }

  /** The drawn deal nearest the pointer, if one is within reach. */
  dealAt(event, deals) {
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    let nearest = { distance: REACH, deal: null };
    for (const deal of this.svg.dataset.deals.split(" ").map((text) => deals.parse(text))) {
      const [x, y] = deal ? this.place(deals.utilities(deal)) : [];
      const distance = Math.hypot(x - pointer.x, y - pointer.y);
      if (distance < nearest.distance) nearest = { distance, deal };
    }
    return nearest.deal;
  }

  async show(file) {
    this.wanted = file;
    const text = await (await fetched(file)).text();
    if (this.wanted !== file) return;
    this.holder.replaceChildren(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  }
}
