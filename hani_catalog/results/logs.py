"""The offers in one of NegMAS's logs, as HANI and tournaments both keep them."""

from collections.abc import Mapping, Sequence

from hani_catalog.results.copies import Played
from hani_catalog.results.faults import Faults
from hani_catalog.results.records import LogRow
from hani_catalog.results.result import Offer
from hani_catalog.support.names import quote

LOG_FIELDS = ("negotiator", "offer", "state", "step", "relative_time", "time")


def offers_in(log: Sequence[LogRow], played: Played, parties: Mapping[str, int], faults: Faults) -> tuple[Offer, ...]:
    """`parties` has the position of each negotiator's party. A row without an offer is a walk-away or a wait."""
    offers = []
    for record in log:
        try:
            outcome = played.outcome(record.get("offer"))
        except ValueError as error:
            faults.add(record.locate("offer"), str(error))
            continue
        if outcome is None:
            continue
        negotiator = record.get("negotiator")
        if negotiator not in parties:
            faults.add(record.locate("negotiator"), f"{quote(negotiator)} took no part in this negotiation.")
            continue
        offers.append(Offer(parties[negotiator], outcome, step=int(record.number("step") or 0)))
    return tuple(offers)
