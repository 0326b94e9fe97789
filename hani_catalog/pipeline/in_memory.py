"""Checking files that are on no disk, so that a scenario made in Python meets the same rules as any other."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Location, Problem
from hani_catalog.pipeline.examine import Examined, examine


def examine_files(name: str, files: Mapping[str, bytes]) -> Examined:
    """Examine them as a folder of this name. A problem names the file, but no line, which nobody could look up."""
    examined = examine(Folder(name, Path(name), dict(sorted(files.items()))))
    scenario = examined.scenario and replace(examined.scenario, category="")
    return replace(examined, scenario=scenario, problems=[_without_line(problem) for problem in examined.problems])


def _without_line(problem: Problem) -> Problem:
    return replace(problem, location=Location(problem.location.path), source=None, repairs=())
