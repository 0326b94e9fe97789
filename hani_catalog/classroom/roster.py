"""Reading a roster: names pasted one to a line, or a table from a spreadsheet or a learning platform."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import median

from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import MOST_GROUPS, Student
from hani_catalog.formats.cells import Grid, GridError, read_grids
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.formats.points.guarding import name_in
from hani_catalog.model import Scenario
from hani_catalog.results.tables import words
from hani_catalog.support.names import as_seen, fold, listing, match, quote
from hani_catalog.support.numbers import counted

MOST_STUDENTS = 2_000
LONGEST_NAME = 200
NAME, GROUP, ROLE, LINK = OWN_COLUMNS = ("Name", "Group", "Role", "Link")
"""The columns of assignments.csv. That file, edited, is a roster too."""

_HEADINGS = {
    "full": "name, names, full name, student, students, student name, student names, participant, participants, "
    "display name, sortable name, your name, what is your name, name (original name), learner, pupil, attendee, "
    "last name first name, first name last name, last first, surname forename, nombre completo, nombre y apellidos, "
    "apellidos y nombre, alumno, alumnos, estudiante, nom complet, nom prénom, nom et prénom, étudiant, élève, "
    "teilnehmer, vollständiger name, name vorname, 氏名, 名前, 姓名",
    "given": "first name, first, given name, given names, forename, preferred name, nombre, prénom, vorname, 名",
    "family": "last name, last, family name, surname, apellido, apellidos, nom, nom de famille, nachname, 姓",
}
_FOLDED_HEADINGS = {part: set(map(fold, headings.split(","))) for part, headings in _HEADINGS.items()}
_PLATFORM_ROWS = ("pointspossible", "studenttest", "teststudent")
"""Rows that Canvas adds to every export."""
_MOST_TITLE_ROWS = 10
_MOST_DOUBTS = 5
_DECORATION = re.compile(r"(?:```|~~~)\w*|[-=_*+|:.`'\"–— ]*")
"""A Markdown code fence, or a rule."""
_CAPTION = re.compile(
    r"#+ .*|.*[:：]|(?:total|count)(?: \w+)?[ :=]+\d+(?: \w+)?|\(?\d+ (?:students|participants|names|people)\b.*",
    re.IGNORECASE,
)
"""A line above or below some names, such as "Section B:" or "Total: 41"."""
_UNLIKE_A_NAME = re.compile(r"[\d:?!/=]|(?:\S+ ){6}")
_LIST_MARK = re.compile(r"(?:\d{1,4}[.)]|[-•*])\s+|\d{1,4}[.)](?=[^\W\d])")
_ADDRESS = re.compile(r"[<(]?(?<![^\s<>(),;])(?:mailto:)?([^\s<>(),;]+@[^\s<>(),;]+)[>)]?")
_RECIPIENT = re.compile(rb'(?:\xef\xbb\xbf)?\s*+"?([^<>"\t\r\n]{0,200})"? ?(<[^<>\s]{3,200}>)[\s,;]*+')
_GROUP_NUMBER = re.compile(r"\D*(\d{1,9})")

Row = dict[int, str]
"""A row's texts, by column."""


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    notes: list[str]
    """What was read and what was passed over, to show to the teacher."""


def read_roster(content: bytes, name: str, scenario: Scenario) -> Roster:
    """The students in some text or a workbook. Raises `ClassError` if it is unclear where their names are."""
    try:
        first, *others = read_grids(_one_recipient_to_a_line(content), name)
    except GridError as error:
        raise ClassError(f"The roster cannot be read. {error}") from None
    notes = [f"Passed over the sheet {quote(grid.sheet)}." for grid in others]
    if len(first.rows) > 2 * MOST_STUDENTS:
        raise ClassError(f"A class may have {MOST_STUDENTS:,} students, and the roster has {len(first.rows):,} rows.")
    rows = _rows(first, notes)

    heading_row = _heading_row(rows)
    if heading_row is None:
        students = _from_list(rows, first.separator, notes)
    elif list(rows[heading_row]) == [1] and first.separator:
        # Under a single heading, a comma is part of the name.
        below = {number: row for number, row in rows.items() if number > heading_row}
        students = [_from_line(row.values(), number, first.separator) for number, row in below.items()]
    else:
        students = _from_table(rows, heading_row, scenario, notes)
    if not 0 < len(students) <= MOST_STUDENTS:
        raise ClassError(f"A class has 1 to {MOST_STUDENTS:,} students, and the roster has {len(students):,}.")
    for student in students:
        if len(student.name) > LONGEST_NAME:
            raise ClassError(f"{quote(student.name)} is too long for a name. Put each name on a line of its own.")

    for doubted in _unlike_the_others([student.name for student in students]):
        notes.append(f"{quote(doubted)} does not look like the other names. Remove it if it is no student.")
    students = _told_apart(students, notes)
    summary = f"Read {counted(len(students), 'student')}, from {quote(students[0].name)} to {quote(students[-1].name)}."
    return Roster(tuple(students), [summary, *notes])


def group_number(text: str) -> int | None:
    """The number in `7` or `Group 7`, if a group may have it."""
    found = _GROUP_NUMBER.fullmatch(text)
    if found and 1 <= int(found[1]) <= MOST_GROUPS:
        return int(found[1])
    return None


def _one_recipient_to_a_line(content: bytes) -> bytes:
    """An email's To line, such as `"Lee, Ann" <ann@example.org>, Bo <bo@example.org>`, as rows. Anything else stays."""
    rows = []
    position = 0
    while found := _RECIPIENT.match(content, position):
        rows.append(b'"%s"\t%s' % (found[1].strip(), found[2]))
        position = found.end()
    is_one_to_a_line = len(rows) <= len(content.strip().splitlines()) and b'"' not in content
    if position < len(content) or is_one_to_a_line:
        return content
    return b"\n".join(rows)


def _rows(grid: Grid, notes: list[str]) -> dict[int, Row]:
    """The rows that may hold a heading or a student."""
    rows = {}
    for number, cells in grid.rows.items():
        if number in grid.hidden_rows:
            notes.append(f"Passed over row {number}, which is hidden.")
            continue
        for cell in cells.values():
            if cell.fault:
                raise ClassError(f"Cell {cell.address} of the roster {cell.fault}")
        texts = {column: " ".join(as_seen(name_in(cell)).split()) for column, cell in cells.items()}
        row = {column: text for column, text in texts.items() if text}
        line = " ".join(dict.fromkeys(row.values()))
        is_short = len(line) <= LONGEST_NAME
        if is_short and _DECORATION.fullmatch(line):
            continue
        if line.startswith("|") and line.endswith("|"):  # A row of a Markdown table.
            row = _markdown_cells(", ".join(row.values()))
        elif is_short and _CAPTION.fullmatch(line) and not _has_name_heading(row):
            notes.append(f"Passed over row {number}, {quote(line)}.")
            continue
        rows[number] = row
    return rows


def _markdown_cells(line: str) -> Row:
    texts = [text.strip() for text in line.split("|")]
    return {column: text for column, text in enumerate(texts) if text}


def _name_part(heading: str) -> str:
    """`full`, `given` or `family` for a heading of names, and otherwise nothing."""
    folded = fold(heading)
    for part, headings in _FOLDED_HEADINGS.items():
        if folded in headings:
            return part
    return ""


def _has_name_heading(row: Row) -> bool:
    return any(map(_name_part, row.values()))


def _heading_row(rows: dict[int, Row]) -> int | None:
    for number in list(rows)[:_MOST_TITLE_ROWS]:
        if _has_name_heading(rows[number]):
            return number
    return None


def _from_table(rows: dict[int, Row], heading_row: int, scenario: Scenario, notes: list[str]) -> list[Student]:
    headings = rows[heading_row]
    name_columns = _name_columns(headings)
    notes.append(f"Took the names from {listing([quote(headings[column]) for column in name_columns])}.")

    named: list[tuple[str, Row]] = []
    for number, row in rows.items():
        if number <= heading_row or row == headings:
            continue
        name = " ".join(row[column] for column in name_columns if column in row)
        if name and fold(name) not in _PLATFORM_ROWS:
            named.append((name, row))
        else:
            notes.append(f"Passed over row {number}, which names no student.")

    seats = _seat_columns(headings, [row for _, row in named], scenario, notes)
    unheaded = sorted({column for _, row in named for column in row} - headings.keys())
    kept = _kept_headings(headings | {each: f"Column {column_letters(each)}" for each in unheaded}, name_columns, seats)
    students = []
    for name, row in named:
        details = {heading: row[column] for column, heading in kept.items() if column in row}
        if row.get(seats.group) in seats.numbers:
            students.append(Student(name, details, seats.numbers[row[seats.group]], row.get(seats.role)))
        else:
            students.append(Student(name, details))
    return students


def _name_columns(headings: Row) -> list[int]:
    """The column of full names, or else those of given and family names."""
    first_of: dict[str, int] = {}
    for column, heading in headings.items():
        first_of.setdefault(_name_part(heading), column)
    given, family, full = first_of.get("given"), first_of.get("family"), first_of.get("full")
    if full and given and not family:
        is_nickname = fold(headings[given]) == "preferredname"
        return [full] if is_nickname else [given, full]  # In German, `Name` beside `Vorname` is the family name.
    if full:
        return [full]
    # In the roster's order, which for Japanese and Chinese puts the family name first.
    return sorted(column for column in (given, family) if column)


@dataclass(frozen=True)
class _SeatColumns:
    """The columns in which the teacher has given groups and roles. One that is missing is 0."""

    group: int
    role: int
    numbers: dict[str, int]
    """Each group's number, by what the roster calls it."""


def _seat_columns(headings: Row, rows: list[Row], scenario: Scenario, notes: list[str]) -> _SeatColumns:
    """A platform's `Role` says "Student", and its `Group` may be a seminar, so the cells must fit the scenario."""
    roles = [party.name for party in scenario.parties]
    group_column = role_column = 0
    for column, heading in reversed(headings.items()):
        texts = [row[column] for row in rows if column in row]
        if words.GROUP.are_subject_of(heading) and any(map(_names_a_group, texts)):
            group_column = column
        elif words.ROLE.are_subject_of(heading) and any(match(text, roles) for text in set(texts)):
            role_column = column

    sizes = Counter(row[group_column] for row in rows if _names_a_group(row.get(group_column, "")))
    seats = scenario.seating.size
    if not group_column:
        if role_column:
            notes.append(f"Did not follow {quote(headings[role_column])}: that needs a column '{GROUP}' too.")
        return _SeatColumns(0, 0, {})
    if not role_column and not seats <= median(sizes.values()) <= max(sizes.values()) <= 2 * seats:
        notes.append(f"Did not follow {quote(headings[group_column])}, whose groups are not of about {seats} students.")
        return _SeatColumns(0, 0, {})

    followed = [quote(headings[column]) for column in (group_column, role_column) if column]
    notes.append(f"Took the seats from {listing(followed)}, where filled.")
    return _SeatColumns(group_column, role_column, _numbered(list(sizes), notes))


def _names_a_group(text: str) -> bool:
    """People write a dash or "n/a" for a student who has none yet."""
    return bool(text.strip(words.DASHES)) and text.lstrip("#").casefold() != "n/a"


def _numbered(groups: list[str], notes: list[str]) -> dict[str, int]:
    """Groups keep their own numbers. If any has a name instead, all are numbered in the roster's order."""
    numbers = {}
    for group in groups:
        if number := group_number(group):
            numbers[group] = number
    spellings = {fold(re.sub(r"\d", "", group)) for group in groups} - {""}
    if len(numbers) == len(groups) and len(spellings) <= 1:  # "A1" and "B1" are two groups.
        return numbers
    in_order: dict[str, int] = {}
    for group in groups:
        numbers[group] = in_order.setdefault(group.casefold(), len(in_order) + 1)
    notes.append(f"Numbered the groups in the roster's order, so {quote(groups[0])} is group 1.")
    return numbers


def _kept_headings(headings: Row, name_columns: list[int], seats: _SeatColumns) -> Row:
    """The columns to pass on to a mail merge, under headings that differ from ours and from each other."""
    kept = {}
    taken = {fold(heading) for heading in OWN_COLUMNS}
    for column, heading in headings.items():
        is_old_link = seats.group and fold(heading) == fold(LINK)
        if is_old_link or column in (seats.group, seats.role) or name_columns == [column]:
            continue
        kept[column] = f"{heading} (column {column})" if fold(heading) in taken else heading
        taken.add(fold(heading))
    return kept


def _from_list(rows: dict[int, Row], separator: str, notes: list[str]) -> list[Student]:
    """A roster without headings. Each line is one student, unless there is only one line."""
    lines = {number: list(row.values()) for number, row in rows.items()}
    if not lines:
        return []
    if len(lines) == 1:
        [(number, texts)] = lines.items()
        if _is_one_student(texts):
            return [_from_line(texts, number, separator)]
        return [_from_line([text], number, separator) for text in texts]

    top = min(lines)
    first, *rest = lines.values()
    texts = [" ".join(line) for line in lines.values()]
    if top + 1 not in lines and texts[0] in _unlike_the_others(texts):  # A title, with a gap below it.
        notes.append(f"Passed over row {top}, {quote(texts[0])}.")
        del lines[top]
    elif len(first) > 1 and not _has_data(first) and all(map(_has_data, rest)):
        raise ClassError(f"None of the roster's headings is for names: {listing(first)}. Call that column 'Name'.")
    return [_from_line(line, number, separator) for number, line in lines.items()]


def _is_one_student(texts: list[str]) -> bool:
    """Whether a lone line is one name beside its address or number, and not a list of names."""
    n_data = sum(text.isdigit() or bool(_ADDRESS.fullmatch(text)) for text in texts)
    return n_data > 0 and len(texts) - n_data == 1 and len(texts) <= 3


def _has_data(texts: list[str]) -> bool:
    return any("@" in text or text.isdigit() for text in texts)


def _from_line(texts: Iterable[str], row: int, separator: str) -> Student:
    """A line such as `3. Ann Lee <ann@example.org>`, or `Lee, Ann`."""
    details = {}
    parts = []
    for text in texts:
        if address := _ADDRESS.search(text):
            details["Email"] = address[1]
            text = text.replace(address[0], "").strip(" -–—:")
        if mark := _LIST_MARK.match(text):
            text = text[mark.end() :]
        if text.rstrip(".)").isdigit():
            details["Number"] = text
        elif text:
            parts.append(text)
    if len(parts) > 2:
        raise ClassError(
            f"Line {row} of the roster has several parts: {listing([quote(part) for part in parts])}. "
            "Put each name on a line of its own, or add headings and call the column of names 'Name'."
        )
    name = (", " if separator == "," else " ").join(parts)
    return Student(name or details.get("Email") or details.get("Number", ""), details)


def _unlike_the_others(names: list[str]) -> list[str]:
    """The few names that have digits, signs such as `:`, or many words. None if many names are like that."""
    odd = [name for name in names if _UNLIKE_A_NAME.search(name[:LONGEST_NAME])]
    return odd if len(odd) <= min(_MOST_DOUBTS, len(names) / 3) else []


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
