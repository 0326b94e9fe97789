"""Numbers as they are written for people, and for YAML."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache


@cache
def _precision(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP)


_TWO_DIGITS = _precision(2)
_ANY_FLOAT = _precision(400)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@lru_cache(maxsize=8192)
def figure(value: float | None, digits: int = 3) -> str:
    """A utility or weight, rounded for reading. `figure` in deals.js gives the same text."""
    if value is None:
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if _rounds_plainly(value, digits):
        return f"{value:,.{digits}f}".rstrip("0").rstrip(".")
    settled = _settled(value, digits)
    size = abs(float(settled))
    if 1e-12 < size < 0.5 / 10**digits or size >= 1e9:
        return f"{float(_TWO_DIGITS.plus(settled)):.2g}"
    text = f"{_rounded(settled, digits):,f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


@lru_cache(maxsize=8192)
def in_full(points: float) -> str:
    """An already rounded number with every digit, since one with an exponent is hard to add up."""
    return format(Decimal(f"{points + 0.0:.15g}"), ",f").replace("-", "−").replace("Infinity", "∞")


def fixed(value: float, digits: int) -> str:
    """A number rounded as `figure` rounds it, with all its decimals, for a column."""
    return f"{_rounded(_settled(value, digits), digits):f}"


def _rounds_plainly(value: float, digits: int) -> bool:
    """Whether a number is of ordinary size and far from a half, so that Python's own, quicker rounding is right."""
    units = abs(float(value)) * 10.0**digits
    return 1 < units < 1e6 and abs(units % 1 - 0.5) > 0.01


def _settled(value: float, digits: int) -> Decimal:
    """A number without the noise in its last bits, so that 0.7825 is a half however it was added up."""
    return _precision(digits + 9).create_decimal_from_float(float(value))


def _rounded(number: Decimal, digits: int) -> Decimal:
    """Halves go away from zero, as they do by hand."""
    return _ANY_FLOAT.quantize(number, Decimal(1).scaleb(-digits))


def percent(share: float | None) -> str:
    """A share that never rounds to none or all unless it is."""
    if share is None:
        return "–"
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{figure(share * 100, 1)}%"


@lru_cache(maxsize=1024)
def whole_percent(share: float) -> str:
    """The same without decimals, for a share that was computed from utilities and carries their noise."""
    share = abs(round(share, 12))
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{fixed(share * 100, 0)}%"


def magnitude(count: int) -> str:
    """A count in full, or as a power of ten once it is too long to read."""
    if count < 10**10:
        return f"{count:,}"
    mantissa, exponent = scientific(count)
    return f"{mantissa}×{power_of_ten(exponent)}"


def scientific(count: int) -> tuple[str, int]:
    """A count rounded to two digits, as a mantissa such as "2.0" and an exponent."""
    mantissa, exponent = f"{_TWO_DIGITS.create_decimal(count):.1e}".split("e")
    return mantissa, int(exponent)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def yaml_number(value: float) -> str:
    """A number in a form that every YAML reader takes for one: `1e-05` would be text."""
    text = repr(value + 0)
    return text.replace("e", ".0e") if "e" in text and "." not in text else text.replace("inf", ".inf")


def affine_fun(slope: float, bias: float) -> str:
    return f"{{type: AffineFun, slope: {yaml_number(slope)}, bias: {yaml_number(bias)}}}"
