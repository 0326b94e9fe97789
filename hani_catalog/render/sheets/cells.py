"""Numbers as a sheet prints them: in full, and with their decimal points one above the other."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from markupsafe import Markup, escape


@lru_cache(maxsize=8192)
def written(points: float) -> str:
    """A rounded number in full, since one with an exponent is hard to add up."""
    return format(Decimal(f"{points + 0.0:.15g}"), ",f").replace("-", "−").replace("Infinity", "∞")


def places(column: Iterable[float | None]) -> int:
    """The most decimals that any of these numbers has."""
    return max(map(_decimals, column), default=0)


def point_rows(rows: Sequence[tuple[str, float]]) -> Markup:
    """Table rows of a value and its points. They are most of a sheet, and a template's loop is slow at them."""
    decimals = places([points for _, points in rows])
    pieces = []
    for label, points in rows:
        pieces += [_row_start(label), cell(points, decimals), "</tr>"]
    return Markup("".join(pieces))


@lru_cache(maxsize=8192)
def _row_start(label: str) -> str:
    return f'<tr><th scope="row">{escape(label)}</th>'


@lru_cache(maxsize=8192)
def cell(points: float | None, places: int) -> Markup:
    """A table's cell, with room on the right for the decimals that others in its column have."""
    if points is None:
        return Markup("<td></td>")
    missing: float = places - _decimals(points)
    if missing <= 0:
        return Markup(f'<td class="n">{written(points)}</td>')
    if missing == places:
        missing += 0.5  # For the decimal point.
    return Markup(f'<td class="n" style="--pad:{missing}">{written(points)}</td>')


@lru_cache(maxsize=8192)
def _decimals(points: float | None) -> int:
    if points is None:
        return 0
    return len(written(points).partition(".")[2])
