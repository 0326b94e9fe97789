"""The tuples and lists that NegMAS writes into a cell, in Python's form or in JSON's. Nothing is evaluated."""

import re
import sys

from hani_catalog.model import Value
from hani_catalog.support.names import quote

_ITEM = re.compile(
    r"""
    \s*+(?P<wrapper>(?:np|numpy)\.\w++\()?  # As in np.int64(3).
    (?: '(?P<single>(?:[^'\\]|\\.)*+)'
      | "(?P<double>(?:[^"\\]|\\.)*+)"
      | (?P<whole>-?[0-9]{1,30}+)(?![.eE])
      | (?P<real>-?[0-9]{1,400}+(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]++)?)
      | (?:np\.)?(?P<truth>[Tt]rue|[Ff]alse)_?
    )
    (?(wrapper)\))\s*+(?:,|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_NOTHING = ("", "None", "null", "nan")


def parse_tuple(text: str) -> tuple[Value, ...] | None:
    """The plain values in a text such as `(1100, 'Repaint')`, or None for a blank. Raises ValueError otherwise."""
    text = text.strip()
    if text in _NOTHING:
        return None
    fault = ValueError(f"{quote(text)} is not a list of plain values.")
    if text[0] + text[-1] not in ("()", "[]"):
        raise fault

    inside = text[1:-1].strip()
    values = []
    position = 0
    while position < len(inside):
        item = _ITEM.match(inside, position)
        if item is None:
            raise fault
        values.append(_value(item))
        position = item.end()
    return tuple(values)


def _value(item: re.Match[str]) -> Value:
    if item["whole"]:
        return int(item["whole"])
    if item["real"]:
        return float(item["real"])
    if item["truth"]:
        return item["truth"].lower() == "true"
    unescaped = _ESCAPE.sub(_character, item["single"] or item["double"] or "")
    # JSON writes an emoji as two halves.
    return unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _CONTROLS.get(code, code)
    return chr(min(int(code[1:], 16), sys.maxunicode))
