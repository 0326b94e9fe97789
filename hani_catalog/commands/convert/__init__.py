"""Converting a scenario, a tree, a set, a zip or a points table into a new folder."""

import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from hani_catalog.commands.convert.belongings import is_picture
from hani_catalog.commands.convert.scenario import Converted, Request, convert_folder
from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.diagnostics.problems import Problem, errors
from hani_catalog.formats.common.changes import Allow
from hani_catalog.formats.registry import is_data_file
from hani_catalog.pipeline.archive import BadArchive, unpack
from hani_catalog.pipeline.sets import is_set_file, open_tree
from hani_catalog.pipeline.table_file import in_file, is_table_file, metadata_beside, table_folder
from hani_catalog.pipeline.tree import Tree, is_folder, walk
from hani_catalog.support.scratch import clear_abandoned, require_free, staged_folder
from hani_catalog.support.workers import spread

__all__ = ["BadArchive", "Conversion", "Converted", "convert"]

_SCRATCH = ".converting-"


@dataclass(frozen=True)
class Conversion:
    results: list[Converted]
    problems: list[Problem]
    """Those that belong to no one scenario."""

    @property
    def written(self) -> int:
        return sum(bool(result.files) for result in self.results)

    @property
    def failed(self) -> int:
        return sum(result.failed for result in self.results)


def convert(
    source: Path, destination: Path, to: str, allowed: Iterable[Allow] = (), normalise: bool = False
) -> Conversion:
    """Write every scenario that can be converted. The destination appears all at once, or not at all.

    Raises:
        Occupied: Something is at the destination already.
        BadArchive: The source is a file, but not a table, a set or a zip that is safe to unpack.
    """
    destination = destination.resolve()
    clear_abandoned(destination.parent, _SCRATCH)
    require_free(destination)
    request = Request(to, frozenset(allowed), normalise)
    if is_table_file(source):
        return _convert_table(source, destination, request)
    if is_folder(source) or is_set_file(source):
        return _convert(open_tree(source), destination, request)
    with tempfile.TemporaryDirectory() as scratch:
        # A zip of loose files is a scenario that is called after the zip.
        (unpacked := Path(scratch, source.stem.strip(".") or "scenario")).mkdir()
        root = unpack(source, unpacked, lambda name: is_data_file(name) or is_picture(name))
        conversion = _convert(walk(root, boundary=root), destination, request)
    return _moved(conversion, unpacked, source)


def _convert_table(file: Path, destination: Path, request: Request) -> Conversion:
    folder = table_folder(file)
    [result] = _convert(Tree(file, folders=[folder]), destination, request).results
    [name] = folder.files
    left_out = [phrase.replace(name, file.name) for phrase in result.left_out] + metadata_beside(file)
    return Conversion([replace(result, problems=in_file(result.problems, file), left_out=left_out)], problems=[])


def _convert(tree: Tree, destination: Path, request: Request) -> Conversion:
    results = spread(partial(convert_folder, root=tree.path, request=request), tree.folders, "Converting")
    conversion = Conversion(results, errors(tree.problems))
    if conversion.written:
        with staged_folder(destination, _SCRATCH) as staged:
            _write(tree, results, staged)
    return conversion


def _write(tree: Tree, results: list[Converted], staged: Path) -> None:
    converted = {result.source.relative_to(tree.path): result for result in results if result.files}
    for folder, result in converted.items():
        (staged / folder).mkdir(parents=True, exist_ok=True)
        for name, content in result.files.items():
            (staged / folder / name).write_bytes(content)
        for name, picture in result.pictures.items():
            (staged / folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(picture, staged / folder / name)
    # A category's metadata is kept as it was written.
    categories = {parent for folder in converted for parent in folder.parents} - converted.keys()
    for folder in categories:
        for file in (tree.path / folder).iterdir():
            is_info = stem_of(file.name) == "_info" and is_data_file(file.name)
            if is_info and file.is_file() and file.resolve().is_relative_to(tree.path.resolve()):
                shutil.copyfile(file, staged / folder / file.name)


def _moved(conversion: Conversion, unpacked: Path, archive: Path) -> Conversion:
    """With paths inside the zip, in place of those where it was unpacked."""

    def inside(path: str | Path) -> Path:
        return archive / Path(path).relative_to(unpacked)

    def moved(problems: list[Problem]) -> list[Problem]:
        return [
            replace(each, location=replace(each.location, path=str(inside(each.location.path)))) for each in problems
        ]

    results = [replace(each, source=inside(each.source), problems=moved(each.problems)) for each in conversion.results]
    return Conversion(results, moved(conversion.problems))
