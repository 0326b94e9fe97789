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
from hani_catalog.pipeline.set_file import BadSetFile, Member, SetFile, is_set_file, read_set_file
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
    members = {composed(member.id): member for member in listed.members}
    tree = walk(_folder(path, listed), only=members)

    problems: list[Problem] = []
    settings = {}
    for folder in tree.folders:
        report = Report(folder)
        problems += _changes(report, members[composed(folder.id)])
        settings[folder.path] = report.settings.publish
    present = {composed(folder.id) for folder in tree.folders}
    gone = {tree.path / member.id: member for id, member in members.items() if id not in present}
    problems += [_error(folder, "This scenario of the set is gone. Restore it.") for folder in gone]
    if not problems:
        return tree

    secrecy = Secrecy.of(tree, settings, problems)
    secrecy |= Secrecy({folder: _last_setting(folder, member, secrecy) for folder, member in gone.items()})
    differing = sum(problem.rule == _RULE for problem in problems)
    advice = "To use the tree as it is, select a new set."
    if not tree.folders:
        advice = "If the tree is elsewhere, put this file in its top folder, or correct 'tree' in it."
    summary = f"Stopped: {differing:,} of its {counted(len(members), 'scenario')} changed or gone. {advice}"
    raise SetError([*problems, _error(path, summary)], secrecy | _public(path))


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


def _changes(report: Report, member: Member) -> list[Problem]:
    scenario = None
    with suppress(Abandoned, TooManyProblems):
        scenario = read(report)
    faults = errors(report.problems())
    if scenario is None or faults:
        return [*faults, _error(report.folder.path, "This scenario of the set cannot be read. Restore it.")]
    if identify(scenario).content not in (member.hash, member.negmas_hash):
        message = f"This scenario has changed: its content hash is not the set's {member.hash}. Restore it."
        return [_error(report.folder.path, message)]
    return []


def _last_setting(gone: Path, member: Member, secrecy: Secrecy) -> Publish:
    """How much of a scenario was published, as far as the set file and the folders that are left can tell."""
    if member.unpublished:
        return Publish.NOTHING
    known = (secrecy.folders[folder] for folder in (gone, *gone.parents) if folder in secrecy.folders)
    return next(known, Publish.NOTHING)


def _error(path: Path, message: str) -> Problem:
    return Problem(Location(str(path)), Severity.ERROR, _RULE, message)


def _public(path: Path) -> Secrecy:
    return Secrecy({path: Publish.EVERYTHING})
