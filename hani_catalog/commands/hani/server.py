"""Starting HANI 0.3.2, whose own `hani` command fails, so that only this computer can reach it."""

import os
import secrets
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from hani_catalog.commands.hani import settings_folder

_LOOPBACK = "127.0.0.1"


class NotReady(Exception):
    """HANI cannot start. The message says why, and what to do."""


def serve(port: int) -> int:
    """Run HANI until it is stopped, and give its exit status. Raises `NotReady`."""
    command = _command(port)
    # In the environment, because other users can read a command line.
    environment = os.environ | {"PANEL_COOKIE_SECRET": secrets.token_hex()}
    if sys.platform == "win32":
        return subprocess.run(command, env=environment, check=False).returncode
    # Replace this process, so that Ctrl+C and signals reach HANI directly.
    os.execve(sys.executable, command, environment)


def _command(port: int) -> list[str]:
    app = _app()
    users = settings_folder() / "users.json"
    # Given a path that is no file, Panel would take the path itself for everyone's password.
    for needed in (users, settings_folder() / "env.json"):
        if not needed.is_file():
            raise NotReady(f"There is no {needed}. Run `hani setup` first.")
    return [
        sys.executable,
        "-P",  # Import nothing from the current folder, which may be a stranger's scenario.
        "-m",
        "panel",
        "serve",
        str(app),
        f"--address={_LOOPBACK}",
        f"--port={port}",
        f"--allow-websocket-origin={_LOOPBACK}:{port}",
        f"--allow-websocket-origin=localhost:{port}",
        f"--basic-auth={users}",
    ]


def _app() -> Path:
    package = find_spec("hani")
    if package is None or package.origin is None:
        raise NotReady(
            'HANI is not installed beside hani-catalog. Run: pip install hani==0.3.2 "markdown-it-py[linkify]"'
        )
    return Path(package.origin).with_name("app.py")
