"""The pictures and metadata that a copy of a scenario keeps, and the files, comments and keys that it loses."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

import yaml

from hani_catalog.diagnostics.folder import Folder, Settings, stem_of
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.diagnostics.report import Abandoned, Report
from hani_catalog.diagnostics.rules.files import IgnoredFile
from hani_catalog.diagnostics.rules.structure import UnusedKey
from hani_catalog.formats import points
from hani_catalog.formats.cells.reading import Reading, Role
from hani_catalog.formats.info.settings import open_info
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.registry import FORMATS, is_data_file
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.model import Scenario
from hani_catalog.support.names import quote

_PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")

_NEVER_LOST = ("publish", "rules", "tags", "numeric_issues")
"""These are kept, though not always in the words in which they were typed."""
_KEPT_IF_READ = ("human_role", "unit", "quorum", "veto", "seats", "language")
_WRITTEN_UNDER = {"Name": ["title"], "name": ["title"], "description": ["long_description", "short_description"]}


@dataclass(frozen=True)
class Belongings:
    scenario: Scenario
    """With its own `rules` and unused keys, which a download would leave out."""
    picture_paths: dict[str, Path]
    """By their path below the scenario's folder, such as `img/map.png`."""
    other_files: list[str]
    """Files that are never copied."""
    lost_in_writing: dict[str, list[str]]
    """By file, what is lost if it is written anew from the model."""

    @property
    def pictures(self) -> dict[str, bytes]:
        """The content of each picture."""
        return {name: path.read_bytes() for name, path in self.picture_paths.items()}

    @property
    def left_out(self) -> list[str]:
        """A phrase for each thing that a copy written from the model lacks."""
        return self.left_out_beside(kept=())

    def left_out_beside(self, kept: Iterable[str]) -> list[str]:
        """The same, for a copy that keeps some of the files as they were typed."""
        rewritten = sorted(self.lost_in_writing.keys() - set(kept))
        losses = [f"{loss} in {name}" for name in rewritten for loss in self.lost_in_writing[name]]
        return self.other_files + losses


def belongings(
    folder: Folder, scenario: Scenario, settings: Settings, root: Path | None = None, problems: Iterable[Problem] = ()
) -> Belongings:
    """The pictures and the keys of a scenario that was read from `folder`.

    Args:
        root: A link to a picture is followed only inside this folder, by default the scenario's own.
        problems: The problems from reading it, which name the files and keys that were ignored.
    """
    scenario = _with_every_key(scenario, settings, folder.inherited)
    lost = _losses(folder, scenario, problems)
    pictures, others = {}, []
    boundary = (root or folder.path).resolve()
    for path in _contents(folder.path):
        name = path.relative_to(folder.path).as_posix()
        if is_picture(path.name) and path.is_file() and path.resolve().is_relative_to(boundary):
            pictures[name] = path
        elif name not in lost:
            others.append(name)
    return Belongings(scenario, pictures, others, lost)


def _losses(folder: Folder, scenario: Scenario, problems: Iterable[Problem]) -> dict[str, list[str]]:
    """For each file that the scenario was read from, what is lost if it is written anew."""
    findings = {(problem.rule, PurePath(problem.location.path).name) for problem in problems}
    report = Report(folder)
    info = open_info(report)
    info_name = PurePath(info.path).name if info else None

    lost: dict[str, list[str]] = {}
    texts = [name for name in _definitions(folder) if (IgnoredFile.name, name) not in findings]
    if not texts:
        for name in FORMATS["table"].files_in(folder):
            lost[name] = ["the titles and notes"] if has_remarks(folder, name) else []
    texts += [info_name] if info_name else [name for name in folder.files if stem_of(name) == "_info"]
    for name in texts:
        lost[name] = []
        if has_comments(report, name):
            lost[name].append("the comments")
        if (UnusedKey.name, name) in findings:
            lost[name].append("the unused keys")
    if info and info_name:
        lost[info_name] += map(quote, lost_entries(info, scenario))
    return lost


def _definitions(folder: Folder) -> Iterator[str]:
    """The files in any format but a points table."""
    for format in FORMATS.values():
        if not format.is_fallback:
            yield from format.files_in(folder)


def is_picture(name: str) -> bool:
    """Whether a file's name is that of a picture."""
    return name.lower().endswith(_PICTURE_SUFFIXES) and not name.startswith(".")


def _with_every_key(scenario: Scenario, settings: Settings, inherited: Settings) -> Scenario:
    """Move the scenario's own `rules` and unused keys into `info.app`, which writers copy unchanged."""
    own_rules = {}
    for rule, severity in settings.severities.items():
        if (rule, severity) not in inherited.severities.items():
            own_rules[rule] = severity.value if severity else "off"
    kept = {**scenario.info.app, **scenario.info.unused}
    if own_rules:
        kept["rules"] = own_rules
    return replace(scenario, info=replace(scenario.info, app=kept))


def _contents(top: Path) -> Iterator[Path]:
    """The files and links below a folder, less hidden ones and those of any scenario inside it."""
    for directory, subfolders, files in os.walk(top):
        here = Path(directory)
        is_in_tree = not any(part.startswith("_") for part in here.relative_to(top).parts)
        if here != top and is_in_tree and any(map(is_data_file, files)):
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        links = [name for name in subfolders if (here / name).is_symlink()]
        yield from (here / name for name in sorted(files + links) if not name.startswith("."))


def has_comments(report: Report, name: str) -> bool:
    """Whether a YAML or XML file has a comment, other than the line that points an editor to a schema."""
    content = report.folder.files[name]
    if not isinstance(content, bytes):
        return False
    if name.lower().endswith(".xml"):
        return b"<!--" in content
    if b"#" not in content:
        return False
    with suppress(Abandoned, yaml.YAMLError):
        text = report.text(name)
        scanned = 0
        for token in yaml.scan(text, yaml.CBaseLoader):
            assert token.start_mark and token.end_mark
            between = text[scanned : token.start_mark.index]
            if any("#" in line and "yaml-language-server:" not in line for line in between.splitlines()):
                return True
            scanned = max(scanned, token.end_mark.index)
    return False


def has_remarks(folder: Folder, name: str) -> bool:
    """Whether a points table has a title, or anything that is passed over."""
    reading = Reading()
    points.read(Report(folder), [name], reading)
    roles = {reading.role(cell) for grid in reading.grids for cell in grid.cells()}
    return not roles.isdisjoint((Role.TITLE, Role.PASSED_OVER))


def lost_entries(document: Map, scenario: Scenario) -> Iterator[str]:
    """The entries of `_info.yaml` that writing it again would drop, such as `hints: Nobody`."""
    written = info_document(scenario, private=True)
    verbatim = {*scenario.info.app, *scenario.info.private}
    for key, value in document.pairs:
        if key.text in verbatim or key.text in _NEVER_LOST or (key.text in _KEPT_IF_READ and key.text in written):
            continue
        places = _WRITTEN_UNDER.get(key.text, [key.text])
        kept = set(_written_texts([written.get(place) for place in places]))
        entries = {key.text: value}
        if isinstance(value, Map):
            entries = {f"{key.text}: {inner.text}": node for inner, node in value.pairs}
        for label, node in entries.items():
            if not all(text in kept for text in _typed_texts(node)):
                yield label


def _typed_texts(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar) and not node.is_null:
        yield from _phrases(node.text)
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _typed_texts(item)
    elif isinstance(node, Map):
        for _, value in node.pairs:
            yield from _typed_texts(value)


def _written_texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield from _phrases(data)
    elif isinstance(data, Mapping | tuple | list):
        for item in data.values() if isinstance(data, Mapping) else data:
            yield from _written_texts(item)


def _phrases(text: str) -> list[str]:
    """Split at commas and collapse spaces, because reading joins lists with commas and collapses spaces."""
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]
