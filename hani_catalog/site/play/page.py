"""A scenario's Play page: one file, which stands beside its role sheets."""

from collections.abc import Sequence

from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.model import Scenario
from hani_catalog.render.language import ENGLISH
from hani_catalog.render.layout import Options
from hani_catalog.render.preferences import Role
from hani_catalog.render.sheets.delay import delay
from hani_catalog.render.templating import render
from hani_catalog.render.text import json_attribute
from hani_catalog.site.play import opponent
from hani_catalog.site.play.tables import game_data
from hani_catalog.site.scenario import offer_tables
from hani_catalog.support.cache import digest

PLAY_PAGE = "play.html"


def play_page(
    analysis: Analysis, scenario: Scenario, cast: Sequence[Role], plot: str, options: Options
) -> dict[str, bytes]:
    """The page by its file name, or nothing unless the scenario has two parties with additive utilities.

    `scenario` is the analysed one, with only the words that may be shown. `plot` is its utility space as SVG.
    """
    if len(cast) != 2 or not all(role.parts for role in cast):
        return {}
    data = game_data(analysis, cast)
    model = json_attribute(data)
    html = render(
        "play.html",
        scenario.id,
        options,
        scenario=scenario,
        info=scenario.info,
        roles=cast,
        delays=[delay(role.party, ENGLISH) for role in cast],
        counts_seconds=any(discount.clock == "time" for role in cast for discount in role.party.discounts),
        tempers=opponent.TEMPERS,
        rounds=opponent.ROUNDS,
        is_shortened=data["isShortened"],
        has_frontier=analysis.pareto_size > 0,
        page_takes_rows=not offer_tables.obstacle(analysis),
        model=model,
        version=digest(model)[:12],
        plot=Markup(plot),
    )
    return {PLAY_PAGE: html.encode()}
