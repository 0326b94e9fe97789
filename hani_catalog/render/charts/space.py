"""The utility space: the outcomes, the frontier and the solutions, for a pair or for a larger group."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.outcomes import sample, scorer
from hani_catalog.model import Floats, Indices
from hani_catalog.render.charts import paper, svg
from hani_catalog.render.charts.callouts import Point, callouts
from hani_catalog.render.charts.frame import (
    RIGHT,
    TOP,
    PairFrame,
    axis_data,
    extents,
    on_the_axes,
    reserved_keys,
    tick_labeller,
    ticks_across,
)
from hani_catalog.render.charts.paper import MARKERS, WIDTH, Key, Overlay
from hani_catalog.render.charts.svg import Axis
from hani_catalog.render.language import ENGLISH, Language
from hani_catalog.support.names import listing, shortened

__all__ = [
    "Overlay",
    "chart_without_frontier",
    "cloud_of",
    "deal_code",
    "marker_icon",
    "shown_frontier",
    "space_chart",
    "thumbnail",
]

CLOUD_POINTS = 1_000
FRONTIER_POINTS = 120
FRONTIER_LINES = 40
"""With more than two parties a deal is a line, and fewer can be told apart."""

_LEAST_ROW_HEIGHT = 46
_MOST_JOINED = 12
_THUMBNAIL = 72


def deal_code(positions: Sequence[int]) -> str:
    """A deal as it stands in a link."""
    return "-".join(map(str, positions))


def shown_frontier(group: Analysis) -> Indices:
    """The rows of the frontier that are drawn."""
    most = FRONTIER_POINTS if len(group.members) == 2 else FRONTIER_LINES
    return svg.evenly(group.pareto_size, most)


def cloud_of(analysis: Analysis) -> Floats:
    """The utilities of the outcomes that are drawn, with a column for each of the scenario's parties."""
    return scorer(analysis.scenario)(sample(analysis.scenario, CLOUD_POINTS))


def space_chart(
    group: Analysis,
    cloud: Floats | None = None,
    layers: Sequence[Overlay] = (),
    data: Mapping[str, str] | None = None,
    language: Language = ENGLISH,
) -> str:
    """The plot as an SVG that needs nothing else, with its legend. It can be saved, or put in a page.

    Two parties are drawn against each other. A larger group has a row for each party, and a deal is a line.

    Args:
        group: A scenario's analysis, or one of its `pairs`.
        cloud: What `cloud_of` gives, where the caller has it already.
        layers: More to draw on top. The axes grow to hold it.
        data: Attributes for a page's scripts.
        language: For the plot's own words and numbers. A layer's are the caller's.
    """
    data = {"parties": " ".join(map(str, group.members)), **(data or {})}
    if len(group.members) > 2:
        return _rows_chart(group, layers, data, language)
    return _pair_chart(group, cloud_of(group) if cloud is None else cloud, layers, data, language)


def chart_without_frontier(frame: PairFrame, cloud: Floats, data: Mapping[str, str]) -> str:
    """The plot of a pair whose frontier was not worked out, which it says in the frontier's place."""
    outcomes, outcomes_key = frame.outcomes(cloud)
    notice = svg.text(frame.x.end - 6, frame.y.end + 16, "Frontier not worked out", "end label")
    body = [*frame.background(), svg.group("deals", [outcomes]), notice]
    keys = [outcomes_key, *reserved_keys(frame.reserved, ENGLISH)]
    description = f"Utilities of {listing(frame.names)}. Their frontier was not worked out."
    return paper.document(frame.height, description, body, keys, frame.data | dict(data))


def thumbnail(pair: Analysis, cloud: Floats) -> str:
    """A small plot without words, which the stylesheet colours."""
    across, up = extents(pair)
    x = Axis.covering(*across, 5, _THUMBNAIL - 5)
    y = Axis.covering(*up, _THUMBNAIL - 5, 5)
    outcomes = on_the_axes(cloud[svg.evenly(len(cloud), 36)][:, pair.members], x, y)
    points = pair.frontier[svg.evenly(pair.pareto_size, 14)]
    body = [
        svg.cloud("cloud", *outcomes),
        svg.polyline("front", *_pixels(x, y, points)),
        svg.dots("nash", *_pixels(x, y, np.array([pair.nash.utilities]))) if pair.nash else "",
    ]
    return svg.document(_THUMBNAIL, _THUMBNAIL, "thumb", _frontier_size(pair, ENGLISH), body)


def marker_icon(solution: str) -> str:
    """A solution's marker, to stand in a line of text."""
    shape = svg.path(f"marker {solution}", "M10 10" + MARKERS[solution])
    return f'<svg class="hc-chart hc-icon" viewBox="0 0 20 20" aria-hidden="true">{shape}</svg>'


def _pair_chart(
    pair: Analysis, cloud: Floats, layers: Sequence[Overlay], data: dict[str, str], language: Language
) -> str:
    frame = PairFrame(pair, sides=(0, 1), extents=extents(pair, layers), language=language)
    x, y = frame.x, frame.y
    outcomes, outcomes_key = frame.outcomes(cloud)
    frontier = _pixels(x, y, pair.frontier[shown_frontier(pair)])
    places = {name: (x.at(deal.utilities[0]), y.at(deal.utilities[1])) for name, deal in pair.solutions.items()}
    deals = [
        outcomes,
        svg.polyline("front", *frontier),
        svg.dots("points" if len(frontier[0]) < 50 else "points many", *frontier),
        *(_marker(name, [places[name]]) for name in MARKERS if name in places),
    ]
    words = _words(frame, places, layers)
    frontier_places = list(zip(frontier[0].tolist(), frontier[1].tolist(), strict=True))
    body = [
        *frame.background(),
        svg.group("deals", deals),
        *_pair_layers(pair, layers, x, y),
        svg.group("callouts", callouts(words, frontier_places, left=x.start, bottom=y.start)),
    ]
    keys = [outcomes_key, *_keys(pair, layers, language)]
    return paper.document(frame.height, _description(pair, language), body, keys, data | frame.data)


def _rows_chart(group: Analysis, layers: Sequence[Overlay], data: dict[str, str], language: Language) -> str:
    sides = range(len(group.members))
    lows, highs = zip(*extents(group, layers), strict=True)
    x = Axis.covering(min(lows), max(highs), 18, RIGHT)
    row_height = max(_LEAST_ROW_HEIGHT, 210 // len(sides))
    rows = np.array([36.0 + row_height * side for side in sides])
    bottom = rows[-1] + 14
    frontier = x.all(group.frontier[shown_frontier(group)])
    deals = [svg.polyline("front faint", line, rows) for line in frontier]
    deals.append(svg.dots("points many", frontier.ravel(), np.tile(rows, len(frontier))))
    for name in MARKERS:
        if deal := group.solutions.get(name):
            deals.append(_marker(name, list(zip(map(x.at, deal.utilities), rows.tolist(), strict=True))))

    body = [svg.grid(x, Axis(0, 1, bottom, TOP), ticks_across(x), [], tick_labeller(language))]
    for side, row in enumerate(rows.tolist()):
        reserved = float(group.scale.reserved[side])
        left = x.at(min(max(reserved, x.low), x.high))
        body.append(svg.path("zone", f"M{left:g} {row - 10:g}H{x.end:g}V{row + 10:g}H{left:g}z"))
        if x.low <= reserved <= x.high:
            body.append(svg.path("reserved", f"M{left:g} {row - 10:g}V{row + 11:g}"))
    body.append(svg.group("deals", deals))
    body += _row_layers(group, layers, x, rows)
    for name, row in zip(group.parties, rows.tolist(), strict=True):
        body.append(svg.text(2, row - 14, shortened(name, 44), "name label"))
    _ = language.gettext
    title = _("Points for each party") if group.scenario.info.unit == "points" else _("Utility for each party")
    body.append(svg.text(WIDTH / 2, bottom + 35, title, "mid title"))

    data |= {"x": axis_data(x), "rows": " ".join(f"{row:g}" for row in rows)}
    return paper.document(bottom + 44, _description(group, language), body, _keys(group, layers, language), data)


def _pixels(x: Axis, y: Axis, points: Floats) -> tuple[Floats, Floats]:
    return x.all(points[:, 0]), y.all(points[:, 1])


def _marker(solution: str, places: Sequence[Point]) -> str:
    steps = "".join(f"M{x:g} {y:g}{MARKERS[solution]}" for x, y in places)
    return svg.path(f"marker {solution}", steps)


def _pair_layers(pair: Analysis, layers: Sequence[Overlay], x: Axis, y: Axis) -> Iterator[str]:
    for place, layer in enumerate(layers):
        colour = paper.colour_of(layer, place)
        xs, ys = _pixels(x, y, layer.utilities[:, pair.members])
        if layer.joined:
            yield svg.polyline(f"trail {colour}", xs, ys)
            yield svg.dots(f"spots steps {colour}", xs, ys)
        else:
            yield svg.dots(f"spots {colour}", xs, ys)


def _row_layers(group: Analysis, layers: Sequence[Overlay], x: Axis, rows: Floats) -> Iterator[str]:
    """Each deal is a dot in every party's row. A line joins them, unless there would be too many lines to follow."""
    for place, layer in enumerate(layers):
        colour = paper.colour_of(layer, place)
        deals = x.all(layer.utilities[:, group.members])
        if len(deals) <= _MOST_JOINED:
            for deal in deals:
                yield svg.polyline(f"trail {colour}", deal, rows)
        yield svg.dots(f"spots {colour}", deals.ravel(), np.tile(rows, len(deals)))


def _words(frame: PairFrame, solutions: Mapping[str, Point], layers: Sequence[Overlay]) -> dict[Point, list[str]]:
    """What to write beside each point. The solutions come first, and so get the best places."""
    short_names = _short_names(frame.language)
    words: dict[Point, list[str]] = {}
    for name, place in sorted(solutions.items(), key=lambda item: item[1]):
        words.setdefault(place, []).append(short_names[name])
    labels: dict[Point, list[str]] = {}
    for layer in layers:
        for label, (across, up) in zip(layer.labels, layer.utilities[:, frame.members].tolist(), strict=False):
            labels.setdefault((frame.x.at(across), frame.y.at(up)), []).append(label)
    # On a shared point a layer's label wins, since the legend names the solutions too.
    return words | labels


@cache
def _short_names(language: Language) -> Mapping[str, str]:
    _ = language.gettext
    return {"nash": _("Nash"), "kalai": _("Kalai"), "ks": _("KS"), "max_welfare": _("Welfare")}


def _keys(group: Analysis, layers: Sequence[Overlay], language: Language) -> Iterator[Key]:
    _ = language.gettext
    if group.pareto_size:
        yield paper.line_key(_("Frontier (estimated)") if "pareto_size" in group.estimated else _("Frontier"), "front")
    yield from reserved_keys(group.scale.reserved, language)
    solution_keys = _solution_keys(language)
    for name in group.solutions:
        yield solution_keys[name]
    yield from paper.layer_keys(layers)


@cache
def _solution_keys(language: Language) -> Mapping[str, Key]:
    _ = language.gettext
    names = {**_short_names(language), "ks": _("Kalai-Smorodinsky"), "max_welfare": _("Maximum welfare")}
    return {solution: Key(name, f"marker {solution}", MARKERS[solution]) for solution, name in names.items()}


def _description(group: Analysis, language: Language) -> str:
    """The plot in words, for a screen reader."""
    _ = language.gettext
    sentences = [_("Utilities of {parties}.", parties=language.listing(group.parties)), _frontier_size(group, language)]
    if group.nash:
        utilities = language.listing([language.figure(utility) for utility in group.nash.utilities])
        if "nash" in group.estimated:
            sentences.append(_("The Nash deal gives about {utilities}.", utilities=utilities))
        else:
            sentences.append(_("The Nash deal gives {utilities}.", utilities=utilities))
    return language.paragraph(sentences)


def _frontier_size(group: Analysis, language: Language) -> str:
    size = group.pareto_size
    if group.has_deal is None:
        return language.gettext("No deal that all accept was found.")
    if not group.has_deal:
        return language.gettext("No deal is acceptable to all.")
    if group.frontier_is_thinned:
        return language.ngettext("The frontier has at least {n} point.", "The frontier has at least {n} points.", size)
    if "pareto_size" in group.estimated:
        return language.ngettext("The frontier has about {n} point.", "The frontier has about {n} points.", size)
    return language.ngettext("The frontier has {n} point.", "The frontier has {n} points.", size)
