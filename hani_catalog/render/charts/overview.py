"""The map of a catalogue: each scenario's size against its opposition."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from hani_catalog.analysis.row import LABELS
from hani_catalog.render.charts import svg
from hani_catalog.render.charts.svg import Axis
from hani_catalog.support.numbers import power_of_ten

_WIDTH, _HEIGHT = 520, 270


@dataclass(frozen=True)
class Overview:
    backdrop: str
    """The axes. The points are links laid over them, which scripts and themes handle better than SVG's."""
    places: list[tuple[float, float]]
    """Each point's distance from the left and from the top, in percent."""


def overview(points: Sequence[tuple[int, float]]) -> Overview:
    """`points` are numbers of outcomes with their opposition."""
    sizes = [math.log10(count) for count, _ in points]
    # Positions grow with the root of the number of digits, so one giant does not crowd the rest.
    x = Axis(1.0, math.sqrt(1 + math.ceil(max([*sizes, 3]))), 54, _WIDTH - 16)
    y = Axis(0.0, max([1.0, *(opposition for _, opposition in points)]), _HEIGHT - 44, 10)
    powers = {math.sqrt(1 + p): p for p in (0, 1, 2, 3, 4, 6, 9, 12, 20, 30, 50, 100, 300, 1000)}
    ticks: list[float] = []
    for place in powers:
        if place <= x.high and (not ticks or x.at(place) - x.at(ticks[-1]) > 34):
            ticks.append(place)
    body = [
        svg.grid(x, y, ticks, y.ticks(), lambda place: _power(powers[place])),
        svg.axis_titles(x, y, LABELS["n_outcomes"].name, LABELS["opposition"].name),
    ]
    description = "A map of the scenarios by size and opposition. The table has the same numbers."
    places = [
        (round(100 * x.at(math.sqrt(1 + size)) / _WIDTH, 1), round(100 * y.at(opposition) / _HEIGHT, 1))
        for size, (_, opposition) in zip(sizes, points, strict=True)
    ]
    return Overview(svg.document(_WIDTH, _HEIGHT, "overview", description, body), places)


def _power(exponent: int) -> str:
    return f"{10**exponent:,}" if exponent < 4 else power_of_ten(exponent)
