"""GitHub's Markdown, with contributed text kept as text.

A backslash does not stop GitHub from linking an address, an @name or a #number. Only code does.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

MOST_BYTES = 1_000_000
"""GitHub drops a job summary of more than 1 MiB."""
_LONGEST_SPAN = 300
_MOST_LINES = 80


@dataclass(frozen=True)
class Difference:
    """One difference, in Markdown. A side is empty where the thing does not exist."""

    what: str
    before: str
    after: str


def code(text: str, longest: int = _LONGEST_SPAN) -> str:
    """Text as inline code, cut short if it is long."""
    if len(text) > longest:
        text = text[:longest] + "…"
    text = printable(text) or " "
    fence = _fence(text, 1)
    padding = " " if text[0] in "` " or text[-1] in "` " else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def block(lines: Sequence[str], language: str) -> str:
    shown = list(lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        shown.append(f"… {counted(len(lines) - _MOST_LINES, 'more line')}")
    text = "\n".join(map(printable, shown))
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], most: int) -> str:
    rows = list(rows)
    lines = [headings, ["---"] * len(headings), *rows[:most]]
    text = "\n".join(map(table_row, lines))
    if len(rows) > most:
        text += f"\n\nAnd {counted(len(rows) - most, 'more row')}."
    return text


def table_row(cells: Sequence[str]) -> str:
    """One line of a table."""
    escaped = [cell.replace("|", "\\|") for cell in cells]
    return f"| {' | '.join(escaped)} |"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
