"""What delay costs a party, in sentences and a table that a student can apply."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from hani_catalog.model import Discount, Moment, Party
from hani_catalog.model.discount import Clock, Effect, combined_effect
from hani_catalog.render.language import Language, translatable

_RULES = {
    ("shrinks", "step"): translatable("Your total shrinks by {amount} each round."),
    ("shrinks", "time"): translatable("Your total shrinks by {amount} each second."),
    ("shrinks", "relative_time"): translatable("Your total shrinks by {amount} over the whole negotiation."),
    ("grows", "step"): translatable("Your total grows by {amount} each round."),
    ("grows", "time"): translatable("Your total grows by {amount} each second."),
    ("grows", "relative_time"): translatable("Your total grows by {amount} over the whole negotiation."),
    ("falls", "step"): translatable("Your total falls by {amount} each round."),
    ("falls", "time"): translatable("Your total falls by {amount} each second."),
    ("falls", "relative_time"): translatable("Your total falls by {amount} over the whole negotiation."),
    ("rises", "step"): translatable("Your total rises by {amount} each round."),
    ("rises", "time"): translatable("Your total rises by {amount} each second."),
    ("rises", "relative_time"): translatable("Your total rises by {amount} over the whole negotiation."),
    ("power", "step"): translatable(
        "Your total falls by ({amount} × the number of rounds gone by) to the power of {power}."
    ),
    ("power", "time"): translatable(
        "Your total falls by ({amount} × the number of seconds gone by) to the power of {power}."
    ),
    ("power", "relative_time"): translatable(
        "Your total falls by ({amount} × the share of the time gone by) to the power of {power}."
    ),
}
_HEADINGS = {
    "step": translatable("Rounds gone by"),
    "time": translatable("Seconds gone by"),
    "relative_time": translatable("Time gone by"),
}
_STOPS: dict[Clock, Sequence[float]] = {
    "step": range(21),
    "time": (0, 10, 30, 60, 120, 180, 300, 600, 900),
    "relative_time": [tenths / 10 for tenths in range(11)],
}
_EXAMPLE = Moment(step=3, time=30, relative_time=0.3)
_SHARE_DIGITS = 4


@dataclass(frozen=True)
class Stop:
    """One moment of a negotiation."""

    label: str
    elapsed: float
    deal: Effect
    """What has happened to a deal's total."""
    no_deal: Effect
    """What has happened to the reserved value."""


@dataclass(frozen=True)
class Delay:
    """A party's discounts, for its sheet."""

    sentences: list[str]
    changes_no_deal: bool
    heading: str
    stops: list[Stop]
    """Empty if the discounts follow different clocks."""
    counts_rounds: bool
    example_times: list[tuple[str, str]]
    """For each clock, its heading and its reading in the worked example."""
    example_effect: Effect


def delay(party: Party, language: Language) -> Delay | None:
    """What time does to a party's points, or None if it does nothing."""
    discounts = tuple(discount for discount in party.discounts if discount.effect(_EXAMPLE) != Effect())
    return _delay(discounts, party.reserved, language) if discounts else None


def printed_share(effect: Effect) -> float:
    """The share of a total that is kept, rounded as the sheet prints it."""
    return round(effect.times, _SHARE_DIGITS)


@lru_cache(maxsize=64)  # The profiles of a pool mostly share their discounts.
def _delay(discounts: tuple[Discount, ...], reserved: float | None, language: Language) -> Delay:
    has_no_deal_value = reserved is not None and math.isfinite(reserved)
    on_reserved = [discount for discount in discounts if discount.discounts_reserved]
    if reserved == 0 and all(discount.kind == "exponential" for discount in on_reserved):
        on_reserved = []  # A percentage off 0 leaves 0.
    if not has_no_deal_value:
        on_reserved = []

    sentences = []
    if len(discounts) > 1:
        sentences.append(language.gettext("Apply these rules in order."))
    for discount in discounts:
        sentences.append(_rule(discount, language))
        if discount in on_reserved:
            sentences.append(language.gettext("So does what you get with no deal."))
    if has_no_deal_value and not on_reserved:
        sentences.append(language.gettext("What you get with no deal stays the same."))

    clocks = list(dict.fromkeys(discount.clock for discount in discounts))
    example_times = []
    for clock in clocks:
        example_times.append((language.gettext(_HEADINGS[clock]), _reading(clock, _EXAMPLE, language)))
    return Delay(
        sentences=sentences,
        changes_no_deal=bool(on_reserved),
        heading=language.gettext(_HEADINGS[clocks[0]]),
        stops=_stops(discounts, on_reserved, language) if len(clocks) == 1 else [],
        counts_rounds="step" in clocks,
        example_times=example_times,
        example_effect=combined_effect(discounts, _EXAMPLE),
    )


def _stops(discounts: Sequence[Discount], on_reserved: Sequence[Discount], language: Language) -> list[Stop]:
    """The columns of the table of delays, for discounts that all follow one clock."""
    clock = discounts[0].clock
    stops = []
    for elapsed in _STOPS[clock]:
        moment = Moment(**{clock: elapsed})
        deal = combined_effect(discounts, moment)
        no_deal = combined_effect(on_reserved, moment)
        stops.append(Stop(_reading(clock, moment, language), elapsed, deal, no_deal))
    return stops


def _reading(clock: Clock, moment: Moment, language: Language) -> str:
    elapsed = getattr(moment, clock)
    return language.whole_percent(elapsed) if clock == "relative_time" else str(elapsed)


def _rule(discount: Discount, language: Language) -> str:
    if discount.kind == "exponential":
        change = "shrinks" if discount.rate <= 1 else "grows"
        amount = language.percent_in_full(abs(1 - discount.rate))
    elif discount.power == 1:
        change = "falls" if discount.rate >= 0 else "rises"
        amount = language.in_full(abs(discount.rate))
    else:
        change = "power"
        amount = language.in_full(discount.rate)
    return language.gettext(_RULES[change, discount.clock], amount=amount, power=language.in_full(discount.power))
