"""Rules on whether the numbers make a sensible negotiation."""

from collections.abc import Iterator

import numpy as np

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Finding, MeaningRule, Rule, Subject
from hani_catalog.model import Additive, Line
from hani_catalog.model.ceiling import ceiling
from hani_catalog.support.names import quote
from hani_catalog.support.numbers import affine_fun, figure

SLACK = 1e-6
"""How far a weight sum or a utility may stray, so that thirds typed to six places pass."""
_FEWEST_POINTS = 2
"""A utility this far from 0 is taken to be in points, and not a typing error."""


class Weights(Rule, name="weights", severity=Severity.WARNING):
    """An additive function's weights should sum to 1, and none should be negative, unless the unit is points."""

    @staticmethod
    def fault(weights: tuple[float, ...]) -> str | None:
        """Readers ask this directly, so that it is said even if the rest of the file is broken."""
        total = sum(weights)
        if min(weights) < 0:
            return f"The weight {min(weights):g} is negative. Make it positive and reverse its value function."
        if abs(total - 1) > SLACK * len(weights):
            return f"The weights sum to {total:.7g}, not 1. Adjust them, or divide each by their sum."
        return None


class GrowingDiscount(Rule, name="growing-discount", severity=Severity.WARNING):
    """A discount above 1, or a negative cost, makes a deal worth more the later it comes."""


class UtilityRange(MeaningRule, name="utility-range", severity=Severity.WARNING):
    """Value functions and utilities should lie between 0 and 1, unless `_info.yaml` says `unit: points`.

    Where every party is far outside that range, one warning stands for all those on ranges and weights.
    `IdentityFun` returns the raw value, so it usually needs replacing with an `AffineFun`.
    """

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        if subject.scenario.info.unit == "points":
            return
        for position, party in enumerate(subject.scenario.parties):
            where = subject.locate("party", party.stem)
            causes = list(_functions_out_of_range(subject, position))
            yield from causes
            low, high = subject.outline.ranges[position]
            if strays(low, high) and not causes and (Weights, where.path) not in subject.found:
                advice = "Rescale them, and the reserved value with them."
                about = "" if subject.outline.ranges_are_exact else "about "
                yield where, f"Utilities run from {about}{low:.6g} to {high:.6g}, not within 0 to 1. {advice}"

    @staticmethod
    def missing_unit(subject: Subject) -> Finding | None:
        """The one thing to say of a scenario that seems to be in points, and does not say so."""
        ranges = subject.outline.ranges
        if not subject.complete or any(max(-low, high) < _FEWEST_POINTS for low, high in ranges):
            return None
        lowest = figure(min(low for low, _ in ranges))
        highest = figure(max(high for _, high in ranges))
        about = "" if subject.outline.ranges_are_exact else "about "
        fault = f"Utilities run from {about}{lowest} to {highest}, not within 0 to 1."
        advice = "If they are points, write 'unit: points' in _info.yaml; if not, use 'convert --normalise'."
        return subject.locate("party", subject.scenario.parties[0].stem), f"{fault} {advice}"


def strays(low: float, high: float) -> bool:
    """Whether a range leaves 0 to 1 by more than sloppy typing would explain."""
    return low < -100 * SLACK or high > 1 + 100 * SLACK


def _functions_out_of_range(subject: Subject, position: int) -> Iterator[Finding]:
    party, parts = subject.scenario.parties[position], subject.scenario.parts[position]
    if not isinstance(party.utility, Additive) or parts is None:
        return
    for i, (issue, scores) in enumerate(zip(subject.scenario.issues, parts.scores, strict=True)):
        low, high = float(scores.min()), float(scores.max())
        # An affine utility has no value functions of its own to point at.
        where = subject.places.get(("function", party.stem, i))
        if where is None or not strays(low, high):
            continue
        advice = "Rescale them."
        if isinstance(line := party.utility.functions[i], Line) and high > low:
            slope, bias = line.slope / (high - low), (line.bias - low) / (high - low) + 0.0
            advice = f"To normalise them, use {affine_fun(slope, bias)}."
        is_straight = issue.kind != "continuous" or isinstance(line, Line)
        span = f"{low:.6g} to {high:.6g}" if is_straight else f"about {low:.6g} to {high:.6g}"
        yield where, f"Scores for {quote(issue.name)} run from {span}, not within 0 to 1. {advice}"


class UnreachableReservedValue(MeaningRule, name="unreachable-reserved-value", severity=Severity.WARNING):
    """A party's reserved value is above its best outcome, so it would never agree."""

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        scale = subject.outline.scale
        for position in np.flatnonzero(scale.exceeds(scale.reserved, scale.best)).tolist():
            party = subject.scenario.parties[position]
            if worth := _best_if_out_of_reach(subject, position):
                yield (
                    subject.locate("reserved", party.stem),
                    f"The reserved value {party.reserved:g} is above the best outcome for "
                    f"{quote(party.name)}, which is worth {worth}. Lower it.",
                )


def _best_if_out_of_reach(subject: Subject, position: int) -> str | None:
    """A party's best utility in words, or None if an outcome that was not tried may reach its reserved value."""
    outline, scenario = subject.outline, subject.scenario
    party, best = scenario.parties[position], outline.ranges[position][1]
    if outline.ranges_are_exact or outline.lacks_a_deal:
        return f"{best:.6g}"
    if scenario.is_continuous:
        # The grid holds the peaks of additive utilities only.
        return f"about {best:.6g}" if scenario.parts[position] else None
    bound = min(ceiling(party.utility, scenario.issues), party.cap)
    return f"at most {bound:.6g}" if bound < outline.scale.least_acceptable[position] else None


class NoAcceptableDeal(MeaningRule, name="no-acceptable-deal", severity=Severity.WARNING):
    """No outcome gives every party its reserved value at once.

    It is reported only where that is certain, and not where a search merely found none. Under a quorum, it is
    enough that some deal passes.
    """

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        explained = any(rule is UnreachableReservedValue for rule, _ in subject.found)
        if not subject.outline.lacks_a_deal or explained or subject.outline.analysis.n_passing:
            return
        scale = subject.outline.scale
        most_demanding = subject.scenario.parties[int(((scale.fallback - scale.worst) / scale.span).argmax())]
        yield (
            subject.locate("reserved", most_demanding.stem),
            "No outcome gives every party its reserved value. Lower one, or add room for a trade.",
        )


class NoConflict(MeaningRule, name="no-conflict", severity=Severity.NOTE):
    """One outcome is the best for everyone, so there is nothing to bargain over."""

    @staticmethod
    def check(subject: Subject) -> Iterator[Finding]:
        if not subject.complete or not subject.outline.lacks_a_conflict:
            return
        claim = "is" if subject.outline.ranges_are_exact else "seems to be"
        yield subject.locate("space"), f"One outcome {claim} everyone's best. Let the parties differ on an issue."
