"""Reading what a class hands in: any text that has deal codes in it, or a table of deals."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hani_catalog.classroom.agenda import Agenda, Deal
from hani_catalog.classroom.codes import DealCodes, FoundCode
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Classroom, Student
from hani_catalog.classroom.roster import GROUP, group_number
from hani_catalog.formats.cells import WORKBOOK_SUFFIXES, GridError, read_grids
from hani_catalog.model import Scenario
from hani_catalog.model.issue import as_text
from hani_catalog.results.in_memory import score_table
from hani_catalog.results.scoring import Score
from hani_catalog.results.tables import words
from hani_catalog.support.names import quote
from hani_catalog.support.text import decoded

MOST_TEXT = 2_000_000
MOST_CODES = 20_000

_Key = tuple[str, ...]


@dataclass(frozen=True)
class Entries:
    """What one file, or one piece of pasted text, holds."""

    codes: list[str] = field(default_factory=list)
    """As typed, good or not. The rest of a chat log is dropped, so that it is never saved with the class."""
    deals: dict[int, Deal] = field(default_factory=dict)
    """A table's deals, by group."""
    problems: list[str] = field(default_factory=list)

    def added_to(self, classroom: Classroom) -> Classroom:
        lines = [*classroom.received.splitlines(), *self.codes]
        return replace(classroom, received="\n".join(lines), settled=classroom.settled | self.deals)


def read_entries(
    classroom: Classroom, scenario: Scenario, content: bytes, name: str, columns: Mapping[str, str] | None = None
) -> Entries:
    """The deal codes in any text or, failing those, the deals in a table. `columns` is as for `score_table`."""
    codes = DealCodes(classroom)
    found: list[FoundCode] = []
    for line in _text_of(content, name).splitlines():
        found += codes.find(line)
        if len(found) > MOST_CODES:
            raise ClassError(f"{name} has over {MOST_CODES:,} deal codes. Give only those of this class.")
    if not any(code.seat for code in found):
        # A table's cells, such as "1A 100 200", can look like a code with a typo.
        table = _read_table(classroom, scenario, content, name, columns or {})
        if table.deals or not found:
            return table
    return Entries(codes=[code.typed for code in found])


def _text_of(content: bytes, name: str) -> str:
    if name.lower().endswith(WORKBOOK_SUFFIXES):
        try:
            grids = read_grids(content, name)
        except GridError as error:
            raise ClassError(f"{name} cannot be read. {error}") from None
        return "\n".join(cell.text for grid in grids for cell in grid.cells())
    if len(content) > MOST_TEXT:
        raise ClassError(f"{name} is over {MOST_TEXT // 1_000_000} MB. Give only the part that has the codes.")
    return decoded(content, errors="replace")  # Codes are ASCII, so they survive any Windows code page.


def _read_table(
    classroom: Classroom, scenario: Scenario, content: bytes, name: str, columns: Mapping[str, str]
) -> Entries:
    # Only the deals are wanted here, and any lineup of a pool reads them alike.
    lineup = next(iter(scenario.seating.groups()))
    scored = score_table(scenario.group(lineup), content, name, columns)
    problems = [f"{problem.location}: {problem.message}" for problem in scored.problems]
    if not scored.scores:
        return Entries(problems=[f"{name} has no deal codes, and no deal could be read from it as a table.", *problems])

    seated = _seated_by_key(classroom)
    by_group = defaultdict(list)
    for score in scored.scores:
        try:
            group = _group_of(score, classroom, seated, columns.get("group"))
        except ClassError as error:
            problems.append(f"{name}: {error}")
        else:
            by_group[group].append(_deal_of(score, classroom.agenda, scenario))

    agreed = {}
    for group, deals in by_group.items():
        if all(deal == deals[0] for deal in deals):
            agreed[group] = deals[0]
        else:
            problems.append(f"{name} has different deals for group {group}. Keep one of them.")
    return Entries(deals=agreed, problems=list(dict.fromkeys(problems)))


def _key(name: str) -> _Key:
    """The same for "Lee, Ann" and "ann lee"."""
    return tuple(sorted(re.findall(r"[\w@.]+", name.casefold())))


def _seated_by_key(classroom: Classroom) -> dict[_Key, Student]:
    """The students who have a seat, by name and by email address. A key that two of them share is left out."""
    holders = defaultdict(list)
    for student in classroom.students:
        addresses = [text for text in student.details.values() if "@" in text]
        for key in {_key(text) for text in [student.name, *addresses]}:
            holders[key].append(student)

    seated = {}
    for key, (student, *namesakes) in holders.items():
        is_a_number = "".join(key).isdigit()
        if key and student.group and not namesakes and not is_a_number:
            seated[key] = student
    return seated


def _group_of(score: Score, classroom: Classroom, seated: Mapping[_Key, Student], heading: str | None) -> int:
    """The group whose number a row gives, or else whose students it names. The two must not conflict."""
    named = []
    typed = ""
    for its_heading, label in score.labels.items():
        if its_heading == heading or (not typed and words.GROUP.are_subject_of(its_heading)):
            typed = str(label)
        elif student := seated.get(_key(str(label))):
            named.append(student)

    if not typed and not named:
        raise ClassError(f"a row names no group and no student of this class. Give its number in a column '{GROUP}'.")
    group = group_number(typed) if typed else named[0].group
    if group is None or group not in classroom.groups:
        raise ClassError(f"this class has no group {quote(typed)}. Give its number in a column '{GROUP}'.")
    for student in named:
        if student.group != group:
            raise ClassError(f"a row for group {group} names {student.name}, who is in group {student.group}.")
    return group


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
