"""The step Groups: the roster, who plays what, and the links and slips."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from hani_catalog.analysis.identity import identify
from hani_catalog.classroom import class_file, groups, handouts
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Student
from hani_catalog.classroom.links import student_links
from hani_catalog.classroom.roster import read_roster
from hani_catalog.support.names import listing
from hani_catalog.workbench.checking import files_to_save
from hani_catalog.workbench.desk import Action, Desk, Handed, Reply, Request, Unclear
from hani_catalog.workbench.encodings import needs_an_encoding
from hani_catalog.workbench.opening import Refused

_OWN_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def take_roster(desk: Desk, request: Request, reply: Reply) -> None:
    roster, *others = request.handed(if_empty="Paste the students' names in the box, one to a line.")
    if others:
        raise Refused("Give one roster at a time.")
    seat_students(desk, roster, reply)


def seat_students(desk: Desk, handed: Handed, reply: Reply) -> None:
    """Make the groups or, if there are groups already, add the roster's newcomers to them."""
    reply.focus = "heading"
    if needs_an_encoding(handed.name, handed.content):
        desk.work.unclear = Unclear(handed, is_roster=True)
        return
    roster = read_roster(handed.content, handed.name, desk.scenario)
    reply.said += roster.notes
    classroom = desk.work.classroom
    if classroom is None:
        desk.work.classroom = groups.new_class(desk.scenario, roster.students)
        return

    if not classroom.fits(desk.scenario):
        raise Refused("The roles or options have changed. Make new links first.")
    listed = {student.name.casefold() for student in roster.students}
    again = [student.name for student in classroom.students if student.name.casefold() in listed]
    others = [student for student in classroom.students if student.name.casefold() not in listed]
    desk.work.classroom = groups.with_students(classroom, desk.scenario, [*others, *roster.students])
    if again:
        reply.said.append(f"In the class already, and not added again: {listing(again)}.")


def reshuffle(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.classroom = groups.reshuffled(desk.classroom, desk.scenario)
    desk.shown.clear()
    reply.said.append("These are new groups, so any links that you have sent are void. Undo brings the old ones back.")
    reply.focus = "reshuffle"


def move(desk: Desk, request: Request, reply: Reply) -> None:
    """Give a student the seat `GROUP/ROLE`."""
    name = request.fields["student"]
    group, _, role = request.fields["seat"].partition("/")
    before = desk.classroom
    desk.work.classroom = groups.moved(before, name, int(group), role)
    if desk.work.classroom != before:
        reply.said.append(f"{name} is now {role} in group {group}, and needs a new link.")
    desk.shown.clear()
    reply.focus = f"group-{group}"


def split_up(desk: Desk, request: Request, reply: Reply) -> None:
    before = desk.classroom
    desk.work.classroom = after = groups.split_up(before, request.number("group"))
    for old, new in zip(before.students, after.students, strict=True):
        if new != old:
            reply.said.append(f"{new.name} now shares {new.role} in group {new.group}, and needs a new link.")
            reply.focus = f"group-{new.group}"


def drop(desk: Desk, request: Request, reply: Reply) -> None:
    name = request.fields["student"]
    desk.work.classroom = groups.dropped(desk.classroom, name)
    reply.said.append(f"{name} is marked absent.")
    desk.shown.clear()
    reply.focus = f"group-{request.number('group')}"


def remove_student(desk: Desk, request: Request, reply: Reply) -> None:
    name = request.fields["student"]
    desk.work.classroom = groups.removed(desk.classroom, name)
    reply.said.append(f"{name} is off the roster.")
    desk.shown.clear()
    reply.focus = f"group-{request.number('group')}"


def renew(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.classroom = groups.renewed(desk.classroom, desk.scenario)
    reply.said.append("The links and slips now show the exercise as it is. Hand them out again.")
    reply.focus = "heading"


def end_class(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.classroom = None
    desk.work.unused = []
    desk.shown.clear()
    reply.said.append("The class is gone, and the exercise stays. Undo brings the class back.")
    reply.focus = "heading"


def print_slips(desk: Desk, request: Request, reply: Reply) -> None:
    """Every student's slip or, after a move, one group's."""
    links = _links(desk)
    if group := request.number("group"):
        links = {student.name: links[student.name] for student in desk.classroom.students if student.group == group}
    reply.file = (handouts.SLIPS, handouts.slips(desk.classroom, desk.analysis, links, desk.options))
    reply.is_document = True


def save_links(desk: Desk, request: Request, reply: Reply) -> None:
    reply.file = (handouts.ASSIGNMENTS, handouts.assignments(desk.classroom, _links(desk)))


def save_class(desk: Desk, request: Request, reply: Reply) -> None:
    reply.file = (class_file.NAME, class_file.encode(desk.classroom, files_to_save(desk.draft, desk.checked)))


ACTIONS: dict[str, Action] = {
    "take-roster": take_roster,
    "reshuffle": reshuffle,
    "move": move,
    "split-up": split_up,
    "drop": drop,
    "remove-student": remove_student,
    "renew": renew,
    "end-class": end_class,
    "print-slips": print_slips,
    "save-links": save_links,
    "save-class": save_class,
}


def class_view(desk: Desk) -> dict[str, Any]:
    """What each step of Run a class shows: the class, and whether the exercise has changed under it."""
    scenario, classroom = desk.scenario, desk.work.classroom
    fits = is_current = True
    if classroom:
        fits = classroom.fits(scenario)
        is_current = fits and classroom.content_hash == identify(scenario).content
    return {"scenario": scenario, "classroom": classroom, "fits": fits, "is_current": is_current}


def groups_view(desk: Desk) -> dict[str, Any]:
    """What workbench/groups.html shows."""
    view, classroom = class_view(desk), desk.work.classroom
    if classroom is None:
        return view
    links, no_links = {}, ""
    if view["fits"]:
        try:
            links = _links(desk)
        except ClassError as error:
            no_links = str(error)
    by_group: dict[int | None, list[int]] = {}
    for number, student in enumerate(classroom.students):
        by_group.setdefault(student.group, []).append(number)

    vacancies = set(classroom.vacancies())
    incomplete = {group for group, _ in vacancies}
    movable = [*classroom.spares(), *(student for student in classroom.students if student.group in incomplete)]
    return view | {
        "student_links": links,
        "no_links": no_links,
        "qr_note": handouts.qr_note(links),
        "is_local": urlsplit(desk.address).hostname in _OWN_MACHINE,
        "by_group": by_group,
        "vacancies": vacancies,
        "incomplete": sorted(incomplete),
        "stand_in": partial(_stand_in, movable, classroom.spares()),
    }


def _stand_in(movable: list[Student], spares: list[Student], group: int, role: str) -> Student | None:
    """A student who could fill an empty seat, and break up no whole group. Best is one who has the role already."""
    candidates = [student for student in movable if student.group != group or student in spares]
    return min(candidates, key=lambda student: student.role != role, default=None)


def _links(desk: Desk) -> dict[str, str]:
    return student_links(desk.classroom, desk.analysis, desk.address, desk.options)
