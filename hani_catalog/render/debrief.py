"""The debrief: one file of a few screens to project or print, for going over a class's or a study's results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.render.charts.results import result_layers
from hani_catalog.render.charts.space import cloud_of, space_chart
from hani_catalog.render.language import ENGLISH, Language, language_for
from hani_catalog.render.layout import Options
from hani_catalog.render.templating import render
from hani_catalog.results.missed import Alternative, better_deals, missed_trades
from hani_catalog.results.naming import Tags, is_computer, tags
from hani_catalog.results.scoring import Score, by_scenario
from hani_catalog.results.summary import label_names, summarise
from hani_catalog.results.tables import words

ROWS_ON_A_SCREEN = 21
MOST_RANKED = 3 * ROWS_ON_A_SCREEN
"""The screens rank this many for each role. The list at the end has every result."""
MOST_TRADES = 4


@dataclass(frozen=True)
class Entry:
    """One negotiation."""

    number: int
    tag: str
    score: Score
    refusers: list[str]
    """The parties to whom its deal is worth less than no deal."""
    better: Alternative | None


@dataclass(frozen=True)
class Place:
    """A line in a role's ranking. Equal scores share a rank."""

    rank: int
    entry: Entry
    points: float
    """What the role ended up with."""
    share: float
    """The length of its bar, from 0 to 1."""


@dataclass(frozen=True)
class RoleRanking:
    party: int
    places: list[Place]
    mean: float
    has_players: bool
    has_delay: bool


def debrief(scores: Sequence[Score], by: str | Sequence[str] = (), options: Options | None = None) -> str:
    """A whole HTML file, with a few screens for each scenario. `by` adds a summary by those labels."""
    options = options or Options()
    groups = by_scenario(scores)
    languages = [language_for(group[0].analysis.scenario.info.language, options.templates) for group in groups]
    language = languages[0] if len(set(languages)) == 1 else ENGLISH
    lineups = Counter(group[0].scenario for group in groups)
    sections = []
    for group, own_language in zip(groups, languages, strict=True):
        sections.append(_screens(group, own_language, options, names_parties=lineups[group[0].scenario] > 1))
    return str(
        render(
            "debrief.html",
            "",
            options,
            language,
            title=groups[0][0].analysis.scenario.title if len(lineups) == 1 else "",
            sections=sections,
            summaries=summarise(scores, by) if by else [],
        )
    )


def _screens(scores: list[Score], language: Language, options: Options, names_parties: bool) -> Markup:
    """`names_parties` tells apart the screens of a pool, which has some for each set of profiles that met."""
    analysis = scores[0].analysis
    names = tags(scores)
    better = better_deals(scores)
    entries = []
    for row, score in enumerate(scores):
        entries.append(Entry(row + 1, names.texts[row], score, _refusers(score), better[row]))
    rankings = [ranking for party in range(len(analysis.parties)) if (ranking := _ranking(entries, party))]

    # Of the four solutions, one is enough to explain to a class. A vote needs none.
    plain = replace(analysis, nash=None if analysis.vote else analysis.nash, kalai=None, ks=None, max_welfare=None)
    cloud = cloud_of(analysis)
    charts = []
    for shown in [names, Tags.numbers(len(scores))] if names.are_personal else [names]:
        layers = result_layers(scores, shown, language)
        charts.append(Markup(space_chart(plain, cloud, layers, language=language)))
    return render(
        "debrief-scenario.html",
        "",
        options,
        language,
        analysis=analysis,
        entries=entries,
        tags=names,
        names_parties=names_parties,
        labels=_labels_to_show(scores, names),
        charts=charts,
        rankings=rankings,
        ranking_screens=_ranking_screens(rankings),
        most_ranked=MOST_RANKED,
        trades=missed_trades(scores, better)[:MOST_TRADES],
    )


def _labels_to_show(scores: Sequence[Score], names: Tags) -> list[str]:
    """A form's export also has times, addresses and private answers. Of those, only the round or section is shown."""
    labels = [name for name in label_names(scores) if name not in (names.label, *scores[0].analysis.parties)]
    is_form = any(words.TIME_OF_DAY.search(str(label)) for label in scores[0].labels.values())
    return list(filter(words.OCCASION.are_subject_of, labels)) if is_form else labels


def _refusers(score: Score) -> list[str]:
    if not score.agreed:
        return []
    least = score.analysis.scale.least_acceptable.tolist()
    return [name for party, name in enumerate(score.analysis.parties) if score.utilities[party] < least[party]]


def _ranking(entries: Sequence[Entry], party: int) -> RoleRanking | None:
    """Of the people who had a role. None if only the Play page's computer did."""
    analysis = entries[0].score.analysis
    played = [entry for entry in entries if not is_computer(entry.score, entry.score.players[party])]
    if not played:
        return None
    points = {entry.number: entry.score.final_utilities[party] for entry in played}
    low = min(analysis.ranges[party][0], *points.values())
    span = max(analysis.ranges[party][1], *points.values()) - low or 1.0

    places: list[Place] = []
    for count, entry in enumerate(sorted(played, key=lambda each: -points[each.number]), start=1):
        won = points[entry.number]
        is_tied = bool(places) and _are_equal(analysis, party, places[-1].points, won)
        places.append(Place(places[-1].rank if is_tied else count, entry, won, (won - low) / span))
    has_players = any(entry.score.players[party] for entry in played)
    has_delay = any(entry.score.stands and points[entry.number] != entry.score.utilities[party] for entry in played)
    return RoleRanking(party, places, fmean(points.values()), has_players, has_delay)


def _are_equal(analysis: Analysis, party: int, first: float, second: float) -> bool:
    scale = analysis.scale
    allowance = scale.rounding[party] * (scale.size[party] + min(abs(first), abs(second)))
    return bool(abs(first - second) <= allowance)


def _ranking_screens(rankings: Sequence[RoleRanking]) -> list[list[RoleRanking]]:
    """The rankings cut into screens: roles side by side, in two rows if they are short, and long ones continued."""
    longest = min(max((len(ranking.places) for ranking in rankings), default=0), MOST_RANKED)
    at_once = 6 if 2 * (longest + 2) <= ROWS_ON_A_SCREEN else 3
    screens = []
    for first in range(0, len(rankings), at_once):
        for top in range(0, longest, ROWS_ON_A_SCREEN):
            parts = [
                replace(each, places=each.places[top : top + ROWS_ON_A_SCREEN])
                for each in rankings[first : first + at_once]
            ]
            screens.append([part for part in parts if part.places])
    return [screen for screen in screens if screen]
