"""Choosing which repairs to make. Each is tried in memory, and kept only if the folder then means the same."""

import codecs
import os
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from hani_catalog.commands.repair.git import tracked_files
from hani_catalog.commands.repair.rewrite import FolderRepair, Rewrite
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Edit, Problem, Rename, Severity
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.info.reader import read_heading
from hani_catalog.formats.info.settings import open_info
from hani_catalog.pipeline.examine import read
from hani_catalog.pipeline.tree import walk
from hani_catalog.support.git import GitError
from hani_catalog.support.text import decoded

_MOST_ROUNDS = 8
"""One repair can reveal another: '1' beside 2.5 becomes 1, and then 1.0."""
_MOST_REREAD = 20_000_000
"""The bytes that may be read in one folder while looking for the repairs that are safe."""
_SPELLING_RULES = (structure.UnquotedWord, structure.KeySpelling)
"""Their repairs change what NegMAS makes of a value or a name, which must be the same in every file."""


def plan(paths: Iterable[Path]) -> list[FolderRepair]:
    """The repairs to every folder under the paths. Nothing is written."""
    folders = {}
    for tree in map(walk, paths):
        for folder in (*tree.groups, *tree.folders):
            folders[folder.path.resolve()] = folder
    shared = _links_and_targets(folders)
    repairs = []
    for real, folder in folders.items():
        if not folder.files or _is_read_only(real):
            continue
        untouchable = {name for name in folder.files if real / name in shared or _is_read_only(real / name)}
        planner = _edit_all_or_none(folder, untouchable)
        edited = planner.current.folder
        repair = _as_repair(folder, edited, planner.rename())
        if repair.rewrites or repair.moves_for_git:
            repairs.append(repair)
    return repairs


def _links_and_targets(folders: dict[Path, Folder]) -> set[Path]:
    """A linked file may serve several scenarios, and a repair that is safe for one may break another."""
    shared = set()
    for real, folder in folders.items():
        for name in folder.files:
            if (real / name).is_symlink():
                shared |= {real / name, Path(os.path.realpath(real / name))}
    return shared


def repaired(folder: Folder) -> Folder:
    """A snapshot with the text of its files repaired, in memory."""
    return _edit_all_or_none(folder, untouchable=set()).current.folder


def _is_read_only(path: Path) -> bool:
    # Check the mode too, because `os.access` lets root write to anything.
    return not os.access(path, os.W_OK) or not path.stat().st_mode & stat.S_IWUSR


def _edit_all_or_none(folder: Folder, untouchable: set[str]) -> "_Planner":
    """Respelling a value in only some files would break a scenario that NegMAS can load as it is."""
    original = _read(folder)
    planner = _Planner(original, untouchable, may_respell=True)
    planner.edit()
    if planner.current is not original and not planner.current.is_spelled_alike:
        planner = _Planner(original, untouchable, may_respell=False)
        planner.edit()
    return planner


def _as_repair(original: Folder, edited: Folder, new_names: dict[str, str]) -> FolderRepair:
    tracked: set[Path] = set()
    if new_names:
        with suppress(GitError):
            tracked = tracked_files(original.path)
    rewrites, moves_for_git = [], {}
    for name, before in original.files.items():
        after = edited.files[name]
        path, new_path = original.path / name, original.path / new_names.get(name, name)
        if new_path != path and path.resolve() in tracked:
            moves_for_git[path] = new_path
            new_path = path
        if new_path != path or after != before:
            assert isinstance(before, bytes) and isinstance(after, bytes)
            rewrites.append(Rewrite(path, new_path, before, after))
    return FolderRepair(original.path, rewrites, moves_for_git)


@dataclass(frozen=True)
class _Trial:
    """What comes of reading one version of a folder."""

    folder: Folder
    meaning: object
    """Equal for two versions that give the same scenario, settings and errors."""
    repairable: list[Problem]
    space: str
    """The path of the file that defines the issues."""
    is_spelled_alike: bool
    """Whether every file could be read, and NegMAS gets from each the values and names that were meant."""

    def respells(self, problem: Problem) -> bool:
        """Whether other files may have to change along with this problem's repair."""
        return problem.location.path == self.space or any(problem.rule == rule.name for rule in _SPELLING_RULES)


def _read(folder: Folder) -> _Trial:
    report = Report(folder)
    scenario = heading = None
    with suppress(Abandoned, TooManyProblems):
        heading = read_heading(report, open_info(report), strict=False)
        scenario = read(report)
    failures = {(rule, path) for rule, path in report.found if rule.severity is Severity.ERROR}
    repairable = _repairable(report, broken={path for _, path in failures}) if scenario or not failures else []
    space = report.places["space",].path
    # Use `found`, which includes silenced rules: their faults stay in the files, unrepaired.
    misspelled = any(rule in _SPELLING_RULES for rule, _ in report.found)
    misread_space = any((rule, space) in report.found for rule in (structure.NumberAsText, structure.NegmasMisreads))
    return _Trial(
        folder=folder,
        meaning=(scenario, heading, report.settings, failures),
        repairable=repairable,
        space=space,
        is_spelled_alike=not (failures or misspelled or misread_space),
    )


def _repairable(report: Report, broken: set[str]) -> list[Problem]:
    """Files with errors are left alone: there is no way to check that a repair keeps their meaning."""
    return [problem for problem in report.problems() if problem.repairs and problem.location.path not in broken]


class _Planner:
    def __init__(self, original: _Trial, untouchable: set[str], may_respell: bool) -> None:
        self.current = original
        self.untouchable = untouchable
        self.may_respell = may_respell
        size = sum(len(content) for content in original.folder.files.values() if isinstance(content, bytes))
        self.trials = 4 * _MOST_ROUNDS + _MOST_REREAD // (size + 10_000)

    def edit(self) -> None:
        """Make every edit that is safe."""
        for _ in range(_MOST_ROUNDS):
            if not self._edit():
                break

    def _pending(self, kind: type[Edit | Rename]) -> list[Problem]:
        problems = [each for each in self.current.repairable if isinstance(each.repairs[0], kind)]
        if kind is Edit and not self.may_respell:
            problems = [each for each in problems if not self.current.respells(each)]
        return [each for each in problems if _name(each) not in self.untouchable]

    def _accept(self, folder: Folder) -> bool:
        if self.trials <= 0:
            return False
        self.trials -= 1
        trial = _read(folder)
        if trial.meaning != self.current.meaning:
            return False
        self.current = trial
        return True

    def _edit(self) -> bool:
        """Make as many of the pending edits as are safe, halving any batch that is not."""
        base = self.current.folder
        kept: list[Problem] = []
        batches = [_apart(self._pending(Edit))]
        while batches and self.trials > 0:
            batch = batches.pop()
            if batch and self._accept(_edited(base, kept + batch)):
                kept += batch
            elif len(batch) > 1:
                batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return self.current.folder.files != base.files

    def rename(self) -> dict[str, str]:
        """The new name of each file that can safely have one."""
        new_names: dict[str, str] = {}
        taken = {path.name for path in self.current.folder.path.iterdir()}
        for problem in self._pending(Rename):
            folder, old, repair = self.current.folder, _name(problem), problem.repairs[0]
            assert isinstance(repair, Rename)
            renamed = {repair.name if name == old else name: content for name, content in folder.files.items()}
            if repair.name not in taken and self._accept(replace(folder, files=dict(sorted(renamed.items())))):
                new_names[old] = repair.name
                taken.add(repair.name)
        return new_names


def _name(problem: Problem) -> str:
    return PurePath(problem.location.path).name


def _edits(problem: Problem) -> list[Edit]:
    return [repair for repair in problem.repairs if isinstance(repair, Edit)]


def _apart(problems: Sequence[Problem]) -> list[Problem]:
    """The problems that change different text. Any other is found again in the next round, if it remains."""
    touched: set[tuple[str, int]] = set()
    chosen = []
    for problem in problems:
        starts = {(problem.location.path, edit.start) for edit in _edits(problem)}
        if touched.isdisjoint(starts):
            touched |= starts
            chosen.append(problem)
    return chosen


def _edited(folder: Folder, problems: Sequence[Problem]) -> Folder:
    by_file: dict[str, set[Edit]] = {}
    for problem in problems:
        by_file.setdefault(_name(problem), set()).update(_edits(problem))
    files = dict(folder.files)
    for name, edits in by_file.items():
        content = files[name]
        assert isinstance(content, bytes)
        text, pieces, done = decoded(content), [], 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end, edit.text)):
            pieces += [text[done : edit.start], edit.text]
            done = max(done, edit.end)
        mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        files[name] = mark + "".join([*pieces, text[done:]]).encode()
    return replace(folder, files=files)
