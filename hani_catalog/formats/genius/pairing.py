"""Which of a folder's domains a profile is for, by its issues and its file's name."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import PurePath

from hani_catalog.formats.genius.outline import IssueOutline

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
_EMPTY_WORDS = ("domain", "template")


def possible_domains(file: str, profile: IssueOutline | None, domains: Mapping[str, IssueOutline]) -> list[str]:
    """The domains' files that a profile may be for: one if that is clear, and none if it is a stranger to all.

    A file that cannot be read has no outline, and goes by its name alone.
    """
    if profile is None or not profile.kinds:
        return _named_by(file, domains) or list(domains)
    by_name = _named_by(file, domains)
    if by_name and all(domains[name] == IssueOutline.unknown() for name in by_name):
        return by_name
    covered = [name for name, domain in domains.items() if profile.covers(domain)]
    if not covered:
        # It has a fault, which its domain's reader will name.
        related = [name for name, domain in domains.items() if profile.names & domain.names]
        return _named_by(file, related or domains) or related

    equal = [name for name in covered if profile.equals(domains[name])]
    named = _named_by(file, covered)
    if equal and named and set(equal).isdisjoint(named):
        # `car_buyer` may well be for `car_large`, but `car_A_buyer` for `car_B` is in doubt.
        variants = [name for name in equal if _starts_with(name, named[0])]
        return variants or sorted(equal + named)
    fitting = equal or covered
    chosen = [name for name in named if name in fitting] or fitting
    with_same_names = [name for name in chosen if domains[name].names == profile.names]
    return with_same_names or chosen


def _named_by(file: str, domains: Collection[str]) -> list[str]:
    """The domains whose name a profile's starts with, or else those whose distinguishing words it holds."""
    if not domains:
        return []
    starts = [name for name in domains if _starts_with(file, name)]
    if starts:
        longest = max(len(_words(name)) for name in starts)
        return [name for name in starts if len(_words(name)) == longest]
    shared = set.intersection(*(set(_words(name)) for name in domains))
    own_words = {name: set(_words(name)) - shared for name in domains}
    return [name for name, words in own_words.items() if words and words <= set(_words(file))]


def _starts_with(file: str, domain: str) -> bool:
    start = _words(domain)
    return bool(start) and _words(file)[: len(start)] == start


@lru_cache(maxsize=1024)
def _words(file: str) -> tuple[str, ...]:
    words = (word.casefold() for word in _WORD.findall(PurePath(file).stem))
    return tuple(word for word in words if word not in _EMPTY_WORDS)
