"""Asking about a roster or a table of deals: which encoding it has, or which column is which."""

from itertools import islice
from typing import Any

from hani_catalog.formats.cells import read_grids
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.workbench import grouping, marking
from hani_catalog.workbench.desk import Action, Desk, Handed, Reply, Request, Unclear
from hani_catalog.workbench.encodings import previews
from hani_catalog.workbench.opening import Refused

_MOST_TITLE_ROWS = 10
_MOST_COLUMNS = 100
_OTHER_USES = {"group": "The group’s number", "deal": "Whether there was a deal"}


def use_encoding(desk: Desk, request: Request, reply: Reply) -> None:
    unclear = _taken(desk)
    text = unclear.file.content.decode(request.fields["encoding"])
    handed = Handed(unclear.file.name, text.encode())
    if unclear.is_roster:
        grouping.seat_students(desk, handed, reply)
    else:
        marking.add_deals(desk, [handed], reply)
    reply.focus = "heading"


def use_columns(desk: Desk, request: Request, reply: Reply) -> None:
    handed = _taken(desk).file
    handed.columns = {}
    for position, use in enumerate(_uses(desk)):
        if heading := request.fields.get(f"use-{position}"):
            handed.columns[use] = heading
    marking.add_deals(desk, [handed], reply)
    reply.focus = "heading"


def leave_out(desk: Desk, request: Request, reply: Reply) -> None:
    _taken(desk)
    reply.focus = "heading"


ACTIONS: dict[str, Action] = {"use-encoding": use_encoding, "use-columns": use_columns, "leave-out": leave_out}


def unclear_view(desk: Desk) -> dict[str, Any]:
    """What workbench/unclear.html shows."""
    unclear = desk.work.unclear
    assert unclear
    if not unclear.problems:
        return {"unclear": unclear, "previews": previews(unclear.file.content)}
    return {
        "unclear": unclear,
        "previews": [],
        "uses": _uses(desk),
        "optional": _OTHER_USES,
        "columns": _columns(unclear.file),
    }


def _taken(desk: Desk) -> Unclear:
    unclear, desk.work.unclear = desk.work.unclear, None
    if unclear is None:
        raise Refused("No file is waiting for an answer.")
    return unclear


def _uses(desk: Desk) -> dict[str, str]:
    """What a column can be for, and the words for that."""
    return {issue.name: issue.name for issue in desk.scenario.issues} | _OTHER_USES


def _columns(handed: Handed) -> dict[str, str]:
    """Words for each column, by what `score_table` knows it as: its heading or, if that is repeated, its letter."""
    grid = read_grids(handed.content, handed.name)[0]
    top = max(islice(grid.rows, _MOST_TITLE_ROWS), key=lambda row: len(grid.own_cells(row)))
    cells = grid.own_cells(top)[:_MOST_COLUMNS]
    headings = [cell.text for cell in cells]
    columns = {}
    for cell in cells:
        letters = column_letters(cell.column)
        key = cell.text if headings.count(cell.text) == 1 else letters
        columns[key] = f"{letters}: {cell.text}"
    return columns
