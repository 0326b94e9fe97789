"""The one chart of results: deals and offers on a scenario's utility space."""

from collections.abc import Iterator, Sequence

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.model import Floats
from hani_catalog.render.charts.space import Overlay, space_chart
from hani_catalog.render.language import ENGLISH, Language
from hani_catalog.results.naming import Tags, tags
from hani_catalog.results.scoring import Score, utilities_of

MOST_LABELLED = 40
"""With more results than this, their names would hide them."""
MOST_STACKS = 12
"""Instead, this many of the points that deals share say how many."""
MOST_TRAILS = 8
"""With more negotiations than this, their offers are dots and not paths."""

_DEAL_COLOUR, _NO_DEAL_COLOUR, _VOTED_DOWN_COLOUR = 0, 5, 2
_OFFER_COLOURS = (1, 2, 3, 4)


def results_chart(scores: Sequence[Score], cloud: Floats | None = None, language: Language = ENGLISH) -> str:
    """An SVG that needs nothing else, for one or more scores of the same scenario."""
    return space_chart(scores[0].analysis, cloud, result_layers(scores, language=language), language=language)


def result_layers(scores: Sequence[Score], names: Tags | None = None, language: Language = ENGLISH) -> list[Overlay]:
    """What `results_chart` draws on the plot: each party's offers, and then the results."""
    return [*_offer_layers(scores, language), *_deal_layers(scores, names, language)]


def _offer_layers(scores: Sequence[Score], language: Language) -> Iterator[Overlay]:
    scenario = scores[0].analysis.scenario
    histories = [score.result.offers for score in scores if score.result.offers]
    joined = len(histories) <= MOST_TRAILS
    if not joined:
        histories = [tuple(offer for history in histories for offer in history)]

    for position, party in enumerate(scenario.parties):
        name = language.gettext("Offers by {party}", party=party.name)
        colour = _OFFER_COLOURS[position % len(_OFFER_COLOURS)]
        for history in histories:
            outcomes = [offer.outcome for offer in history if offer.party == position]
            if outcomes:
                yield Overlay(name, utilities_of(scenario, outcomes), joined=joined, colour=colour)
                name = ""  # One entry in the legend stands for all of a party's paths.


def _deal_layers(scores: Sequence[Score], names: Tags | None, language: Language) -> Iterator[Overlay]:
    _ = language.gettext
    analysis = scores[0].analysis
    is_alone = len(scores) == 1
    standing = [row for row, score in enumerate(scores) if score.stands]
    voted_down = [row for row, score in enumerate(scores) if score.passes is False]
    deals = _("Deal") if is_alone else _("Deals ({count})", count=language.figure(len(standing)))
    lost = _("Voted down ({count})", count=language.figure(len(voted_down)))
    for rows, name, colour in ((standing, deals, _DEAL_COLOUR), (voted_down, lost, _VOTED_DOWN_COLOUR)):
        if not rows:
            continue
        utilities = np.array([scores[row].utilities for row in rows])
        labels: list[str] = []
        if len(scores) > MOST_LABELLED:
            utilities, labels = _stacked(utilities, language)
        elif not is_alone:
            names = names or tags(scores)
            labels = [names.texts[row] for row in rows]
        yield Overlay(name, utilities, labels=labels, colour=colour)

    if count := len(scores) - len(standing) - len(voted_down):
        name = _("No deal") if is_alone else _("No deal ({count})", count=language.figure(count))
        fallback = analysis.scale.fallback[None, :]
        if _is_far_off(analysis):
            name = _("No deal ({count}), off the scale", count=language.figure(count))
            fallback = fallback[:0]
        yield Overlay(name, fallback, colour=_NO_DEAL_COLOUR)


def _stacked(utilities: Floats, language: Language) -> tuple[Floats, list[str]]:
    """Each point once, the most frequent first, and how many deals are on the first few."""
    points, counts = np.unique(utilities, axis=0, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    labels = [f"×{language.figure(count)}" for count in counts[order[:MOST_STACKS]].tolist() if count > 1]
    return points[order], labels


def _is_far_off(analysis: Analysis) -> bool:
    """Whether axes that held the fallbacks would squash everything else into a corner."""
    scale = analysis.scale
    too_low = scale.fallback < scale.worst - scale.span
    too_high = scale.fallback > scale.best + scale.span
    return bool((too_low | too_high).any())
