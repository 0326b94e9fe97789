"""A live preview, from saving a scenario to being served its new page."""

import os
import random
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path

import yaml

from benchmarks.building import Project
from benchmarks.timing import BIN, Row, medians, seconds

_ROOT = Path(__file__).parent.parent
_SITE_FOLDERS = ("docs", "overrides", "results", "scenarios")
_SCENARIO = "scenarios/Everyday/FlatLease"
_PATIENCE = 300
_USUAL_POLLING = "from hani_catalog.plugin import serving\nserving.watch_closely = lambda *_, **__: None\n"
"""A hook that switches off the plugin's one patch."""
_edits = count()
_dice = random.Random(0)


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
        time.sleep(_dice.uniform(0, 0.5))  # An author saves at any moment between two of the server's polls.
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
def _serving(folder: Path) -> Iterator[_Preview]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [BIN / "mkdocs", "serve", "--livereload", "--dev-addr", f"127.0.0.1:{port}"]
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1"}
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            preview = _Preview(folder, port)
            preview.wait_for("Key figures")
            yield preview
        finally:
            server.send_signal(signal.SIGINT)  # So that it removes its temporary site.


def _our_site(folder: Path) -> Path:
    for name in _SITE_FOLDERS:
        shutil.copytree(_ROOT / name, folder / name)
    shutil.copyfile(_ROOT / "mkdocs.yml", folder / "mkdocs.yml")
    return folder


def _site_from_init(folder: Path, hook: str = "") -> Path:
    shutil.copytree(_ROOT / _SCENARIO, Project(folder).folder / _SCENARIO)
    if hook:
        (folder / "hook.py").write_text(hook)
        with (folder / "mkdocs.yml").open("a") as settings:
            settings.write("hooks: [hook.py]\n")
    return folder


def measure(scratch: Path) -> Iterator[Row]:
    with _serving(_our_site(scratch / "our-preview")) as ours:
        (wait,) = medians(ours.edit, runs=11)
    yield Row("This site's preview, after editing one scenario", seconds(wait))

    usual_site = _site_from_init(scratch / "usual-polling", hook=_USUAL_POLLING)
    with _serving(_site_from_init(scratch / "new-preview")) as new, _serving(usual_site) as usual:
        wait, usual_wait = medians(new.edit, usual.edit, runs=15)
    yield Row(
        work="The preview of a site from `init`, with one scenario",
        ours=seconds(wait),
        beside=f"With MkDocs's own polling, {seconds(usual_wait)}",
        result=f"{wait / usual_wait:.2f}× the time",
    )
