"""The sentences under "What kind of negotiation is this?", each made from the scenario's numbers."""

from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from hani_catalog.analysis import Analysis, Deal
from hani_catalog.analysis.deal_breakers import is_refused
from hani_catalog.analysis.quorum import Vote
from hani_catalog.analysis.splitting import Split
from hani_catalog.analysis.tradeoffs import NARROW, WIDE, Balance, Trade, Tradeoffs
from hani_catalog.model import Scenario
from hani_catalog.render.text import isolated
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import figure, magnitude, percent, whole_percent

Sentence = tuple[str, str, str]
"""A topic, the anchor of its definition, and what the numbers say of it."""

_RELATIONS = {
    "opposed": "The parties are opposed on {issues}: every gain for one party costs another.",
    "partly opposed": (
        "The parties are partly opposed on {issues}: "
        "no option is best for everyone, but some can be improved on at nobody’s cost."
    ),
    "compatible": "The parties’ wishes are compatible on {issues}: one option is best for everyone.",
    "one-sided": "Only one party cares about {each_of}{issues}.",
    "irrelevant": "Nobody cares about {issues}.",
}
_MOST_NAMED = 3
_MOST_CLAUSES = 6
_MOST_TERMS = 6
_MOST_COUNTED = 10**10
"""A larger count is too long to read in full."""

EXPLANATIONS = {
    "solutions": (
        "A common yardstick for a fair deal. Take what each party gains over walking away, and multiply the gains: "
        "this deal has the largest product."
    ),
    "deal-breakers": "A deal-breaker is an option that a party would refuse, whatever else it got.",
    "zone-of-agreement": (
        "The zone holds the deals that no party would walk away from. "
        "A party’s stake is the gap between its worst deal and its best."
    ),
}
"""A plain line for each topic that is a term of art, by the anchor of its definition."""


def describe(analysis: Analysis, found: Tradeoffs) -> Iterator[Sentence]:
    """The sentences about parties who meet, in the page's order. One that rests on an estimate says so."""
    yield "Conflict", "opposed-and-compatible-issues", _conflict(analysis, found)
    if found.issues:
        yield "Trades", "trades", _trades(analysis, found)
    if _has_deal_breakers(found):
        yield "Deal-breakers", "deal-breakers", _deal_breakers(analysis, found)
    yield "Zone of agreement", "zone-of-agreement", _zone(analysis, found)
    if analysis.nash:
        yield "Nash deal", "solutions", _nash_deal(analysis, analysis.nash)
    if found.split and analysis.nash:
        yield "Compromise", "splitting-down-the-middle", _compromise(analysis, found.split, analysis.nash.utilities)
    if found.balance:
        yield "Balance", "balance", _balance(analysis, found.balance) + _patience(analysis)
    if analysis.vote:
        yield "Vote", "quorum-and-veto", _vote(analysis, analysis.vote)


def who_meets(scenario: Scenario) -> str:
    """How a pool is played, or nothing if all the parties meet."""
    seating = scenario.seating
    if not seating.is_pool:
        return ""
    count = f"That makes {magnitude(seating.n_groups)} different negotiations."
    if not seating.candidates:
        return f"Any {seating.size} of the {seating.n_parties} parties meet, and the others are not there. {count}"
    seats = []
    for candidates in seating.candidates:
        names = [isolated(scenario.parties[party].name) for party in candidates]
        seats.append(names[0] if len(names) == 1 else f"one of {listing(names, 'or')}")
    if len(seats) == 2:
        return f"A negotiation is between {seats[0]} and {seats[1]}. {count}"
    return f"A negotiation has {len(seats)} seats: {'; '.join(seats)}. {count}"


def vote_rule(scenario: Scenario) -> str:
    """What it takes for a deal to pass, or nothing if there is no quorum."""
    quorum, veto = scenario.info.quorum, scenario.info.veto
    if quorum is None:
        return ""
    if quorum == len(scenario.parties):
        return "A deal passes only if every party accepts it."
    verb = "accepts" if quorum == 1 else "accept"
    rule = f"A deal passes if at least {quorum} of the {len(scenario.parties)} parties {verb} it"
    if not veto:
        return f"{rule}."
    holders = listing([isolated(name) for name in veto], most=len(veto))
    have = "has" if len(veto) == 1 else "each have"
    return f"{rule}, including {holders}, who {have} a veto."


def _vote(analysis: Analysis, vote: Vote) -> str:
    about = _about(analysis, "n_passing")
    verb = "passes" if vote.n_passing == 1 else "pass"
    passing = f"{about}{magnitude(vote.n_passing)} {verb}"
    unanimous = f"{_about(analysis, 'n_acceptable')}{magnitude(analysis.n_acceptable)}"
    sentences = [
        vote_rule(analysis.scenario),
        f"Of all {magnitude(analysis.n_outcomes)} deals, {passing}, and every party accepts {unanimous}.",
    ]
    if blockers := vote.chief_blockers:
        names = listing([_party(analysis, party) for party in blockers], most=4)
        most = f"{about}{magnitude(max(vote.blocked))}"
        if len(blockers) == 1:
            verb = "seems to block" if about else "blocks"
            sentences.append(f"{names} {verb} the most: {most}.")
        else:
            verb = "seem to block" if about else "block"
            sentences.append(f"{names} {verb} the most: {most} each.")
    return " ".join(sentences)


def _issues(analysis: Analysis, positions: Collection[int]) -> str:
    return listing([isolated(analysis.scenario.issues[i].name) for i in positions], most=5)


def _party(analysis: Analysis, position: int) -> str:
    return isolated(analysis.parties[position])


def _about(analysis: Analysis, *figures: str) -> str:
    """The word to put before a number that rests on these figures."""
    return "about " if any(name in analysis.estimated for name in figures) else ""


def _hedged(about: str, percentage: str) -> str:
    """A percentage after `about`, which would read badly before a bound such as "<0.1%"."""
    if about and percentage.startswith(("<", ">")):
        return f"probably {percentage}"
    return about + percentage


def _conflict(analysis: Analysis, found: Tradeoffs) -> str:
    if analysis.scenario.subset:
        return "The scenario lists the combinations that exist, so no issue is judged by itself."
    if not found.issues:
        return "Not every utility is a plain sum over the issues, so no issue is judged by itself."
    sentences = []
    for relation, sentence in _RELATIONS.items():
        positions = [i for i, issue in enumerate(found.issues) if issue.relation == relation]
        if not positions:
            continue
        is_every_issue = len(positions) == len(found.issues) > 2
        issues = f"all {len(positions)} issues" if is_every_issue else _issues(analysis, positions)
        sentences.append(sentence.format(issues=issues, each_of="each of " if len(positions) > 1 else ""))
    if analysis.scenario.is_continuous:
        sentences.append("Continuous issues are judged on a grid, here and below.")
    return " ".join(sentences)


def _trades(analysis: Analysis, found: Tradeoffs) -> str:
    if found.leans_differ:
        return f"Concessions can be traded: {_leanings(analysis, found)}."
    if found.trade:
        return f"Concessions can be traded: {_rates(analysis, found, found.trade)}."
    if sum(issue.contested for issue in found.issues) < 2:
        return "There is nothing to trade: that takes two issues on which the parties disagree."
    if len(analysis.parties) == 2:
        return "No trade stands out: the parties weigh the contested issues in much the same proportions."
    return "No trade stands out: no two parties clash on two issues that they weigh in very different proportions."


def _leanings(analysis: Analysis, found: Tradeoffs) -> str:
    """Which issues matter most to whom."""
    degree = "more" if len(analysis.parties) == 2 else "most"
    clauses = []
    for parties in sorted({issue.leans_to for issue in found.issues if issue.tradeable}):
        wanted = [i for i, issue in enumerate(found.issues) if issue.leans_to == parties]
        verb = "matters" if len(wanted) == 1 else "matter"
        names = listing([_party(analysis, party) for party in parties], most=4)
        tie = ", about equally" if len(parties) > 1 else ""
        clauses.append(f"{_issues(analysis, wanted)} {verb} {degree} to {names}{tie}")
    return _joined(clauses)


def _joined(clauses: list[str]) -> str:
    if len(clauses) > _MOST_CLAUSES:
        clauses = [*clauses[:_MOST_CLAUSES], "and so on"]
    return "; ".join(clauses)


def _rates(analysis: Analysis, found: Tradeoffs, trade: Trade) -> str:
    """A trade that comes from how two parties weigh two issues against each other."""
    first, second = (_party(analysis, party) for party in trade.parties)
    wanted, given = (_issues(analysis, [issue]) for issue in trade.issues)
    weighings = []
    for party in trade.parties:
        shares = [whole_percent(found.issues[issue].importance[party]) for issue in trade.issues]
        weighings.append(" and ".join(shares))
    return (
        f"{first} can get its way on {wanted}, and {second} on {given}, because {first} weighs those two at "
        f"{weighings[0]}, and {second} at {weighings[1]}"
    )


def _nash_deal(analysis: Analysis, nash: Deal) -> str:
    scenario, about = analysis.scenario, _about(analysis, "nash")
    if len(nash.utilities) > _MOST_CLAUSES:
        worth = f"between {about}{figure(min(nash.utilities))} and {figure(max(nash.utilities))} to each party"
    else:
        amounts = [f"{figure(utility)} to {_party(analysis, party)}" for party, utility in enumerate(nash.utilities)]
        worth = about + listing(amounts)
    in_points = ", in points," if scenario.info.unit == "points" else ""
    if len(scenario.issues) > _MOST_TERMS:
        return f"It is worth{in_points} {worth}. Its terms are under “Notable deals”."
    terms = []
    for issue in scenario.issues:
        terms.append(f"{isolated(issue.name)}: {isolated(scenario.info.label(issue, nash.outcome[issue.name]))}")
    return f"{'; '.join(terms)}. That is worth{in_points} {worth}."


def _compromise(analysis: Analysis, split: Split, nash: tuple[float, ...]) -> str:
    about = _about(analysis, "nash")
    splitting = "every issue down the middle"
    if split.avoids_deal_breakers:
        splitting += " (deal-breakers aside)"
    lots = ""
    if split.draws_lots:
        lots = " Where an issue’s options are not plain numbers, splitting it means drawing lots for who chooses."
    before, after = np.array(split.utilities), np.array(nash)
    differs = analysis.scale.exceeds(after, before) | analysis.scale.exceeds(before, after)
    if not differs.any():
        return f"Splitting {splitting} does {about}as well as the Nash deal.{lots}"
    gains = np.where(differs, after - before, 0.0)
    in_whole_points = analysis.scenario.info.unit == "points" and all(total.is_integer() for total in nash)
    if in_whole_points and (np.abs(gains[differs]) >= 1).all():
        # The average over the lots can have fractions of a point. Round them off, since the sheets have none.
        rounded = gains.round()
        if not np.allclose(rounded, gains, rtol=1e-12):
            about = "about "
        gains = rounded
    if len(gains) > _MOST_NAMED:
        changes = [f"each party between {_change(gains.min(), about)} and {_change(gains.max(), '')}"]
    else:
        changes = [f"{_party(analysis, party)} {_change(gain, about)}" for party, gain in enumerate(gains)]
    return f"Compared with splitting {splitting}, the Nash deal gives {listing(changes)}.{lots}"


def _change(gain: float, about: str) -> str:
    if not gain:
        return f"{about}the same"
    direction = "more" if gain > 0 else "less"
    return f"{about}{figure(abs(gain))} {direction}"


def _has_deal_breakers(found: Tradeoffs) -> bool:
    return any(useful.is_cut for useful in found.ranges)


def _zone(analysis: Analysis, found: Tradeoffs) -> str:
    scale, width = analysis.scale, found.zone_width
    if analysis.nash is None:
        if analysis.has_deal is False:
            return "There is none: whatever the terms, some party does better by walking away."
        return "None was found, but not every outcome could be tried."
    ranges_are_exact = "ranges" not in analysis.estimated
    if ranges_are_exact and scale.rational(scale.worst[None, :])[0]:
        return "It holds every outcome: before any discount, no party does better by walking away."
    if width is None:
        tried = "" if ranges_are_exact else " that was tried"
        return f"It holds every outcome{tried}: each is acceptable, and no party prefers one to another."

    about = _about(analysis, "pareto_size", "ranges")
    who = "every party" if scale.cares.all() else "every party that is not indifferent"
    return (
        f"{_outcomes_in_zone(analysis)} The zone {'seems' if about else 'is'} {_breadth(width)}: "
        f"one deal lets {who} gain {_hedged(about, whole_percent(width))} of its stake."
    )


def _outcomes_in_zone(analysis: Analysis) -> str:
    share = percent(analysis.rational_fraction)
    is_counted = not _about(analysis, "rational_fraction", "n_acceptable") and analysis.n_outcomes < _MOST_COUNTED
    if not is_counted:
        share = _hedged(_about(analysis, "rational_fraction"), share)
        return f"Of all outcomes, {share} beat walking away for everyone."
    better = round(analysis.rational_fraction * analysis.n_outcomes)
    verb = "beats" if better == 1 else "beat"
    sentence = f"Of the {analysis.n_outcomes:,} outcomes, {better:,} ({share}) {verb} walking away for everyone"
    if ties := analysis.n_acceptable - better:
        return f"{sentence}, and in {ties:,} more someone does only as well as by walking away."
    return f"{sentence}."


def _breadth(width: float) -> str:
    if width < NARROW:
        return "narrow"
    return "moderate" if width < WIDE else "wide"


def _balance(analysis: Analysis, balance: Balance) -> str:
    about = _about(analysis, "nash", "ranges")
    if balance.rests_on_a_tie:
        deals = "Of the deals found, several" if about else "Several deals"
        return f"{deals} tie for the Nash deal, and they do not all favour the same parties."
    has_indifferent_party = len(balance.shares) < len(analysis.parties)
    if not balance.favoured:
        verb = "seems" if about else "is"
        each = "each that is not indifferent" if has_indifferent_party else "each"
        shares = _between(about, balance.shares.values())
        return f"No party {verb} favoured: the Nash deal wins {each} {shares} of its stake."

    ahead, behind = [], []
    for party, share in balance.shares.items():
        if party in balance.favoured:
            ahead.append(share)
        else:
            behind.append(share)
    verb = "seems to favour" if about else "favours"
    names = listing([_party(analysis, party) for party in balance.favoured], most=4)
    them = "it" if len(ahead) == 1 else "each"
    others = "the other" if len(behind) == 1 else "the others"
    if has_indifferent_party:
        others += " with something at stake"
    return (
        f"The scenario {verb} {names}: the Nash deal wins {them} {_between(about, ahead)} of its stake, "
        f"against {_between(about, behind)} for {others}."
    )


def _patience(analysis: Analysis) -> str:
    """The Nash deal takes no account of time, although the party that can afford to wait has the stronger hand."""
    discounts = {analysis.scenario.parties[member].discounts for member in analysis.members}
    return " That is before any discount, and the parties’ discounts differ." if len(discounts) > 1 else ""


def _deal_breakers(analysis: Analysis, found: Tradeoffs) -> str:
    about = _about(analysis, "ranges")
    clauses, floors = [], []
    for party, useful in enumerate(found.ranges):
        if not useful.is_cut:
            continue
        name = _party(analysis, party)
        # Show 0 and not rounding noise such as 1e-17.
        worst = 0.0 if abs(useful.worst) < 1e-12 * useful.span else useful.worst
        floors.append(f"{about}{figure(worst)} for {name}")
        for position in useful.issues:
            values = _values(analysis.scenario, position, is_refused(analysis, party, position))
            clauses.append(f"{name} refuses any deal where {_issues(analysis, [position])} is {values}")
    refusals = _joined(clauses) if clauses else "Some deals are far worse than walking away"
    worst_deals = listing(floors, most=_MOST_CLAUSES)
    return f"{refusals}. How low those score hardly matters, so from here on the worst deal counts as {worst_deals}."


def _values(scenario: Scenario, position: int, is_chosen: NDArray[np.bool_]) -> str:
    """Some of an issue's values as a phrase, with each long run of numbers given by its ends."""
    issue = scenario.issues[position]
    order = np.argsort(issue.numbers, kind="stable") if issue.is_numeric else np.arange(len(issue.values))
    places = np.flatnonzero(is_chosen[order])
    about = "about " if issue.kind == "continuous" else ""

    def label(place: int) -> str:
        text = isolated(scenario.info.label(issue, issue.values[order[place]]))
        return text if issue.is_numeric else f"“{text}”"

    phrases = []
    for run in np.split(places, np.flatnonzero(np.diff(places) > 1) + 1):
        if issue.is_numeric and len(run) > 2:
            phrases.append(f"from {about}{label(run[0])} to {label(run[-1])}")
        else:
            phrases += [about + label(place) for place in run]
    return listing(phrases, "or", most=5)


def _between(about: str, shares: Collection[float]) -> str:
    """The range of these shares, such as "30% to 32%"."""
    low, high = whole_percent(min(shares)), whole_percent(max(shares))
    return _hedged(about, low if low == high else f"{low} to {high}")
