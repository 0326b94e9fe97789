/** The index's map: one stop for the Tab key, arrows between its dots, and a list where dots cover one another. */

import { element } from "./dom.js";

const DOT_WIDTH = 10;
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, Home: -Infinity, End: Infinity };

export class ScenarioMap {
  constructor({ map, caption, heap }, items) {
    this.map = map;
    this.caption = caption;
    this.heap = heap;
    this.advice = caption.textContent;
    this.items = items.filter((item) => item.dot);
    this.items.sort((first, second) => first.size - second.size || first.opposition - second.opposition);
    this.byDot = new Map(this.items.map((item) => [item.dot, item]));
    for (const { dot } of this.items) dot.tabIndex = -1;

    map.onkeydown = (event) => this.step(event);
    map.onclick = (event) => this.open(event);
    map.onmouseover = ({ target }) => this.describe(target);
    map.addEventListener("focusin", ({ target }) => this.describe(target));
    caption.hidden = this.items.length === 0;
  }

  /** `matching` is a set of items, and `ticked` a set of ids. */
  draw(matching, ticked) {
    for (const item of this.items) {
      let look = ticked.has(item.id) ? "picked" : "";
      if (!matching.has(item)) look = "out";
      if (item.dot.className !== look) item.dot.className = look;
    }
    this.shown = this.items.filter((item) => matching.has(item));
    if (!matching.has(this.stop)) this.stopAt(this.shown[0]);
    this.heap.hidden = true;
  }

  stopAt(item) {
    if (this.stop) this.stop.dot.tabIndex = -1;
    if (item) item.dot.tabIndex = 0;
    this.stop = item;
  }

  step(event) {
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    if (hasModifier || !(event.key in STEPS)) return;
    event.preventDefault();
    const wanted = this.shown.indexOf(this.byDot.get(event.target)) + STEPS[event.key];
    const position = Math.max(0, Math.min(wanted, this.shown.length - 1));
    this.stopAt(this.shown[position]);
    this.stop.dot.focus();
  }

  /** The items whose dots are at least partly under this one's, or over it, and the item itself. */
  around(item) {
    const { width, height } = this.map.getBoundingClientRect();
    const gap = (other, side) =>
      (Number.parseFloat(other.dot.style[side]) - Number.parseFloat(item.dot.style[side])) / 100;
    return this.shown.filter((other) => Math.hypot(gap(other, "left") * width, gap(other, "top") * height) < DOT_WIDTH);
  }

  describe(dot) {
    const item = this.byDot.get(dot);
    if (!item) {
      this.caption.textContent = this.advice;
      return;
    }
    const others = this.around(item).length - 1;
    this.caption.textContent = others ? `${item.name}, and ${others} more here` : item.name;
  }

  /** A click on overlapping dots lists them. The keyboard always means one dot, so Enter follows its link. */
  open(event) {
    const item = this.byDot.get(event.target);
    const isByKeyboard = event.detail === 0;
    const heap = item && !isByKeyboard ? this.around(item) : [];
    this.heap.hidden = heap.length < 2;
    if (this.heap.hidden) return;
    event.preventDefault();
    // The theme's instant navigation would follow the link all the same.
    event.stopPropagation();
    const links = heap.map(({ dot, name }) => element("a", { href: dot.href }, name));
    this.heap.replaceChildren(...links.map((link) => element("li", {}, link)));
    this.heap.scrollIntoView({ block: "nearest" });
  }
}
