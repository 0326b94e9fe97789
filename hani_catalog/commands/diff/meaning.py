"""How a scenario's meaning changed: its issues, its parties and their preferences, and the rules of the game."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hani_catalog.commands.diff.markup import Difference, code
from hani_catalog.model import Boxes, Discount, Floats, Indices, Info, Issue, Parts, Party, Polynomial, Scenario, Value
from hani_catalog.model.discount import in_words
from hani_catalog.model.issue import as_text
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted, figure

MOST_VALUES = 12

_TOLERANCE = 1e-9

GAME_KEYS = ("unit", "quorum", "veto", "seats")
"""The keys of `_info.yaml` that change a scenario's meaning, and not only its text."""


@dataclass(frozen=True)
class Counterparts:
    """An issue of the new version, and the same issue in the old one if it was there."""

    new: Issue
    new_position: int
    old: Issue | None = None
    old_position: int = -1

    @cached_property
    def shared(self) -> tuple[Indices, Indices]:
        """The old and the new positions of the values that both versions have."""
        if self.old is None:
            return np.array([], dtype=np.intp), np.array([], dtype=np.intp)
        if self.old.is_numeric and self.new.is_numeric:
            _, old, new = np.intersect1d(self.old.numbers, self.new.numbers, return_indices=True)
        else:
            old_texts = np.array(list(map(as_text, self.old.values)), object)
            new_texts = np.array(list(map(as_text, self.new.values)), object)
            _, old, new = np.intersect1d(old_texts, new_texts, return_indices=True)
        order = np.argsort(new)
        return old[order], new[order]

    @property
    def has_same_values(self) -> bool:
        if self.old is None or (self.old.kind == "continuous") != (self.new.kind == "continuous"):
            return False
        return len(self.old.values) == len(self.shared[0]) == len(self.new.values)


def counterparts(before: Scenario | None, after: Scenario) -> list[Counterparts]:
    """Match issues by name. One with a new name, but the same values and position, counts as renamed."""
    old = before.issues if before else ()
    positions = {issue.name: i for i, issue in enumerate(old)}
    names = {issue.name for issue in after.issues}
    found = []
    for i, issue in enumerate(after.issues):
        if issue.name in positions:
            position = positions[issue.name]
            found.append(Counterparts(issue, i, old[position], position))
        elif i < len(old) and old[i].name not in names and old[i].values == issue.values:
            found.append(Counterparts(issue, i, old[i], i))
        else:
            found.append(Counterparts(issue, i))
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
    old = _allowed(before, [pair.old_position for pair in issues if pair.old])
    new = _allowed(after, range(len(after.issues)))
    if old != new:
        difference = f", {len(new - old):,} of them new" if old and new else ""
        yield Difference("Allowed outcomes", _count(old) if before else "", _count(new) + difference)


def _value_rows(pair: Counterparts) -> Iterator[Difference]:
    what = f"Issue {code(pair.new.name)}"
    if pair.old and all(_is_list(each) for each in (pair.old, pair.new)) and len(pair.new.values) > MOST_VALUES:
        shared_in_old, shared_in_new = pair.shared
        removed = _values_except(pair.old, shared_in_old)
        added = _values_except(pair.new, shared_in_new)
        yield Difference(f"{what}: values removed and added", removed, added)
    else:
        yield Difference(what, _values(pair.old) if pair.old else "", _values(pair.new))


def _values_except(issue: Issue, positions: Indices) -> str:
    others = np.setdiff1d(range(len(issue.values)), positions)
    return _listed([issue.values[position] for position in others])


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


def party_counterparts(before: Scenario | None, after: Scenario) -> list[int | None]:
    """Each party's old position. It is matched by name, by file, or as the only unmatched one on each side."""
    left = dict(enumerate(before.parties if before else ()))
    found: dict[int, int] = {}
    for attribute in ("name", "stem"):
        for i, party in enumerate(after.parties):
            alike = [j for j, old in left.items() if getattr(old, attribute) == getattr(party, attribute)]
            if alike and i not in found:
                found[i] = alike[0]
                del left[alike[0]]
    unmatched = [i for i in range(len(after.parties)) if i not in found]
    if len(unmatched) == len(left) == 1:
        found[unmatched[0]] = next(iter(left))
    return [found.get(i) for i in range(len(after.parties))]


def party_rows(before: Scenario | None, after: Scenario) -> Iterator[Difference]:
    """A row if the parties' names or order changed, since programs refer to a party by either."""
    old = [party.name for party in before.parties] if before else []
    new = [party.name for party in after.parties]
    if old != new:
        yield Difference("Parties", listing(list(map(code, old)), most=64), listing(list(map(code, new)), most=64))


def preference_rows(before: Scenario | None, after: Scenario, issues: Sequence[Counterparts]) -> Iterator[Difference]:
    for position, was in enumerate(party_counterparts(before, after)):
        party, parts = after.parties[position], after.parts[position]
        old = old_parts = None
        if before and was is not None:
            old, old_parts = before.parties[was], before.parts[was]
        rows = list(_terms(old, party))
        if old and not (old_parts and parts) and not _same_formula(old, party, issues):
            old_kind, new_kind = _kind(old, old_parts), _kind(party, parts)
            if new_kind == old_kind:
                new_kind += ", changed"
            rows.append(Difference("utility function", old_kind, new_kind))
        elif not old and not parts:
            rows.append(Difference("utility function", "", _kind(party, parts)))
        if parts:
            rows += _additive(old_parts, parts, issues, in_points=after.info.unit == "points")
        yield from (Difference(f"{code(party.name)}: {row.what}", row.before, row.after) for row in rows)


def number_rows(what: str, before: float | None, after: float | None, absent: str = "") -> Iterator[Difference]:
    """A row if two numbers differ, with as many digits as it takes to show that."""
    if before is None or after is None:
        if before is not after:
            old = absent if before is None else figure(before, 6)
            new = absent if after is None else figure(after, 6)
            yield Difference(what, old, new)
    elif not math.isclose(before, after, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE**2):
        old, new = figure(before, 6), figure(after, 6)
        if old == new:
            old, new = f"{before:.12g}", f"{after:.12g}"
        yield Difference(what, old, new)


def _terms(old: Party | None, new: Party) -> Iterator[Difference]:
    none = "none" if old else ""
    yield from number_rows("reserved value", old.reserved if old else None, new.reserved, none)
    yield from number_rows("cap on utility", _cap(old), _cap(new), none)
    if (old.discounts if old else ()) != new.discounts:
        yield Difference("discount", _discounts(old.discounts) if old else "", _discounts(new.discounts))


def _cap(party: Party | None) -> float | None:
    return party.cap if party and math.isfinite(party.cap) else None


def _discounts(discounts: Sequence[Discount]) -> str:
    return in_words(discounts) or "none"


def _same_formula(old: Party, new: Party, issues: Sequence[Counterparts]) -> bool:
    """A formula refers to issues by position, so it is the same only if they have not moved."""
    return old.utility == new.utility and all(p.old_position == p.new_position for p in issues if p.old)


def _kind(party: Party, parts: Parts | None) -> str:
    if parts:
        return "additive"
    if isinstance(party.utility, Boxes):
        return counted(len(party.utility.boxes), "constraint")
    if isinstance(party.utility, Polynomial):
        return f"a polynomial of {counted(len(party.utility.terms), 'term')}"
    return "a combination of functions"


def _additive(old: Parts | None, new: Parts, issues: Sequence[Counterparts], in_points: bool) -> Iterator[Difference]:
    for pair in issues:
        name, weight, scores = code(pair.new.name), new.weights[pair.new_position], new.scores[pair.new_position]
        if old and pair.old:
            yield from number_rows(f"weight of {name}", old.weights[pair.old_position], weight)
            yield from _score_rows(pair, old.scores[pair.old_position], scores)
        else:
            everything = _scores(pair.new, scores, np.arange(len(scores)))
            if in_points and weight == 1:
                yield Difference(name, "", f"points {everything}")
            else:
                yield Difference(name, "", f"weight {figure(weight, 6)}; scores {everything}")
    if old or new.bias:
        yield from number_rows("bias", old.bias if old else None, new.bias)


def _score_rows(pair: Counterparts, old: Floats, new: Floats) -> Iterator[Difference]:
    was, now = pair.shared
    slack = _TOLERANCE * max(np.abs(old).max(), np.abs(new).max())
    differ = np.abs(old[was] - new[now]) > slack
    was, now = was[differ], now[differ]
    name = code(pair.new.name)
    for i in _spread(len(now)):
        yield from number_rows(f"score of {name} = {_value(pair.new, now[i])}", old[was[i]], new[now[i]])
    if (unshown := len(now) - len(_spread(len(now)))) > 0:
        yield Difference(f"scores of {counted(unshown, 'more value')} of {name}", "…", "…")
    if len(added := np.setdiff1d(np.arange(len(new)), pair.shared[1])):
        yield Difference(f"scores of new values of {name}", "", _scores(pair.new, new, added))


def _scores(issue: Issue, scores: Floats, positions: Indices) -> str:
    shown = positions[_spread(len(positions))]
    text = ", ".join(f"{_value(issue, i)} {figure(scores[i])}" for i in shown)
    return text + (f" ({len(shown)} of {len(positions):,} values)" if len(shown) < len(positions) else "")


def _spread(count: int) -> Indices:
    """Every position if there are few, or else five from the first to the last."""
    return np.arange(count) if count <= MOST_VALUES else np.linspace(0, count - 1, 5).round().astype(np.intp)


def _value(issue: Issue, position: int) -> str:
    return code(as_text(issue.values[position]))


def game_rows(before: Scenario | None, after: Scenario) -> Iterator[Difference]:
    """A row for each rule that changed or, in a new scenario, that is not the usual one."""
    old = _rules(before.info if before else Info())
    new = _rules(after.info)
    for what in new:
        if old[what] != new[what]:
            yield Difference(what, old[what] if before else "", new[what])


def _rules(info: Info) -> dict[str, str]:
    holders = [code(party) for party in sorted(info.veto)]
    return {
        "Unit": info.unit or "none",
        "Quorum": str(info.quorum or "none: all must agree"),
        "Veto": listing(holders, most=len(holders)) if holders else "none",
        "Seats": _seats(info),
    }


def _seats(info: Info) -> str:
    if info.seats is None:
        return "all the parties meet"
    if isinstance(info.seats, int):
        return f"any {info.seats}"
    seats = [" or ".join(map(code, sorted(seat))) for seat in info.seats]
    return "; ".join(sorted(seats))
