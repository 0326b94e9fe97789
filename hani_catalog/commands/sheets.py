"""Writing sheets into a folder, without touching anything that a person made or changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hani_catalog.analysis import Analysis
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.formats.choosing import is_present
from hani_catalog.formats.registry import FORMATS
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.sets import open_tree, tree_folder
from hani_catalog.pipeline.table_file import in_file, is_table_file, metadata_beside, table_folder
from hani_catalog.pipeline.tree import walk
from hani_catalog.render.language import language_for
from hani_catalog.render.layout import Options
from hani_catalog.render.sheets.documents import class_files, markdown_files
from hani_catalog.support.files import write_atomically
from hani_catalog.support.own_files import is_ours, sealed
from hani_catalog.support.workers import spread

Files = dict[str, bytes]
"""One scenario's sheets and key, by file name."""

_FORMATS: dict[str, Callable[[Analysis, Options], Files]] = {"html": class_files, "markdown": markdown_files}


@dataclass(frozen=True)
class Prepared:
    files: Files
    note: str
    """Says so if the sheets could not be in the scenario's language."""


def prepare(source: Path, format: str, options: Options) -> tuple[dict[str, Prepared], list[Problem]]:
    """The files of each usable scenario in a folder, a set file or a points table, by its id, and all problems."""
    prepare_folder = partial(_prepare_folder, format=format, options=options)
    if is_table_file(source):
        table = table_folder(source)
        prepared, found = prepare_folder(table)
        by_id = {table.id: prepared} if prepared else {}
        return by_id, in_file(found, source)

    tree = open_tree(source)
    by_id, problems = {}, list(tree.problems)
    results = spread(prepare_folder, tree.folders, "Making sheets")
    for folder, (prepared, found) in zip(tree.folders, results, strict=True):
        problems += found
        if prepared:
            by_id[folder.id] = prepared
    return by_id, list(dict.fromkeys(problems))


def _prepare_folder(folder: Folder, format: str, options: Options) -> tuple[Prepared | None, list[Problem]]:
    examined = examine(folder)
    if examined.analysis is None:
        return None, examined.problems
    documents = _FORMATS[format](examined.analysis, options)
    files = {name: sealed(content, "sheets") for name, content in documents.items()}
    language = language_for(examined.analysis.scenario.info.language, options.templates)
    return Prepared(files, language.note), examined.problems


def lies_with_scenarios(folder: Path, source: Path) -> bool:
    """Whether sheets in this folder would be shared with a scenario: it is inside the source, or holds a scenario."""
    home = _home_of(source)
    if home and folder.resolve().is_relative_to(home.resolve()):
        return True
    if not folder.is_dir():
        return False
    snapshots = walk(folder, descend=False).folders
    return any(is_present(format, snapshot) for snapshot in snapshots for format in FORMATS.values())


def _home_of(source: Path) -> Path | None:
    """The folder that is shared with the source. A loose table, such as one in Downloads, has none."""
    if not is_table_file(source):
        return tree_folder(source)
    return source.parent if metadata_beside(source) else None


def write(folder: Path, files: Files) -> None:
    """Write a scenario's files, and remove our sheets for roles that it has lost."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_atomically(folder / name, content)
    suffixes = {Path(name).suffix for name in files}
    for path in folder.glob("role-*"):
        is_a_sheet = path.suffix in suffixes and path.stem.removeprefix("role-").isdigit()
        if is_a_sheet and path.name not in files and is_ours(path, "sheets"):
            path.unlink()
