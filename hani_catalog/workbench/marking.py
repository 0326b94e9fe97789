"""The steps Deals and Debrief: collecting what the groups hand in, and scoring it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from hani_catalog.classroom import collecting
from hani_catalog.classroom.agenda import Deal, agenda_of
from hani_catalog.classroom.entries import read_entries
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.roster import GROUP
from hani_catalog.formats.cells import GridError, read_grids
from hani_catalog.render.debrief import debrief
from hani_catalog.results.in_memory import Scored, rows_as_csv, score_table
from hani_catalog.results.printing import printed
from hani_catalog.results.scoring import Score
from hani_catalog.support.numbers import counted
from hani_catalog.workbench.desk import PASTED, Action, Desk, Handed, Reply, Request, Unclear
from hani_catalog.workbench.encodings import needs_an_encoding
from hani_catalog.workbench.grouping import class_view
from hani_catalog.workbench.opening import Refused

_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z])")
_MOST_LINEUPS = 60


@dataclass
class Marks:
    """The scores so far, and what stands in the way of the rest."""

    scores: list[Score] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    collection: collecting.Collection | None = None


def receive(desk: Desk, request: Request, reply: Reply) -> None:
    """Take anything that has deal codes in it, or tables of deals."""
    add_deals(desk, request.handed(if_empty="Paste the codes or the table in the box first."), reply)


def add_deals(desk: Desk, files: Sequence[Handed], reply: Reply) -> None:
    if desk.work.classroom and not desk.classroom.fits(desk.scenario):
        raise Refused("The roles or options have changed since the links were made. Undo that, or make new links.")
    before = len(_marks(desk).scores)
    desk.work.unused = []
    for handed in files:
        add = _add_to_class if desk.work.classroom else _add_table
        if problems := add(desk, handed, reply):
            _ask_about(desk, handed, problems, is_alone=len(files) == 1)
    if desk.work.unclear:
        reply.focus = "heading"
        return
    after = len(_marks(desk).scores)
    reply.said.insert(0, f"{counted(after, 'result')} so far, {max(after - before, 0)} of them new.")


def _add_to_class(desk: Desk, handed: Handed, reply: Reply) -> list[str]:
    """If nothing in the file can be used, gives the reasons."""
    entries = read_entries(desk.classroom, desk.scenario, handed.content, handed.name, handed.columns)
    if not entries.codes and not entries.deals:
        return entries.problems
    desk.work.classroom = entries.added_to(desk.classroom)
    desk.work.unused += _without_options(entries.problems)
    return []


def _add_table(desk: Desk, handed: Handed, reply: Reply) -> list[str]:
    """If nothing in the file can be used, gives the reasons."""
    tables = desk.work.tables
    if handed in tables:
        reply.said.append("You have added these already.")
        return []
    scored = _scored(desk, handed)
    if not scored.scores:
        return [*_problems_of(scored), "For deal codes, open their class's file first."]
    # A form's export grows as answers come in, so a newer copy must not count them twice.
    for older in list(tables):
        is_same_file = older.name == handed.name != PASTED
        if is_same_file or handed.content.startswith(older.content.rstrip()):
            tables.remove(older)
            reply.said.append(f"This takes the place of the earlier “{older.name}”.")
    tables.append(handed)
    return []


def _ask_about(desk: Desk, handed: Handed, problems: list[str], is_alone: bool) -> None:
    """Ask for the encoding or the columns of a file that gave no deal, where that might help."""
    reasons = _without_options(problems)
    if not is_alone:
        desk.work.unused += reasons
    elif needs_an_encoding(handed.name, handed.content):
        desk.work.unclear = Unclear(handed)
    elif _is_a_table(handed, len(desk.scenario.issues)):
        desk.work.unclear = Unclear(handed, problems=reasons)
    elif desk.work.classroom:
        raise Refused(f"{handed.name} has no deal codes, and is no table of deals.")
    else:
        raise Refused(f"No deal could be read. {' '.join(reasons[:3])}")


def _is_a_table(handed: Handed, n_issues: int) -> bool:
    """Whether it has two rows with room for a deal."""
    try:
        grid = read_grids(handed.content, handed.name)[0]
    except GridError:
        return False
    wide_rows = (row for row in grid.rows.values() if len(row) >= max(n_issues, 2))
    return len(list(islice(wide_rows, 2))) == 2


def _without_options(messages: Iterable[str]) -> list[str]:
    """Messages without their advice on `--column`, which the Workbench asks for in a form."""
    plain = []
    for message in messages:
        sentences = _SENTENCE_END.split(message)
        plain.append(" ".join(sentence for sentence in sentences if "--column" not in sentence))
    return list(filter(None, plain))


def settle(desk: Desk, request: Request, reply: Reply) -> None:
    """Take a deal that the teacher types in. It outranks the group's codes."""
    fields = request.fields
    agenda = agenda_of(desk.scenario)
    issues = agenda.issues
    options = {name: fields[f"issue-{position}"] for position, name in enumerate(issues)}
    is_deal = fields["ending"] == "deal"
    if is_deal and not all(options.values()):
        raise Refused("Choose an option for every issue, or say that there was no deal.")
    if is_deal:
        try:
            desk.scenario.utilities(options)
        except ValueError:
            raise Refused("In this exercise, these options cannot go together.") from None
    deal = Deal(options if is_deal else None, float(fields["elapsed"]) if fields.get("elapsed") else None)
    if desk.work.classroom:
        _settle(desk, request.number("group"), deal, reply)
        return
    label = fields["label"].strip() or str(len(_marks(desk).scores) + 1)
    row = {GROUP: label, **(deal.options or dict.fromkeys(issues, "no deal"))}
    if agenda.clock:
        row[agenda.clock] = fields["elapsed"]
    if desk.scenario.seating.is_pool:
        row |= dict.fromkeys(_lineups(desk)[request.number("lineup")], label)
    name = f"Group {label}"
    desk.work.tables = [table for table in desk.work.tables if table.name != name]
    desk.work.tables.append(Handed(name, rows_as_csv([row])))
    reply.said.append(f"Recorded the result of group {label}.")
    reply.focus = "group-label"


def believe(desk: Desk, request: Request, reply: Reply) -> None:
    """Settle a disagreement with one role's deal."""
    number = request.number("group")
    [report] = [each for each in collecting.collect(desk.classroom).groups if each.number == number]
    _settle(desk, number, report.by_role[request.fields["role"]], reply)


def unsettle(desk: Desk, request: Request, reply: Reply) -> None:
    classroom, number = desk.classroom, request.number("group")
    settled = {group: deal for group, deal in classroom.settled.items() if group != number}
    desk.work.classroom = replace(classroom, settled=settled)
    desk.shown.clear()
    reply.focus = f"group-{number}"


def forget_code(desk: Desk, request: Request, reply: Reply) -> None:
    classroom = desk.classroom
    kept = [line for line in classroom.received.splitlines() if line != request.fields["code"]]
    desk.work.classroom = replace(classroom, received="\n".join(kept))
    reply.focus = "heading"


def forget_unused(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.unused = []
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
    "receive": receive,
    "settle": settle,
    "believe": believe,
    "unsettle": unsettle,
    "forget-code": forget_code,
    "forget-unused": forget_unused,
    "forget-table": forget_table,
    "save-debrief": save_debrief,
    "save-scores": save_scores,
}


def deals_view(desk: Desk) -> dict[str, Any]:
    """What workbench/deals.html shows."""
    classroom, marks = desk.work.classroom, _marks(desk)
    agenda = classroom.agenda if classroom else None
    if agenda is None:
        with suppress(ClassError):  # It has too many options for a form, but a table can still hold its deals.
            agenda = agenda_of(desk.scenario)
    by_group = {str(score.labels.get(GROUP)): score for score in marks.scores}
    return class_view(desk) | {
        "marks": marks,
        "agenda": agenda,
        "by_group": by_group,
        "named": _named,
        "lineups": _lineups(desk),
    }


def debrief_view(desk: Desk) -> dict[str, Any]:
    """What workbench/debrief.html shows."""
    marks = _marks(desk)
    reports = marks.collection.groups if marks.collection else []
    return class_view(desk) | {
        "debrief": debrief(marks.scores, options=desk.options) if marks.scores else "",
        "unscored": _named([report.number for report in reports if report.deal is None]),
        "marks": marks,
    }


def _lineups(desk: Desk) -> list[list[str]]:
    """The groups of roles that may meet."""
    scenario = desk.scenario
    groups = islice(scenario.seating.groups(), _MOST_LINEUPS)
    return [[scenario.parties[position].name for position in group] for group in groups]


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
        scored = _scored(desk, table)
        marks.scores += scored.scores
        marks.problems += _without_options(_problems_of(scored))
        marks.notes += _without_options(scored.notes)
    return marks


def _scored(desk: Desk, table: Handed) -> Scored:
    return score_table(desk.scenario, table.content, table.name, table.columns)


def _problems_of(scored: Scored) -> list[str]:
    return [f"{problem.location}: {problem.message}" for problem in scored.problems]


def _settle(desk: Desk, group: int, deal: Deal, reply: Reply) -> None:
    classroom = desk.classroom
    desk.work.classroom = replace(classroom, settled={**classroom.settled, group: deal})
    desk.shown.clear()
    reply.focus = f"group-{group}"
