"""One page that stands by itself, for going over a class's or a study's results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.model import Issue, Scenario, Value
from hani_catalog.render.charts.results import results_chart
from hani_catalog.render.layout import Options
from hani_catalog.render.templating import render
from hani_catalog.results.naming import tag_label, tags
from hani_catalog.results.scoring import Score, by_scenario, utilities_of
from hani_catalog.results.summary import Summary, label_names, summarise


@dataclass(frozen=True)
class Change:
    """One issue on which a better deal differs from the one that was made."""

    issue: str
    before: str
    after: str
    gains: list[float] | None
    """What this change alone gives each party, if utilities are sums over the issues."""


@dataclass(frozen=True)
class DescribedResult:
    """One negotiation, in words."""

    tag: str
    score: Score
    values: list[str]
    """The deal as the role sheets print it. It is empty if there was none."""
    losers: list[str]
    """The parties that would have done better to walk away."""
    gains: list[float]
    """What the better deal adds for each party. It is empty if there is none."""
    changes: list[Change]


@dataclass(frozen=True)
class RankingLine:
    """A line in a role's ranking. Equal utilities share a rank."""

    rank: int
    entry: DescribedResult


@dataclass(frozen=True)
class ScenarioDebrief:
    """The debrief of one scenario."""

    analysis: Analysis
    chart: Markup
    tag_heading: str
    labels: list[str]
    """The other labels' names."""
    entries: list[DescribedResult]
    summary: Summary
    rankings: list[list[RankingLine]]
    """For each party."""
    missed_issues: list[tuple[str, int]]
    """Each issue that some better deal changes, and how many do, the most frequent first."""
    better_than_nothing: list[str]
    """The better deal for those who made none, as the role sheets print it."""


def debrief(scores: Sequence[Score], by: str | Sequence[str] = ()) -> str:
    """A whole HTML file, with a section for each scenario. `by` adds a summary by those labels."""
    sections = [_section(group) for group in by_scenario(scores)]
    groups = summarise(scores, by) if by else []
    return str(render("debrief.html", "", Options(), sections=sections, groups=groups))


def _section(scores: list[Score]) -> ScenarioDebrief:
    analysis = scores[0].analysis
    naming = tag_label(scores)
    entries = [_entry(tag, score) for tag, score in zip(tags(scores), scores, strict=True)]
    missed = Counter(change.issue for entry in entries for change in entry.changes)
    missed_deal = next((score.better for score in scores if not score.agreed), None)
    return ScenarioDebrief(
        analysis=analysis,
        chart=Markup(results_chart(scores)),
        tag_heading=naming or "No.",
        labels=[name for name in label_names(scores) if name != naming],
        entries=entries,
        summary=summarise(scores)[0],
        rankings=[_ranking(analysis, entries, party) for party in range(len(analysis.parties))],
        missed_issues=missed.most_common(),
        better_than_nothing=_printed(analysis.scenario, missed_deal.outcome if missed_deal else None),
    )


def _entry(tag: str, score: Score) -> DescribedResult:
    analysis = score.analysis
    least = analysis.scale.least_acceptable.tolist()
    losers = []
    if score.agreed:
        losers = [name for party, name in enumerate(analysis.parties) if score.utilities[party] < least[party]]
    gains = []
    if score.better:
        gains = _gains(analysis, before=score.utilities, after=score.better.utilities)
    return DescribedResult(tag, score, _printed(analysis.scenario, score.outcome), losers, gains, _changes(score))


def _printed(scenario: Scenario, outcome: dict[str, Value] | None) -> list[str]:
    if outcome is None:
        return []
    return [scenario.info.label(issue, outcome[issue.name]) for issue in scenario.issues]


def _changes(score: Score) -> list[Change]:
    if score.outcome is None or score.better is None:
        return []
    scenario = score.analysis.scenario
    changes = []
    for position, issue in enumerate(scenario.issues):
        before, after = score.outcome[issue.name], score.better.outcome[issue.name]
        if before != after:
            gains = _gains_on_issue(score, position, issue, after)
            old_label = scenario.info.label(issue, before)
            new_label = scenario.info.label(issue, after)
            changes.append(Change(issue.name, old_label, new_label, gains))
    return changes


def _gains_on_issue(score: Score, position: int, issue: Issue, after: Value) -> list[float] | None:
    """None unless the issues' gains add up to the whole."""
    scenario = score.analysis.scenario
    parts = [each for each in scenario.parts if each]
    reaches_cap = any(each.best > party.cap for each, party in zip(parts, scenario.parties, strict=False))
    if score.outcome is None or len(parts) < len(scenario.parties) or reaches_cap:
        return None
    old, new = issue.index(score.outcome[issue.name]), issue.index(after)
    if old is None or new is None:  # A number between the points of the grid.
        changed = tuple((score.outcome | {issue.name: after}).values())
        return _gains(score.analysis, before=score.utilities, after=utilities_of(scenario, [changed])[0].tolist())
    columns = [each.contributions[position] for each in parts]
    return [float(column[new] - column[old]) for column in columns]


def _gains(analysis: Analysis, before: Sequence[float], after: Sequence[float]) -> list[float]:
    gains = []
    for party, (old, new) in enumerate(zip(before, after, strict=True)):
        gains.append(0.0 if _are_equal(analysis, party, old, new) else new - old)
    return gains


def _ranking(analysis: Analysis, entries: list[DescribedResult], party: int) -> list[RankingLine]:
    def utility(entry: DescribedResult) -> float:
        return entry.score.utilities[party]

    places: list[RankingLine] = []
    leader = None
    for number, entry in enumerate(sorted(entries, key=utility, reverse=True), start=1):
        if leader is None or not _are_equal(analysis, party, utility(leader.entry), utility(entry)):
            leader = RankingLine(number, entry)
        places.append(RankingLine(leader.rank, entry))
    return places


def _are_equal(analysis: Analysis, party: int, first: float, second: float) -> bool:
    scale = analysis.scale
    allowance = scale.rounding[party] * (scale.size[party] + min(abs(first), abs(second)))
    return bool(abs(first - second) <= allowance)
