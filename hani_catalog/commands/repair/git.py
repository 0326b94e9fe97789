"""Which files git tracks. Git is only read: its index and work tree stay as they are."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

from hani_catalog.formats.genius import REPOSITORY
from hani_catalog.pipeline.tree import is_folder, walk
from hani_catalog.support.git import GitError, git_text


def tracked_files(folder: Path) -> set[Path]:
    """The files at or below a folder that are in git's index, as absolute paths."""
    folder = folder.resolve()
    # In a hook git may name its repository, and then takes the current folder for the top of the work tree.
    start = Path.cwd() if "GIT_DIR" in os.environ else folder
    listing = git_text(start, "ls-files", "-z", "--recurse-submodules", "--", str(folder))
    return {start / name for name in listing.split("\0") if name}


@contextmanager
def only_tracked(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Work in a copy of the repository that lacks untracked files. Gives those of the paths that have scenarios there.

    The paths are relative to the current folder, so a problem found in the copy names the real file.
    """
    top = Path(git_text(Path.cwd(), "rev-parse", "--show-toplevel")).resolve()
    trees = [_real_folder(path, top) for path in paths]
    relative = [Path(os.path.relpath(path.resolve())) for path in paths]
    with tempfile.TemporaryDirectory() as directory:
        copy = Path(directory, top.name)
        (copy / ".git").mkdir(parents=True)  # Settings are inherited from no higher than this.
        for file in _files_to_check(top, trees):
            target = copy / file.relative_to(top)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target, follow_symlinks=False)
        here = copy / Path.cwd().relative_to(top)
        here.mkdir(parents=True, exist_ok=True)
        with chdir(here):
            yield [path for path in relative if is_folder(path) and walk(path).folders]


def _real_folder(path: Path, top: Path) -> Path:
    # One of a folder's several Genius domains has no folder of its own, so its parent has its files.
    folder = path.resolve() if path.exists() else path.resolve().parent
    if not folder.is_relative_to(top):
        raise GitError(f"{folder} is outside this repository.")
    return folder


def _files_to_check(top: Path, trees: Sequence[Path]) -> Iterator[Path]:
    """The tracked files in the trees, and those above them that pass down settings or list Genius profiles."""
    above = {parent for tree in trees for parent in tree.parents}
    for file in tracked_files(top):
        if not file.is_file() and not file.is_symlink():
            continue
        passes_down = "info" in file.name.lower() or file.name.lower() == REPOSITORY
        if (passes_down and file.parent in above) or any(map(file.is_relative_to, trees)):
            yield file
