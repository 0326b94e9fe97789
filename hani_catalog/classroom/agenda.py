"""What a class's students choose between: each issue's options and, if delay costs, when they finished."""

from dataclasses import dataclass

from hani_catalog.classroom.errors import ClassError
from hani_catalog.model import Info, Issue, Scenario
from hani_catalog.model.discount import Clock
from hani_catalog.model.issue import as_text

MOST_OPTIONS = 2_000

_TIMES: dict[Clock, tuple[float, ...]] = {
    "step": tuple(range(41)),
    "time": (*range(0, 120, 10), *range(120, 600, 30), *range(600, 3601, 300)),
    "relative_time": tuple(twentieth / 20 for twentieth in range(21)),
}


@dataclass(frozen=True)
class Deal:
    """How one negotiation ended."""

    options: dict[str, str] | None
    """The option agreed for each issue, as the students saw it. None if there was no deal."""
    elapsed: float | None = None
    """When it ended, on the agenda's clock."""


@dataclass(frozen=True)
class Agenda:
    """A deal code holds positions in these lists. So the class keeps them, and a later edit cannot shift a code."""

    issues: dict[str, tuple[str, ...]]
    clock: Clock | None = None
    """What the discounts follow. None if there are none, or if they follow several clocks."""
    times: tuple[float, ...] = ()
    """The times that a student can choose from."""


def agenda_of(scenario: Scenario) -> Agenda:
    """Raises `ClassError` if there are too many options to offer on a phone."""
    n_options = sum(len(issue.values) for issue in scenario.issues)
    if n_options > MOST_OPTIONS:
        raise ClassError(
            f"A student's link can list {MOST_OPTIONS:,} options, and this scenario has {n_options:,}. "
            "Give its ranges larger steps, or use the printed sheets."
        )
    issues = {issue.name: option_names(issue, scenario.info) for issue in scenario.issues}
    if len(scenario.clocks) != 1:
        return Agenda(issues)
    [clock] = scenario.clocks
    return Agenda(issues, clock, _TIMES[clock])


def option_names(issue: Issue, info: Info) -> tuple[str, ...]:
    """The labels or, if two values share a label, the values themselves."""
    labels = tuple(info.label(issue, value) for value in issue.values)
    if len(set(labels)) == len(labels):
        return labels
    return tuple(as_text(value) for value in issue.values)
