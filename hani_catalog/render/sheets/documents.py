"""Role sheets as HTML and as Markdown, and the teacher's key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from markupsafe import Markup, escape

from hani_catalog.analysis import Analysis, analyse
from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.model import Publish, Scenario
from hani_catalog.pipeline.publishing import public_scenario
from hani_catalog.render import commentary
from hani_catalog.render.charts.space import cloud_of, space_chart
from hani_catalog.render.language import Language, language_for
from hani_catalog.render.layout import PACKAGE, Options
from hani_catalog.render.preferences import Role, roles
from hani_catalog.render.sheets.parts import Lookup
from hani_catalog.render.sheets.sheet import ScoreCardLine, Sheet, sheets
from hani_catalog.render.templating import render
from hani_catalog.support.numbers import in_full

KEY = "key.html"

_MOST_PARTIES_IN_PAIRS = 3
_MOST_MEETINGS = 21
"""A pool's key covers this many of the groups that can meet: every pair of seven profiles."""
_BLANK_LINES = re.compile(r"\n{3,}")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_TAG_OR_PICTURE = re.compile(r"(?<!\\)\\*+(<(?=[A-Za-z/!?])|(?<=!)\[)")
"""The start of either, with any backslashes before it, which could cancel the one that is put there."""


def role_sheets(
    analysis: Analysis, scenario: Scenario, cast: Sequence[Role], options: Options, styles: str = ""
) -> dict[str, bytes]:
    """Each role's sheet as HTML, by file name.

    `scenario` is the analysed one, with only the words that may be shown. Without `styles`, a sheet links to the
    site's stylesheet.
    """
    language = language_for(scenario.info.language, options.templates)
    files = {}
    for role, sheet in zip(cast, sheets(analysis, language), strict=True):
        files[role.sheet] = _html(scenario, role, sheet, options, styles).encode()
    return files


def class_files(analysis: Analysis, options: Options) -> dict[str, bytes]:
    """A sheet for each role and the teacher's key, by file name. None needs any other file."""
    scenario = _for_players(analysis)
    cast = roles(scenario)
    return role_sheets(analysis, scenario, cast, options, _styles()) | {KEY: _key(analysis, cast, options).encode()}


def markdown_files(analysis: Analysis, options: Options) -> dict[str, bytes]:
    """Each role's sheet as Markdown, by file name."""
    scenario = _for_players(analysis)
    files = {}
    for number, sheet in enumerate(sheets(analysis, language_for(scenario.info.language, options.templates)), 1):
        files[f"role-{number}.md"] = _markdown(scenario, sheet, options).encode()
    return files


def _for_players(analysis: Analysis) -> Scenario:
    """The scenario whatever its `publish` says, but without the private keys that a study keeps from its players."""
    return public_scenario(analysis.scenario, Publish.EVERYTHING)


@cache
def _styles() -> Markup:
    return Markup((PACKAGE / "assets" / "sheet.css").read_text(encoding="utf-8"))


def _html(scenario: Scenario, role: Role, sheet: Sheet, options: Options, styles: str) -> str:
    page = render(
        "sheet.html",
        scenario.id,
        options,
        sheet.language,
        scenario=scenario,
        info=scenario.info,
        role=role,
        sheet=sheet,
        styles=styles,
        places=_places,
        cell=partial(_cell, sheet.language),
        lookup_section=partial(_lookup_section, scenario, sheet),
        card_rows=partial(_card_rows, sheet.language),
    )
    return str(page)


def _places(column: Iterable[float | None]) -> int:
    """The most decimals that any of these numbers has."""
    return max(map(_decimals, column), default=0)


@lru_cache(maxsize=8192)
def _decimals(points: float | None) -> int:
    return 0 if points is None else len(in_full(points).partition(".")[2])


def _lookup_section(scenario: Scenario, sheet: Sheet, part: Lookup) -> Markup:
    """One issue's table. These and the score card's lines are most of a sheet, and a template is slow at them."""
    pieces = [f'<section class="lookup{" wide" if part.is_wide else ""}"><h3>{escape(part.title)}</h3>']
    if description := scenario.info.describe(scenario.issues[part.issues[0]], sheet.party.name):
        pieces.append(f'<p dir="auto">{escape(description)}</p>')
    if part.is_partial:
        note = sheet.language.gettext("There are too many values to print. Judge the others from their neighbours.")
        pieces.append(f"<p>{escape(note)}</p>")
    pieces.append('<table class="long"><tbody>' if part.is_wide else "<table><tbody>")
    places = _places([points for _, points in part.rows])
    for label, points in part.rows:
        pieces += [_row_start(label), _cell(sheet.language, points, places), "</tr>"]
    return Markup("".join([*pieces, "</tbody></table></section>"]))


def _card_rows(language: Language, lines: Sequence[ScoreCardLine], places: int) -> Markup:
    """The example's lines, each with a blank wherever the student has something to write."""
    pieces = []
    for line in lines:
        pieces += [_row_start(line.title), f"<td>{escape(line.value or '')}</td>", _cell(language, line.points, places)]
        for filled in (line.value, line.points):
            pieces.append("<td></td>" if filled is None else '<td class="blank"></td>')
        pieces.append("</tr>")
    return Markup("".join(pieces))


@lru_cache(maxsize=8192)
def _row_start(label: str) -> str:
    return f'<tr><th scope="row">{escape(label)}</th>'


@lru_cache(maxsize=8192)
def _cell(language: Language, points: float | None, places: int) -> Markup:
    """A table's cell, padded on the right so that the decimal points of its column line up."""
    if points is None:
        return Markup("<td></td>")
    missing: float = places - _decimals(points)
    if missing <= 0:
        return Markup(f'<td class="n">{language.in_full(points)}</td>')
    if missing == places:
        missing += 0.5  # For the decimal point.
    return Markup(f'<td class="n" style="--pad:{missing}">{language.in_full(points)}</td>')


def _markdown(scenario: Scenario, sheet: Sheet, options: Options) -> str:
    context = {"scenario": scenario, "info": scenario.info, "sheet": sheet, "line": _one_line, "row": _table_row}
    text = str(render("sheet.md", scenario.id, options, sheet.language, **context))
    # As on the printed sheet, contributed HTML stays text and no picture is loaded.
    text = _TAG_OR_PICTURE.sub(r"\\\1", text)
    text = _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))  # This file gets printed in terminals.
    return _BLANK_LINES.sub("\n\n", text).strip() + "\n"


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(_one_line(cell).replace("|", r"\|") for cell in cells) + " |"


@dataclass(frozen=True)
class SideBySide:
    """Every party's points for one issue."""

    title: str
    rows: list[tuple[str, list[float]]]


def _key(analysis: Analysis, cast: Sequence[Role], options: Options) -> str:
    """The key is for the teacher, and is in English like the scenario's page."""
    scenario = _for_players(analysis)
    numbers = sheets(analysis)
    groups = islice(scenario.seating.groups(), _MOST_MEETINGS)
    return render(
        "key.html",
        scenario.id,
        options,
        scenario=scenario,
        info=scenario.info,
        styles=_styles(),
        analysis=analysis,
        roles=cast,
        sheets=numbers,
        meetings=[_meeting(analysis, members, numbers) for members in groups],
        who_meets=commentary.who_meets(scenario),
        explanations=commentary.EXPLANATIONS,
        solution_names=SOLUTIONS,
        side_by_side=list(_side_by_side(numbers)),
    )


def _meeting(whole: Analysis, members: Sequence[int], numbers: Sequence[Sheet]) -> dict[str, Any]:
    """What the key says about one group of parties who really meet."""
    analysis = analyse(whole.method.as_read.group(members)) if whole.scenario.seating.is_pool else whole
    found = tradeoffs(analysis)
    plotted = [analysis]
    if 2 < len(members) <= _MOST_PARTIES_IN_PAIRS:
        plotted += analysis.pairs
    cloud = cloud_of(analysis)
    return {
        "analysis": analysis,
        "roles": roles(analysis.scenario),
        "sheets": [numbers[member] for member in members],
        "tradeoffs": found,
        "character": list(commentary.describe(analysis, found)),
        "plots": [(group, Markup(space_chart(group, cloud))) for group in plotted],
    }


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
