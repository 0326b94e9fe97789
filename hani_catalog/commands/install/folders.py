"""Writing a scenario's files into folders without losing what is there."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.support.files import write_atomically
from hani_catalog.support.names import listing
from hani_catalog.support.scratch import clear_drafts

Files = Mapping[str, bytes]


class Refused(ValueError):
    """A scenario was not installed. The message says why, and what to do."""


def differences(folder: Path, files: Files) -> list[str]:
    """The names of the files that `put` would replace or set aside."""
    replaced = [name for name in files if (folder / name).exists() and _differs(folder / name, files[name])]
    return replaced + [path.name for path in _leftovers(folder, files)]


def put(plan: Mapping[Path, Files], force: bool) -> list[Path]:
    """Make each folder hold its files and no other scenario, and give the folders that this changed.

    Raises `Refused`, before anything is written, if a folder holds another version and `force` is off.
    """
    for folder, files in plan.items():
        _check_links(folder, files)
        in_the_way = differences(folder, files)
        if in_the_way and not force:
            raise Refused(f"{folder} has another version ({listing(in_the_way)}). Use --force to replace it.")
    return [folder for folder, files in plan.items() if _write(folder, files)]


def _check_links(folder: Path, files: Files) -> None:
    """A picture's subfolder may be a link, and lead anywhere."""
    for name in files:
        parent = (folder / name).parent
        if not parent.resolve().is_relative_to(folder.resolve()):
            raise Refused(f"{parent} leads out of the scenario's folder. Move it away.")


def _write(folder: Path, files: Files) -> bool:
    leftovers = _leftovers(folder, files)
    outdated = [name for name, content in files.items() if _differs(folder / name, content)]
    clear_drafts(folder)
    for path in leftovers:
        _set_aside(path)
    for name in outdated:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, files[name])
    return bool(leftovers or outdated)


def _differs(path: Path, content: bytes) -> bool:
    return not path.is_file() or path.read_bytes() != content


def _leftovers(folder: Path, files: Files) -> list[Path]:
    """Other files that would be read as part of the scenario, such as a party under its old name."""
    patterns = ("*.yml", "*.yaml", "_info.json", "_stats.json")
    found = [path for pattern in patterns for path in folder.glob(pattern)]
    others = (path for path in found if path.name not in files and not path.name.startswith("."))
    return sorted(path for path in others if stem_of(path.name) != "_past_negotiations")


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.old{n or ''}") for n in count())
    path.rename(next(name for name in names if not name.exists()))
