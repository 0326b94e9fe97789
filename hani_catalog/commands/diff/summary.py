"""All that a reviewer may be told of one scenario's change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from hani_catalog.commands.diff.changes import ScenarioChange, Version
from hani_catalog.commands.diff.figures import figure_rows
from hani_catalog.commands.diff.game import game_rows
from hani_catalog.commands.diff.issues import counterparts, issue_rows
from hani_catalog.commands.diff.markup import Difference, code, table
from hani_catalog.commands.diff.preferences import party_rows, preference_rows
from hani_catalog.commands.diff.words import word_changes
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.model import Publish, Scenario
from hani_catalog.pipeline.publishing import is_metadata, shows_preferences
from hani_catalog.support.numbers import counted

_MOST_ROWS = 100
_MOST_ERRORS = 10


@dataclass(frozen=True)
class ChangeSummary:
    id: str
    verdict: str
    paragraphs: list[str]


def summarise_change(change: ScenarioChange) -> ChangeSummary:
    """For a change that both sides publish, at least as a story."""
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
    elif before is None or before.files != after.files:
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
    verdict = "**meaning changed**" if old else "errors mended"
    return [verdict] if before else [], paragraphs + words


def _comparison(heading: str, rows: Sequence[Difference], both_sides: bool) -> str:
    if not both_sides:
        return table([heading, "Now"], ([row.what, row.after] for row in rows), _MOST_ROWS)
    cells = ([row.what, row.before or "–", row.after or "–"] for row in rows)
    return table([heading, "Before", "After"], cells, _MOST_ROWS)


def _settings(before: Version | None, after: Version, publish: Publish) -> Iterator[str]:
    if before and before.settings.publish != after.settings.publish:
        old, new = ("story" if each.settings.publish is Publish.STORY else "true" for each in (before, after))
        yield f"`publish` goes from `{old}` to `{new}`."
    old_rules, new_rules = before.settings.severities if before else {}, after.settings.severities
    for rule in sorted(old_rules.keys() | new_rules.keys()):
        was, now = (rules.get(rule, "as usual") or "off" for rules in (old_rules, new_rules))
        if was != now:
            # A rule's name, such as no-acceptable-deal, can tell of preferences.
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
