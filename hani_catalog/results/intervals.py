"""How sure a mean over scenarios is, and whether two players really differ."""

from functools import lru_cache

import numpy as np

from hani_catalog.model import Floats

LEVEL = 0.95

_TAIL = (1 - LEVEL) / 2
_WEIGHT_OF_THE_UNSEEN = 1 / 3
"""Of a scenario at the end of the scale, where each real one has 1. Less than this covers too seldom in simulation."""
_CHANCE_OF_MISSING = 0.07
"""A kind of scenario counts as possible if a sample would lack it this often: one in 4 for a sample of 10."""
_DEVIATIONS_BELOW = 3
"""How many standard deviations below the worst value an unseen scenario may be."""
_DRAWS = 2_000
_MOST_RESAMPLED = 1_000
"""With more scenarios than this, Student's interval is as good."""
_ROUNDING = 1e-9


def student_intervals(values: Floats) -> tuple[Floats, Floats]:
    """Student's t interval for the mean of each row, which has at least two values."""
    from scipy.special import stdtrit  # Slow to import.

    n = values.shape[1]
    margin = stdtrit(n - 1, 1 - _TAIL) * values.std(axis=1, ddof=1) / np.sqrt(n)
    return values.mean(axis=1) - margin, values.mean(axis=1) + margin


def advantage_intervals(advantages: Floats) -> tuple[Floats, Floats]:
    """An interval for the mean of each row of advantages, which has at least two.

    Student's interval is too narrow for a few skewed values: ten scenarios often miss the rare one in which a player
    wins or loses everything. So each end allows for as large a share of those as the sample could lack, and reaches
    as far as a Bayesian bootstrap with one more scenario, of small weight, at that end of the scale.
    """
    low, high = student_intervals(advantages)
    n = advantages.shape[1]
    ordered = np.sort(advantages, axis=1)
    best = np.maximum(ordered[:, -1], 1.0)
    means = advantages.mean(axis=1)
    unseen = 1 - _CHANCE_OF_MISSING ** (1 / n)
    low = np.minimum(low, means - unseen * np.maximum(means, 0.0))
    high = np.maximum(high, means + unseen * (best - means))
    if n <= _MOST_RESAMPLED:
        # No deal is 0, but a bad deal or a late one is worse, with no fixed limit.
        worst = np.minimum(ordered[:, 0] - _DEVIATIONS_BELOW * advantages.std(axis=1, ddof=1), 0.0)
        weights = _bootstrap_weights(n)
        low = np.minimum(low, np.quantile(np.column_stack([ordered, worst]) @ weights, _TAIL, axis=1))
        high = np.maximum(high, np.quantile(np.column_stack([ordered, best]) @ weights, 1 - _TAIL, axis=1))
    return low, np.minimum(high, best)


@lru_cache(maxsize=1)
def _bootstrap_weights(n: int) -> Floats:
    """The same on every call, so that the same results give the same interval."""
    return np.random.default_rng(0).dirichlet([1.0] * n + [_WEIGHT_OF_THE_UNSEEN], _DRAWS).T


def paired_p_values(differences: Floats) -> Floats:
    """For each row of differences, the two-sided p-value of a paired t-test."""
    from scipy.special import stdtr

    n = differences.shape[1]
    size = np.abs(differences.mean(axis=1))
    spread = differences.std(axis=1, ddof=1)
    p_values = 2 * stdtr(n - 1, -size * np.sqrt(n) / np.maximum(spread, _ROUNDING))
    # Equal differences would make t infinite. The sign test says how often they fall one way by chance.
    p_values = np.where(spread > _ROUNDING, p_values, 2.0 ** (1 - n))
    return np.where(size > _ROUNDING, p_values, 1.0)


def holm(p_values: Floats, n_tests: int) -> Floats:
    """The p-values, raised by Holm's method to allow for that many tests, of which these may be only some."""
    order = np.argsort(p_values, kind="stable")
    raised = np.empty_like(p_values)
    raised[order] = np.maximum.accumulate(p_values[order] * (n_tests - np.arange(len(order))))
    return np.minimum(raised, 1.0)
