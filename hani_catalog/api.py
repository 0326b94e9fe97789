"""The functions of `hani_catalog` that take a path or a scenario alike."""

import os
from pathlib import Path

from hani_catalog.analysis import Analysis, figures
from hani_catalog.analysis.identity import identify
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import survey
from hani_catalog.pipeline.in_memory import examine_files
from hani_catalog.pipeline.load import existing_tree, load
from hani_catalog.pipeline.table_file import is_table_file

ScenarioOrPath = Scenario | str | os.PathLike[str]


def check(path: ScenarioOrPath) -> list[Problem]:
    """Every problem in a scenario folder, a table, a tree or a set file, or in a scenario as `save` writes it.

    Raises:
        NotADirectoryError: There is no such folder or set file.
    """
    if isinstance(path, Scenario):
        return examine_files(path.name, WRITABLE["negmas"].write(path, private=True)).problems
    source = Path(path) if is_table_file(Path(path)) else existing_tree(path)
    # A pool would import the caller's script again wherever processes are spawned.
    return survey([source], parallel=False, figures=False).problems


def analyse(scenario: ScenarioOrPath) -> Analysis:
    """Find the frontier, the solutions and the other figures of a scenario, or of whatever `load` takes.

    Raises:
        ValueError: A party's formula has no finite result for some outcome.
    """
    return figures.analyse(_loaded(scenario))


def content_hash(scenario: ScenarioOrPath) -> str:
    """What to cite a scenario by. It changes when the issues or any preferences do, and with nothing else."""
    return identify(_loaded(scenario)).content


def _loaded(scenario: ScenarioOrPath) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load(scenario)
