"""The work of `check`'s options `--fix`, `--diff` and `--tracked`."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from hani_catalog.cli.common import say
from hani_catalog.commands.repair import FolderRepair, plan
from hani_catalog.commands.repair.git import only_tracked, tracked_files
from hani_catalog.support.git import GitError
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

LEFT_ALONE = (
    "--fix leaves a file alone while it or its scenario's issues have errors, if it is read-only, a link or a link's "
    "target, or if a repair would change its meaning or take another file's name. Values and names that several "
    "files share are repaired in all of them or in none."
)


@contextmanager
def tracked_trees(paths: list[Path]) -> Iterator[list[Path]]:
    """Inside this, the paths hold only the files that git tracks."""
    with _needing_git(), only_tracked(paths) as trees:
        yield trees


def repair(paths: list[Path], preview: bool, tracked: bool) -> bool:
    """Make the repairs, or print them as a patch. False if one is left that should have been saved."""
    repairs = plan(paths)
    if tracked:
        with _needing_git():
            known = {file for path in paths for file in tracked_files(path)}
        repairs = [each for each in repairs if all(file.resolve() in known for file in each.files)]
    all_saved = True
    for each in repairs:
        if preview:
            _print_patch(each)
        elif not _save(each):
            all_saved = False
        for old, new in each.moves_for_git.items():
            command = shlex.join(["git", "mv", str(old), str(new)])
            say(f"git tracks {old.name}, and would lose it if it were renamed here. Run: {command}")
            if tracked and not preview:
                all_saved = False  # What a hook prints is shown only if it fails.
    if preview:
        count = sum(len(each.rewrites) for each in repairs)
        say(f"--fix would repair {counted(count, 'file')}.")
    return all_saved


@contextmanager
def _needing_git() -> Iterator[None]:
    try:
        yield
    except GitError as error:
        raise click.UsageError(printable(f"--tracked needs a git repository. {error}")) from error


def _print_patch(repair: FolderRepair) -> None:
    lines = repair.patch()
    if sys.stdout.isatty():
        lines = [printable(line.rstrip("\r\n")) + "\n" for line in lines]
    click.echo("".join(lines).encode(errors="surrogateescape"), nl=False)


def _save(repair: FolderRepair) -> bool:
    try:
        repair.save()
    except OSError as error:
        say(f"Could not repair {repair.path}: {error.strerror or error}. Its files are as they were.")
        return False
    for rewrite in repair.rewrites:
        say(f"Repaired {rewrite.new_path}")
    return True
