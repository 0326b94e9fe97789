"""A new scenario's files, from those of another."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from hani_catalog.commands.convert.belongings import belongings
from hani_catalog.commands.generate.request import SOURCE
from hani_catalog.commands.new.contents import INFO, PARTY, SPACE, Contents, Texts, beside, id_of, quoted
from hani_catalog.commands.repair.planning import repaired
from hani_catalog.diagnostics.folder import Folder, Settings
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import structure
from hani_catalog.diagnostics.rules.files import DuplicateScenario
from hani_catalog.formats.common.file_names import file_names
from hani_catalog.formats.info.settings import open_info
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.formats.points import FILE_NAMES
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, parse
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Info, Scenario
from hani_catalog.pipeline.examine import read
from hani_catalog.pipeline.load import load
from hani_catalog.pipeline.tree import walk

_MISREADINGS = (
    structure.NumberAsText,
    structure.UnquotedWord,
    structure.KeySpelling,
    structure.InterpolatedLine,
    structure.HiddenReservedValue,
    structure.NegmasMisreads,
)
_COMMENT = re.compile("#[^\r\n]*")


def copy_of(source: Path, folder: Path) -> Contents:
    """Another scenario under a new name, with its pictures, every key, and the settings that it inherits."""
    original = load(source)
    report = Report(repaired(walk(source, descend=False).folders[0]))
    read(report)
    whole = belongings(report.folder, original, report.settings, problems=report.problems())
    info = _as_edited(whole.scenario.info)
    info = replace(info, title=folder.name, citation="", derived_from=id_of(source.resolve()))
    scenario = replace(whole.scenario, id=folder.name, space_name=folder.name, info=info)

    kept = _definition_files(report, scenario)
    table = {name: report.content(name) for name in kept[:1] if name.lower() in FILE_NAMES}
    definitions = {} if table else _definitions_as_typed(report, scenario, kept)
    if definitions is None:
        kept, definitions = [], _definitions_from_model(scenario)

    metadata = info_document(scenario, private=True)
    metadata.pop("rules", None)
    if table:
        del metadata["unit"]
    if rules := _rules(report.settings):
        metadata["rules"] = rules
    texts = definitions | {"_info.yaml": (INFO, dump(metadata).decode())}
    if found := _info_as_typed(report.folder, metadata):
        name, text = found
        as_typed = definitions | {"_info.yaml": (INFO, text)}
        if _meaning(as_typed, table) == _meaning(texts, table):
            kept, texts = [*kept, name], as_typed

    left_out = whole.left_out_beside(kept)
    if original.info.citation:
        left_out.append("the original's citation")
    if "generated" in original.info.app:
        left_out.append("the record of how the original was generated")
    return Contents(texts, table | whole.pictures, left_out)


def _as_edited(info: Info) -> Info:
    """Without the claims that `generate` made the scenario, which are false of a copy that someone edits."""
    app = {key: value for key, value in info.app.items() if key != "generated"}
    source = info.source
    if source == SOURCE:
        source = "Edited from a scenario that hani-catalog generate made"
    return replace(info, app=app, source=source)


def _definition_files(report: Report, scenario: Scenario) -> list[str]:
    """The names of the files that define the issues and then each party."""
    places = [report.places["space",], *(report.places.get(("party", party.stem)) for party in scenario.parties)]
    return [PurePath(place.path).name if place else "" for place in places]


def _definitions_as_typed(report: Report, scenario: Scenario, names: list[str]) -> Texts | None:
    """The source's own files, comments and all, if they are YAML that NegMAS reads as it was meant."""
    misread = {PurePath(path).name for rule, path in report.found if rule in _MISREADINGS}
    if not all(name.endswith((".yml", ".yaml")) and name not in misread for name in names):
        return None
    space, *parties = names
    text, document = report.text(space), parse(report, space)
    if isinstance(document, Map) and isinstance(name := document.get("name"), Scalar):
        if (
            name.is_null or text[name.start.index] in "&|>"
        ):  # Empty, anchored or a block: it cannot be replaced in place.
            return None
        text = text[: name.start.index] + quoted(scenario.name) + text[name.end.index :]
    own = {party: (PARTY, report.text(party)) for party in parties}
    return {beside(f"{scenario.name}.yml", parties): (SPACE, text), **own}


def _definitions_from_model(scenario: Scenario) -> Texts:
    written = write(scenario)
    space, parties = file_names(scenario, ".yml")
    return {name: (SPACE if name == space else PARTY, written[name].decode()) for name in (space, *parties)}


def _info_as_typed(source: Folder, metadata: dict[str, Any]) -> tuple[str, str] | None:
    """The name of the source's metadata file, and its text with what a copy changes."""
    report = Report(replace(source, inherited=Settings()))
    document = open_info(report)
    if document is None or document.flow:
        return None
    changed = {key: metadata.get(key) for key in ("title", "citation", "derived_from", "generated")}
    if document.get("generated") is not None:
        changed["source"] = metadata.get("source")
    for key in ("seats", "language"):
        if key in metadata and document.get(key) is None:
            changed[key] = metadata[key]  # The source has it from its category.
    if report.settings.publish > source.inherited.publish:
        changed["publish"] = metadata["publish"]
    if _rules(report.settings) != metadata.get("rules", {}) or DuplicateScenario.name in report.settings.severities:
        changed["rules"] = metadata.get("rules")
    name = PurePath(document.path).name
    return name, with_entries(report.text(name), document, changed)


def _meaning(texts: Texts, table: dict[str, bytes]) -> object:
    """A value that is equal for two sets of files if they give the same metadata and settings."""
    files = table | {name: text.encode() for name, (_, text) in sorted(texts.items())}
    report = Report(Folder("copy", Path("copy"), files))
    scenario = None
    with suppress(Abandoned, TooManyProblems):
        scenario = read(report)
    # Compared in written form, because a file can spell the same hints or descriptions in several ways.
    return scenario and (info_document(scenario, private=True), scenario.info.unused, report.settings, report.failed)


def _rules(settings: Settings) -> dict[str, str]:
    """The source's severities, except that for duplicates: the source may be one on purpose, but the copy is not."""
    return {rule: str(level or "off") for rule, level in settings.severities.items() if rule != DuplicateScenario.name}


def with_entries(text: str, document: Map, entries: Mapping[str, Any]) -> str:
    """The text with each entry set or, for None, removed. YAML aliases can make this wrong, so check the result."""
    line_end = "\r\n" if "\r\n" in text else "\n"

    def typed(key: str) -> str:
        if entries[key] is None:
            return ""
        return dump({key: entries[key]}).decode().rstrip("\n").replace("\n", line_end)

    present = [(key, value) for key, value in document.pairs if key.text in entries]
    for key, value in reversed(present):
        start = key.start.index
        old = text[start : _end(value)].rstrip()
        rest = text[start + len(old) :]
        new = typed(key.text)
        if not new:
            rest = rest.removeprefix(line_end)
        comments = [] if isinstance(value, Scalar) else _COMMENT.findall(old)
        text = text[:start] + line_end.join([*comments, new]) + rest

    added = [typed(key) for key, value in entries.items() if value is not None and document.get(key) is None]
    if added and not text.endswith("\n"):
        text += line_end
    return text + "".join(entry + line_end for entry in added)


def _end(node: Node) -> int:
    """Where a value's own text ends. YAML counts the comments after an indented block as part of it."""
    if isinstance(node, Map) and not node.flow:
        return _end(node.pairs[-1][1])
    end: int = node.end.index
    return end
