"""Pairing the rows of a form that asks for "your name" and "your partner", and for no group."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from hani_catalog.results.tables.rows import Entry
from hani_catalog.results.tables.words import same_name


def pair_up(
    entries: Sequence[Entry], own: int, other: int, occasion: Callable[[Entry], Hashable]
) -> dict[int, Hashable]:
    """By row, what it has in common with its partners' rows. Empty unless most rows name someone who names them back.

    `own` and `other` are the columns of the two names. A partner's first name is enough.
    """
    by_name: dict[tuple[Hashable, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        for name in _short_and_full(entry.texts[own]):
            by_name[occasion(entry), name].append(entry)

    pairs: dict[int, Hashable] = {}
    unanswered = []
    for entry in entries:
        names = _short_and_full(entry.texts[own])
        named = by_name.get((occasion(entry), same_name(entry.texts[other])), [])
        named = [each for each in named if same_name(each.texts[own]) not in names]
        mutual = [each for each in named if same_name(each.texts[other]) in names]
        if mutual:
            partner = max(mutual, key=lambda each: each.outcome == entry.outcome)
            pairs[entry.row] = occasion(entry), frozenset(same_name(each.texts[own]) for each in (entry, partner))
        else:
            unanswered.append((entry, named))
    if 2 * len(pairs) <= len(entries):
        return {}

    # A leftover student joins a pair, and names one of its two.
    for entry, named in unanswered:
        if len(named) == 1 and named[0].row in pairs and named[0].outcome == entry.outcome:
            pairs[entry.row] = pairs[named[0].row]
    return pairs


def _short_and_full(text: str) -> set[str]:
    name = same_name(text)
    return {name, name.partition(" ")[0]} - {""}
