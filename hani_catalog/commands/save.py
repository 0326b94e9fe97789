"""Writing one scenario from Python into a new folder."""

import os
from collections.abc import Iterable
from pathlib import Path

from hani_catalog.formats.common.changes import Allow, Changes
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.model import Scenario
from hani_catalog.support.files import clear_abandoned, require_free, staged_folder
from hani_catalog.support.names import quote, suggest

_SCRATCH = ".saving-"


def save(scenario: Scenario, folder: str | os.PathLike[str], to: str = "negmas", allow: Iterable[str] = ()) -> Path:
    """Write a scenario into a new or empty folder, which appears whole or not at all, and return its path.

    Private keys and `publish` are kept. Pictures, comments and unknown keys are not part of a scenario: `convert`
    takes a whole folder along.

    Args:
        scenario: What to write.
        folder: Where. Folders above it are made as needed.
        to: A format, as `convert --to` names it.
        allow: The kinds of change to accept, as `convert --allow` names them.

    Raises:
        FileExistsError: The folder is in use. Nothing is overwritten.
        ValueError: The format cannot hold the scenario without a change that was not allowed.
    """
    files = _files(scenario, to, allow=[allow] if isinstance(allow, str) else allow)
    destination = Path(folder).resolve()
    require_free(destination)
    clear_abandoned(destination.parent, _SCRATCH)
    with staged_folder(destination, _SCRATCH) as staged:
        for name, content in files.items():
            (staged / name).write_bytes(content)
    return Path(folder)


def _files(scenario: Scenario, to: str, allow: Iterable[str]) -> dict[str, bytes]:
    if to not in WRITABLE:
        raise ValueError(f"There is no format {quote(to)}. {suggest(to, WRITABLE)}")
    changes = Changes(frozenset(map(Allow, allow)))
    files = WRITABLE[to].write(scenario, private=True, changes=changes)
    if changes.unasked:
        lines = [f"{each.obstacle} Pass allow=['{each.kind}'] to {each.remedy}." for each in changes.unasked]
        raise ValueError("\n".join(lines))
    return files
