"""Reading scenarios for a program: one, or all those of a tree or a set."""

import os
from contextlib import suppress
from pathlib import Path

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Location, Problem, ScenarioError, Severity, errors
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import nothing_here
from hani_catalog.pipeline.examine import read
from hani_catalog.pipeline.sets import is_set_file, open_tree
from hani_catalog.pipeline.table_file import is_table_file, load_table
from hani_catalog.pipeline.tree import is_folder, walk


def load(path: str | os.PathLike[str]) -> Scenario:
    """Read one scenario folder or points table, as data: nothing in it is imported, evaluated or unpickled.

    Raises:
        ScenarioError: Its files have errors, or it is not one scenario.
        NotADirectoryError: There is no such folder or table.
    """
    if is_table_file(Path(path)):
        return load_table(Path(path))
    if is_set_file(Path(path)):
        raise NotADirectoryError(f"{path} is a set of scenarios, and not one. Use load_all.")
    tree = walk(existing_folder(path), descend=False)
    scenario, problems = None, list(tree.problems)
    for folder in tree.folders:
        scenario, found = read_folder(folder)
        problems += found
    if errors(problems):
        raise ScenarioError(dict.fromkeys(errors(problems)))
    if scenario is None:
        message = "This folder is not a scenario. Give the one that holds the issues and the parties' files."
        # The warnings say why its files were not read.
        refusal = Problem(Location(str(path)), Severity.ERROR, files.NoOutcomeSpace.name, message)
        raise ScenarioError([refusal, *problems])
    return scenario


def load_all(path: str | os.PathLike[str], skip_errors: bool = False) -> list[Scenario]:
    """Read every scenario of a tree or a set file, in order of id. Unpublished ones are among them.

    Args:
        path: A folder or a set file.
        skip_errors: Leave out the scenarios that have errors, and do not raise. A set is whole or refused.

    Raises:
        ScenarioError: Files have errors, there is no scenario, or a set's scenarios have changed or gone.
        NotADirectoryError: There is no such folder or set file.
    """
    tree = open_tree(existing_tree(path))
    scenarios, problems = [], list(tree.problems)
    for folder in tree.folders:
        scenario, found = read_folder(folder)
        problems += found
        if scenario and not errors(found):
            scenarios.append(scenario)
    if errors(problems) and not skip_errors:
        raise ScenarioError(dict.fromkeys(errors(problems)))
    if not scenarios and not errors(problems):
        raise ScenarioError([nothing_here(Path(path))])
    return scenarios


def read_folder(folder: Folder) -> tuple[Scenario | None, list[Problem]]:
    """A folder's scenario as far as it could be read, and what reading it found."""
    report = Report(folder)
    scenario = None
    with suppress(Abandoned, TooManyProblems):
        scenario = read(report)
    return scenario, report.problems()


def existing_tree(path: str | os.PathLike[str]) -> Path:
    """A folder or a set file."""
    return Path(path) if is_set_file(Path(path)) else existing_folder(path)


def existing_folder(path: str | os.PathLike[str]) -> Path:
    if not is_folder(Path(path)):
        raise NotADirectoryError(f"{path} is not a folder")
    return Path(path)
