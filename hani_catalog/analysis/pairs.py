"""The pairs of a pool that a page shows. Their number grows with the square of the profiles, so it is bounded."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hani_catalog.analysis.figures import Analysis

MOST_PAIRS = 200

_FEWEST_PAIRS = 3
_WORK = 40_000_000
"""The budget for a pool's pairs, in the unit of `Analysis.work`."""
_WORK_FOR_EACH_PARTY = 700_000
"""A larger pool gets this much for each party."""


def choose_pairs(analysis: "Analysis") -> list["Analysis"]:
    """As many pairs as the budget pays for, in the parties' order. Each is worked out as fully as if it were alone."""
    parties = len(analysis.members)
    budget = max(_WORK, _WORK_FOR_EACH_PARTY * parties)
    chosen: list[Analysis] = []
    for first, second in islice(_in_turns(parties), MOST_PAIRS):
        if budget <= 0 and len(chosen) >= _FEWEST_PAIRS:
            break
        pair = analysis.pair(first, second)
        chosen.append(pair)
        budget -= pair.work
    return sorted(chosen, key=lambda pair: pair.members)


def _in_turns(parties: int) -> Iterator[tuple[int, int]]:
    """Every pair, as in a round-robin tournament, so that no party gets a second partner while two have none.

    The first round joins the two ends of the list, because neighbours are often on the same side.
    """
    seats = list(range(parties + parties % 2))
    for _ in range(len(seats) - 1):
        for table in range(len(seats) // 2):
            first, second = sorted((seats[table], seats[-1 - table]))
            if second < parties:  # With an odd number, one sits out.
                yield first, second
        seats.insert(1, seats.pop())
