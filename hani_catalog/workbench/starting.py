"""The first step: opening files, showing how they were read, and taking the user's answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from hani_catalog.classroom import class_file
from hani_catalog.diagnostics.limits import Limit
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.diagnostics.rules.files import Encoding
from hani_catalog.formats.cells import Grid
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.formats.cells.reading import Answer, Question, Reading
from hani_catalog.support.names import listing
from hani_catalog.workbench import opening
from hani_catalog.workbench.desk import START, Action, Desk, Reply, Request, Work
from hani_catalog.workbench.draft import blank_draft, draft_of
from hani_catalog.workbench.encodings import previews
from hani_catalog.workbench.opening import Opened, Opening, Refused, Said, Upload
from hani_catalog.workbench.writing import TABLE, has_new_points

_FIRST_SENTENCE = re.compile(r"((?:\B'.*?'\B|[^.])*+\.) ")
_MOST_ROWS = 300
_MOST_COLUMNS = 40
_MOST_PROBLEMS = 50
_CHOICES = {
    "row": (Answer.OPTION, Answer.NO_DEAL, Answer.PASSED_OVER),
    "column": (Answer.PARTY, Answer.PASSED_OVER),
    "sheet": (Answer.PASSED_OVER,),
}

_Place = tuple[str, int | None, int | None]
"""A sheet, a row and a column."""


@dataclass(frozen=True)
class ShownSheet:
    """The part of a sheet that the page has room for."""

    grid: Grid
    rows: list[int]
    columns: list[int]
    is_cut: bool


def open_files(desk: Desk, request: Request, reply: Reply) -> None:
    """Open a table, a zip, a folder or a saved class. The draft stays until what was opened is accepted."""
    if not request.uploads:
        raise Refused("That folder has no files in it.")
    if is_class_file(request.uploads):
        found = Opening({}, saved_class=_class_content(request.uploads[0]), next_step="groups")
        found.files = class_file.decode(found.saved_class)[1]
        if not found.files:
            raise Refused("This class file does not hold its exercise. Score it with `hani-catalog score --class`.")
    else:
        found = opening.gather(request.uploads)
        found.from_catalogue = request.fields.get("scenario", "")
        found.next_step = "deals" if request.fields.get("step") == "deals" else "points"
    _begin(desk, found, reply)


def paste_cells(desk: Desk, request: Request, reply: Reply) -> None:
    if not request.fields["text"].strip():
        raise Refused("Copy the cells in your spreadsheet, headings and all, and paste them in the box.")
    content = request.fields["text"].encode()
    _begin(desk, opening.gather([Upload("My exercise.csv", len(content), lambda: content)]), reply)


def start_blank(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work = Work("points", draft=blank_draft())
    reply.focus = "heading"


def choose(desk: Desk, request: Request, reply: Reply) -> None:
    """Choose one of several scenarios, or a table's encoding."""
    found = _opening(desk)
    found.chosen = request.fields.get("id", found.chosen)
    found.encoding = request.fields.get("encoding", found.encoding)
    _begin(desk, found, reply)


def answer(desk: Desk, request: Request, reply: Reply) -> None:
    """Say what a row, a column or a sheet is, or retype a cell."""
    fields = request.fields
    said = Said(fields["sheet"], request.number("row"), request.number("column"), fields["text"])
    for each in [said, *_same_row_of_other_roles(said, desk.opened.reading or Reading())]:
        _opening(desk).say(each)
    desk.shown.clear()
    reply.focus = "verdict"


def pass_over_rows(desk: Desk, request: Request, reply: Reply) -> None:
    """Answer every open question about a row at once."""
    for sheet, row in _doubted_rows(desk.opened.reading or Reading()):
        _opening(desk).say(Said(sheet, row, 0, Answer.PASSED_OVER.value))
    desk.shown.clear()
    reply.focus = "verdict"


def accept(desk: Desk, request: Request, reply: Reply) -> None:
    """Make what was opened the draft."""
    found, opened = _opening(desk), desk.opened
    if not (opened.examined and opened.examined.scenario and opened.folder):
        raise Refused("Settle the errors first.")
    draft = draft_of(opened.examined.scenario, opened.examined.settings, opened.folder, opened.reading is not None)
    draft.from_catalogue = found.from_catalogue
    if draft.folder == opening.UNNAMED:
        draft.folder = ""
    classroom = class_file.decode(found.saved_class)[0] if found.saved_class else None
    desk.work = Work(found.next_step, draft=draft, classroom=classroom)
    if found.left_out:
        reply.said.append(f"Left out, as no part of a scenario: {listing(found.left_out)}.")
    reply.focus = "heading"


def cancel(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.opening = None
    desk.work.step = "points" if desk.work.draft else START
    reply.focus = "heading"


ACTIONS: dict[str, Action] = {
    "open": open_files,
    "paste-cells": paste_cells,
    "start-blank": start_blank,
    "choose": choose,
    "answer": answer,
    "pass-over-rows": pass_over_rows,
    "accept": accept,
    "cancel": cancel,
}


def is_class_file(uploads: Sequence[Upload]) -> bool:
    """Whether one file was dropped, and it is JSON. A scenario in JSON has several files."""
    return len(uploads) == 1 and "/" not in uploads[0].path and uploads[0].name.lower().endswith(".json")


def reading_view(desk: Desk) -> dict[str, Any]:
    """What workbench/reading.html shows."""
    found, opened = _opening(desk), desk.opened
    only_confirms = found.was_checked and opened.examined is not None
    reading = opened.reading or Reading()
    problems = sorted(opened.problems, key=lambda problem: list(Severity).index(problem.severity))
    if only_confirms:
        reading, problems = Reading(), []
    at_cells: dict[_Place, Problem] = {}
    for problem in problems:
        if problem.location.cell:
            at_cells.setdefault(_place(problem), problem)
    numbers: dict[_Place, int] = {}
    for number, problem in enumerate(problems[:_MOST_PROBLEMS], 1):
        if problem.location.cell:
            numbers.setdefault(_place(problem), number)
    questions: dict[_Place, list[Question]] = {}
    for question in reading.questions:
        questions.setdefault((question.cell.sheet, question.cell.row, question.cell.column), []).append(question)
    parties = [reading.party(cell) for grid in reading.grids for cell in grid.cells()]
    return {
        "opening": found,
        "only_confirms": only_confirms,
        "opened": opened,
        "source": opening.lone_table(found) or (opened.folder.id if opened.folder else ""),
        "is_lone_table": bool(opening.lone_table(found)),
        "reading": reading,
        "doubted_rows": _doubted_rows(reading),
        "problems": [(problem, _place(problem)) for problem in problems[:_MOST_PROBLEMS]],
        "at_cells": at_cells,
        "numbers": numbers,
        "questions": questions,
        "sheets": [_shown(grid) for grid in reading.grids],
        "parties": list(dict.fromkeys(filter(None, parties))),
        "previews": previews(_undecoded(opened)),
        "choices": _CHOICES,
        "letters": column_letters,
        "fault_and_advice": _fault_and_advice,
    }


def _begin(desk: Desk, found: Opening, reply: Reply) -> None:
    """Show what was read. Go straight on if it needs no review and replaces no draft."""
    desk.work.opening = found
    desk.shown.clear()
    reply.focus = "heading"
    opened = desk.opened
    draft = desk.work.draft
    is_second_visit = draft and found.from_catalogue and found.from_catalogue == draft.from_catalogue
    if draft and is_second_visit and not has_new_points(draft):
        desk.work.opening, desk.work.step = None, found.next_step
        return
    if draft or opened.examined is None:
        return
    if found.was_checked or not (opened.needs_a_look or opening.lone_table(found)):
        accept(desk, Request({}), reply)


def _opening(desk: Desk) -> Opening:
    if desk.work.opening is None:
        raise Refused("No file is being opened.")
    return desk.work.opening


def _same_row_of_other_roles(said: Said, reading: Reading) -> list[Said]:
    """Where each role has a sheet, an answer about one row also settles the same question on the other sheets."""
    if said.column:
        return []
    asked = [question.cell for question in reading.questions if question.about == "row"]
    answered = [cell.text for cell in asked if (cell.sheet, cell.row) == (said.sheet, said.row)]
    same = [cell for cell in asked if cell.sheet != said.sheet and cell.text in answered]
    return [Said(cell.sheet, cell.row, 0, said.text) for cell in same]


def _doubted_rows(reading: Reading) -> list[tuple[str, int]]:
    """The sheet and number of each row in question that could be left out."""
    rows = []
    for question in reading.questions:
        if question.about == "row" and Answer.PASSED_OVER in question.choices:
            rows.append((question.cell.sheet, question.cell.row))
    return list(dict.fromkeys(rows))


def _class_content(upload: Upload) -> bytes:
    return upload.content(Limit("bytes in a class file", class_file.MOST_BYTES), "Choose the file that was saved.")


def _undecoded(opened: Opened) -> bytes:
    """The content of a table that could not be read because it is not Unicode, or nothing."""
    if not (opened.folder and opened.reading) or opened.reading.grids:
        return b""
    has_fault = any(problem.rule == Encoding.name for problem in opened.problems)
    content = opened.folder.files.get(TABLE)
    return content if has_fault and isinstance(content, bytes) else b""


def _fault_and_advice(message: str) -> tuple[str, str]:
    """A message's first sentence says what is wrong. The rest says how to mend the file."""
    parts = _FIRST_SENTENCE.match(message)
    return (parts[1], message[parts.end() :]) if parts else (message, "")


def _place(problem: Problem) -> _Place:
    where = problem.location
    return (where.cell or "").rpartition("!")[0], where.line, where.column


def _shown(grid: Grid) -> ShownSheet:
    rows = list(islice(grid.rows, _MOST_ROWS + 1))
    columns = sorted({column for row in rows for column in grid.rows[row]})
    is_cut = len(rows) > _MOST_ROWS or len(columns) > _MOST_COLUMNS
    return ShownSheet(grid, rows[:_MOST_ROWS], columns[:_MOST_COLUMNS], is_cut)
