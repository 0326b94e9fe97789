"""What is wrong with a scenario, where, and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from hani_catalog.support.terminal import columns, printable


class Severity(StrEnum):
    ERROR = "error"
    """There are no trustworthy figures."""
    WARNING = "warning"
    """Probably a mistake, or NegMAS would misread the source file."""
    NOTE = "note"
    """Advice."""


@dataclass(frozen=True)
class Location:
    """A file or folder and, where known, a line and column counted from 1."""

    path: str
    line: int | None = None
    column: int | None = None
    cell: str | None = None
    """In a table, the cell as a spreadsheet names it, such as `C4` or `Points!C4`."""

    def __str__(self) -> str:
        if self.cell:
            return f"{self.path}:{self.cell}"
        return ":".join(str(part) for part in (self.path, self.line, self.column) if part is not None)


class Repair:
    """A mechanical change to a file."""


@dataclass(frozen=True)
class Edit(Repair):
    """Replace the characters from `start` up to `end`, counted after any byte-order mark."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Rename(Repair):
    """Give the file another name in its folder."""

    name: str


@dataclass(frozen=True)
class Problem:
    """One finding of one rule. The message says what is wrong and how to mend it."""

    location: Location
    """Where the fault is."""
    severity: Severity
    """As set for the scenario's folder."""
    rule: str
    """The name of the rule that found it."""
    message: str
    """One or two plain sentences."""
    source: str | None = None
    """The offending line."""
    repairs: tuple[Repair, ...] = ()
    """Mechanical changes to the file after which NegMAS reads what we read."""

    def as_row(self) -> dict[str, str | int | None]:
        """The problem as `check --format json` prints it."""
        cell = {"cell": self.location.cell} if self.location.cell else {}
        return {
            "path": self.location.path,
            "line": self.location.line,
            "column": self.location.column,
            **cell,
            "severity": self.severity.value,
            "rule": self.rule,
            "message": self.message,
        }

    def excerpt(self) -> list[str]:
        """The offending line and a mark under the column, if there is such a line."""
        if not self.source:
            return []
        lines = [f"{self.location.line:>6} | {printable(self.source)}"]
        if (column := self.location.column) and column <= len(self.source) + 1:
            lines.append(f"{'':>6} | {' ' * columns(printable(self.source[: column - 1]))}^")
        return lines

    def __str__(self) -> str:
        return printable(f"{self.location}: {self.severity}: {self.message} [{self.rule}]")


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.ERROR]


class ScenarioError(ValueError):
    """A scenario has errors, listed in `problems`."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
