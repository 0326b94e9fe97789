"""One role's brief and points as plain data, for a student's link. It holds nothing of another role."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.classroom.agenda import Agenda
from hani_catalog.classroom.errors import ClassError
from hani_catalog.model import Floats, Moment, Party, Publish, Scenario
from hani_catalog.model.discount import Discount, combined_effect
from hani_catalog.pipeline.publishing import public_scenario
from hani_catalog.render.language import Language
from hani_catalog.render.sheets.sheet import Sheet, sheets
from hani_catalog.support.markdown import parser

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_LISTED = 1_000_000
"""Outcomes of a scenario that is not additive. All are valued, to find its tables."""

_SPARE_DIGITS = 2
"""Points are carried to more decimals than are shown, so that rounding them does not move a total."""

Node = str | list[Any]
"""Text, or an element as its tag and then its children. A link holds no HTML, so the page need parse none."""


def briefings(analysis: Analysis, agenda: Agenda, language: Language) -> dict[str, dict[str, Any]]:
    """What role.js shows to each role, by the role's name."""
    # A study's private keys are kept from its participants.
    scenario = public_scenario(analysis.scenario, Publish.EVERYTHING)
    by_role = {}
    for position, sheet in enumerate(sheets(analysis, language)):
        party = scenario.parties[position]
        by_role[party.name] = {
            **_words(scenario, party, sheet, language),
            **_numbers(scenario, position, sheet),
            "delay": _delay(party, agenda),
            "leavesOutDelay": sheet.delay is not None and agenda.clock is None,
        }
    return by_role


def _words(scenario: Scenario, party: Party, sheet: Sheet, language: Language) -> dict[str, Any]:
    info = scenario.info
    issues = []
    for issue in scenario.issues:
        options = [language.label(info, issue, value) for value in issue.values]
        issues.append({"name": issue.name, "about": info.describe(issue, party.name), "options": options})
    aim = [*sheet.aim, *(sheet.delay.sentences if sheet.delay else ())]
    return {
        "title": scenario.title,
        "role": party.name,
        "story": _nodes(info.long_description or info.short_description),
        "brief": _nodes(info.role_descriptions.get(party.name, "")),
        "hints": list(info.hints.get(party.name, {}).items()),
        "aim": language.paragraph(aim),
        "issues": issues,
        "isVote": info.quorum is not None,
    }


def _nodes(markdown: str) -> list[Node]:
    tokens: list[Token] = []
    for block in parser().parse(markdown):
        tokens += block.children if block.children is not None else [block]

    open_elements: list[list[Any]] = [[]]
    for token in tokens:
        if token.hidden:  # The paragraphs of a tight list.
            continue
        if token.nesting == 1:
            element = [token.tag]
            open_elements[-1].append(element)
            open_elements.append(element)
            if token.type == "link_open":
                element.append(str(token.attrs["href"]))
        elif token.nesting == -1:
            open_elements.pop()
        elif token.type == "softbreak":
            open_elements[-1].append("\n")
        elif token.type in ("text", "image"):
            open_elements[-1].append(token.content)
        else:
            open_elements[-1].append([token.tag, token.content])
    return open_elements[0]


def _numbers(scenario: Scenario, position: int, sheet: Sheet) -> dict[str, Any]:
    """A deal's total is `start`, plus its entry in each of the `tables`, up to `cap`."""
    party = scenario.parties[position]
    digits = sheet.digits + _SPARE_DIGITS
    parts = scenario.parts[position]
    if parts:
        start = parts.bias
        tables: dict[tuple[int, ...], Floats] = {(issue,): points for issue, points in enumerate(parts.contributions)}
    else:
        digits += 1  # There are more tables to add.
        start, tables = _interactions(scenario, party, digits)
    return {
        "isAdditive": parts is not None,
        "start": _short([start], digits)[0],
        "tables": [[issues, _short(points, digits)] for issues, points in tables.items()],
        "cap": party.cap if math.isfinite(party.cap) else None,
        "reserved": sheet.reserved,
        "digits": sheet.digits,
        "possible": scenario.subset,
    }


def _interactions(scenario: Scenario, party: Party, digits: int) -> tuple[float, dict[tuple[int, ...], Floats]]:
    """Any utility as a sum of tables, each over only the issues that act together.

    This is the Möbius transform, anchored at each issue's first option: an entry is what its options add jointly,
    beyond what they add in smaller sets.
    """
    shape = [len(issue.values) for issue in scenario.issues]
    if math.prod(shape) > MOST_LISTED:
        raise ClassError(
            f"The points of {party.name} do not add up issue by issue, and a link can carry such points only for up to "
            f"{MOST_LISTED:,} outcomes. Use the printed sheets."
        )
    outcomes = np.indices(shape).reshape(len(shape), -1).T
    effects = party.utility.evaluator(scenario.issues)(outcomes).reshape(shape).copy()
    for axis in range(len(shape)):
        along = np.moveaxis(effects, axis, 0)
        along[1:] -= along[0]

    entries = defaultdict(list)
    for outcome in np.argwhere(np.abs(effects) >= 0.5 / 10**digits).tolist():
        issues = tuple(issue for issue, option in enumerate(outcome) if option)
        entries[issues].append(outcome)
    entries.pop((), None)

    tables = {}
    for issues, nonzero in entries.items():
        tables[issues] = np.zeros([shape[issue] for issue in issues])
        for outcome in nonzero:
            tables[issues][tuple(outcome[issue] for issue in issues)] = effects[tuple(outcome)]
    return float(effects.flat[0]), tables


def _delay(party: Party, agenda: Agenda) -> dict[str, Any] | None:
    """Every role gives the time if any role's points depend on it, since partners' codes must agree."""
    if agenda.clock is None:
        return None
    moments = [Moment(**{agenda.clock: elapsed}) for elapsed in agenda.times]
    return {
        "clock": agenda.clock,
        "times": agenda.times,
        "deal": _effects(party.discounts, moments),
        "noDeal": _effects(party.discounts_on_reserved, moments),
    }


def _effects(discounts: Sequence[Discount], moments: list[Moment]) -> list[list[float]]:
    """For each moment, what a total is multiplied by and what is then added."""
    effects = (combined_effect(discounts, moment) for moment in moments)
    return [[float(f"{effect.times:.7g}"), float(f"{effect.plus:.7g}")] for effect in effects]


def _short(points: Floats | list[float], digits: int) -> list[float]:
    """Rounded numbers that JSON writes without a needless `.0`."""
    rounded = np.round(points, digits).ravel().tolist()
    return [int(number) if number.is_integer() else number for number in rounded]
