"""Reading the words in `_info.yaml`, and matching its keys to parties, issues and values."""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, metadata, structure
from hani_catalog.diagnostics.rules.base import Finding
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.info.game import match_seats, read_unit, read_vote
from hani_catalog.formats.info.keys import APP_KEYS, CATEGORY_KEYS, PICTURE_KEYS, PRIVATE_KEYS, SCENARIO_KEYS
from hani_catalog.formats.info.secrecy import is_request, misplaced_secrets
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq
from hani_catalog.formats.yaml.scalars import is_unloadable, loaded, meant
from hani_catalog.formats.yaml.values import ValueFinder, report_misread
from hani_catalog.model import Info, Issue, Publish, Value
from hani_catalog.model.info import AsTyped
from hani_catalog.model.issue import as_text
from hani_catalog.support.markdown import grows_by_more_than
from hani_catalog.support.names import Names, fold, quote, suggest

_FORMAT_SPEC = re.compile(r"(?:[^{}]?[<>=^])?[-+ ]?#?0?([0-9]*)[,_]?(?:\.([0-9]+))?[dseEfFgG%]?")


@dataclass(frozen=True)
class Heading:
    """A category's own words."""

    title: str = ""
    description: str = ""


def read_heading(report: Report, document: Map | None, strict: bool) -> Heading:
    """`strict` is false where the file also describes a scenario, which has other keys."""
    words = _Words(report, document, CATEGORY_KEYS if strict else ())
    if document and (faults := misplaced_secrets(report, document, is_own_name=lambda _: False)):
        # A scenario's own reader knows its names, and reports what is left.
        if strict:
            _withhold(report, faults)
        return Heading()
    description = words.top("description") or words.top("short_description") or words.top("long_description")
    return Heading(words.line("title"), description)


def read_info(report: Report, document: Map | None, draft: Draft) -> Info:
    return _InfoReader(report, document, draft).info()


def _withhold(report: Report, faults: Sequence[Finding]) -> None:
    for where, message in faults:
        report.settings = replace(report.settings, publish=Publish.NOTHING)
        report.add(metadata.BadSetting, where, message)


class _Words:
    def __init__(self, report: Report, document: Map | None, keys: Sequence[str]) -> None:
        self.report = report
        self.entries = {key.text: value for key, value in (document.pairs if document else []) if not value.is_null}
        for key, value in document.pairs if document and keys else []:
            self._check_key(key, value, keys)

    def _check_key(self, key: Scalar, value: Node, keys: Sequence[str]) -> None:
        if key.text == "type" and (not isinstance(value, Scalar) or "fun" in value.text.lower()):
            message = "NegMAS would take a file with this 'type' for a party, and fail. Use 'tags'."
            self.report.add(structure.NegmasMisreads, key.location, message)
        elif key.text not in keys and key.text != "name" and not is_request(key, value):
            message = f"The key {quote(key.text)} is not used. {suggest(key.text, keys)}"
            self.report.add(metadata.InfoKey, key.location, message)

    def text(self, node: Node) -> str:
        if not isinstance(node, Scalar):
            message = "Write text here, in quotes if it starts with a bracket or has ': ' in it."
            self.report.add(metadata.InfoValue, node.location, message)
            return ""
        self.report.within(limits.TEXT, len(node.text), node.location, "Shorten it.")
        if grows_by_more_than(node.text, limits.MARKUP_GROWTH.most):
            advice = "Use a long address fewer times, or make the table smaller."
            self.report.fail(files.OverLimit, node.location, f"{limits.MARKUP_GROWTH.refusal()} {advice}")
        return "" if node.is_null else node.text.strip()

    def top(self, key: str) -> str:
        return self.text(self.entries[key]) if key in self.entries else ""

    def line(self, key: str) -> str:
        return " ".join(self.top(key).split())

    def texts(self, key: str) -> tuple[str, ...]:
        node = self.entries.get(key)
        if isinstance(node, Seq):
            found = list(map(self.text, node.items))
        else:
            found = self.top(key).split(",") if key == "tags" else [self.top(key)]
        return tuple(dict.fromkeys(" ".join(text.split()) for text in found if text.strip()))

    def pairs(self, node: Node | None) -> list[tuple[Scalar, Node]]:
        if node is not None and not node.is_null and not isinstance(node, Map):
            self.report.add(metadata.InfoValue, node.location, "Write 'key: value' pairs here, one on each line.")
        return node.pairs if isinstance(node, Map) else []


class _InfoReader(_Words):
    def __init__(self, report: Report, document: Map | None, draft: Draft) -> None:
        super().__init__(report, document, list(SCENARIO_KEYS))
        self.draft = draft
        self.issues = {issue.name: issue for issue in draft.issues or ()}
        self._issue_names = Names(self.issues)
        self._party_names, self._stems = Names(draft.party_names.values()), Names(draft.party_names)
        self._hint_count = 0
        if document:
            _withhold(report, misplaced_secrets(report, document, lambda label: fold(label) in self._own_names))
            report_misread(report, ((node, node.text) for node in _scalars(document) if is_unloadable(node)))

    @cached_property
    def _own_names(self) -> set[str]:
        """What the issues, values and parties are called, folded. It is seldom needed, and may be long."""
        listed = (issue.values for issue in self.issues.values() if not issue.is_numeric)
        values = map(as_text, chain.from_iterable(listed))
        return set(map(fold, chain(self.issues, values, *self.draft.party_names.items())))

    def info(self) -> Info:
        flat, by_party = self._issue_descriptions()
        short_description, long_description = self._story()
        unit = read_unit(self.report, self.entries)
        vote = read_vote(self.report, self.entries, len(self.draft.party_names), find_party=self._party)
        parties = self.draft.party_names.values()
        seats = match_seats(self.report, self.entries.get("seats"), parties, self._find_party, bool(vote.quorum))
        language = self.report.settings.language
        not_understood = {
            "unit": not unit,
            "quorum": not vote.quorum,
            "veto": not vote.quorum,
            "seats": not seats,
            "language": not language,
        }
        unused = [key for key in self.entries if self._is_unused(key) or not_understood.get(key)]
        return Info(
            title=self.line("title") or self.line("Name") or self.line("name"),
            short_description=short_description,
            long_description=long_description,
            issue_descriptions=flat,
            party_issue_descriptions=by_party,
            role_descriptions={party: self.text(node) for party, node in self._by_party("role_descriptions")},
            hints={party: self._hints(party, node) for party, node in self._by_party("hints")},
            human_role=self._human_role(),
            value_labels={issue.name: self._labels(issue, node) for issue, node in self._by_issue("value_labels")},
            issue_format=self._issue_formats(),
            unit=unit or self.draft.unit,
            quorum=vote.quorum,
            veto=vote.veto,
            seats=seats,
            language=language,
            tags=self.texts("tags"),
            authors=self.texts("authors"),
            license=self.line("license"),
            source=self.line("source"),
            citation=self.top("citation"),
            derived_from=self.line("derived_from"),
            publish=self.report.settings.publish,
            app=self._as_data(APP_KEYS),
            unused=self._as_data(unused),
            private=self._as_data(PRIVATE_KEYS),
        )

    def _is_unused(self, key: str) -> bool:
        if key == "description":
            has_no_place = "short_description" in self.entries and "long_description" in self.entries
            return has_no_place or self.report.folder.has_subfolders
        return key in PICTURE_KEYS or key not in (*SCENARIO_KEYS, "name", "type")

    def _human_role(self) -> str:
        node = self.entries.get("human_role")
        if isinstance(node, Scalar):
            return self._party(node) or ""
        return self.top("human_role")

    def _issue_formats(self) -> dict[str, str]:
        formats = {}
        for issue, node in self._by_issue("issue_format"):
            if pattern := self._format(issue, node):
                formats[issue.name] = pattern
        return formats

    def _as_data(self, keys: Iterable[str]) -> dict[str, Any]:
        return {key: _plain(self.entries[key]) for key in keys if key in self.entries}

    def _story(self) -> tuple[str, str]:
        """The short and the long description. A plain `description` fills the place that is free."""
        short, long = self.line("short_description"), self.top("long_description")
        # In a folder with others below it, that key describes the category.
        if "description" not in self.entries or self.report.folder.has_subfolders:
            return short, long
        if not long:
            return short, self.top("description")
        if not short:
            return self.line("description"), long
        message = "'description' is not used beside a short and a long description. Merge it into one of them."
        self.report.add(metadata.InfoKey, self.entries["description"].location, message)
        return short, long

    def _find_party(self, typed: str) -> str | None:
        """The party with this name, or with a file of this name."""
        return self._party_names.match(typed) or self.draft.party_names.get(self._stems.match(typed) or "")

    def _party(self, key: Scalar) -> str | None:
        by_stem = self.draft.party_names
        name = self._find_party(key.text)
        # A party that is missing or broken has been reported, and may be the one meant.
        if name is None and len(self.draft.parties) == len(by_stem) > 1:
            message = f"There is no party {quote(key.text)}. {suggest(key.text, by_stem.values())}"
            self.report.add(metadata.InfoKey, key.location, message)
        return name

    def _issue(self, key: Scalar) -> str | None:
        name = self._issue_names.match(key.text)
        if name is None and self.issues:
            message = f"There is no issue {quote(key.text)}. {suggest(key.text, self.issues)}"
            self.report.add(metadata.InfoKey, key.location, message)
        return name

    def _keyed(self, pairs: Iterable[tuple[Scalar, Node]], find: Callable[[Scalar], str | None]) -> dict[str, Node]:
        """The entries by the exact name of the party or issue that each key stands for."""
        found: dict[str, Node] = {}
        for key, node in pairs:
            if (name := find(key)) in found:
                message = f"An earlier key also stands for {quote(name)}, so this one is left out. Merge the two."
                self.report.add(metadata.InfoKey, key.location, message)
            elif name:
                found[name] = node
        return found

    def _by_party(self, key: str) -> Iterable[tuple[str, Node]]:
        return self._keyed(self.pairs(self.entries.get(key)), self._party).items()

    def _by_issue(self, key: str) -> Iterable[tuple[Issue, Node]]:
        found = self._keyed(self.pairs(self.entries.get(key)), self._issue)
        return [(self.issues[name], node) for name, node in found.items() if self.issues[name].values]

    def _descriptions(self, pairs: list[tuple[Scalar, Node]]) -> dict[str, str]:
        return {name: self.text(node) for name, node in self._keyed(pairs, self._issue).items()}

    def _issue_descriptions(self) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
        pairs = self.pairs(self.entries.get("issue_description"))
        flat = self._descriptions([pair for pair in pairs if not isinstance(pair[1], Map)])
        nested = self._keyed((pair for pair in pairs if isinstance(pair[1], Map)), self._party)
        return flat, {party: self._descriptions(self.pairs(node)) for party, node in nested.items()}

    def _hints(self, party: str, node: Node) -> dict[str, str]:
        items = node.items if isinstance(node, Seq) else [node]
        self._hint_count += len(node.pairs if isinstance(node, Map) else items)
        self.report.within(limits.HINTS, self._hint_count, node.location, "Keep the ones that matter.")
        if not isinstance(node, Map):
            return {f"Hint {i}": text for i, item in enumerate(items, 1) if (text := self.text(item))}
        self.report.places.update({("hint", party, key.text): key.location for key, _ in node.pairs})
        return {
            key.text: ", ".join(map(self.text, value.items if isinstance(value, Seq) else [value]))
            for key, value in node.pairs
        }

    def _labels(self, issue: Issue, node: Node) -> Mapping[Value, str]:
        finder, labels, words = ValueFinder(issue), {}, []
        for key, label in self.pairs(node):
            position = finder.position(key)
            if position is None:
                self.report.add(metadata.InfoKey, key.location, finder.denial(key))
            elif text := self.text(label):
                labels[issue.values[position]] = text
                if key.plain and isinstance(meant(key), str):
                    words.append((key, issue.values[position]))
        report_misread(self.report, words)
        return labels

    def _format(self, issue: Issue, node: Node) -> str:
        pattern = self.text(node)
        if pattern and (fault := _format_fault(pattern, issue)):
            self.report.add(metadata.InfoValue, node.location, fault)
            return ""
        return pattern


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Seq | Map):
        for child in node.items if isinstance(node, Seq) else chain.from_iterable(node.pairs):
            yield from _scalars(child)


def _plain(node: Node) -> Any:
    if isinstance(node, Map):
        return {_as_typed(key): _plain(value) for key, value in node.pairs}
    if isinstance(node, Seq):
        return [_plain(item) for item in node.items]
    assert isinstance(node, Scalar)
    return None if node.is_null else _as_typed(node)


def _as_typed(node: Scalar) -> Value:
    """A value that, written again, is spelled as it was and loads as it did."""
    value = meant(node)
    if not node.plain or not node.text or is_unloadable(node):
        return node.text
    if as_text(value) == node.text and loaded(node) == value:
        return value
    return AsTyped(node.text)


def _format_fault(pattern: str, issue: Issue) -> str | None:
    """What keeps a pattern from showing the values of an issue, if anything. Unchecked, it could reach into a value."""
    one_field = "An issue_format takes exactly one plain field. Write it like '${:,}' or '{} days'."
    try:
        fields = [field for _, *field in string.Formatter().parse(pattern) if field[0] is not None]
    except ValueError:
        return one_field
    if len(fields) != 1 or len(pattern) > limits.NAME.most:
        return one_field
    name, spec, conversion = fields[0]
    if name not in ("", "0") or conversion or not (sizes := _FORMAT_SPEC.fullmatch(spec or "")):
        return one_field
    if any(int(size or 0) > limits.FORMAT_WIDTH.most for size in sizes.groups()):
        return f"{limits.FORMAT_WIDTH.refusal()} Use a narrower one."
    for value in issue.values[:1] if isinstance(issue.values, range) else issue.values:
        try:
            pattern.format(value)
        except ValueError:
            return f"The format {quote(pattern)} cannot show the value {quote(value)}. Use '{{}}' for the field."
    return None
