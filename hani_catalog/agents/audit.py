"""Checking a saved run before it is published. Its deals can be checked; who played is the submitter's word."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.agents.arena import obstacles
from hani_catalog.agents.contestants import BUILT_IN, find_agents
from hani_catalog.agents.tournament import groups_of, scored
from hani_catalog.diagnostics.problems import Location
from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults
from hani_catalog.results.saved_rows import Changed, Originals, RowReader
from hani_catalog.results.saved_run import (
    HOW_TO_FINISH,
    PLAN_FILE,
    ROWS_FILE,
    Ending,
    Key,
    Plan,
    Row,
    read_plan,
    read_rows,
)
from hani_catalog.results.scoring import Score
from hani_catalog.support.names import quote
from hani_catalog.support.numbers import counted


@dataclass(frozen=True)
class CheckedRun:
    """A saved run that is complete, and whose every row follows from its offers."""

    plan: Plan
    scenarios: dict[str, Scenario]
    """By their ids in the run."""
    scores: list[Score]
    """Worked out afresh, in the plan's order."""


def check_run(folder: Path, scenarios: Iterable[Scenario], offers: bool = False) -> CheckedRun:
    """Hold a saved run against its terms and today's scenarios. The scores keep their offers only if asked to.

    Raises:
        ResultsError: It is damaged or incomplete, a scenario has changed or gone, or a row contradicts its offers.
    """
    plan = read_plan(folder)
    played = _scenarios_of(plan, scenarios, Location(str(folder / PLAN_FILE)))
    rows = _rows_of(folder, plan, played, offers)
    return CheckedRun(plan, played, scored(plan, played, rows))


def _scenarios_of(plan: Plan, scenarios: Iterable[Scenario], where: Location) -> dict[str, Scenario]:
    faults = Faults()
    originals = Originals(scenarios)
    found: dict[str, Scenario] = {}
    taken = set()
    for saved in plan.scenarios:
        try:
            scenario = originals.find(saved)
        except Changed as error:
            faults.add(where, f"{error} Play the run again.")
            continue
        if scenario is None:
            faults.add(where, f"The run's scenario {quote(saved.id)} is not in the catalogue. Add it, or play others.")
            continue
        if scenario.id in taken:
            faults.add(where, f"The run has {scenario.id} twice. Play it once.")
        if set(map(frozenset, saved.groups)) != set(map(frozenset, groups_of(scenario))):
            faults.add(where, f"The parties who meet in {scenario.id} are not those of the run. Play the run again.")
        if saved.skipped and not obstacles(scenario, find_agents(BUILT_IN)):
            faults.add(where, f"The run skips {scenario.id} for some agents, but any agent can play it.")
        found[saved.id] = scenario
        taken.add(scenario.id)
    faults.finish()
    return found


def _rows_of(folder: Path, plan: Plan, scenarios: dict[str, Scenario], offers: bool) -> dict[Key, Ending]:
    faults = Faults()
    path = str(folder / ROWS_FILE)
    readers = {}
    lineups = {}
    for saved in plan.scenarios:
        readers[saved.id] = RowReader(saved, scenarios[saved.id], plan.terms)
        lineups[saved.id] = set(plan.lineups(saved, scenarios[saved.id].seating.size))

    rows: dict[Key, Ending] = {}
    for number, row in read_rows(folder, Row):
        where = Location(path, number)
        if row.agents not in lineups.get(row.scenario, ()) or row.repeat >= plan.repeats:
            faults.add(where, f"This negotiation is not among those that {PLAN_FILE} lists. Delete the line.")
        elif row.key in rows:
            faults.add(where, "This negotiation has an earlier line. Delete one of them.")
        else:
            try:
                readers[row.scenario].result(row)
            except ValueError as error:
                faults.add(where, f"{error} Delete the line, and resume the run to play it again.")
            rows[row.key] = row if offers else row.without_turns()
    faults.finish()

    planned = plan.size()
    if not planned:
        faults.add(Location(path), "The run has no negotiations.")
    elif len(rows) < planned:
        have = f"{len(rows):,} of its {counted(planned, 'negotiation')}"
        faults.add(Location(path), f"The run is incomplete: it has {have}. {HOW_TO_FINISH}")
    faults.finish()
    return rows
