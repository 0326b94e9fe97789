"""Which of a folder's domains a profile is for, by its issues and its file's name."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import PurePath

from hani_catalog.formats.genius.outline import IssueOutline

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
_EMPTY_WORDS = ("domain", "template")


def possible_domains(file: str, profile: IssueOutline | None, domains: Mapping[str, IssueOutline]) -> list[str]:
    """The domain files that a profile may be for. One if that is clear, and none if it matches no domain.

    A file that cannot be read has no outline, and is matched by its name alone.
    """
    by_name = _named_by(file, domains)
    if profile is None or not profile.kinds:
        return by_name or list(domains)
    names_only_unreadable_domains = all(domains[name] == IssueOutline.unknown() for name in by_name)
    if by_name and names_only_unreadable_domains:
        return by_name
    covered = {name: domain for name, domain in domains.items() if profile.covers(domain)}
    if covered:
        return _best_fits(file, profile, covered)
    return _nearest_misses(file, profile, domains)


def _best_fits(file: str, profile: IssueOutline, covered: Mapping[str, IssueOutline]) -> list[str]:
    """Choose among the domains that a profile covers: by equal values, then by file name, then by issue names."""
    equal = [name for name, domain in covered.items() if profile.equals(domain)]
    named = _named_by(file, covered)
    if equal and named and set(equal).isdisjoint(named):
        # `car_buyer` may well be for `car_large`, but `car_A_buyer` for `car_B` is in doubt.
        variants = [name for name in equal if _starts_with(name, named[0])]
        if variants:
            return variants
        return sorted(equal + named)

    candidates = equal or list(covered)
    candidates = _narrowed(candidates, to=named)
    with_same_issue_names = [name for name in candidates if covered[name].names == profile.names]
    return _narrowed(candidates, to=with_same_issue_names)


def _narrowed(candidates: list[str], to: Collection[str]) -> list[str]:
    """The candidates that are also in `to`, or all of them if none is."""
    return [name for name in candidates if name in to] or candidates


def _nearest_misses(file: str, profile: IssueOutline, domains: Mapping[str, IssueOutline]) -> list[str]:
    """The domains that a faulty profile was probably meant for, so that their reader can name the fault."""
    sharing_an_issue = [name for name, domain in domains.items() if profile.names & domain.names]
    if not sharing_an_issue:
        return _named_by(file, domains)
    return _named_by(file, sharing_an_issue) or sharing_an_issue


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
