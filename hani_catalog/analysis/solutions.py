"""The frontier points that bargaining theory singles out."""

import numpy as np

from hani_catalog.analysis.dominance import TOLERANCE, Scale
from hani_catalog.model import Floats

SOLUTIONS = {"nash": "Nash", "kalai": "Kalai", "ks": "Kalai-Smorodinsky", "max_welfare": "Maximum welfare"}
"""Each solution's field, and its name in a sentence."""


def solution_rows(frontier: Floats, scale: Scale) -> dict[str, int]:
    """Each solution's row. Ties go to the larger sum, then the larger least gain, then the earlier row."""
    gains = frontier - scale.fallback
    gains[gains <= scale.tolerance] = 0.0
    room = scale.best - scale.fallback
    shares = gains[:, room > scale.tolerance] / room[room > scale.tolerance]
    welfare, least_gain = frontier.sum(axis=1), gains.min(axis=1)
    slack = float(scale.tolerance.min()) / 100
    with np.errstate(divide="ignore"):
        log_product = np.log(gains).sum(axis=1)  # The product itself can underflow with many parties.

    def best(scores: Floats, tie: float) -> int:
        tied = np.flatnonzero(scores >= scores.max() - tie)
        for preference in (welfare, least_gain):
            tied = tied[preference[tied] >= preference[tied].max() - slack]
        return int(tied[0])

    return {
        "nash": best(log_product, TOLERANCE / 100),
        "kalai": best(least_gain, slack),
        "ks": best(-np.ptp(shares, axis=1) if shares.size else welfare, TOLERANCE / 100),
        "max_welfare": best(welfare, slack),
    }


def opposition(frontier: Floats, scale: Scale) -> float:
    """How near the frontier comes to giving every party its best."""
    shortfall = scale.best - frontier
    shortfall[shortfall <= scale.tolerance] = 0.0
    unit = np.where(scale.best > scale.tolerance, scale.best, scale.span)
    return float(np.sqrt(((shortfall / unit) ** 2).sum(axis=1).min()))
