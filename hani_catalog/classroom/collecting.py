"""Gathering each group's deal from what a class hands in, and scoring the deals. One bad entry holds up no other."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Literal

from hani_catalog.analysis import Analysis, analyse
from hani_catalog.classroom.agenda import Agenda, Deal
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Classroom
from hani_catalog.classroom.roster import GROUP, group_number
from hani_catalog.formats.cells import WORKBOOK_SUFFIXES, GridError, read_grids
from hani_catalog.model import Moment, Scenario
from hani_catalog.model.issue import as_text
from hani_catalog.model.lookup import find_value
from hani_catalog.results.in_memory import score_table
from hani_catalog.results.result import Label, Result
from hani_catalog.results.scoring import Score, score_results
from hani_catalog.support.names import fold, listing, quote
from hani_catalog.support.text import decoded

MOST_TEXT = 2_000_000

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


@dataclass(frozen=True)
class Flagged:
    """Something that looks like a code, and is not one of this class's."""

    line: int
    code: str
    message: str


@dataclass(frozen=True)
class Collection:
    groups: list[GroupReport]
    flagged: list[Flagged]

    def notes(self) -> list[str]:
        """A sentence for each thing that the teacher should follow up."""
        notes = [flagged.message for flagged in self.flagged]
        notes += [f"Group {group.number}: {group.remark}" for group in self.groups if group.remark]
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


def receive(classroom: Classroom, scenario: Scenario, content: bytes, name: str) -> tuple[Classroom, list[str]]:
    """Add a file or pasted text to what was handed in, and say what of it could not be used.

    Deal codes are picked out of any text. Anything else is read as a table of deals, and settles its groups.
    """
    codes = DealCodes(classroom)
    found = [code for line in _text_of(content, name).splitlines() for code in codes.find(line)]
    if not any(code.seat for code in found):
        # A table's cells, such as "1A 100 200", can look like a code with a slip in it.
        with_table, problems = _with_table(classroom, scenario, content, name)
        if not found or with_table.settled != classroom.settled:
            return with_table, problems
    # Only the codes are kept: the rest of a chat log would otherwise be saved with the class.
    lines = [*classroom.received.splitlines(), *(code.typed for code in found)]
    return replace(classroom, received="\n".join(lines)), []


def collect(classroom: Classroom) -> Collection:
    """Where each group stands. A group that has no students is left out, unless it has handed something in."""
    codes = DealCodes(classroom)
    sent: dict[int, dict[str, list[Deal]]] = defaultdict(lambda: defaultdict(list))
    flagged: dict[str, Flagged] = {}
    for number, line in enumerate(classroom.received.splitlines(), 1):
        for code in codes.find(line):
            if code.seat and code.deal:
                group, role = code.seat
                sent[group][role].append(code.deal)
            else:
                message = f"The code {quote(code.typed)} has a slip in it, or is another class's. Ask for it again."
                flagged.setdefault(code.typed, Flagged(number, code.typed, message))

    in_use = {student.group for student in classroom.students} | sent.keys() | classroom.settled.keys()
    reports = [_report(classroom, group, sent.get(group, {})) for group in classroom.groups if group in in_use]
    return Collection(reports, list(flagged.values()))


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


def _text_of(content: bytes, name: str) -> str:
    if name.lower().endswith(WORKBOOK_SUFFIXES):
        try:
            grids = read_grids(content, name)
        except GridError as error:
            raise ClassError(f"{name} cannot be read. {error}") from None
        return "\n".join(cell.text for grid in grids for cell in grid.cells())
    if len(content) > MOST_TEXT:
        raise ClassError(f"{name} is over {MOST_TEXT // 1_000_000} MB. Give only the part that has the codes.")
    try:
        return decoded(content)
    except UnicodeDecodeError:
        raise ClassError(f"{name} is not UTF-8 text. Save it as that, or copy its text and paste it.") from None


def _with_table(classroom: Classroom, scenario: Scenario, content: bytes, name: str) -> tuple[Classroom, list[str]]:
    # Only the deals are wanted here, and any lineup of a pool reads them alike.
    scored = score_table(scenario.group(next(iter(scenario.seating.groups()))), content, name)
    problems = [str(problem) for problem in scored.problems]
    if not scored.scores:
        return classroom, [f"{name} has no deal codes, and no deal could be read from it as a table.", *problems]

    by_group = defaultdict(list)
    for score in scored.scores:
        label = _group_label(score)
        group = group_number(label)
        if group in classroom.groups:
            by_group[group].append(_deal_of(score, classroom.agenda, scenario))
        else:
            problems.append(f"{name}: this class has no group {quote(label)}. Give its number in a column '{GROUP}'.")

    settled = dict(classroom.settled)
    for group, deals in by_group.items():
        if all(deal == deals[0] for deal in deals):
            settled[group] = deals[0]
        else:
            problems.append(f"{name} has different deals for group {group}. Keep one of them.")
    return replace(classroom, settled=settled), problems


def _group_label(score: Score) -> str:
    labels = {fold(heading): str(label) for heading, label in score.labels.items()}
    return labels.get(fold(GROUP), labels.get("pair", labels.get("team", "")))


def _deal_of(score: Score, agenda: Agenda, scenario: Scenario) -> Deal:
    moment = score.result.moment
    elapsed = getattr(moment, agenda.clock) if moment and agenda.clock else None
    if score.outcome is None:
        return Deal(None, elapsed)
    options = {}
    for issue in scenario.issues:
        value = score.outcome[issue.name]
        # A label would round a value that lies between those of a continuous issue's grid.
        is_listed = issue.index(value) is not None
        options[issue.name] = scenario.info.label(issue, value) if is_listed else as_text(value)
    return Deal(options, elapsed)


def _report(classroom: Classroom, group: int, sent: dict[str, list[Deal]]) -> GroupReport:
    last = {role: sent[role][-1] for role in classroom.groups[group] if role in sent}
    if group in classroom.settled:
        return GroupReport(group, "settled", classroom.settled[group], last)
    if not last:
        return GroupReport(group, "missing")

    deal, *others = last.values()
    if differences := _differences(last):
        return GroupReport(group, "disagree", None, last, f"The partners disagree, so it is not scored. {differences}")
    changed = [role for role, deals in sent.items() if any(earlier != deal for earlier in deals)]
    if changed and not others:
        remark = f"{changed[0]} sent different codes, and no partner confirms one, so it is not scored."
        return GroupReport(group, "disagree", None, last, remark)
    if changed:
        return GroupReport(group, "confirmed", deal, last, f"A later code from {listing(changed)} replaced another.")
    return GroupReport(group, "confirmed" if others else "unconfirmed", deal, last)


def _differences(by_role: dict[str, Deal]) -> str:
    """What each role says of each point on which they differ, or nothing."""
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    for role, deal in by_role.items():
        answers["A deal"][role] = "no" if deal.options is None else "yes"
        for issue, option in (deal.options or {}).items():
            answers[quote(issue)][role] = option
        if deal.elapsed is not None:
            answers["The time"][role] = f"{deal.elapsed:g}"

    sentences = []
    for point, by_speaker in answers.items():
        if len(set(by_speaker.values())) > 1:
            said = [f"{role} says {answer}" for role, answer in by_speaker.items()]
            sentences.append(f"{point}: {'; '.join(said)}.")
    return " ".join(sentences)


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
