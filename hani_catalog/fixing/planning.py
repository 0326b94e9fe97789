"""Choosing which repairs to make. Each is tried in memory, and kept only if the folder then means the same."""

import codecs
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from hani_catalog.examine import read
from hani_catalog.fixing.change import Change
from hani_catalog.formats.info import read_heading
from hani_catalog.formats.reading import Abandoned, Folder, Report, TooManyProblems
from hani_catalog.formats.settings import open_info
from hani_catalog.problems import Edit, Problem, Rename, Severity
from hani_catalog.tree import walk

_MOST_ROUNDS = 8
"""One repair can reveal another: '1' beside 2.5 becomes 1, and then 1.0."""
_MOST_REREAD = 20_000_000
"""The bytes that may be read in one folder while looking for the repairs that are safe."""


def plan(paths: Iterable[Path]) -> list[Change]:
    """The repairs to every file under the paths. Nothing is written."""
    trees = [walk(path) for path in paths]
    folders = {folder.path.resolve(): folder for tree in trees for folder in (*tree.groups, *tree.folders)}
    # What a link shares may mean something else in each scenario that uses it.
    links = [real / name for real, folder in folders.items() for name in folder.files if (real / name).is_symlink()]
    shared = {*links, *(Path(os.path.realpath(link)) for link in links)}
    return [
        change
        for real, folder in folders.items()
        if folder.files
        for change in _Planner(folder, {name for name in folder.files if real / name in shared}).changes()
    ]


@dataclass(frozen=True)
class _Reading:
    folder: Folder
    meaning: object
    repairable: list[Problem]


def _read(folder: Folder) -> _Reading:
    report = Report(folder)
    scenario = heading = None
    with suppress(Abandoned, TooManyProblems):
        heading = read_heading(report, open_info(report), strict=False)
        scenario = read(report)
    failures = {(rule, path) for rule, path in report.found if rule.severity is Severity.ERROR}
    # What could not be read cannot be shown to mean the same afterwards.
    broken = {path for _, path in failures}
    problems = report.problems() if scenario or not failures else []
    repairable = [problem for problem in problems if problem.repairs and problem.location.path not in broken]
    return _Reading(folder, (scenario, heading, report.settings, failures), repairable)


class _Planner:
    def __init__(self, folder: Folder, untouchable: set[str]) -> None:
        self.original = folder
        self.untouchable = untouchable
        self.current = _read(folder)
        self.size = sum(len(content) for content in folder.files.values() if isinstance(content, bytes))
        self.trials = 4 * _MOST_ROUNDS + _MOST_REREAD // (self.size + 10_000)

    def changes(self) -> Iterator[Change]:
        if not self.current.repairable:
            return
        for _ in range(_MOST_ROUNDS):
            if not self._edit():
                break
        edited = self.current.folder.files
        new_names = self._rename()
        for name, before in self.original.files.items():
            if name in new_names or edited[name] != before:
                after, path = edited[name], self.original.path
                assert isinstance(before, bytes) and isinstance(after, bytes)
                yield Change(path / name, path / new_names.get(name, name), before, after)

    def _pending(self, kind: type[Edit | Rename]) -> list[Problem]:
        return [
            p for p in self.current.repairable if isinstance(p.repairs[0], kind) and _name(p) not in self.untouchable
        ]

    def _accept(self, folder: Folder) -> bool:
        if self.trials <= 0:
            return False
        self.trials -= 1
        if (reading := _read(folder)).meaning != self.current.meaning:
            return False
        self.current = reading
        return True

    def _edit(self) -> bool:
        """Make as many of the pending edits as are safe, halving any batch that is not."""
        base = self.current.folder
        kept: list[Problem] = []
        batches = [_apart(self._pending(Edit))]
        while batches and self.trials > 0:
            if (batch := batches.pop()) and self._accept(_edited(base, kept + batch)):
                kept += batch
            elif len(batch) > 1:
                batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return self.current.folder.files != base.files

    def _rename(self) -> dict[str, str]:
        new_names: dict[str, str] = {}
        taken = {path.name for path in self.original.path.iterdir()}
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
        text, pieces, done = content.decode("utf-8-sig"), [], 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end, edit.text)):
            pieces += [text[done : edit.start], edit.text]
            done = max(done, edit.end)
        mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        files[name] = mark + "".join([*pieces, text[done:]]).encode()
    return replace(folder, files=files)
