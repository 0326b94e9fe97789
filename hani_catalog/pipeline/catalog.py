"""A whole tree: each scenario's problems and figures, and the problems between scenarios."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.row import FigureRow, figure_row
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Location, Problem, Severity, errors
from hani_catalog.diagnostics.rules import files, metadata
from hani_catalog.model import Publish, Scenario
from hani_catalog.pipeline.examine import Examined, examine
from hani_catalog.pipeline.mentions import HiddenNames, paths_in
from hani_catalog.pipeline.publishing import Secrecy, is_listed, public_words
from hani_catalog.pipeline.sets import SetError, open_tree
from hani_catalog.pipeline.table_file import in_file, is_table_file, table_folder
from hani_catalog.pipeline.tree import Tree
from hani_catalog.support.workers import spread


@dataclass(frozen=True)
class Summary:
    """What is kept of one examined folder: small, and plain enough to pass between processes."""

    id: str
    path: str
    problems: list[Problem]
    publish: Publish
    duplicate_severity: Severity | None
    row: FigureRow | None = None
    """The figures, unless there are errors or the folder holds no scenario."""
    space_hash: str = ""
    derived_from: str = ""
    paths_named: dict[str, list[str]] = field(default_factory=dict)
    """The paths and addresses in its published words, by their key in `_info.yaml`."""


@dataclass(frozen=True)
class Catalog:
    scenarios: list[Summary]
    """Those without errors."""
    problems: list[Problem]
    secrecy: Secrecy
    """What a public log may say of them."""


def summarise(folder: Folder, examined: Examined | None = None) -> Summary:
    """What is kept of a folder. It is examined, unless that has been done."""
    examined = examined or examine(folder)
    rule = files.DuplicateScenario
    summary = Summary(
        id=folder.id,
        path=str(folder.path),
        problems=examined.problems,
        publish=examined.settings.publish,
        duplicate_severity=examined.settings.severities.get(rule.name, rule.severity),
    )
    if examined.analysis is None or examined.scenario is None:
        return summary
    identity = identify(examined.scenario)
    return replace(
        summary,
        row=figure_row(examined.analysis, identity.content),
        space_hash=identity.space,
        derived_from=examined.scenario.info.derived_from,
        paths_named=_paths_named(examined.scenario),
    )


def _paths_named(scenario: Scenario) -> dict[str, list[str]]:
    words = public_words(scenario, scenario.info.publish)
    found = {key: [path for text in _texts(value) for path in paths_in(text)] for key, value in words.items()}
    return {key: paths for key, paths in found.items() if paths}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)


def survey(paths: Iterable[Path], parallel: bool = True) -> Catalog:
    """Check and analyse every scenario under the paths. Each comes once, under an id of its own.

    If a set file does not match its scenarios, the catalogue holds only the problems that say so.
    """
    scenarios, problems, secrecy = [], [], Secrecy()
    distinct_paths = {path.resolve(): path for path in paths}.values()
    for path in distinct_paths:
        try:
            catalog = _survey_table(path) if is_table_file(path) else _survey_tree(path, parallel)
        except SetError as error:
            return Catalog([], error.problems, error.secrecy)
        scenarios += catalog.scenarios
        problems += catalog.problems
        secrecy |= catalog.secrecy
        if not catalog.scenarios and not errors(catalog.problems):
            problems.append(nothing_here(path))
    if len(distinct_paths) > 1:
        scenarios = _with_distinct_ids(scenarios)
    return Catalog(scenarios, list(dict.fromkeys(problems)), secrecy)


def _survey_tree(path: Path, parallel: bool) -> Catalog:
    tree = open_tree(path)
    return collect(tree, spread(summarise, tree.folders, "Checking", parallel))


def _survey_table(file: Path) -> Catalog:
    folder = table_folder(file)
    summary = summarise(folder)
    summary = replace(summary, problems=in_file(summary.problems, file))
    return collect(Tree(file, folders=[folder]), [summary])


def _with_distinct_ids(scenarios: Sequence[Summary]) -> list[Summary]:
    """Where trees give two folders one id, both ids take in the folders above until they differ."""
    by_folder: dict[Path, Summary] = {}
    for summary in scenarios:
        by_folder.setdefault(Path(summary.path).resolve(), summary)
    ids = {folder: summary.id for folder, summary in by_folder.items()}
    for _ in range(max((len(folder.parts) for folder in ids), default=0)):
        uses = Counter(ids.values())
        for folder, id in ids.items():
            if uses[id] > 1:
                depth = len(id.split("/")) + 1
                ids[folder] = Path(*folder.parts[-depth:]).as_posix()
    return [_renamed(summary, ids[folder]) for folder, summary in by_folder.items()]


def _renamed(summary: Summary, id: str) -> Summary:
    return replace(summary, id=id, row=summary.row and replace(summary.row, id=id))


def nothing_here(path: Path) -> Problem:
    message = "There is no scenario here. Give a folder that holds one, or a tree of such folders."
    return Problem(Location(str(path)), Severity.ERROR, files.NoOutcomeSpace.name, message)


def collect(tree: Tree, summaries: Sequence[Summary]) -> Catalog:
    """Put a tree's results together, and add what only shows between scenarios."""
    between: dict[str, list[Problem]] = defaultdict(list)
    for problem in (*_hidden_names_let_out(summaries), *_duplicates(summaries)):
        between[problem.location.path].append(problem)
    scenarios, problems = [], list(tree.problems)
    for summary in summaries:
        found = summary.problems + between[summary.path]
        problems += found
        if summary.row and not errors(found):
            scenarios.append(summary)
    settings = {Path(summary.path): summary.publish for summary in summaries}
    return Catalog(scenarios, list(dict.fromkeys(problems)), Secrecy.of(tree, settings, problems))


def _hidden_names_let_out(summaries: Sequence[Summary]) -> Iterator[Problem]:
    listed = [summary for summary in summaries if is_listed(summary.publish)]
    hidden = [summary.id for summary in summaries if not is_listed(summary.publish)]
    if not hidden:
        return
    names = HiddenNames(hidden, listed=[summary.id for summary in listed])
    for summary in listed:
        keys = [key for key, paths in summary.paths_named.items() if any(map(names.in_path, paths))]
        if names.in_origin(summary.derived_from):
            keys.append("derived_from")
        for key in dict.fromkeys(keys):
            message = f"'{key}' would publish the name of an unpublished scenario. Remove it, or reword it."
            yield Problem(Location(summary.path), Severity.ERROR, metadata.BadSetting.name, message)


def _duplicates(summaries: Sequence[Summary]) -> Iterator[Problem]:
    originals: dict[str | None, Summary] = {}
    # The more public of two counts as the original, so that a message never names one more secret than its own.
    for summary in sorted(summaries, key=lambda summary: -summary.publish):
        # Silencing the rule in either of two equal scenarios says that the copy is meant.
        if summary.row is None or summary.duplicate_severity is None:
            continue
        original = originals.setdefault(summary.row.content_hash, summary)
        if original is not summary:
            message = f"This has the same issues and preferences as {original.id}. Change them, or remove one."
            yield Problem(Location(summary.path), summary.duplicate_severity, files.DuplicateScenario.name, message)
