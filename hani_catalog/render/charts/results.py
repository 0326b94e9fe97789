"""The one chart of results: deals and offers on a scenario's utility space."""

from collections.abc import Iterator, Sequence

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.model import Floats
from hani_catalog.render.charts.space import Overlay, space_chart
from hani_catalog.results.naming import tags
from hani_catalog.results.scoring import Score, utilities_of

MOST_LABELLED = 40
"""With more results than this, their names would hide them."""
MOST_STACKS = 12
"""Instead, this many of the points that deals share say how many."""
MOST_TRAILS = 8
"""With more negotiations than this, their offers are dots and not paths."""

_DEAL_COLOUR, _NO_DEAL_COLOUR = 0, 5
_OFFER_COLOURS = (1, 2, 3, 4)


def results_chart(scores: Sequence[Score], cloud: Floats | None = None) -> str:
    """An SVG that needs nothing else, for one or more scores of the same scenario."""
    return space_chart(scores[0].analysis, cloud, result_layers(scores))


def result_layers(scores: Sequence[Score]) -> list[Overlay]:
    """What `results_chart` draws on the plot: each party's offers, and then the results."""
    return [*_offer_layers(scores), *_deal_layers(scores)]


def _offer_layers(scores: Sequence[Score]) -> Iterator[Overlay]:
    scenario = scores[0].analysis.scenario
    histories = [score.result.offers for score in scores if score.result.offers]
    joined = len(histories) <= MOST_TRAILS
    if not joined:
        histories = [tuple(offer for history in histories for offer in history)]

    for position, party in enumerate(scenario.parties):
        name = f"Offers by {party.name}"
        colour = _OFFER_COLOURS[position % len(_OFFER_COLOURS)]
        for history in histories:
            outcomes = [offer.outcome for offer in history if offer.party == position]
            if outcomes:
                yield Overlay(name, utilities_of(scenario, outcomes), joined=joined, colour=colour)
                name = ""  # One entry in the legend stands for all of a party's paths.


def _deal_layers(scores: Sequence[Score]) -> Iterator[Overlay]:
    analysis = scores[0].analysis
    agreed = [row for row, score in enumerate(scores) if score.agreed]
    if agreed:
        utilities = np.array([scores[row].utilities for row in agreed])
        labels: list[str] = []
        if len(scores) > MOST_LABELLED:
            utilities, labels = _stacked(utilities)
        elif len(scores) > 1:
            names = tags(scores)
            labels = [names[row] for row in agreed]
        name = "Deal" if len(scores) == 1 else f"Deals ({len(agreed):,})"
        yield Overlay(name, utilities, labels=labels, colour=_DEAL_COLOUR)

    if failed := len(scores) - len(agreed):
        name = "No deal" if len(scores) == 1 else f"No deal ({failed:,})"
        fallback = analysis.scale.fallback[None, :]
        if _is_far_off(analysis):
            yield Overlay(f"{name}, off the scale", fallback[:0], colour=_NO_DEAL_COLOUR)
        else:
            yield Overlay(name, fallback, colour=_NO_DEAL_COLOUR)


def _stacked(utilities: Floats) -> tuple[Floats, list[str]]:
    """Each point once, the most frequent first, and how many deals are on the first few."""
    points, counts = np.unique(utilities, axis=0, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    labels = [f"×{count:,}" for count in counts[order[:MOST_STACKS]].tolist() if count > 1]
    return points[order], labels


def _is_far_off(analysis: Analysis) -> bool:
    """Whether axes that held the fallbacks would squash everything else into a corner."""
    scale = analysis.scale
    too_low = scale.fallback < scale.worst - scale.span
    too_high = scale.fallback > scale.best + scale.span
    return bool((too_low | too_high).any())
