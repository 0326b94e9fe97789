"""Rules on `_info.yaml`."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import compress

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Finding, MeaningRule, Rule, Subject
from hani_catalog.model import Additive, Floats, Issue, Value
from hani_catalog.support.names import Names, listing, quote, suggest
from hani_catalog.support.numbers import figure

_RANKING = re.compile(r"(most|least)[ _-]important(?:[ _-](?:item|issue))?", re.IGNORECASE)
_IMPORTANCE = re.compile(r"(.+)[ _-](?:importance|weight)|(?:importance|weight) of (.+)", re.IGNORECASE)
_TARGET = re.compile(r"(?:target|ideal|preferred)[ _-](.+)", re.IGNORECASE)
_RESERVED = re.compile(r"reserv(?:ed|ation)[ _-]value", re.IGNORECASE)
_AMOUNT = re.compile(r"(-?(?:\d{1,15}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.(\d{1,15}))?) ?(%?)(?:points)?")
_MOST_CLAIMS = 6
"""How many faults one message spells out, and how many parties are tried for a swap."""


class BadSetting(Rule, name="bad-setting"):
    """`publish`, `rules` or a private key is misplaced or unclear. A guess could publish a secret.

    So is anything else that looks like a request for secrecy, such as `private: true` or a `.info.yaml` that says
    `publish: false`. Nothing of the folder is published until it is mended.
    """


class InfoKey(Rule, name="info-key", severity=Severity.WARNING):
    """A key in `_info.yaml` is unknown, or names no party, issue or value. It is left out of the site."""


class InfoValue(Rule, name="info-value", severity=Severity.WARNING):
    """A value in `_info.yaml` has the wrong form, and is left out of the site.

    An `issue_format` must have exactly one plain field, such as `${:,}`.
    """


class MisleadingHint(MeaningRule, name="misleading-hint", severity=Severity.WARNING):
    """A hint disagrees with the party's numbers.

    These hints are checked: `Most Important Item`, `Least Important Item`, `<Issue> Importance`,
    `Target <Issue>` and `Reserved Value`. Importance may mean an issue's weight, its share of the
    distance between the party's worst and best outcomes, or the figure on the page, which cuts deal-breakers short.
    """

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        scenario = subject.scenario
        judges = [_Judge(subject, position) for position in range(len(scenario.parties))]
        for judge in judges:
            hints = scenario.info.hints.get(judge.party.name, {})
            faults = {key: fault for key, text in hints.items() if (fault := judge.fault(key, text))}
            # Importances sum to 1, so they go wrong together.
            shares = [key for key in faults if _IMPORTANCE.fullmatch(key)]
            for group in filter(None, [shares, *([key] for key in faults if key not in shares)]):
                claims = " ".join(faults[key] for key in group[:_MOST_CLAIMS])
                advice = _advice(judges, {key: hints[key] for key in group})
                yield subject.locate("hint", judge.party.name, group[0]), f"{claims} {advice}"


class _Judge:
    """Holds hints against one party's numbers."""

    def __init__(self, subject: Subject, position: int) -> None:
        scenario = subject.scenario
        self._subject, self._position = subject, position
        self.issues, self.party, self.parts = scenario.issues, scenario.parties[position], scenario.parts[position]
        self._in_points = scenario.info.unit == "points"

    @cached_property
    def _names(self) -> Names:
        return Names(issue.name for issue in self.issues)

    @cached_property
    def _measures(self) -> list[Floats]:
        assert self.parts
        weights = np.abs(self.parts.weights)
        has_weights = isinstance(self.party.utility, Additive) and weights.any() and not self._in_points
        return [self.parts.importance, *([weights / weights.sum()] if has_weights else [])]

    @cached_property
    def _on_page(self) -> Floats:
        """The importances that the page shows. They take the whole analysis, so they are the last to be tried."""
        from hani_catalog.analysis.deal_breakers import useful_ranges

        useful = useful_ranges(self._subject.outline.analysis)[self._position]
        return np.array(useful.importance) if useful.importance else self._measures[0]

    def can_judge(self, key: str) -> bool:
        return self.party.reserved is not None if _RESERVED.fullmatch(key) else self.parts is not None

    def fault(self, key: str, text: str) -> str | None:
        party, names = quote(self.party.name), self._names
        reserved, typed = self.party.reserved, text[:60]
        if _RESERVED.fullmatch(key) and reserved is not None and not _states(text, reserved):
            return f"The reserved value of {party} is {reserved:g}, not {typed}."
        if self.parts is None:
            return None
        if found := _RANKING.fullmatch(key):
            return self._ranking_fault(found[1].lower(), text)
        if (found := _IMPORTANCE.fullmatch(key)) and (name := names.match(found[1] or found[2])):
            position = names.positions[name]
            if not self._states_importance(text, position):
                return f"{quote(name)} has importance {figure(self._on_page[position])} for {party}, not {typed}."
        if (found := _TARGET.fullmatch(key)) and (name := names.match(found[1])):
            i = names.positions[name]
            if (best := _better_value(self.issues[i], self.parts.weights[i] * self.parts.scores[i], text)) is not None:
                return f"The best {quote(name)} for {party} is {quote(best)}, not {typed}."
        return None

    def _states_importance(self, text: str, position: int) -> bool:
        assert self.parts
        amounts = [measure[position] for measure in self._measures]
        if self._in_points:
            amounts.append(np.ptp(self.parts.contributions[position]))
        else:
            amounts.append(self.parts.weights[position])
        return any(_states(text, amount) for amount in amounts) or _states(text, self._on_page[position])

    def _ranking_fault(self, end: str, text: str) -> str | None:
        names = self._names
        if len(text) > limits.NAME.most:
            return None
        words = [text] if names.match(text) else [word for word in re.split(r",| and ", text) if word.strip()]
        claimed = set(map(names.match, words))
        if not claimed or None in claimed:
            is_a_name = len(text.split()) == 1
            return f"There is no issue {quote(text)}. {suggest(text, names.positions)}" if is_a_name else None
        if any(claimed.issubset(self._at_end(end, measure, len(claimed))) for measure in self._measures):
            return None
        on_page = self._at_end(end, self._on_page, len(claimed))
        if claimed.issubset(on_page):
            return None
        return f"The {end} important issue for {quote(self.party.name)} is {listing(on_page)}, not {text}."

    def _at_end(self, end: str, measure: Floats, count: int) -> list[str]:
        """The names of this many most or least important issues, and of any that tie with them."""
        scores = measure if end == "most" else -measure
        cutoff = np.sort(scores)[-count] - 1e-9
        return list(compress(self._names.positions, scores >= cutoff))


def _advice(judges: list[_Judge], hints: dict[str, str]) -> str:
    for judge in judges[:_MOST_CLAIMS]:
        if all(judge.can_judge(key) and not judge.fault(key, text) for key, text in hints.items()):
            return f"That would be true of {quote(judge.party.name)}: are the hints swapped?"
    return "Correct the hint or the numbers."


def states_reserved_value(key: str, text: str) -> bool:
    """Whether a hint gives the reserved value as a number."""
    return bool(_RESERVED.fullmatch(key) and _AMOUNT.fullmatch(text))


def _states(text: str, actual: float) -> bool:
    """Whether the text is the number, rounded. Words such as "High" claim nothing that can be checked."""
    if not (amount := _AMOUNT.fullmatch(text)):
        return True
    unit = 0.01 if amount[3] else 1.0
    rounding = min(0.5 * unit * 10.0 ** -len(amount[2] or ""), 0.05)
    return abs(float(amount[1].replace(",", "")) * unit - actual) <= max(rounding, 0.005) + 1e-9


def _better_value(issue: Issue, scores: Floats, text: str) -> Value | None:
    """The best value, if the text names another, or a whole number that the issue lacks."""
    position = issue.index(text)
    if position is not None and scores[position] >= scores.max() - 1e-9 * np.ptp(scores):
        return None
    if issue.kind == "continuous" or (position is None and not text.isdigit()):
        return None
    return issue.values[int(scores.argmax())]
