"""Opening a folder's `_info.yaml`, and reading the settings that pass down the tree."""

import json
import re
from contextlib import suppress

from hani_catalog.formats.reading import INFO_NAMES, Abandoned, Report, Settings, decoded, stem_of
from hani_catalog.formats.yaml_nodes import Map, Node, Scalar, parse
from hani_catalog.formats.yaml_syntax import locate
from hani_catalog.model import Publish
from hani_catalog.problems import Rename, Severity
from hani_catalog.rules import RULES, files, metadata, structure
from hani_catalog.wording import closest, fold, quote, suggest

PUBLISH_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), Publish.EVERYTHING),
    "story": Publish.STORY,
    **dict.fromkeys(("false", "no", "off"), Publish.NOTHING),
}
SEVERITY_WORDS: dict[str, Severity | None] = {**{each.value: each for each in Severity}, "off": None}

_WITHHOLDING = re.compile(
    r"""(^[ \t]*|[{,][ \t]?)"?publish"?[ \t]*:[ \t]*["']?(?:false|no|off|story)["']?[ \t]*(?:[#,}\r]|$)""", re.M | re.I
)
_MISTAKEN_FOR_PUBLISH = ("publish", "private", "hidden", "draft", "visible", "unlisted")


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
        if _finds_misplaced_publish(report, name, document):
            publish = Publish.NOTHING
        report.settings = Settings(severities, publish).under(inherited)
        return document
    return None


def _choose_file(report: Report) -> str | None:
    candidates = [name for name in report.folder.files if stem_of(name) == "_info"]
    if not candidates:
        return None
    order = {name: position for position, name in enumerate(INFO_NAMES)}
    name, *others = sorted(candidates, key=lambda each: (order.get(each.lower(), len(order)), each not in order))
    if name not in INFO_NAMES:
        message = "NegMAS and HANI do not find the metadata under this name. Rename it to _info.yaml."
        report.add(files.FileExtension, report.locate(name), message, Rename("_info.yaml"))
    for other in others:
        content = report.folder.files[other]
        # Dropping the zero bytes lets the word be found in UTF-16 too.
        if not isinstance(content, bytes) or b"publish" in content.replace(b"\0", b""):
            message = f"Only {name} is read, so a 'publish' here would have no effect. Merge this file into it."
            report.fail(metadata.BadSetting, report.locate(other), message)
        report.add(files.IgnoredFile, report.locate(other), f"Only {name} is read. Merge this file into it.")
    return name


def _document(report: Report, name: str) -> Map | None:
    document = parse(report, name)
    if document is not None and not isinstance(document, Map):
        message = "The metadata must be 'key: value' pairs, such as 'title: A used bicycle'."
        report.fail(structure.WrongShape, document.location, message)
    if name == "_info.json" and document:
        try:
            json.loads(report.text(name), parse_int=str)
        except ValueError:
            message = "This is YAML but not JSON, so NegMAS cannot load it. Rename it to _info.yaml."
            report.add(files.FileExtension, report.locate(name), message, Rename("_info.yaml"))
    return document


def is_mistaken_for_publish(key: Scalar, value: Node) -> bool:
    is_switch = isinstance(value, Scalar) and value.text.lower() in PUBLISH_WORDS
    return is_switch and key.text != "publish" and closest(key.text, _MISTAKEN_FOR_PUBLISH) is not None


def _publish(report: Report, document: Map) -> Publish:
    for key, value in document.pairs:
        if is_mistaken_for_publish(key, value):
            message = f"{quote(key.text)} has no effect. Did you mean 'publish'? It takes true, story or false."
            report.add(metadata.BadSetting, key.location, message)
            return Publish.NOTHING
    node = document.get("publish")
    if node is None:
        return Publish.EVERYTHING
    word = node.text.lower() if isinstance(node, Scalar) else ""
    if word not in PUBLISH_WORDS:
        report.add(metadata.BadSetting, node.location, "'publish' takes true, story or false. Choose one.")
    return PUBLISH_WORDS.get(word, Publish.NOTHING)


def _finds_misplaced_publish(report: Report, read: str | None, document: Map | None) -> bool:
    """Whether a line tries to withhold the folder from where it has no effect."""
    honoured = document.key("publish").location if document and document.get("publish") else None
    for name, content in report.folder.files.items():
        if not isinstance(content, bytes):
            continue
        text = decoded(content, "replace")
        for found in _WITHHOLDING.finditer(text):
            if found[1] and name != read and fold(stem_of(name)) != "info":
                continue
            where = locate(report, name, text, found.end(1))
            if where == honoured:
                continue
            if not report.failed:  # Otherwise it has been reported as a repeated key, or as no rule.
                message = "'publish' has no effect here. Put it on a line of its own in _info.yaml, not indented."
                report.add(metadata.BadSetting, where, message)
            return True
    return False


def _severities(report: Report, node: Node) -> dict[str, Severity | None]:
    if not isinstance(node, Map):
        report.add(metadata.BadSetting, node.location, "Write each rule with its severity, such as 'weights: off'.")
        return {}
    severities = {}
    for key, value in node.pairs:
        word = value.text.lower() if isinstance(value, Scalar) else ""
        word = "off" if word == "false" else word  # A program that rewrites the file turns one into the other.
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
