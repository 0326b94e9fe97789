"""The files that a teacher takes to class: the sheets, and a key to them. None needs any other file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.model import Publish
from hani_catalog.pipeline.publishing import public_scenario
from hani_catalog.render import commentary
from hani_catalog.render.charts.space import cloud_of, space_chart
from hani_catalog.render.layout import PACKAGE, Options
from hani_catalog.render.preferences import roles
from hani_catalog.render.sheets.cells import written
from hani_catalog.render.sheets.parts import Lookup
from hani_catalog.render.sheets.sheet import Sheet, role_sheets, sheets
from hani_catalog.render.templating import render

KEY = "key.html"

_MOST_PARTIES_IN_PAIRS = 3


@dataclass(frozen=True)
class SideBySide:
    """Every party's points for one issue."""

    title: str
    rows: list[tuple[str, list[float]]]


def class_files(analysis: Analysis, options: Options) -> dict[str, bytes]:
    """A sheet for each role and the teacher's key, by file name, whatever the scenario's `publish` says."""
    # A study's private keys are kept from its participants, so they stay off their sheets too.
    scenario = public_scenario(analysis.scenario, Publish.EVERYTHING)
    cast = roles(analysis.scenario)
    styles = Markup((PACKAGE / "assets" / "sheet.css").read_text(encoding="utf-8"))
    found = tradeoffs(analysis)
    numbers = list(sheets(analysis))
    key = render(
        "key.html",
        scenario.id,
        options,
        scenario=scenario,
        info=scenario.info,
        styles=styles,
        analysis=analysis,
        roles=cast,
        sheets=numbers,
        tradeoffs=found,
        character=list(commentary.describe(analysis, found)),
        plots=_plots(analysis),
        solution_names=SOLUTIONS,
        side_by_side=list(_side_by_side(numbers)),
        written=written,
    )
    return {**role_sheets(analysis, scenario, cast, options, styles=styles), KEY: key.encode()}


def _plots(analysis: Analysis) -> list[tuple[Analysis, Markup]]:
    """All the parties together, and each pair if there are few."""
    groups = [analysis]
    if 2 < len(analysis.parties) <= _MOST_PARTIES_IN_PAIRS:
        groups += analysis.pairs
    cloud = cloud_of(analysis)
    return [(group, Markup(space_chart(group, cloud))) for group in groups]


def _side_by_side(numbers: Sequence[Sheet]) -> Iterator[SideBySide]:
    """Nothing unless every sheet is one plain list for each issue."""
    by_party = [[part for part in sheet.tally.parts if isinstance(part, Lookup)] for sheet in numbers]
    for sheet, lookups in zip(numbers, by_party, strict=True):
        if sheet.untabled or sheet.is_partial or len(lookups) < len(sheet.tally.parts):
            return
    for lookups_of_issue in zip(*by_party, strict=True):
        first = lookups_of_issue[0]
        rows = []
        for row, (label, _) in enumerate(first.rows):
            rows.append((label, [lookup.rows[row][1] for lookup in lookups_of_issue]))
        yield SideBySide(first.title, rows)
