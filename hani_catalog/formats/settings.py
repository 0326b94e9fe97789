"""Opening a folder's `_info.yaml`, and reading the settings that pass down the tree."""

from contextlib import suppress

from hani_catalog.formats.reading import INFO_NAMES, Abandoned, Report, Settings, stem_of
from hani_catalog.formats.yaml_nodes import Map, Node, Scalar, parse
from hani_catalog.model import Publish
from hani_catalog.problems import Rename, Severity
from hani_catalog.rules import RULES, files, metadata, structure
from hani_catalog.wording import closest, quote, suggest

PUBLISH_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), Publish.EVERYTHING),
    "story": Publish.STORY,
    **dict.fromkeys(("false", "no", "off"), Publish.NOTHING),
}
SEVERITY_WORDS: dict[str, Severity | None] = {**{each.value: each for each in Severity}, "off": None}


def open_info(report: Report) -> Map | None:
    """The folder's metadata, if it has any. Its settings go into the report."""
    inherited = report.settings
    # Until the file is understood, it may be one that forbids publishing.
    report.settings = Settings(publish=Publish.NOTHING).under(inherited)
    with suppress(Abandoned):
        document = _document(report)
        report.settings = (_settings(report, document) if document else Settings()).under(inherited)
        return document
    return None


def _document(report: Report) -> Map | None:
    candidates = [name for name in report.folder.files if stem_of(name) == "_info"]
    if not candidates:
        return None
    order = {name: position for position, name in enumerate(INFO_NAMES)}
    name, *others = sorted(candidates, key=lambda each: order.get(each.lower(), len(order)))
    if name not in INFO_NAMES:
        message = "NegMAS and HANI do not find the metadata under this name. Rename it to _info.yaml."
        report.add(files.FileExtension, report.locate(name), message, Rename("_info.yaml"))
    for other in others:
        _refuse_hidden_publish(report, other, name)
        report.add(files.IgnoredFile, report.locate(other), f"Only {name} is read. Merge this file into it.")
    document = parse(report, name)
    if document is not None and not isinstance(document, Map):
        message = "The metadata must be 'key: value' pairs, such as 'title: A used bicycle'."
        report.fail(structure.WrongShape, document.location, message)
    return document


def _refuse_hidden_publish(report: Report, unread: str, read: str) -> None:
    content = report.folder.files[unread]
    if isinstance(content, bytes) and b"publish" in content:
        message = f"Only {read} is read, so 'publish' here would have no effect. Merge this file into it."
        report.fail(metadata.BadSetting, report.locate(unread), message)


def _settings(report: Report, document: Map) -> Settings:
    rules = document.get("rules")
    severities = _severities(report, rules) if rules and not rules.is_null else {}
    return Settings(severities, _publish(report, document))


def _publish(report: Report, document: Map) -> Publish:
    for key, value in document.pairs:
        is_switch = isinstance(value, Scalar) and value.text.lower() in PUBLISH_WORDS
        lookalike = closest(key.text, ["publish", "private", "hidden", "draft"]) if is_switch else None
        if lookalike and key.text != "publish":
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


def _severities(report: Report, node: Node) -> dict[str, Severity | None]:
    if not isinstance(node, Map):
        report.add(metadata.BadSetting, node.location, "Write each rule with its severity, such as 'weights: off'.")
        return {}
    severities = {}
    for key, value in node.pairs:
        word = value.text.lower() if isinstance(value, Scalar) else ""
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
