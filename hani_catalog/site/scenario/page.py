"""One scenario's page, and the files beside it."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

import numpy as np
from markupsafe import Markup

from hani_catalog.analysis.deal_breakers import useful_ranges
from hani_catalog.analysis.figures import most_opposed
from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.analysis.stored import FullAnalysis
from hani_catalog.diagnostics.folder import Folder, stem_of
from hani_catalog.formats import hani
from hani_catalog.formats.registry import definitions
from hani_catalog.model import Issue, Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.render import commentary
from hani_catalog.render.charts import space, values
from hani_catalog.render.layout import Options
from hani_catalog.render.preferences import Role, listed_positions, roles
from hani_catalog.render.sheets.documents import role_sheets
from hani_catalog.render.templating import render
from hani_catalog.site.index.card import Card, card_of
from hani_catalog.site.index.search_words import searchable
from hani_catalog.site.play.page import play_page
from hani_catalog.site.scenario.downloads import downloads
from hani_catalog.site.scenario.space_section import pair_plots, space_context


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
    context: dict[str, Any] = {"scenario": scenario, "info": scenario.info, "edit_url": "", "labels": LABELS}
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
    cloud = space.cloud_of(analysis)
    pair = most_opposed(analysis.shown_pairs)
    card = replace(
        card_of(drawn, row, space_hash, analysis),
        thumbnail=space.thumbnail(pair, cloud),
        download=offered[0].name if offered[0].content else "",
    )
    edit_url = _edit_url(folder, options)
    context: dict[str, Any] = {"scenario": drawn, "info": drawn.info, "edit_url": edit_url, "labels": LABELS}

    files = {each.name: each.content for each in offered if each.content}
    files |= pair_plots(analysis, cloud)
    files |= role_sheets(analysis, drawn, cast, options)

    figures = _figures(worked_out, cast) | space_context(analysis, cast, cloud)
    files |= play_page(analysis, drawn, cast, str(figures["space_plot"]), options)
    context |= {"card": card, "roles": cast, "downloads": offered, "files": files, **figures}
    html = render("scenario.html", scenario.id, options, **context)
    plot = str(figures["space_plot"]) if pair is analysis else space.space_chart(pair, cloud)
    return Rendered(card, str(html), searchable(drawn, card.content_hash), files, plot=plot)


def _edit_url(folder: Folder, options: Options) -> str:
    if not options.edit_url:
        return ""
    name = next((name for name in folder.files if stem_of(name) == "_info"), definitions(folder)[0])
    return options.edit_url + quote(folder.path_in_tree(name))


def _figures(worked_out: FullAnalysis, cast: list[Role]) -> dict[str, Any]:
    analysis, scenario = worked_out.analysis, worked_out.analysis.scenario
    meetings = [(*meeting, list(commentary.describe(*meeting))) for meeting in worked_out.meetings]
    additive = [role for role in cast if role.parts]
    scale = _shared_scale(scenario)
    return {
        "analysis": analysis,
        "many": len(cast) > values.MOST_SERIES,
        "additive": additive,
        "useful_ranges": useful_ranges(analysis),
        "who_meets": commentary.who_meets(scenario),
        "meetings": meetings,
        "character": meetings[0][-1],
        "explanations": commentary.EXPLANATIONS,
        "value_plots": [
            _value_plot(scenario, i, issue, additive, scale) for i, issue in enumerate(scenario.issues) if additive
        ],
        "hani_obstacle": hani.obstacle(scenario),
        "hani_pool": hani.best_series(scenario),
    }


def _shared_scale(scenario: Scenario) -> values.DrawnRange | None:
    """Points mean the same on every issue, so their charts share a scale. Scores that have weights do not."""
    additive = [parts for parts in scenario.parts if parts]
    is_weighted = any(weight != 1 for parts in additive for weight in parts.weights)
    if scenario.info.unit != "points" or is_weighted or not additive:
        return None
    return values.scale_of(np.concatenate([scores for parts in additive for scores in parts.scores]))


def _value_plot(
    scenario: Scenario, position: int, issue: Issue, additive: list[Role], scale: values.DrawnRange | None
) -> dict[str, Any]:
    series = [(role.name, role.parts.scores[position]) for role in additive if role.parts]
    shown = listed_positions(issue)
    labels = [scenario.info.label(issue, issue.values[i]) for i in shown]
    return {
        "issue": issue,
        "chart": Markup(values.value_chart(issue, series, lambda value: scenario.info.label(issue, value), scale)),
        "rows": list(zip(labels, zip(*(scores[shown].tolist() for _, scores in series), strict=True), strict=True)),
    }
