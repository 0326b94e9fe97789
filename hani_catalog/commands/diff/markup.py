"""GitHub's Markdown, with contributed text kept as text.

A backslash does not stop GitHub from linking an address, an @name or a #number. Only code does.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

_LONGEST_SPAN = 300
_MOST_LINES = 80


@dataclass(frozen=True)
class Difference:
    """One difference, in Markdown. A side is empty where the thing does not exist."""

    what: str
    before: str
    after: str


def code(text: str) -> str:
    text = printable(text if len(text) <= _LONGEST_SPAN else text[:_LONGEST_SPAN] + "…") or " "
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
    text = "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
    if len(rows) > most:
        text += f"\n\nAnd {counted(len(rows) - most, 'more row')}."
    return text


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
