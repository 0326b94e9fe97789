"""Noticing a saved scenario sooner. MkDocs looks for changes twice a second, which is longer than a rebuild takes."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # A build need not import the server.
    from mkdocs.livereload import LiveReloadServer

_INTERVAL_SECONDS = 0.1
_MOST_SCENARIOS = 100
"""Each look goes through the whole tree, so a larger one would keep the machine busy."""


def watch_closely(server: "LiveReloadServer", folder: Path, n_scenarios: int) -> None:
    """Look at a small tree of scenarios more often than at the rest of the site."""
    if n_scenarios > _MOST_SCENARIOS:
        return
    observer = server.observer
    usual = observer.timeout
    observer._timeout = _INTERVAL_SECONDS  # A watch keeps the interval that it was made with.
    server.watch(str(folder))
    observer._timeout = usual
