"""Opening what a user gives as a tree: a folder, or a set file that stands for some of a folder's scenarios."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hani_catalog.analysis.identity import identify
from hani_catalog.diagnostics.problems import Location, Problem, ScenarioError, Severity, errors
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.model import Publish
from hani_catalog.pipeline.examine import read
from hani_catalog.pipeline.publishing import Secrecy
from hani_catalog.pipeline.set_file import BadSetFile, SetFile, is_set_file, read_set_file
from hani_catalog.pipeline.tree import Tree, composed, walk
from hani_catalog.support.numbers import counted

__all__ = ["SetError", "is_set_file", "open_tree", "tree_folder"]

_RULE = "bad-set"


class SetError(ScenarioError):
    """A set file is damaged, or scenarios that it lists have changed or gone. Its `problems` name them."""

    def __init__(self, problems: Iterable[Problem], secrecy: Secrecy | None = None) -> None:
        super().__init__(problems)
        self.secrecy = secrecy or Secrecy()

    def public_text(self) -> str:
        """The message as a public log may show it."""
        return "\n".join(map(str, self.secrecy.public_problems(self.problems)))


def open_tree(path: Path) -> Tree:
    """Snapshot a scenario folder, a tree, or the scenarios of a set file.

    Raises:
        SetError: The set file is damaged, or a scenario is not as it lists it.
    """
    if not path.is_file():
        return walk(path)
    listed = _read(path)
    hashes = {composed(id): content_hash for id, content_hash in listed.members.items()}
    tree = walk(_folder(path, listed), only=hashes)
    problems: list[Problem] = []
    settings = {}
    for folder in tree.folders:
        report = Report(folder)
        problems += _changes(report, hashes[composed(folder.id)])
        settings[folder.path] = report.settings.publish
    present = {composed(folder.id) for folder in tree.folders}
    gone = [id for id in listed.members if composed(id) not in present]
    problems += [_error(tree.path / id, "This scenario of the set is gone. Restore it.") for id in gone]
    if not problems:
        return tree

    differing = counted(sum(problem.rule == _RULE for problem in problems), "scenario")
    summary = f"Stopped: {differing} of {len(hashes):,} changed or gone. To use the tree as it is, select a new set."
    if not tree.folders:
        summary += " If the tree is elsewhere, put this file in its top folder, or correct 'tree' in it."
    secrecy = Secrecy.of(tree, settings, problems)
    of_the_gone = {tree.path / id: _last_setting(tree.path / id, secrecy) for id in gone}
    of_the_gone |= {tree.path / id: Publish.NOTHING for id in gone if id in listed.unpublished}
    secrecy |= Secrecy(of_the_gone) | _public(path)
    raise SetError([*problems, _error(path, summary)], secrecy)


def tree_folder(path: Path) -> Path:
    """The folder that holds the scenarios: the path itself, or a set file's tree.

    Raises:
        SetError: The set file is damaged.
    """
    return _folder(path, _read(path)) if path.is_file() else path


def _read(path: Path) -> SetFile:
    try:
        return read_set_file(path)
    except BadSetFile as error:
        raise SetError([_error(path, str(error))], _public(path)) from None


def _folder(path: Path, listed: SetFile) -> Path:
    """Where the file says. One that has come without its tree is looked for around the file instead."""
    home = path.resolve().parent if path.is_symlink() else path.parent
    stated = home / listed.tree
    if not os.path.isdir(stated):  # noqa: PTH112 (It never raises, even for a name that is too long.)
        return home
    shorter = Path(os.path.normpath(stated))
    # Below a link, `..` does not undo the step before it.
    return shorter if shorter.resolve() == stated.resolve() else stated


def _changes(report: Report, listed_hash: str) -> list[Problem]:
    scenario = None
    with suppress(Abandoned, TooManyProblems):
        scenario = read(report)
    faults = errors(report.problems())
    if scenario is None or faults:
        return [*faults, _error(report.folder.path, "This scenario of the set cannot be read. Restore it.")]
    if identify(scenario).content != listed_hash:
        message = f"This scenario has changed: its content hash is not the set's {listed_hash}. Restore it."
        return [_error(report.folder.path, message)]
    return []


def _last_setting(gone: Path, secrecy: Secrecy) -> Publish:
    """That of the nearest folder that is left."""
    known = (secrecy.folders[folder] for folder in (gone, *gone.parents) if folder in secrecy.folders)
    return next(known, Publish.NOTHING)


def _error(path: Path, message: str) -> Problem:
    return Problem(Location(str(path)), Severity.ERROR, _RULE, message)


def _public(path: Path) -> Secrecy:
    return Secrecy({path: Publish.EVERYTHING})
