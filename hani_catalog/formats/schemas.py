"""JSON Schemas for the three kinds of file, so that an editor can complete and check them as one types.

They describe one file at a time. What needs two, such as a weight for each issue, is left to `check`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules import RULES
from hani_catalog.formats.info.keys import SCENARIO_KEYS, InfoShape
from hani_catalog.formats.info.settings import LANGUAGE_TAG, PUBLISH_WORDS, SEVERITY_WORDS
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.model import Clock

Schema = dict[str, Any]

_DIALECT = "http://json-schema.org/draft-07/schema#"
"""The newest that the YAML language server, which most editors use, has long supported in full."""


def schemas() -> dict[str, Schema]:
    """Each schema by its file name."""
    of_parties = types.UTILITIES, types.FUNCTIONS, types.JOINT_FUNCTIONS, types.ISSUES
    return {
        "outcome-space.json": _document("A scenario's issues", types.SPACES, types.ISSUES),
        "utility-function.json": _document("One party's preferences", *of_parties),
        "info.json": {"$schema": _DIALECT, "title": "The metadata of a scenario or a category", **_info()},
    }


def _document(title: str, *families: types.TypeFamily) -> Schema:
    definitions = {_key(family): _family(family) for family in families}
    return {"$schema": _DIALECT, "title": title, "allOf": [_reference(families[0])], "definitions": definitions}


def _key(family: types.TypeFamily) -> str:
    return family.noun.replace(" ", "-")


def _reference(family: types.TypeFamily) -> Schema:
    return {"$ref": f"#/definitions/{_key(family)}"}


def _family(family: types.TypeFamily) -> Schema:
    kinds = family.types.values()
    offered = {"enum": list(family.types), "enumDescriptions": [kind.summary for kind in kinds]}
    return {
        "type": "object",
        "required": ["type"],
        "properties": {"type": {"anyOf": [offered, _spelled(*family.types)]}},
        "allOf": [
            {"if": {"required": ["type"], "properties": {"type": _spelled(kind.name)}}, "then": _type(family, kind)}
            for kind in kinds
        ],
    }


def _spelled(*names: str) -> Schema:
    """A type's name, its alias, its snake case, or any of these after NegMAS's module path."""
    known = [*names, *(alias for alias, name in types.ALIASES.items() if name in names)]
    snakes = (re.sub("(?<!^)(?=[A-Z])", "_", name).lower() for name in known)
    return {"type": "string", "pattern": rf"^(negmas\.(\w+\.)*)?({'|'.join([*known, *snakes])})$"}


def _type(family: types.TypeFamily, kind: types.Type) -> Schema:
    properties = {key: _SHAPES[shape] for key, shape in family.shapes(kind.name).items()}
    if "values" in properties:
        properties["values"] = _ISSUE_VALUES.get(kind.name, properties["values"])
    for key, shape in family.shapes(kind.name).items():
        # A blank is as good as leaving the key out, unless a number may have been forgotten.
        if key not in kind.required and shape not in ("number", "ignored"):
            properties[key] = {"if": {"type": "null"}, "else": properties[key]}
    if kind.name in types.DISCOUNTS:  # Null takes the inner function's.
        properties["reserved_value"] = _SHAPES["number or null"]
    return {
        "description": kind.summary,
        "required": list(kind.required),
        "properties": {"type": {"description": kind.summary}, **properties},
        "patternProperties": {"^_": {}},
        "additionalProperties": False,
    }


def _list(item: Schema, **more: Any) -> Schema:
    return {"type": "array", "items": item, **more}


def _row(*items: Schema, least: int) -> Schema:
    return {"type": "array", "items": list(items), "minItems": least, "maxItems": len(items)}


def _mapping(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _blank_or_mapping(value: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": value}


def _choice(offered: list[Any], words: Iterable[str]) -> Schema:
    """An editor offers some values, and accepts each of the words in any case."""
    # A schema's patterns take no flags.
    spellings = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {"anyOf": [{"enum": offered}, {"type": "string", "pattern": f"^({'|'.join(spellings)})$"}]}


def _per_issue(item: Schema) -> Schema:
    return {"type": ["array", "object"], "items": item, "additionalProperties": item}


_YAML_1_1_BOOLEAN = "^([Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$"
"""NegMAS takes these words for true and false, and an editor for text."""
_NUMBER: Schema = {"type": "number"}
_WHOLE: Schema = {"type": "integer"}
_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"], "maxLength": limits.TEXT.most}
_TEXTS: Schema = {"anyOf": [_TEXT, _list(_TEXT)]}
_TABLE: Schema = {**_mapping(_NUMBER), "minProperties": 1}
_BARE_TABLE: Schema = {**_TABLE, "propertyNames": {"not": {"enum": list(types.LINE_KEYS)}}}
_FUNCTION: Schema = {"if": _BARE_TABLE, "else": _reference(types.FUNCTIONS)}

_SHAPES: Mapping[types.Shape, Schema] = {
    "text": {"type": "string", "maxLength": limits.NAME.most},
    "flag": {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": _YAML_1_1_BOOLEAN}]},
    "number": _NUMBER,
    "number or null": {"type": ["number", "null"]},
    "numbers": _list(_NUMBER),
    "terms": _list(_row(_NUMBER, _list(_WHOLE), least=2)),
    "clock": {"enum": list(get_args(Clock))},
    "issue": _reference(types.ISSUES),
    "issues": _list(_reference(types.ISSUES), minItems=1, maxItems=limits.ISSUES.most),
    "values": _list(_SCALAR, minItems=1, uniqueItems=True),
    "outcomes": _list(_list(_SCALAR), minItems=1),
    "table": _TABLE,
    "function": _FUNCTION,
    "functions": _list(_FUNCTION, minItems=1),
    "weight per issue": _per_issue(_NUMBER),
    "function per issue": _per_issue(_FUNCTION),
    "utility": _reference(types.UTILITIES),
    "utilities": _list(_reference(types.UTILITIES), minItems=1),
    "boxes": _list({"type": ["object", "null"]}),
    "factors": _list(
        _row(_list(_SCALAR, minItems=1), {"anyOf": [_FUNCTION, _reference(types.JOINT_FUNCTIONS)]}, _NUMBER, least=2)
    ),
    "ignored": {"description": "Written by NegMAS, and not used here", "doNotSuggest": True},
}

_ISSUE_VALUES: Mapping[str, Schema] = {
    "DiscreteCardinalIssue": _list(_NUMBER, minItems=1, uniqueItems=True),
    "ContiguousIssue": {**_list(_WHOLE, minItems=2, maxItems=3), "type": ["array", "integer"], "minimum": 1},
    "ContinuousIssue": _row(_NUMBER, _NUMBER, least=2),
}


def _info() -> Schema:
    shapes: Mapping[InfoShape, Schema] = {
        "text": _TEXT,
        "texts": _TEXTS,
        "party": _TEXT,
        "text per party": _blank_or_mapping(_TEXT),
        "text per issue": _blank_or_mapping(_TEXT),
        "text per issue, or per party and issue": _blank_or_mapping({"anyOf": [_TEXT, _blank_or_mapping(_TEXT)]}),
        "hints per party": _blank_or_mapping({"anyOf": [_TEXTS, _blank_or_mapping(_TEXTS)]}),
        "labels per issue": _blank_or_mapping(_blank_or_mapping(_TEXT)),
        "unit": _choice(["points", None], ["points"]),
        "number of parties": {"type": ["integer", "null"], "minimum": 1, "maximum": limits.PARTIES.most},
        "parties": _TEXTS,
        "seats": {
            "anyOf": [
                {"type": ["integer", "null"], "minimum": 2, "maximum": limits.PARTIES.most},
                _list({"anyOf": [_SCALAR, _list(_SCALAR, minItems=1)]}, minItems=2),
            ]
        },
        "language": {"type": ["string", "null"], "pattern": f"^{LANGUAGE_TAG}$"},
        "publish": _choice([True, "story", False], PUBLISH_WORDS),
        "rules": _rules(),
        "anything": {},
    }
    properties = {name: {"description": key.summary, **shapes[key.shape]} for name, key in SCENARIO_KEYS.items()}
    properties["name"] = {**properties["Name"], "doNotSuggest": True}
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _rules() -> Schema:
    # YAML 1.1 tools read a bare `off` as false.
    adjustable = _choice([*SEVERITY_WORDS, False], [*SEVERITY_WORDS, "false"])
    fixed = _choice(["error"], ["error"])
    properties = {}
    for name, rule in RULES.items():
        summary = rule.manual().partition("\n\n")[0]
        severities = fixed if rule.severity is Severity.ERROR else adjustable
        properties[name] = {"description": summary, **severities}
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
