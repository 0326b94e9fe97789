"""Rules on `_info.yaml`."""

import re
from collections.abc import Iterator

import numpy as np

from hani_catalog.model import Additive, Floats, Issue, Parts, Scenario
from hani_catalog.problems import Severity
from hani_catalog.rules.base import Finding, MeaningRule, Rule, Subject
from hani_catalog.wording import figure, listing, match, quote, suggest

_RANKING = re.compile(r"(most|least)[ _-]important(?:[ _-](?:item|issue))?", re.IGNORECASE)
_IMPORTANCE = re.compile(r"(.+)[ _-](?:importance|weight)|(?:importance|weight) of (.+)", re.IGNORECASE)
_TARGET = re.compile(r"(?:target|ideal|preferred)[ _-](.+)", re.IGNORECASE)
_RESERVED = re.compile(r"reserv(?:ed|ation)[ _-]value", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d{1,15}(?:\.(\d{1,15}))?) ?(%?)")


class BadSetting(Rule, name="bad-setting"):
    """`publish` or `rules` cannot be understood. A guess could publish what was meant to stay private."""


class InfoKey(Rule, name="info-key", severity=Severity.WARNING):
    """A key in `_info.yaml` is unknown, or names no party, issue or value. It is left out of the site."""


class InfoValue(Rule, name="info-value", severity=Severity.WARNING):
    """A value in `_info.yaml` has the wrong form, and is left out of the site.

    An `issue_format` must have exactly one plain field, such as `${:,}`.
    """


class MisleadingHint(MeaningRule, name="misleading-hint", severity=Severity.WARNING):
    """A hint disagrees with the party's numbers.

    These hints are checked: `Most Important Item`, `Least Important Item`, `<Issue> Importance`,
    `Target <Issue>` and `Reserved Value`. Importance may mean an issue's weight, or its share of the
    distance between the party's worst and best outcomes.
    """

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        scenario = subject.scenario
        for position, party in enumerate(scenario.parties):
            hints = scenario.info.hints.get(party.name, {})
            faults = {key: _fault(scenario, position, key, text) for key, text in hints.items()}
            wrong = [key for key in hints if faults[key]]
            shares = [key for key in wrong if _IMPORTANCE.fullmatch(key)]
            for key in wrong:
                if key not in shares[1:]:  # Importances sum to 1, so they go wrong together.
                    group = shares if key in shares else [key]
                    claims = " ".join(str(faults[each]) for each in group)
                    advice = _advice(scenario, position, {each: hints[each] for each in group})
                    yield subject.locate("hint", party.name, key), f"{claims} {advice}"


def _advice(scenario: Scenario, position: int, hints: dict[str, str]) -> str:
    for other, party in enumerate(scenario.parties):
        fits = not any(_fault(scenario, other, key, text) for key, text in hints.items())
        if other != position and scenario.parts[other] and fits:
            return f"That would be true of {quote(party.name)}: are the hints swapped?"
    return "Correct the hint or the numbers."


def _fault(scenario: Scenario, position: int, key: str, text: str) -> str | None:
    party, parts = scenario.parties[position], scenario.parts[position]
    if _RESERVED.fullmatch(key) and party.reserved is not None and not _states(text, party.reserved):
        return f"The reserved value of {quote(party.name)} is {party.reserved:g}, not {text}."
    if parts is None:
        return None
    names = [issue.name for issue in scenario.issues]
    measures = _measures(parts, isinstance(party.utility, Additive))
    if found := _RANKING.fullmatch(key):
        return _ranking_fault(found[1].lower(), text, names, measures, party.name)
    if (found := _IMPORTANCE.fullmatch(key)) and (name := match(found[1] or found[2], names)):
        shares = [measure[names.index(name)] for measure in measures]
        if not any(_states(text, share) for share in (*shares, parts.weights[names.index(name)])):
            return f"{quote(name)} has importance {figure(shares[0])} for {quote(party.name)}, not {text}."
    if (found := _TARGET.fullmatch(key)) and (name := match(found[1], names)):
        i = names.index(name)
        return _target_fault(scenario.issues[i], parts.contributions[i], text, party.name)
    return None


def _measures(parts: Parts, has_weights: bool) -> list[Floats]:
    weights = np.abs(parts.weights)
    return [parts.importance, *([weights / weights.sum()] if has_weights and weights.any() else [])]


def _states(text: str, actual: float) -> bool:
    """Whether the text is the number, rounded. Words such as "High" claim nothing that can be checked."""
    if not (amount := _AMOUNT.fullmatch(text)):
        return True
    unit = 0.01 if amount[3] else 1.0
    rounding = min(0.5 * unit * 10.0 ** -len(amount[2] or ""), 0.05)
    return abs(float(amount[1]) * unit - actual) <= max(rounding, 0.005) + 1e-9


def _ranking_fault(end: str, text: str, names: list[str], measures: list[Floats], party: str) -> str | None:
    claimed = [match(text, names)]
    if claimed == [None]:
        claimed = [match(word, names) for word in re.split(r",| and ", text) if word.strip()]
    if not claimed or None in claimed:
        is_a_name = len(text.split()) == 1
        return f"There is no issue {quote(text)}. {suggest(text, names)}" if is_a_name else None
    ranked = [measure if end == "most" else -measure for measure in measures]
    tops = [
        [name for name, x in zip(names, scores, strict=True) if x >= np.sort(scores)[::-1][: len(claimed)][-1] - 1e-9]
        for scores in ranked
    ]
    if any(set(claimed) <= set(top) for top in tops):
        return None
    return f"The {end} important issue for {quote(party)} is {listing(tops[0])}, not {text}."


def _target_fault(issue: Issue, scores: Floats, text: str, party: str) -> str | None:
    position = issue.index(text)
    if position is not None and scores[position] >= scores.max() - 1e-9 * np.ptp(scores):
        return None
    if position is None and (issue.kind == "continuous" or not text.isdigit()):
        return None
    best = issue.values[int(scores.argmax())]
    return f"The best {quote(issue.name)} for {quote(party)} is {quote(best)}, not {text}."
