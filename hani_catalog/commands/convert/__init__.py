"""Converting a scenario, a tree, a set, a zip or a points table into a new folder."""

import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from hani_catalog.commands.convert.belongings import belongings, is_picture
from hani_catalog.diagnostics.folder import Folder, stem_of
from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.formats.common.changes import Allow, Changes, Concession
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import WRITABLE, is_data_file
from hani_catalog.pipeline.archive import BadArchive, unpack
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.normalising import Normalised, normalise
from hani_catalog.pipeline.sets import is_set_file, open_tree
from hani_catalog.pipeline.table_file import in_file, is_table_file, metadata_beside, table_folder
from hani_catalog.pipeline.tree import Tree, is_folder, walk
from hani_catalog.support.files import clear_abandoned, require_free, staged_folder
from hani_catalog.support.workers import spread

__all__ = ["BadArchive", "Conversion", "Converted", "convert"]

_SCRATCH = ".converting-"


@dataclass(frozen=True)
class Request:
    """What a conversion is to make."""

    to: str
    allowed: frozenset[Allow] = frozenset()
    normalise: bool = False

    @property
    def rescales(self) -> bool:
        """Whether to normalise first. The NegMAS writer never needs to, so with it `--allow scale` is a request."""
        return self.normalise or (self.to == "negmas" and Allow.SCALE in self.allowed)


@dataclass(frozen=True)
class Converted:
    source: Path
    problems: list[Problem]
    """The source's errors or, if it has none, its warnings."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Empty unless the scenario could be converted."""
    changes: list[Concession] = field(default_factory=list)
    """Those that were allowed and made, or else those that were needed and not allowed."""
    refusal: str = ""
    """Why the format cannot hold the scenario, whatever is allowed."""
    pictures: dict[str, Path] = field(default_factory=dict)
    """The files to copy, by their path below the scenario's folder."""
    left_out: list[str] = field(default_factory=list)
    """What the source holds, and the converted files do not."""
    rescaled: list[str] = field(default_factory=list)
    """Sentences on how utilities were normalised."""

    @property
    def failed(self) -> bool:
        return not self.files and bool(self.refusal or self.changes or errors(self.problems))


def convert_folder(folder: Folder, root: Path, request: Request) -> Converted:
    """One folder of the tree at `root`."""
    examined = examine(folder)
    warnings = [problem for problem in examined.problems if problem.severity is Severity.WARNING]
    problems = errors(examined.problems) or warnings
    if examined.outline is None:
        return Converted(folder.path, problems)
    whole = belongings(folder, examined.outline.scenario, examined.settings, root, examined.problems)
    changes = Changes(request.allowed)
    result = Normalised(whole.scenario, notes=[])
    try:
        if request.rescales:
            result = normalise(whole.scenario, examined.outline, only_if_needed=not request.normalise)
        files = WRITABLE[request.to].write(result.scenario, private=True, changes=changes)
    except CannotExpress as obstacle:
        return Converted(folder.path, problems, refusal=str(obstacle))
    if changes.unasked:
        return Converted(folder.path, problems, changes=changes.unasked)
    return Converted(
        source=folder.path,
        problems=problems,
        files=files,
        changes=changes.made,
        pictures=whole.picture_paths,
        left_out=whole.left_out,
        rescaled=result.notes,
    )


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
        unpacked = Path(scratch, source.stem.strip(".") or "scenario")
        unpacked.mkdir()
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
    """Rewrite paths in the temporary folder as paths inside the zip."""

    def inside(path: str | Path) -> Path:
        return archive / Path(path).relative_to(unpacked)

    def moved(problems: list[Problem]) -> list[Problem]:
        return [
            replace(each, location=replace(each.location, path=str(inside(each.location.path)))) for each in problems
        ]

    results = [replace(each, source=inside(each.source), problems=moved(each.problems)) for each in conversion.results]
    return Conversion(results, moved(conversion.problems))
