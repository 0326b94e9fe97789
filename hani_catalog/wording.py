"""Matching names as people type them, and putting names and numbers into sentences."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

_LONGEST_QUOTE = 60
_MOST_CANDIDATES = 500


def fold(name: str) -> str:
    """A name without its case, spacing, punctuation or emoji."""
    kept = unicodedata.normalize("NFKC", name).casefold()
    # Vowel signs are marks, and part of a word; so is the emoji selector, which is not.
    return "".join(c for c in kept if unicodedata.category(c)[0] in "LNM" and c != "\ufe0f")


def match(typed: str, names: Iterable[str]) -> str | None:
    """The one name that `typed` stands for, if there is exactly one."""
    names = list(names)
    if typed in names:
        return typed
    folded = fold(typed)
    alike = {name for name in names if folded and fold(name) == folded}
    return alike.pop() if len(alike) == 1 else None


def closest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The name that `typed` is probably a misspelling of."""
    by_fold = {fold(name[:_LONGEST_QUOTE]): name for name in islice(names, _MOST_CANDIDATES)}
    found = difflib.get_close_matches(fold(typed[:_LONGEST_QUOTE]), by_fold, n=1, cutoff=cutoff)
    return by_fold[found[0]] if found else None


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the likely spelling, or else the choices."""
    names = list(names)
    if meant := closest(typed, names):
        return f"Did you mean {quote(meant)}?"
    return f"Use {listing([quote(name) for name in names], 'or')}."


def quote(value: object) -> str:
    """A value for a message: short, and with invisible characters spelled out."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def listing(words: Sequence[str], conjunction: str = "and", most: int = 8) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Text that cannot steer a terminal or start a line of its own in a log."""
    return text if text.isprintable() else "".join(c if c.isprintable() else _stand_in(c) for c in text)


def _stand_in(character: str) -> str:
    return " " if character == "\t" else "\ufffd"


def figure(value: float | None, digits: int = 3) -> str:
    """A utility or weight, rounded for reading."""
    if value is None:
        return "–"
    if 1e-12 < abs(value) < 0.5 * 10**-digits or abs(value) >= 1e9:
        return f"{value:.2g}"
    text = f"{value:,.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def percent(share: float | None) -> str:
    """A share that never rounds to none or all unless it is."""
    if share is None:
        return "–"
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{figure(share * 100, 1)}%"


def magnitude(count: int) -> str:
    """A count in full, or as a power of ten once it is too long to read."""
    if count < 10**10:
        return f"{count:,}"
    digits = str(count)
    power = str(len(digits) - 1).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits[0]}.{digits[1]}×10{power}"


def yaml_number(value: float) -> str:
    """A number in a form that every YAML reader takes for one: `1e-05` would be text."""
    text = repr(value + 0)
    return text.replace("e", ".0e") if "e" in text and "." not in text else text.replace("inf", ".inf")


def affine_fun(slope: float, bias: float) -> str:
    return f"{{type: AffineFun, slope: {yaml_number(slope)}, bias: {yaml_number(bias)}}}"
