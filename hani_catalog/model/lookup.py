"""Finding the value that someone means, whether they give it bare or as a page prints it."""

import re
import string
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hani_catalog.model.info import Info
from hani_catalog.model.issue import Issue, Value, is_number
from hani_catalog.support.names import listing, quote, suggest
from hani_catalog.support.typed_numbers import CURRENCY, readings

_MOST_SEARCHED = 10_000
"""Above this many values, a printed number is read back, and not compared with each value's label."""
_AS_TYPED = str.maketrans("‘’“”−–", "''\"\"--", "\u2068\u2069")
"""Undoes a spreadsheet's curly quotes and dashes, and drops the marks that a page puts round right-to-left text."""
_AMOUNT = re.compile(rf"(?P<before>{CURRENCY}?)(?P<digits>-?\d[\d.,]*)(?P<after>\D*)")
_GROUPING_SPACE = re.compile(r"(?<=\d)\s(?=\d{3})")
_MARK_IN_A_NUMBER = re.compile(r"(?<=\d)[.,](?=\d)")


class _Amount(NamedTuple):
    numbers: set[float]
    """What its digits mean with a decimal point, and with a decimal comma."""
    unit: str


def find_value(issue: Issue, info: Info, typed: Value) -> Value:
    """The issue's value that `typed` stands for: the value itself, or its label as a sheet prints it, in any case.

    Raises:
        ValueError: It stands for no value, or for several.
    """
    bare = _bare_value(issue, typed)
    if not isinstance(typed, str):
        found = [] if bare is None else [bare]
    elif bare == typed:
        return typed
    else:
        found = _printed_as(issue, info, typed, bare)
    if not found and not issue.is_numeric:
        found = _by_amount(issue, typed)
    if len(found) == 1:
        return found[0]
    if found:
        choices = listing([quote(value) for value in found], "or")
        raise ValueError(f"{quote(typed)} could be {choices} in issue {quote(issue.name)}. Give the value itself.")
    raise ValueError(f"{quote(typed)} is not a value of issue {quote(issue.name)}. {_advice(issue, info, typed)}")


def _bare_value(issue: Issue, typed: Value) -> Value | None:
    with suppress(ValueError):
        return issue.narrowed_to(typed).values[0]
    return None


def _printed_as(issue: Issue, info: Info, text: str, bare: Value | None) -> list[Value]:
    """Every value that a text may mean. `bare` is the one that it means if it is no label."""
    labels = _labels(issue, info)
    found = [value for value, label in labels.items() if label == text]
    if not found:
        wanted = _plain(text)
        found = [value for value, label in labels.items() if _plain(label) == wanted]
    if bare is not None:
        found.append(bare)

    if issue.is_numeric and _has_decimal_comma(info.language):
        translated = _labelled_exactly(issue, info, _with_english_marks(text))
        if translated:
            # A site that lacks the language prints English numbers, so those stay possible.
            return list(dict.fromkeys([*translated, *_labelled_exactly(issue, info, text), *found]))

    read_back = _read_back(issue, info, text)
    if read_back is not None:
        found.append(read_back)
    if not found:
        found = _by_authors_format(issue, info, text)
    if not found:
        found = _loosely_typed(issue, info, text)
    return list(dict.fromkeys(found))


def _has_too_many_labels(issue: Issue) -> bool:
    return issue.kind == "continuous" or len(issue.values) > _MOST_SEARCHED


def _labels(issue: Issue, info: Info) -> Mapping[Value, str]:
    """Every value's label or, where there are too many, those that the author wrote out."""
    if _has_too_many_labels(issue):
        return info.value_labels.get(issue.name, {})
    return {value: info.label(issue, value) for value in issue.values}


def _labelled_exactly(issue: Issue, info: Info, text: str) -> list[Value]:
    """The values whose label is this text, but for its spaces."""
    candidates: Iterable[Value | None] = issue.values
    if _has_too_many_labels(issue):
        candidates = [_read_back(issue, info, text), _bare_value(issue, text)]
    wanted = _without_spaces(text)
    return [value for value in candidates if value is not None and _without_spaces(info.label(issue, value)) == wanted]


@cache
def _has_decimal_comma(language: str) -> bool:
    """Whether a sheet in the language with this tag prints one and a half as 1,5."""
    subtags = re.findall("[A-Za-z0-9]+", language)
    if not subtags or subtags[0].lower() == "en":
        return False
    from babel import UnknownLocaleError  # Slow to import, and English needs none of it.
    from babel.numbers import get_decimal_symbol

    for length in range(len(subtags), 0, -1):
        with suppress(UnknownLocaleError, ValueError):
            return get_decimal_symbol("_".join(subtags[:length])) == ","
    return False


def _with_english_marks(text: str) -> str:
    """Turns `1.200,5 €` or `1 200,5 €` into `1,200.5 €`."""
    grouped_by_points = _GROUPING_SPACE.sub(".", text)
    return _MARK_IN_A_NUMBER.sub(lambda mark: "." if mark[0] == "," else ",", grouped_by_points)


def _by_authors_format(issue: Issue, info: Info, text: str) -> list[Value]:
    """Labels may have gained decimals to tell them apart, while people still go by the author's shorter format."""
    pattern = info.issue_format.get(issue.name, "")
    if pattern == info.pattern(issue):
        return []
    return [value for value in issue.values if _plain(pattern.format(value)) == _plain(text)]


def _loosely_typed(issue: Issue, info: Info, text: str) -> list[Value]:
    """The values meant by a text that is neither a value nor a label, such as `58,000` or a value in capitals."""
    if not issue.is_numeric:
        wanted = _plain(text)
        return [value for value in issue.values if _plain(str(value)) == wanted]
    values = {mark: _bare_value(issue, number) for mark, number in readings(_plain(text)).items()}
    with_point, with_comma = values.get("."), values.get(",")
    if with_point is None:
        return []
    # Where the decimal mark is a comma, "1,500" is one and a half.
    return [with_point, with_comma] if "," in text and with_comma is not None else [with_point]


def _by_amount(issue: Issue, typed: Value) -> list[Value]:
    """The options meant by a number without its unit, as a spreadsheet stores `€55,000`, `25 days` or `5%`.

    The issue's amounts must share one unit: between `6 months` and `1 year`, a bare `1` means nothing.
    """
    options = [_amount(str(value)) for value in issue.values[:_MOST_SEARCHED]]
    given = _amount(str(typed))
    units = {option.unit for option in options if option}
    if given is None or len(units) != 1 or given.unit not in {"", *units}:
        return []
    numbers = set(given.numbers)
    if units == {"%"} and not given.unit:
        numbers |= {round(100 * number, 9) for number in given.numbers}
    found = []
    for value, option in zip(issue.values, options, strict=False):
        if option and option.numbers & numbers:
            found.append(value)
    return found


def _amount(text: str) -> _Amount | None:
    found = _AMOUNT.fullmatch(_without_spaces(text))
    if found is None:
        return None
    unit = (found["before"] + found["after"]).removesuffix("s")
    return _Amount(set(readings(found["digits"]).values()), unit)


def _read_back(issue: Issue, info: Info, text: str) -> Value | None:
    """The value whose label is this text, found by undoing the issue's format where labels are too many to try."""
    pattern = info.issue_format.get(issue.name)
    if not pattern or not _has_too_many_labels(issue):
        return None
    before, after, spec = "", "", None
    for literal, field, field_spec, _ in string.Formatter().parse(pattern):
        if spec is not None:
            after += literal
            continue
        before += literal
        if field is not None:
            spec = field_spec or ""
    digits = _plain(text).removeprefix(_plain(before)).removesuffix(_plain(after))
    is_percentage = bool(spec and spec.endswith("%") and digits.endswith("%"))
    numbers = readings(digits.removesuffix("%"), power=-2) if is_percentage else readings(digits)
    number = numbers.get(".")
    return None if number is None else _bare_value(issue, number)


def _plain(text: str) -> str:
    """A text without what copying and retyping change. Signs and points stay: -5 is not 5, nor 1.5 15."""
    composed = unicodedata.normalize("NFC", text).translate(_AS_TYPED)
    return " ".join(composed.casefold().split())


def _without_spaces(text: str) -> str:
    return _plain(text).replace(" ", "")


def _advice(issue: Issue, info: Info, typed: Value) -> str:
    if issue.kind == "continuous" or isinstance(issue.values, range):
        kind = "number" if issue.kind == "continuous" else "whole number"
        return f"Use a {kind} from {issue.values[0]} to {issue.values[-1]}."
    labels = [info.label(issue, value) for value in issue.values[:_MOST_SEARCHED]]
    if issue.is_numeric or is_number(typed):
        # A number that is spelt much like another is not a misspelling of it.
        return f"Use {listing([quote(label) for label in labels], 'or')}."
    return suggest(str(typed), labels)
