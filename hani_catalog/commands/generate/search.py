"""Finding one scenario that meets its target, or else the nearest target that can be met."""

from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from hani_catalog.commands.generate.family import Family, Likes
from hani_catalog.commands.generate.request import GenerationRequest, OutOfReach, Span, between
from hani_catalog.commands.generate.steering import (
    TOLERANCE,
    Figures,
    Target,
    analysed,
    is_listable,
    quickest_gauge,
    steer,
)
from hani_catalog.model import Scenario

_REDRAW_EVERY = 10
"""After this many families fail, reserved values and targets are drawn again, since they may be incompatible."""
_RETREATS = (0.0, 0.01, 0.02, 0.04, 0.08, 0.16)
"""Offsets from the nearest figure reached, tried in turn to find a target that can be met reliably."""
_PROOFS = 3
_CLOSE = 0.05
_PERSISTENCE = 5
"""A search that came close gets this many times the attempts, so that one unlucky draw does not end a run."""


class Pattern(Protocol):
    """The source of a scenario's issues, its parties, and each party's ranking of the values."""

    def blank(self, dice: Random) -> Scenario:
        """A scenario of the right size, whose utilities are still to be filled in."""

    def likes(self, blank: Scenario, dice: Random, opposition: float) -> list[Likes]:
        """The scores to start from."""

    def may_bend(self, attempt: int) -> bool:
        """Whether this attempt may change the gaps between scores, and not only the weights."""


@dataclass(frozen=True)
class Found:
    scenario: Scenario
    target: Target
    figures: Figures


@dataclass(frozen=True)
class Missed:
    """The closest result of a failed search. It has no figures if no acceptable deal was found."""

    target: Target
    figures: Figures | None


def search(pattern: Pattern, request: GenerationRequest, number: int, variant: int = 0) -> Found | Missed:
    """Scenario `number` of a run, which depends on no other. Each `variant` gives another answer."""
    dice = Random(f"{request.seed} {number} {variant}")
    blank = pattern.blank(dice)
    target = _draw_target(request, dice)
    # Redraw the target opposition only if a balance is asked for too. Otherwise its range is covered unevenly.
    target_may_change = request.opposition is None or request.balance is not None
    nearest: list[tuple[tuple[float, float], Missed]] = []
    gauge = quickest_gauge(blank, needs_balance=request.balance is not None)
    attempts = _attempts(blank)
    for attempt in range(attempts * _PERSISTENCE):
        if attempt == attempts and not any(max(misses) < _CLOSE for misses, _ in nearest):
            break
        is_time_to_redraw = attempt % _REDRAW_EVERY == 0
        if is_time_to_redraw:
            blank = _with_reserved(blank, request.reserved, dice)
        needs_new_target = request.opposition is None or (target_may_change and is_time_to_redraw)
        if attempt > 0 and needs_new_target:
            target = _draw_target(request, dice)

        likes = pattern.likes(blank, dice, target.opposition)
        family = Family(blank, likes, dice, may_bend=pattern.may_bend(attempt))
        trial = steer(family, target, gauge)
        if trial is None:
            continue
        if not target.is_met_by(trial.figures):
            nearest.append((target.misses(trial.figures), Missed(target, trial.figures)))
            continue
        figures = trial.figures if gauge is analysed else analysed(family, trial.numbers)
        if figures and target.is_met_by(figures):
            return Found(family.scenario(trial.numbers), target, figures)
    if not nearest:
        return Missed(target, figures=None)
    return min(nearest, key=lambda pair: pair[0])[1]


def _attempts(blank: Scenario) -> int:
    """How many families to try. It goes by size and not by the clock, so that a seed always gives the same."""
    if is_listable(blank):
        return 300
    return 60 if len(blank.parties) == 2 and len(blank.issues) <= 30 else 12


def _draw_target(request: GenerationRequest, dice: Random) -> Target:
    balance = None
    if request.balance:
        balance = request.balance.number(dice, digits=3, margin=TOLERANCE)
    if request.opposition:
        return Target(request.opposition.number(dice, digits=3, margin=TOLERANCE), balance)
    # One party cannot be far ahead unless another falls short by as much.
    lead = abs(balance or 0.0)
    return Target(round(lead + (1 - lead) * between(dice, 0.1, 0.6), 3), balance)


def _with_reserved(blank: Scenario, reserved: Span | None, dice: Random) -> Scenario:
    if reserved is None:
        return blank
    parties = (replace(party, reserved=reserved.number(dice, digits=2)) for party in blank.parties)
    return replace(blank, parties=tuple(parties))


def refusal(pattern: Pattern, request: GenerationRequest, number: int, missed: Missed) -> OutOfReach:
    """The error for a miss. The nearest target that it names has been tried, and met."""
    target, figures = missed.target, missed.figures
    if figures is None:
        return OutOfReach("No scenario was found with a deal that meets every reserved value. Lower them.")
    if target.balance is None or target.opposition_miss(figures):
        option, wanted, seen = "opposition", target.opposition, figures.opposition
        subject = f"An opposition of {wanted:g}"
    else:
        option, wanted, seen = "balance", target.balance, figures.balance
        subject = f"A balance of {wanted:g} at an opposition of {target.opposition:g}"
        if request.opposition:
            request = replace(request, opposition=Span(target.opposition, target.opposition))

    nearest = _nearest_met(pattern, request, number, option, wanted=wanted, seen=seen)
    if nearest is None:
        advice = f"The search came no nearer than {seen:.2f}. Ask for less, or allow more issues or values."
    else:
        advice = f"With seed {request.seed}, the nearest that can be reached is {nearest:g}."
    error = OutOfReach(f"{subject} is out of reach with these issues, parties and reserved values. {advice}")
    error.option, error.nearest = option, nearest
    return error


def _nearest_met(
    pattern: Pattern, request: GenerationRequest, number: int, option: str, wanted: float, seen: float
) -> float | None:
    away = 1 if seen > wanted else -1
    # One scenario may reach a figure by luck, so test it on others of the run before naming it.
    numbers = dict.fromkeys([number, *range(1, _PROOFS + 1)])
    for retreat in _RETREATS:
        value = round(seen + away * retreat, 2) + 0.0
        if option == "balance":
            changed = replace(request, balance=Span(value, value))
        elif value >= 0:
            changed = replace(request, opposition=Span(value, value))
        else:
            return None
        if all(isinstance(search(pattern, changed, each), Found) for each in numbers):
            return value
    return None
