"""Keys that near twins share: scenarios that are not duplicates, but would test an agent in much the same way."""

from dataclasses import replace

import numpy as np

from hani_catalog.analysis.identity import identify
from hani_catalog.model import Floats, Parts, Scenario
from hani_catalog.support.cache import digest

_LENGTH = 8
_STEPS = 100
_OFFSET = 0.4321
"""Keeps round numbers, which are common, away from the boundaries between two roundings."""
_PENALTY_RATIO = 20
"""A value has a huge penalty if it costs this many times as much as any ordinary one."""


def preferences_key(scenario: Scenario) -> str:
    """The same for scenarios that differ only in reserved values, discounts, names, order or scale.

    What each value adds is compared in hundredths of the party's range. Preferences that are not additive
    must be written alike.
    """
    additive = [parts for parts in scenario.parts if parts]
    if len(additive) < len(scenario.parties) or scenario.subset is not None:
        parties = tuple(replace(party, reserved=None, discounts=()) for party in scenario.parties)
        return identify(replace(scenario, parties=parties)).content[:_LENGTH]
    by_party = [_in_steps(parts) for parts in additive]
    # Each party in turn leads, since two that mirror one another cannot be put in order by themselves.
    by_party.sort(key=_own_key)
    first = _own_key(by_party[0])
    leaders = [i for i, columns in enumerate(by_party) if _own_key(columns) == first]
    return min(_joint_key(by_party[i:] + by_party[:i]) for i in leaders)[:_LENGTH]


def likes_key(scenario: Scenario, space_hash: str) -> str:
    """The same for scenarios with the same issues, whose parties put each issue's values in the same order."""
    additive = [parts for parts in scenario.parts if parts]
    if len(additive) < len(scenario.parties):
        return preferences_key(scenario)
    orders = [digest(*map(_order, parts.contributions)) for parts in additive]
    return digest(space_hash, *sorted(orders))[:_LENGTH]


def _order(column: Floats) -> bytes:
    return np.argsort(column, kind="stable").astype("<i8").tobytes()


def _in_steps(parts: Parts) -> list[Floats]:
    """What each value adds to the issue's worst, in steps of the party's range."""
    columns = parts.contributions
    steps = _steps_of(columns)
    floors = _floors_above_penalties(columns)
    if floors is None:
        return steps
    # Beside a huge penalty every other value rounds to the same step, so those are told apart in the decimals.
    finer = _steps_of([np.maximum(column, floor) for column, floor in zip(columns, floors, strict=True)])
    return [whole + detail / (10 * _STEPS) for whole, detail in zip(steps, finer, strict=True)]


def _floors_above_penalties(columns: list[Floats]) -> list[float] | None:
    """For each issue, the least that an ordinary value could add. None if no value has a huge penalty.

    Reserved values do not count among twins, so a penalty is known by its size alone.
    """
    losses = np.unique(np.concatenate([column.max() - column for column in columns]))
    losses = losses[losses > 0]
    larger_half = losses[(len(losses) - 1) // 2 :]
    jumps = np.flatnonzero(larger_half[1:] > _PENALTY_RATIO * larger_half[:-1])
    if not len(jumps):
        return None
    return [float(column.max() - larger_half[jumps[0]]) for column in columns]


def _steps_of(columns: list[Floats]) -> list[Floats]:
    gains = [column - column.min() for column in columns]
    span = sum(column.max() for column in gains) or 1.0
    return [np.floor(column / span * _STEPS + _OFFSET).astype("<f8") for column in gains]


def _own_key(columns: list[Floats]) -> list[bytes]:
    return sorted(np.sort(column).tobytes() for column in columns)


def _joint_key(by_party: list[list[Floats]]) -> str:
    issues = []
    for columns in zip(*by_party, strict=True):
        table = np.array(columns)
        issues.append(table[:, np.lexsort(table)].tobytes())
    return digest(str(len(by_party)), *sorted(issues))
