"""Writing a scenario so that GeniusWeb 2 loads it with the same utilities."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from hani_catalog.formats.common import unit_scale
from hani_catalog.formats.common.changes import Allow, Changes, concede
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.common.file_names import file_names
from hani_catalog.formats.geniusweb import PROFILE
from hani_catalog.formats.geniusweb.reader import least_bid, slack_of
from hani_catalog.model import Floats, Issue, Parts, Party, Scenario, Value
from hani_catalog.model.ceiling import ROUNDING
from hani_catalog.support.names import quote

Document = dict[str, Any]

_DIGITS = 15
"""The significant digits that a float preserves. With fewer, outcomes of equal utility would no longer tie."""


def write_files(scenario: Scenario, private: bool, changes: Changes | None) -> dict[str, bytes]:
    unit_scale.require_every_outcome(scenario, "GeniusWeb")
    fitted = [_fit(party, parts, changes) for party, parts in zip(scenario.parties, scenario.parts, strict=True)]
    issues = scenario.issues
    sets: Document = {}
    words = {}
    for i, issue in enumerate(issues):
        if numbers := _range(issue, [parts.scores[i] for _, parts in fitted], changes):
            sets[issue.name] = {"range": numbers}
        else:
            words[i] = unit_scale.words(issue, "GeniusWeb")
            sets[issue.name] = {"values": words[i]}
    values: list[Sequence[Value]] = [words.get(i, issue.values) for i, issue in enumerate(issues)]

    names = _names(scenario)
    space, profiles = _file_names(scenario, names)
    domain = {"name": _simple(space.removesuffix(".json")), "issuesValues": sets}
    files = {space: _dump(domain, levels=2)}
    for file, (party, parts) in zip(profiles, fitted, strict=True):
        utilities = {}
        for i, (issue, scores) in enumerate(zip(issues, parts.scores, strict=True)):
            utilities[issue.name] = _table(words[i], scores) if i in words else _line(issue, scores)
        weights = dict(zip(sets, parts.weights, strict=True))
        profile = {"name": names[party.name], "issueWeights": weights, "issueUtilities": utilities, "domain": domain}
        if (bid := _reservation(party, parts, changes)) is not None:
            profile["reservationBid"] = {"issuevalues": {issues[i].name: values[i][at] for i, at in bid.items()}}
        files[file] = _dump({PROFILE: profile}, levels=3)
    return unit_scale.readable(files, "GeniusWeb") | unit_scale.retold(scenario, words, names, private)


def _fit(party: Party, parts: Parts | None, changes: Changes | None) -> tuple[Party, Parts]:
    """With weights whose decimals sum to exactly 1, as GeniusWeb demands."""
    if parts is None:
        raise CannotExpress(f"GeniusWeb adds up issues one by one, and for {quote(party.name)} they interact.")
    if party.discounts:
        concede(
            changes, Allow.DISCOUNT, f"GeniusWeb has no discounts, and {quote(party.name)} has one.", "leave it out"
        )
    party, parts = unit_scale.fit_scale(party, parts, "GeniusWeb", changes, caps=False)
    weights, scores = parts.weights, parts.scores
    if sum(weights) > 1 + ROUNDING:
        weights, scores = zip(*map(unit_scale.peaking_at_one, parts.contributions), strict=True)
    total = sum(weights)
    units = [round(10**_DIGITS * (weight / total if total else 1 / len(weights))) for weight in weights]
    units[units.index(max(units))] += 10**_DIGITS - sum(units)
    scaled = tuple((column * total).round(_DIGITS).clip(0, 1) + 0.0 for column in scores)
    return party, Parts(tuple(unit / 10**_DIGITS for unit in units), scaled, 0.0)


def _range(issue: Issue, columns: list[Floats], changes: Changes | None) -> Document | None:
    """The issue as a numeric range, if its values rise evenly and every party's scores lie on a line."""
    if issue.kind == "continuous":
        unit_scale.use_grid(issue, f"GeniusWeb has no continuous issues, and {quote(issue.name)} is one.", changes)
    values = issue.values
    if len(values) < 2 or not issue.is_numeric:
        return None
    steps = {values.step} if isinstance(values, range) else _steps(values)
    step = steps.pop()
    if steps or step <= 0 or not all(unit_scale.is_straight(issue, scores) for scores in columns):
        return None
    return {"low": values[0], "high": values[-1], "step": int(step) if step == int(step) else float(step)}


def _steps(values: Sequence[Value]) -> set[Any]:
    return {later - earlier for earlier, later in pairwise(Decimal(repr(value)) for value in values)}


def _table(words: list[str], scores: Floats) -> Document:
    return {"DiscreteValueSetUtilities": {"valueUtilities": dict(zip(words, scores.tolist(), strict=True))}}


def _line(issue: Issue, scores: Floats) -> Document:
    low = {"lowValue": issue.values[0], "lowUtility": float(scores[0])}
    return {"NumberValueSetUtilities": {**low, "highValue": issue.values[-1], "highUtility": float(scores[-1])}}


def _reservation(party: Party, parts: Parts, changes: Changes | None) -> dict[int, int] | None:
    """Value positions by issue. A complete bid is best, but GeniusWeb takes one that leaves issues out."""
    if party.reserved is None:
        return None
    target, columns = min(max(party.reserved, -1.0), 2.0), parts.contributions
    complete = least_bid(columns, target)
    worth = sum(float(column[at]) for column, at in zip(columns, complete, strict=True))
    if abs(worth - target) > slack_of(columns):
        padded = [np.append(0.0, column) for column in columns]
        partial = least_bid(padded, target)
        partial_worth = sum(float(column[at]) for column, at in zip(padded, partial, strict=True))
        if abs(partial_worth - target) <= slack_of(columns):
            return {i: at - 1 for i, at in enumerate(partial) if at}
        obstacle = "GeniusWeb gives a reserved value as a bid, and none was found that is worth"
        obstacle += f" {party.reserved:.15g} to {quote(party.name)}."
        concede(changes, Allow.RESERVED, obstacle, f"use a bid worth {worth:.15g}")
    return dict(enumerate(complete))


def _simple(name: str) -> str:
    """GeniusWeb allows only plain letters and digits in the name of a domain or a profile."""
    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", name))[:50]


def _names(scenario: Scenario) -> dict[str, str]:
    names = [_simple(party.name) for party in scenario.parties]
    if len({name.lower() for name in names} - {"", "specials"}) < len(names):
        names = [f"p{position:02}{name}" for position, name in enumerate(names, 1)]
    return {party.name: name for party, name in zip(scenario.parties, names, strict=True)}


def _file_names(scenario: Scenario, names: dict[str, str]) -> tuple[str, list[str]]:
    """Each file is called after what it holds, unless that would change the order of the parties."""
    space = _simple(scenario.name)
    if space.lower() in ("", "specials", *map(str.lower, names.values())):
        space += "Domain"
    parties = tuple(replace(party, stem=names[party.name]) for party in scenario.parties)
    return file_names(replace(scenario, id=space, parties=parties), ".json")


def _dump(document: Document, levels: int) -> bytes:
    return (_indented(document, levels, "\n") + "\n").encode()


def _indented(value: Any, levels: int, margin: str) -> str:
    """One line for each issue. `json`'s own indenting gives one for each value, and is many times slower."""
    if not (levels and value and isinstance(value, dict)):
        return json.dumps(value)
    members = (
        f"{margin}  {json.dumps(key)}: {_indented(each, levels - 1, margin + '  ')}" for key, each in value.items()
    )
    return "{" + ",".join(members) + margin + "}"
