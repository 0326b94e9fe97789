"""How a scenario's issues changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hani_catalog.commands.diff.markup import Difference, code
from hani_catalog.model import Indices, Issue, Scenario, Value
from hani_catalog.model.issue import as_text
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted

MOST_VALUES = 12


@dataclass(frozen=True)
class Counterparts:
    """An issue of the new version, and the same issue in the old one if it was there."""

    new: Issue
    new_position: int
    old: Issue | None = None
    old_position: int = -1

    @cached_property
    def shared(self) -> tuple[Indices, Indices]:
        """Where the values that both versions have stand in the old one, and in the new."""
        if self.old is None:
            return np.array([], dtype=np.intp), np.array([], dtype=np.intp)
        numeric = self.old.is_numeric and self.new.is_numeric
        keys = (i.numbers if numeric else np.array(list(map(as_text, i.values)), object) for i in (self.old, self.new))
        _, old, new = np.intersect1d(next(keys), next(keys), return_indices=True)
        order = np.argsort(new)
        return old[order], new[order]

    @property
    def has_same_values(self) -> bool:
        if self.old is None or (self.old.kind == "continuous") != (self.new.kind == "continuous"):
            return False
        return len(self.old.values) == len(self.shared[0]) == len(self.new.values)


def counterparts(before: Scenario | None, after: Scenario) -> list[Counterparts]:
    """By name, or else an issue with the same values in the same place, which is taken to be renamed."""
    old = before.issues if before else ()
    positions = {issue.name: i for i, issue in enumerate(old)}
    names = {issue.name for issue in after.issues}
    found = []
    for i, issue in enumerate(after.issues):
        renamed = i < len(old) and old[i].name not in names and old[i].values == issue.values
        position = positions.get(issue.name, i if renamed else None)
        found.append(Counterparts(issue, i) if position is None else Counterparts(issue, i, old[position], position))
    return found


def issue_rows(before: Scenario | None, after: Scenario, issues: Sequence[Counterparts]) -> Iterator[Difference]:
    kept = {pair.old_position for pair in issues}
    for position, issue in enumerate(before.issues if before else ()):
        if position not in kept:
            yield Difference(f"Issue {code(issue.name)}", _values(issue), "")
    for pair in issues:
        if pair.old and pair.old.name != pair.new.name:
            yield Difference("Name of an issue", code(pair.old.name), code(pair.new.name))
        if not pair.has_same_values:
            yield from _value_rows(pair)
    old, new = _allowed(before, [p.old_position for p in issues if p.old]), _allowed(after, range(len(after.issues)))
    if old != new:
        difference = f", {len(new - old):,} of them new" if old and new else ""
        yield Difference("Allowed outcomes", _count(old) if before else "", _count(new) + difference)


def _value_rows(pair: Counterparts) -> Iterator[Difference]:
    what = f"Issue {code(pair.new.name)}"
    if pair.old and all(_is_list(each) for each in (pair.old, pair.new)) and len(pair.new.values) > MOST_VALUES:
        old, new = (
            _listed([issue.values[i] for i in np.setdiff1d(range(len(issue.values)), shared)])
            for issue, shared in zip((pair.old, pair.new), pair.shared, strict=True)
        )
        yield Difference(f"{what}: values removed and added", old, new)
    else:
        yield Difference(what, _values(pair.old) if pair.old else "", _values(pair.new))


def _is_list(issue: Issue) -> bool:
    return issue.kind != "continuous" and not isinstance(issue.values, range)


def _values(issue: Issue) -> str:
    values = issue.values
    if _is_list(issue):
        return _listed(values)
    if isinstance(values, range):
        return f"{values[0]} to {values[-1]}" + (f" in steps of {values.step}" if values.step != 1 else "")
    return f"any number from {values[0]} to {values[-1]}"


def _listed(values: Sequence[Value]) -> str:
    return listing([code(as_text(value)) for value in values], most=MOST_VALUES)


def _allowed(scenario: Scenario | None, order: Sequence[int]) -> set[tuple[str, ...]] | None:
    if scenario is None or scenario.subset is None:
        return None
    return {tuple(as_text(scenario.issues[i].values[row[i]]) for i in order) for row in scenario.subset}


def _count(outcomes: set[tuple[str, ...]] | None) -> str:
    return "every combination" if outcomes is None else counted(len(outcomes), "outcome")
