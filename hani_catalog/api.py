"""The functions that `hani_catalog` exports."""

import os

from hani_catalog.diagnostics.problems import Problem
from hani_catalog.pipeline.catalog import survey
from hani_catalog.pipeline.load import existing_folder


def check(path: str | os.PathLike[str]) -> list[Problem]:
    """Every problem in a scenario folder, or in a tree of them.

    Raises:
        NotADirectoryError: There is no such folder.
    """
    # A pool would import the caller's script again wherever processes are spawned.
    return survey([existing_folder(path)], parallel=False).problems
