"""Where a generated scenario gets its issues and parties: from nothing, or from the scenario given as `--like`."""

import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Self

import numpy as np

from hani_catalog.analysis.identity import identify
from hani_catalog.commands.convert.belongings import is_picture
from hani_catalog.commands.generate.family import Likes, draw_likes
from hani_catalog.commands.generate.request import SOURCE, CannotGenerate, Span
from hani_catalog.commands.new.contents import id_of
from hani_catalog.model import (
    Additive,
    Blend,
    Constant,
    Discount,
    Floats,
    Info,
    Issue,
    Line,
    Parts,
    Party,
    Scenario,
    Table,
    ValueFunction,
)
from hani_catalog.pipeline.load import load
from hani_catalog.support.names import listing, match, quote
from hani_catalog.support.numbers import counted

Source = Scenario | str | os.PathLike[str]

_LONGEST_TABLE = 100
"""An issue with more values keeps its formulas, if it has them."""
_ATTEMPTS_WITH_WEIGHTS_ALONE = 5
_DIGITS = 12
"""Scores that agree to this many decimals differ only by rounding."""

_FAVOURITE = re.compile(r"(?:target|ideal|preferred)[ _-](.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Fresh:
    """Draws new issues and parties, for a run without `--like`."""

    issues: Span
    values: Span
    parties: Span

    def blank(self, dice: Random) -> Scenario:
        """A scenario of a size drawn from the ranges."""
        issues = []
        for number in range(1, self.issues.whole(dice) + 1):
            values = tuple(f"v{each}" for each in range(1, self.values.whole(dice) + 1))
            issues.append(Issue(f"Issue{number}", "categorical", values))

        count = self.parties.whole(dice)
        width = len(str(count))  # NegMAS puts parties in the order of their files' names.
        names = [f"Party{number:0{width}}" for number in range(1, count + 1)]
        parties = [Party(name=name, stem=name, utility=Constant(0.0), reserved=0.0) for name in names]
        info = Info(source=SOURCE)
        return Scenario(id="", issues=tuple(issues), parties=tuple(parties), info=info)

    def likes(self, blank: Scenario, dice: Random, opposition: float) -> list[Likes]:
        """New random scores for every attempt."""
        return draw_likes(dice, blank.issues, len(blank.parties), opposition)

    def may_bend(self, attempt: int) -> bool:
        """Always, since there are no original scores to preserve."""
        return True


@dataclass(frozen=True)
class Like:
    """Reuses one scenario's issues, parties and rankings, for a run with `--like`."""

    original: Scenario
    """Rescaled from 0 to 1, without the text that new weights could make false."""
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
        """The original scenario's scores, whatever the target."""
        return self.original_likes

    def may_bend(self, attempt: int) -> bool:
        """Scores may change only after changing the weights alone has failed."""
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


def words_that_hold(source: Scenario, likes: Sequence[Likes]) -> tuple[Info, list[str]]:
    """The metadata for a scenario like `source`, and a phrase for each thing that it leaves out.

    Free text cannot be checked, so each party's private text is dropped, except hints that name a favourite value.
    """
    info = source.info
    hints = _hints_of_favourites(source, likes)
    descriptions = _shared_descriptions(source)

    left_out = []
    if dropped := _total(info.hints) - _total(hints):
        left_out.append(counted(dropped, "hint"))
    if info.role_descriptions:
        left_out.append(counted(len(info.role_descriptions), "role description"))
    for own in info.party_issue_descriptions.values():
        if any(text != descriptions.get(issue) for issue, text in own.items()):
            left_out.append("each party's own issue descriptions")
            break
    if keys := [*info.private, *info.unused]:
        left_out.append(listing([quote(key) for key in keys]))
    if info.citation:
        left_out.append("the original's citation")

    kept = replace(
        info,
        hints=hints,
        role_descriptions={},
        issue_descriptions=descriptions,
        party_issue_descriptions={},
        unit="",
        citation="",
        private={},
        unused={},
    )
    return kept, left_out


def _total(hints: Mapping[str, Mapping[str, str]]) -> int:
    return sum(map(len, hints.values()))


def _hints_of_favourites(source: Scenario, likes: Sequence[Likes]) -> dict[str, dict[str, str]]:
    """Hints such as `Target Price: 120`, which stay true as long as the ranking of values does."""
    by_name = {each.issue.name: each for each in likes}
    kept: dict[str, dict[str, str]] = {}
    for position, party in enumerate(source.parties):
        for key, text in source.info.hints.get(party.name, {}).items():
            found = _FAVOURITE.fullmatch(key)
            name = match(found[1], by_name) if found else None
            if name is None:
                continue
            value = by_name[name].issue.index(text)
            if value is not None and by_name[name].scores[position, value] == 1:
                kept.setdefault(party.name, {})[key] = text
    return kept


def _shared_descriptions(source: Scenario) -> dict[str, str]:
    """What every party is told of each issue."""
    shared = dict(source.info.issue_descriptions)
    for issue in source.issues:
        first, *others = (source.info.describe(issue, party.name) for party in source.parties)
        if first and all(text == first for text in others):
            shared[issue.name] = first
    return shared
