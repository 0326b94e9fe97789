"""This site's live preview, from saving a scenario to being served its new page, beside another checkout's."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path

import typer
import yaml

from benchmarks.timing import Row, medians, seconds

_ROOT = Path(__file__).parent.parent
_SITE_FOLDERS = ("docs", "hani_catalog", "overrides", "scenarios")
_SCENARIO = "scenarios/Everyday/FlatLease"
_PATIENCE = 300
_edits = count()


@dataclass(frozen=True)
class _Preview:
    folder: Path
    port: int

    def edit(self) -> float:
        """Give the scenario a new title, and return the seconds until its page shows it."""
        path = self.folder / _SCENARIO / "_info.yaml"
        info = yaml.safe_load(path.read_text())
        info["title"] = f"Edit number {next(_edits)} of the lease"
        text = yaml.safe_dump(info)
        started = time.perf_counter()
        path.write_text(text)
        self.wait_for(info["title"])
        return time.perf_counter() - started

    def wait_for(self, text: str) -> None:
        """Ask for the scenario's page until it holds the text. The server makes a request wait while it builds."""
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            connection = HTTPConnection("127.0.0.1", self.port, timeout=_PATIENCE)
            with suppress(OSError, HTTPException):
                connection.request("GET", f"/{_SCENARIO}/")
                if text.encode() in connection.getresponse().read():
                    return
            time.sleep(0.02)
        raise TimeoutError(f"The preview of {self.folder} never showed {text!r}.")


@contextmanager
def _serving(checkout: Path, folder: Path) -> Iterator[_Preview]:
    """A copy of the checkout's site, served by the checkout's own environment."""
    for name in _SITE_FOLDERS:
        shutil.copytree(checkout / name, folder / name)
    shutil.copyfile(checkout / "mkdocs.yml", folder / "mkdocs.yml")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [checkout / ".venv/bin/mkdocs", "serve", "--livereload", "--dev-addr", f"127.0.0.1:{port}"]
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1"}
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            preview = _Preview(folder, port)
            preview.wait_for("Key figures")
            yield preview
        finally:
            server.send_signal(signal.SIGINT)  # So that it removes its temporary site.


def measure(released: Path, scratch: Path) -> Iterator[Row]:
    """`released` is a checkout in which `make setup` has been run."""
    with _serving(_ROOT, scratch / "current") as current, _serving(released.absolute(), scratch / "released") as old:
        ours, theirs = medians(current.edit, old.edit, runs=7)
    yield Row(
        work="This site's live preview, after editing one scenario",
        ours=seconds(ours),
        beside=f"Release 0.1.0, {seconds(theirs)}",
        result=f"{ours / theirs:.2f}× the time",
    )


def main(released: Path) -> None:
    """Time the preview beside that of a released checkout."""
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(released, Path(scratch)):
            print(row)


if __name__ == "__main__":
    typer.run(main)
