"""What a rule is. Its docstring is its entry in the manual."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from hani_catalog.diagnostics.problems import Location, Severity
from hani_catalog.model import Scenario

if TYPE_CHECKING:
    from hani_catalog.analysis.outline import Outline

Place = tuple[str | int, ...]
"""Names a part of a scenario: `("space",)`, `("party", stem)`, `("reserved", stem)`,
`("function", stem, issue position)` or `("hint", party name, key)`."""

Finding = tuple[Location, str]


class Rule:
    """A fault that a reader finds in the files."""

    name: ClassVar[str]
    severity: ClassVar[Severity]

    def __init_subclass__(cls, name: str = "", severity: Severity = Severity.ERROR) -> None:
        cls.name, cls.severity = name, severity

    @classmethod
    def manual(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "")


@dataclass(frozen=True)
class Subject:
    """What a rule on meaning looks at. The scenario holds only the parties that could be read."""

    scenario: Scenario
    outline: "Outline"
    places: Mapping[Place, Location]
    found: set[tuple[type[Rule], str]]
    """The rules that have fired so far and their files, so that one cause gives one problem."""
    complete: bool
    """Whether every party could be read."""

    def locate(self, *place: str | int) -> Location:
        """Where a part was written or, failing that, its party's file or the outcome space."""
        return self.places.get(place) or self.places.get(("party", *place[1:2])) or self.places["space",]


class MeaningRule(Rule):
    """A fault that shows in the numbers, whatever format they came in."""

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        raise NotImplementedError
