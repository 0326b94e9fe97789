"""Reading one scenario folder."""

import os
from contextlib import suppress
from pathlib import Path

from hani_catalog.diagnostics.problems import Location, Problem, ScenarioError, Severity, errors
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import read
from hani_catalog.pipeline.tree import walk


def load(path: str | os.PathLike[str]) -> Scenario:
    """Read one scenario folder, as data: nothing in it is imported, evaluated or unpickled.

    Raises:
        ScenarioError: Its files have errors, or it is not one scenario.
        NotADirectoryError: There is no such folder.
    """
    tree = walk(existing_folder(path), descend=False)
    scenario, problems = None, list(tree.problems)
    for folder in tree.folders:
        report = Report(folder)
        with suppress(Abandoned, TooManyProblems):
            scenario = read(report)
        problems += report.problems()
    if errors(problems):
        raise ScenarioError(dict.fromkeys(errors(problems)))
    if scenario is None:
        message = "This folder is not a scenario. Give the one that holds the issues and the parties' files."
        raise ScenarioError([Problem(Location(str(path)), Severity.ERROR, files.NoOutcomeSpace.name, message)])
    return scenario


def existing_folder(path: str | os.PathLike[str]) -> Path:
    if not Path(path).is_dir():
        raise NotADirectoryError(f"{path} is not a folder")
    return Path(path)
