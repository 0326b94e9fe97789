"""The utility space, the frontier and the notable deals: for all the parties, and for each pair of them.

The page holds these for all the parties. A pair has one file, its plot, which also carries what the tables and the
offer builder need in order to follow it. In a costly pool the later pairs have plots without frontiers.
"""

import json
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from hani_catalog.analysis import Analysis, Deal
from hani_catalog.analysis.pairs import offered_pairs
from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.model import Floats
from hani_catalog.render.charts import space
from hani_catalog.render.charts.frame import PairFrame, extents
from hani_catalog.render.preferences import Role
from hani_catalog.site.scenario import offer_tables
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import figure, magnitude

_MOST_CLOUD_POINTS_IN_ALL = 12_000

_Point = tuple[str, list[float]]
"""A deal's code and its utilities."""


def most_opposed_pair(analysis: Analysis) -> Analysis:
    """The pair that stands for a pool, where neighbours are often on the same side and make a dull plot."""
    return max(analysis.shown_pairs, key=lambda pair: round(pair.opposition or 0.0, 9))


def pair_file(members: Sequence[int]) -> str:
    """The name of a pair's plot, by which a link also names the pair."""
    first, second = members
    return f"pair-{first + 1}-{second + 1}.svg"


def pair_plots(analysis: Analysis, cloud: Floats) -> dict[str, bytes]:
    """A file for each pair, which a script puts in the page and which also opens by itself."""
    if len(analysis.parties) == 2:
        return {}
    pairs = analysis.shown_pairs
    n_plots = len(offered_pairs(analysis))
    cloud = cloud[:: 1 + len(cloud) * n_plots // _MOST_CLOUD_POINTS_IN_ALL]
    has_builder = not offer_tables.obstacle(analysis)
    files = {}
    for pair in pairs:
        points = _frontier_points(pair)
        view = _view(pair, points)
        if has_builder:
            view |= offer_tables.frontier_data(pair, share=1 / len(pairs))
        data = {"deals": _drawn_deals(pair, points), "view": _as_json(view)}
        files[pair_file(pair.members)] = space.space_chart(pair, cloud, data=data).encode()
    return files | _plots_without_frontiers(analysis, cloud, has_builder)


def space_context(analysis: Analysis, cast: list[Role], cloud: Floats) -> dict[str, Any]:
    """What space.html and deals.html show."""
    no_builder = offer_tables.obstacle(analysis)
    points = _frontier_points(analysis)
    frontier_rows = []
    for number, (code, utilities) in enumerate(points, 1):
        link = Markup(f'<a href="?deal={code}#utility-space" data-deal="{code}">Deal {number}</a>')
        frontier_rows.append((f"Deal {number}" if no_builder else link, utilities))
    return {
        "pair": most_opposed_pair(analysis),
        "pair_file": pair_file,
        "unsolved_pairs": _unsolved_pairs(analysis),
        "space_plot": Markup(space.space_chart(analysis, cloud, data={"deals": _drawn_deals(analysis, points)})),
        "cloud_size": len(cloud),
        "frontier_rows": frontier_rows,
        "frontier_caption": _frontier_caption(analysis),
        "deals_note": _deals_note(analysis),
        "deal_code": space.deal_code,
        "solution_names": SOLUTIONS,
        "markers": {name: Markup(space.marker_icon(name)) for name in SOLUTIONS},
        "no_builder": no_builder,
        "builder": None if no_builder else offer_tables.builder_data(analysis, cast),
    }


def _unsolved_pairs(analysis: Analysis) -> dict[tuple[int, int], str]:
    """The pairs that a page offers without their frontiers, each with its name."""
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
        view |= {"points": [], "caption": "", "solutions": {}}
        if has_builder:
            view |= {"frontier": [], "unsolved": True}
        frame = PairFrame(analysis, sides=members, extents=ranges)
        chart = space.chart_without_frontier(frame, cloud, data={"deals": "", "view": _as_json(view)})
        files[pair_file(members)] = chart.encode()
    return files


def _as_json(view: dict[str, Any]) -> str:
    return json.dumps(view, separators=(",", ":"))


def _view(pair: Analysis, points: list[_Point]) -> dict[str, Any]:
    """What offer-tables.js writes into the tables."""
    return {
        "name": listing(pair.parties),
        "parties": pair.members,
        "points": points,
        "caption": _frontier_caption(pair),
        "solutions": {name: _solution(pair, name, deal) for name, deal in pair.solutions.items()},
        "note": _deals_note(pair),
    }


def _solution(pair: Analysis, name: str, deal: Deal) -> dict[str, Any]:
    scenario = pair.scenario
    mark = "≈" if name in pair.estimated else ""
    return {
        "deal": space.deal_code(deal.positions),
        "values": [scenario.info.label(issue, deal.outcome[issue.name]) for issue in scenario.issues],
        "utilities": [mark + figure(utility) for utility in deal.utilities],
    }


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
    who = "every party" if is_everyone else f"both {listing(group.parties)}"
    if group.has_deal is None:
        return f"None was found, because no deal that was tried is acceptable to {who}."
    if not group.has_deal:
        return f"There are none, because no deal is acceptable to {who}."
    if "nash" in group.estimated:
        return "These are the best deals that were found. Not every outcome could be tried."
    return ""
