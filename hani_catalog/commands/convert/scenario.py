"""Converting one scenario folder, in memory."""

from dataclasses import dataclass, field
from pathlib import Path

from hani_catalog.commands.convert.belongings import belongings
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.formats.common.changes import Allow, Changes, Concession
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.normalising import Normalised, normalise


@dataclass(frozen=True)
class Request:
    """What a conversion is to make."""

    to: str
    allowed: frozenset[Allow] = frozenset()
    normalise: bool = False

    @property
    def rescales(self) -> bool:
        """NegMAS takes any scale, so its writer never asks to change one. There, to allow that is to ask for it."""
        return self.normalise or (self.to == "negmas" and Allow.SCALE in self.allowed)


@dataclass(frozen=True)
class Converted:
    source: Path
    problems: list[Problem]
    """Errors or else warnings, which the converted files may no longer show."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Empty unless the scenario could be converted."""
    changes: list[Concession] = field(default_factory=list)
    """Those that were allowed and made, or else those that were needed and not allowed."""
    refusal: str = ""
    """What no change could get round."""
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
