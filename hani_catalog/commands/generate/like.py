"""Scenarios like an existing one: its issues and the order of its likes, with new weights."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Self

import numpy as np

from hani_catalog.analysis.identity import identify
from hani_catalog.commands.convert.belongings import is_picture
from hani_catalog.commands.generate.like_words import words_that_hold
from hani_catalog.commands.generate.likes import Likes
from hani_catalog.commands.generate.request import CannotGenerate
from hani_catalog.commands.new.contents import id_of
from hani_catalog.model import (
    Additive,
    Blend,
    Discount,
    Floats,
    Issue,
    Line,
    Parts,
    Party,
    Scenario,
    Table,
    ValueFunction,
)
from hani_catalog.pipeline.load import load
from hani_catalog.support.names import quote

Source = Scenario | str | os.PathLike[str]

_LONGEST_TABLE = 100
"""An issue with more values keeps its formulas, if it has them."""
_ATTEMPTS_WITH_WEIGHTS_ALONE = 5
_DIGITS = 12
"""Scores that agree to this many decimals differ only by rounding."""


@dataclass(frozen=True)
class Like:
    """The pattern of a run with `--like`."""

    original: Scenario
    """On a scale from 0 to 1, and with only those words that new weights leave true."""
    original_hash: str
    original_likes: list[Likes]
    left_out: list[str]
    """A phrase for each thing that the source has, and the new scenarios do not."""

    @classmethod
    def read(cls, source: Source) -> Self:
        """The pattern of a scenario, or of the one in a folder."""
        if isinstance(source, Scenario):
            return cls._of(source, source.id, has_pictures=False)
        scenario = load(source)
        folder = Path(source).resolve()
        has_pictures = any(is_picture(path.name) for path in folder.rglob("*"))
        return cls._of(scenario, id_of(folder), has_pictures)

    @classmethod
    def _of(cls, source: Scenario, source_id: str, has_pictures: bool) -> Self:
        all_parts = []
        for party, parts in zip(source.parties, source.parts, strict=True):
            if parts is None:
                raise CannotGenerate(f"The utility of {quote(party.name)} is no sum over issues, so it has no weights.")
            if parts.best == parts.worst:
                raise CannotGenerate(
                    f"{quote(party.name)} is indifferent to every outcome, so it has no likes to keep."
                )
            all_parts.append(parts)

        likes = [_likes(source, all_parts, position) for position in range(len(source.issues))]
        parties = [_on_unit_scale(party, parts) for party, parts in zip(source.parties, all_parts, strict=True)]
        info, left_out = words_that_hold(source, likes)
        if has_pictures:
            left_out.append("the pictures")
        original = replace(source, parties=tuple(parties), info=replace(info, derived_from=source_id))
        return cls(original, identify(source).content, likes, left_out)

    def blank(self, dice: Random) -> Scenario:
        """The original, whose weights are to be replaced."""
        return self.original

    def likes(self, blank: Scenario, dice: Random, opposition: float) -> list[Likes]:
        """The original's, whatever the target."""
        return self.original_likes

    def may_bend(self, attempt: int) -> bool:
        """Only once weights alone have failed."""
        return attempt >= _ATTEMPTS_WITH_WEIGHTS_ALONE


def _likes(source: Scenario, all_parts: list[Parts], position: int) -> Likes:
    issue = source.issues[position]
    scores = np.array([_from_0_to_1(parts.contributions[position]) for parts in all_parts])
    if issue.kind != "continuous" and len(issue.values) <= _LONGEST_TABLE:
        return Likes(issue, scores)

    functions = [party.utility.functions[position] for party in source.parties if isinstance(party.utility, Additive)]
    if len(functions) == len(source.parties) and not any(isinstance(each, Table) for each in functions):
        formulas = (_stretched(function, issue, row) for function, row in zip(functions, scores, strict=True))
        return Likes(issue, scores, tuple(formulas))
    if issue.kind == "continuous":
        raise CannotGenerate(f"Not every party has one value function for {quote(issue.name)}, so none can be kept.")
    return Likes(issue, scores)


def _from_0_to_1(gains: Floats) -> Floats:
    swing = np.ptp(gains)
    if swing == 0:
        return np.zeros_like(gains)
    return np.asarray(np.round((gains - gains.min()) / swing, _DIGITS))


def _stretched(function: ValueFunction, issue: Issue, scores: Floats) -> ValueFunction:
    """A function, shifted and scaled so that it gives these scores."""
    raw = function.tabulate(issue)
    if np.allclose(raw, scores, rtol=0, atol=1e-9):
        return function
    best, worst = raw[scores.argmax()], raw[scores.argmin()]
    factor = 0.0 if best == worst else float(1 / (best - worst))
    if isinstance(function, Line):
        return Line(slope=_short(factor * function.slope), bias=_short(factor * (function.bias - worst)))
    return Blend(weights=(_short(factor),), functions=(function,), bias=_short(-factor * worst))


def _on_unit_scale(party: Party, parts: Parts) -> Party:
    """The party with its reserved value and its costs of time as shares of its range."""
    swing = parts.best - parts.worst
    reserved = party.reserved
    if reserved is not None:
        share = min(max((reserved - parts.worst) / swing, 0.0), 1.0)
        if reserved < parts.best and round(share, 3) == 1:
            fault = f"All that {quote(party.name)} would accept lies in the top thousandth of its range"
            advice = "If an option has a huge penalty, give it one that only just rules it out."
            raise CannotGenerate(f"{fault}, so new weights would leave no deal. {advice}")
        reserved = round(share, 3)
    discounts = tuple(_scaled(discount, swing) for discount in party.discounts)
    return replace(party, reserved=reserved, discounts=discounts, cap=math.inf)


def _scaled(discount: Discount, swing: float) -> Discount:
    scaled = discount.on_scale_divided_by(swing)
    if scaled.kind == "exponential":
        return scaled
    return replace(scaled, rate=_short(scaled.rate, digits=4))


def _short(number: float, digits: int = 10) -> float:
    return float(f"{number:.{digits}g}") + 0.0
