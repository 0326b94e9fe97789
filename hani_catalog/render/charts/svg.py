"""Axes, and the few SVG shapes that every chart uses."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Self

import numpy as np

from hani_catalog.model import Floats, Indices
from hani_catalog.support.terminal import printable

PALETTE_SIZE = 8

_ROW = 4096


@lru_cache(maxsize=1024)
def tick_label(value: float) -> str:
    return f"{value + 0.0:,.10g}" if abs(value) < 1e6 else f"{value:.6g}"


@dataclass(frozen=True)
class Axis:
    """Maps the numbers from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def covering(cls, low: float, high: float, start: float, end: float) -> Self:
        """Utilities that fit the usual scale are shown on all of it, so that charts can be compared."""
        if low > -0.01 and high < 1.01 and (high - low > 0.1 or high == low):
            return cls(min(low, 0.0), max(high, 1.0), start, end)
        padding = 0.0 if high - low > 1e-9 * abs(high) else max(abs(high) / 10, 1.0)
        return cls(low - padding, high + padding, start, end)

    def at(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def all(self, values: Floats) -> Floats:
        return (self.start + (values - self.low) / (self.high - self.low) * (self.end - self.start)).round(1)

    def ticks(self, most: int = 5) -> list[float]:
        rough = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * k for k in (1, 2, 5, 10) if unit * k >= rough * 0.85)
        return [k * step for k in range(math.ceil(self.low / step - 1e-6), math.floor(self.high / step + 1e-6) + 1)]


def document(width: float, height: float, kind: str, description: str, body: Iterable[str], extra: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="hc-chart hc-{kind}" viewBox="0 0 {width:g} {height:g}" '
        f'role="img" aria-label="{safe(description)}"{extra}>{"".join(body)}</svg>'
    )


def columns(words: str) -> int:
    """How many Latin letters would be as wide. A Chinese or Japanese character counts as two."""
    if words.isascii():
        return len(words)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in words)


def safe(words: str) -> str:
    return escape(printable(words))


@lru_cache(maxsize=4096)
def text(x: float, y: float, words: str, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f'<text x="{_pixel(x)}" y="{_pixel(y)}"{attribute}>{safe(words)}</text>'


def path(kind: str, steps: str) -> str:
    return f'<path class="{kind}" d="{steps}"/>' if steps else ""


def group(kind: str, shapes: Iterable[str]) -> str:
    return f'<g class="{kind}">{"".join(shapes)}</g>'


@lru_cache(maxsize=8192)
def _pixel(place: float) -> str:
    """Places are rounded to a tenth of a pixel, so the same few come again and again."""
    return f"{place + 0.0:g}"


def _points(xs: Floats, ys: Floats) -> list[str]:
    return [f"{_pixel(x)} {_pixel(y)}" for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]


def polyline(kind: str, xs: Floats, ys: Floats) -> str:
    return path(kind, "M" + "L".join(_points(xs, ys)) if len(xs) else "")


def dots(kind: str, xs: Floats, ys: Floats) -> str:
    """One path of zero-length strokes, which is far smaller than an element for each point."""
    return path(kind, "".join([f"M{point}h0" for point in dict.fromkeys(_points(xs, ys))]))


def cloud(kind: str, xs: Floats, ys: Floats) -> str:
    """Many dots, on whole pixels: those that coincide are drawn once, and whole numbers print quickly."""
    pixels = (xs.round() * _ROW + ys.round()).astype(np.intp)
    pixels.sort()
    is_new = np.ones(len(pixels), dtype=bool)  # np.unique would first import numpy.ma, which is slow.
    is_new[1:] = pixels[1:] != pixels[:-1]
    places = np.array(np.divmod(pixels[is_new], _ROW)).T
    return path(kind, "M%d %dh0" * len(places) % tuple(places.ravel().tolist()))


def grid(
    x: Axis,
    y: Axis,
    x_ticks: Sequence[float],
    y_ticks: Sequence[float],
    label: Callable[[float], str],
    y_label: Callable[[float], str] = tick_label,
) -> str:
    """Grid lines with their numbers. `label` words those along the bottom."""
    return _grid(x, y, tuple((t, label(t)) for t in x_ticks), tuple((t, y_label(t)) for t in y_ticks))


@lru_cache(maxsize=256)  # Most plots run from 0 to 1 both ways.
def _grid(x: Axis, y: Axis, x_labels: tuple[tuple[float, str], ...], y_labels: tuple[tuple[float, str], ...]) -> str:
    lines = [f"M{x.at(t):g} {y.start:g}V{y.end:g}" for t, _ in x_labels]
    lines += [f"M{x.start:g} {y.at(t):g}H{x.end:g}" for t, _ in y_labels]
    labels = [text(x.at(t), y.start + 17, words, "mid") for t, words in x_labels]
    labels += [text(x.start - 8, y.at(t) + 4, words, "end") for t, words in y_labels]
    return path("grid", "".join(lines)) + "".join(labels)


def axis_titles(x: Axis, y: Axis, across: str, up: str) -> str:
    upright = f'<g transform="translate(13 {(y.start + y.end) / 2:g}) rotate(-90)">{text(0, 0, up, "mid title")}</g>'
    return text((x.start + x.end) / 2, y.start + 38, across, "mid title") + upright


def evenly(count: int, most: int) -> Indices:
    """Up to `most` positions below `count`, with the first and the last among them."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).round().astype(np.intp)
