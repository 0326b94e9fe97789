"""Which keys, lines and file names look like a request for secrecy."""

import re
from collections import Counter

from hani_catalog.formats.info.keys import PRIVATE_KEYS
from hani_catalog.support.names import fold

_YES = {"true", "yes", "on", "y", "1", "always", "all"}
_NO = {"false", "no", "off", "n", "0", "never", "none", "nothing", "nope", "not", "dont"}

_HIDING = {
    *("private", "hidden", "hide", "draft", "unlisted", "secret", "confidential", "internal", "restricted"),
    *("embargo", "embargoed", "withhold", "withheld", "exclude", "excluded", "unpublish", "unpublished"),
}
"""As a key, such a word asks for secrecy unless it is denied."""
_SHOWING = {
    *("publish", "published", "publishing", "publishable", "public", "visible", "visibility", "listed"),
    *("show", "share", "shared", "sharing", "display", "release", "released", "access", "privacy", "status"),
}
"""As a key, such a word asks for secrecy if it is denied."""
_REFUSALS = {"nopublish", "donotpublish", "dontpublish", "notforpublication", "notpublic", "noindex", "donotshare"}
"""These can mean nothing else."""

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+")
_ORDER = re.compile(r"\b(?:do ?n[o'’]t|never|not (?:for|to be)) (?:publi|shar|distribut)|^until\b", re.IGNORECASE)
_MOST_WORDS = 3
"""A longer value is a note to keep, not a setting."""
_LONGEST = 60


def asks_for_secrecy(key: str, value: str) -> bool:
    """Whether a key that is not read, with this value, was probably meant to withhold something."""
    name = fold(key[:_LONGEST])
    if is_slip_for(name, "publish") or is_plain_request(key, value):
        return True
    if name in _HIDING or name in _REFUSALS:
        is_setting = len(value.split()) <= _MOST_WORDS or bool(_ORDER.search(value))
        return is_setting and fold(value[:_LONGEST]) not in _NO
    if name in _SHOWING:
        words = _words(value)
        return len(words) <= _MOST_WORDS and any(map(_denies, words))
    return False


def is_plain_request(key: str, value: str) -> bool:
    """Whether this is a switch set to withhold, such as `is_public: no` or `hide_hints: true`."""
    name, answer = fold(key[:_LONGEST]), fold(value[:_LONGEST])
    if answer in _YES:
        return name in _REFUSALS or any(is_slip_for(word, hiding) for word in _words(key) for hiding in _HIDING)
    if _denies(answer):
        return withholds_publishing(key, value) or not _SHOWING.isdisjoint(_words(key))
    return False


def withholds_publishing(key: str, value: str) -> bool:
    """Whether this is `publish: false`, `publish: story` or a misspelling, which means the same wherever it stands."""
    if not _denies(fold(value[:_LONGEST])):
        return False
    name = fold(key[:_LONGEST])
    return name.startswith("p") and name != "publisher" and _letters_apart(name, "publish") <= 2


def is_answer(value: str) -> bool:
    """Whether this is a yes or a no."""
    return value.lower() in _YES or value.lower() in _NO


def private_key_meant(label: str) -> str | None:
    """The private key that a label such as `Briefing`, `breifing` or `private briefing` stands for."""
    words = _words(label)
    if len(words) == 2 and words[0] in _HIDING:
        words = words[1:]
    name = "".join(words)
    return next((key for key in PRIVATE_KEYS if is_slip_for(name, key)), None)


def marks_as_private(label: str) -> bool:
    """Whether a label such as `Confidential` or `Private note` says that what follows is not for everyone."""
    words = _words(label)
    if "".join(words) in _REFUSALS:
        return True
    if words and words[-1] in ("note", "notes", "instructions"):
        words.pop()
    return words in (["private"], ["confidential"], ["secret"], ["hidden"])


def is_marker(file_name: str) -> bool:
    """Whether a file asks for secrecy by its name alone, as `.private` and `DO_NOT_PUBLISH.txt` do."""
    stem, _, suffix = file_name.removeprefix(".").partition(".")
    if fold(stem) in _REFUSALS or file_name == ".publish":
        return True
    return not suffix and fold(stem) in ("private", "draft", "unlisted", "unpublished", "confidential", "embargo")


def is_slip_for(typed: str, word: str) -> bool:
    """Whether this is the word, but for swapped letters or one too many or too few.

    A changed or first letter makes another word too often: evacuation, valuation.
    """
    if typed[:1] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    if len(word) < len("hidden"):
        return typed == word
    return _letters_apart(typed, word) <= 1


def _letters_apart(first: str, second: str) -> int:
    """How many letters only one of the two has."""
    letters = Counter(first)
    letters.subtract(second)
    return sum(map(abs, letters.values()))


def _denies(word: str) -> bool:
    return word in _NO or word in _HIDING or word in ("story", "storyonly", "notyet")


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text[:_LONGEST].replace("'", ""))]
