"""Sorting a folder's YAML files into the outcome space, the parties and the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.diagnostics.problems import Rename
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files, metadata, structure
from hani_catalog.formats.yaml.hashes import warn_of_hashes
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, parse

_PARTY_KEYS = {"weights", "values", "reserved_value", "ufun", "ufuns", "outcome_ranges"}
_MISTYPED_SUFFIXES = (".yml.txt", ".yaml.txt", ".ymal", ".yalm", ".ylm", ".yam")

_SIGNS = (b"CenterUFun", b"n_edges", b"anl2025")


@dataclass
class SortedFiles:
    """Documents by the names of their files."""

    spaces: dict[str, Map] = field(default_factory=dict)
    parties: dict[str, Map] = field(default_factory=dict)
    others: dict[str, Node | None] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)


def is_mistyped(name: str) -> bool:
    """Whether this is what a slip, or an editor that hides extensions, makes of a YAML file's name."""
    return name.lower().endswith(_MISTYPED_SUFFIXES)


def sort_files(report: Report, names: Sequence[str]) -> SortedFiles | None:
    """Parse the files, and report those that are out of place. None if no file looks like part of a scenario."""
    found = _parse_all(report, names)
    if not (found.spaces or found.parties or found.unreadable):
        return None
    for name, document in (found.spaces | found.parties).items():
        _check_extension(report, name)
        warn_of_hashes(report, name, document)
    incomplete = not found.spaces or len(found.parties) < 2
    for name, node in found.others.items():
        if incomplete and not isinstance(node, Map):
            _report_shapeless(report, name, node)
            found.unreadable.append(name)
        else:
            _report_stray(report, name, node)
    found.unreadable += _report_mistyped_extensions(report, incomplete)
    _check_history(report)
    return found


def _parse_all(report: Report, names: Sequence[str]) -> SortedFiles:
    found = SortedFiles()
    for name in names:
        try:
            node = parse(report, name)
        except Abandoned:
            found.unreadable.append(name)
        else:
            if isinstance(node, Map) and _is_space(node):
                found.spaces[name] = node
            elif isinstance(node, Map) and _is_party(node):
                found.parties[name] = node
            else:
                found.others[name] = node
        if report.nodes > limits.FOLDER_NODES.most:
            raise Abandoned
    return found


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
    """Report a file with no usable type, which is probably the one that the scenario lacks."""
    if node is None:
        report.add(files.UnreadableFile, report.locate(name), "This file is empty. Fill it in, or remove it.")
    else:
        message = "A scenario's file holds 'key: value' pairs. Put a space after each colon, and no '-' before 'type'."
        report.add(structure.WrongShape, node.location, message)


def _report_mistyped_extensions(report: Report, incomplete: bool) -> list[str]:
    names = [name for name in report.folder.files if is_mistyped(name) and not name.startswith(("_", "."))]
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


def refuse_multi_deal(report: Report, names: Sequence[str]) -> None:
    for name in names:
        content = report.folder.files[name]
        if stem_of(name) == "center" and isinstance(content, bytes) and any(sign in content for sign in _SIGNS):
            message = "This is an ANL 2025 multi-deal scenario, which is not read. Move its folder out of the tree."
            report.fail(files.UnsupportedFormat, report.locate(name), message)
