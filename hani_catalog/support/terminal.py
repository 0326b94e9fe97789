"""Text that is safe to print, how wide it is, and tables of it."""

import unicodedata
from collections.abc import Container, Sequence


def printable(text: str) -> str:
    """Text that cannot steer a terminal or start a line of its own in a log."""
    return text if text.isprintable() else "".join(c if c.isprintable() else _stand_in(c) for c in text)


def _stand_in(character: str) -> str:
    return character if is_harmless(character) else " " if character == "\t" else "\ufffd"


def is_harmless(text: str) -> bool:
    """Whether text is printable, counting unusual spaces and the joiners that emoji and some scripts need."""
    return all(c.isprintable() or c in "\u200c\u200d" or unicodedata.category(c) == "Zs" for c in text)


def columns(text: str) -> int:
    """How wide printable text is in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # It would add a tenth to the time of a small `check`.

    return cell_len(text)


def aligned(rows: Sequence[Sequence[str]], to_the_right: Container[int]) -> list[str]:
    """A line for each row of printable cells. The columns at these positions are set flush right, the others left."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = []
        for position, cell in enumerate(row):
            padding = " " * (widths[position] - columns(cell))
            padded.append(padding + cell if position in to_the_right else cell + padding)
        lines.append("  ".join(padded).rstrip())
    return lines
