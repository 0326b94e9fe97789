"""The tables of a role sheet. Their points add up to a deal's total, and are rounded as they are printed."""

from dataclasses import dataclass
from typing import ClassVar, Literal

_MOST_IN_A_COLUMN = 14


@dataclass(frozen=True, kw_only=True)
class Part:
    """One table."""

    kind: ClassVar[str]
    title: str
    issues: tuple[int, ...]
    """The positions of the issues whose values it lists."""
    example: float
    """What it gives the deal of the worked example."""
    is_partial: bool = False
    """Whether there were too many values to print, so that the reader must judge between them."""

    @property
    def is_wide(self) -> bool:
        """Whether it takes the page's whole width, and not one of its columns."""
        return True


@dataclass(frozen=True, kw_only=True)
class Lookup(Part):
    """The points for each value of one issue."""

    kind = "lookup"
    rows: list[tuple[str, float]]

    @property
    def is_wide(self) -> bool:
        return len(self.rows) > _MOST_IN_A_COLUMN


@dataclass(frozen=True)
class Stretch:
    """Values over which the points change evenly."""

    start: str
    points: float
    """At the start."""
    rate: float | None
    """What each step adds. None for the last value, from which there is no step."""


@dataclass(frozen=True, kw_only=True)
class Slopes(Part):
    """The points for an issue with too many numbers to list."""

    kind = "slopes"
    step: str
    stretches: list[Stretch]

    @property
    def is_wide(self) -> bool:
        return len(self.stretches) > 2 * _MOST_IN_A_COLUMN


@dataclass(frozen=True, kw_only=True)
class CrossTable(Part):
    """The points for each combination of some issues. The last issue has the columns."""

    kind = "grid"
    issue_names: list[str]
    columns: list[str]
    rows: list[tuple[list[str], list[float]]]

    @property
    def headings(self) -> list[str]:
        """The headings in one row, for a table whose cells cannot span others."""
        *down, across = self.issue_names
        return [*down, *(f"{across}: {label}" for label in self.columns)]


@dataclass(frozen=True, kw_only=True)
class Bonuses(Part):
    """Amounts that are each added under a condition."""

    kind = "bonuses"
    rows: list[tuple[float, str]]


@dataclass(frozen=True)
class Tally:
    """A number to start from, and tables whose points are added to it."""

    start: float
    parts: list[Part]

    @property
    def example(self) -> float:
        """The total of the worked example."""
        return self.start + sum(part.example for part in self.parts)


@dataclass(frozen=True, kw_only=True)
class Combination(Part):
    """Groups of tables, whose totals make one number."""

    kind = "combination"
    how: Literal["largest", "smallest", "product"]
    groups: list[Tally]
