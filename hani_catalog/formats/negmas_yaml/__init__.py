"""NegMAS's and HANI's YAML folders."""

from contextlib import suppress
from pathlib import PurePath

from hani_catalog import limits
from hani_catalog.formats.negmas_yaml.fields import Fields
from hani_catalog.formats.negmas_yaml.functions import FunctionReader
from hani_catalog.formats.negmas_yaml.party import read_party, written_name
from hani_catalog.formats.negmas_yaml.space import read_space
from hani_catalog.formats.negmas_yaml.writer import write
from hani_catalog.formats.reading import MISTYPED_SUFFIXES, Abandoned, Draft, Report, TooManyProblems, attempt
from hani_catalog.formats.roster import check_cells, check_party_count, name_parties, only_space
from hani_catalog.formats.yaml_nodes import Map, Node, Scalar, parse
from hani_catalog.problems import Rename
from hani_catalog.rules import files, metadata, structure

__all__ = ["read", "write"]

_PARTY_KEYS = {"weights", "values", "reserved_value", "ufun", "ufuns", "outcome_ranges"}


def read(report: Report) -> Draft | None:
    """The folder's scenario, or None if no YAML file in it looks like part of one."""
    names = report.folder.definitions(".yml", ".yaml")
    documents: dict[str, Node | None] = {}
    for name in names:
        with suppress(Abandoned):
            documents[name] = parse(report, name)
        if report.nodes > limits.FOLDER_NODES.most:
            raise Abandoned
    spaces = {name: node for name, node in documents.items() if isinstance(node, Map) and _is_space(node)}
    profiles = {n: d for n, d in documents.items() if isinstance(d, Map) and n not in spaces and _is_party(d)}
    unreadable = [name for name in names if name not in documents]
    if not (spaces or profiles or unreadable):
        return None

    incomplete = not spaces or len(profiles) < 2
    for name, node in documents.items():
        if name in spaces or name in profiles:
            _check_extension(report, name)
        elif incomplete and not isinstance(node, Map):
            _report_shapeless(report, name, node)
            unreadable.append(name)
        else:
            _report_stray(report, name, node)
    unreadable += _report_mistyped_extensions(report, incomplete)
    _check_history(report)

    fields = Fields(report)
    space_file = only_space(report, list(spaces), excused=bool(unreadable))
    check_party_count(report, list(profiles), excused=bool(unreadable))
    space = attempt(read_space, fields, spaces[space_file]) if space_file else None
    issues = space.issues if space else None
    if space_file:
        report.places["space",] = spaces[space_file].location
        check_cells(report, issues or (), len(profiles))
    roster = name_parties(report, {name: written_name(node) for name, node in profiles.items()})
    functions = FunctionReader(fields)
    parties = [
        attempt(read_party, functions, node, name, stem, issues)
        for node, (stem, name) in zip(profiles.values(), roster.items(), strict=True)
    ]
    known = {PurePath(name).stem: PurePath(name).stem for name in unreadable} | roster
    if space is None:
        return Draft(None, (), known)
    return Draft(issues, tuple(filter(None, parties)), known, space.subset, space.name)


def _type_of(node: Map) -> str:
    written = node.get("type")
    return written.text.lower().replace("_", "") if isinstance(written, Scalar) else ""


def _is_space(node: Map) -> bool:
    return "outcomespace" in _type_of(node) or (node.get("issues") is not None and not _is_party(node))


def _is_party(node: Map) -> bool:
    return "fun" in _type_of(node) or any(key.text in _PARTY_KEYS for key, _ in node.pairs)


def _check_extension(report: Report, name: str) -> None:
    path = PurePath(name)
    if not path.suffix.islower():
        better = path.stem + path.suffix.lower()
        advice = f"There is a {better} too; keep one." if better in report.folder.files else f"Rename it to {better}."
        message = f"NegMAS skips files that end in {path.suffix}. {advice}"
        report.add(files.FileExtension, report.locate(name), message, Rename(better))


def _report_shapeless(report: Report, name: str, node: Node | None) -> None:
    """The scenario lacks a file, and this is probably it."""
    if node is None:
        report.add(files.UnreadableFile, report.locate(name), "This file is empty. Fill it in, or remove it.")
    else:
        message = "A scenario's file holds 'key: value' pairs. Put a space after each colon, and no '-' before 'type'."
        report.add(structure.WrongShape, node.location, message)


def _report_mistyped_extensions(report: Report, incomplete: bool) -> list[str]:
    names = [name for name in report.folder.files if name.lower().endswith(MISTYPED_SUFFIXES) and name[0] != "_"]
    for name in names:
        message = f"This file ends in {PurePath(name).suffix}, so it is not read. Rename it to end in .yml."
        report.add(files.UnreadableFile if incomplete else files.IgnoredFile, report.locate(name), message)
    return names


def _check_history(report: Report) -> None:
    """We have no use for HANI2's record of past negotiations, but NegMAS opens every YAML file."""
    for name in report.folder.files:
        if name in ("_past_negotiations.yaml", "_past_negotiations.yml"):
            aside = Report(report.folder)
            with suppress(Abandoned, TooManyProblems):
                node = parse(aside, name)
                if not aside.found and (node is None or (isinstance(node, Map) and node.get("type") is None)):
                    continue
            message = "This file is not used here, and may stop NegMAS 0.16 from loading the folder. Remove it."
            report.add(files.IgnoredFile, report.locate(name), message)


def _report_stray(report: Report, name: str, node: Node | None) -> None:
    if isinstance(node, Map) and name.startswith("_") and node.get("type") is None:
        return  # Another program's notes, which NegMAS skips too.
    if (metadata.BadSetting, report.locate(name).path) in report.found:
        return
    advice = "Remove it, or give it a 'type'."
    if node is not None and not isinstance(node, Map):
        advice = "It stops NegMAS from loading the folder, so remove it."
    elif isinstance(node, Map) and (node.get("title") or node.get("short_description")):
        advice = "If it is the metadata, rename it to _info.yaml."
    what = "is empty" if node is None else "defines neither issues nor a party"
    report.add(files.IgnoredFile, report.locate(name), f"This file {what}, and is not used. {advice}")
