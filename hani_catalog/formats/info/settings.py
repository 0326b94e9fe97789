"""Opening a folder's `_info.yaml`, and reading the settings that pass down the tree."""

import json
import re
from contextlib import suppress

from hani_catalog.diagnostics.folder import INFO_NAMES, Refusal, Settings, stem_of
from hani_catalog.diagnostics.problems import Rename, Severity
from hani_catalog.diagnostics.report import Abandoned, Report
from hani_catalog.diagnostics.rules import RULES, files, metadata, structure
from hani_catalog.formats.info.game import read_seats
from hani_catalog.formats.info.secrecy import finds_lost_request, holds_request
from hani_catalog.formats.registry import is_data_file
from hani_catalog.formats.yaml.hashes import keep_hashes
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, parse
from hani_catalog.model import Publish
from hani_catalog.support.names import quote, suggest
from hani_catalog.support.text import decoded

PUBLISH_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), Publish.EVERYTHING),
    "story": Publish.STORY,
    **dict.fromkeys(("false", "no", "off"), Publish.NOTHING),
}
SEVERITY_WORDS: dict[str, Severity | None] = {**{each.value: each for each in Severity}, "off": None}
LANGUAGE_TAG = "[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}"


def open_info(report: Report) -> Map | None:
    """The folder's metadata, if it has any. Its settings go into the report."""
    inherited = report.settings
    # Until the file is understood, it may be one that forbids publishing.
    report.settings = Settings(publish=Publish.NOTHING).under(inherited)
    with suppress(Abandoned):
        name = _choose_file(report)
        document = _document(report, name) if name else None
        rules = document.get("rules") if document else None
        severities = _severities(report, rules) if rules and not rules.is_null else {}
        publish = _publish(report, document) if document else Publish.EVERYTHING
        if finds_lost_request(report, name, document):
            publish = Publish.NOTHING
        seats = read_seats(report, document.get("seats")) if document else None
        language = _language(report, document.get("language")) if document else ""
        report.settings = Settings(severities, publish, seats, language).under(inherited)
        return document
    return None


def _choose_file(report: Report) -> str | None:
    candidates = [name for name in report.folder.files if stem_of(name) == "_info" and is_data_file(name)]
    if not candidates:
        return None
    order = {name: position for position, name in enumerate(INFO_NAMES)}
    name, *others = sorted(candidates, key=lambda each: (order.get(each.lower(), len(order)), each not in order))
    if name not in INFO_NAMES:
        message = "NegMAS and HANI do not find the metadata under this name. Rename it to _info.yaml."
        report.add(files.FileExtension, report.locate(name), message, Rename("_info.yaml"))
    for other in others:
        content = report.folder.files[other]
        if isinstance(content, Refusal) or "publish" in decoded(content, "replace") or holds_request(other, content):
            message = f"Only {name} is read, so a 'publish' here would have no effect. Merge this file into it."
            report.fail(metadata.BadSetting, report.locate(other), message)
        report.add(files.IgnoredFile, report.locate(other), f"Only {name} is read. Merge this file into it.")
    return name


def _document(report: Report, name: str) -> Map | None:
    document = parse(report, name)
    if document is not None and not isinstance(document, Map):
        message = "The metadata must be 'key: value' pairs, such as 'title: A used bicycle'."
        report.fail(structure.WrongShape, document.location, message)
    if document:
        keep_hashes(report, name, document)
    if name == "_info.json" and document:
        try:
            json.loads(report.text(name), parse_int=str)
        except ValueError:
            message = "This is YAML but not JSON, so NegMAS cannot load it. Rename it to _info.yaml."
            report.add(files.FileExtension, report.locate(name), message, Rename("_info.yaml"))
    return document


def _publish(report: Report, document: Map) -> Publish:
    node = document.get("publish")
    if node is None:
        return Publish.EVERYTHING
    word = node.text.lower() if isinstance(node, Scalar) else ""
    if word not in PUBLISH_WORDS:
        report.add(metadata.BadSetting, node.location, "'publish' takes true, story or false. Choose one.")
    return PUBLISH_WORDS.get(word, Publish.NOTHING)


def _language(report: Report, node: Node | None) -> str:
    """The tag in its usual spelling, such as `pt-BR` or `zh-Hant`."""
    if node is None or node.is_null:
        return ""
    typed = node.text.strip() if isinstance(node, Scalar) else ""
    if not re.fullmatch(LANGUAGE_TAG, typed):
        message = "'language' takes one language tag, such as es for Spanish or pt-BR for Brazilian Portuguese."
        report.add(metadata.InfoValue, node.location, message)
        return ""
    language, *subtags = re.split("[-_]", typed.lower())
    spelled = [language]
    for subtag in subtags:
        if len(subtag) == 2:  # A region.
            spelled.append(subtag.upper())
        elif len(subtag) == 4:  # A script.
            spelled.append(subtag.capitalize())
        else:
            spelled.append(subtag)
    return "-".join(spelled)


def _severities(report: Report, node: Node) -> dict[str, Severity | None]:
    if not isinstance(node, Map):
        report.add(metadata.BadSetting, node.location, "Write each rule with its severity, such as 'weights: off'.")
        return {}
    severities = {}
    for key, value in node.pairs:
        word = value.text.lower() if isinstance(value, Scalar) else ""
        if word == "false":
            word = "off"  # A program that rewrites the file loads `off` as a boolean, and saves `false`.
        if key.text not in RULES:
            fault = f"There is no rule {quote(key.text)}. {suggest(key.text, RULES)}"
        elif word not in SEVERITY_WORDS:
            fault = f"{quote(word)} is not a severity. {suggest(word, SEVERITY_WORDS)}"
        elif RULES[key.text].severity is Severity.ERROR and word != "error":
            fault = f"'{key.text}' leaves no trustworthy figures, so it is always an error. Remove this line."
        else:
            severities[key.text] = SEVERITY_WORDS[word]
            continue
        report.add(metadata.BadSetting, key.location, fault)
    return severities
