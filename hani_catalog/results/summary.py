"""Scores in groups: how often there was a deal, and how good the results were."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from math import fsum
from typing import Any

from hani_catalog.analysis import Analysis
from hani_catalog.results.result import Label
from hani_catalog.results.scoring import Score
from hani_catalog.support.names import match, quote, suggest

SCENARIO, PLAYER, ROLE = "scenario", "player", "role"
"""What any results can be grouped by, beside their labels."""

_UNIT_SCALE_SLACK = 0.01


@dataclass(frozen=True)
class Summary:
    """The figures for a group of negotiations. Those without a deal, or whose deal fails a vote, count as no deal."""

    labels: dict[str, Label]
    """What the group has in common."""
    n_results: int
    """The number of negotiations."""
    agreement_rate: float
    """The share of them that ended in a deal."""
    n_failed: int
    """How many broke down through an agent's fault. By player or role, only those where that one was at fault."""
    mean_advantage: float | None
    """After any discount. Over every party; or, in a group by player or role, over that one's own."""
    mean_pareto_distance: float | None
    """None if there is no frontier, or the group mixes scenarios that are not all on a scale of 0 to 1."""
    estimated: tuple[str, ...]
    """The names of the figures that are not exact."""

    def as_row(self) -> dict[str, Any]:
        """The figures as `score --by LABEL --format json` prints them."""
        return asdict(self) | {"estimated": list(self.estimated)}


def label_names(scores: Iterable[Score]) -> list[str]:
    """Every label that some score has, in the order of first use."""
    return list({name: None for score in scores for name in score.labels})


def summarise(scores: Sequence[Score], by: str | Sequence[str] = ()) -> list[Summary]:
    """A summary for each group of scores that have the same labels, in the order of first appearance.

    Args:
        scores: What `score` or `run` gave.
        by: Names of labels, or `scenario`, `player` or `role`. With none, there is one group.

    Raises:
        ValueError: No score has such a label.
    """
    labels = label_names(scores)
    names = [_meant(name, labels) for name in ([by] if isinstance(by, str) else by)]
    # A party's label names who played it. If the party is called `player` or `role`, the word keeps its sense.
    parties = {party for score in scores for party in score.analysis.parties}
    own_labels = set(labels) - parties
    by_party = any(name in (PLAYER, ROLE) and name not in own_labels for name in names)

    members: dict[tuple[Label, ...], dict[int, Score]] = defaultdict(dict)
    advantages: dict[tuple[Label, ...], list[float | None]] = defaultdict(list)
    failed: dict[tuple[Label, ...], set[int]] = defaultdict(set)
    for number, score in enumerate(scores):
        for known, own_advantages, is_at_fault in _views(score, by_party):
            key = tuple(known.get(name, "") for name in names)
            members[key][number] = score
            advantages[key] += own_advantages
            if is_at_fault:
                failed[key].add(number)
    return [
        _summary(dict(zip(names, key, strict=True)), list(group.values()), advantages[key], len(failed[key]))
        for key, group in members.items()
    ]


def _meant(typed: str, labels: list[str]) -> str:
    choices = [*labels, SCENARIO, PLAYER, ROLE]
    if typed in choices:  # A party may be called Player.
        return typed
    name = match(typed, labels) or match(typed, choices)
    if name is None:
        raise ValueError(f"The results have no label {quote(typed)}. {suggest(typed, choices)}")
    return name


def _views(score: Score, by_party: bool) -> Iterator[tuple[dict[str, Label], list[float | None], bool]]:
    """A score's labels, advantages and whether it failed: once for the whole, or once from each party's side."""
    hiding = {SCENARIO, PLAYER, ROLE}.intersection(score.analysis.parties)
    labels = {name: label for name, label in score.labels.items() if name not in hiding}
    known = {SCENARIO: score.scenario, **labels}
    if not by_party:
        yield known, score.final_advantages, score.result.failure is not None
        return
    for position, (party, advantage) in enumerate(zip(score.analysis.parties, score.final_advantages, strict=True)):
        yield {ROLE: party, PLAYER: score.labels.get(party, ""), **known}, [advantage], score.result.blames(position)


def _summary(labels: dict[str, Label], scores: list[Score], advantages: list[float | None], n_failed: int) -> Summary:
    analyses = {score.scenario: score.analysis for score in scores}
    distance = None
    if len(analyses) == 1 or all(map(_is_on_unit_scale, analyses.values())):
        distance = _mean(score.pareto_distance for score in scores)

    inexact = {name for score in scores for name in score.estimated}
    sources = {"mean_advantage": "advantages", "mean_pareto_distance": "pareto_distance"}
    return Summary(
        labels=labels,
        n_results=len(scores),
        agreement_rate=sum(score.stands for score in scores) / len(scores),
        n_failed=n_failed,
        mean_advantage=_mean(advantages),
        mean_pareto_distance=distance,
        estimated=tuple(name for name, source in sources.items() if source in inexact),
    )


def _is_on_unit_scale(analysis: Analysis) -> bool:
    return all(worst >= -_UNIT_SCALE_SLACK and best <= 1 + _UNIT_SCALE_SLACK for worst, best in analysis.ranges)


def _mean(numbers: Iterable[float | None]) -> float | None:
    known = [number for number in numbers if number is not None]
    return fsum(known) / len(known) if known else None
