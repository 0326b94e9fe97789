"""The utility space, the frontier and the notable deals: for all the parties, and for each pair of them.

The page holds these for all the parties or, in a pool, for one group that meets. Every other choice has one file, its
plot, which also carries what the tables and the offer builder need. In a costly pool the later pairs have no frontier.
"""

import json
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from hani_catalog.analysis import Analysis, Deal
from hani_catalog.analysis.figures import most_opposed, offered_pairs
from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.model import Floats
from hani_catalog.render.charts import space
from hani_catalog.render.charts.frame import PairFrame, extents
from hani_catalog.render.preferences import Role
from hani_catalog.site.scenario import offer_tables
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import magnitude

_MOST_CLOUD_POINTS_IN_ALL = 12_000
_MOST_TERMS = 50

_Point = tuple[str, list[float]]
"""A deal's code and its utilities."""


def pair_file(members: Sequence[int]) -> str:
    """The name of a pair's or a larger group's plot, by which a link also names them."""
    kind = "pair" if len(members) == 2 else "group"
    return "-".join([kind, *(str(member + 1) for member in members)]) + ".svg"


def pair_plots(analysis: Analysis, cloud: Floats) -> dict[str, bytes]:
    """A file for each group in the chooser, which a script puts in the page and which also opens by itself."""
    if len(analysis.parties) == 2:
        return {}
    groups = analysis.shown_groups
    n_plots = len(groups) + len(_unsolved_pairs(analysis))
    cloud = cloud[:: 1 + len(cloud) * n_plots // _MOST_CLOUD_POINTS_IN_ALL]
    has_builder = not offer_tables.obstacle(analysis)
    files = {}
    for group in groups:
        plot = _group_plot(group, cloud, has_builder, share=1 / len(groups))
        files[pair_file(group.members)] = plot.encode()
    return files | _plots_without_frontiers(analysis, cloud, has_builder)


def space_context(analysis: Analysis, cast: list[Role], cloud: Floats) -> dict[str, Any]:
    """What space.html and deals.html show. `seated` is the group whose plot and deals stand in the page."""
    no_builder = offer_tables.obstacle(analysis)
    leading = most_opposed(analysis.shown_groups)
    seated = leading if analysis.is_pool else analysis
    points = _frontier_points(seated)
    if analysis.is_pool:
        plot = _group_plot(seated, cloud, has_builder=not no_builder, share=1 / len(analysis.shown_groups))
    else:
        plot = space.space_chart(analysis, cloud, data={"deals": _drawn_deals(analysis, points)})
    return {
        "seated": seated,
        "leading": leading,
        "pair_file": pair_file,
        "unsolved_pairs": _unsolved_pairs(analysis),
        "space_plot": Markup(plot),
        "frontier_rows": _frontier_rows(points, _frontier_terms(seated) if no_builder else None),
        "frontier_caption": _frontier_caption(seated),
        "deals_note": _deals_note(seated),
        "deal_code": space.deal_code,
        "solution_names": SOLUTIONS,
        "markers": {name: Markup(space.marker_icon(name)) for name in SOLUTIONS},
        "no_builder": no_builder,
        "builder": None if no_builder else offer_tables.builder_data(analysis, cast),
    }


def _group_plot(group: Analysis, cloud: Floats, has_builder: bool, share: float) -> str:
    """A plot that carries what offer-tables.js and the builder need in order to follow its parties."""
    points = _frontier_points(group)
    view: dict[str, Any] = {
        "name": listing(group.parties),
        "parties": group.members,
        "caption": _frontier_caption(group),
        "note": _deals_note(group),
        "mark": "≈" if "nash" in group.estimated else "",
    }
    if has_builder:
        # The builder's tables give each deal's terms and utilities, so its code is enough.
        view["points"] = [code for code, _ in points]
        view["solutions"] = [space.deal_code(deal.positions) for deal in group.solutions.values()]
        view |= offer_tables.frontier_data(group, share)
    else:
        rows = zip(points, _frontier_terms(group), strict=True)
        view["points"] = [{"utilities": utilities, "terms": terms} for (_, utilities), terms in rows]
        view["solutions"] = [_spelled_out(group, deal) for deal in group.solutions.values()]
    return space.space_chart(group, cloud, data={"deals": _drawn_deals(group, points), "view": _as_json(view)})


def _frontier_rows(points: list[_Point], terms: list[str] | None) -> list[tuple[Markup, list[float]]]:
    """Each deal is a link to the builder or, where there is none, has its `terms` spelled out."""
    rows = []
    for place, (code, utilities) in enumerate(points):
        if terms is None:
            heading = Markup(f'<a href="?deal={code}#utility-space" data-deal="{code}">Deal {place + 1}</a>')
        else:
            heading = Markup('Deal {}<small class="hc-terms">{}</small>').format(place + 1, terms[place])
        rows.append((heading, utilities))
    return rows


def _frontier_terms(group: Analysis) -> list[str]:
    """The terms of each frontier deal that is drawn."""
    info, issues = group.scenario.info, group.scenario.issues
    terms = []
    for positions in group.frontier_positions[space.shown_frontier(group), :_MOST_TERMS].tolist():
        chosen = zip(issues, positions, strict=False)
        clauses = [f"{issue.name}: {info.label(issue, issue.values[position])}" for issue, position in chosen]
        if len(issues) > _MOST_TERMS:
            clauses.append(f"and {len(issues) - _MOST_TERMS:,} more")
        terms.append("; ".join(clauses))
    return terms


def _unsolved_pairs(analysis: Analysis) -> dict[tuple[int, int], str]:
    """The pairs that a page offers without their frontiers, each with its name."""
    if len(analysis.shown_groups[0].members) > 2:
        return {}
    unsolved = offered_pairs(analysis)[len(analysis.shown_pairs) :]
    return {members: listing([analysis.parties[member] for member in members]) for members in unsolved}


def _plots_without_frontiers(analysis: Analysis, cloud: Floats, has_builder: bool) -> dict[str, bytes]:
    unsolved = _unsolved_pairs(analysis)
    if not unsolved:
        return {}
    ranges = extents(analysis)
    files = {}
    for members, name in unsolved.items():
        first, second = members
        note = (
            f"The frontier and the notable deals of {name} were not worked out, because this pool is large. "
            f"To get them, download the scenario and call hani_catalog.analyse(scenario.pair({first}, {second}))."
        )
        view: dict[str, Any] = {"name": name, "parties": members, "note": note}
        view |= {"points": [], "caption": "", "solutions": []}
        if has_builder:
            view |= {"frontier": [], "unsolved": True}
        frame = PairFrame(analysis, sides=members, extents=ranges)
        chart = space.chart_without_frontier(frame, cloud, data={"deals": "", "view": _as_json(view)})
        files[pair_file(members)] = chart.encode()
    return files


def _as_json(view: dict[str, Any]) -> str:
    return json.dumps(view, separators=(",", ":"))


def _spelled_out(group: Analysis, deal: Deal) -> dict[str, Any]:
    scenario = group.scenario
    values = [scenario.info.label(issue, deal.outcome[issue.name]) for issue in scenario.issues]
    return {"values": values, "utilities": deal.utilities}


def _frontier_points(group: Analysis) -> list[_Point]:
    """The frontier deals that are drawn."""
    rows = space.shown_frontier(group)
    codes = map(space.deal_code, group.frontier_positions[rows].tolist())
    return list(zip(codes, group.frontier[rows].tolist(), strict=True))


def _drawn_deals(group: Analysis, points: list[_Point]) -> str:
    """The deals that a click on the plot can choose."""
    codes = [space.deal_code(deal.positions) for deal in group.solutions.values()]
    codes += [code for code, _ in points]
    return " ".join(dict.fromkeys(codes))


def _frontier_caption(group: Analysis) -> str:
    shown = len(space.shown_frontier(group))
    is_estimated = "pareto_size" in group.estimated
    if shown < group.pareto_size:
        points = "points found" if is_estimated else "points"
        return f"{shown} of {magnitude(group.pareto_size)} {points}, evenly spaced"
    return "The best points that were found" if is_estimated else ""


def _deals_note(group: Analysis) -> str:
    is_everyone = len(group.members) == len(group.scenario.parties)
    who = "every party" if is_everyone or len(group.members) > 2 else f"both {listing(group.parties)}"
    if group.has_deal is None:
        return f"None was found, because no deal that was tried is acceptable to {who}."
    if not group.has_deal:
        return f"There are none, because there is no deal that is acceptable to {who}."
    if "nash" in group.estimated:
        return "These are the best deals that were found. Not every outcome could be tried."
    return ""
