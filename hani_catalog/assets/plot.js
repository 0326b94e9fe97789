/**
 * Draws on a utility-space plot that was made when the site was built.
 *
 * Utilities are always given for every one of the scenario's parties; the plot takes those that it shows.
 */

// The same as in charts/paper.py. The looks are attributes, so that a saved plot keeps them.
const LEGEND_LINE = 20;
const LEGEND_WIDTH = 364;
const WIDE_LETTER = /[\u2e80-\u9fff\uac00-\ud7af\uff01-\uff60]/g;
const LAYER_COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b7480"];
const SPOTS = { "stroke-width": 7, "stroke-linecap": "round", opacity: 0.8 };
const TRAIL = { "stroke-width": 1.2, "stroke-linejoin": "round", opacity: 0.8 };

/** Maps the numbers from `low` to `high` onto the pixels from `start` to `end`. */
export class Axis {
  constructor(low, high, start, end) {
    Object.assign(this, { low, high, start, end });
  }

  static parse(text) {
    return new Axis(...text.split(" ").map(Number));
  }

  holds(value) {
    return this.low <= value && value <= this.high;
  }

  /** The pixel for a value, kept within the axis. */
  at(value) {
    const share = (value - this.low) / (this.high - this.low);
    const pixel = this.start + Math.min(Math.max(share, 0), 1) * (this.end - this.start);
    return Math.round(pixel * 10) / 10;
  }

  valueAt(pixel) {
    return this.low + ((pixel - this.start) / (this.end - this.start)) * (this.high - this.low);
  }
}

export class Plot {
  constructor(svg) {
    this.svg = svg;
    this.parties = svg.dataset.parties.split(" ").map(Number);
    this.x = Axis.parse(svg.dataset.x);
    // A pair has a second axis. A larger group has a row for each party instead.
    this.y = svg.dataset.y ? Axis.parse(svg.dataset.y) : null;
    this.rows = svg.dataset.rows?.split(" ").map(Number);
  }

  /** Where a deal falls, as a list of `[x, y]`: one point for a pair, and otherwise one in each row. */
  places(utilities) {
    const shown = this.parties.map((party) => utilities[party]);
    if (this.y) return [[this.x.at(shown[0]), this.y.at(shown[1])]];
    return shown.map((utility, side) => [this.x.at(utility), this.rows[side]]);
  }

  /**
   * Draw layers, in place of those drawn before.
   *
   * A layer is `{name, utilities, joined, labels, colour}`, as in charts/paper.py. Only `utilities` is needed.
   */
  draw(layers) {
    this.svg.querySelector(".layers")?.remove();
    const group = shape("g", { class: "layers" });
    this.svg.append(group);
    this.svg.dataset.height ??= this.svg.viewBox.baseVal.height;
    const legend = new Legend(this.svg);
    layers.forEach((layer, place) => {
      const number = (layer.colour ?? place) % LAYER_COLOURS.length;
      const pen = { class: `layer${number}`, stroke: LAYER_COLOURS[number] };
      group.append(...this.shapesOf(layer, pen));
      if (layer.name) group.append(...legend.key(layer, pen));
    });
    this.resize(legend.bottom);
  }

  *shapesOf({ utilities, joined, labels = [] }, pen) {
    const deals = utilities.map((each) => this.places(each));
    const points = deals.flat();
    if (joined && this.y && points.length) yield shape("path", { ...pen, ...TRAIL, d: lineThrough(points) });
    const dots = points.map(([x, y]) => `M${x} ${y}h0`).join("");
    yield shape("path", { ...pen, ...SPOTS, ...(joined && { "stroke-width": 3.5 }), d: dots });

    // Deals that fall on one point share a label.
    const byPoint = new Map();
    labels.forEach((label, row) => {
      const point = deals[row][0].join(" ");
      byPoint.set(point, [...(byPoint.get(point) ?? []), label]);
    });
    for (const [point, words] of byPoint) {
      const [x, y] = point.split(" ").map(Number);
      const text = words.join(", ");
      yield shape("text", { class: "end label", x: x - 6, y: y + 12, fill: "#1b1f24", "text-anchor": "end" }, text);
    }
  }

  resize(height) {
    const { width } = this.svg.viewBox.baseVal;
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("height", height);
    this.svg.querySelector(".paper").setAttribute("d", `M0 0H${width}V${height}H0z`);
  }
}

/** An SVG element. Its text stays text. */
export function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

export function lineThrough(points) {
  return `M${points.map((point) => point.join(" ")).join("L")}`;
}

/** Carries on from the last key of a plot's own legend, like words in a paragraph. */
class Legend {
  constructor(svg) {
    const last = svg.querySelector(".legend text:last-child");
    this.left = last ? Number(last.getAttribute("x")) - 24 + keyWidth(last.textContent) : 0;
    this.middle = Number(svg.dataset.height) - LEGEND_LINE / 2 - 2;
  }

  get bottom() {
    return this.middle + LEGEND_LINE / 2 + 2;
  }

  /** The shapes of one more key. */
  key({ name, joined }, pen) {
    const width = keyWidth(name);
    if (this.left + width > LEGEND_WIDTH) {
      this.left = 0;
      this.middle += LEGEND_LINE;
    }
    const { left, middle } = this;
    this.left += width;
    const sample = joined ? { ...TRAIL, d: `M${left + 3} ${middle}h16` } : { ...SPOTS, d: `M${left + 11} ${middle}h0` };
    const words = shape("text", { class: "name", x: left + 24, y: middle + 4, fill: "#1b1f24" }, name);
    return [shape("path", { ...pen, ...sample }), words];
  }
}

function keyWidth(words) {
  const wideLetters = words.match(WIDE_LETTER)?.length ?? 0;
  return 35 + Math.round((words.length + wideLetters) * 6.1);
}
