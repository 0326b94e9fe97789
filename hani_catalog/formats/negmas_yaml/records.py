"""Reading a mapping with a `type`: finding the type on the allow-list, and holding its keys against it."""

import re
from dataclasses import dataclass

from hani_catalog.diagnostics.report import Abandoned, Report, each
from hani_catalog.diagnostics.rules import metadata, structure
from hani_catalog.formats.info.secrecy import is_request
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.formats.yaml.scalars import meant_number
from hani_catalog.support.names import closest, listing, quote, suggest

_KNOWN_TYPES = {
    name.lower(): name
    for names in (*(family.types for family in types.FAMILIES), types.ALIASES, types.CODE_TYPES, types.UNUSABLE_TYPES)
    for name in names
}
_KNOWN_KEYS = {key for family in types.FAMILIES for kind in family.types for key in family.shapes(kind)}
_OWN_KEY = re.compile("[a-z][a-z_ -]*")

_Pair = tuple[Scalar, Node]


@dataclass(frozen=True)
class Record:
    """A mapping whose type is on the allow-list, and which has that type's required keys."""

    type: str
    node: Map
    entries: dict[str, Node]
    """Optional keys that are null are left out."""
    keys: dict[str, Scalar]
    """Each key as it was written, which may be misspelt."""
    has_strays: bool
    """Whether it has an unknown key that may have been meant to change the numbers."""

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def __contains__(self, key: str) -> bool:
        return key in self.entries


def type_name(text: str) -> str:
    """A type in its usual spelling, without NegMAS's module path or snake case."""
    name = text.rpartition(".")[2] if text.startswith("negmas.") else text
    return _KNOWN_TYPES.get(name.lower().replace("_", ""), name)


def read_record(report: Report, node: Map, family: types.TypeFamily) -> Record:
    """Reading goes on past a plain misspelling, so that it does not hide the file's other problems."""
    kind = _type(report, node, family)
    shapes = family.shapes(kind.name)
    pairs, strays = _match_keys(report, node, kind, family)

    missing = [key for key in kind.required if key not in pairs]
    if strays:
        _report_strays(report, strays, kind.name, shapes, go_on=not missing)
    elif missing:
        message = f"{kind.name} needs {listing([quote(key) for key in missing])}. Add what is missing."
        report.fail(structure.MissingKey, node.location, message)

    entries = {}
    for name, (_, value) in pairs.items():
        if shapes[name] == "ignored":
            _check_ignored(report, name, value)
        # A blank number may be one that its writer forgot, so it is read and refused.
        if name in kind.required or shapes[name] == "number" or not value.is_null:
            entries[name] = value
    keys = {name: key for name, (key, _) in pairs.items()}
    return Record(type=kind.name, node=node, entries=entries, keys=keys, has_strays=bool(strays))


def _match_keys(
    report: Report, node: Map, kind: types.Type, family: types.TypeFamily
) -> tuple[dict[str, _Pair], list[Scalar]]:
    """The pairs by the key that each stands for, and the keys that are neither a misspelling nor a remark."""
    shapes = family.shapes(kind.name)
    pairs: dict[str, _Pair] = {}
    unknown: list[_Pair] = []
    for key, value in node.pairs:
        if key.text in shapes:
            pairs[key.text] = key, value
        elif key.text.startswith("_"):
            _check_underscored(report, node, key, shapes)
        elif key.text != "type":
            unknown.append((key, value))

    may_be_misspelt = len(unknown) <= len(shapes)
    strays = []
    for key, value in unknown:
        if _is_reported_setting(report, key, value):
            continue
        denial = f"{kind.name} has no key {quote(key.text)}."
        absent = [name for name in shapes if name not in pairs]
        cannot_change_numbers = _is_words(value) or (family is types.ISSUES and "values" in pairs)
        if may_be_misspelt and (meant := closest(key.text, absent)):
            report.add(structure.UnknownKey, key.location, f"{denial} Did you mean '{meant}'?")
            pairs[meant] = key, value
        elif key.text not in _KNOWN_KEYS and cannot_change_numbers:
            _refuse_code(report, value)
            report.add(structure.UnusedKey, key.location, f"{denial} Remove it, or move it to _info.yaml.")
        else:
            strays.append(key)
    return pairs, strays


def _check_underscored(report: Report, node: Map, key: Scalar, shapes: dict[str, types.Shape]) -> None:
    """A key that starts with `_` is a private note, unless the type would use it without the `_`."""
    name = key.text.removeprefix("_")
    is_usable = name in shapes and shapes[name] != "ignored"
    if is_usable and node.get(name) is None:
        message = f"A key that starts with '_' is ignored. Write '{name}', or remove it."
        report.add(structure.UnusedKey, key.location, message)


def _is_reported_setting(report: Report, key: Scalar, value: Node) -> bool:
    return (metadata.BadSetting, key.path) in report.found and is_request(key, value)


def _is_words(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.is_null and meant_number(node.text.rstrip("%")) is None


def _report_strays(report: Report, keys: list[Scalar], kind: str, shapes: dict[str, types.Shape], go_on: bool) -> None:
    usable = [name for name, shape in shapes.items() if shape != "ignored"]
    message = f"{kind} has no key {listing([quote(key.text) for key in keys], 'or', most=4)}."
    advice = f"it takes {listing([quote(name) for name in usable])}" if usable else "it takes only 'type'"
    report.add(structure.UnknownKey, keys[0].location, f"{message} Check the type and the indentation: {advice}.")
    # A key that has slipped out of a nested mapping is also missing from it.
    if not go_on or any(key.text in _KNOWN_KEYS or not _OWN_KEY.fullmatch(key.text) for key in keys):
        raise Abandoned


def _type(report: Report, node: Map, family: types.TypeFamily) -> types.Type:
    written = node.get("type")
    if written is None or written.is_null:
        typo = closest("type", (key.text for key, _ in node.pairs if key.text != "type"))
        advice = f"Write 'type' for {quote(typo)}." if typo else f"Add one, such as {next(iter(family.types))}."
        where = node.key(typo).location if typo else node.location
        report.fail(structure.MissingKey, where, f"This {family.noun} has no 'type'. {advice}")
    if not isinstance(written, Scalar):
        report.fail(structure.WrongShape, written.location, "Write a type's name here, not a list or mapping.")
    if kind := family.types.get(written.text):
        return kind
    name = type_name(written.text)
    if (kind := family.types.get(types.ALIASES.get(name, name))) is None:
        return _guess_type(report, node, written, family)
    if not _negmas_finds(written.text, name, family):
        message = f"NegMAS 0.16 does not know the type {quote(written.text)}. Write {kind.name}, which means the same."
        report.add(structure.NegmasMisreads, written.location, message, written.replaced_by(kind.name))
    return kind


def _negmas_finds(text: str, name: str, family: types.TypeFamily) -> bool:
    module, _, last = text.rpartition(".")
    if name == types.HANI2_SPACE or (family is types.SPACES and "OutcomeSpace" not in text):
        return False
    in_module = f"{types.module_of(types.ALIASES.get(name, name))}.".startswith(f"{module or 'negmas'}.")
    return in_module and name == re.sub("(?:^|_)([a-z])", lambda found: found[1].upper(), last)


def _guess_type(report: Report, node: Map, written: Scalar, family: types.TypeFamily) -> types.Type:
    """Report a type that is not read, and give the one that was plainly meant, if there is one."""
    name, where = type_name(written.text), written.location
    instead = f"Use a plain {family.noun}, such as {next(iter(family.types))}."
    if name in types.CODE_TYPES:
        report.fail(structure.NotData, where, f"{name} {types.CODE_TYPES[name]}. {instead}")
    if name in types.UNUSABLE_TYPES:
        report.fail(structure.UnknownType, where, f"{name} {types.UNUSABLE_TYPES[name]}. {instead}")
    if re.search(r"\w[.(]\S", name):
        report.fail(structure.NotData, where, f"The type {quote(name)} names code, which is never run. {instead}")
    if other := next((each for each in types.FAMILIES if name in each.types), None):
        report.fail(structure.UnknownType, where, f"{name} is a type of {other.noun}. {instead}")
    report.add(
        structure.UnknownType, where, f"{quote(name)} is not a type of {family.noun}. {suggest(name, family.types)}"
    )
    kind = family.types.get(closest(name, family.types, cutoff=0.85) or "")
    keys = {key.text for key, _ in node.pairs} - {"type"}
    if kind is None or not kind.required.keys() <= keys <= family.shapes(kind.name).keys():
        raise Abandoned
    return kind


def _check_ignored(report: Report, key: str, node: Node) -> None:
    if key == "constraints" and not (node.is_null or (isinstance(node, Seq) and not node.items)):
        message = "Constraints are code, which is never run. List the allowed outcomes in a "
        report.fail(structure.NotData, node.location, message + "SubsetCartesianOutcomeSpace.")
    _refuse_code(report, node)


def _refuse_code(report: Report, node: Node) -> None:
    """NegMAS builds every typed mapping that it meets, even under a key that nothing uses."""
    if isinstance(node, Seq):
        each(lambda item: _refuse_code(report, item), node.items)
    elif isinstance(node, Map):
        if written := node.get("type"):
            name = type_name(written.text) if isinstance(written, Scalar) else ""
            if not any(types.ALIASES.get(name, name) in family.types for family in types.FAMILIES):
                report.fail(structure.NotData, written.location, "NegMAS would run this type as code. Remove it.")
        each(lambda pair: _refuse_code(report, pair[1]), node.pairs)
