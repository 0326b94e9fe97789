"""What delay costs a party, in words and numbers that a student can apply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hani_catalog.model import Discount, Moment, Party
from hani_catalog.model.discount import Effect, combined_effect
from hani_catalog.render.sheets.cells import written

_PERIODS = {"step": "each round", "time": "each second", "relative_time": "over the whole negotiation"}
_COUNTS = {
    "step": "the number of rounds gone by",
    "time": "the number of seconds gone by",
    "relative_time": "the share of the time gone by",
}
_HEADINGS = {"step": "Rounds gone by", "time": "Seconds gone by", "relative_time": "Time gone by"}
_STOPS = {
    "step": (0, 1, 2, 3, 4, 5, 10, 15, 20),
    "time": (0, 10, 30, 60, 120, 300, 600),
    "relative_time": (0, 0.1, 0.25, 0.5, 0.75, 0.9, 1),
}


@dataclass(frozen=True)
class Stop:
    """One moment of a negotiation."""

    label: str
    deal: Effect
    """What has happened to a deal's total."""
    no_deal: Effect
    """What has happened to the reserved value."""


@dataclass(frozen=True)
class Delay:
    """A party's discounts, for its sheet."""

    rule: str
    """Completes "Your total …"."""
    no_deal: Literal["stays", "follows", "differs"]
    """Whether none, all or only some of the discounts apply to the reserved value."""
    no_deal_rule: str
    heading: str
    stops: list[Stop]
    """Empty if the discounts follow different clocks."""


def delay(party: Party) -> Delay | None:
    """What time does to a party's points, or None if it does nothing."""
    if not party.discounts:
        return None
    on_reserved = party.discounts_on_reserved
    no_deal: Literal["stays", "follows", "differs"] = "differs"
    if not on_reserved:
        no_deal = "stays"
    elif on_reserved == party.discounts:
        no_deal = "follows"

    clock = party.discounts[0].clock
    stops = []
    if all(discount.clock == clock for discount in party.discounts):
        for elapsed in _STOPS[clock]:
            moment = Moment(**{clock: elapsed})
            label = f"{elapsed:.0%}" if clock == "relative_time" else str(elapsed)
            stops.append(Stop(label, combined_effect(party.discounts, moment), combined_effect(on_reserved, moment)))
    return Delay(
        rule=_rule(party.discounts),
        no_deal=no_deal,
        no_deal_rule=_rule(on_reserved),
        heading=_HEADINGS[clock],
        stops=stops,
    )


def _rule(discounts: Sequence[Discount]) -> str:
    return ", and then ".join(map(_phrase, discounts))


def _phrase(discount: Discount) -> str:
    period = _PERIODS[discount.clock]
    if discount.kind == "exponential":
        verb = "shrinks" if discount.rate <= 1 else "grows"
        change = round(abs(1 - discount.rate) * 100, 10)
        return f"{verb} by {written(change)}% {period}"
    if discount.power == 1:
        verb = "falls" if discount.rate >= 0 else "rises"
        return f"{verb} by {written(abs(discount.rate))} {period}"
    base = f"{written(discount.rate)} × {_COUNTS[discount.clock]}"
    return f"falls by ({base}) to the power of {written(discount.power)}"
