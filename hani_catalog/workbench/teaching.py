"""The steps of Run a class: groups and links, collecting the deals, and the debrief."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from hani_catalog.analysis.identity import identify
from hani_catalog.classroom import class_file, collecting, groups, handouts
from hani_catalog.classroom.agenda import Deal, agenda_of
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Classroom, Student
from hani_catalog.classroom.links import student_links
from hani_catalog.classroom.roster import GROUP, read_roster
from hani_catalog.diagnostics import limits
from hani_catalog.render.debrief import debrief
from hani_catalog.results.in_memory import rows_as_csv, score_table
from hani_catalog.results.printing import printed
from hani_catalog.results.scoring import Score
from hani_catalog.support.names import fold
from hani_catalog.support.numbers import counted
from hani_catalog.workbench.checking import files_to_save
from hani_catalog.workbench.desk import Action, Desk, Handed, Reply, Request
from hani_catalog.workbench.opening import Refused

_OWN_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


@dataclass
class Marks:
    """The scores so far, and what stands in the way of the rest."""

    scores: list[Score] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    collection: collecting.Collection | None = None


def take_roster(desk: Desk, request: Request, reply: Reply) -> None:
    """Make the groups or, if there are groups already, add the roster's newcomers to them."""
    roster = read_roster(*_handed_in(request, "Paste the students' names in the box, one to a line."))
    classroom = desk.work.classroom
    if classroom is None:
        desk.work.classroom = groups.new_class(desk.scenario, roster.students)
    else:
        named = {fold(student.name) for student in roster.students}
        others = [student for student in classroom.students if fold(student.name) not in named]
        desk.work.classroom = groups.with_students(classroom, desk.scenario, [*others, *roster.students])
    reply.said += roster.notes
    reply.focus = "heading"


def reshuffle(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.classroom = groups.reshuffled(_classroom(desk), desk.scenario)
    reply.said.append("These are new groups, so any links that you have sent are void. Undo brings the old ones back.")


def move(desk: Desk, request: Request, reply: Reply) -> None:
    """Give a student the seat `GROUP/ROLE`."""
    name = request.fields["student"]
    group, _, role = request.fields["seat"].partition("/")
    desk.work.classroom = groups.moved(_classroom(desk), name, int(group), role)
    reply.said.append(f"{name} is now {role} in group {group}, and needs a new link.")
    desk.shown.clear()
    reply.focus = f"group-{group}"


def drop(desk: Desk, request: Request, reply: Reply) -> None:
    name = request.fields["student"]
    desk.work.classroom = groups.dropped(_classroom(desk), name)
    reply.said.append(f"{name} is marked absent.")
    desk.shown.clear()
    reply.focus = f"group-{request.number('group')}"


def renew(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.classroom = groups.renewed(_classroom(desk), desk.scenario)
    reply.said.append("The links and slips now show the exercise as it is. Hand them out again.")
    reply.focus = "heading"


def end_class(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.classroom = None
    reply.said.append("The class is gone, and the exercise stays. Undo brings the class back.")
    reply.focus = "heading"


def print_slips(desk: Desk, request: Request, reply: Reply) -> None:
    reply.file = (handouts.SLIPS, handouts.slips(_classroom(desk), desk.analysis, _links(desk), desk.options))
    reply.is_document = True


def save_links(desk: Desk, request: Request, reply: Reply) -> None:
    reply.file = (handouts.ASSIGNMENTS, handouts.assignments(_classroom(desk), _links(desk)))


def save_class(desk: Desk, request: Request, reply: Reply) -> None:
    reply.file = (class_file.NAME, class_file.encode(_classroom(desk), files_to_save(desk.draft, desk.checked)))


def receive(desk: Desk, request: Request, reply: Reply) -> None:
    """Take anything that has deal codes in it, or a table of deals."""
    content, name = _handed_in(request, "Paste the codes or the table in the box first.")
    before = len(_marks(desk).scores)
    if desk.work.classroom:
        desk.work.classroom, problems = collecting.receive(desk.work.classroom, desk.scenario, content, name)
        reply.said += problems
    elif any(table.content == content for table in desk.work.tables):
        raise Refused("You have added these already.")
    else:
        scored = score_table(desk.scenario, content, name)
        if not scored.scores:
            reasons = " ".join(problem.message for problem in scored.problems[:3])
            raise Refused(f"No deal could be read. {reasons} For deal codes, open their class's file first.")
        desk.work.tables.append(Handed(name, content))
    after = len(_marks(desk).scores)
    reply.said.insert(0, f"{counted(after, 'result')} so far, {max(after - before, 0)} of them new.")


def settle(desk: Desk, request: Request, reply: Reply) -> None:
    """Take a deal that the teacher types in. It outranks the group's codes."""
    fields = request.fields
    issues = agenda_of(desk.scenario).issues
    options = {name: fields[f"issue-{position}"] for position, name in enumerate(issues)}
    is_deal = fields["ending"] == "deal"
    if is_deal and not all(options.values()):
        raise Refused("Choose an option for every issue, or say that there was no deal.")
    deal = Deal(options if is_deal else None, float(fields["elapsed"]) if fields.get("elapsed") else None)
    if desk.work.classroom:
        _settle(desk, request.number("group"), deal, reply)
        return
    label = fields["label"].strip() or str(len(_marks(desk).scores) + 1)
    row = {GROUP: label, **(deal.options or dict.fromkeys(issues, "no deal"))}
    desk.work.tables.append(Handed(f"Group {label}", rows_as_csv([row])))
    reply.said.append(f"Added the result of group {label}.")


def believe(desk: Desk, request: Request, reply: Reply) -> None:
    """Settle a disagreement with one role's deal."""
    number = request.number("group")
    [report] = [each for each in collecting.collect(_classroom(desk)).groups if each.number == number]
    _settle(desk, number, report.by_role[request.fields["role"]], reply)


def unsettle(desk: Desk, request: Request, reply: Reply) -> None:
    classroom, number = _classroom(desk), request.number("group")
    settled = {group: deal for group, deal in classroom.settled.items() if group != number}
    desk.work.classroom = replace(classroom, settled=settled)
    desk.shown.clear()
    reply.focus = f"group-{number}"


def forget_code(desk: Desk, request: Request, reply: Reply) -> None:
    classroom = _classroom(desk)
    kept = [line for line in classroom.received.splitlines() if line != request.fields["code"]]
    desk.work.classroom = replace(classroom, received="\n".join(kept))
    reply.focus = "heading"


def forget_table(desk: Desk, request: Request, reply: Reply) -> None:
    del desk.work.tables[request.number("table")]
    reply.focus = "heading"


def save_debrief(desk: Desk, request: Request, reply: Reply) -> None:
    reply.file = (f"{desk.draft.name}-debrief.html", debrief(_marks(desk).scores, options=desk.options).encode())


def save_scores(desk: Desk, request: Request, reply: Reply) -> None:
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    reply.file = (f"{desk.draft.name}-scores.csv", printed(_marks(desk).scores, "csv").encode("utf-8-sig"))


ACTIONS: dict[str, Action] = {
    "take-roster": take_roster,
    "reshuffle": reshuffle,
    "move": move,
    "drop": drop,
    "renew": renew,
    "end-class": end_class,
    "print-slips": print_slips,
    "save-links": save_links,
    "save-class": save_class,
    "receive": receive,
    "settle": settle,
    "believe": believe,
    "unsettle": unsettle,
    "forget-code": forget_code,
    "forget-table": forget_table,
    "save-debrief": save_debrief,
    "save-scores": save_scores,
}


def groups_view(desk: Desk) -> dict[str, Any]:
    """What workbench/groups.html shows."""
    view, classroom = _class_view(desk), desk.work.classroom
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
    return view | {
        "student_links": links,
        "no_links": no_links,
        "is_local": urlsplit(desk.address).hostname in _OWN_MACHINE,
        "by_group": by_group,
        "vacancies": set(classroom.vacancies()),
        "stand_ins": partial(_stand_ins, classroom),
    }


def deals_view(desk: Desk) -> dict[str, Any]:
    """What workbench/deals.html shows."""
    classroom, marks = desk.work.classroom, _marks(desk)
    agenda = classroom.agenda if classroom else None
    if agenda is None:
        with suppress(ClassError):  # It has too many options for a form, but a table can still hold its deals.
            agenda = agenda_of(desk.scenario)
    by_group = {str(score.labels.get(GROUP)): score for score in marks.scores}
    return _class_view(desk) | {"marks": marks, "agenda": agenda, "by_group": by_group, "named": _named}


def debrief_view(desk: Desk) -> dict[str, Any]:
    """What workbench/debrief.html shows."""
    marks = _marks(desk)
    reports = marks.collection.groups if marks.collection else []
    return _class_view(desk) | {
        "debrief": debrief(marks.scores, options=desk.options) if marks.scores else "",
        "unscored": _named([report.number for report in reports if report.deal is None]),
        "marks": marks,
    }


def _class_view(desk: Desk) -> dict[str, Any]:
    scenario, classroom = desk.scenario, desk.work.classroom
    fits = classroom is None or classroom.fits(scenario)
    is_current = classroom is None or (fits and classroom.content_hash == identify(scenario).content)
    return {"scenario": scenario, "classroom": classroom, "fits": fits, "is_current": is_current}


def _stand_ins(classroom: Classroom, group: int, role: str) -> list[Student]:
    """A student who could fill an empty seat, and break up no whole group. Best is one who has the role already."""
    incomplete = {number for number, _ in classroom.vacancies()}
    alone = [student for student in classroom.students if student.group in incomplete - {group}]
    movable = [*classroom.spares(), *alone]
    return sorted(movable, key=lambda student: student.role != role)[:1]


def _named(numbers: list[int]) -> str:
    """Such as "groups 2, 5–9", or nothing."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    words = [f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    noun = "group" if len(numbers) == 1 else "groups"
    return f"{noun} {', '.join(words)}" if numbers else ""


def _classroom(desk: Desk) -> Classroom:
    if desk.work.classroom is None:
        raise Refused("There is no class yet. Paste a roster under Groups.")
    return desk.work.classroom


def _links(desk: Desk) -> dict[str, str]:
    return student_links(_classroom(desk), desk.analysis, desk.address, desk.options)


def _marks(desk: Desk) -> Marks:
    classroom = desk.work.classroom
    if classroom:
        collection = collecting.collect(classroom)
        if not classroom.fits(desk.scenario):
            return Marks(collection=collection)
        scores, problems = collecting.score_class(classroom, collection, desk.analysis)
        return Marks(scores, problems, collection=collection)
    marks = Marks()
    for table in desk.work.tables:
        scored = score_table(desk.scenario, table.content, table.name)
        marks.scores += scored.scores
        marks.problems += [f"{problem.location}: {problem.message}" for problem in scored.problems]
        marks.notes += scored.notes
    return marks


def _handed_in(request: Request, if_empty: str) -> tuple[bytes, str]:
    """The content and name of the one file, or of the pasted text."""
    if len(request.uploads) > 1:
        raise Refused("Give one file at a time.")
    for upload in request.uploads:
        return upload.content(limits.GRID_BYTES), upload.name
    text = request.fields.get("text", "")
    if not text.strip():
        raise Refused(if_empty)
    return text.encode(), "Pasted text"


def _settle(desk: Desk, group: int, deal: Deal, reply: Reply) -> None:
    classroom = _classroom(desk)
    desk.work.classroom = replace(classroom, settled={**classroom.settled, group: deal})
    desk.shown.clear()
    reply.focus = f"group-{group}"
