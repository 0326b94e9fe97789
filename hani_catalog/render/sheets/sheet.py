"""One role's sheet: its tables, what to aim for, and a worked example."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.model import Party, Scenario
from hani_catalog.render.commentary import vote_rule
from hani_catalog.render.layout import Options
from hani_catalog.render.preferences import Role
from hani_catalog.render.sheets.cells import cell, places, point_rows, written
from hani_catalog.render.sheets.delay import Delay, delay
from hani_catalog.render.sheets.parts import Part, Tally
from hani_catalog.render.sheets.printing import MOST_LISTED, Layout, Printer, WouldRound
from hani_catalog.render.sheets.tally import tally
from hani_catalog.render.templating import render


@dataclass(frozen=True)
class ScoreCardLine:
    """A line of the score card."""

    title: str
    value: str | None
    """What the example agrees on, if the line is for an issue."""
    points: float | None
    """None for an issue whose points are on another line."""


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """All the numbers that one party may see."""

    tally: Tally
    digits: int
    is_rounded: bool
    has_slopes: bool
    is_partial: bool
    """Whether some table leaves values out."""
    untabled: list[int]
    """The issues whose values no table lists."""
    worst: float
    best: float
    range_is_estimated: bool
    reserved: float | None
    delay: Delay | None
    lines: list[ScoreCardLine]
    example_total: float
    possible_deals: list[tuple[list[str], float]]
    """Each deal's values and total, where only listed deals exist and there is room for them."""

    def show(self, points: float) -> str:
        """A number to as many decimals as the tables have."""
        return written(round(points, self.digits))


def role_sheets(
    analysis: Analysis, scenario: Scenario, cast: Sequence[Role], options: Options, styles: str = ""
) -> dict[str, bytes]:
    """Each role's sheet as HTML, by file name.

    `scenario` is the analysed one, with only the words that may be shown. Without `styles`, a sheet links to the
    site's stylesheet.
    """
    context = {
        "scenario": scenario,
        "info": scenario.info,
        "styles": styles,
        "vote_rule": vote_rule(scenario),
        "written": written,
        "cell": cell,
        "places": places,
        "point_rows": point_rows,
    }
    files = {}
    for role, sheet in zip(cast, sheets(analysis), strict=True):
        html = render("sheet.html", scenario.id, options, **context, role=role, sheet=sheet)
        files[role.sheet] = html.encode()
    return files


def sheets(analysis: Analysis) -> Iterator[Sheet]:
    """The numbers for each party's sheet."""
    layout = Layout(analysis.scenario)
    for position, party in enumerate(analysis.scenario.parties):
        enough = _digits(analysis, position)
        with np.errstate(all="ignore"):
            try:
                # One more decimal is worth printing only if it makes every number exact.
                digits = enough + 1
                printer = Printer(layout, may_round=False)
                tables = tally(party.utility, printer, digits)
            except WouldRound:
                digits = enough
                printer = Printer(layout)
                tables = tally(party.utility, printer, digits)
        tabled = {issue for part in tables.parts for issue in part.issues}
        worst, best = analysis.ranges[position]
        yield Sheet(
            tally=tables,
            digits=digits,
            is_rounded=printer.has_rounded,
            has_slopes=printer.has_made_slopes,
            is_partial=printer.has_left_out,
            untabled=[issue for issue in range(len(printer.issues)) if issue not in tabled],
            worst=worst,
            best=best,
            range_is_estimated="ranges" in analysis.estimated,
            reserved=None if party.reserved == -math.inf else party.reserved,
            delay=delay(party),
            lines=_lines(layout, tables),
            example_total=round(min(tables.example, party.cap), digits),
            possible_deals=_possible_deals(layout, party),
        )


def _digits(analysis: Analysis, position: int) -> int:
    """Decimals that show about a thousandth of what the party can gain."""
    scale = analysis.scale
    stake = scale.span[position]
    if scale.can_gain[position]:
        # A huge penalty must not round the rest away.
        stake = min(stake, 2 * (scale.best[position] - scale.fallback[position]))
    digits = 3 - round(math.log10(stake))
    return min(max(digits, 2), 100)


def _lines(layout: Layout, tables: Tally) -> list[ScoreCardLine]:
    own_table: dict[int, Part] = {part.issues[0]: part for part in tables.parts if len(part.issues) == 1}
    lines = []
    for position, issue in enumerate(layout.scenario.issues):
        points = own_table[position].example if position in own_table else None
        lines.append(ScoreCardLine(issue.name, layout.label(position, layout.example[position]), points))
    lines += [ScoreCardLine(part.title, None, part.example) for part in tables.parts if len(part.issues) != 1]
    return lines


def _possible_deals(layout: Layout, party: Party) -> list[tuple[list[str], float]]:
    scenario = layout.scenario
    if scenario.subset is None or len(scenario.subset) > MOST_LISTED:
        return []
    totals = party.evaluator(scenario.issues)(np.array(scenario.subset, dtype=np.intp))
    deals = []
    for positions, total in zip(scenario.subset, totals.tolist(), strict=True):
        labels = [layout.label(issue, value) for issue, value in enumerate(positions)]
        deals.append((labels, total))
    return sorted(deals, key=lambda deal: -deal[1])
