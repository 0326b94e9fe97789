"""Finding requests for secrecy that would have no effect. Each is an error, and withholds its folder."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from hani_catalog.diagnostics.folder import Refusal
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import metadata
from hani_catalog.diagnostics.rules.base import Finding
from hani_catalog.formats.info import secrecy_words as words
from hani_catalog.formats.info.keys import PRIVATE_KEYS, SCENARIO_KEYS, STORY_KEYS
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.formats.yaml.syntax import locate
from hani_catalog.support.names import fold, quote
from hani_catalog.support.text import decoded

_KEY_AND_WORD = r"""
    ["']? (?P<key> [a-z_][\w'-]{2,30} (?:[ ][a-z]{2,12}){0,2} ) ["']?
    [ \t\xa0]{0,8} [:=：] [ \t\xa0]*
    ["'“]? (?P<value> [a-z]{1,12} | [01] ) ["'”]?
    (?= [ \t]* (?: [#,;}] | \.?$ ) )
"""
_FLAGS = re.MULTILINE | re.IGNORECASE | re.VERBOSE
_SETTING = re.compile(r"(?P<lead> ^[ \t\xa0]*(?:-[ ])? | [{,][ \t]? )" + _KEY_AND_WORD, _FLAGS)
_UNINDENTED_SETTING = re.compile("(?P<lead>^)" + _KEY_AND_WORD, _FLAGS)
_LABEL = re.compile(r"""[\s*_"'`>(\[-]*(?P<label>[A-Za-z][A-Za-z _'-]{3,30}?)[\s*_"'`]{0,6}[:：](?P<rest>.*)""")
"""A line that starts with `key:`, with or without Markdown's emphasis or bullets."""
_BULLET = re.compile(r"\s*[-*] ")
_KEY_AFTER_SENTENCE = re.compile(rf"[.!?] ({'|'.join(PRIVATE_KEYS)}|Briefing|BRIEFING|EVALUATION):(?:\s|$)")
_INFO_LIKE = re.compile(r"[\W_]*(?:info?s?|information|meta|metadata)(?![a-z]).*", re.IGNORECASE)
_TEXT_FILE = re.compile(r"\.?[^.]*|.*\.(?:y[aml]{1,3}|json|txt|md|toml|ini|cfg|conf)\b.*", re.IGNORECASE)
_EDITORS_OWN = re.compile(r"\.?#.*|.*\.sw[a-p]")
_BACKUP = re.compile(r".*(?:~|\.bak|\.orig|\.old)")


def is_named_like_info(name: str) -> bool:
    """Whether a file may have been meant for `_info.yaml`, as `.info.yaml` and `_info copy.yml` may."""
    return bool(_INFO_LIKE.fullmatch(name) and _TEXT_FILE.fullmatch(name) and not _EDITORS_OWN.fullmatch(name))


def may_hold_request(name: str, has_info: bool) -> bool:
    """Whether to search an unread file for a request. A backup beside the real metadata is out of date."""
    return is_named_like_info(name) and not (has_info and _BACKUP.fullmatch(name))


def holds_request(name: str, content: bytes | Refusal) -> bool:
    """Whether such a file asks for secrecy, or is YAML that could not be read and so may."""
    if isinstance(content, Refusal):
        return name.lower().endswith((".yml", ".yaml"))
    return any(_settings_in(name, decoded(content, "replace"), is_read=False))


def finds_lost_request(report: Report, read: str | None, document: Map | None) -> bool:
    """Whether a key, a line or a file asks for secrecy to no effect. `read` names the metadata's file."""
    request = next(_lost_requests(report, read, document), None)
    if request and not report.failed:  # Otherwise it has been reported already, as a repeated key or an unknown rule.
        report.add(metadata.BadSetting, *request)
    return request is not None


def _lost_requests(report: Report, read: str | None, document: Map | None) -> Iterator[Finding]:
    remedy = "To withhold this folder, put 'publish: false' or 'publish: story' in _info.yaml, not indented."
    for key, value in _unread_pairs(document) if document else ():
        if is_request(key, value):
            yield key.location, f"{quote(key.text)} has no effect. Did you mean 'publish'? {remedy}"
    honoured = document.key("publish").location if document and document.get("publish") else None
    for name, content in report.folder.files.items():
        if words.is_marker(name):
            yield report.locate(name), f"This file has no effect. {remedy}"
        elif isinstance(content, bytes):
            text = decoded(content, "replace")
            for setting in _settings_in(name, text, is_read=name == read):
                where = locate(report, name, text, setting.end("lead"))
                if where != honoured:
                    yield where, f"{quote(setting['key'])} has no effect here. {remedy}"
        elif is_named_like_info(name) and holds_request(name, content):
            yield report.locate(name), f"This file may forbid publishing, but cannot be read. {content.message}"


def _unread_pairs(document: Map) -> Iterator[tuple[Scalar, Node]]:
    """Unknown keys, with those that are indented below them or below `rules`."""
    for key, value in document.pairs:
        is_unknown = key.text not in SCENARIO_KEYS
        if is_unknown:
            yield key, value
        if isinstance(value, Map) and (is_unknown or key.text == "rules"):
            yield from value.pairs


def is_request(key: Scalar, value: Node) -> bool:
    """Whether a key that is not read was probably meant to withhold something."""
    if isinstance(value, Scalar):
        return words.asks_for_secrecy(key.text, value.text)
    if isinstance(value, Map) and any(not _is_switch(item) for _, item in value.pairs):
        return words.is_slip_for(fold(key.text), "publish")
    if isinstance(value, Seq) and not value.items:
        return False
    # It names what to withhold, as in `hide: [hints]`.
    return words.asks_for_secrecy(key.text, "")


def _is_switch(node: Node) -> bool:
    return isinstance(node, Scalar) and words.is_answer(node.text)


def _settings_in(name: str, text: str, is_read: bool) -> Iterator[re.Match[str]]:
    """The lines of a file that try to withhold its folder."""
    is_metadata = is_read or is_named_like_info(name)
    pattern = _SETTING if is_metadata else _UNINDENTED_SETTING
    # In the file that is read, other words than 'publish' may be issues, values or hints.
    withholds = words.withholds_publishing if is_read else words.is_plain_request
    for found in pattern.finditer(text.replace("\r", "\n")):
        if withholds(found["key"], found["value"]) and not _may_be_score(name, found):
            yield found


def _may_be_score(name: str, setting: re.Match[str]) -> bool:
    """A party's table may hold `Private: 1`, and the party may even be called Meta."""
    if name.startswith((".", "_")) or not setting["value"].isdigit():
        return False
    return bool(setting["lead"]) or not words.withholds_publishing(setting["key"], setting["value"])


def misplaced_secrets(report: Report, document: Map, is_own_name: Callable[[str], bool]) -> list[Finding]:
    """Private words under a key that is published. An issue may be called Evaluation, and be no secret."""
    source = report.text(PurePath(document.path).name)
    faults = []
    for key, node in document.pairs:
        is_known = key.text in SCENARIO_KEYS or key.text == "name"
        if not is_known or key.text in (*PRIVATE_KEYS, "publish", "rules"):
            continue
        if key.text == "title" and _is_headline(node):
            continue
        for label, where in _private_labels(node, source, is_story=key.text in STORY_KEYS, seen=set()):
            if not is_own_name(label):
                fault = f"{quote(label)} looks private, but under '{key.text}' it would be published."
                advice = "Reword it, or use 'briefing', 'evaluation' or 'publish', in lower case and not indented."
                faults.append((where.location, f"{fault} {advice}"))
                break
    return faults


def _is_headline(node: Node) -> bool:
    """Whether this is one line such as "Evaluation: the annual review", into which no key can have slipped."""
    return isinstance(node, Scalar) and node.start.line == node.end.line and node.text.count(":") == 1


def _private_labels(node: Node, source: str, is_story: bool, seen: set[Node]) -> Iterator[tuple[str, Node]]:
    if node in seen:  # An alias leads here again.
        return
    seen.add(node)
    if isinstance(node, Scalar):
        for label in _labels_in_text(node, source, is_story):
            yield label, node
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _private_labels(item, source, is_story, seen)
    elif isinstance(node, Map):
        for key, value in node.pairs:
            if words.private_key_meant(key.text):
                yield key.text, key
            yield from _private_labels(value, source, is_story, seen)


def _labels_in_text(node: Scalar, source: str, is_story: bool) -> Iterator[str]:
    """Allow 'Confidential' in a role's brief, but not in the shared story."""
    # YAML may join the lines as they were typed, so those are looked at too.
    typed = source[node.start.index : node.end.index]
    lines = (*node.text.splitlines(), *typed.splitlines())
    labelled = [found for found in map(_LABEL.match, lines) if found]
    listed = {found["label"] for found in labelled if _BULLET.match(found.string)}
    ordinary = words.ordinary_labels(listed)
    for found in labelled:
        label, rest = found["label"], found["rest"]
        if _BULLET.match(found.string) and words.is_ordinary_item(label, rest, ordinary):
            continue
        # A stray 'publish' is found in the file's text, wherever it stands.
        is_key = label.islower() and not words.withholds_publishing(label, rest)
        is_switch = is_key and words.is_plain_request(label, rest)
        if is_switch or words.private_key_meant(label) or (is_story and words.marks_as_private(label)):
            yield label
    yield from _KEY_AFTER_SENTENCE.findall(node.text)
