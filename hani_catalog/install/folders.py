"""Writing a scenario's files into folders without losing what is there."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from hani_catalog.cache import write_atomically
from hani_catalog.formats.reading import stem_of
from hani_catalog.wording import listing


class Refused(ValueError):
    """A scenario was not installed. The message says why, and what to do."""


def put(files: Mapping[str, bytes], folders: Sequence[Path], source: Path, force: bool) -> bool:
    """Make each folder hold this scenario and no other, and say whether that changed anything."""
    for folder in folders:
        if folder.resolve() == source.resolve():
            raise Refused("It would replace its own source. Give another folder with --to.")
        in_the_way = [name for name in files if (folder / name).exists() and _differs(folder / name, files[name])]
        if (in_the_way := in_the_way + [path.name for path in _leftovers(folder, files)]) and not force:
            raise Refused(f"{folder} has another version ({listing(in_the_way)}). Use --force to replace it.")
    changed = False
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
        for path in _leftovers(folder, files):
            _set_aside(path)
            changed = True
        for name, content in files.items():
            if _differs(folder / name, content):
                write_atomically(folder / name, content)
                changed = True
    return changed


def _differs(path: Path, content: bytes) -> bool:
    return not path.is_file() or path.read_bytes() != content


def _leftovers(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Other files that NegMAS would read as part of the scenario, such as a party under its old name."""
    found = [*folder.glob("*.yml"), *folder.glob("*.yaml"), *folder.glob("_info.json"), *folder.glob("_stats.json")]
    others = (path for path in found if path.name not in files and not path.name.startswith("."))
    return sorted(path for path in others if stem_of(path.name) != "_past_negotiations")


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.old{n or ''}") for n in count())
    path.rename(next(name for name in names if not name.exists()))
