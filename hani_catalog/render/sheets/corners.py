"""The few rows from which a long run of numbers can be scored, by going in a straight line from each to the next."""

import numpy as np

from hani_catalog.model import Floats

_MOST_CORNERS = 300
_SPACINGS = (10, 5, 2, 1, 0.5, 0.2, 0.1)
"""In steps."""
_NOISE = 1e-12


def corners(numbers: Floats, points: Floats, step: float, tolerance: float) -> list[int]:
    """Positions between which straight lines stay within the tolerance, or none if it would take too many."""
    fewest = _by_splitting(numbers, points, tolerance)
    if not fewest or is_straight_between(fewest, numbers, points):
        return fewest
    # A curve has no true corners, and round numbers are easier to count from.
    for spacing in _SPACINGS:
        multiples = numbers / (spacing * step)
        is_round = np.isclose(multiples, multiples.round(), rtol=0, atol=1e-9)
        even = sorted({0, *np.flatnonzero(is_round).tolist(), len(numbers) - 1})
        if len(even) <= 2 * len(fewest) and _errors(even, numbers, points).max() <= tolerance + _NOISE:
            return even
    return fewest


def is_straight_between(positions: list[int], numbers: Floats, points: Floats) -> bool:
    """Whether lines between these positions give every point exactly."""
    return bool(_errors(positions, numbers, points).max() <= _NOISE * np.abs(points).max())


def _errors(positions: list[int], numbers: Floats, points: Floats) -> Floats:
    """How far each point from the first position to the last is from the lines."""
    covered = slice(positions[0], positions[-1] + 1)
    lines = np.interp(numbers[covered], numbers[positions], points[positions])
    return np.asarray(np.abs(points[covered] - lines))


def _by_splitting(numbers: Floats, points: Floats, tolerance: float) -> list[int]:
    """Break each line where it is farthest from the points, until none is too far."""
    found = [0, len(numbers) - 1]
    unchecked = [(0, len(numbers) - 1)]
    while unchecked:
        first, last = unchecked.pop()
        errors = _errors([first, last], numbers, points)
        if errors.max() <= tolerance:
            continue
        if len(found) == _MOST_CORNERS:
            return []
        farthest = first + int(errors.argmax())
        found.append(farthest)
        unchecked += [(first, farthest), (farthest, last)]
    return sorted(found)
