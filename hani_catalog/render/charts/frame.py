"""What a utility plot has before any frontier is drawn: its axes, the reserved values and the outcomes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.deal_breakers import UsefulRange, useful_ranges
from hani_catalog.model import Floats
from hani_catalog.render.charts import paper, svg
from hani_catalog.render.charts.paper import WIDTH, Key, Overlay
from hani_catalog.render.charts.svg import Axis
from hani_catalog.render.language import ENGLISH, Language
from hani_catalog.support.names import shortened

TOP, RIGHT = 14, WIDTH - 18

_BOTTOM = 294


class PairFrame:
    """Two of a group's parties against each other. `extents` has the range to show for each party in the group."""

    height = _BOTTOM + 48

    def __init__(
        self,
        group: Analysis,
        sides: Sequence[int],
        extents: Sequence[tuple[float, float]],
        language: Language = ENGLISH,
    ) -> None:
        self.group = group
        self.language = language
        self.members = [group.members[side] for side in sides]
        self.names = [group.parties[side] for side in sides]
        self.reserved = group.scale.reserved[list(sides)]
        across, up = (extents[side] for side in sides)
        self.y = Axis.covering(*up, _BOTTOM, TOP)
        left = 26 + _widest_tick(self.y)
        if any(party.discounts for party in group.scenario.parties):
            left += 16  # A page's time slider writes longer numbers on the axis.
        self.x = Axis.covering(*across, left, RIGHT)

    @property
    def data(self) -> dict[str, str]:
        """What a script needs in order to draw on the plot."""
        return {"parties": " ".join(map(str, self.members)), "x": axis_data(self.x), "y": axis_data(self.y)}

    def background(self) -> list[str]:
        """The shapes that lie under the deals."""
        x, y = self.x, self.y
        titles = [self._title(shortened(name, 30)) for name in self.names]
        label = tick_labeller(self.language)
        return [
            self._zone(),
            svg.grid(x, y, ticks_across(x), y.ticks(), label, label),
            svg.axis_titles(x, y, *titles),
            *self._reserved_lines(),
        ]

    def outcomes(self, cloud: Floats) -> tuple[str, Key]:
        """The dots of the outcomes, and their entry in the legend."""
        xs, ys = on_the_axes(cloud[:, self.members], self.x, self.y)
        kind = "cloud few" if len(cloud) < 150 else "cloud"
        is_whole = len(cloud) == self.group.n_outcomes and not self.group.scenario.is_continuous
        _ = self.language.gettext
        if len(xs) == len(cloud):
            name = _("Outcomes") if is_whole else _("Sample of outcomes")
        elif is_whole:
            name = _("Outcomes (some lie off the plot)")
        else:
            name = _("Sample of outcomes (some lie off the plot)")
        return svg.cloud(kind, xs, ys), Key(name, "cloud few")

    def _title(self, party: str) -> str:
        if self.group.scenario.info.unit == "points":
            return self.language.gettext("Points for {party}", party=party)
        return self.language.gettext("Utility for {party}", party=party)

    def _zone(self) -> str:
        x, y = self.x, self.y
        left, bottom = np.clip(self.reserved, [x.low, y.low], [x.high, y.high]).tolist()
        return svg.path("zone", f"M{x.at(left):g} {y.at(bottom):g}H{x.end:g}V{y.end:g}H{x.at(left):g}z")

    def _reserved_lines(self) -> Iterator[str]:
        x, y = self.x, self.y
        across, up = self.reserved.tolist()
        if x.low <= across <= x.high:
            yield svg.path("reserved", f"M{x.at(across):g} {y.start:g}V{y.end:g}")
        if y.low <= up <= y.high:
            yield svg.path("reserved", f"M{x.start:g} {y.at(up):g}H{x.end:g}")


def reserved_keys(reserved: Floats, language: Language) -> list[Key]:
    """The legend's entries for the dashed lines and the shaded zone, if any of these parties can walk away."""
    if not np.isfinite(reserved).any():
        return []
    _ = language.gettext
    zone = _("Both would accept") if len(reserved) == 2 else _("That party would accept")
    return [paper.line_key(_("Walking away"), "reserved"), paper.area_key(zone, "zone")]


def tick_labeller(language: Language) -> Callable[[float], str]:
    """What writes the numbers on an axis."""
    return lambda tick: language.number(svg.tick_label(tick))


def ticks_across(x: Axis) -> list[float]:
    """The ticks whose numbers fit side by side."""
    ticks = x.ticks()
    is_crowded = len(ticks) * (_widest_tick(x) + 6) > x.end - x.start
    return ticks[::2] if is_crowded else ticks


def axis_data(axis: Axis) -> str:
    """An axis as plot.js reads it."""
    return f"{axis.low} {axis.high} {axis.start} {axis.end}"


@lru_cache(maxsize=256)
def _widest_tick(axis: Axis) -> int:
    return round(paper.LETTER_WIDTH * max(len(svg.tick_label(tick)) for tick in axis.ticks()))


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
