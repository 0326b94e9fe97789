"""A scenario's Play page, which stands beside its role sheets. A pool has one for each pair that can meet."""

from collections.abc import Sequence

from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.model import Scenario
from hani_catalog.render.charts.space import cloud_of, space_chart
from hani_catalog.render.language import language_for
from hani_catalog.render.layout import Options
from hani_catalog.render.preferences import Role
from hani_catalog.render.sheets.delay import delay
from hani_catalog.render.templating import render
from hani_catalog.render.text import json_attribute
from hani_catalog.site.play import opponent
from hani_catalog.site.play.tables import game_data
from hani_catalog.support.cache import digest

PLAY_PAGE = "play.html"
MOST_PAIRS = 21
"""Every pair of seven profiles."""


def play_page(
    analysis: Analysis, scenario: Scenario, cast: Sequence[Role], plot: str, options: Options
) -> dict[str, bytes]:
    """The pages by their file names, or nothing unless two parties with additive utilities meet.

    `scenario` is the analysed one, with only the words that may be shown. `plot` is its utility space as SVG, which
    is used again if it suits.
    """
    pairs = _playable_pairs(analysis, cast)
    if not pairs:
        return {}
    language = language_for(scenario.info.language, options.templates)
    needs_own_plot = language.locale is not None or scenario.seating.is_pool
    cloud = cloud_of(analysis) if needs_own_plot else None
    roles = {}
    members: set[int] = set()
    for name, pair in pairs.items():
        roles[name] = [cast[member] for member in pair.members]
        members.update(pair.members)
    playable = [cast[member] for member in sorted(members)]

    files = {}
    for name, pair in pairs.items():
        if needs_own_plot:
            plot = space_chart(pair, cloud, language=language)
        data = game_data(pair, roles[name], language, playable)
        model = json_attribute(data)
        html = render(
            "play.html",
            scenario.id,
            options,
            language,
            scenario=scenario,
            info=scenario.info,
            roles=roles[name],
            pairs=roles,
            file_name=name,
            delays=[delay(role.party, language) for role in roles[name]],
            counts_seconds=any(map(_counts_seconds, roles[name])),
            tempers=opponent.TEMPERS,
            rounds=opponent.ROUNDS,
            is_shortened=data["isShortened"],
            has_frontier=pair.pareto_size > 0,
            model=model,
            version=digest(model)[:12],
            plot=Markup(plot),
        )
        files[name] = html.encode()
    return files


def _counts_seconds(role: Role) -> bool:
    return any(discount.clock == "time" for discount in role.party.discounts)


def _playable_pairs(analysis: Analysis, cast: Sequence[Role]) -> dict[str, Analysis]:
    """Each pair's analysis by its page's file name. The first has the name that the scenario's page links to."""
    if analysis.scenario.seating.size != 2:
        return {}
    additive = [pair for pair in analysis.shown_pairs if all(cast[member].parts for member in pair.members)]
    pairs: dict[str, Analysis] = {}
    for pair in additive[:MOST_PAIRS]:
        first, second = (cast[member].number for member in pair.members)
        pairs[f"play-{first}-{second}.html" if pairs else PLAY_PAGE] = pair
    return pairs
