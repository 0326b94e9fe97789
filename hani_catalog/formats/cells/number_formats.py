"""A number with the sign, unit and grouping that its Excel format gives it, so that `0.1` can read `10%`."""

import math
import re
from decimal import Decimal

BUILT_IN = {
    "1": "0",
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    **dict.fromkeys(("5", "6"), "$#,##0"),
    **dict.fromkeys(("7", "8"), "$#,##0.00"),
    **dict.fromkeys(("37", "38"), "#,##0"),
    **dict.fromkeys(("39", "40"), "#,##0.00"),
}
"""The formats that a file names by number alone."""

_LONGEST = 255
_TOKEN = re.compile(
    r"""
    (?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?|General)
    | "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*\]
    | \[[^]]*\] | [_*].  # Colours and padding.
    | (?P<sign>.)
    """,
    re.VERBOSE,
)


def formatted(number: float, code: str) -> str:
    """The number as the format shows it, but never rounded. A format that is more than a unit is passed over."""
    plain = f"{number:.15g}"
    if not code or len(code) > _LONGEST or not math.isfinite(number):
        return plain
    tokens = list(_TOKEN.finditer(code.partition(";")[0]))
    patterns = [token["digits"] for token in tokens if token["digits"]]
    if len(patterns) != 1 or patterns[0].endswith(","):
        return plain
    size = abs(Decimal(plain))
    if any(token["sign"] == "%" for token in tokens):
        size *= 100
    pieces = []
    for token in tokens:
        if token["digits"]:
            pieces.append(_digits(size, token["digits"]))
        else:
            pieces.append(token["quoted"] or token["escaped"] or token["currency"] or token["sign"] or "")
    sign = "-" if number < 0 else ""
    return sign + "".join(pieces).strip()


def _digits(size: Decimal, pattern: str) -> str:
    whole_pattern, _, fraction_pattern = pattern.partition(".")
    grouping = "," if "," in whole_pattern else ""
    whole, _, fraction = f"{size.normalize():{grouping}f}".partition(".")
    whole = whole.zfill(whole_pattern.count("0"))
    fraction = fraction.ljust(fraction_pattern.count("0"), "0")
    return f"{whole}.{fraction}" if fraction else whole
