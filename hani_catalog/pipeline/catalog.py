"""A whole tree: each scenario's problems and figures, and the problems between scenarios."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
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
class FolderSummary:
    """What is kept of one examined folder: small, and plain enough to pass between processes."""

    id: str
    path: str
    problems: list[Problem]
    publish: Publish
    duplicate_severity: Severity | None
    row: FigureRow | None = None
    """The figures, if they were asked for and there is a content hash."""
    content_hash: str = ""
    """Empty if there are errors, or the folder holds no scenario."""
    space_hash: str = ""
    derived_from: str = ""
    paths_named: dict[str, list[str]] = field(default_factory=dict)
    """The paths and addresses in its published words, by their key in `_info.yaml`."""


@dataclass(frozen=True)
class Catalog:
    scenarios: list[FolderSummary]
    """Those without errors."""
    problems: list[Problem]
    secrecy: Secrecy
    """What a public log may say of them."""


@dataclass(frozen=True)
class Duplicate:
    """Two scenarios with the same content. Which is which is a guess, unless `is_known_copy`."""

    copy: FolderSummary
    original: FolderSummary
    severity: Severity

    @property
    def is_known_copy(self) -> bool:
        return _was_made_from(self.copy, self.original)

    def message(self, other: FolderSummary) -> str:
        """What to say of one of the two, naming the other."""
        if self.is_known_copy:
            return f"This still has the same issues and preferences as {other.id}, which it was made from. Change them."
        return f"This and {other.id} have the same issues and preferences. Change or remove whichever is the copy."

    def problem(self) -> Problem:
        """The finding, at the copy."""
        message = self.message(other=self.original)
        return Problem(Location(self.copy.path), self.severity, files.DuplicateScenario.name, message)


def summarise(folder: Folder, examined: Examined | None = None, figures: bool = True) -> FolderSummary:
    """What is kept of a folder. It is examined, unless that has been done."""
    examined = examined or examine(folder)
    rule = files.DuplicateScenario
    summary = FolderSummary(
        id=folder.id,
        path=str(folder.path),
        problems=examined.problems,
        publish=examined.settings.publish,
        duplicate_severity=examined.settings.severities.get(rule.name, rule.severity),
    )
    if examined.outline is None or examined.scenario is None:
        return summary
    identity = identify(examined.scenario)
    return replace(
        summary,
        row=figure_row(examined.outline.analysis, identity.content) if figures else None,
        content_hash=identity.content,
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


def survey(paths: Iterable[Path], parallel: bool = True, figures: bool = True) -> Catalog:
    """Check and analyse every scenario under the paths. Each comes once, under an id of its own.

    If a set file does not match its scenarios, the catalogue holds only the problems that say so.
    Without `figures` the problems are the same, and no summary has a row.
    """
    scenarios, problems, secrecy = [], [], Secrecy()
    distinct_paths = {path.resolve(): path for path in paths}.values()
    for path in distinct_paths:
        try:
            catalog = _survey_table(path, figures) if is_table_file(path) else _survey_tree(path, parallel, figures)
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


def _survey_tree(path: Path, parallel: bool, figures: bool) -> Catalog:
    tree = open_tree(path)
    return collect(tree, spread(partial(summarise, figures=figures), tree.folders, "Checking", parallel))


def _survey_table(file: Path, figures: bool) -> Catalog:
    folder = table_folder(file)
    summary = summarise(folder, figures=figures)
    summary = replace(summary, problems=in_file(summary.problems, file))
    return collect(Tree(file, folders=[folder]), [summary])


def _with_distinct_ids(scenarios: Sequence[FolderSummary]) -> list[FolderSummary]:
    """Where trees give two folders one id, both ids take in the folders above until they differ."""
    by_folder: dict[Path, FolderSummary] = {}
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


def _renamed(summary: FolderSummary, id: str) -> FolderSummary:
    return replace(summary, id=id, row=summary.row and replace(summary.row, id=id))


def nothing_here(path: Path) -> Problem:
    message = "There is no scenario here. Give a folder that holds one, or a tree of such folders."
    return Problem(Location(str(path)), Severity.ERROR, files.NoOutcomeSpace.name, message)


def collect(tree: Tree, summaries: Sequence[FolderSummary]) -> Catalog:
    """Put a tree's results together, and add what only shows between scenarios."""
    between: dict[str, list[Problem]] = defaultdict(list)
    copies = [duplicate.problem() for duplicate in duplicates(summaries)]
    for problem in (*_hidden_names_let_out(summaries), *copies):
        between[problem.location.path].append(problem)
    scenarios, problems = [], list(tree.problems)
    for summary in summaries:
        found = summary.problems + between[summary.path]
        problems += found
        if summary.content_hash and not errors(found):
            scenarios.append(summary)
    settings = {Path(summary.path): summary.publish for summary in summaries}
    return Catalog(scenarios, list(dict.fromkeys(problems)), Secrecy.of(tree, settings, problems))


def _hidden_names_let_out(summaries: Sequence[FolderSummary]) -> Iterator[Problem]:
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


def duplicates(summaries: Sequence[FolderSummary]) -> Iterator[Duplicate]:
    """Each scenario that equals another, but for the one that counts as the original."""
    equals: dict[str | None, list[FolderSummary]] = defaultdict(list)
    for summary in summaries:
        # Silencing the rule in either of two equal scenarios says that the copy is meant.
        if summary.content_hash and summary.duplicate_severity:
            equals[summary.content_hash].append(summary)
    for group in equals.values():
        original = _original(group)
        for summary in group:
            if summary is not original and summary.duplicate_severity:
                yield Duplicate(summary, original, summary.duplicate_severity)


def _original(equals: Sequence[FolderSummary]) -> FolderSummary:
    """The most public one, so that no message names a more secret scenario. In a tie, one that is no known copy."""
    most_public = max(summary.publish for summary in equals)
    candidates = [summary for summary in equals if summary.publish == most_public]
    not_copies = (each for each in candidates if not any(_was_made_from(each, other) for other in equals))
    return next(not_copies, candidates[0])


def _was_made_from(copy: FolderSummary, source: FolderSummary) -> bool:
    # An id starts at the tree that is being checked, so either of the two may be the longer.
    named, id = f"/{copy.derived_from}", f"/{source.id}"
    return copy is not source and (named.endswith(id) or id.endswith(named))
