"""The opponent on a Play page: the least that it will take in each round."""

import math
from dataclasses import dataclass

from hani_catalog.analysis.dominance import Scale
from hani_catalog.model import Moment, Party
from hani_catalog.model.discount import combined_effect
from hani_catalog.render.language import translatable

ROUNDS = 10

MOMENTS = tuple(Moment(step=gone, time=gone, relative_time=gone / ROUNDS) for gone in range(ROUNDS + 1))
"""The time in each round, and then at the deadline. Nobody is timed, so a round counts as one second."""


@dataclass(frozen=True)
class Temper:
    """How soon an opponent concedes."""

    name: str
    """For links and results, so it is never translated."""
    title: str
    description: str
    exponent: float
    """After a share `t` of the rounds, it has made `t ** exponent` of its concessions."""


TEMPERS = (
    Temper(
        "tough",
        translatable("Tough"),
        translatable("Holds out, and lowers its demand mostly in the last three rounds."),
        exponent=3.0,
    ),
    Temper(
        "even",
        translatable("Even"),
        translatable("Lowers its demand by the same amount in every round."),
        exponent=1.0,
    ),
    Temper(
        "soft",
        translatable("Soft"),
        translatable("Lowers its demand mostly in the first four rounds."),
        exponent=0.5,
    ),
)


def demands(party: Party, scale: Scale, position: int, temper: Temper) -> list[float]:
    """For each round, the least undiscounted utility that the party at this position offers or accepts.

    It falls from the party's best to its reserved value. The list ends early if a round comes in which no deal is
    as good as walking away.
    """
    best = float(scale.best[position])
    allowance = float(scale.allowance(scale.best)[position])
    lowest = max(float(scale.reserved[position]), float(scale.worst[position]))
    found = []
    for gone, moment in enumerate(MOMENTS[:ROUNDS]):
        floor = max(lowest, _break_even(party, moment))
        if floor > best + allowance:
            break
        kept = 1 - (gone / (ROUNDS - 1)) ** temper.exponent
        wanted = lowest + kept * (best - lowest)
        found.append(min(max(wanted, floor), best))
    return found


def _break_even(party: Party, moment: Moment) -> float:
    """The undiscounted utility that is worth as much as walking away, at a moment."""
    if party.reserved is None or party.reserved == -math.inf:
        return -math.inf
    walking_away = combined_effect(party.discounts_on_reserved, moment).on(party.reserved)
    effect = combined_effect(party.discounts, moment)
    if effect.times == 0:  # Every deal is worth the same by now.
        return -math.inf if effect.plus >= walking_away else math.inf
    return (walking_away - effect.plus) / effect.times
