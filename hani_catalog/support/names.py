"""Matching names as people type them, and putting names into sentences."""

import difflib
import heapq
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice, pairwise

_LONGEST_QUOTE = 60
_MOST_CANDIDATES = 500
_MOST_COMPARED = 4


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, spacing, punctuation or emoji."""
    kept = unicodedata.normalize("NFKC", name).casefold()
    # Vowel signs are marks, and part of a word; so is the emoji selector, which is not.
    return "".join(c for c in kept if unicodedata.category(c)[0] in "LNM" and c != "\ufe0f")


def as_seen(text: str) -> str:
    """Text with one spelling of each accent, and without the invisible marks that pasting brings along.

    Those are marks of direction, soft hyphens and the like. The joiners that emoji and some scripts need stay.
    """
    if text.isascii():
        return text
    visible = (c for c in text if unicodedata.category(c) != "Cf" or c in "\u200c\u200d")
    return unicodedata.normalize("NFC", "".join(visible))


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


def shortened(text: str, most: int) -> str:
    """Text of at most this many characters, ending in an ellipsis where it was cut."""
    return text if len(text) <= most else text[: most - 1] + "…"
