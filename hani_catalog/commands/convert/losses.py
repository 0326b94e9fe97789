"""Finding what a file holds that the model does not."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import yaml

from hani_catalog.diagnostics.report import Abandoned, Report
from hani_catalog.formats.cells import is_number, read_grids
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import name_in
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.model import Scenario

_NEVER_LOST = ("publish", "rules", "tags", "numeric_issues")
"""These are kept, though not always in the words in which they were typed."""
_KEPT_IF_READ = ("human_role", "unit", "quorum", "veto")
_WRITTEN_UNDER = {"Name": ["title"], "name": ["title"], "description": ["long_description", "short_description"]}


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


def has_remarks(report: Report, name: str, scenario: Scenario) -> bool:
    """Whether a points table has words other than its names and labels."""
    names = {party.name for party in scenario.parties}
    for issue in scenario.issues:
        names.update((issue.name, *map(str, issue.values)))
    labels = (words.ISSUE, words.OPTION, words.POINTS, words.NO_DEAL, words.NONE)
    for grid in read_grids(report.content(name), name):
        for row in grid.rows:
            for cell in grid.own_cells(row):
                if not (is_number(cell) or name_in(cell) in names or any(cell.text in each for each in labels)):
                    return True
    return False


def lost_entries(document: Map, scenario: Scenario) -> Iterator[str]:
    """The entries of `_info.yaml` whose words a writer would not give, such as `hints: Nobody`."""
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
    """Reading evens out spaces, and joins a hint's list with commas."""
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]
