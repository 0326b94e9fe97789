"""The pairs and groups that a page shows. Their number grows quickly with the profiles, so it is bounded."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hani_catalog.analysis.figures import Analysis

MOST_PAIRS = 200

_FEWEST_PAIRS = 3
_WORK = 24_000_000
"""The budget for a pool's pairs, in the unit of `Analysis.work`."""
_WORK_FOR_EACH_PARTY = 400_000
"""A larger pool gets this much for each party."""


def offered_pairs(analysis: "Analysis") -> list[tuple[int, int]]:
    """The pairs that have a plot: those that can meet. Shared links name them, so none may be dropped."""
    meet = analysis.scenario.seating.meet
    pairs = combinations(range(len(analysis.members)), 2)
    meeting = (pair for pair in pairs if meet(*(analysis.members[side] for side in pair)))
    return list(islice(meeting, MOST_PAIRS))


def within_budget(analysis: "Analysis", groups: Iterable[Sequence[int]]) -> list["Analysis"]:
    """The figures for the first of these groups, as many as the budget pays for. Each is worked out in full."""
    budget = max(_WORK, _WORK_FOR_EACH_PARTY * len(analysis.members))
    chosen: list[Analysis] = []
    for members in islice(groups, MOST_PAIRS):
        if budget <= 0 and len(chosen) >= _FEWEST_PAIRS:
            break
        group = analysis.group(members)
        chosen.append(group)
        budget -= group.work
    return chosen


def most_opposed(groups: Iterable["Analysis"]) -> "Analysis":
    """The group that stands for a pool. Its first profiles are often on the same side, and make a dull plot."""
    return max(groups, key=lambda group: round(group.opposition or 0.0, 9))
