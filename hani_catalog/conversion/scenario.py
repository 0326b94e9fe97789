"""Converting one scenario folder, in memory."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from hani_catalog.examine import examine
from hani_catalog.formats import FORMATS
from hani_catalog.formats.changes import Allow, Change, Changes
from hani_catalog.formats.reading import CannotExpress, Folder, Settings
from hani_catalog.model import Scenario
from hani_catalog.problems import Problem, Severity, errors


@dataclass(frozen=True)
class Converted:
    source: Path
    problems: list[Problem]
    """Errors or else warnings, which the converted files may no longer show."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Empty unless the scenario could be converted."""
    changes: list[Change] = field(default_factory=list)
    """Those that were allowed and made, or else those that were needed and not allowed."""
    refusal: str = ""
    """What no change could get round."""

    @property
    def failed(self) -> bool:
        return not self.files and bool(self.refusal or self.changes or errors(self.problems))


def convert_folder(folder: Folder, to: str, allowed: frozenset[Allow]) -> Converted:
    examined = examine(folder)
    warnings = [problem for problem in examined.problems if problem.severity is Severity.WARNING]
    problems = errors(examined.problems) or warnings
    if examined.analysis is None:
        return Converted(folder.path, problems)
    scenario = _with_every_key(examined.analysis.scenario, examined.settings, folder.inherited)
    changes = Changes(allowed)
    try:
        files = FORMATS[to].write(scenario, private=True, changes=changes)
    except CannotExpress as obstacle:
        return Converted(folder.path, problems, refusal=str(obstacle))
    if changes.unasked:
        return Converted(folder.path, problems, changes=changes.unasked)
    return Converted(folder.path, problems, files, changes.made)


def _with_every_key(scenario: Scenario, settings: Settings, inherited: Settings) -> Scenario:
    """The scenario, with its own `rules` and unused keys among those that are written as they are."""
    own = {
        rule: severity.value if severity else "off"
        for rule, severity in settings.severities.items()
        if (rule, severity) not in inherited.severities.items()
    }
    kept = {**scenario.info.app, **scenario.info.unused, **({"rules": own} if own else {})}
    return replace(scenario, info=replace(scenario.info, app=kept))
