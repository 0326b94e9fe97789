"""Gathering each group's deal from what a class hands in, and scoring the deals. One bad entry holds up no other."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from hani_catalog.analysis import Analysis, analyse
from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Classroom
from hani_catalog.classroom.roster import GROUP
from hani_catalog.model import Moment, Scenario
from hani_catalog.model.lookup import find_value
from hani_catalog.results.result import Label, Result
from hani_catalog.results.scoring import Score, score_results
from hani_catalog.support.names import listing, quote

Status = Literal["confirmed", "unconfirmed", "settled", "missing", "disagree"]


@dataclass(frozen=True)
class GroupReport:
    """What one group has handed in."""

    number: int
    status: Status
    """`confirmed` by two roles or more, `unconfirmed` if only one sent a code, or `settled` by the teacher."""
    deal: Deal | None = None
    """None if the group is missing or disagrees."""
    by_role: dict[str, Deal] = field(default_factory=dict)
    """The deal in each role's last code."""
    remark: str = ""
    differences: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each point on which the partners disagree, what each role says."""

    def note(self) -> str:
        """The remark, with the differences in words."""
        sentences = [self.remark]
        for point, by_role in self.differences.items():
            said = [f"{role} says {answer}" for role, answer in by_role.items()]
            sentences.append(f"{point}: {'; '.join(said)}.")
        return f"Group {self.number}: {' '.join(sentences)}"


@dataclass(frozen=True)
class Flagged:
    """Something that looks like a code, and is not one of this class's."""

    code: str
    message: str
    is_replaced: bool
    """Whether a good code has since come from the seat that it names."""


@dataclass(frozen=True)
class Collection:
    groups: list[GroupReport]
    flagged: list[Flagged]

    def notes(self) -> list[str]:
        """A sentence for each thing that the teacher should follow up."""
        notes = [flagged.message for flagged in self.flagged]
        notes += [group.note() for group in self.groups if group.remark]
        if alone := self._numbers("unconfirmed"):
            notes.append(f"Counted on the word of one role alone: {alone}.")
        if missing := self._numbers("missing"):
            notes.append(f"Nothing handed in, and so not scored: {missing}.")
        return notes

    def _numbers(self, status: Status) -> str:
        numbers = [str(group.number) for group in self.groups if group.status == status]
        if not numbers:
            return ""
        return f"{'group' if len(numbers) == 1 else 'groups'} {listing(numbers, most=40)}"


def collect(classroom: Classroom) -> Collection:
    """Where each group stands. A group that has no students is left out, unless it has handed something in."""
    codes = DealCodes(classroom)
    sent: dict[int, dict[str, list[Deal]]] = defaultdict(lambda: defaultdict(list))
    bad: dict[str, int] = {}
    last_good: dict[tuple[int, str], int] = {}
    for position, line in enumerate(classroom.received.splitlines()):
        for code in codes.find(line):
            if code.seat and code.deal:
                group, role = code.seat
                sent[group][role].append(code.deal)
                last_good[code.seat] = position
            else:
                bad[code.typed] = position

    flagged = []
    for typed, position in bad.items():
        seat = codes.seat_named_by(typed)
        is_replaced = seat in last_good and last_good[seat] > position
        flagged.append(_flagged(classroom, typed, seat, is_replaced))

    in_use = {student.group for student in classroom.students} | sent.keys() | classroom.settled.keys()
    reports = [_report(classroom, group, sent.get(group, {})) for group in classroom.groups if group in in_use]
    return Collection(reports, flagged)


def score_class(classroom: Classroom, collection: Collection, analysis: Analysis) -> tuple[list[Score], list[str]]:
    """A score for each group that has a deal or no deal, and a sentence for each that does not fit the scenario."""
    scenario = analysis.scenario
    positions = {party.name: position for position, party in enumerate(scenario.parties)}
    if gone := [role for role in classroom.roles if role not in positions]:
        raise ClassError(
            f"The class has the role {quote(gone[0])}, and this scenario does not. Give the one it played."
        )

    by_lineup: dict[tuple[int, ...], dict[int, Result]] = defaultdict(dict)
    problems = []
    for report in collection.groups:
        if report.deal is None:
            continue
        lineup = tuple(sorted(positions[role] for role in classroom.groups[report.number]))
        try:
            by_lineup[lineup][report.number] = _result(classroom, report.number, report.deal, scenario)
        except ValueError as error:
            problems.append(f"Group {report.number} is not scored: {error}")

    scores: dict[int, Score] = {}
    for lineup, results in by_lineup.items():
        met = analyse(scenario.group(lineup)) if scenario.seating.is_pool else analysis
        scored = score_results(met, list(results.values()))
        scores.update(zip(results, scored, strict=True))
    return [scores[group] for group in sorted(scores)], problems


def _flagged(classroom: Classroom, typed: str, seat: tuple[int, str] | None, is_replaced: bool) -> Flagged:
    fault = f"The code {quote(typed)} has a typo, or is another class's."
    if seat is None:
        return Flagged(typed, f"{fault} Ask for it again.", is_replaced)
    group, role = seat
    sender = f"{role} in group {group}"
    if names := classroom.members(group)[role]:
        sender = f"{' or '.join(names)} ({sender})"
    advice = f"A good one came later from {sender}." if is_replaced else f"Ask {sender} for it again."
    return Flagged(typed, f"{fault} {advice}", is_replaced)


def _report(classroom: Classroom, group: int, sent: dict[str, list[Deal]]) -> GroupReport:
    last = {role: sent[role][-1] for role in classroom.groups[group] if role in sent}
    if group in classroom.settled:
        deal = classroom.settled[group]
        overruled = [role for role, theirs in last.items() if theirs.options != deal.options]
        remark = f"Your entry overrules the code from {listing(overruled)}." if overruled else ""
        return GroupReport(group, "settled", deal, last, remark)
    if not last:
        return GroupReport(group, "missing")

    deal, *others = last.values()
    if differences := _differences(last):
        return GroupReport(group, "disagree", None, last, "The partners disagree, so it is not scored.", differences)
    changed = [role for role, deals in sent.items() if any(earlier != deal for earlier in deals)]
    if changed and not others:
        remark = f"{changed[0]} sent different codes, and no partner confirms one, so it is not scored."
        return GroupReport(group, "disagree", None, last, remark)
    if changed:
        return GroupReport(group, "confirmed", deal, last, f"A later code from {listing(changed)} replaced another.")
    return GroupReport(group, "confirmed" if others else "unconfirmed", deal, last)


def _differences(by_role: dict[str, Deal]) -> dict[str, dict[str, str]]:
    """What each role says of each point on which they differ."""
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    for role, deal in by_role.items():
        answers["A deal"][role] = "no" if deal.options is None else "yes"
        for issue, option in (deal.options or {}).items():
            answers[issue][role] = option
        if deal.elapsed is not None:
            answers["The time"][role] = f"{deal.elapsed:g}"
    return {point: by_speaker for point, by_speaker in answers.items() if len(set(by_speaker.values())) > 1}


def _result(classroom: Classroom, group: int, deal: Deal, scenario: Scenario) -> Result:
    """Raises ValueError if the deal is not one of the scenario's."""
    labels: dict[str, Label] = {GROUP: str(group)}
    for role, names in classroom.members(group).items():
        if names:
            labels[role] = " & ".join(names)  # A name may have a comma in it.
    clock = classroom.agenda.clock
    moment = Moment(**{clock: deal.elapsed}) if clock and deal.elapsed is not None else None
    if deal.options is None:
        return Result(None, labels, moment)
    scenario.utilities(deal.options)  # Refuses an unknown issue, or a combination that the scenario does not list.
    outcome = tuple(find_value(issue, scenario.info, deal.options[issue.name]) for issue in scenario.issues)
    return Result(outcome, labels, moment)
