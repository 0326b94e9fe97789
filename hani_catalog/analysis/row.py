"""A scenario's figures as one row, and what each figure is called wherever it is shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hani_catalog.analysis.identity import identify
from hani_catalog.model import Value

if TYPE_CHECKING:
    from hani_catalog.analysis.figures import Analysis, Deal


@dataclass(frozen=True)
class FigureLabel:
    """The words for one figure."""

    name: str
    heading: str
    """For a narrow column."""
    anchor: str
    """Its definition in "About the figures"."""


LABELS = {
    "parties": FigureLabel("Parties", "Parties", "parties-and-profiles"),
    "n_issues": FigureLabel("Issues", "Issues", "outcomes"),
    "n_outcomes": FigureLabel("Outcomes", "Outcomes", "outcomes"),
    "ranges": FigureLabel("Utility ranges", "Ranges", ""),
    "pareto_size": FigureLabel("Frontier points", "Frontier", "frontier"),
    "opposition": FigureLabel("Opposition", "Opposition", "opposition"),
    "rational_fraction": FigureLabel("Rational fraction", "Rational", "rational-fraction"),
    "n_acceptable": FigureLabel("Acceptable outcomes", "Acceptable", "rational-fraction"),
    "n_passing": FigureLabel("Passing outcomes", "Passing", "quorum-and-veto"),
    "nash": FigureLabel("Nash deal", "Nash utilities", ""),
    "discounted": FigureLabel("Discounting", "Discounted", ""),
    "content_hash": FigureLabel("Content hash", "Hash", "content-hash"),
}
"""By the name of the row's field."""


@dataclass(frozen=True)
class Solution:
    """A deal that bargaining theory singles out."""

    outcome: dict[str, Value]
    utilities: list[float]


@dataclass(frozen=True, kw_only=True)
class FigureRow:
    """What `stats` prints of a scenario. A figure is None where it does not exist, or is withheld."""

    id: str
    parties: list[str]
    n_issues: int
    n_outcomes: int
    ranges: list[list[float]] | None = None
    reserved: list[float | None] | None = None
    rational_fraction: float | None = None
    pareto_size: int | None = None
    opposition: float | None = None
    nash: Solution | None = None
    kalai: Solution | None = None
    ks: Solution | None = None
    max_welfare: Solution | None = None
    estimated: list[str]
    """The names of the fields that are not exact."""
    discounted: bool | None = None
    content_hash: str | None = None
    n_acceptable: int | None = None
    frontier_is_thinned: bool | None = None
    """Whether `pareto_size` is a lower bound."""
    n_passing: int | None = None
    """None unless the scenario has a quorum."""

    def as_dict(self) -> dict[str, Any]:
        """The row as `stats --format json` prints it."""
        row = dict(vars(self))
        for name, value in row.items():
            if isinstance(value, Solution):
                row[name] = {"outcome": value.outcome, "utilities": value.utilities}
        return row

    def is_lower_bound(self, name: str) -> bool:
        """Whether the true figure is at least the one in this field."""
        return name == "pareto_size" and bool(self.frontier_is_thinned)

    def mark(self, name: str, about: str = "≈") -> str:
        """What to put before a figure: nothing if it is exact."""
        if self.is_lower_bound(name):
            return "at least "
        return about if name in self.estimated else ""


def figure_row(analysis: "Analysis", content_hash: str | None = None) -> FigureRow:
    """The row of an analysis. Give the content hash if it is at hand, to save working it out."""
    scenario = analysis.scenario
    return FigureRow(
        id=scenario.id,
        parties=list(analysis.parties),
        n_issues=len(scenario.issues),
        n_outcomes=analysis.n_outcomes,
        ranges=[list(each) for each in analysis.ranges],
        reserved=list(analysis.reserved),
        rational_fraction=analysis.rational_fraction,
        pareto_size=analysis.pareto_size,
        opposition=analysis.opposition,
        nash=_solution(analysis.nash),
        kalai=_solution(analysis.kalai),
        ks=_solution(analysis.ks),
        max_welfare=_solution(analysis.max_welfare),
        estimated=list(analysis.estimated),
        discounted=any(scenario.parties[member].discounts for member in analysis.members),
        content_hash=content_hash or identify(analysis.method.as_read).content,
        n_acceptable=analysis.n_acceptable,
        frontier_is_thinned=analysis.frontier_is_thinned,
        n_passing=analysis.n_passing,
    )


def _solution(deal: "Deal | None") -> Solution | None:
    if deal is None:
        return None
    return Solution(deal.outcome, list(deal.utilities))
