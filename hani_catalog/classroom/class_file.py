"""`class.json`: a class, with its scenario's files so that it reopens by itself."""

import codecs
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec

from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import MOST_GROUPS, Classroom
from hani_catalog.classroom.roster import MOST_STUDENTS
from hani_catalog.diagnostics import limits
from hani_catalog.support.names import shortened

NAME = "class.json"
FORMAT = "hani-catalog class"
VERSION = 1
MOST_BYTES = 60_000_000
_LONGEST_REASON = 200


@dataclass(frozen=True)
class _Header:
    format: str
    version: int


@dataclass(frozen=True)
class _ClassFile(_Header):
    classroom: Classroom
    exercise: dict[str, bytes]
    """The scenario's files by name, which JSON holds in Base64."""


def encode(classroom: Classroom, exercise: Mapping[str, bytes]) -> bytes:
    saved = _ClassFile(FORMAT, VERSION, classroom, dict(exercise))
    return msgspec.json.format(msgspec.json.encode(saved)) + b"\n"


def decode(content: bytes) -> tuple[Classroom, dict[str, bytes]]:
    """The class and its scenario's files. Raises `ClassError` for anything but a whole class file."""
    if len(content) > MOST_BYTES:
        raise ClassError(f"A class file may have {MOST_BYTES // 1_000_000} MB, and this is larger.")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        header = msgspec.json.decode(content, type=_Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ClassError(f"This is not a whole class file ({error}). Choose the {NAME} that was saved.") from None
    if header.format != FORMAT or header.version < 1:
        raise ClassError(f"This is not a class file. Choose the {NAME} that was saved.")
    if header.version > VERSION:
        raise ClassError(f"This class file has version {header.version}, and needs a later hani-catalog.")
    try:
        saved = msgspec.json.decode(content, type=_ClassFile)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ClassError(f"This class file is damaged: {shortened(str(error), _LONGEST_REASON)}.") from None
    if fault := next(_inconsistencies(saved), None):
        raise ClassError(f"This class file is damaged: {fault}.")
    return saved.classroom, saved.exercise


def _inconsistencies(saved: _ClassFile) -> Iterator[str]:
    """The faults that the types alone cannot rule out."""
    yield from _seating_faults(saved.classroom)
    yield from _agenda_faults(saved.classroom)
    for name in saved.exercise:
        if "/" in name or "\\" in name or name in ("", ".", ".."):
            yield "one of the scenario's files has a path for a name"


def _seating_faults(classroom: Classroom) -> Iterator[str]:
    names = [student.name for student in classroom.students]
    if len(names) > MOST_STUDENTS or len(set(names)) < len(names):
        yield "it has too many students, or one of them twice"
    if len(classroom.roles) > limits.PARTIES.most:
        yield "it has too many roles"
    for group, roles in classroom.groups.items():
        if not 1 <= group <= MOST_GROUPS or not roles or not set(roles) <= set(classroom.roles):
            yield f"group {group} does not fit the scenario's roles"
    for student in classroom.students:
        if student.group is not None and student.role not in classroom.groups.get(student.group, ()):
            yield f"a student has a seat that group {student.group} lacks"


def _agenda_faults(classroom: Classroom) -> Iterator[str]:
    issues = classroom.agenda.issues
    if not issues or len(issues) > limits.ISSUES.most or not all(issues.values()):
        yield "its issues or their options are missing"
    if bool(classroom.agenda.clock) != bool(classroom.agenda.times):
        yield "its clock or its times are missing"
    for group, deal in classroom.settled.items():
        has_all_issues = deal.options is None or deal.options.keys() == issues.keys()
        if group not in classroom.groups or not has_all_issues:
            yield f"the deal of group {group} is not one of the scenario's"
