""" "What kind of negotiation is this?", in sentences that come from the numbers."""

from collections.abc import Collection, Iterator

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.quorum import Vote
from hani_catalog.analysis.splitting import Split
from hani_catalog.analysis.tradeoffs import NARROW, WIDE, Balance, Trade, Tradeoffs
from hani_catalog.model import Scenario
from hani_catalog.render.formula import signed
from hani_catalog.render.text import isolated
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import figure, magnitude, percent, whole_percent

Sentence = tuple[str, str, str]
"""A topic, the anchor of its definition, and what the numbers say of it."""

_RELATIONS = {
    "opposed": ("is opposed", "are opposed", ": every gain for one party costs another"),
    "partly opposed": (
        "is partly opposed",
        "are partly opposed",
        ": no value is best for everyone, but some can be improved on at nobody’s cost",
    ),
    "compatible": ("is compatible", "are compatible", ": one value is best for everyone"),
    "one-sided": ("matters to one party only", "each matter to one party only", ""),
    "irrelevant": ("matters to nobody", "matter to nobody", ""),
}
_MOST_NAMED = 3


def describe(analysis: Analysis, found: Tradeoffs) -> Iterator[Sentence]:
    """The sentences, in the page's order. One that rests on an estimate says so."""
    yield "Conflict", "opposed-and-compatible-issues", _conflict(analysis, found)
    if found.issues:
        yield "Trades", "trades", _trades(analysis, found)
    if found.split and analysis.nash:
        yield "Compromise", "splitting-down-the-middle", _compromise(analysis, found.split, analysis.nash.utilities)
    has_deal_breakers = any(each.is_cut for each in found.ranges)
    whole = "useful range" if has_deal_breakers else "range"
    yield "Zone of agreement", "zone-of-agreement", _zone(analysis, found.zone_width, whole)
    if found.balance:
        yield "Balance", "balance", _balance(analysis, found.balance, whole)
    if analysis.nash and has_deal_breakers:
        yield "Useful range", "deal-breakers", _useful_ranges(analysis, found)
    if analysis.vote:
        yield "Vote", "quorum-and-veto", _vote(analysis, analysis.vote)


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
    return f"{rule}, including {holders}, who {'has' if len(veto) == 1 else 'each have'} a veto."


def _vote(analysis: Analysis, vote: Vote) -> str:
    about = _about(analysis, "n_passing")
    passing = f"{about}{magnitude(vote.n_passing)} {'passes' if vote.n_passing == 1 else 'pass'}"
    unanimous = f"{_about(analysis, 'n_acceptable')}{magnitude(analysis.n_acceptable)}"
    sentences = [
        vote_rule(analysis.scenario),
        f"Of all {magnitude(analysis.n_outcomes)} deals, {passing}, and every party accepts {unanimous}.",
    ]
    if blockers := vote.chief_blockers:
        names = listing([_party(analysis, party) for party in blockers], most=4)
        most = f"{about}{magnitude(max(vote.blocked))}"
        if len(blockers) == 1:
            sentences.append(f"{names} {'seems to block' if about else 'blocks'} the most: {most}.")
        else:
            sentences.append(f"{names} {'seem to block' if about else 'block'} the most: {most} each.")
    return " ".join(sentences)


def _issues(analysis: Analysis, positions: Collection[int]) -> str:
    return listing([isolated(analysis.scenario.issues[i].name) for i in positions], most=5)


def _party(analysis: Analysis, position: int) -> str:
    return isolated(analysis.parties[position])


def _about(analysis: Analysis, *figures: str) -> str:
    """The word to put before a number that rests on these figures."""
    return "about " if any(name in analysis.estimated for name in figures) else ""


def _hedged(about: str, percentage: str) -> str:
    if about and percentage.startswith(("<", ">")):
        return f"probably {percentage}"
    return about + percentage


def _conflict(analysis: Analysis, found: Tradeoffs) -> str:
    if analysis.scenario.subset:
        return "The scenario lists the combinations that exist, so no issue is judged by itself."
    if not found.issues:
        return "Not every utility is a plain sum over the issues, so no issue is judged by itself."
    sentences = []
    for relation, (singular, plural, meaning) in _RELATIONS.items():
        positions = [i for i, issue in enumerate(found.issues) if issue.relation == relation]
        if not positions:
            continue
        is_every_issue = len(positions) == len(found.issues) > 2
        subject = f"All {len(positions)} issues" if is_every_issue else _issues(analysis, positions)
        predicate = singular if len(positions) == 1 else plural
        sentences.append(f"{subject} {predicate}{meaning}.")
    if analysis.scenario.is_continuous:
        sentences.append("Continuous issues are judged on a grid, here and below.")
    return " ".join(sentences)


def _trades(analysis: Analysis, found: Tradeoffs) -> str:
    if found.leans_differ:
        return f"Concessions can be traded: {_leanings(analysis, found)}."
    if found.trade:
        return f"Concessions can be traded: {_rates(analysis, found, found.trade)}."
    if sum(issue.contested for issue in found.issues) < 2:
        return "There are not two contested issues to trade against each other."
    if len(analysis.parties) == 2:
        return "No trade stands out: the parties weigh the contested issues in much the same proportions."
    return "No trade stands out: no two parties clash on two issues that they weigh in very different proportions."


def _leanings(analysis: Analysis, found: Tradeoffs) -> str:
    clauses = []
    for party in range(len(analysis.parties)):
        if wanted := [i for i, issue in enumerate(found.issues) if issue.leans_to == party]:
            clauses.append(f"{_party(analysis, party)} cares more about {_issues(analysis, wanted)}")
    if len(clauses) > _MOST_NAMED:
        clauses[_MOST_NAMED:] = ["and so on"]
    return "; ".join(clauses)


def _rates(analysis: Analysis, found: Tradeoffs, trade: Trade) -> str:
    first, second = (_party(analysis, party) for party in trade.parties)
    wanted, given = (_issues(analysis, [issue]) for issue in trade.issues)
    weighings = []
    for party in trade.parties:
        shares = [whole_percent(found.issues[issue].importance[party]) for issue in trade.issues]
        weighings.append(" against ".join(shares))
    return (
        f"next to {given}, {wanted} matters more to {first} ({weighings[0]}) than it does to {second} ({weighings[1]})"
    )


def _compromise(analysis: Analysis, split: Split, nash: tuple[float, ...]) -> str:
    about = _about(analysis, "nash")
    splitting = "every issue down the middle" + (" (deal-breakers aside)" if split.avoids_deal_breakers else "")
    before, after = np.array(split.utilities), np.array(nash)
    differs = analysis.scale.exceeds(after, before) | analysis.scale.exceeds(before, after)
    if not differs.any():
        return f"Splitting {splitting} does {about}as well as the Nash deal."
    gains = np.where(differs, after - before, 0.0).tolist()
    in_whole_points = analysis.scenario.info.unit == "points" and all(total.is_integer() for total in nash)
    if in_whole_points and all(abs(gain) >= 1 for gain in gains if gain):
        # Drawing lots leaves fractions of a point, which no sheet has.
        rounded = [float(round(gain)) for gain in gains]
        if not np.allclose(rounded, gains, rtol=1e-12):
            about = "about "
        gains = rounded
    if len(gains) > _MOST_NAMED:
        changes = [f"each party between {about}{signed(min(gains))} and {signed(max(gains))}"]
    else:
        changes = [f"{_party(analysis, party)} {about}{signed(gain)}" for party, gain in enumerate(gains)]
    return f"Compared with splitting {splitting}, the Nash deal gives {listing(changes)}."


def _zone(analysis: Analysis, width: float | None, whole: str) -> str:
    scale = analysis.scale
    if analysis.nash is None:
        if analysis.has_deal is False:
            return "There is none: no deal is acceptable to every party."
        return "None was found, but not every outcome could be tried."
    ranges_are_exact = "ranges" not in analysis.estimated
    if ranges_are_exact and scale.rational(scale.worst[None, :])[0]:
        return "It holds every outcome: before any discount, no party does better by walking away."
    if width is None:
        tried = "" if ranges_are_exact else " that was tried"
        return f"It holds every outcome{tried}: each is acceptable, and no party prefers one to another."

    about = _about(analysis, "pareto_size", "ranges")
    verb = "seems" if about else "is"
    who = "all parties" if scale.cares.all() else "the parties that are not indifferent"
    fraction = _hedged(_about(analysis, "rational_fraction"), percent(analysis.rational_fraction))
    return (
        f"It {verb} {_breadth(width)}: {who} can gain {_hedged(about, whole_percent(width))} of their {whole} "
        f"at once, and {fraction} of outcomes beat walking away."
    )


def _breadth(width: float) -> str:
    if width < NARROW:
        return "narrow"
    return "moderate" if width < WIDE else "wide"


def _balance(analysis: Analysis, balance: Balance, whole: str) -> str:
    about = _about(analysis, "nash", "ranges")
    if balance.rests_on_a_tie:
        deals = "Of the deals found, several" if about else "Several deals"
        return f"{deals} tie for the Nash solution, and they do not all favour the same parties."
    if not balance.favoured:
        verb = "seems" if about else "is"
        each = "each" if len(balance.shares) == len(analysis.parties) else "each that is not indifferent"
        shares = _between(about, balance.shares.values())
        return f"No party {verb} favoured: the Nash deal gives {each} {shares} of its {whole}."

    ahead = [share for party, share in balance.shares.items() if party in balance.favoured]
    behind = [share for party, share in balance.shares.items() if party not in balance.favoured]
    verb = "seems to favour" if about else "favours"
    names = listing([_party(analysis, party) for party in balance.favoured], most=4)
    them = "it" if len(ahead) == 1 else "each"
    others = "the other" if len(behind) == 1 else "the others"
    if len(balance.shares) < len(analysis.parties):
        others += " with something at stake"
    return (
        f"The scenario {verb} {names}: the Nash deal gives {them} {_between(about, ahead)} of its {whole}, "
        f"against {_between(about, behind)} for {others}."
    )


def _useful_ranges(analysis: Analysis, found: Tradeoffs) -> str:
    about = _about(analysis, "ranges")
    cut = {party: each for party, each in enumerate(found.ranges) if each.is_cut}
    spans = []
    for party, each in cut.items():
        # Sums leave dust where they should cancel.
        worst = 0.0 if abs(each.worst) < 1e-12 * each.span else each.worst
        spans.append(f"from {about}{figure(worst)} to {figure(each.best)} for {_party(analysis, party)}")
    ending = f"so the useful range runs {listing(spans, most=_MOST_NAMED)}."

    issues = sorted({issue for each in cut.values() for issue in each.issues})
    if not issues:
        return f"No deal counts as further below a party’s reserved value than its best is above it, {ending}"
    singular, plural = ("seems to have", "each seem to have") if about else ("has", "each have")
    verb = singular if len(issues) == 1 else plural
    return (
        f"{_issues(analysis, issues)} {verb} a deal-breaker: a value that a party would refuse whatever else it got. "
        f"Such a value counts as only just unacceptable, {ending}"
    )


def _between(about: str, shares: Collection[float]) -> str:
    low, high = whole_percent(min(shares)), whole_percent(max(shares))
    return _hedged(about, low if low == high else f"{low} to {high}")
