"""Who plays which role in which group. Every change returns a new class, and moves only the students that it names."""

import random
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from hani_catalog.analysis.identity import identify
from hani_catalog.classroom.agenda import Agenda, Deal, agenda_of
from hani_catalog.classroom.errors import ClassError
from hani_catalog.model import Scenario
from hani_catalog.support.names import match, quote, suggest
from hani_catalog.support.numbers import counted

MOST_GROUPS = 9_999


@dataclass(frozen=True)
class Student:
    name: str
    """No other student of the class has it."""
    details: dict[str, str] = field(default_factory=dict)
    """The roster's other columns."""
    group: int | None = None
    """None for a student who is absent, or not yet placed."""
    role: str | None = None


@dataclass(frozen=True)
class Classroom:
    """One class, playing one scenario."""

    secret: str
    """Keys the checks in its deal codes. No link holds it."""
    content_hash: str
    """The scenario's, when the links were last made."""
    roles: tuple[str, ...]
    """All the scenario's parties. A group from a pool has only some of them."""
    agenda: Agenda
    groups: dict[int, tuple[str, ...]]
    """The roles of each group, by its number."""
    students: tuple[Student, ...]
    received: str = ""
    """The deal codes handed in so far, as they were typed, one to a line."""
    settled: dict[int, Deal] = field(default_factory=dict)
    """The deals that the teacher has entered, by group. They outrank codes."""

    def members(self, group: int) -> dict[str, list[str]]:
        """The students in each role of a group."""
        names: dict[str, list[str]] = {role: [] for role in self.groups[group]}
        for student in self.students:
            if student.group == group and student.role in names:
                names[student.role].append(student.name)
        return names

    def vacancies(self) -> list[tuple[int, str]]:
        """The group and role of each seat that has no student, in the groups that have any."""
        taken = _seat_counts(self.students)
        in_use = {group for group, _ in taken}
        vacant = []
        for group, roles in self.groups.items():
            if group in in_use:
                vacant += [(group, role) for role in roles if (group, role) not in taken]
        return vacant

    def spares(self) -> list[Student]:
        """The students who share a role, and so can move without leaving a seat empty."""
        taken = _seat_counts(self.students)
        return [student for student in self.students if taken[student.group, student.role] > 1]

    def fits(self, scenario: Scenario) -> bool:
        """Whether the scenario still has the roles and options that the links were made for."""
        agenda = agenda_of(scenario)
        same_order = list(agenda.issues) == list(self.agenda.issues)
        return same_order and agenda == self.agenda and _can_seat(self, scenario)


def new_class(scenario: Scenario, students: Sequence[Student], seed: int | None = None) -> Classroom:
    """Place the students at random, except those whose roster gives them a group.

    Those who are left over share a role, each in a different group while there are groups enough.
    """
    seats = scenario.seating.size
    if len(students) < seats:
        raise ClassError(f"A group needs {seats} students, and the roster has {counted(len(students), 'name')}.")
    empty = Classroom(
        secret=secrets.token_hex(16),
        content_hash=identify(scenario).content,
        roles=tuple(party.name for party in scenario.parties),
        agenda=agenda_of(scenario),
        groups={},
        students=(),
    )
    return with_students(empty, scenario, students, seed)


def reshuffled(classroom: Classroom, scenario: Scenario, seed: int | None = None) -> Classroom:
    """New groups for those who are present. The codes from the old links are refused."""
    present = [Student(student.name, student.details) for student in classroom.students if student.group]
    shuffled = new_class(scenario, present, seed)
    placed = {student.name: student for student in shuffled.students}
    return replace(shuffled, students=tuple(placed.get(student.name, student) for student in classroom.students))


def renewed(classroom: Classroom, scenario: Scenario) -> Classroom:
    """The class after an edit to its scenario.

    If only points changed, the codes stay good. New options need new links, and new roles need new groups too.
    """
    if not _can_seat(classroom, scenario):
        return reshuffled(classroom, scenario)
    current = replace(classroom, content_hash=identify(scenario).content)
    if classroom.fits(scenario):
        return current
    return replace(current, secret=secrets.token_hex(16), agenda=agenda_of(scenario), received="", settled={})


def moved(classroom: Classroom, name: str, group: int, role: str) -> Classroom:
    """Seat a student, who may have been absent. If the role is taken, they share it."""
    if group not in classroom.groups:
        raise ClassError(f"There is no group {group}.")
    if role not in classroom.groups[group]:
        raise ClassError(f"Group {group} has no role {quote(role)}. {suggest(role, classroom.groups[group])}")
    return _with_seat(classroom, name, group, role)


def dropped(classroom: Classroom, name: str) -> Classroom:
    """Mark a student as absent. Nobody is moved to their seat, since the others may have read their briefs."""
    return _with_seat(classroom, name, None, None)


def removed(classroom: Classroom, name: str) -> Classroom:
    """Take a name off the roster."""
    return replace(classroom, students=tuple(student for student in classroom.students if student.name != name))


def split_up(classroom: Classroom, group: int) -> Classroom:
    """Send each student of a group to share their own role elsewhere, so that nobody learns a second brief."""
    for student in classroom.students:
        if student.group != group or student.role is None:
            continue
        taken = _seat_counts(classroom.students)
        sizes = Counter(each.group for each in classroom.students)
        hosts = [other for other in classroom.groups if other != group and taken[other, student.role]]
        if not hosts:
            raise ClassError(f"No other group has the role {student.role}. Move {student.name} yourself.")
        host = min(hosts, key=sizes.__getitem__)
        classroom = _with_seat(classroom, student.name, host, student.role)
    return classroom


def with_students(
    classroom: Classroom, scenario: Scenario, students: Sequence[Student], seed: int | None = None
) -> Classroom:
    """The class with a changed roster.

    A student keeps their seat unless the roster gives another. Newcomers fill the vacancies, then make new groups,
    and then share roles.
    """
    known = {student.name.casefold(): student for student in classroom.students}
    seats: dict[str, tuple[int | None, str | None]] = {}
    given = []
    newcomers = []
    for student in students:
        before = known.get(student.name.casefold())
        if before and student.role is None and student.group in (None, before.group):
            seats[student.name] = (before.group, before.role)
        elif student.group is not None:
            given.append(student)
        else:
            newcomers.append(student.name)

    chance = random.Random(seed)
    chance.shuffle(newcomers)
    plan = _SeatingPlan(scenario, dict(classroom.groups), seats)
    plan.seat_as_given(given, chance)
    plan.seat_anywhere(newcomers)

    placed = []
    for student in students:
        group, role = seats[student.name]
        placed.append(replace(student, group=group, role=role))
    return replace(classroom, groups=dict(sorted(plan.groups.items())), students=tuple(placed))


@dataclass
class _SeatingPlan:
    """Groups and seats while they are being filled."""

    scenario: Scenario
    groups: dict[int, tuple[str, ...]]
    seats: dict[str, tuple[int | None, str | None]]
    """Each student's group and role, by name."""

    def seat_as_given(self, students: list[Student], chance: random.Random) -> None:
        """Follow the roster's groups, and its roles where it has them."""
        by_group: dict[int, list[Student]] = {}
        for student in students:
            assert student.group is not None
            by_group.setdefault(student.group, []).append(student)

        for group, members in by_group.items():
            roles = {student.name: self._role(student.role) for student in members if student.role}
            if group not in self.groups or not set(roles.values()) <= set(self.groups[group]):
                self.groups[group] = self._lineup_with(set(roles.values()), group)
            for name, role in roles.items():
                self.seats[name] = (group, role)
            without_role = [student.name for student in members if not student.role]
            chance.shuffle(without_role)
            for name in without_role:
                self.seats[name] = self._emptiest_seat([group])

    def seat_anywhere(self, names: list[str]) -> None:
        waiting = list(names)
        taken = set(self.seats.values())
        in_use = {group for group, _ in taken}
        for group in sorted(self.groups.keys() & in_use):
            for role in self.groups[group]:
                if waiting and (group, role) not in taken:
                    self.seats[waiting.pop()] = (group, role)

        n_new = len(waiting) // self.scenario.seating.size
        first = max(self.groups, default=0) + 1
        if first + n_new - 1 > MOST_GROUPS:
            raise ClassError(
                f"Groups are numbered up to {MOST_GROUPS:,}, which leaves no room for new ones. Renumber them."
            )
        lineups = islice(cycle(self.scenario.seating.groups()), len(self.groups), None)
        for group in range(first, first + n_new):
            self.groups[group] = self._names(next(lineups))
            in_use.add(group)
            for role in self.groups[group]:
                self.seats[waiting.pop()] = (group, role)

        hosts = sorted(self.groups.keys() & in_use)
        if waiting and not hosts:
            raise ClassError(f"A group needs {self.scenario.seating.size} students, and fewer are present.")
        for name in waiting:
            self.seats[name] = self._emptiest_seat(hosts)

    def _emptiest_seat(self, groups: list[int]) -> tuple[int, str]:
        """In the smallest group, the role with the fewest students there and then in the class."""
        in_seat = Counter(self.seats.values())
        in_group = Counter(group for group, _ in self.seats.values())
        in_role = Counter(role for _, role in self.seats.values())
        group = min(groups, key=lambda group: in_group[group])
        role = min(self.groups[group], key=lambda role: (in_seat[group, role], in_role[role]))
        return group, role

    def _role(self, typed: str) -> str:
        names = [party.name for party in self.scenario.parties]
        role = match(typed, names)
        if role is None:
            raise ClassError(f"The roster's role {quote(typed)} is not in this scenario. {suggest(typed, names)}")
        return role

    def _lineup_with(self, roles: set[str], group: int) -> tuple[str, ...]:
        """The roles of a group that has these. A pool's groups take its lineups in turn."""
        lineups = map(self._names, self.scenario.seating.groups())
        fitting = list(islice((lineup for lineup in lineups if roles <= set(lineup)), group))
        if not fitting:
            raise ClassError(f"The roster gives group {group} roles that never meet: {', '.join(sorted(roles))}.")
        return fitting[(group - 1) % len(fitting)]

    def _names(self, positions: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.scenario.parties[position].name for position in positions)


def _seat_counts(students: Sequence[Student]) -> Counter[tuple[int | None, str | None]]:
    return Counter((student.group, student.role) for student in students if student.group)


def _can_seat(classroom: Classroom, scenario: Scenario) -> bool:
    """Whether the scenario has the class's roles, and lets each group's roles meet."""
    if classroom.roles != tuple(party.name for party in scenario.parties):
        return False
    for lineup in set(classroom.groups.values()):
        positions = [classroom.roles.index(role) for role in lineup]
        if not scenario.seating.is_group(positions):
            return False
    return True


def _with_seat(classroom: Classroom, name: str, group: int | None, role: str | None) -> Classroom:
    names = [student.name for student in classroom.students]
    if name not in names:
        raise ClassError(f"There is no student {quote(name)}. {suggest(name, names)}")
    students = list(classroom.students)
    position = names.index(name)
    students[position] = replace(students[position], group=group, role=role)
    return replace(classroom, students=tuple(students))
