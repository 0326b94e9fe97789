"""All that a page needs worked out about a scenario, in a form that can be kept between builds."""

from dataclasses import dataclass, replace

from hani_catalog.analysis.figures import Analysis
from hani_catalog.analysis.methods import Method
from hani_catalog.analysis.tradeoffs import Meeting, Tradeoffs, described_groups, tradeoffs
from hani_catalog.model import Scenario, Value
from hani_catalog.support import records

_Grids = dict[str, list[Value]]
"""The points at which each continuous issue was analysed, by its name."""


@dataclass(frozen=True)
class FullAnalysis:
    analysis: Analysis
    pairs: list[Analysis]
    """Those that the page shows. Empty for two parties, who are their own only pair."""
    larger_groups: list[Analysis]
    """Those that it shows of a pool with three seats or more."""
    tradeoffs: list[Tradeoffs]
    """For each of the `described_groups`."""

    @classmethod
    def of(cls, analysis: Analysis) -> "FullAnalysis":
        """Work out the rest."""
        pairs = analysis.shown_pairs if len(analysis.members) > 2 else []
        larger_groups = [group for group in analysis.shown_groups if len(group.members) > 2]
        return cls(analysis, pairs, larger_groups, [tradeoffs(group) for group in described_groups(analysis)])

    @property
    def meetings(self) -> list[Meeting]:
        """What `tradeoffs.meetings` gives, without working it out again."""
        return [Meeting(*each) for each in zip(described_groups(self.analysis), self.tradeoffs, strict=True)]

    def to_bytes(self) -> bytes:
        """Everything but the scenario itself, which is quicker to read again."""
        return records.encode(self, simplify=_grids)

    @classmethod
    def from_bytes(cls, data: bytes, scenario: Scenario) -> "FullAnalysis":
        """What `to_bytes` kept of this scenario. It holds the answers, and can work out no others."""
        stored = records.decode(data, cls, revive=lambda grids: _method(scenario, grids))
        if stored.pairs:
            vars(stored.analysis)["shown_pairs"] = stored.pairs  # Where a cached property keeps its value.
        if stored.larger_groups:
            vars(stored.analysis)["shown_groups"] = stored.larger_groups
        return stored


def _grids(method: Method) -> _Grids:
    return {issue.name: list(issue.values) for issue in method.scenario.issues if issue.kind == "continuous"}


def _method(scenario: Scenario, grids: _Grids) -> Method:
    issues = []
    for issue in scenario.issues:
        issues.append(replace(issue, values=tuple(grids[issue.name])) if issue.name in grids else issue)
    method = Method(replace(scenario, issues=tuple(issues)) if grids else scenario)
    method.as_read = scenario
    return method
