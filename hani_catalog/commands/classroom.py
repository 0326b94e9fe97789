"""The work of `sheets --roster` and `score --class`. The Workbench calls the same package, `classroom`."""

import os
from collections.abc import Sequence
from pathlib import Path

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.identity import identify
from hani_catalog.classroom import class_file
from hani_catalog.classroom.collecting import collect, score_class
from hani_catalog.classroom.entries import read_entries
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Classroom, new_class, renewed, with_students
from hani_catalog.classroom.handouts import ASSIGNMENTS, are_assignments_of, handouts, qr_note
from hani_catalog.classroom.links import student_links
from hani_catalog.classroom.roster import Roster, read_roster
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import ScenarioError, errors
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.pipeline.table_file import in_file, is_table_file, table_folder
from hani_catalog.render.layout import Options
from hani_catalog.results.scoring import Score
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted


def class_handouts(
    source: Path, folder: Path, roster_file: Path, site: str, options: Options
) -> tuple[dict[str, bytes], list[str]]:
    """The files of a class, to be written into `folder`, and what to tell the teacher.

    If the folder already holds the class, its students keep their seats and their codes.

    Raises:
        ClassError: The roster cannot be used, or writing the files would lose another class or a teacher's edits.
    """
    scenario_folder, analysis = _only_scenario(source)
    scenario = analysis.scenario
    roster = read_roster(_content(roster_file), roster_file.name, scenario)
    notes = list(roster.notes)

    earlier = _earlier_class(folder, roster, scenario)
    if not (folder / ASSIGNMENTS).exists() or not roster_file.samefile(folder / ASSIGNMENTS):
        _refuse_edited_assignments(folder / ASSIGNMENTS, earlier)
    if earlier is None:
        classroom = new_class(scenario, roster.students)
    else:
        classroom = with_students(renewed(earlier, scenario), scenario, roster.students)
        notes.append(f"Kept the seats in {folder / class_file.NAME}. For new groups, choose another folder.")
        if classroom.content_hash != earlier.content_hash:
            notes.append("The points have changed, so give everyone their new link.")

    exercise = {name: content for name, content in scenario_folder.files.items() if isinstance(content, bytes)}
    links = student_links(classroom, analysis, site, options)
    notes += _seating_notes(classroom)
    if too_long := qr_note(links):
        notes.append(too_long)
    return handouts(classroom, analysis, links, exercise, options), notes


def class_scores(source: Path, saved_class: Path, handed_in: Sequence[Path]) -> tuple[list[Score], list[str]]:
    """A score for each group whose deal is known, and a sentence on everything else.

    Raises:
        ClassError: The class file cannot be read, or is for another scenario.
    """
    _, analysis = _only_scenario(source)
    classroom, _ = class_file.decode(_content(saved_class))
    notes = []
    if identify(analysis.scenario).content != classroom.content_hash:
        notes.append("The scenario has changed since the links were made, so students may have seen other points.")
    for path in handed_in:
        entries = read_entries(classroom, analysis.scenario, _content(path), path.name)
        classroom = entries.added_to(classroom)
        notes += entries.problems
    collection = collect(classroom)
    scores, problems = score_class(classroom, collection, analysis)
    summary = f"Scored {len(scores):,} of {counted(len(collection.groups), 'group')}."
    return scores, [summary, *notes, *collection.notes(), *problems]


def _only_scenario(source: Path) -> tuple[Folder, Analysis]:
    folders = [table_folder(source)] if is_table_file(source) else open_tree(source).folders
    if len(folders) != 1:
        raise ClassError(f"A class plays one scenario, and {source} holds {len(folders):,}. Give that one's folder.")
    examined = examine(folders[0])
    if examined.analysis is None:
        problems = in_file(examined.problems, source) if is_table_file(source) else examined.problems
        raise ScenarioError(errors(problems))
    return folders[0], examined.analysis


def _content(path: Path) -> bytes:
    """Enough of a file for its reader to refuse one that is too large."""
    try:
        with path.open("rb") as file:
            return file.read(class_file.MOST_BYTES + 1)
    except OSError as error:
        raise ClassError(f"{path} cannot be read: {error.strerror}.") from None


def _earlier_class(folder: Path, roster: Roster, scenario: Scenario) -> Classroom | None:
    """The class in the folder, if this roster continues it. Its links may have gone out, so it is never replaced."""
    path = folder / class_file.NAME
    if not os.path.lexists(path):
        return None
    advice = "Choose another folder, or move that file away."
    try:
        classroom, _ = class_file.decode(_content(path))
    except ClassError:
        raise ClassError(f"{path} is in the way, and is not a class that can be read. {advice}") from None
    if not classroom.fits(scenario):
        raise ClassError(f"{path} was made for other roles or options, and its codes need it. {advice}")
    listed = {student.name.casefold() for student in roster.students}
    staying = [student for student in classroom.students if student.name.casefold() in listed]
    if 2 * len(staying) < len(classroom.students):
        raise ClassError(f"{path} is of another class: this roster lacks most of its students. {advice}")
    return classroom


def _refuse_edited_assignments(path: Path, earlier: Classroom | None) -> None:
    if os.path.lexists(path) and (earlier is None or not are_assignments_of(earlier, _content(path))):
        raise ClassError(f"{path} has been edited, or is not ours. Give it as the roster, or move it away.")


def _seating_notes(classroom: Classroom) -> list[str]:
    groups = {student.group for student in classroom.students if student.group}
    notes = [f"The class has {counted(len(groups), 'group')}."]
    for group in sorted(groups):
        for role, names in classroom.members(group).items():
            if len(names) > 1:
                notes.append(f"{listing(names)} share the role {role} in group {group}.")
            elif not names:
                notes.append(
                    f"Nobody plays {role} in group {group}. Move someone in {ASSIGNMENTS}, and give it as the roster."
                )
    return notes
