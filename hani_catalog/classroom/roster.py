"""Reading a roster: names pasted one to a line, or a table from a spreadsheet or a learning platform."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import MOST_GROUPS, Student
from hani_catalog.formats.cells import Grid, GridError, read_grids
from hani_catalog.formats.points.guarding import name_in
from hani_catalog.support.names import fold, listing, quote
from hani_catalog.support.numbers import counted

MOST_STUDENTS = 2_000
LONGEST_NAME = 200
NAME, GROUP, ROLE, LINK = OWN_COLUMNS = ("Name", "Group", "Role", "Link")
"""The columns of assignments.csv. That file, edited, is a roster too."""

_HEADINGS = {
    "full": "name, names, full name, student, students, student name, participant, participants, display name, "
    "nombre completo, nombre y apellidos, apellidos y nombre, alumno, alumnos, estudiante, nom complet, étudiant, "
    "élève, teilnehmer, vollständiger name, 氏名, 名前, 姓名",
    "given": "first name, first, given name, forename, preferred name, nombre, prénom, vorname, 名",
    "family": "last name, last, family name, surname, apellido, apellidos, nom, nom de famille, nachname, 姓",
}
_NAME_PARTS = {fold(heading): part for part, headings in _HEADINGS.items() for heading in headings.split(",")}
_PLATFORM_ROWS = ("pointspossible", "studenttest", "teststudent")
"""Rows that Canvas adds to every export."""
_MOST_TITLE_ROWS = 10
_LIST_MARK = re.compile(r"(?:\d{1,4}[.)]|[-•*])\s+")
_ADDRESS = re.compile(r"[<(]?([^\s<>(),;]+@[^\s<>(),;]+)[>)]?")
_GROUP_NUMBER = re.compile(r"\D*(\d{1,9})")

Row = dict[int, str]
"""A row's texts, by column."""


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    notes: list[str]
    """What was read and what was passed over, to show to the teacher."""


def read_roster(content: bytes, name: str = "roster.txt") -> Roster:
    """The students in some text or a workbook. Raises `ClassError` if it is unclear where their names are."""
    try:
        first, *others = read_grids(content, name)
    except GridError as error:
        raise ClassError(f"The roster cannot be read. {error}") from None
    notes = [f"Passed over the sheet {quote(grid.sheet)}." for grid in others]
    rows = _rows(first, notes)
    if len(rows) > MOST_STUDENTS + _MOST_TITLE_ROWS:
        raise ClassError(f"A class may have {MOST_STUDENTS:,} students, and the roster has {len(rows):,} rows.")

    heading_row = _heading_row(rows)
    if heading_row is None:
        students = _from_list(rows)
    elif list(rows[heading_row]) == [1] and first.separator:
        # Under a single heading, a comma is part of the name.
        students = [_from_line(list(row.values()), number) for number, row in rows.items() if number > heading_row]
    else:
        students = _from_table(rows, heading_row, notes)
    if not 0 < len(students) <= MOST_STUDENTS:
        raise ClassError(f"A class has 1 to {MOST_STUDENTS:,} students, and the roster has {len(students):,}.")
    for student in students:
        if len(student.name) > LONGEST_NAME:
            raise ClassError(f"{quote(student.name)} is too long for a name. Put each name on a line of its own.")

    students = _told_apart(students, notes)
    summary = f"Read {counted(len(students), 'student')}, from {quote(students[0].name)} to {quote(students[-1].name)}."
    return Roster(tuple(students), [summary, *notes])


def _rows(grid: Grid, notes: list[str]) -> dict[int, Row]:
    rows = {}
    for number, cells in grid.rows.items():
        if number in grid.hidden_rows:
            notes.append(f"Passed over row {number}, which is hidden.")
            continue
        for cell in cells.values():
            if cell.fault:
                raise ClassError(f"Cell {cell.address} of the roster {cell.fault}")
        rows[number] = {column: " ".join(name_in(cell).split()) for column, cell in cells.items()}
    return rows


def _heading_row(rows: dict[int, Row]) -> int | None:
    for number in list(rows)[:_MOST_TITLE_ROWS]:
        if any(fold(text) in _NAME_PARTS for text in rows[number].values()):
            return number
    return None


def _from_table(rows: dict[int, Row], heading_row: int, notes: list[str]) -> list[Student]:
    headings = rows[heading_row]
    name_columns = _name_columns(headings)
    notes.append(f"Took the names from {listing([quote(headings[column]) for column in name_columns])}.")
    own = {fold(heading): column for column, heading in headings.items()}
    # A platform's `Role` says "Student", and its `Group` may be a seminar's. Only the two together are seats.
    has_seats = fold(GROUP) in own and fold(ROLE) in own
    if has_seats:
        notes.append("Took the seats from the columns 'Group' and 'Role', where they are filled.")
    kept = _kept_headings(headings, name_columns, has_seats)

    students = []
    for number, row in rows.items():
        if number <= heading_row or row == headings:
            continue
        name = " ".join(row[column] for column in name_columns if column in row)
        if not name or fold(name) in _PLATFORM_ROWS:
            notes.append(f"Passed over row {number}, which names no student.")
            continue
        student = Student(name, {heading: row[column] for column, heading in kept.items() if column in row})
        if has_seats and own[fold(GROUP)] in row:
            typed = row[own[fold(GROUP)]]
            group = group_number(typed)
            if group is None:
                raise ClassError(f"Row {number} of the roster has the group {quote(typed)}. Number the groups from 1.")
            student = replace(student, group=group, role=row.get(own[fold(ROLE)]))
        students.append(student)
    return students


def _name_columns(headings: Row) -> list[int]:
    """The column of full names, or else those of given and family names."""
    first_of: dict[str, int] = {}
    for column, heading in headings.items():
        first_of.setdefault(_NAME_PARTS.get(fold(heading), ""), column)
    given, family, full = first_of.get("given"), first_of.get("family"), first_of.get("full")
    if full and given and not family:  # As in German, where `Name` beside `Vorname` is the family name.
        return [given, full]
    if full:
        return [full]
    # In the roster's order, which for Japanese and Chinese puts the family name first.
    return sorted(column for column in (given, family) if column)


def _kept_headings(headings: Row, name_columns: list[int], has_seats: bool) -> Row:
    """The columns to pass on to a mail merge, under headings that differ from ours and from each other."""
    kept = {}
    taken = {fold(heading) for heading in OWN_COLUMNS}
    for column, heading in headings.items():
        is_ours = has_seats and fold(heading) in (fold(GROUP), fold(ROLE), fold(LINK))
        if is_ours or name_columns == [column]:
            continue
        kept[column] = f"{heading} (column {column})" if fold(heading) in taken else heading
        taken.add(fold(heading))
    return kept


def group_number(text: str) -> int | None:
    """The number in `7` or `Group 7`, if a group may have it."""
    found = _GROUP_NUMBER.fullmatch(text)
    if found and 1 <= int(found[1]) <= MOST_GROUPS:
        return int(found[1])
    return None


def _from_list(rows: dict[int, Row]) -> list[Student]:
    """A roster without headings. Each line is one student, unless there is only one line."""
    lines = {number: list(row.values()) for number, row in rows.items()}
    if len(lines) == 1:
        [(number, texts)] = lines.items()
        return [_from_line([text], number) for text in texts]

    first, *rest = lines.values()
    if len(first) > 1 and not _has_data(first) and all(map(_has_data, rest)):
        raise ClassError(f"None of the roster's headings is for names: {listing(first)}. Call that column 'Name'.")
    return [_from_line(texts, number) for number, texts in lines.items()]


def _has_data(texts: list[str]) -> bool:
    return any("@" in text or text.isdigit() for text in texts)


def _from_line(texts: list[str], row: int) -> Student:
    """A line such as `3. Ann Lee <ann@example.org>`, or `Lee, Ann`."""
    details = {}
    words = []
    for text in texts:
        if address := _ADDRESS.search(text):
            details["Email"] = address[1]
            text = text.replace(address[0], "").strip()
        if mark := _LIST_MARK.match(text):
            text = text[mark.end() :]
        if text.isdigit():
            details["Number"] = text
        elif text:
            words.append(text)
    if len(words) > 2:
        raise ClassError(
            f"Line {row} of the roster has several parts: {listing([quote(word) for word in words])}. "
            "Put each name on a line of its own, or add headings and call the column of names 'Name'."
        )
    return Student(", ".join(words) or details.get("Email") or details.get("Number", ""), details)


def _told_apart(students: list[Student], notes: list[str]) -> list[Student]:
    """Number the students who share a name, since results go by name."""
    taken = {student.name.casefold() for student in students}
    seen: Counter[str] = Counter()
    distinct = []
    for student in students:
        seen[student.name.casefold()] += 1
        count = seen[student.name.casefold()]
        if count > 1:
            while f"{student.name} ({count})".casefold() in taken:
                count += 1
            name = f"{student.name} ({count})"
            taken.add(name.casefold())
            notes.append(f"{quote(student.name)} is listed again, as {quote(name)}. Remove it if that is one person.")
            student = replace(student, name=name)
        distinct.append(student)
    return distinct
