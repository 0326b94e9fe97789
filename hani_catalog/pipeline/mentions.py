"""Finding where a published scenario's words name an unpublished one, however the name is written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

_Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_IN_PROSE = 4
"""A shorter name, such as 'A' or '1', counts only as the whole text, or the end of a path."""
_SHORTEST_SENTENCE = 4
"""In words. A shorter text may be a name in other spelling."""


def paths_in(text: str) -> list[str]:
    """The pieces of a text that could be a folder's path or address."""
    return [piece for piece in text.split() if "/" in piece or "\\" in piece]


class HiddenNames:
    """The ids and folder names that only unpublished scenarios, and categories of them, have."""

    def __init__(self, hidden: Iterable[str], listed: Iterable[str]) -> None:
        public = _with_categories(listed)
        secret = _with_categories(hidden) - public
        # True for a secret. Where two are spelled alike, the later wins: an id over a name, and public over secret.
        self._in_origins: dict[_Words, bool] = {}
        for ids, is_secret in ((secret, True), (public, False)):
            for id in ids:
                self._in_origins[_words(PurePosixPath(id).name)] = is_secret
        for ids, is_secret in ((secret, True), (public, False)):
            for id in ids:
                self._in_origins[_words(id)] = is_secret

        # A one-word id in a paper's address is a coincidence, so it counts only after `scenarios/`.
        self._in_paths = {_words(id if "/" in id else f"scenarios/{id}"): True for id in secret}
        self._in_paths |= {_words(id): False for id in public if "/" in id}
        names = {PurePosixPath(id).name for id in secret}
        self._common_words = {name.lower() for name in names if name.isalpha() and name.istitle()}
        self._longest = max(map(len, [*self._in_origins, *self._in_paths]), default=0)

    def in_origin(self, text: str) -> bool:
        """Whether a `derived_from` names one: by its id or name, alone or in a path, an address or a sentence."""
        words = _words(self._without_common_words(text))
        for name in self._secrets(words, self._in_origins):
            is_distinctive = len(name) > 1 or len(name[0]) >= _SHORTEST_IN_PROSE
            if is_distinctive or name == _words(PurePosixPath(text).name):
                return True
        return False

    def _without_common_words(self, text: str) -> str:
        """In "A study by Lee", `study` is only a word, though a folder is called Study. It is blanked."""
        pieces = text.split()
        if len(pieces) < _SHORTEST_SENTENCE:
            return text
        return " ".join("0" if piece.strip(",.;") in self._common_words else piece for piece in pieces)

    def in_path(self, path: str) -> bool:
        """Whether a path or an address leads to one."""
        return any(self._secrets(_words(path), self._in_paths))

    def _secrets(self, words: _Words, is_secret: dict[_Words, bool]) -> Iterator[_Words]:
        """Match the longest known name at each word, so that a public id does not count as a secret one inside it."""
        start = 0
        while start < len(words):
            candidates = (words[start : start + length] for length in range(self._longest, 0, -1))
            name = next((each for each in candidates if each in is_secret), words[start : start + 1])
            if is_secret.get(name):
                yield name
            start += len(name)


def _with_categories(ids: Iterable[str]) -> set[str]:
    paths = list(map(PurePosixPath, ids))
    return {str(each) for path in paths for each in (path, *path.parents[:-1])}


def _words(text: str) -> _Words:
    plain = unicodedata.normalize("NFKC", unquote(text)).casefold()
    return tuple(_WORD.findall(plain))
