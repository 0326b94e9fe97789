"""Which of a scenario's words stay true when its weights are drawn again."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hani_catalog.commands.generate.likes import Likes
from hani_catalog.model import Info, Scenario
from hani_catalog.support.names import listing, match, quote
from hani_catalog.support.numbers import counted

_FAVOURITE = re.compile(r"(?:target|ideal|preferred)[ _-](.+)", re.IGNORECASE)


def words_that_hold(source: Scenario, likes: Sequence[Likes]) -> tuple[Info, list[str]]:
    """The metadata for a scenario like `source`, and a phrase for each thing that it leaves out.

    Free text cannot be checked, so whatever is said to one party alone goes, unless it is sure to hold.
    """
    info = source.info
    hints = _hints_of_favourites(source, likes)
    descriptions = _shared_descriptions(source)

    left_out = []
    if dropped := _total(info.hints) - _total(hints):
        left_out.append(counted(dropped, "hint"))
    if info.role_descriptions:
        left_out.append(counted(len(info.role_descriptions), "role description"))
    for own in info.party_issue_descriptions.values():
        if any(text != descriptions.get(issue) for issue, text in own.items()):
            left_out.append("each party's own issue descriptions")
            break
    if keys := [*info.private, *info.unused]:
        left_out.append(listing([quote(key) for key in keys]))
    if info.citation:
        left_out.append("the original's citation")

    kept = replace(
        info,
        hints=hints,
        role_descriptions={},
        issue_descriptions=descriptions,
        party_issue_descriptions={},
        unit="",
        citation="",
        private={},
        unused={},
    )
    return kept, left_out


def _total(hints: Mapping[str, Mapping[str, str]]) -> int:
    return sum(map(len, hints.values()))


def _hints_of_favourites(source: Scenario, likes: Sequence[Likes]) -> dict[str, dict[str, str]]:
    """Hints such as `Target Price: 120`, which rest on the order of likes alone."""
    by_name = {each.issue.name: each for each in likes}
    kept: dict[str, dict[str, str]] = {}
    for position, party in enumerate(source.parties):
        for key, text in source.info.hints.get(party.name, {}).items():
            found = _FAVOURITE.fullmatch(key)
            name = match(found[1], by_name) if found else None
            if name is None:
                continue
            value = by_name[name].issue.index(text)
            if value is not None and by_name[name].scores[position, value] == 1:
                kept.setdefault(party.name, {})[key] = text
    return kept


def _shared_descriptions(source: Scenario) -> dict[str, str]:
    """What every party is told of each issue."""
    shared = dict(source.info.issue_descriptions)
    for issue in source.issues:
        first, *others = (source.info.describe(issue, party.name) for party in source.parties)
        if first and all(text == first for text in others):
            shared[issue.name] = first
    return shared
