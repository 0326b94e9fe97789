"""Which keys, lines and file names look like a request for secrecy."""

import re
from collections import Counter
from collections.abc import Iterable

from hani_catalog.formats.info.keys import PRIVATE_KEYS
from hani_catalog.support.names import fold

_YES = {"true", "yes", "on", "y", "1", "always", "all"}
_NO = {"false", "no", "off", "n", "0", "never", "none", "nothing", "nope", "not", "dont"}

_HIDING = {
    *("private", "hidden", "hide", "draft", "unlisted", "secret", "confidential", "internal", "restricted"),
    *("embargo", "embargoed", "withhold", "withheld", "exclude", "excluded", "unpublish", "unpublished"),
}
"""As a key, such a word asks for secrecy unless its value is no."""
_SHOWING = {
    *("publish", "published", "publishing", "publishable", "public", "visible", "visibility", "listed"),
    *("show", "share", "shared", "sharing", "display", "release", "released", "access", "privacy", "status"),
}
"""As a key, such a word asks for secrecy if its value is no."""
_REFUSALS = {"nopublish", "donotpublish", "dontpublish", "notforpublication", "notpublic", "noindex", "donotshare"}
"""These mean "do not publish" wherever they stand."""
_PUBLISHING = {"publish", "published", "publishing", "unpublish", "unpublished", "hide", "withhold", "embargo"}
"""Words that are about publishing even inside a longer key."""
_NOUNS = {"share", "access", "status", "display"}
"""At the end of a longer key these name a thing, as in `market_share`."""
_WHAT_IS_WITHHELD = {
    *("all", "this", "it", "only", "use", "mode", "yet", "ready", "ok", "allowed", "flag", "publicly", "online"),
    *("scenario", "study", "folder", "site", "web", "website", "catalog", "catalogue", "index", "listing", "page"),
    *("story", "hints", "briefing", "evaluation", "info", "information", "details", "data", "download", "downloads"),
    *("preferences", "prefs", "profiles", "ufuns", "utility", "utilities", "payoffs", "points", "scores", "weights"),
    *("values", "reserved", "reservation", "batna", "figures", "stats", "numbers", "analysis", "solution", "roles"),
    *("solutions", "frontier", "pareto", "sheets", "students", "participants", "players"),
}
"""One of these makes a longer key a request: `show_hints`, but not `show_timer`."""
_OPPOSITES = {"public", "shared", "open", "disclosed", "visible", "published"}
"""In a list with one of these, `Private` is an option's name and no request."""

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+")
_ORDER = re.compile(r"\b(?:do ?n[o'’]t|never|not (?:for|to be)) (?:publi|shar|distribut)|^until\b", re.IGNORECASE)
_DURATION = re.compile(r"[\s*_]*(?:about )?\d+(?: ?[-–] ?\d+)? ?(?:min|mins|minutes?|hours?)[\s.]*", re.IGNORECASE)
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
        return _is_denial(name, value)
    return False


def _is_denial(name: str, value: str) -> bool:
    """Whether a value says no to showing. `release: 1.0` and `status: not reviewed` do not."""
    words = _words(value)
    if len(words) > _MOST_WORDS:
        return False
    if len(words) > 1:
        words = [word for word in words if not word.isdigit()]
    if name == "status" and _SHOWING.isdisjoint(words):
        return not _HIDING.isdisjoint(words)
    return any(map(_denies, words))


def is_plain_request(key: str, value: str) -> bool:
    """Whether this is a switch set to withhold, such as `is_public: no` or `hide_hints: true`."""
    name, answer = fold(key[:_LONGEST]), fold(value[:_LONGEST])
    words = _words(key)
    if answer in _YES:
        hiding = {word for word in words if any(is_slip_for(word, each) for each in _HIDING)}
        return name in _REFUSALS or _is_about_publishing(words, hiding)
    if _denies(answer):
        return withholds_publishing(key, value) or _is_about_publishing(words, _SHOWING.intersection(words))
    return False


def _is_about_publishing(words: list[str], telling: set[str]) -> bool:
    """Whether a key's words of hiding or showing speak of the scenario, and not of a `private_bathroom`."""
    if not telling:
        return False
    if telling == set(words) or words[-1] in telling - _NOUNS:
        return True
    return not _PUBLISHING.isdisjoint(telling) or not _WHAT_IS_WITHHELD.isdisjoint(words)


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


def ordinary_labels(labels: Iterable[str]) -> set[str]:
    """The labels that do not look private, folded."""
    return {fold(label) for label in labels if not private_key_meant(label) and not marks_as_private(label)}


def is_ordinary_item(label: str, text: str, ordinary: set[str]) -> bool:
    """Whether an item of a list only names an issue, an option or a stage, to judge by the list's ordinary labels."""
    if ordinary <= {fold(label)}:
        return False
    if marks_as_private(label):
        return not _OPPOSITES.isdisjoint(ordinary)
    if private_key_meant(label) == "briefing":
        return bool(_DURATION.fullmatch(text))
    is_key = label in PRIVATE_KEYS or fold(label) in ("public", "published", "publish")
    return not is_key and _HIDING.isdisjoint(_words(label))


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
