"""What Excel shows for a value under its number format (ECMA-376, part 1, 18.8.31). An .xlsx file stores no such text.

Padding is left out, and the decimal mark is always a point, since a file does not say which its reader uses.
"""

import datetime
import math
import operator
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

BUILT_IN = {
    "1": "0",
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    "11": "0.00E+00",
    "12": "# ?/?",
    "13": "# ??/??",
    "16": "d-mmm",
    "17": "mmm-yy",
    "18": "h:mm AM/PM",
    "19": "h:mm:ss AM/PM",
    "45": "mm:ss",
    "41": '#,##0;(#,##0);"-"',
    "42": '$#,##0;$(#,##0);$"-"',
    "43": '#,##0.00;(#,##0.00);"-"',
    "44": '$#,##0.00;$(#,##0.00);$"-"',
    "48": "##0.0E+0",
    **dict.fromkeys(("5", "6"), "$#,##0;($#,##0)"),
    **dict.fromkeys(("7", "8"), "$#,##0.00;($#,##0.00)"),
    **dict.fromkeys(("37", "38"), "#,##0;(#,##0)"),
    **dict.fromkeys(("39", "40"), "#,##0.00;(#,##0.00)"),
}
"""The formats that a file names by number alone."""

_LONGEST = 255
_TOKEN = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*\]
    | \[(?P<condition>(?:<>|[<>]=?|=)\ *-?\d+(?:\.\d+)?)\] | (?P<unknown>\[(?:DBNum|NatNum)[^]]*\])
    | (?P<padding>\[[^]]*\] | [_*].)
    | (?P<general>General | @)
    | (?P<fraction>(?:[#0?]+(?:\\?\ )+)?[#0?]+/(?:[#?]+|[1-9]\d*))
    | (?P<digits>(?:[#0?][#0?,]*(?:\.[#0?]*)? | \.[#0?]+),*(?:E[-+]0+)?)
    | (?P<date>AM/PM|d+|m+|y+|h+|s+) | (?P<percent>%) | (?P<end>;) | (?P<plain>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_LITERALS = ("quoted", "escaped", "currency", "percent", "plain")
_NUMERALS = ("general", "fraction", "digits")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)
_OTHER_LANGUAGE = re.compile(r"\[\$-(?![0-9a-f]*09\]|en\b)", re.IGNORECASE)
_PLAIN_TIME = re.compile(r"(\[\$-[^]]*\])?\[?hh?\]?\\?[:.]mm(\\?[:.]ss)?(\\? AM/PM)?(;@)?", re.IGNORECASE)
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


class _Token(NamedTuple):
    kind: str
    text: str


_TEXT = _Token("general", "@")
_Section = Sequence[_Token]
"""A format has up to four, between semicolons: for positive numbers, negative ones, zero and text."""


def shown_number(number: float, code: str) -> str | None:
    """A number as the format shows it, or None if the format is not understood."""
    if not code or not math.isfinite(number):
        return plain_number(number)
    if len(code) > _LONGEST:
        return None
    section, needs_sign = _section_for(number, _sections(code)[:3])
    numerals = [token for token in section if token.kind in _NUMERALS]
    if any(token.kind in ("date", "unknown") for token in section):
        return None
    size = abs(Decimal(plain_number(number))) * 100 ** sum(token.kind == "percent" for token in section)
    filled = _filled(size, numerals)
    if filled is None:
        return None
    text = _joined(section, filled)
    if not text:
        return plain_number(number)
    is_zero = not any(digit in "123456789" for digit in "".join(filled))
    return f"-{text}" if needs_sign and not is_zero else text


def plain_number(number: float) -> str:
    """A number with all the digits that a spreadsheet keeps."""
    return f"{number:.15g}"


def shown_date(date: datetime.date, code: str) -> str | None:
    """A date that shows without its day or its year, such as `June` or `2-Jan`. None for any other.

    How a full date shows depends on the computer that opens the file, so the caller writes it in ISO form.
    """
    if not code or len(code) > _LONGEST or _OTHER_LANGUAGE.search(code):
        return None
    month = _MONTHS.split()[date.month - 1]
    weekday = _WEEKDAYS.split()[date.weekday()]
    parts = {
        "d": f"{date.day}",
        "dd": f"{date.day:02}",
        "ddd": weekday[:3],
        "dddd": weekday,
        "m": f"{date.month}",
        "mm": f"{date.month:02}",
        "mmm": month[:3],
        "mmmm": month,
        "yy": f"{date.year % 100:02}",
        "yyyy": f"{date.year}",
    }
    section = _sections(code)[0]
    used = [token.text.lower() for token in section if token.kind == "date"]
    if is_standard_moment(code) or not all(part in parts for part in used):
        return None
    return _joined(section, [parts[part] for part in used])


def shown_time(time: datetime.time, code: str) -> str | None:
    """A time on the 12-hour clock, such as `5:00 PM`. None for any other, which the caller writes as `17:00`."""
    if not code or len(code) > _LONGEST or _OTHER_LANGUAGE.search(code):
        return None
    hour = time.hour % 12 or 12
    parts = {
        "h": f"{hour}",
        "hh": f"{hour:02}",
        "mm": f"{time.minute:02}",
        "ss": f"{time.second:02}",
        "am/pm": "AM" if time.hour < 12 else "PM",
    }
    section = _sections(code)[0]
    used = [token.text.lower() for token in section if token.kind == "date"]
    if "am/pm" not in used or not all(part in parts for part in used):
        return None
    return _joined(section, [parts[part] for part in used])


def is_standard_moment(code: str) -> bool:
    """Whether a format shows what `2027-06-01` or `17:00` would: a full date, a date with a time, or a plain time."""
    if len(code) > _LONGEST:
        return False
    section = _sections(code)[0]
    used = {token.text.lower() for token in section if token.kind == "date"}
    has_day = not used.isdisjoint({"d", "dd"})
    if has_day and not used.isdisjoint({"yy", "yyyy", "h", "hh"}):
        return True
    return not code or _PLAIN_TIME.fullmatch(code) is not None


def shown_text(text: str, code: str) -> str:
    """Text with the words that its format puts around it, as `@" plan"` does."""
    if "@" not in code or len(code) > _LONGEST:
        return text
    section = _all_sections(code)[-1]
    kinds = {token.kind for token in section}
    if _TEXT not in section or kinds.isdisjoint(("quoted", "escaped")) or not text.strip():
        return text
    return _joined(section, [text] * len(section))


def _sections(code: str) -> Sequence[_Section]:
    """The sections for numbers and dates."""
    sections = _all_sections(code)
    return sections[:-1] if len(sections) > 1 and _TEXT in sections[-1] else sections


@lru_cache(maxsize=256)
def _all_sections(code: str) -> Sequence[_Section]:
    sections: list[list[_Token]] = [[]]
    for found in _TOKEN.finditer(code):
        kind = found.lastgroup or ""
        if kind == "end":
            sections.append([])
        else:
            sections[-1].append(_Token(kind, found[kind]))
    return sections


def _section_for(number: float, sections: Sequence[_Section]) -> tuple[_Section, bool]:
    """The section that applies, and whether a minus sign goes before it. One for negatives alone has its own."""
    defaults = {1: [""], 2: [">=0", ""], 3: [">0", "<0", ""]}[len(sections)]
    conditions = [next((token.text for token in section if token.kind == "condition"), "") for section in sections]
    for position, section in enumerate(sections):
        condition = conditions[position] or defaults[position]
        if not condition or _holds(condition, number):
            is_for_negatives = (condition or conditions[0] or defaults[0]) in ("<0", "<=0", ">=0")
            return section, number < 0 and not is_for_negatives
    return [_Token("unknown", "")], False


def _holds(condition: str, number: float) -> bool:
    bound = condition.lstrip("<=>")
    return bool(_COMPARISONS[condition.removesuffix(bound)](number, float(bound)))


def _joined(section: _Section, values: Sequence[str]) -> str:
    """A section's text, with a value in place of each numeral or part of a date."""
    remaining = iter(values)
    pieces = []
    for token in section:
        if token.kind in _LITERALS:
            pieces.append(token.text)
        elif token.kind in (*_NUMERALS, "date"):
            pieces.append(next(remaining))
    return "".join(pieces).strip()


def _filled(size: Decimal, numerals: Sequence[_Token]) -> list[str] | None:
    """The text of each numeral."""
    if not numerals:
        return []
    if len(numerals) > 1:
        return _spread(size, [token.text for token in numerals])
    [(kind, pattern)] = numerals
    if kind == "general":
        return [plain_number(float(size))]
    if kind == "fraction":
        return [_fraction(size, pattern)]
    return [_scientific(size, pattern) if "E" in pattern.upper() else _decimal(size, pattern)]


def _spread(size: Decimal, patterns: Sequence[str]) -> list[str] | None:
    """A whole number with text between its digits, as in `000-000`."""
    if any(pattern.strip("#0?") for pattern in patterns):
        return None
    digits = _decimal(size, "".join(patterns))
    pieces = []
    for pattern in reversed(patterns[1:]):
        pieces.append(digits[-len(pattern) :])
        digits = digits[: -len(pattern)]
    return [digits, *reversed(pieces)]


def _decimal(size: Decimal, pattern: str) -> str:
    whole_pattern, _, fraction_pattern = pattern.partition(".")
    # Each comma that no digit follows divides by a thousand.
    thousands = sum(len(part) - len(part.rstrip(",")) for part in (whole_pattern, fraction_pattern))
    grouping = "," if "," in whole_pattern.rstrip(",") else ""
    last_place = Decimal(1).scaleb(-len(fraction_pattern.rstrip(",")))
    rounded = _ROUNDING.quantize(size.scaleb(-3 * thousands), last_place)
    whole, _, fraction = f"{rounded:{grouping}f}".partition(".")
    whole = whole.zfill(whole_pattern.count("0"))
    fraction = fraction.rstrip("0").ljust(fraction_pattern.count("0"), "0")
    return f"{whole}.{fraction}" if fraction else whole


def _scientific(size: Decimal, pattern: str) -> str:
    mantissa_pattern, _, exponent_pattern = pattern.upper().partition("E")
    step = len(mantissa_pattern.partition(".")[0]) or 1
    exponent = size.adjusted() // step * step if size else 0
    if Decimal(_decimal(size.scaleb(-exponent), mantissa_pattern.replace(",", ""))) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else exponent_pattern[0].replace("-", "")
    return f"{_decimal(size.scaleb(-exponent), mantissa_pattern)}E{sign}{abs(exponent):0{len(exponent_pattern) - 1}}"


def _fraction(size: Decimal, pattern: str) -> str:
    before, _, below = pattern.partition("/")
    if below.isdigit():
        denominator = int(below)
        numerator = int(_ROUNDING.to_integral_value(size * denominator))
    else:
        numerator, denominator = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    if " " not in before:
        return f"{numerator}/{denominator}"
    whole, numerator = divmod(numerator, denominator)
    if not numerator:
        return str(whole)
    return f"{whole} {numerator}/{denominator}" if whole else f"{numerator}/{denominator}"
