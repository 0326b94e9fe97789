"""A points table by itself, under any name, as if it were alone in a scenario's folder."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import INFO_NAMES, Folder, Refusal
from hani_catalog.diagnostics.problems import Problem, ScenarioError, errors
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.cells import SUFFIXES, WORKBOOK_SUFFIXES
from hani_catalog.formats.points import FILE_NAMES
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.tree import walk

_UNREAD_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".numbers")


def is_table_file(path: Path) -> bool:
    """Whether a path is that of a spreadsheet, if only one that must be saved in another form."""
    return path.is_file() and path.suffix.lower() in (*SUFFIXES, *_UNREAD_SUFFIXES)


def load_table(path: str | os.PathLike[str]) -> Scenario:
    """Read a points table. The scenario is called after the file.

    Raises:
        ScenarioError: The table has errors.
        OSError: The file cannot be read.
    """
    file = Path(path)
    examined = examine(table_folder(file))
    if examined.scenario is None:
        raise ScenarioError(errors(in_file(examined.problems, file)))
    return examined.scenario


def table_folder(file: Path) -> Folder:
    """A snapshot of a folder that holds only this table. It inherits the settings of the place where the file is."""
    suffix = file.suffix.lower()
    name = f"points{suffix}" if suffix in WORKBOOK_SUFFIXES else "points.csv"
    title = file.resolve().parent.name if file.stem.lower() == "points" else file.stem
    # The folder's path is the file's, so that nothing that lies beside the file is taken to belong to it.
    [empty] = walk(file, descend=False).groups
    return replace(empty, id=title, files={name: _content(file)})


def metadata_beside(file: Path) -> list[str]:
    """A phrase for the words that are left behind, if the table is taken out of a scenario's folder."""
    if file.name.lower() not in FILE_NAMES:
        return []
    return [f"{name} (give the folder to keep it)" for name in INFO_NAMES if file.with_name(name).exists()]


def in_file(problems: Iterable[Problem], file: Path) -> list[Problem]:
    """The problems of a `table_folder`, with the file's own path."""
    return [replace(problem, location=replace(problem.location, path=str(file))) for problem in problems]


def _content(file: Path) -> bytes | Refusal:
    if file.suffix.lower() in _UNREAD_SUFFIXES:
        return Refusal(files.UnsupportedFormat, f"A {file.suffix} file is not read. Save it as .xlsx, .ods or .csv.")
    size = file.stat().st_size
    if size > limits.FILE_BYTES.most:
        return Refusal(files.OverLimit, f"{limits.FILE_BYTES.refusal(size)} Keep only the table in this file.")
    return file.read_bytes()
