import { discounted } from "./deals.js";
import { Axis, shape } from "./plot.js";

const POINT = /([ML])(-?[\d.]+) (-?[\d.]+)/g;
const HALF_ROW = 10;
const SMALL_SHARE = 0.2;
const LEAST_ZOOM = 1e-9;

/** Move everything on a fresh plot to what it is worth at a moment: the deals, and the reserved values. */
export function advance(plot, deals, moment) {
  const before = { x: plot.x, y: plot.y };
  const parties = plot.parties.map((p) => deals.parties[p]);
  plot.x = following(before.x, plot.y ? parties.slice(0, 1) : parties, moment);
  if (plot.y) plot.y = following(before.y, parties.slice(1), moment);

  const moved = (axis, side, pixel) => {
    const utility = before[axis].valueAt(pixel);
    return plot[axis].at(discounted(utility, parties[side].overTime, moment));
  };
  const movedPoint = (x, y) => {
    if (plot.y) return `${moved("x", 0, x)} ${moved("y", 1, y)}`;
    return `${moved("x", plot.rows.indexOf(y), x)} ${y}`;
  };
  for (const path of plot.svg.querySelectorAll(".deals path")) {
    const steps = path.getAttribute("d").replace(POINT, (_, verb, x, y) => verb + movedPoint(Number(x), Number(y)));
    path.setAttribute("d", steps);
  }
  // The points close up, and their labels would run into each other. The legend still names them.
  plot.svg.querySelector(".callouts")?.remove();

  drawReserved(plot, deals.reservedAt(moment));
  drawGrid(plot, before);
  const look = { class: "end label", fill: "#1b1f24", "text-anchor": "end", "font-weight": "bold" };
  plot.svg.append(shape("text", { ...look, x: plot.x.end, y: 10 }, `After ${deals.moments[moment]}`));
}

/** An axis stays as it is while it can. It slides after deals that would leave it, and closes in on tiny ones. */
function following(axis, parties, moment) {
  const discountedEnd = (end) => parties.map((party) => discounted(end, party.overTime, moment));
  const share = Math.max(...parties.map((party) => party.overTime?.[moment][0] ?? 1));
  const zoom = share > LEAST_ZOOM && share < SMALL_SHARE ? roundedUp(share) : 1;
  const low = Math.min(axis.low * zoom, ...discountedEnd(axis.low));
  const high = Math.max(low + (axis.high - axis.low) * zoom, ...discountedEnd(axis.high));
  return new Axis(low, high, axis.start, axis.end);
}

/** The next number that is 1, 2 or 5 times a power of ten. */
function roundedUp(number) {
  const unit = 10 ** Math.floor(Math.log10(number));
  return unit * [1, 2, 5, 10].find((factor) => unit * factor >= number * (1 - 1e-9));
}

function drawReserved(plot, reserved) {
  const { svg, x, y, rows } = plot;
  const values = plot.parties.map((p) => reserved[p]);
  const zones = [];
  const lines = [];
  if (y) {
    const [[left, bottom]] = plot.places(reserved);
    zones.push(`M${left} ${bottom}H${x.end}V${y.end}H${left}z`);
    if (x.holds(values[0])) lines.push(`M${left} ${y.start}V${y.end}`);
    if (y.holds(values[1])) lines.push(`M${x.start} ${bottom}H${x.end}`);
  } else {
    rows.forEach((row, side) => {
      const left = x.at(values[side]);
      zones.push(`M${left} ${row - HALF_ROW}H${x.end}V${row + HALF_ROW}H${left}z`);
      if (x.holds(values[side])) lines.push(`M${left} ${row - HALF_ROW}V${row + HALF_ROW + 1}`);
    });
  }
  const zone = svg.querySelector(".zone");
  for (const old of svg.querySelectorAll(".zone, .reserved")) old.remove();
  const drawn = [
    ...zones.map((d) => copyOf(zone, { d })),
    ...lines.map((d) => copyOf(svg.querySelector(".key-reserved"), { class: "reserved", d })),
  ];
  svg.querySelector(".deals").before(...drawn);
}

function drawGrid(plot, before) {
  const { svg, x, y } = plot;
  const grid = svg.querySelector(".grid");
  const [, bottom, top] = /^M\S+ ([\d.]+)V([\d.]+)/.exec(grid.getAttribute("d"));
  const across = retick(svg.querySelectorAll(":scope > text[class=mid]"), before.x, x, (at) => ({ x: at }));
  const lines = across.map((at) => `M${at} ${bottom}V${top}`);
  if (y) {
    const up = retick(svg.querySelectorAll(":scope > text[class=end]"), before.y, y, (at) => ({ y: at + 4 }));
    lines.push(...up.map((at) => `M${x.start} ${at}H${x.end}`));
  }
  grid.setAttribute("d", lines.join(""));
}

/** Number an axis afresh, with its ticks about as far apart as before, and return their pixels. */
function retick(labels, before, axis, positionAt) {
  const [first, second] = [...labels].map((label) => Number(label.textContent.replaceAll(",", "")));
  const growth = (axis.high - axis.low) / (before.high - before.low);
  const step = roundedUp(0.85 * (second - first || before.high - before.low) * growth);
  const firstTick = Math.ceil(axis.low / step - 1e-6);
  const count = Math.floor(axis.high / step + 1e-6) - firstTick + 1;
  const ticks = Array.from({ length: count || 0 }, (_, place) => (firstTick + place) * step);
  for (const tick of ticks) {
    const label = copyOf(labels[0], positionAt(axis.at(tick)));
    label.textContent = tickLabel(tick);
    labels[0].before(label);
  }
  for (const old of labels) old.remove();
  return ticks.map((tick) => axis.at(tick));
}

function tickLabel(tick) {
  const size = Math.abs(tick);
  if (size === 0) return "0";
  const notation = size < 1e-3 || size >= 1e6 ? "scientific" : "standard";
  return tick.toLocaleString("en", { notation, maximumSignificantDigits: 10 }).toLowerCase();
}

function copyOf(node, attributes) {
  const copy = node.cloneNode();
  for (const [name, value] of Object.entries(attributes)) copy.setAttribute(name, value);
  return copy;
}
