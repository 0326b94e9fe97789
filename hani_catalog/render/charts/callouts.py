"""Words beside the points of a plot, kept clear of each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hani_catalog.render.charts import svg
from hani_catalog.render.charts.paper import WIDTH
from hani_catalog.support.names import shortened

Point = tuple[float, float]

_BOLD_LETTER_WIDTH = 7.2
_LINE_HEIGHT = 14
_MARKER_REACH = 9


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, point: Point) -> bool:
        x, y = point
        return self.left <= x <= self.right and self.top - 2 <= y <= self.bottom + 2

    def overlaps(self, other: "_Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def callouts(
    words: Mapping[Point, Sequence[str]], frontier: Sequence[Point], left: float, bottom: float
) -> Iterator[str]:
    """A label for each point that there is room for, within the axes that meet at `left` and `bottom`.

    Where it can, a label also keeps off the points of the frontier.
    """
    reach = _MARKER_REACH
    taken = [_Box(x - reach, y - reach, x + reach, y + reach) for x, y in words]
    for (x, y), names in words.items():
        label = shortened(", ".join(names), 30)
        places = _places(x, y, svg.columns(label) * _BOLD_LETTER_WIDTH, left)
        inside = (box for box in places if box.top >= 0 and box.bottom <= bottom)
        box = _best_place((box for box in inside if not any(map(box.overlaps, taken))), frontier)
        if box is None:
            continue
        taken.append(box)
        nearest_x = min(max(x, box.left), box.right)
        nearest_y = min(max(y, box.top), box.bottom)
        yield svg.path("leader", f"M{x:g} {y:g}L{nearest_x:g} {nearest_y:g}")
        yield svg.text(round((box.left + box.right) / 2, 1), box.bottom - 3, label, "mid label")


def _best_place(free: Iterable[_Box], frontier: Sequence[Point]) -> _Box | None:
    first = None
    for box in free:
        if not any(map(box.holds, frontier)):
            return box
        first = first or box
    return first


def _places(x: float, y: float, width: float, margin: float) -> Iterator[_Box]:
    """The best first, which is above and to the right: no outcome lies beyond the frontier."""
    offsets: list[Point] = []
    for reach in (18, 34, 50, 66):
        offsets += [(13, -reach), (16, reach - 18)]
    offsets += [(-width - 14, down) for down in (-18, 18, 0, 34, -34, 50, 66)]
    for across, down in offsets:
        left = max(min(x + across, WIDTH - width - 2), margin)
        top = y + down - _LINE_HEIGHT / 2
        yield _Box(left, top, left + width, top + _LINE_HEIGHT)
