"""What a reviewer may be told of one scenario's change: its meaning, its figures and its words."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.commands.diff.changes import ScenarioChange, Version
from hani_catalog.commands.diff.markup import Difference, block, code, table
from hani_catalog.commands.diff.meaning import (
    GAME_KEYS,
    counterparts,
    game_rows,
    issue_rows,
    party_rows,
    preference_rows,
)
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.formats.info.keys import APP_KEYS
from hani_catalog.formats.info.writer import info_document
from hani_catalog.model import Publish, Scenario
from hani_catalog.model.issue import as_text
from hani_catalog.pipeline.publishing import is_metadata, public_words, shows_preferences
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted, figure, magnitude, percent

_MOST_ROWS = 100
_MOST_ERRORS = 10

_NAMED_ONLY = ("derived_from", *APP_KEYS)
"""Keys whose values are not shown: `derived_from` may name an unpublished scenario, and no page shows the others."""
_TOLD_ELSEWHERE = ("publish", *GAME_KEYS)


@dataclass(frozen=True)
class ChangeSummary:
    id: str
    verdict: str
    paragraphs: list[str]


def summarise_change(change: ScenarioChange) -> ChangeSummary:
    """Both versions must be published, at least as a story."""
    before, after = change.before, change.after
    if after is None:
        return ChangeSummary(change.latest.id, "removed", [])
    verdicts = [] if before else ["added"]
    if before and before.id != after.id:
        verdicts.append(f"renamed from {code(before.id)}")
    paragraphs = list(dict.fromkeys(_settings(before, after, change.publish)))
    if paragraphs and before:
        verdicts.append("settings changed")
    if after.scenario is None:
        verdicts.append("**has errors**")
        paragraphs += _errors(after, change.publish)
        if before and before.figures and shows_preferences(change.publish):
            paragraphs.append(_comparison("Figure", figure_rows(before.figures, None), True))
    elif before is None or before.contents != after.contents:
        verdict, details = _contents(before, after, after.scenario, change.publish)
        verdicts += verdict
        paragraphs += details
    return ChangeSummary(after.id, "; ".join(verdicts), paragraphs)


def _contents(before: Version | None, after: Version, new: Scenario, publish: Publish) -> tuple[list[str], list[str]]:
    old = before.scenario if before else None
    issues = counterparts(old, new)
    public = list(issue_rows(old, new, issues))
    preferences = [*party_rows(old, new), *game_rows(old, new), *preference_rows(old, new, issues)]
    words = list(word_changes(old, new, publish))
    if old and not public and not preferences:
        return ["text only"], ["Text only: the issues, preferences and figures are as they were.", *words]
    rows = public + preferences if shows_preferences(publish) else public
    paragraphs = [_comparison("Meaning", rows, bool(old))] if rows else []
    if shows_preferences(publish):
        figures = figure_rows(before.figures if before else None, after.figures)
        paragraphs.append(_comparison("Figure", figures, bool(old)))
    else:
        paragraphs.append("Preferences and figures are withheld, because `publish` is `story` before or after.")
    paragraphs += words
    if before is None:
        return [], paragraphs
    return ["**meaning changed**" if old else "errors mended"], paragraphs


def _comparison(heading: str, rows: Sequence[Difference], both_sides: bool) -> str:
    if not both_sides:
        return table([heading, "Now"], ([row.what, row.after] for row in rows), _MOST_ROWS)
    cells = ([row.what, row.before or "–", row.after or "–"] for row in rows)
    return table([heading, "Before", "After"], cells, _MOST_ROWS)


def _settings(before: Version | None, after: Version, publish: Publish) -> Iterator[str]:
    if before and before.settings.publish != after.settings.publish:
        names = {Publish.STORY: "story", Publish.EVERYTHING: "true"}
        yield f"`publish` goes from `{names[before.settings.publish]}` to `{names[after.settings.publish]}`."
    old_rules = before.settings.severities if before else {}
    new_rules = after.settings.severities
    for rule in sorted(old_rules.keys() | new_rules.keys()):
        was = old_rules.get(rule, "as usual") or "off"
        now = new_rules.get(rule, "as usual") or "off"
        if was != now:
            # A rule's name, such as no-acceptable-deal, can reveal preferences.
            yield f"The rule `{rule}` is now {now}." if shows_preferences(publish) else "A rule's severity is set."


def _errors(version: Version, publish: Publish) -> Iterator[str]:
    yield f"It has {counted(len(version.errors), 'error')}, and so no figures. `hani-catalog check` explains."
    if shows_preferences(publish):
        yield "\n".join(f"- {_error(problem, version)}" for problem in version.errors[:_MOST_ERRORS])


def _error(problem: Problem, version: Version) -> str:
    name = PurePath(problem.location.path).name
    place = problem.location.cell or problem.location.line
    line = f":{place}" if place else ""
    where = f"{code(name + line)}: " if name in version.files else ""
    # A message on the metadata could quote a private key's text.
    return where + code(problem.rule if is_metadata(name) else f"{problem.message} [{problem.rule}]")


def figure_rows(before: FigureRow | None, after: FigureRow | None) -> list[Difference]:
    """A row for each figure, whether or not it changed."""
    old = _cells(before) if before else {}
    new = _cells(after) if after else {}
    return [Difference(what, old.get(what, ""), new.get(what, "")) for what in new | old]


def _cells(row: FigureRow) -> dict[str, str]:
    deal = "no acceptable deal found" if "nash" in row.estimated else "no acceptable deal"
    utilities = "–"
    if row.nash:
        deal = ", ".join(f"{code(issue)} = {code(as_text(value))}" for issue, value in row.nash.outcome.items())
        utilities = _by_party(row, [figure(utility) for utility in row.nash.utilities])
    ranges = [f"{figure(low)} to {figure(high)}" for low, high in row.ranges or ()]
    texts = {
        "n_outcomes": magnitude(row.n_outcomes),
        "ranges": _by_party(row, ranges),
        "rational_fraction": percent(row.rational_fraction),
        "pareto_size": magnitude(row.pareto_size or 0),
        "opposition": figure(row.opposition),
        "nash": deal,
    }
    cells = {LABELS[name].name: _marked(row, name, text) for name, text in texts.items()}
    cells[LABELS["nash"].heading] = utilities
    if row.n_passing is not None:
        cells[LABELS["n_passing"].name] = _marked(row, "n_passing", magnitude(row.n_passing))
    return cells


def _marked(row: FigureRow, name: str, text: str) -> str:
    if row.is_lower_bound(name):
        return row.mark(name) + text
    return f"{text} (estimated)" if name in row.estimated else text


def _by_party(row: FigureRow, texts: list[str]) -> str:
    return ", ".join(f"{code(party)} {text}" for party, text in zip(row.parties, texts, strict=True))


def word_changes(before: Scenario | None, after: Scenario, publish: Publish) -> Iterator[str]:
    """Paragraphs: the changed lines of what may be shown, and the bare names of the other changed keys."""
    old_lines = _lines(_shown(before, publish))
    new_lines = _lines(_shown(after, publish))
    patch = list(difflib.unified_diff(old_lines, new_lines, n=0))[2:]
    lines = [f"{line[0]} {line[1:]}" for line in patch if not line.startswith("@@")]
    if lines:
        yield block(lines, "diff")
    if unshown := _unshown_changes(before, after, publish):
        opening = "Also changed" if before else "Also given"
        yield f"{opening}, and not shown: {listing(unshown, most=len(unshown))}."


def _unshown_changes(before: Scenario | None, after: Scenario, publish: Publish) -> list[str]:
    """The names of the keys that changed, though nothing that may be shown of them did."""
    old = info_document(before, private=False) if before else {}
    new = info_document(after, private=False)
    old_shown = _shown(before, publish)
    new_shown = _shown(after, publish)
    names = []
    for key in old | new:
        if key in _TOLD_ELSEWHERE or old.get(key) == new.get(key):
            continue
        if old_shown.get(key) == new_shown.get(key):
            names.append(code(key))
    old_private = before.info.private if before else {}
    if old_private != after.info.private:
        names.append("private keys")
    return names


def _shown(scenario: Scenario | None, publish: Publish) -> dict[str, Any]:
    if scenario is None:
        return {}
    words = public_words(scenario, publish)
    return {key: value for key, value in words.items() if key not in (*_NAMED_ONLY, *_TOLD_ELSEWHERE)}


def _lines(value: Any, path: str = "") -> list[str]:
    if isinstance(value, Mapping):
        return [line for key, item in value.items() for line in _lines(item, f"{path}{key}: ")]
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return [path + line for line in text.splitlines() if line.strip()]
