"""The files of a class: its assignments for a mail merge, its slips to print, and the class itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

import segno
from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.classroom import class_file
from hani_catalog.classroom.groups import Classroom, Student
from hani_catalog.classroom.links import ROLE_PAGE
from hani_catalog.classroom.roster import OWN_COLUMNS
from hani_catalog.formats.cells import GridError, read_grids
from hani_catalog.formats.points.guarding import name_in
from hani_catalog.pipeline.spreadsheet import table_lines
from hani_catalog.render.language import language_for
from hani_catalog.render.layout import Options
from hani_catalog.render.templating import render
from hani_catalog.support.numbers import counted
from hani_catalog.support.own_files import sealed

ASSIGNMENTS = "assignments.csv"
SLIPS = "slips.html"

_MODULE_MM = 0.5
"""The side of one square of a QR code. A phone's camera struggles with much less."""
_LONGEST_QR_LINK = 2_953
"""What the largest QR code holds."""
_NO_OPTIONS = Options()


@dataclass(frozen=True)
class Slip:
    student: Student
    members: dict[str, list[str]]
    """The students in each role of the group."""
    link: str
    qr_code: Markup | None
    """None if the link is too long for one."""


def handouts(
    classroom: Classroom,
    analysis: Analysis,
    links: Mapping[str, str],
    exercise: Mapping[str, bytes],
    options: Options = _NO_OPTIONS,
) -> dict[str, bytes]:
    """All three files, by name. `exercise` is the scenario's own files."""
    return {
        class_file.NAME: class_file.encode(classroom, exercise),  # First, since no code can be read without it.
        ASSIGNMENTS: assignments(classroom, links),
        SLIPS: slips(classroom, analysis, links, options),
    }


def assignments(classroom: Classroom, links: Mapping[str, str]) -> bytes:
    """A row for each student who has a seat, in the roster's order."""
    seated = [student for student in classroom.students if student.name in links]
    details = list(dict.fromkeys(heading for student in seated for heading in student.details))
    rows: list[list[object]] = [[*OWN_COLUMNS, *details]]
    for student in seated:
        own = [student.name, student.group, student.role, links[student.name]]
        rows.append([*own, *(student.details.get(heading, "") for heading in details)])
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    return "".join(table_lines(rows)).encode("utf-8-sig")


def are_assignments_of(classroom: Classroom, content: bytes) -> bool:
    """Whether a file has the cells that `assignments` wrote and no others, however a spreadsheet has saved it since."""
    no_links = {student.name: "" for student in classroom.students if student.group}
    try:
        return _cells_but_links(content) == _cells_but_links(assignments(classroom, no_links))
    except GridError:
        return False


def _cells_but_links(content: bytes) -> dict[str, str]:
    cells = (cell for grid in read_grids(content, ASSIGNMENTS) for cell in grid.cells())
    return {cell.address: name_in(cell) for cell in cells if f"/{ROLE_PAGE}#" not in cell.text}


def slips(classroom: Classroom, analysis: Analysis, links: Mapping[str, str], options: Options = _NO_OPTIONS) -> bytes:
    """A page of slips to cut up, group by group, for the students in `links`."""
    by_name = {student.name: student for student in classroom.students}
    made = []
    for group in classroom.groups:
        members = classroom.members(group)
        for name in chain.from_iterable(members.values()):
            if name in links:
                made.append(Slip(by_name[name], members, links[name], _qr_code(links[name])))
    scenario = analysis.scenario
    language = language_for(scenario.info.language, options.templates)
    is_pool = scenario.seating.is_pool
    html = render("slips.html", scenario.id, options, language, title=scenario.title, slips=made, is_pool=is_pool)
    return sealed(html.encode(), "sheets")


def qr_note(links: Mapping[str, str]) -> str:
    """What to tell the teacher if some slips have no QR code, or else nothing."""
    too_long = sum(len(link) > _LONGEST_QR_LINK for link in links.values())
    if not too_long:
        return ""
    return (
        f"The link is too long for a QR code on {counted(too_long, 'slip')}. "
        "Send those students their links, or shorten the story and briefs."
    )


def _qr_code(link: str) -> Markup | None:
    try:
        # Compressed data suits every mask alike, and trying all eight would take most of the time.
        code = segno.make_qr(link, error="L", mask=2, boost_error=False)
    except segno.DataOverflowError:
        return None
    side, _ = code.symbol_size()
    svg = code.svg_inline(omitsize=True, svgclass=None, lineclass=None)
    return Markup(f'<div class="qr" style="width:{side * _MODULE_MM:.0f}mm">{svg}</div>')
