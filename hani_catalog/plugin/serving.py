"""Two changes to the server of `mkdocs serve`: it notices a saved scenario sooner, and its 404 page reloads."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # A build need not import the server.
    from mkdocs.livereload import LiveReloadServer

_INTERVAL_SECONDS = 0.1
_MOST_SCENARIOS = 100
"""Each poll walks the whole tree, so a larger one would keep the machine busy."""
_NOT_FOUND_PAGE = "404.html"


def watch_closely(server: "LiveReloadServer", folder: Path, n_scenarios: int) -> None:
    """Poll a small tree of scenarios more often than MkDocs's twice a second.

    MkDocs has no setting for this, so it sets a private attribute. docs/speed.md gives the time that it saves.
    """
    if n_scenarios > _MOST_SCENARIOS:
        return
    observer = server.observer
    usual = observer.timeout
    observer._timeout = _INTERVAL_SECONDS  # A watch keeps the interval that it was made with.
    server.watch(str(folder))
    observer._timeout = usual


def reload_when_found(server: "LiveReloadServer") -> None:
    """Have the 404 page reload after each build, so that a sheet or Play page returns once its errors are mended.

    The server adds its reloading script only to pages that it finds, so we request the 404 page as one of those.
    """
    usual = server.error_handler

    def error_page(code: int) -> bytes | None:
        if code != 404 or not Path(server.root, _NOT_FOUND_PAGE).is_file():
            return usual(code)
        request = {"PATH_INFO": (server.mount_path + _NOT_FOUND_PAGE).encode().decode("latin-1")}
        return b"".join(server.serve_request(request, lambda status, headers: None))

    server.error_handler = error_page
