"""Random draws that rest on `Random.random` alone, the one stream that Python keeps the same in every version."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

import numpy as np

from hani_catalog.model import Floats

T = TypeVar("T")


def between(dice: Random, low: float, high: float) -> float:
    """A number from `low` up to `high`."""
    return low + (high - low) * dice.random()


def whole_between(dice: Random, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return low + int((high - low + 1) * dice.random())


def several_between(dice: Random, low: float, high: float, count: int) -> Floats:
    """That many numbers from `low` up to `high`."""
    return np.array([between(dice, low, high) for _ in range(count)])


def shuffled(dice: Random, items: Iterable[T]) -> list[T]:
    """The items in a random order."""
    return sorted(items, key=lambda _: dice.random())
