"""Reading what a user drops on the page: a table, a zip or a folder, in any format that the command line reads."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.formats.cells.reading import Answer, Answers, Reading
from hani_catalog.formats.choosing import is_read_as_table
from hani_catalog.formats.info.secrecy_words import is_marker
from hani_catalog.formats.registry import is_data_file
from hani_catalog.pipeline.archive import BadArchive, unpack
from hani_catalog.pipeline.catalog import nothing_here
from hani_catalog.pipeline.examine import Examined, examine
from hani_catalog.pipeline.table_file import examine_table, folder_in_memory, is_table_name
from hani_catalog.pipeline.tree import walk
from hani_catalog.workbench.draft import Files

UNNAMED = "Exercise"
"""The folder of files that came in none."""


class Refused(Exception):
    """What was asked cannot be done. The message says why, and the work stays as it was."""


@dataclass(frozen=True)
class Upload:
    """A file on the user's machine, which is read only if it is wanted and small enough."""

    path: str
    size: int
    read: Callable[[], Any]
    """Gives bytes or, in a browser, a JavaScript array of them."""

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    def whole(self) -> bytes:
        content = self.read()
        return content if isinstance(content, bytes) else bytes(content.to_bytes())

    def content(self, limit: limits.Limit, advice: str = "Keep only the table in this file.") -> bytes:
        if self.size > limit.most:
            raise Refused(f"{self.name}: {limit.refusal(self.size)} {advice}")
        return self.whole()


@dataclass
class Said:
    """What the user has said of a row, a column, a sheet or a cell. A row or column that does not apply is 0."""

    sheet: str
    row: int
    column: int
    text: str
    """An `Answer` or, for a cell, what it should hold."""


@dataclass
class Opening:
    """Files that have been dropped, and have not become the draft yet."""

    files: Files
    """By path."""
    chosen: str = ""
    """The id of one scenario, where there are several."""
    encoding: str = ""
    said: list[Said] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """The names of the files that are no part of any scenario."""
    from_catalogue: str = ""
    """Its id in this site's catalogue."""
    saved_class: bytes = b""
    """The class file that the files came from."""
    next_step: str = "points"

    @property
    def was_checked(self) -> bool:
        """Whether it comes from the catalogue or a saved class, so that nobody need look at how it was read."""
        return bool(self.from_catalogue or self.saved_class)

    def say(self, said: Said) -> None:
        """Record an answer in place of any earlier one about the same thing."""
        place = (said.sheet, said.row, said.column)
        self.said = [each for each in self.said if (each.sheet, each.row, each.column) != place]
        is_cell = said.row and said.column
        if said.text or is_cell:
            self.said.append(said)

    def has_answer(self, sheet: str, row: int, column: int) -> bool:
        return any((said.sheet, said.row, said.column) == (sheet, row, column) for said in self.said)

    def answers(self) -> Answers:
        rows, columns, sheets, cells = {}, {}, {}, {}
        for said in self.said:
            if said.row and said.column:
                cells[said.sheet, said.row, said.column] = said.text
            elif said.row:
                rows[said.sheet, said.row] = Answer(said.text)
            elif said.column:
                columns[said.sheet, said.column] = Answer(said.text)
            else:
                sheets[said.sheet] = Answer(said.text)
        return Answers(rows=rows, columns=columns, sheets=sheets, cells=cells, encoding=self.encoding or None)


@dataclass(frozen=True)
class Opened:
    """What was read of an `Opening`."""

    problems: list[Problem]
    choices: Sequence[str] = ()
    """The scenarios' ids, if one has yet to be chosen."""
    folder: Folder | None = None
    examined: Examined | None = None
    """None unless it is a scenario without errors."""
    reading: Reading | None = None
    """Where it is a points table."""

    @property
    def needs_a_look(self) -> bool:
        return self.examined is None or any(problem.severity is not Severity.NOTE for problem in self.problems)


def gather(uploads: Sequence[Upload]) -> Opening:
    """The files that may be part of a scenario. Raises `Refused` past a limit."""
    first = uploads[0]
    if len(uploads) == 1 and _is_zip(first.name):
        return Opening({first.name: first.content(limits.FOLDER_BYTES, "Unpack it, and drop one scenario.")})
    if len(uploads) == 1 and is_table_name(first.name):
        return Opening({first.name: first.content(limits.FILE_BYTES)})
    return _gather_folder(uploads)


def _gather_folder(uploads: Sequence[Upload]) -> Opening:
    advice = "Drop the folder of one scenario."
    if len(uploads) > limits.ZIP_ENTRIES.most:
        raise Refused(f"These are more than {limits.ZIP_ENTRIES.most:,} files. {advice}")
    wanted, left_out = [], []
    for upload in uploads:
        if upload.path.startswith(".") or "/." in upload.path:
            continue
        if _may_matter(upload.name):
            wanted.append(upload)
        else:
            left_out.append(upload.name)
    total = sum(upload.size for upload in wanted)
    if total > limits.FOLDER_BYTES.most:
        raise Refused(f"{limits.FOLDER_BYTES.refusal(total)} {advice}")
    if not wanted:
        raise Refused("This is not a scenario. Give a table as .xlsx, .ods or .csv, or a scenario's folder or zip.")
    return Opening({upload.path.lstrip("/"): upload.whole() for upload in wanted}, left_out=left_out)


def read(opening: Opening) -> Opened:
    """Read the files as the command line would, with the user's answers."""
    if table := lone_table(opening):
        return _examined(folder_in_memory(table, opening.files[table]), opening, [], is_table=True)
    folders, problems = _walked(opening.files)
    if len(folders) > 1:
        ids = [folder.id for folder in folders]
        if opening.chosen not in ids:
            return Opened([], choices=ids)
        folders = [folders[ids.index(opening.chosen)]]
    if not folders:
        return Opened(problems or [nothing_here(Path("What you dropped"))])
    return _examined(folders[0], opening, problems, is_read_as_table(folders[0]))


def lone_table(opening: Opening) -> str:
    """The name of the one file, if that is a spreadsheet."""
    first, *others = opening.files
    is_alone = not others and "/" not in first
    return first if is_alone and is_table_name(first) else ""


def _examined(folder: Folder, opening: Opening, problems: list[Problem], is_table: bool) -> Opened:
    reading = None
    if is_table:
        examined, reading = examine_table(folder, opening.answers())
    else:
        examined = examine(folder)
    problems = [*problems, *examined.problems]
    if examined.scenario is None and not errors(problems):
        problems.append(nothing_here(folder.path))
    return Opened(problems, folder=folder, examined=None if errors(problems) else examined, reading=reading)


def _walked(files: Files) -> tuple[list[Folder], list[Problem]]:
    """The scenarios among some files, with paths that start at what was dropped."""
    with tempfile.TemporaryDirectory() as temporary:
        outside = Path(temporary)
        top = _written(files, outside)
        tree = walk(top, boundary=outside)

    def shortened(path: Path) -> Path:
        return path.relative_to(top.parent) if path.is_relative_to(top.parent) else path

    folders = [replace(folder, path=shortened(folder.path)) for folder in tree.folders]
    problems = []
    for problem in tree.problems:
        where = replace(problem.location, path=str(shortened(Path(problem.location.path))))
        problems.append(replace(problem, location=where))
    return folders, problems


def _written(files: Files, outside: Path) -> Path:
    """Put the files in a folder below `outside`, and give that folder."""
    first = next(iter(files))
    if len(files) == 1 and _is_zip(first):
        archive = outside / "dropped.zip"
        archive.write_bytes(files[first])
        into = outside / (PurePosixPath(first).stem.lstrip("._") or UNNAMED)
        into.mkdir()
        try:
            return unpack(archive, into, _may_matter)
        except BadArchive as error:
            raise Refused(f"{first}: {error}") from None

    tops = {path.partition("/")[0] for path in files}
    is_one_folder = len(tops) == 1 and "/" in first
    into = outside if is_one_folder else outside / UNNAMED
    for path, content in files.items():
        (into / path).parent.mkdir(parents=True, exist_ok=True)
        (into / path).write_bytes(content)
    return outside / tops.pop() if is_one_folder else into


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _may_matter(name: str) -> bool:
    """Tables under other names count, so that the checker can name a near miss."""
    return is_data_file(name) or is_table_name(name) or is_marker(name)
