"""Reads a command line, leaving out whatever depends on the user, the machine or the date.

The walker runs in a process of its own, which sees today's source and keeps an import's side effects
out of the build. It runs twice, as two made-up users, and whatever they disagree on is not a fixed fact.
"""

import json
import os
import re
import site
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from hani_catalog.docgen.reference import cli_walker
from hani_catalog.docgen.reference.project import Project
from hani_catalog.docgen.reference.targets import CliTarget, TargetError

IMPORT_TIMEOUT_SECONDS = 120

# These time zones are over a day apart, so a default that holds the date differs between the two runs.
_TIME_ZONE_OF_USER = {"east": "EAST-14", "west": "WEST+12"}
# Any other variable could reach the page as a default, and might be a secret.
_INHERITED_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")


class Default(TypedDict):
    text: str
    literal: bool
    """False where the text describes the value, as in "computed at run time"."""


class Parameter(TypedDict):
    names: list[str]
    """An argument's name, or every spelling of an option."""
    negations: list[str]
    """The spellings that switch a flag off."""
    type: str
    choices: list[str]
    repeatable: bool
    default: Default | None
    envvars: list[str]
    required: bool
    panel: str
    help: str


class Command(TypedDict):
    path: str
    """The words that select it, such as `negmas tournament run`."""
    usage: str
    help: str
    short_help: str
    epilog: str
    deprecated: bool
    chained: bool
    """Whether several of its subcommands may follow one another."""
    arguments: list[Parameter]
    options: list[Parameter]
    commands: list["Command"]


class Cli(TypedDict):
    release: str
    root: Command


def read_cli(target: CliTarget, project: Project) -> tuple[Cli, list[str]]:
    """The command line, and the packages that importing it loaded."""
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(partial(_walk_as, target, project), _TIME_ZONE_OF_USER)
    try:
        root: Command = _agreed(first["root"], second["root"])
    except ValueError as error:
        raise TargetError(target.target, "its commands or options differ from run to run") from error
    return {"release": project.release(target.package), "root": root}, first["packages"]


def _walk_as(target: CliTarget, project: Project, user: str) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        home, working, output = (Path(scratch).resolve() / name for name in ("home", user, "report.json"))
        home.mkdir()
        working.mkdir()
        try:
            finished = subprocess.run(
                [sys.executable, "-B", "-P", cli_walker.__file__, target.target, target.name, output],
                cwd=working,
                env=_environment(user, home, project),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=IMPORT_TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise TargetError(target.target, f"importing it took over {error.timeout:.0f} s") from error
        if not output.exists():
            raise TargetError(target.target, f"importing it ended Python with status {finished.returncode}")
        places = dict.fromkeys([*project.search_path, sys.prefix], "…")
        places |= {str(Path.home()): "~", str(home): "~", str(working): "."}
        report = json.loads(_without_places(output.read_text(encoding="utf-8"), places))
    if "error" in report:
        raise TargetError(target.target, report["error"])
    return report


def _environment(user: str, home: Path, project: Project) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE"), str(home)),
        **dict.fromkeys(("USER", "USERNAME", "LOGNAME"), user),
        "TZ": _TIME_ZONE_OF_USER[user],
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(project.search_path),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }


def _without_places(report: str, stand_ins: dict[str, str]) -> str:
    """Replaces this machine's folders in a JSON text, the most specific first."""
    for place in sorted(stand_ins, key=len, reverse=True):
        if Path(place).name:
            whole_path = rf"(?:(?<![\w.~-])|(?<=\\n)){re.escape(json.dumps(place)[1:-1])}(?![\w-])"
            report = re.sub(whole_path, stand_ins[place], report)
    return report


def _agreed(first: Any, second: Any, field: str = "") -> Any:
    """Merges two descriptions. Raises ValueError if they differ in their commands or options."""
    if field == "default":
        if first != second or (first and _tells_time(first["text"])):
            return cli_walker.COMPUTED
        return first
    if field in ("path", "names") and first != second:
        raise ValueError(field)
    if isinstance(first, dict):
        return {name: _agreed(value, second[name], name) for name, value in first.items()}
    if isinstance(first, list):
        return [_agreed(*pair) for pair in zip(first, second, strict=True)]
    return _shared_words(first, second) if isinstance(first, str) and first != second else first


def _tells_time(text: str) -> bool:
    """Whether a default holds today's UTC date or a Unix time, which is the same in both time zones."""
    now = datetime.now(UTC)
    epoch = str(int(now.timestamp()))
    today = now.strftime(r"%Y\W?%m\W?%d")
    return re.search(rf"{today}|(?<!\d){epoch[:-5]}\d{{5}}", text) is not None


def _shared_words(first: str, second: str) -> str:
    words, others = (re.split(r"(\s+)", text) for text in (first, second))
    edits = SequenceMatcher(a=words, b=others, autojunk=False).get_opcodes()
    return "".join("".join(words[start:end]) if kind == "equal" else "…" for kind, start, end, *_ in edits)
