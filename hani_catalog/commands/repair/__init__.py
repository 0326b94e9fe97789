"""The work of `check --fix`: making the mechanical repairs that problems carry."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from hani_catalog.commands.repair.git import tracked_files
from hani_catalog.commands.repair.planning import plan
from hani_catalog.commands.repair.rewrite import FolderRepair

__all__ = ["LEFT_ALONE", "git_commands", "plan", "plan_tracked", "save"]

LEFT_ALONE = (
    "--fix leaves a file alone while it or its scenario's issues have errors, if it is read-only, a link or a link's "
    "target, or if a repair would change its meaning or take another file's name. Values and names that several "
    "files share are repaired in all of them or in none."
)


def plan_tracked(paths: Sequence[Path]) -> list[FolderRepair]:
    """The repairs that change only files that git tracks. Raises `GitError` outside a repository."""
    tracked = {file for path in paths for file in tracked_files(path)}
    return [repair for repair in plan(paths) if all(file.resolve() in tracked for file in repair.files)]


def save(repairs: Sequence[FolderRepair], say: Callable[[str], None]) -> bool:
    """Save each folder's repairs, and say what became of them. False if any could not be saved."""
    all_saved = True
    for repair in repairs:
        try:
            repair.save()
        except OSError as error:
            say(f"Could not repair {repair.path}: {error.strerror or error}. Its files are as they were.")
            all_saved = False
            continue
        for rewrite in repair.rewrites:
            say(f"Repaired {rewrite.new_path}")
    return all_saved


def git_commands(repairs: Sequence[FolderRepair]) -> list[str]:
    """A line for each file that the user must rename through git."""
    lines = []
    for repair in repairs:
        for old, new in repair.moves_for_git.items():
            command = shlex.join(["git", "mv", str(old), str(new)])
            lines.append(f"git tracks {old.name}, and would lose it if it were renamed here. Run: {command}")
    return lines
