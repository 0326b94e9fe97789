"""A points table by itself, under any name, as if it were alone in a scenario's folder."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import INFO_NAMES, Folder, Refusal
from hani_catalog.diagnostics.problems import Problem, ScenarioError, errors
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats import points
from hani_catalog.formats.cells import SUFFIXES, UNREAD_SUFFIXES, WORKBOOK_SUFFIXES
from hani_catalog.formats.cells.reading import Answers, Reading
from hani_catalog.formats.choosing import is_read_as_table
from hani_catalog.formats.points import FILE_NAMES
from hani_catalog.formats.registry import FORMATS
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import Examined, examine
from hani_catalog.pipeline.tree import walk
from hani_catalog.support.terminal import printable


def is_table_file(path: Path) -> bool:
    """Whether a path is that of a spreadsheet, if only one that must be saved in another form."""
    return is_table_name(path.name) and path.is_file()


def is_table_name(name: str) -> bool:
    """Whether a file's name is that of a spreadsheet."""
    return Path(name).suffix.lower() in (*SUFFIXES, *UNREAD_SUFFIXES)


def load_table(path: str | os.PathLike[str]) -> Scenario:
    """Read a points table. The scenario is called after the file.

    Raises:
        ScenarioError: The table has errors.
        OSError: The file cannot be read.
    """
    return checked_table(Path(path))[0]


def checked_table(file: Path) -> tuple[Scenario, list[Problem]]:
    """Like `load_table`, with the table's warnings and notes."""
    examined = examine(table_folder(file))
    problems = in_file(examined.problems, file)
    if examined.scenario is None:
        raise ScenarioError(errors(problems))
    return examined.scenario, problems


def table_folder(file: Path) -> Folder:
    """A snapshot of a folder that holds only this table. It inherits the settings of the place where the file is."""
    title = file.resolve().parent.name if file.stem.lower() == "points" else file.stem
    # The folder's path is the file's, so that nothing that lies beside the file is taken to belong to it.
    [empty] = walk(file, descend=False).groups
    return replace(empty, id=title, files={_standard_name(file): _content(file)})


def examine_table(folder: Folder, answers: Answers | None = None) -> tuple[Examined, Reading]:
    """Examine a folder that holds a points table, and keep the reading. It has no grids if the file would not open."""
    reading = Reading(answers=answers or Answers())
    names = FORMATS["table"].files_in(folder)
    return examine(folder, partial(points.read, names=names, reading=reading)), reading


def folder_in_memory(name: str, content: bytes, info: bytes | None = None) -> Folder:
    """A folder on no disk that holds a table, called after the file's name, and perhaps its `_info.yaml`."""
    file = Path(name)
    contents = {INFO_NAMES[0]: info} if info else {}
    table = _refusal(file, len(content)) or content
    return Folder(file.stem, Path(file.stem), {**contents, _standard_name(file): table})


def reading_of(path: Path) -> Reading | None:
    """The reading of a points table, given the file or its folder. None for any other path."""
    if is_table_file(path):
        return examine_table(table_folder(path))[1]
    if not path.is_dir():
        return None
    for folder in walk(path, descend=False).folders:
        if is_read_as_table(folder):
            return examine_table(folder)[1]
    return None


def what_was_read(path: Path) -> list[str]:
    """A few lines for a terminal on how a points table was read. None of them for any other path."""
    reading = reading_of(path)
    return [printable(line) for line in reading.summary] if reading else []


def metadata_beside(file: Path) -> list[str]:
    """A phrase for the words that are left behind, if the table is taken out of a scenario's folder."""
    if file.name.lower() not in FILE_NAMES:
        return []
    return [f"{name} (give the folder to keep it)" for name in INFO_NAMES if file.with_name(name).exists()]


def in_file(problems: Iterable[Problem], file: Path) -> list[Problem]:
    """The problems of a `table_folder`, with the file's own path."""
    return [replace(problem, location=replace(problem.location, path=str(file))) for problem in problems]


def _standard_name(file: Path) -> str:
    suffix = file.suffix.lower()
    return f"points{suffix}" if suffix in WORKBOOK_SUFFIXES else "points.csv"


def _content(file: Path) -> bytes | Refusal:
    return _refusal(file, file.stat().st_size) or file.read_bytes()


def _refusal(file: Path, size: int) -> Refusal | None:
    if file.suffix.lower() in UNREAD_SUFFIXES:
        return Refusal(files.UnsupportedFormat, f"A {file.suffix} file is not read. Save it as .xlsx, .ods or .csv.")
    if size > limits.FILE_BYTES.most:
        return Refusal(files.OverLimit, f"{limits.FILE_BYTES.refusal(size)} Keep only the table in this file.")
    return None
