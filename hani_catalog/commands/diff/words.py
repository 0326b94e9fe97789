"""How a scenario's story and other metadata changed."""

import difflib
from collections.abc import Iterator, Mapping
from typing import Any

from hani_catalog.commands.diff.game import GAME_KEYS
from hani_catalog.commands.diff.markup import block, code
from hani_catalog.formats.info.keys import APP_KEYS
from hani_catalog.formats.info.writer import info_document
from hani_catalog.model import Publish, Scenario
from hani_catalog.pipeline.publishing import public_words
from hani_catalog.support.names import listing

_NAMED_ONLY = ("derived_from", *APP_KEYS)
"""The first may name an unpublished scenario, and the others are on no page."""
_TOLD_ELSEWHERE = ("publish", *GAME_KEYS)


def word_changes(before: Scenario | None, after: Scenario, publish: Publish) -> Iterator[str]:
    """Paragraphs: the changed lines of what may be shown, and the bare names of the other changed keys."""
    old, new = (info_document(each, private=False) if each else {} for each in (before, after))
    keys = [key for key in old | new if key not in _TOLD_ELSEWHERE]
    changed = [key for key in keys if old.get(key) != new.get(key)]
    old, new = _shown(before, publish), _shown(after, publish)
    lines = list(difflib.unified_diff(_lines(old), _lines(new), n=0))[2:]
    if lines := [f"{line[0]} {line[1:]}" for line in lines if not line.startswith("@@")]:
        yield block(lines, "diff")
    unshown = [code(key) for key in changed if old.get(key) == new.get(key)]
    if (before.info.private if before else {}) != after.info.private:
        unshown.append("private keys")
    if unshown:
        yield f"{'Also changed' if before else 'Also given'}, and not shown: {listing(unshown, most=len(unshown))}."


def _shown(scenario: Scenario | None, publish: Publish) -> dict[str, Any]:
    if scenario is None:
        return {}
    words = public_words(scenario, publish)
    return {key: value for key, value in words.items() if key not in (*_NAMED_ONLY, *_TOLD_ELSEWHERE)}


def _lines(value: Any, path: str = "") -> list[str]:
    if isinstance(value, Mapping):
        return [line for key, item in value.items() for line in _lines(item, f"{path}{key}: ")]
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return [path + line for line in text.splitlines() if line.strip()]
