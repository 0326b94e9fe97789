"""What makes a plot stand by itself: its look, its legend, and the layers that a caller draws on it.

The look is written as SVG attributes, which every viewer and converter reads. In a page, the stylesheet outranks
them, and gives the site's own colours.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from hani_catalog.model import Floats
from hani_catalog.render.charts import svg
from hani_catalog.support.names import shortened

WIDTH = 350
"""A phone shows a plot at about this size, and so does one column of a paper."""
LETTER_WIDTH = 6.6

MARKERS = {
    "max_welfare": "m-8.5 -8.5h17v17h-17z",
    "ks": "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0",
    "kalai": "m0 -6.2l5.4 9.3h-10.8z",
    "nash": "m0 -3.6l3.6 3.6l-3.6 3.6l-3.6 -3.6z",
}
"""Each fits inside the one before, so that all four can be seen on one point."""

_INK, _MUTED, _BLUE = "#1b1f24", "#57606a", "#0072b2"
_LAYER_COLOURS = ("#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b7480")
_LOOKS: dict[str, dict[str, str | float]] = {
    "paper": {"fill": "#fff"},
    "mid": {"fill": _INK, "text-anchor": "middle"},
    "end": {"fill": _INK, "text-anchor": "end"},
    "name": {"fill": _INK},
    "label": {"font-weight": "bold"},
    "grid": {"stroke": "#dde1e6"},
    "zone": {"fill": _BLUE, "opacity": 0.1},
    "cloud": {"stroke": "#8793a1", "stroke-width": 2.4, "stroke-linecap": "round", "opacity": 0.55},
    "few": {"stroke-width": 4.4, "opacity": 0.7},
    "reserved": {"stroke": _MUTED, "stroke-width": 1.1, "stroke-dasharray": "5 3"},
    "front": {"stroke": _BLUE, "stroke-width": 1.4, "stroke-linejoin": "round"},
    "faint": {"stroke-width": 0.7, "opacity": 0.35},
    "points": {"stroke": _BLUE, "stroke-width": 5.5, "stroke-linecap": "round"},
    "many": {"stroke-width": 3.2},
    "leader": {"stroke": _MUTED, "stroke-width": 0.7},
    "marker": {"stroke": _INK, "stroke-width": 1.2},
    "nash": {"fill": _INK, "stroke": "none"},
    "trail": {"stroke-width": 1.2, "stroke-linejoin": "round", "opacity": 0.8},
    "spots": {"stroke-width": 7, "stroke-linecap": "round", "opacity": 0.8},
    "steps": {"stroke-width": 3.5},
    **{f"layer{number}": {"stroke": colour} for number, colour in enumerate(_LAYER_COLOURS)},
}
_CLASS = re.compile(r' class="([^"]+)"')
_LEGEND_LINE = 20
_DOT, _DASH, _PATCH = "h0", "m-8 0h16", "m-8 -6h16v12h-16z"


@dataclass(frozen=True)
class Overlay:
    """Something more to draw on a plot, in a colour of its own."""

    name: str
    """Its entry in the legend. Without one it has none."""
    utilities: Floats
    """A row for each point, and a column for each of the scenario's parties."""
    joined: bool = False
    """Whether a path runs through the points, in order."""
    labels: Sequence[str] = ()
    """Short words to write beside the points, one for each."""
    colour: int | None = None
    """The number of its colour, if it is not to take the one for its place among the layers."""


@dataclass(frozen=True)
class Key:
    """An entry in the legend."""

    words: str
    kind: str
    """The classes of what it stands for."""
    shape: str = _DOT
    """Steps that draw it around a point."""


def line_key(words: str, kind: str) -> Key:
    """The entry for something that is drawn as a line."""
    return Key(words, kind, _DASH)


def area_key(words: str, kind: str) -> Key:
    """The entry for something that is drawn as a shaded area."""
    return Key(words, kind, _PATCH)


def colour_of(layer: Overlay, place: int) -> str:
    """The class that colours the layer at this place in the list."""
    number = place if layer.colour is None else layer.colour
    return f"layer{number % len(_LAYER_COLOURS)}"


def layer_keys(layers: Sequence[Overlay]) -> Iterator[Key]:
    """The entries for the layers that have names."""
    for place, layer in enumerate(layers):
        colour = colour_of(layer, place)
        if layer.name and layer.joined:
            yield line_key(layer.name, f"trail {colour}")
        elif layer.name:
            yield Key(layer.name, f"spots {colour}")


def document(height: float, description: str, body: Iterable[str], keys: Iterable[Key], data: Mapping[str, str]) -> str:
    """A whole SVG, with a legend below `height`. `data` is for scripts."""
    legend, bottom = _legend(tuple(keys), top=height)
    paper = svg.path("paper", f"M0 0H{WIDTH}V{bottom:g}H0z")
    pieces = _CLASS.split("".join([paper, *body, legend]))
    pieces[1::2] = map(_with_look, pieces[1::2])  # Every other piece is what the pattern caught.
    attributes = f' width="{WIDTH}" height="{bottom:g}" fill="none" font-family="Helvetica, Arial, sans-serif"'
    attributes += ' font-size="12"'
    for name, value in data.items():
        attributes += f' data-{name}="{svg.safe(value)}"'
    return svg.document(WIDTH, bottom, "space", description, pieces, attributes)


@lru_cache(maxsize=64)
def _legend(keys: tuple[Key, ...], top: float) -> tuple[str, float]:
    """The keys, set like words in a paragraph, and where they end."""
    pieces = []
    left, middle = 0.0, top + _LEGEND_LINE / 2
    for key in keys:
        words = shortened(key.words, 46)
        width = 35 + round(svg.columns(words) * 6.1)
        if left and left + width > WIDTH + 14:
            left, middle = 0.0, middle + _LEGEND_LINE
        classes = " ".join(f"key-{kind}" for kind in key.kind.split())
        pieces.append(svg.path(classes, f"M{left + 11:g} {middle:g}{key.shape}"))
        pieces.append(svg.text(left + 24, middle + 4, words, "name"))
        left += width
    return f'<g class="legend">{"".join(pieces)}</g>', middle + _LEGEND_LINE / 2 + 2


@cache
def _with_look(classes: str) -> str:
    look: dict[str, str | float] = {}
    for name in classes.split():
        look |= _LOOKS.get(name.removeprefix("key-"), {})
    attributes = "".join(f' {name}="{value}"' for name, value in look.items())
    return f' class="{classes}"{attributes}'
