"""What each value of one issue is worth, with the parties side by side."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hani_catalog.model import Floats, Issue, Value
from hani_catalog.model.issue import as_text
from hani_catalog.render.charts import svg
from hani_catalog.render.charts.svg import Axis
from hani_catalog.support.names import listing, shortened
from hani_catalog.support.numbers import figure

MOST_SERIES = 4
"""More parties than this cannot be told apart by colour, and get a column each instead."""

_WIDTH = 320
_MOST_ROWS = 20
_MOST_POINTS = 120
_MOST_MARKERS = 16
_TOUCHING = 1.5
"""Lines that are fewer pixels apart than this look like one."""
_FAR = 10
"""A penalty is drawn cut short if it lies this many times further from the other scores than they are spread."""
_LETTER_WIDTH = 6.5
_LEAST_WIDTH_FOR_WORDS = 40


class DrawnRange(NamedTuple):
    """The lowest and the highest score that are drawn to scale."""

    floor: float
    top: float


def value_chart(
    issue: Issue,
    series: Sequence[tuple[str, Floats]],
    label: Callable[[Value], str] = as_text,
    scale: DrawnRange | None = None,
) -> str:
    """Lines for a numeric issue, bars for a list of options, and a shaded grid for many parties.

    Bars and shades are drawn on `scale`, if they are to be compared with those of other issues.
    """
    scores = np.array([each for _, each in series])
    scale = scale or scale_of(scores)
    count = len(issue.values)
    if len(series) > MOST_SERIES and count <= _MOST_ROWS:
        kind, height, body = "cells", 18 + 30 * count, _cells(issue, series, label, scale)
    elif count > _MOST_ROWS or (issue.is_numeric and issue.kind != "categorical" and count > 2):
        kind, height, body = "lines", 190, _lines(issue, scores, label, series[0][0])
    else:
        kind, height, body = "bars", count * _bar_group(len(series)), _bars(issue, scores, label, scale)
    favourites = [f"{label(issue.values[int(each.argmax())])} for {name}" for name, each in series[: MOST_SERIES + 1]]
    return svg.document(_WIDTH, height, kind, f"Scores for {issue.name}. Best: {listing(favourites)}.", body)


def scale_of(scores: Floats) -> DrawnRange:
    """The scale for these scores. It stops short of a huge penalty, which would flatten the rest."""
    whole = DrawnRange(float(scores.min()), float(scores.max()))
    if whole.floor >= 0:
        return whole
    levels = np.unique(np.append(scores, 0.0))
    spreads = levels[-1] - levels[1:]
    is_far = (np.diff(levels) > _FAR * spreads) & (spreads > 0) & (levels[:-1] < 0)
    if not is_far.any():
        return whole
    last = np.flatnonzero(is_far)[-1]
    return DrawnRange(float(levels[last + 1] - spreads[last] / 2), whole.top)


def _bar_group(parties: int) -> int:
    return 22 + 11 * parties


def _bars(issue: Issue, scores: Floats, label: Callable[[Value], str], scale: DrawnRange) -> Iterator[str]:
    floor, top = scale
    longest = max(len(figure(extreme, 2)) for extreme in (min(floor, float(scores.min())), top))
    room = max(42, round(_LETTER_WIDTH * longest) + 4)
    x = Axis.covering(min(floor, 0.0), max(top, 0.0), 1, _WIDTH - room)
    all_ends = x.all(np.maximum(scores, floor)).tolist()
    zero, group = x.at(0), _bar_group(len(scores))
    for row, value in enumerate(issue.values):
        yield svg.text(0, row * group + 12, shortened(label(value), 48), "name")
    for party, (own, ends) in enumerate(zip(scores.tolist(), all_ends, strict=True)):
        heights = [row * group + 22 + 11 * party for row in range(len(own))]
        yield svg.path(f"bar p{party}", "".join(f"M{zero - 1:g} {y}H{e:g}" for y, e in zip(heights, ends, strict=True)))
        for y, end, score in zip(heights, ends, own, strict=True):
            yield svg.text(max(end, zero) + 4, y + 3.5, figure(score, 2), "small")
            if score < floor:
                yield svg.path("cut", f"M{end + 8:g} {y + 6}l5 -12m3 12l5 -12")


def _cells(
    issue: Issue, series: Sequence[tuple[str, Floats]], label: Callable[[Value], str], scale: DrawnRange
) -> Iterator[str]:
    scores = np.array([each for _, each in series])
    width = round(_WIDTH / len(scores), 2)
    above_floor = np.maximum(scores - scale.floor, 0.0)
    shades = np.rint(above_floor / (scale.top - scale.floor or 1.0) * 10).astype(int)
    for party in range(0, len(scores), 1 + len(scores) // 24):
        heading = str(party + 1)
        if width >= _LEAST_WIDTH_FOR_WORDS:
            heading = shortened(series[party][0], int(width / _LETTER_WIDTH))
        yield svg.text(round((party + 0.5) * width, 1), 10, heading, "mid small")
    for row, value in enumerate(issue.values):
        yield svg.text(0, 30 * row + 28, shortened(label(value), 48), "name")
    for shade in sorted(set(shades.ravel().tolist())):
        cells = np.argwhere(shades == shade).tolist()
        steps = "".join(f"M{party * width + 0.5:g} {30 * row + 38}h{width - 1:g}" for party, row in cells)
        yield f'<path class="cell" opacity="{0.06 + 0.094 * shade:.2f}" d="{steps}"/>'


def _lines(issue: Issue, scores: Floats, label: Callable[[Value], str], first_party: str) -> Iterator[str]:
    if issue.is_numeric:
        order = np.argsort(issue.numbers, kind="stable")
        places = issue.numbers[order]
    else:
        order = np.arange(len(issue.values)) if issue.kind == "ordinal" else np.argsort(scores[0], kind="stable")
        places = np.arange(len(order), dtype=float)
    scores = scores[:, order]
    # Thinning must not lose a narrow peak.
    shown = sorted({*svg.evenly(len(order), _MOST_POINTS), *scores.argmax(axis=1), *scores.argmin(axis=1)})
    x = Axis(float(places[0]), float(places[-1]), 44, _WIDTH - 26)
    floor = scale_of(scores).floor
    y = Axis.covering(floor, float(scores.max()), 165, 8)
    names = {float(places[i]): shortened(label(issue.values[order[i]]), 14) for i in _tick_rows(x, places)}
    if issue.kind == "continuous":
        names = {tick: shortened(label(round(tick, 12)), 14) for tick in x.ticks()}
    if issue.is_numeric or issue.kind == "ordinal":
        yield svg.grid(x, y, _uncrowded(x, names), y.ticks(), names.__getitem__)
    else:
        yield svg.grid(x, y, [], y.ticks(), str)
        caption = f"{len(order):,} values, in {shortened(first_party, 20)}’s order"
        yield svg.text((x.start + x.end) / 2, y.start + 17, caption, "mid")
    xs = x.all(places[shown])
    yield from _curves(xs, y.all(np.maximum(scores[:, shown], floor)))
    if scores.min() < floor:
        lowest = figure(float(scores.min()), 2)
        yield svg.text((x.start + x.end) / 2, y.start - 6, f"Cut off here; the lowest is {lowest}", "mid small label")


def _curves(xs: Floats, heights: Floats) -> Iterator[str]:
    """A line for each party. One that later lines would hide is drawn wider, so that it shows on both sides."""
    levels = [0] * len(heights)
    for party in reversed(range(len(heights))):
        meets = np.abs(heights[party + 1 :] - heights[party]) < _TOUCHING
        shares_a_segment = np.any(meets[:, 1:] & meets[:, :-1], axis=1)
        above = np.compress(shares_a_segment, levels[party + 1 :]).tolist()
        levels[party] = min(max(above, default=-1) + 1, MOST_SERIES - 1)
    for party, ys in enumerate(heights):
        look = f"p{party % svg.PALETTE_SIZE}"
        if levels[party]:
            look += f" under{levels[party]}"
        yield svg.polyline(f"line {look}", xs, ys)
        if len(xs) <= _MOST_MARKERS:
            yield svg.dots(f"marks {look}", xs, ys)


def _tick_rows(x: Axis, places: Floats) -> list[int]:
    """Ticks fall on real values, so that they can carry those values' labels."""
    if len(places) <= _MOST_MARKERS:
        return list(range(len(places)))
    rows = np.searchsorted(places, np.array(x.ticks()) - 1e-9 * (x.high - x.low)).clip(max=len(places) - 1)
    return sorted(set(rows.tolist()))


def _uncrowded(x: Axis, names: dict[float, str]) -> list[float]:
    room = 7 * max(map(len, names.values())) + 8
    kept: list[float] = []
    for place in names:
        if not kept or x.at(place) - x.at(kept[-1]) >= room:
            kept.append(place)
    return kept
