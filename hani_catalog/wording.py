"""Matching names as people type them, and putting names and numbers into sentences."""

import difflib
import heapq
import math
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property, lru_cache
from itertools import islice, pairwise

_LONGEST_QUOTE = 60
_MOST_CANDIDATES = 500
_MOST_COMPARED = 4
_TWO_DIGITS = Context(prec=2, rounding=ROUND_HALF_UP)
_ANY_FLOAT = Context(prec=400, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, spacing, punctuation or emoji."""
    kept = unicodedata.normalize("NFKC", name).casefold()
    # Vowel signs are marks, and part of a word; so is the emoji selector, which is not.
    return "".join(c for c in kept if unicodedata.category(c)[0] in "LNM" and c != "\ufe0f")


class Names:
    """Names in which to look up many that people have typed."""

    def __init__(self, names: Iterable[str]) -> None:
        self.positions = {name: position for position, name in enumerate(names)}

    def match(self, typed: str) -> str | None:
        """The one name that `typed` stands for, if there is exactly one."""
        return typed if typed in self.positions else self._by_fold.get(fold(typed))

    @cached_property
    def _by_fold(self) -> dict[str, str | None]:
        found: dict[str, str | None] = {"": None}
        for name in self.positions:
            found[fold(name)] = None if fold(name) in found else name
        return found


def match(typed: str, names: Iterable[str]) -> str | None:
    """The one name that `typed` stands for, if there is exactly one."""
    return Names(names).match(typed)


def closest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The name that `typed` is probably a misspelling of."""
    word = fold(typed[:_LONGEST_QUOTE])
    by_fold = {fold(name[:_LONGEST_QUOTE]): name for name in islice(names, _MOST_CANDIDATES)}
    # Comparing two long names is slow, so only those with the most pairs of letters in common are compared.
    likely = heapq.nlargest(_MOST_COMPARED, by_fold, key=lambda name: _likeness(word, name))
    found = difflib.get_close_matches(word, likely, n=1, cutoff=cutoff)
    return by_fold[found[0]] if found else None


def _likeness(first: str, second: str) -> float:
    return len(_pairs(first) & _pairs(second)) / (len(first) + len(second) + 1)


@lru_cache(maxsize=8192)
def _pairs(word: str) -> frozenset[str]:
    return frozenset(map("".join, pairwise(f" {word} ")))


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the likely spelling, or else the choices."""
    names = list(names)
    start = fold(typed[:_LONGEST_QUOTE])
    longer = [name for name in names[:_MOST_CANDIDATES] if len(start) > 2 and fold(name).startswith(start)]
    if meant := longer[0] if len(longer) == 1 else closest(typed, names):
        return f"Did you mean {quote(meant)}?"
    return f"Use {listing([*map(quote, names[:8]), *names[8:]], 'or')}."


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


@lru_cache(maxsize=8192)
def figure(value: float | None, digits: int = 3) -> str:
    """A utility or weight, rounded for reading. `figure` in deals.js gives the same text."""
    if value is None:
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    settled = _settled(value, digits)
    size = abs(float(settled))
    if 1e-12 < size < 0.5 / 10**digits or size >= 1e9:
        return f"{float(_TWO_DIGITS.plus(settled)):.2g}"
    text = f"{_rounded(settled, digits):,f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def fixed(value: float, digits: int) -> str:
    """A number rounded as `figure` rounds it, with all its decimals, for a column."""
    return f"{_rounded(_settled(value, digits), digits):f}"


def _settled(value: float, digits: int) -> Decimal:
    """A number without the noise in its last bits, so that 0.7825 is a half however it was added up."""
    return Context(prec=digits + 9, rounding=ROUND_HALF_UP).create_decimal_from_float(float(value))


def _rounded(number: Decimal, digits: int) -> Decimal:
    """Halves go away from zero, as they do by hand."""
    return _ANY_FLOAT.quantize(number, Decimal(1).scaleb(-digits))


def percent(share: float | None) -> str:
    """A share that never rounds to none or all unless it is."""
    if share is None:
        return "–"
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{figure(share * 100, 1)}%"


def whole_percent(share: float) -> str:
    """The same without decimals, for a share that was computed from utilities and carries their noise."""
    share = abs(round(share, 12))
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{fixed(share * 100, 0)}%"


def magnitude(count: int) -> str:
    """A count in full, or as a power of ten once it is too long to read."""
    if count < 10**10:
        return f"{count:,}"
    mantissa, exponent = scientific(count)
    return f"{mantissa}×{power_of_ten(exponent)}"


def scientific(count: int) -> tuple[str, int]:
    """A count rounded to two digits, as a mantissa such as "2.0" and an exponent."""
    mantissa, exponent = f"{_TWO_DIGITS.create_decimal(count):.1e}".split("e")
    return mantissa, int(exponent)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def yaml_number(value: float) -> str:
    """A number in a form that every YAML reader takes for one: `1e-05` would be text."""
    text = repr(value + 0)
    return text.replace("e", ".0e") if "e" in text and "." not in text else text.replace("inf", ".inf")


def affine_fun(slope: float, bias: float) -> str:
    return f"{{type: AffineFun, slope: {yaml_number(slope)}, bias: {yaml_number(bias)}}}"
