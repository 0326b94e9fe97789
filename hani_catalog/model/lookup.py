"""Finding the value that someone means, whether they give it bare or as a page prints it."""

import re
import string
import unicodedata
from contextlib import suppress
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


class _Amount(NamedTuple):
    numbers: set[float]
    """What its digits mean with a decimal point, and with a decimal comma."""
    unit: str


def find_value(issue: Issue, info: Info, typed: Value) -> Value:
    """The issue's value that `typed` stands for: the value itself, or its label in any letter case.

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
    if issue.kind == "continuous" or len(issue.values) > _MOST_SEARCHED:
        labels = dict(info.value_labels.get(issue.name, {}))
        read_back = _read_back(issue, info, text)
    else:
        labels = {value: info.label(issue, value) for value in issue.values}
        read_back = None
    found = [value for value, label in labels.items() if label == text]
    if not found:
        wanted = _plain(text)
        found = [value for value, label in labels.items() if _plain(label) == wanted]
    found += [value for value in (bare, read_back) if value is not None and value not in found]
    if not found and (pattern := info.issue_format.get(issue.name, "")) != info.pattern(issue):
        # Labels have more decimals than the author's format, by which people may still go.
        found = [value for value in issue.values if _plain(pattern.format(value)) == _plain(text)]
    if not found:
        found = _loosely_typed(issue, info, text)
    return list(dict.fromkeys(found))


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
    return [value for value, option in zip(issue.values, options, strict=False) if option and option.numbers & numbers]


def _amount(text: str) -> _Amount | None:
    found = _AMOUNT.fullmatch(_plain(text).replace(" ", ""))
    if found is None:
        return None
    unit = (found["before"] + found["after"]).removesuffix("s")
    return _Amount(set(readings(found["digits"]).values()), unit)


def _read_back(issue: Issue, info: Info, text: str) -> Value | None:
    """The value whose label is this text, found by undoing the issue's format."""
    pattern = info.issue_format.get(issue.name)
    if not pattern:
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


def _advice(issue: Issue, info: Info, typed: Value) -> str:
    if issue.kind == "continuous" or isinstance(issue.values, range):
        kind = "number" if issue.kind == "continuous" else "whole number"
        return f"Use a {kind} from {issue.values[0]} to {issue.values[-1]}."
    labels = [info.label(issue, value) for value in issue.values[:_MOST_SEARCHED]]
    if issue.is_numeric or is_number(typed):
        # A number that is spelt much like another is not a misspelling of it.
        return f"Use {listing([quote(label) for label in labels], 'or')}."
    return suggest(str(typed), labels)
