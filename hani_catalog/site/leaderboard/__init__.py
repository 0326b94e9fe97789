"""Leaderboards: saved runs, checked against the catalogue and ranked. A site without them imports only this."""

from dataclasses import dataclass
from pathlib import Path

LEADERBOARDS = "leaderboards"
"""The id of their index page."""


@dataclass(frozen=True)
class Submissions:
    """A site's folder of saved runs."""

    folder: Path
    source_url: str = ""
    """The folder's address in the site's repository, ending in a slash."""
    results_dir: str = "results"
    scenarios_dir: str = "scenarios"
    """These two are as a contributor would type them in a clone."""
