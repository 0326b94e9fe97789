"""The pairs of a pool that a page shows. Their number grows with the square of the profiles, so it is bounded."""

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


def choose_pairs(analysis: "Analysis") -> list["Analysis"]:
    """The first offered pairs, as many as the budget pays for. Each is worked out as fully as if it were alone."""
    parties = len(analysis.members)
    budget = max(_WORK, _WORK_FOR_EACH_PARTY * parties)
    chosen: list[Analysis] = []
    for first, second in offered_pairs(analysis):
        if budget <= 0 and len(chosen) >= _FEWEST_PAIRS:
            break
        pair = analysis.pair(first, second)
        chosen.append(pair)
        budget -= pair.work
    return chosen
