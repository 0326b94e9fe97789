"""The manual's tables, as Markdown, from the definitions that the reader itself uses."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.rules import RULES
from hani_catalog.docgen.reference.rendering import table_cell
from hani_catalog.formats.info.keys import CATEGORY_KEYS, SCENARIO_KEYS
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.support.names import listing


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def _codes(names: Iterable[str]) -> str:
    return ", ".join(map(_unbroken, names))


def _prose(text: str) -> str:
    return table_cell(" ".join(text.split()))


def _unbroken(name: str) -> str:
    """Material would otherwise split a name in the middle to narrow its column."""
    return f'`{name}`{{style="white-space: nowrap"}}'


def _keys(required: Mapping[str, types.Shape], optional: Mapping[str, types.Shape]) -> str:
    used = [key for key, shape in optional.items() if shape != "ignored"]
    return "<br>".join(filter(None, [_codes(required), f"Optional: {_codes(used)}" if used else ""]))


def _family(family: types.TypeFamily) -> str:
    rows = (
        (f"{_unbroken(name)}<br>{_prose(each.summary)}", _keys(each.required, each.optional))
        for name, each in family.types.items()
    )
    notes = []
    if taken := [f"`{key}`" for key, shape in family.shared.items() if shape != "ignored"]:
        notes.append(f"Each also takes {listing(taken)}.")
    if ignored := [f"`{key}`" for key, shape in family.shared.items() if shape == "ignored"]:
        notes.append(f"There is no need for {listing(ignored, 'or')}, which NegMAS also knows.")
    notes += [f"`{alias}` is read as `{name}`." for alias, name in types.ALIASES.items() if name in family.types]
    return f"{_table(('Type', 'Keys'), rows)}\n\n{' '.join(notes)}"


def _refused_types() -> str:
    refused = {**types.CODE_TYPES, **types.UNUSABLE_TYPES}.items()
    groups = groupby(refused, key=lambda pair: pair[1])
    rows = ((_codes(name for name, _ in group), _prose(f"It {reason}")) for reason, group in groups)
    return _table(("Types", "Why each is refused"), rows)


def _info_keys() -> str:
    rows = (
        ("<br>".join(_unbroken(name) for name, _ in group), _prose(key.summary))
        for key, group in groupby(SCENARIO_KEYS.items(), key=lambda pair: pair[1])
    )
    return _table(("Key", "Meaning"), rows)


def _category_keys() -> str:
    return f"Its keys are {listing([f'`{key}`' for key in CATEGORY_KEYS])}."


def _rules() -> str:
    """A section for each module of rules. Each rule has a heading, so that search leads to it."""
    blocks = []
    for module, group in groupby(RULES.values(), key=inspect.getmodule):
        title = (inspect.getdoc(module) or "").partition("\n")[0].rstrip(".")
        blocks.append(f"## {title}")
        for rule in group:
            blocks.append(f"### `{rule.name}` {{#{rule.name}}}")
            blocks.append(f"**{rule.severity.capitalize()}.** {_prose(rule.manual())}")
    return "\n\n".join(blocks)


def _limits() -> str:
    return _table(("Limit on", "At most"), ((_prose(limit.what), f"{limit.most:,}") for limit in limits.ALL))


TABLES: Mapping[str, Callable[[], str]] = {
    "spaces": partial(_family, types.SPACES),
    "issues": partial(_family, types.ISSUES),
    "functions": partial(_family, types.FUNCTIONS),
    "joint functions": partial(_family, types.JOINT_FUNCTIONS),
    "utilities": partial(_family, types.UTILITIES),
    "refused types": _refused_types,
    "info keys": _info_keys,
    "category keys": _category_keys,
    "rules": _rules,
    "limits": _limits,
}
