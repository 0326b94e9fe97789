"""A whole tree: each scenario's problems and figures, and the problems between scenarios."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hani_catalog.analysis.identity import identify
from hani_catalog.examine import Examined, examine
from hani_catalog.formats.reading import Folder
from hani_catalog.model import Publish
from hani_catalog.problems import Location, Problem, Severity, errors
from hani_catalog.rules import files, metadata
from hani_catalog.tree import Tree, walk
from hani_catalog.workers import spread


@dataclass(frozen=True)
class Summary:
    """What is kept of one examined folder: small, and plain enough to pass between processes."""

    id: str
    path: str
    problems: list[Problem]
    publish: Publish
    duplicate_severity: Severity | None
    row: dict[str, Any] | None = None
    """The figures, unless there are errors or the folder holds no scenario."""
    space_hash: str = ""
    content_hash: str = ""
    derived_from: str = ""


@dataclass(frozen=True)
class Catalog:
    scenarios: list[Summary]
    """Those without errors."""
    problems: list[Problem]


def summarise(folder: Folder, examined: Examined | None = None) -> Summary:
    examined = examined or examine(folder)
    rule = files.DuplicateScenario
    severity = examined.settings.severities.get(rule.name, rule.severity)
    common = folder.id, str(folder.path), examined.problems, examined.settings.publish, severity
    if examined.analysis is None:
        return Summary(*common)
    scenario = examined.analysis.scenario
    identity = identify(scenario)
    return Summary(*common, examined.analysis.as_row(), identity.space, identity.content, scenario.info.derived_from)


def survey(paths: Iterable[Path], parallel: bool = True) -> Catalog:
    """Check and analyse every scenario under the paths."""
    scenarios, problems = [], []
    for path in {path.resolve(): path for path in paths}.values():
        tree = walk(path)
        catalog = collect(tree, spread(summarise, tree.folders, "Checking", parallel))
        scenarios += catalog.scenarios
        problems += catalog.problems
        if not catalog.scenarios and not errors(catalog.problems):
            problems.append(nothing_here(path))
    return Catalog(scenarios, list(dict.fromkeys(problems)))


def nothing_here(path: Path) -> Problem:
    message = "There is no scenario here. Give a folder that holds one, or a tree of such folders."
    return Problem(Location(str(path)), Severity.ERROR, files.NoOutcomeSpace.name, message)


def collect(tree: Tree, summaries: Sequence[Summary]) -> Catalog:
    """Put a tree's results together, and add what only shows between scenarios."""
    scenarios, problems = [], list(tree.problems)
    originals: dict[str, Summary] = {}
    hidden = {summary.id for summary in summaries if summary.publish is Publish.NOTHING}
    for summary in summaries:
        found = list(summary.problems)
        if summary.derived_from in hidden and summary.id not in hidden:
            message = "'derived_from' would publish the id of an unpublished scenario. Remove it, or reword it."
            found.append(Problem(Location(summary.path), Severity.ERROR, metadata.BadSetting.name, message))
        # Silencing the rule in either of two equal scenarios says that the copy is meant.
        watched = summary.row and summary.duplicate_severity
        original = originals.setdefault(summary.content_hash, summary) if watched else summary
        if original is not summary and summary.duplicate_severity:
            rule = files.DuplicateScenario.name
            message = f"This has the same issues and preferences as {original.id}. Change them, or remove one."
            found.append(Problem(Location(summary.path), summary.duplicate_severity, rule, message))
        problems += found
        if summary.row and not errors(found):
            scenarios.append(summary)
    return Catalog(scenarios, list(dict.fromkeys(problems)))
