"""Two readings of a scalar: what its writer meant, and what NegMAS's YAML 1.1 loader makes of it."""

import datetime
import json
import math
import re
from functools import lru_cache

import yaml

from hani_catalog.formats.yaml.nodes import Scalar
from hani_catalog.model import Value
from hani_catalog.model.issue import as_text
from hani_catalog.support.numbers import yaml_number

_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})")
_DECIMAL = re.compile(r"[-+]?[0-9]+\.[0-9]*(?:[eE][-+][0-9]+)?|\.[0-9]+")
_LOOSE_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_INFINITY = re.compile(r"([-+]?)(?:\.?inf|infinity|∞)", re.IGNORECASE)
_BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_RESOLVER = yaml.resolver.Resolver()
_LONGEST_NUMBER = 100


def meant(node: Scalar) -> Value:
    """`true`, `false` and ordinary numbers are what they seem. Every other word is text."""
    return _meant(node.text) if node.plain else node.text


@lru_cache(maxsize=4096)
def _meant(text: str) -> Value:
    if _DECIMAL.fullmatch(text):
        return float(text)
    return int(text) if _INTEGER.fullmatch(text) else _BOOLEANS.get(text, text)


def meant_number(text: str) -> int | float | None:
    """The number in a place where only a number makes sense, such as `1e-3`, `08` or `−1`."""
    text = text.strip().replace("−", "-").replace("–", "-")
    if infinity := _INFINITY.fullmatch(text):
        return -math.inf if infinity[1] == "-" else math.inf
    if len(text) > _LONGEST_NUMBER or not _LOOSE_NUMBER.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").replace("_", "").isdigit() else float(text)


def loaded(node: Scalar) -> object:
    """The value that NegMAS gets."""
    return _loaded(node.text) if node.plain else node.text


@lru_cache(maxsize=4096)
def _loaded(text: str) -> object:
    if _DECIMAL.fullmatch(text) or _INTEGER.fullmatch(text):
        return _meant(text)
    tag = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False))
    if tag == _RESOLVER.DEFAULT_SCALAR_TAG:
        return text
    if len(text) > _LONGEST_NUMBER:
        return None
    try:
        return yaml.constructor.SafeConstructor().construct_object(yaml.ScalarNode(tag, text))
    except (ValueError, yaml.YAMLError):  # The 30th of February, or a lone "=".
        return None


def is_unloadable(node: Scalar) -> bool:
    return loaded(node) is None and not node.is_null


def how_loaded(node: Scalar) -> str:
    """Says what becomes of a word that YAML does not take for text."""
    if is_unloadable(node):
        return f"NegMAS cannot load a bare {node.text[:40]}."
    match loaded(node):
        case None:
            reading = "no value at all"
        case datetime.date():
            reading = "a date"
        case bool(truth):
            reading = as_text(truth)
        case number:
            reading = f"the number {number}"
    return f"YAML reads {node.text} as {reading}, and so would NegMAS."


def loads_as(node: Scalar, value: Value) -> bool:
    """Whether NegMAS gets this value from the node."""
    theirs = loaded(node)
    return theirs == value and isinstance(theirs, bool) == isinstance(value, bool)


def literal(value: Value) -> str:
    """A spelling of the value on which both readings agree."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return as_text(value) if isinstance(value, bool) else yaml_number(value)
