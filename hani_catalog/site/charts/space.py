"""Two parties' utilities against each other: the outcomes, the frontier and the solutions."""

from collections.abc import Iterator, Sequence

import numpy as np

from hani_catalog.analysis import Analysis, Deal
from hani_catalog.model import Floats, Indices
from hani_catalog.site.charts import svg
from hani_catalog.site.charts.svg import Axis
from hani_catalog.support.numbers import counted, figure

CLOUD_POINTS = 1_000
FRONTIER_POINTS = 120

MARKERS = {
    "max_welfare": "m-11 -11h22v22h-22z",
    "ks": "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0 -18 0",
    "kalai": "m0 -8l7 12h-14z",
    "nash": "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z",
}
"""Each fits inside the one before, so that all four can be seen on one point."""

_SHORT_NAMES = {"nash": "Nash", "kalai": "Kalai", "ks": "KS", "max_welfare": "Welfare"}
_WIDTH, _HEIGHT = 460, 440
_THUMBNAIL = 72
_LETTER_WIDTH, _LINE_HEIGHT = 7.2, 15

Rectangle = tuple[float, float, float, float]


def deal_code(positions: Sequence[int]) -> str:
    """A deal as it stands in a link."""
    return "-".join(map(str, positions))


def shown_frontier(pair: Analysis) -> Indices:
    return svg.evenly(pair.pareto_size, FRONTIER_POINTS)


def space_chart(pair: Analysis, cloud: Floats) -> str:
    """`cloud` has a column for each of the scenario's parties."""
    x, y = _axis(pair, 0, 56, _WIDTH - 18), _axis(pair, 1, _HEIGHT - 44, 18)
    names = [f"Utility for {svg.shortened(name, 42)}" for name in pair.parties]
    rows = shown_frontier(pair)
    xs, ys = _pixels(x, y, pair.frontier[rows])
    body = [
        _zone(pair, x, y),
        svg.grid(x, y, x.ticks(), y.ticks(), svg.tick_label),
        svg.axis_titles(x, y, *names),
        svg.cloud("cloud few" if len(cloud) < 150 else "cloud", *_pixels(x, y, cloud[:, pair.members])),
        *_reserved_lines(pair, x, y),
        svg.polyline("front", xs, ys),
        svg.dots("points" if len(rows) < 50 else "points many", xs, ys),
        *_solutions(pair, x, y),
    ]
    # What a script needs to place a point, and to find the deal under a click.
    deals = [*pair.frontier_positions[rows].tolist(), *(deal.positions for deal in pair.solutions.values())]
    data = {
        "parties": " ".join(map(str, pair.members)),
        "x": f"{x.low} {x.high} {x.start} {x.end}",
        "y": f"{y.low} {y.high} {y.start} {y.end}",
        "deals": " ".join(dict.fromkeys(map(deal_code, deals))),
    }
    extra = "".join(f' data-{key}="{value}"' for key, value in data.items())
    return svg.document(_WIDTH, _HEIGHT, "space", _description(pair), body, extra)


def thumbnail(pair: Analysis, cloud: Floats) -> str:
    x, y = _axis(pair, 0, 5, _THUMBNAIL - 5), _axis(pair, 1, _THUMBNAIL - 5, 5)
    points = pair.frontier[svg.evenly(pair.pareto_size, 14)]
    body = [
        svg.cloud("cloud", *_pixels(x, y, cloud[svg.evenly(len(cloud), 36)][:, pair.members])),
        svg.polyline("front", *_pixels(x, y, points)),
        svg.dots("nash", *_pixels(x, y, np.array([pair.nash.utilities]))) if pair.nash else "",
    ]
    return svg.document(_THUMBNAIL, _THUMBNAIL, "thumb", _thumbnail_label(pair), body)


def marker_icon(solution: str) -> str:
    shape = svg.path(f"marker {solution}", "M12 12" + MARKERS[solution])
    return f'<svg class="hc-chart hc-icon" viewBox="0 0 24 24" aria-hidden="true">{shape}</svg>'


def _axis(pair: Analysis, side: int, start: float, end: float) -> Axis:
    low, high = pair.ranges[side]
    reserved = pair.reserved[side]
    # A reserved value far off the scale would squash everything else into a corner.
    if reserved is not None and low - (high - low) <= reserved <= high + (high - low):
        low, high = min(low, reserved), max(high, reserved)
    return Axis.covering(low, high, start, end)


def _pixels(x: Axis, y: Axis, points: Floats) -> tuple[Floats, Floats]:
    return x.all(points[:, 0]), y.all(points[:, 1])


def _zone(pair: Analysis, x: Axis, y: Axis) -> str:
    left, bottom = np.clip(pair.scale.reserved, [x.low, y.low], [x.high, y.high]).tolist()
    return svg.path("zone", f"M{x.at(left):g} {y.at(bottom):g}H{x.end:g}V{y.end:g}H{x.at(left):g}z")


def _reserved_lines(pair: Analysis, x: Axis, y: Axis) -> Iterator[str]:
    across, up = pair.reserved
    if across is not None and x.low <= across <= x.high:
        yield svg.path("reserved", f"M{x.at(across):g} {y.start:g}V{y.end:g}")
    if up is not None and y.low <= up <= y.high:
        yield svg.path("reserved", f"M{x.start:g} {y.at(up):g}H{x.end:g}")


def _solutions(pair: Analysis, x: Axis, y: Axis) -> Iterator[str]:
    def place(deal: Deal) -> tuple[float, float]:
        return x.at(deal.utilities[0]), y.at(deal.utilities[1])

    names: dict[tuple[float, float], list[str]] = {}
    for name, deal in pair.solutions.items():
        names.setdefault(place(deal), []).append(_SHORT_NAMES[name])
    taken: list[Rectangle] = [(px - 11, py - 11, px + 11, py + 11) for px, py in names]
    for (px, py), words in sorted(names.items()):
        label = ", ".join(words)
        left, top, right, bottom = box = _free_space(px, py, len(label) * _LETTER_WIDTH, taken, x.start)
        taken.append(box)
        yield svg.path("leader", f"M{px:g} {py:g}L{min(max(px, left), right):g} {min(max(py, top), bottom):g}")
        yield svg.text(round((left + right) / 2, 1), bottom - 3, label, "mid label")
    for name in MARKERS if pair.solutions else ():
        yield svg.path(f"marker {name}", "M{:g} {:g}".format(*place(pair.solutions[name])) + MARKERS[name])


def _free_space(px: float, py: float, width: float, taken: list[Rectangle], margin: float) -> Rectangle:
    """Room for a label near its point. Above and to the right is best: no outcome lies beyond the frontier."""
    offsets: list[tuple[float, float]] = [
        (dx, dy) for reach in (22, 42, 62, 82) for dx, dy in ((16, -reach), (20, reach - 22))
    ]
    offsets += [(-width - 18, dy) for dy in (-22, 22, 0, 42, -42, 62, 82)]
    boxes = []
    for dx, dy in offsets:
        left = max(min(px + dx, _WIDTH - width - 2), margin)
        boxes.append((left, py + dy - _LINE_HEIGHT / 2, left + width, py + dy + _LINE_HEIGHT / 2))
    inside = [box for box in boxes if box[1] >= 0 and box[3] <= _HEIGHT - 44]
    return next((box for box in inside if not any(_overlap(box, other) for other in taken)), inside[-1])


def _overlap(a: Rectangle, b: Rectangle) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _description(pair: Analysis) -> str:
    opening = "Utilities of {} and {}.".format(*pair.parties)
    if pair.nash is None:
        return f"{opening} {_no_deal(pair)}."
    about = "about " if "nash" in pair.estimated else ""
    nash = " and ".join(map(figure, pair.nash.utilities))
    return f"{opening} The frontier has {_frontier_size(pair)}, and the Nash deal gives {about}{nash}."


def _thumbnail_label(pair: Analysis) -> str:
    return f"Frontier of {_frontier_size(pair)}" if pair.nash else _no_deal(pair)


def _no_deal(pair: Analysis) -> str:
    return "No deal is acceptable to both" if pair.has_deal is False else "No deal that both accept was found"


def _frontier_size(pair: Analysis) -> str:
    points = counted(pair.pareto_size, "point")
    if pair.frontier_is_thinned:
        return f"at least {points}"
    return f"about {points}" if "pareto_size" in pair.estimated else points
