"""What is wrong with some results, gathered so that one run names all of it."""

from dataclasses import dataclass, field

from hani_catalog.diagnostics.problems import Location, Problem, Severity
from hani_catalog.diagnostics.rules.table_files import BadResult
from hani_catalog.support.numbers import counted

RULE = BadResult.name
MOST_ERRORS = 50
"""Reading stops here: more would only repeat the first ones."""


class ResultsError(ValueError):
    """Results cannot be scored, for the reasons listed in `problems`."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        super().__init__(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Unmatched(ValueError):
    """A result is of none of the scenarios that were given."""


def refusal(where: Location, message: str) -> ResultsError:
    """The error for a fault after which nothing more can be read."""
    return ResultsError([Problem(where, Severity.ERROR, RULE, message)])


@dataclass
class Faults:
    """Errors, after which nothing is scored, and notes on what was assumed or passed over."""

    skip_unmatched: bool = False
    most_errors: int | None = MOST_ERRORS
    """None reads on to the end, so that the sound results can be used."""
    errors: dict[Problem, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)
    """A few lines that say how each table was read."""
    skipped: int = 0
    seen: set[str] = field(default_factory=set)
    """The ids of HANI's negotiations so far. One between two people is in both their folders."""

    def add(self, where: Location, message: str) -> None:
        """Record an error. Raises `ResultsError` once there are too many to go on."""
        self.errors[Problem(where, Severity.ERROR, RULE, message)] = None
        if len(self.errors) == self.most_errors:
            last = Problem(Location(where.path), Severity.NOTE, RULE, f"Reading stopped after {MOST_ERRORS} errors.")
            raise ResultsError([*self.errors, last])

    def add_unmatched(self, where: Location, error: Unmatched) -> None:
        """Record a result of another scenario."""
        if self.skip_unmatched:
            self.skipped += 1
        else:
            self.add(where, f"{error} To leave such results out, use --skip-unmatched.")

    def in_order(self) -> list[Problem]:
        """The errors, with those of each file in the order of their rows."""
        paths = {path: place for place, path in enumerate(dict.fromkeys(each.location.path for each in self.errors))}
        return sorted(self.errors, key=lambda each: (paths[each.location.path], each.location.line or 0))

    def finish(self) -> None:
        """Raises `ResultsError` if there was any error."""
        if self.errors:
            raise ResultsError(self.in_order())
        if self.skipped:
            self.notes.append(f"Left out {counted(self.skipped, 'result')} of other scenarios.")
