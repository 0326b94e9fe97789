"""Which scenario a program played, and who sat where, from the copy that it saved beside its results.

A copy may be renamed, normalised, and have its parties in another order. So it is known by its numbers: the same
issues, and preferences that differ only in scale.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.outcomes import sample, scorer
from hani_catalog.diagnostics.problems import errors
from hani_catalog.model import Floats, Indices, Issue, Scenario, Value
from hani_catalog.pipeline.load import read_folder
from hani_catalog.pipeline.tree import walk
from hani_catalog.results.faults import Faults
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.programs.records import LogRow, parse_tuple
from hani_catalog.results.result import Offer, Outcome
from hani_catalog.results.scoring import utilities_of
from hani_catalog.support.names import fold, quote

_OUTCOMES_COMPARED = 2_000
_OUTCOMES_SCREENED = 32
_SCREENING_TOLERANCE = 1e-3
_TOLERANCE = 1e-6
"""As a share of a party's range. Copies are written with fewer digits than were computed."""
_SEAT_NUMBER = re.compile(r"^\d+_")
"""A tournament puts this before a party's name."""


@dataclass(frozen=True)
class Played:
    """One of the user's scenarios, as a program laid it out."""

    scenario: Scenario
    order: tuple[int, ...]
    """For each of the scenario's issues, its place in the program's outcomes."""
    seats: dict[str, int]
    """Each party's position in the scenario, by the program's name for it, in the program's order."""

    @classmethod
    def as_it_is(cls, scenario: Scenario) -> "Played":
        """Where no copy was kept, the issues are taken to be in the scenario's own order."""
        seats = {party.name: position for position, party in enumerate(scenario.parties)}
        return cls(scenario, tuple(range(len(scenario.issues))), seats)

    def outcome(self, text: str) -> Outcome | None:
        """The outcome that the program wrote like this, or None for a blank. Raises ValueError if it is none."""
        written = parse_tuple(text)
        if written is None:
            return None
        issues = self.scenario.issues
        if len(written) != len(issues):
            raise ValueError(f"{quote(text)} does not have one value for each of the {len(issues)} issues.")
        return tuple(self._value(issue, written[place]) for issue, place in zip(issues, self.order, strict=True))

    def _value(self, issue: Issue, written: Value) -> Value:
        try:
            return issue.narrowed_to(written).values[0]
        except ValueError as error:
            if self._can_score_off_step(issue, written):
                return written
            raise ValueError(f"{error} of {self.scenario.id}.") from None

    def _can_score_off_step(self, issue: Issue, written: Value) -> bool:
        """HANI lets a person type any whole number within a range, whatever its step."""
        if issue.kind != "range" or not isinstance(written, int):
            return False
        if not issue.numbers.min() <= written <= issue.numbers.max():
            return False
        trial = tuple(written if each is issue else each.values[0] for each in self.scenario.issues)
        try:
            utilities_of(self.scenario, [trial])
        except ValueError:
            return False
        return True


def offers_in(log: Sequence[LogRow], played: Played, parties: Mapping[str, int], faults: Faults) -> tuple[Offer, ...]:
    """`parties` has the position of each negotiator's party. A row without an offer is a walk-away or a wait."""
    offers = []
    for record in log:
        try:
            outcome = played.outcome(record.get("offer"))
        except ValueError as error:
            faults.add(record.locate("offer"), str(error))
            continue
        if outcome is None:
            continue
        negotiator = record.get("negotiator")
        if negotiator not in parties:
            faults.add(record.locate("negotiator"), f"{quote(negotiator)} took no part in this negotiation.")
            continue
        offers.append(Offer(parties[negotiator], outcome, int(record.number("step") or 0), record.get("text")))
    return tuple(offers)


class SavedCopies:
    """Finds the scenario behind each copy. HANI saves one for every negotiation, and most are alike."""

    def __init__(self, finder: ScenarioFinder) -> None:
        self.finder = finder
        self._spaces: dict[tuple[str, ...], dict[str, _SameSpace]] = {}
        self._by_folder: dict[Path, Played | ValueError] = {}
        self._by_content: dict[tuple[object, ...], Played | ValueError] = {}

    def played(self, folder: Path) -> Played:
        """Raises `Unmatched` if the copy is of no scenario given, and ValueError if that cannot be told."""
        if folder not in self._by_folder:
            self._by_folder[folder] = self._look_up(folder)
        found = self._by_folder[folder]
        if isinstance(found, ValueError):
            raise found.with_traceback(None)
        return found

    def _look_up(self, folder: Path) -> Played | ValueError:
        for snapshot in walk(folder, boundary=folder, descend=False).folders:
            # Its words are not needed, and may hold keys that only the program knows.
            files = {name: content for name, content in snapshot.files.items() if not name.startswith("_")}
            key = tuple(files.items())
            if key not in self._by_content:
                copy, found = read_folder(replace(snapshot, files=files))
                problems = errors(found)
                if copy is None or problems:
                    reason = problems[0] if problems else f"{folder} holds none."
                    return ValueError(f"The copy of this result's scenario cannot be read: {reason}")
                try:
                    self._by_content[key] = self._original(copy, folder)
                except ValueError as error:
                    self._by_content[key] = error
            return self._by_content[key]
        return ValueError(f"{folder} should hold a copy of this result's scenario, and does not.")

    @cached_property
    def _by_issues(self) -> dict[tuple[str, ...], list[Scenario]]:
        found = defaultdict(list)
        for scenario in self.finder.scenarios:
            found[_issue_names(scenario)].append(scenario)
        return found

    def _spaces_of(self, alike: list[Scenario]) -> dict[str, "_SameSpace"]:
        """Scenarios whose issues have the same names, by the hash of their outcome space."""
        names = _issue_names(alike[0])
        if names not in self._spaces:
            found = defaultdict(list)
            for scenario in alike:
                found[identify(scenario).space].append(scenario)
            self._spaces[names] = {space: _SameSpace(scenarios) for space, scenarios in found.items()}
        return self._spaces[names]

    def _original(self, copy: Scenario, folder: Path) -> Played:
        alike = self._by_issues.get(_issue_names(copy), [])
        same_space = self._spaces_of(alike).get(identify(copy).space) if alike else None
        matches = same_space.matches(copy) if same_space else []
        if not matches:
            name = quote(copy.space_name or copy.name)
            if not alike:
                raise self.finder.unmatched(f"This is a result of {name}, which is not among the scenarios given.")
            what = "preferences" if same_space else "values"
            nearest = (same_space.scenarios if same_space else alike)[0].id
            fault = f"This is a result of {name}, which has the issues of {nearest} but other {what}."
            raise self.finder.unmatched(f"{fault} The scenario as it was played is in {folder}.")

        likeness = [_likeness(copy, each, cast) for each, cast in matches]
        best = [match for match, score in zip(matches, likeness, strict=True) if score == max(likeness)]
        advice = "Give only that scenario."
        original = self.finder.one_of([each for each, _ in best], "This could be a result of", advice)
        cast = best[0][1]
        seats = {party.name: sorted(cast).index(member) for party, member in zip(copy.parties, cast, strict=True)}
        return Played(self.finder.between(original, cast), _order(copy, original), seats)


class _SameSpace:
    """Scenarios with one outcome space. Their utilities on a few outcomes rule most of them out at once."""

    def __init__(self, scenarios: list[Scenario]) -> None:
        self.scenarios = scenarios
        self._positions = sample(scenarios[0], _OUTCOMES_SCREENED)[:_OUTCOMES_SCREENED]

    @cached_property
    def _profiles(self) -> tuple[Floats, Indices]:
        """A row of utilities for each party of each scenario, and the scenario of each row."""
        rows = [_utilities_on(self.scenarios[0], self._positions, each).T for each in self.scenarios]
        return np.concatenate(rows), np.repeat(np.arange(len(rows)), [len(each) for each in rows])

    def matches(self, copy: Scenario) -> list[tuple[Scenario, list[int]]]:
        """Each scenario that the copy may be of, with the party that each of the copy's is."""
        profiles, owners = self._profiles
        first_party = _utilities_on(self.scenarios[0], self._positions, copy)[:, 0]
        is_near = np.abs(profiles - first_party).max(axis=1) <= _SCREENING_TOLERANCE
        likely = [self.scenarios[owner] for owner in np.unique(owners[is_near]).tolist()]
        casts = [(each, _cast(copy, each)) for each in likely]
        return [(each, cast) for each, cast in casts if cast is not None]


def _issue_names(scenario: Scenario) -> tuple[str, ...]:
    return tuple(sorted(issue.name for issue in scenario.issues))


def _utilities_on(source: Scenario, positions: Indices, scenario: Scenario) -> Floats:
    """A scenario's normalised utilities for outcomes that are given as positions in another with the same issues."""
    columns = []
    for issue, place in zip(scenario.issues, _order(source, scenario), strict=True):
        values = source.issues[place].values
        columns.append([issue.index(values[position]) for position in positions[:, place].tolist()])
    return _normalised(scorer(scenario)(np.array(columns, dtype=np.intp).T))


def _order(copy: Scenario, original: Scenario) -> tuple[int, ...]:
    places = {issue.name: place for place, issue in enumerate(copy.issues)}
    return tuple(places[issue.name] for issue in original.issues)


def _cast(copy: Scenario, original: Scenario) -> list[int] | None:
    """For each of the copy's parties, the original's party that it is; or None if one of them is nobody."""
    positions = sample(copy, _OUTCOMES_COMPARED)
    theirs = _normalised(scorer(copy)(positions))
    ours = _utilities_on(copy, positions, original)

    cast: list[int] = []
    for seat, party in enumerate(copy.parties):
        differences = np.abs(ours - theirs[:, seat, None]).max(axis=0)
        equal = [member for member in np.flatnonzero(differences <= _TOLERANCE).tolist() if member not in cast]
        namesakes = [member for member in equal if _is_namesake(party.name, original.parties[member].name)]
        if not equal:
            return None
        cast.append((namesakes or equal)[0])
    return cast


def _normalised(utilities: Floats) -> Floats:
    spread = np.ptp(utilities, axis=0)
    noise = 1e-12 * np.abs(utilities).max(axis=0)
    return np.asarray((utilities - utilities.min(axis=0)) / np.where(spread > noise, spread, np.inf))


def _is_namesake(copied: str, name: str) -> bool:
    return name in (copied, _SEAT_NUMBER.sub("", copied))


def _likeness(copy: Scenario, original: Scenario, cast: Sequence[int]) -> tuple[bool, ...]:
    """Tells apart scenarios with the same preferences. The earlier signs count for more."""
    pairs = [(party, original.parties[member]) for party, member in zip(copy.parties, cast, strict=True)]
    name = fold(copy.space_name)
    return (
        identify(original).content in copy.space_name,
        all(_is_namesake(theirs.name, ours.name) for theirs, ours in pairs),
        all(theirs.discounts == ours.discounts for theirs, ours in pairs),
        _has_same_reserved_values(copy, original, cast),
        name in (fold(original.space_name), fold(original.name)),
        fold(original.category + original.name) in name,
    )


def _has_same_reserved_values(copy: Scenario, original: Scenario, cast: Sequence[int]) -> bool:
    theirs = _reserved_shares(copy)
    ours = _reserved_shares(original)[list(cast)]
    return bool(np.allclose(theirs, ours, atol=_TOLERANCE, equal_nan=True))


def _reserved_shares(scenario: Scenario) -> Floats:
    """Each reserved value as a share of the way from worst to best, where those are quick to find."""
    shares = []
    for party, parts in zip(scenario.parties, scenario.parts, strict=True):
        if party.reserved is None or parts is None or parts.best == parts.worst:
            shares.append(np.nan)
        else:
            shares.append((party.reserved - parts.worst) / (parts.best - parts.worst))
    return np.array(shares)
