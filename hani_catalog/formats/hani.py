"""What HANI 0.3.2 can play and how it shows it, which `install` and a scenario's page both need."""

import math
import re
from collections.abc import Iterator
from enum import StrEnum

from hani_catalog.formats.negmas_yaml.functions import unloadable_key
from hani_catalog.model import Additive, Issue, Party, Scenario, Table
from hani_catalog.support.names import fold, quote

TAG_START = re.compile(r"<(?=[A-Za-z/!?])")
"""HANI puts a scenario's words into its pages unescaped, so a browser would act on what follows this."""
LONGEST_MENU = 10_000
"""The most values that we write out for an issue. HANI prints them all beside the issue's name."""
_LONGEST_RANGE_MENU = 30
_MOST_OUTCOMES = 1_000_000
"""HANI lists them all as a negotiation starts and again as it ends, and answers nobody meanwhile."""


class Series(StrEnum):
    """The only folders of numbered scenarios that HANI loads from, in the order in which it takes them."""

    TRADE = "Trade"
    ISLAND = "Island"
    GROCERY = "Grocery"


def ignores_step(issue: Issue) -> bool:
    """Whether HANI would ask for any whole number between the ends of a range that skips some."""
    values = issue.values
    return isinstance(values, range) and values.step != 1 and len(values) > _LONGEST_RANGE_MENU


def obstacle(scenario: Scenario) -> str | None:
    """One sentence on why HANI cannot play a scenario, or None if it can."""
    return next(_obstacles(scenario), None)


def best_series(scenario: Scenario) -> str:
    """The series whose own wording suits the scenario, or else the one that HANI opens with."""
    return (suitable_display(scenario) or Series.TRADE).value


def suitable_display(scenario: Scenario) -> Series | None:
    """The built-in wording of offers that the scenario asks for, if it is true of its issues.

    HANI picks the wording by the outcome space's name, whatever the series, and for any other name lists each
    issue with its value. Grocery's wording suits nothing: it shows four minus each count in the agent's offers.
    """
    name, issues = scenario.space_name or scenario.name, scenario.issues
    if name == Series.TRADE and [fold(issue.name) for issue in issues] == ["quantity", "price"]:
        return Series.TRADE if all(issue.is_numeric for issue in issues) else None
    if name == Series.ISLAND and all(len(i.values) == 2 and set(i.values) == {"agent", "human"} for i in issues):
        return Series.ISLAND if _is_called_human(human_party(scenario)) else None
    return None


def human_party(scenario: Scenario) -> Party:
    """The party in `human_role`, or else the one called human, or else the second, as in HANI."""
    for party in scenario.parties:
        if party.name == scenario.info.human_role:
            return party
    for party in scenario.parties:
        if _is_called_human(party):
            return party
    return scenario.parties[1]


def _is_called_human(party: Party) -> bool:
    return "human" in (fold(party.name), fold(party.stem))


def _obstacles(scenario: Scenario) -> Iterator[str]:
    if len(scenario.parties) != 2:
        yield f"HANI plays exactly two parties, and this scenario has {len(scenario.parties)}."
    if scenario.subset is not None:
        yield "HANI lets a person offer any combination of values, and this scenario allows only some."
    for issue in filter(ignores_step, scenario.issues):
        if len(issue.values) > LONGEST_MENU:
            yield f"HANI would ignore the step of {quote(issue.name)}, which has too many values for a menu."
    for party in scenario.parties:
        yield from _party_obstacles(party)
    for issue in scenario.issues:
        if issue.kind == "continuous":
            yield f"HANI fails before it saves the result, because {quote(issue.name)} is continuous."
    if scenario.n_outcomes > _MOST_OUTCOMES:
        yield f"HANI lists every outcome, which takes too long with more than {_MOST_OUTCOMES:,}."
    words = [party.name for party in scenario.parties] + [issue.name for issue in scenario.issues]
    words += [str(value) for issue in scenario.issues if not issue.is_numeric for value in issue.values]
    for word in filter(TAG_START.search, words):
        yield f"HANI would take {quote(word)} for HTML."


def _party_obstacles(party: Party) -> Iterator[str]:
    needs = "HANI's preferences panel needs a plain additive utility function"
    if party.discounts:
        yield f"{needs}, and that of {quote(party.name)} is wrapped in a discount."
    if not isinstance(party.utility, Additive):
        yield f"{needs}, and that of {quote(party.name)} is of another kind."
    elif math.isfinite(party.cap):
        yield f"{needs}, and that of {quote(party.name)} is capped at {party.cap:g}."
    else:
        tables = (function for function in party.utility.functions if isinstance(function, Table))
        for value in (value for table in tables for value in table.scores if unloadable_key(value)):
            yield f"HANI cannot load a table of scores with the value {quote(value)}."
