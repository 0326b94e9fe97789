"""One scenario's page, and the files beside it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.outcomes import sample, scorer
from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.analysis.stored import FullAnalysis
from hani_catalog.analysis.tradeoffs import Tradeoffs
from hani_catalog.diagnostics.folder import Folder, stem_of
from hani_catalog.formats.registry import definitions
from hani_catalog.model import Floats, Issue, Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.play import hani
from hani_catalog.site import commentary, offer_tables
from hani_catalog.site.card import Card, card_of
from hani_catalog.site.charts import space, values
from hani_catalog.site.downloads import downloads
from hani_catalog.site.layout import Options
from hani_catalog.site.preferences import Role, listed_positions, roles
from hani_catalog.site.search_words import searchable
from hani_catalog.site.templating import render

MOST_PAIR_PLOTS = 200

_MOST_CLOUD_POINTS_IN_ALL = 12_000


@dataclass(frozen=True)
class Rendered:
    card: Card
    html: str
    """Has slots for the parts that depend on other scenarios."""
    searchable: str
    files: dict[str, bytes]
    plot: str = ""
    """The utility space as SVG, unless it is withheld."""


def render_story(scenario: Scenario, row: FigureRow, space_hash: str, options: Options) -> Rendered:
    """The page of a scenario whose preferences are withheld."""
    scenario = publishing.public_scenario(scenario, scenario.info.publish)
    card = card_of(scenario, row, space_hash)
    # The source files would give the preferences away, so there is no link to them either.
    context = {"scenario": scenario, "info": scenario.info, "edit_url": "", "labels": LABELS}
    html = render("story.html", scenario.id, options, **context, card=card)
    return Rendered(card, str(html), searchable(scenario, card.content_hash), files={})


def render_scenario(
    scenario: Scenario, worked_out: FullAnalysis, row: FigureRow, space_hash: str, folder: Folder, options: Options
) -> Rendered:
    """The page, sheets, plots and downloads of a scenario that is published in full."""
    analysis = worked_out.analysis
    offered = downloads(publishing.public_scenario(scenario, scenario.info.publish))
    # Positions on the frontier refer to the grid on which continuous issues were analysed.
    drawn = publishing.public_scenario(analysis.scenario, scenario.info.publish)
    cast = roles(analysis.scenario)
    cloud = scorer(analysis.scenario)(sample(drawn, space.CLOUD_POINTS))
    card = replace(
        card_of(drawn, row, space_hash),
        thumbnail=space.thumbnail(_first_pair(analysis), cloud),
        download=offered[0].name if offered[0].content else "",
    )
    context = {"scenario": drawn, "info": drawn.info, "edit_url": _edit_url(folder, options), "labels": LABELS}

    files = {each.name: each.content for each in offered if each.content}
    files |= _pair_plots(analysis, cloud)
    for role in cast:
        sheet = render("sheet.html", scenario.id, options, **context, role=role)
        files[role.sheet] = sheet.encode()

    figures = _figures(analysis, worked_out.tradeoffs, cast, cloud)
    context |= {"card": card, "roles": cast, "downloads": offered, "files": files, **figures}
    html = render("scenario.html", scenario.id, options, **context)
    return Rendered(card, str(html), searchable(drawn, card.content_hash), files, plot=str(figures["space_plot"]))


def _edit_url(folder: Folder, options: Options) -> str:
    if not options.edit_url:
        return ""
    name = next((name for name in folder.files if stem_of(name) == "_info"), definitions(folder)[0])
    return options.edit_url + quote(Path(folder.id, name).as_posix())


def _first_pair(analysis: Analysis) -> Analysis:
    """The most opposed pair: neighbours in a pool are often on the same side, and make a dull plot."""
    return max(analysis.pairs[:MOST_PAIR_PLOTS], key=lambda pair: round(pair.opposition or 0.0, 9))


def pair_file(pair: Analysis) -> str:
    return "pair-{}-{}.svg".format(*(member + 1 for member in pair.members))


def _plot(pair: Analysis, cloud: Floats) -> str:
    deals = pair.frontier_positions[space.shown_frontier(pair)].tolist()
    deals += [deal.positions for deal in pair.solutions.values()]
    return space.space_chart(pair, cloud, data={"deals": " ".join(map(space.deal_code, deals))})


def _pair_plots(analysis: Analysis, cloud: Floats) -> dict[str, bytes]:
    """A file for each pair, which a script puts in the page and which also opens by itself."""
    if len(analysis.parties) == 2:
        return {}
    pairs = analysis.pairs[:MOST_PAIR_PLOTS]
    cloud = cloud[:: 1 + len(cloud) * len(pairs) // _MOST_CLOUD_POINTS_IN_ALL]
    return {pair_file(pair): _plot(pair, cloud).encode() for pair in pairs}


def _figures(analysis: Analysis, found: Tradeoffs, cast: list[Role], cloud: Floats) -> dict[str, Any]:
    scenario, pair = analysis.scenario, _first_pair(analysis)
    no_builder = offer_tables.obstacle(analysis)
    additive = [role for role in cast if role.parts]
    rows = space.shown_frontier(pair)
    points = [
        f"Deal {number}" if no_builder else _deal_link(space.deal_code(positions), number)
        for number, positions in enumerate(pair.frontier_positions[rows].tolist(), 1)
    ]
    return {
        "analysis": analysis,
        "pair": pair,
        "pair_file": pair_file,
        "many": len(cast) > values.MOST_SERIES,
        "additive": additive,
        "tradeoffs": found,
        "character": list(commentary.describe(analysis, found)),
        "value_plots": [
            _value_plot(scenario, i, issue, additive) for i, issue in enumerate(scenario.issues) if additive
        ],
        "space_plot": Markup(_plot(pair, cloud)),
        "cloud_size": len(cloud),
        "frontier_rows": list(zip(points, pair.frontier[rows].tolist(), strict=True)),
        "deal_code": space.deal_code,
        "solution_names": SOLUTIONS,
        "markers": {name: Markup(space.marker_icon(name)) for name in SOLUTIONS},
        "no_builder": no_builder,
        "builder": None if no_builder else offer_tables.builder_data(analysis, cast),
        "hani_obstacle": hani.obstacle(scenario),
        "hani_pool": hani.best_series(scenario),
    }


def _deal_link(code: str, number: int) -> Markup:
    return Markup(f'<a href="?deal={code}#utility-space" data-deal="{code}">Deal {number}</a>')


def _value_plot(scenario: Scenario, position: int, issue: Issue, additive: list[Role]) -> dict[str, Any]:
    series = [(role.name, role.parts.scores[position]) for role in additive if role.parts]
    shown = listed_positions(issue)
    labels = [scenario.info.label(issue, issue.values[i]) for i in shown]
    return {
        "issue": issue,
        "chart": Markup(values.value_chart(issue, series, lambda value: scenario.info.label(issue, value))),
        "rows": list(zip(labels, zip(*(scores[shown].tolist() for _, scores in series), strict=True), strict=True)),
    }
