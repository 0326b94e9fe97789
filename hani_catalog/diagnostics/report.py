"""Collecting a folder's problems, so that one fault does not hide the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath
from typing import NoReturn, ParamSpec, TypeVar

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import Folder, Refusal
from hani_catalog.diagnostics.problems import Location, Problem, Repair, Severity
from hani_catalog.diagnostics.rules import files as file_rules
from hani_catalog.diagnostics.rules.base import Place, Rule
from hani_catalog.support.text import LINE_END, decoded

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
_LONGEST_SOURCE_LINE = 200
_TOO_MANY = f"{limits.PROBLEMS.refusal()} Mend these first."


class Abandoned(Exception):
    """A part of a file cannot be read, and the report already says why."""


class TooManyProblems(Exception):
    pass


class Report:
    """Collects one folder's problems, and where each part of its scenario was written."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.settings = folder.inherited
        self.places: dict[Place, Location] = {("space",): Location(str(folder.path))}
        self.found: set[tuple[type[Rule], str]] = set()
        self.failed = False
        self.nodes = 0
        """How many items of YAML, XML or JSON have been read."""
        self._problems: dict[Problem, None] = {}
        self._paths: dict[str, str] = {}

    def locate(self, name: str = "", line: int | None = None, column: int | None = None) -> Location:
        """A place in the named file, or the folder itself."""
        if name not in self._paths:  # Readers ask for the place of every number, and joining paths is slow.
            self._paths[name] = str(self.folder.directory / name if name else self.folder.path)
        return Location(self._paths[name], line, column)

    def add(self, rule: type[Rule], where: Location, message: str, *repairs: Repair) -> None:
        self.found.add((rule, where.path))
        self.failed |= rule.severity is Severity.ERROR
        self._problems[Problem(where, rule.severity, rule.name, message, repairs=repairs)] = None
        if len(self._problems) >= limits.PROBLEMS.most and message != _TOO_MANY:
            self.add(file_rules.OverLimit, self.locate(), _TOO_MANY)
            raise TooManyProblems

    def withdraw(self, rule: type[Rule]) -> bool:
        """Take back the warnings of a rule, and say whether any of them would have been shown."""
        kept = {problem: None for problem in self._problems if problem.rule != rule.name}
        had_any = len(kept) < len(self._problems)
        self._problems = kept
        return had_any and self.shows(rule)

    def shows(self, rule: type[Rule]) -> bool:
        """Whether this folder's settings leave a rule on."""
        return self.settings.severities.get(rule.name, rule.severity) is not None

    def fail(self, rule: type[Rule], where: Location, message: str) -> NoReturn:
        """Report an error, and give up on the part being read."""
        self.add(rule, where, message)
        raise Abandoned

    def within(self, limit: limits.Limit, count: int, where: Location, advice: str = "") -> None:
        if count > limit.most:
            advice = advice or "Make the scenario smaller."
            self.fail(file_rules.OverLimit, where, f"{limit.refusal(count)} {advice}")

    def content(self, name: str) -> bytes:
        """The named file's bytes. Gives up if it could not be read."""
        content = self.folder.files[name]
        if isinstance(content, Refusal):
            self.fail(content.rule, self.locate(name), content.message)
        return content

    def text(self, name: str) -> str:
        """The named file's text. Gives up if it is not Unicode."""
        try:
            return decoded(self.content(name))
        except UnicodeDecodeError as error:
            before = LINE_END.split(error.object[: error.start].decode(error.encoding))
            where = self.locate(name, len(before), len(before[-1]) + 1)
            fault = f"This is not UTF-8 text (byte 0x{error.object[error.start]:02X}); it may be Windows-1252."
            self.fail(file_rules.Encoding, where, f"{fault} Save the file as UTF-8.")

    def problems(self) -> list[Problem]:
        """Everything found, in file order, at the severities set for this folder."""
        lines: dict[str, list[str]] = {}
        kept = []
        for problem in self._problems:
            severity = self.settings.severities.get(problem.rule, problem.severity)
            if severity is None:
                continue
            where, source = problem.location, None
            content = self.folder.files.get(PurePath(where.path).name)
            if where.line and not where.cell and isinstance(content, bytes):
                if where.path not in lines:
                    lines[where.path] = LINE_END.split(decoded(content, "replace"))
                source = "".join(lines[where.path][where.line - 1 : where.line])[:_LONGEST_SOURCE_LINE]
            kept.append(replace(problem, severity=severity, source=source))
        return sorted(kept, key=lambda p: (p.location.path, p.location.line or 0, p.location.column or 0))


def attempt(read: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R | None:
    """Read one part, so that its failure does not hide the problems of the next."""
    try:
        return read(*args, **kwargs)
    except Abandoned:
        return None


def each(read: Callable[[T], R], items: Iterable[T]) -> tuple[R, ...]:
    """Read every item, and give up only afterwards if any failed."""
    results, failed = [], False
    for item in items:
        try:
            results.append(read(item))
        except Abandoned:
            failed = True
    if failed:
        raise Abandoned
    return tuple(results)
