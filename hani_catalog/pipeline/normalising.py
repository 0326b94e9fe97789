"""Rescaling utilities, so that each party's worst outcome is worth 0 and its best 1."""

from dataclasses import dataclass, replace
from typing import assert_never

from hani_catalog.analysis.outline import Outline
from hani_catalog.diagnostics.rules.metadata import states_reserved_value
from hani_catalog.diagnostics.rules.preferences import strays
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.model import (
    Additive,
    Blend,
    Boxes,
    Constant,
    Extreme,
    Info,
    Issue,
    Line,
    Parts,
    Party,
    Polynomial,
    Scenario,
    Table,
    Utility,
    ValueFunction,
    WeightedSum,
)
from hani_catalog.support.names import quote
from hani_catalog.support.numbers import figure


@dataclass(frozen=True)
class Normalised:
    scenario: Scenario
    notes: list[str]
    """Sentences on what was changed. There are none if nothing was."""


@dataclass(frozen=True)
class _Scale:
    """Takes a utility u to `(u - worst) / span`."""

    worst: float
    span: float

    def of(self, utility: float) -> float:
        return (utility - self.worst) / self.span


def normalise(scenario: Scenario, outline: Outline, only_if_needed: bool = False) -> Normalised:
    """The scenario from 0 to 1, reserved values included. Each party ranks all deals, and no deal, as it did.

    Args:
        only_if_needed: Leave alone any party whose utilities lie within 0 to 1.

    Raises:
        CannotExpress: A party's worst and best outcomes are not known for certain.
    """
    parties, notes = [], []
    for party, parts, (worst, best) in zip(scenario.parties, scenario.parts, outline.ranges, strict=True):
        if only_if_needed and not strays(worst, best):
            parties.append(party)
            continue
        if parts is None and not outline.ranges_are_exact:
            raise CannotExpress(f"The range of {quote(party.name)} is only an estimate, so it cannot be made 0 to 1.")
        scale = _Scale(worst, span=(best - worst) or 1.0)
        parties.append(_party(party, parts, scenario.issues, scale))
        notes.append(_note(party, worst, best, scale))
    if not notes:
        return Normalised(scenario, notes)
    info = _info(scenario.info, parties)
    if info.unit != scenario.info.unit and (info.hints or info.role_descriptions):
        notes.append("Any points that hints or role descriptions quote are still on the old scale.")
    return Normalised(replace(scenario, parties=tuple(parties), info=info), notes)


def _note(party: Party, worst: float, best: float, scale: _Scale) -> str:
    note = f"{quote(party.name)} ran from {figure(worst)} to {figure(best)}, and runs from 0 to {scale.of(best):g}."
    if party.reserved is not None:
        note += f" Its reserved value of {figure(party.reserved)} is {figure(scale.of(party.reserved))}."
    if worst and any(discount.kind == "exponential" for discount in party.discounts):
        note += " Its discount shrinks utilities towards the new 0."
    return note


def _info(info: Info, parties: list[Party]) -> Info:
    """Without the unit, and with each hint that gives a reserved value brought up to date."""
    hints = {name: dict(own) for name, own in info.hints.items()}
    for party in parties:
        own = hints.get(party.name, {})
        for key, text in own.items():
            if party.reserved is not None and states_reserved_value(key, text):
                own[key] = figure(party.reserved)
    return replace(info, unit="", hints=hints)


def _party(party: Party, parts: Parts | None, issues: tuple[Issue, ...], scale: _Scale) -> Party:
    if isinstance(party.utility, Additive) and parts:
        utility: Utility = _additive(party.utility, parts, issues, scale)
    else:
        utility = _utility(party.utility, scale)
    return replace(
        party,
        utility=utility,
        reserved=None if party.reserved is None else scale.of(party.reserved),
        discounts=tuple(discount.on_scale_divided_by(scale.span) for discount in party.discounts),
        cap=scale.of(party.cap),
    )


def _additive(utility: Additive, parts: Parts, issues: tuple[Issue, ...], scale: _Scale) -> Additive:
    """With scores from 0 to 1, and each issue's share of the range as its weight."""
    weights, functions = [], []
    for issue, function, weight, column in zip(
        issues, utility.functions, utility.weights, parts.contributions, strict=True
    ):
        lowest = float(column.min())
        swing = float(column.max()) - lowest
        weights.append(swing / scale.span)
        functions.append(_function(function, issue, weight, _Scale(lowest, span=swing or 1.0)))
    if not any(weights):  # Every score is 0, so any weights will do.
        weights = [1 / len(weights)] * len(weights)
    # Only a subset of outcomes, or rounding, keeps the worst outcome from having the worst of every issue.
    bias = round(scale.of(parts.worst), 12) + 0.0
    return Additive(tuple(weights), tuple(functions), bias)


def _function(function: ValueFunction, issue: Issue, weight: float, scale: _Scale) -> ValueFunction:
    if isinstance(function, Table):
        return Table({value: scale.of(weight * function.scores[value]) for value in issue.values})
    if isinstance(function, Line):
        return Line(slope=weight * function.slope / scale.span, bias=scale.of(weight * function.bias))
    return Blend(weights=(weight / scale.span,), functions=(function,), bias=scale.of(0.0))


def _utility(utility: Utility, scale: _Scale) -> Utility:
    match utility:
        case Additive():
            weights = tuple(weight / scale.span for weight in utility.weights)
            return replace(utility, weights=weights, bias=scale.of(utility.bias))
        case Constant():
            return Constant(scale.of(utility.value))
        case Boxes():
            boxes = tuple(replace(box, utility=box.utility / scale.span) for box in utility.boxes)
            return Boxes(boxes, bias=scale.of(utility.bias))
        case Polynomial():
            terms = tuple((coefficient / scale.span, powers) for coefficient, powers in utility.terms)
            return replace(utility, terms=terms, bias=scale.of(utility.bias))
        case Extreme():
            return replace(utility, utilities=tuple(_utility(each, scale) for each in utility.utilities))
        case WeightedSum():
            weights = tuple(weight / scale.span for weight in utility.weights)
            return WeightedSum((*weights, 1.0), (*utility.utilities, Constant(scale.of(0.0))))
    assert_never(utility)
