"""Numbers as people type them: `1,500`, `1.500,25`, `(400)`, `−400`, `$400`, `400 pts`."""

import re
from collections.abc import Mapping
from functools import lru_cache

CURRENCY = "[$£¥¢₠-₿]"
MONEY = rf"(?:(?:US|[ACR])?{CURRENCY}|USD|EUR|GBP|CHF|CAD|AUD|SEK|NOK|DKK|kr\.?|zł|Kč|[￥円元])"
"""A currency's sign, or the letters that a spreadsheet puts in its place."""

_LONGEST = 60
_PLAIN_SIGNS = str.maketrans("−–—‐‑－＋（）’．，", "------+()'.,", "\u200b\u200e\u200f")
_UNIT = re.compile(rf"^([-+(]?) ?{MONEY} ?| ?(?:{MONEY}|points?|pts?\.?)(?=\)?$)", re.IGNORECASE)
_SIGNED = re.compile(r"(?P<before>[-+(]?) ?(?P<digits>[\d.,' ]*?[\d.])(?P<exponent>[eE][-+]?\d+)? ?(?P<after>[-)]?)")
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1}


def _pattern(decimal_mark: str, grouping_mark: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{grouping_mark} ']\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}" if grouping_mark == "," else in_threes
    return re.compile(rf"(?=.*\d)(?P<whole>\d*|{in_threes}|{in_lakhs})(?:[{decimal_mark}](?P<fraction>\d*))?")


_BY_DECIMAL_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}


@lru_cache(maxsize=4096)
def readings(text: str, power: int = 0, any_unit: bool = False) -> Mapping[str, float]:
    """What a text means under each decimal mark, `.` or `,`, that makes a number of it.

    The number is multiplied by ten to this power before it is rounded, so that 7% is exactly 0.07.
    With `any_unit`, it may have a currency sign or the word "points" beside it.
    """
    if len(text) > _LONGEST:
        return {}
    plain = " ".join(text.translate(_PLAIN_SIGNS).removeprefix("'").split())
    signed = _SIGNED.fullmatch(_UNIT.sub(r"\1", plain) if any_unit else plain)
    sign = _SIGNS.get((signed["before"], signed["after"])) if signed else None
    if signed is None or sign is None:
        return {}
    exponent = power + (int(signed["exponent"][1:]) if signed["exponent"] else 0)
    found = {}
    for mark, pattern in _BY_DECIMAL_MARK.items():
        if parts := pattern.fullmatch(signed["digits"]):
            whole = re.sub(r"\D", "", parts["whole"])
            fraction = parts["fraction"] or ""
            found[mark] = sign * float(f"{whole}.{fraction}e{exponent}")
    return found
