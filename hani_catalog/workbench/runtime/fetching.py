"""Fetching Pyodide with npm and its libraries with pip, so that each user's own mirror and proxy settings apply."""

import hashlib
import importlib.util
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, bytes]
"""Contents by path."""


class Unavailable(Exception):
    """The runtime cannot be had. The message says what is missing."""


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
WHEELS = (
    Pin("babel", "2.19.0", "6d49734aed1d595b2c065d012174df8c83964692f26fc461702281634dd7555b"),
    Pin("jinja2", "3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    Pin("markdown-it-py", "4.4.0", "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad"),
    Pin("markupsafe", "3.0.4", "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300"),
    Pin("mdurl", "0.1.2", "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8"),
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin("python-calamine", "0.12.0", "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603"),
    Pin("pyyaml", "6.0.5", "33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041"),
    Pin("segno", "1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
)

_PYTHON = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
"""MarkupSafe and PyYAML have no wheel for a browser. They run from their Linux wheels, without the compiled parts."""
_PATIENCE_SECONDS = 600


def fetch_pyodide() -> Files:
    """The files of Pyodide's npm package."""
    npm = shutil.which("npm")
    if npm is None:
        raise Unavailable("npm is not installed. It comes with Node.js.")
    options = ["--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--fetch-timeout=60000", "--loglevel=error"]
    [archive] = _downloaded([npm, "pack", f"{PYODIDE.name}@{PYODIDE.version}", *options], [PYODIDE], "npm")
    files = {}
    with tarfile.open(fileobj=io.BytesIO(archive)) as package:
        for member in package:
            if content := package.extractfile(member):
                files[member.name.removeprefix("package/")] = content.read()
    return files


def fetch_libraries() -> Files:
    """The files of all the wheels, as they would stand in site-packages."""
    command = [*_pip(), "download", "--no-deps", "--only-binary=:all:", "--no-input", "--retries=1", "--timeout=30"]
    command += ["--dest=.", f"--python-version={_PYTHON}", *(f"--platform={name}" for name in _PLATFORMS)]
    command += [f"{pin.name}=={pin.version}" for pin in WHEELS]
    files: Files = {}
    for wheel in _downloaded(command, WHEELS, "pip"):
        files |= unzipped(wheel)
    return files


def unzipped(archive: bytes) -> Files:
    """The files of a zip that has been checked against its pin."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {member.filename: opened.read(member) for member in opened.infolist() if not member.is_dir()}


def run(command: Sequence[str], folder: Path, failure: str) -> None:
    """Run a program in a folder, or raise `Unavailable` with this sentence and the program's own first error."""
    try:
        ended = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable(failure) from error
    if ended.returncode:
        unavailable = Unavailable(failure)
        # A note reaches the log but not the page, as it may hold a path or the address of a private mirror.
        unavailable.add_note(next((line for line in ended.stderr.splitlines() if "error" in line.lower()), ""))
        raise unavailable


def _pip() -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    raise Unavailable("pip is not installed.")


def _downloaded(command: Sequence[str], pins: Sequence[Pin], client: str) -> list[bytes]:
    """Run a client in an empty folder, and give the file that it saved for each pin."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(command, folder, f"{client} could not download its part. It needs a network the first time.")
        contents = [path.read_bytes() for path in folder.iterdir() if path.is_file()]
    by_hash = {hashlib.sha256(content).hexdigest(): content for content in contents}
    for pin in pins:
        if pin.sha256 not in by_hash:
            raise Unavailable(f"The {pin.name} {pin.version} that {client} gave does not have the pinned hash.")
    return [by_hash[pin.sha256] for pin in pins]
