"""How much of each party's utility a plot shows."""

from collections.abc import Sequence

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.deal_breakers import UsefulRange, useful_ranges
from hani_catalog.model import Floats
from hani_catalog.render.charts.paper import Overlay
from hani_catalog.render.charts.svg import Axis


def extents(group: Analysis, layers: Sequence[Overlay] = ()) -> list[tuple[float, float]]:
    """The lowest and highest utility that each party's axis must hold."""
    found = []
    for side, useful in enumerate(useful_ranges(group)):
        low, high = _lowest(useful), useful.best
        held = [low, high]
        reserved = group.reserved[side]
        # A reserved value far off the scale would squash everything else into a corner.
        if reserved is not None and low - (high - low) <= reserved <= high + (high - low):
            held.append(reserved)
        for layer in layers:
            held += layer.utilities[:, group.members[side]].tolist()
        found.append((min(held), max(held)))
    return found


def on_the_axes(points: Floats, x: Axis, y: Axis) -> tuple[Floats, Floats]:
    """The pixels of the points that do not fall off the bottom or the left, as those with a deal-breaker can."""
    half_a_pixel = 0.5
    xs, ys = x.all(points[:, 0]), y.all(points[:, 1])
    is_shown = (xs >= x.start - half_a_pixel) & (ys <= y.start + half_a_pixel)
    return xs[is_shown], ys[is_shown]


def _lowest(useful: UsefulRange) -> float:
    """An axis does not follow a deal-breaker down, but it leaves room to show some of what is refused."""
    if not useful.is_cut:
        return useful.worst
    span = useful.best - useful.worst
    if useful.worst >= 0:
        return max(useful.worst - span, 0.0)
    return useful.worst - span / 10
