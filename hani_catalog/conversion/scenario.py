"""Converting one scenario folder, in memory."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from hani_catalog.examine import examine
from hani_catalog.formats import FORMATS
from hani_catalog.formats.changes import Allow, Change, Changes
from hani_catalog.formats.reading import CannotExpress, Folder, Settings
from hani_catalog.model import Scenario
from hani_catalog.problems import Problem, errors
from hani_catalog.rules import files as file_rules


@dataclass(frozen=True)
class Converted:
    source: Path
    problems: list[Problem]
    """Errors, and files that were not used."""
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
    failures = errors(examined.problems)
    problems = failures or [problem for problem in examined.problems if problem.rule == file_rules.IgnoredFile.name]
    if examined.analysis is None:
        return Converted(folder.path, problems)
    scenario = _with_rules(examined.analysis.scenario, examined.settings, folder.inherited)
    changes = Changes(allowed)
    try:
        files = FORMATS[to].write(scenario, private=True, changes=changes)
    except CannotExpress as obstacle:
        return Converted(folder.path, problems, refusal=str(obstacle))
    if changes.unasked:
        return Converted(folder.path, problems, changes=changes.unasked)
    return Converted(folder.path, problems, files, changes.made)


def _with_rules(scenario: Scenario, settings: Settings, inherited: Settings) -> Scenario:
    """The scenario, with its own `rules` among the keys that are written as they are."""
    own = {
        rule: severity.value if severity else "off"
        for rule, severity in settings.severities.items()
        if (rule, severity) not in inherited.severities.items()
    }
    return replace(scenario, info=replace(scenario.info, app={**scenario.info.app, "rules": own})) if own else scenario
