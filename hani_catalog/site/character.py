""" "What kind of negotiation is this?", in sentences that come from the numbers."""

from collections.abc import Iterator, Sequence

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.tradeoffs import NARROW, WIDE, Tradeoffs
from hani_catalog.site.formula import signed
from hani_catalog.site.text import isolated
from hani_catalog.wording import listing, percent

Sentence = tuple[str, str, str]
"""A topic, the anchor of its definition, and what the numbers say of it."""

_RELATIONS = {
    "opposed": ("is opposed", "are opposed", ": every gain for one party costs another"),
    "partly opposed": ("is partly opposed", "are partly opposed", ": favourites differ, but some values suit nobody"),
    "compatible": ("is compatible", "are compatible", ": one value is best for everyone"),
    "one-sided": ("matters to one party only", "each matter to one party only", ""),
    "irrelevant": ("matters to nobody", "matter to nobody", ""),
}


def describe(analysis: Analysis, found: Tradeoffs) -> Iterator[Sentence]:
    if found.issues:
        yield "Conflict", "opposed-and-compatible-issues", _conflict(analysis, found)
        yield "Trades", "trades", _trades(analysis, found)
    else:
        reason = "Only some combinations exist" if analysis.scenario.subset else "The issues interact"
        yield "Conflict", "opposed-and-compatible-issues", f"{reason}, so no issue can be judged by itself."
    if found.split and analysis.nash:
        yield "Compromise", "splitting-down-the-middle", _compromise(analysis, found.split, analysis.nash.utilities)
    yield "Zone of agreement", "zone-of-agreement", _zone(analysis, found)
    if found.nash_shares:
        yield "Balance", "balance", _balance(analysis, found.nash_shares, found.favoured)


def _names(analysis: Analysis, positions: list[int]) -> str:
    return listing([isolated(analysis.scenario.issues[i].name) for i in positions], most=5)


def _conflict(analysis: Analysis, found: Tradeoffs) -> str:
    sentences = []
    for relation, (singular, plural, meaning) in _RELATIONS.items():
        if positions := [i for i, issue in enumerate(found.issues) if issue.relation == relation]:
            every = len(positions) == len(found.issues) > 2
            subject = f"All {len(positions)} issues" if every else _names(analysis, positions)
            sentences.append(f"{subject} {plural if positions[1:] else singular}{meaning}.")
    return " ".join(sentences)


def _trades(analysis: Analysis, found: Tradeoffs) -> str:
    wants: dict[int, list[int]] = {}
    for i, issue in enumerate(found.issues):
        if issue.tradeable and issue.leans_to is not None:
            wants.setdefault(issue.leans_to, []).append(i)
    if not wants:
        if sum(issue.contested for issue in found.issues) < 2:
            return "There are not two contested issues to trade against each other."
        return "The parties weigh the contested issues much alike, so trading one for another gains little."
    clauses = [
        f"{isolated(analysis.parties[party])} cares more about {_names(analysis, wants[party])}"
        for party in sorted(wants)
    ]
    return f"Concessions can be traded: {'; '.join(clauses[:3])}{'; and so on' if clauses[3:] else ''}."


def _compromise(analysis: Analysis, split: tuple[float, ...], nash: tuple[float, ...]) -> str:
    gains = [after - before for before, after in zip(split, nash, strict=True)]
    if all(abs(gain) < 0.0005 * span for gain, span in zip(gains, analysis.scale.span, strict=True)):
        return "Splitting every issue down the middle does as well as the Nash deal."
    if len(gains) > 3:
        changes = [f"each party between {signed(min(gains))} and {signed(max(gains))}"]
    else:
        changes = [f"{isolated(party)} {signed(gain)}" for party, gain in zip(analysis.parties, gains, strict=True)]
    return f"Compared with splitting every issue down the middle, the Nash deal gives {listing(changes)}."


def _zone(analysis: Analysis, found: Tradeoffs) -> str:
    if found.zone_width is None:
        if "pareto_size" in analysis.estimated:
            return "None was found, but not every outcome could be tried."
        return "There is none: no deal is acceptable to every party."
    if analysis.rational_fraction == 1 and "rational_fraction" not in analysis.estimated:
        return "It holds every outcome: no party would ever do better by walking away."
    width = "narrow" if found.zone_width < NARROW else "moderate" if found.zone_width < WIDE else "wide"
    about = "about " * ("rational_fraction" in analysis.estimated)
    return (
        f"It is {width}: all parties can gain {percent(round(found.zone_width, 2))} of their range at once, "
        f"and {about}{percent(analysis.rational_fraction)} of outcomes beat walking away."
    )


def _balance(analysis: Analysis, shares: tuple[float, ...], favoured: tuple[int, ...]) -> str:
    if not favoured:
        return f"No party is favoured: the Nash deal gives each {_between(shares)} of its range."
    others = [share for party, share in enumerate(shares) if party not in favoured]
    names = listing([isolated(analysis.parties[party]) for party in favoured], most=4)
    return (
        f"The scenario favours {names}: the Nash deal gives {'each' if favoured[1:] else 'it'} "
        f"{_between([shares[party] for party in favoured])} of its range, "
        f"against {_between(others)} for the other{'s' if others[1:] else ''}."
    )


def _between(shares: Sequence[float]) -> str:
    low, high = (percent(round(end(shares), 2)) for end in (min, max))
    return low if low == high else f"{low} to {high}"
