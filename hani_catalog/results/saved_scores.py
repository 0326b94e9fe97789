"""Reading saved runs against the scenarios that were given: as results to score, or in bulk for a ranking."""

from array import array
from collections.abc import Iterator
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np

from hani_catalog.analysis.outcomes import scorer
from hani_catalog.diagnostics.problems import Location
from hani_catalog.model import Issue, Scenario, Value
from hani_catalog.results.faults import Faults, ResultsError
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.ledger import Ledger
from hani_catalog.results.result import Matched, Result
from hani_catalog.results.saved_rows import Changed, Originals, RowReader
from hani_catalog.results.saved_run import HOW_TO_FINISH, PLAN_FILE, ROWS_FILE, Ending, Plan, Row, read_plan, read_rows
from hani_catalog.results.scoring import final_advantages
from hani_catalog.support.names import quote

_TWICE = "This negotiation is in the run twice. Delete one of its lines."


class _Run:
    """One saved run, and the scenario of each of its rows."""

    def __init__(self, folder: Path, originals: Originals, finder: ScenarioFinder, faults: Faults) -> None:
        self.folder = folder
        self.plan: Plan = read_plan(folder)
        self.originals = originals
        self.finder = finder
        self.faults = faults
        self.saved = {scenario.id: scenario for scenario in self.plan.scenarios}
        self.agent_places = {agent.name: place for place, agent in enumerate(self.plan.agents)}
        self._readers: dict[str, RowReader | None] = {}

    def reader(self, row: Ending) -> RowReader | None:
        """None if the row's scenario has changed or is missing. Raises ValueError if the run never had it."""
        if row.scenario not in self.saved:
            raise ValueError(f"The run has no scenario {quote(row.scenario)}.")
        if row.scenario not in self._readers:
            self._readers[row.scenario] = self._find(row.scenario)
        reader = self._readers[row.scenario]
        if reader is None and self.faults.skip_unmatched:
            self.faults.skipped += 1
        return reader

    def _find(self, id: str) -> RowReader | None:
        saved = self.saved[id]
        try:
            if scenario := self.originals.find(saved):
                return RowReader(saved, scenario, self.plan.terms)
            message = f"The run played {quote(id)}, which is not among the scenarios given."
        except Changed as error:
            message = f"{error} Give it as it was."
        if not self.faults.skip_unmatched:
            self.faults.add_unmatched(Location(str(self.folder / PLAN_FILE)), self.finder.unmatched(message))
        return None

    def check_agents(self, row: Ending) -> None:
        """Raises ValueError if the row has an agent that the run never had."""
        for name in row.agents:
            if name not in self.agent_places:
                raise ValueError(f"The run has no agent {quote(name)}. Keep each run in its own folder.")

    def refuse(self, line: int, message: object) -> None:
        self.faults.add(Location(str(self.folder / ROWS_FILE), line), str(message))

    def note_if_unfinished(self, n_rows: int) -> None:
        if n_rows < (size := self.plan.size()):
            progress = f"{self.folder} has {n_rows:,} of its {size:,} negotiations."
            self.faults.notes.append(f"{progress} {HOW_TO_FINISH}")


class SavedRuns:
    """Reads saved runs. Nothing that they name is imported."""

    def __init__(self, finder: ScenarioFinder, faults: Faults) -> None:
        self.finder = finder
        self.faults = faults
        self._originals = Originals(finder.scenarios)

    def _open(self, folder: Path) -> _Run:
        return _Run(folder, self._originals, self.finder, self.faults)

    def results(self, folder: Path, with_offers: bool, every: int = 1) -> Iterator[Matched]:
        """A run's results in the order of its plan, however they were saved. `every` keeps one in so many."""
        run = self._open(folder)
        scenario_places = {id: place for place, id in enumerate(run.saved)}
        found: dict[tuple[Any, ...], Matched] = {}
        seen = set()
        n_rows = 0
        for n_rows, (line, row) in enumerate(read_rows(folder, Row if with_offers else Ending), 1):
            if (n_rows - 1) % every:
                continue
            try:
                if row.key in seen:
                    raise ValueError(_TWICE)
                seen.add(row.key)
                if reader := run.reader(row):
                    run.check_agents(row)
                    lineup = tuple(run.agent_places[name] for name in row.agents)
                    place = (scenario_places[row.scenario], row.parties, lineup, row.repeat)
                    found[place] = (self.finder.between(reader.scenario, reader.members(row)), reader.result(row))
            except ResultsError:
                raise
            except ValueError as error:
                run.refuse(line, error)
        run.note_if_unfinished(n_rows)
        return (found[place] for place in sorted(found))

    def add_to(self, ledger: Ledger, folder: Path) -> None:
        """Enter a run in a ledger. A row takes a few numbers and no objects, so that a million are quick."""
        run = self._open(folder)
        tables: dict[tuple[str, tuple[str, ...]], _Table] = {}
        lineups: dict[tuple[str, ...], int] = {}
        endings: dict[tuple[Any, ...], int] = {}
        examples: list[tuple[Result, int | None]] = []
        """For each kind of ending, the first result that had it and the seat at fault."""
        n_rows = 0
        for line, row in read_rows(folder, Ending):
            n_rows += 1
            try:
                table = tables.get((row.scenario, row.parties))
                if table is None:
                    if (reader := run.reader(row)) is None:
                        continue
                    table = tables[row.scenario, row.parties] = _Table(reader, row, run)
                deal = row.deal
                kind = (row.status, row.step, row.seconds, row.at_fault, deal is None, len(row.agents), table.n_seats)
                ending = endings.get(kind)
                if ending is None:
                    examples.append((table.reader.result(row), row.at_fault))
                    ending = endings[kind] = len(endings)
                lineup = lineups.get(row.agents)
                if lineup is None:
                    run.check_agents(row)
                    lineup = lineups[row.agents] = len(lineups)
                if deal is not None:
                    table.add_deal(deal)
                table.numbers.extend((line, lineup, row.repeat, ending))
            except ResultsError:
                raise
            except ValueError as error:
                run.refuse(line, error)
        run.note_if_unfinished(n_rows)
        ledger.terms.add((run.plan.terms.steps, run.plan.terms.time_limit, run.plan.terms.share_preferences))
        if not self.faults.errors:
            _enter(ledger, list(tables.values()), list(lineups), examples)


class _Positions(dict[Value, int]):
    """The position of each of an issue's values that has been asked for. Raises KeyError for any other."""

    def __init__(self, issue: Issue) -> None:
        self.issue = issue

    def __missing__(self, value: Value) -> int:
        position = self.issue.index(value)
        if position is None:
            raise KeyError(value)
        self[value] = position
        return position


class _Table:
    """The rows of one scenario between the same parties."""

    def __init__(self, reader: RowReader, first: Ending, run: _Run) -> None:
        self.reader = reader
        self.run = run
        self.scenario: Scenario = run.finder.between(reader.scenario, reader.members(first))
        self.n_seats = len(first.parties)
        self.seats = [first.parties.index(party.name) for party in self.scenario.parties]
        """For each of the scenario's parties, its seat in a row."""
        saved_issues = run.saved[first.scenario].issues
        issues = {issue.name: issue for issue in self.scenario.issues}
        self.columns = [saved_issues.index(name) for name in issues]
        self.lookups = [_Positions(issues[name]) for name in saved_issues]
        self.numbers = array("q")
        """For each row: its line, lineup, repeat and kind of ending."""
        self.positions = array("i")
        """For each row that has a deal, the position of each value."""

    def add_deal(self, deal: tuple[Value, ...]) -> None:
        """Raises ValueError if it is not an outcome."""
        if len(deal) != len(self.lookups) or self.scenario.subset is not None:
            self.reader.outcome(deal)
        try:
            self.positions.extend(map(getitem, self.lookups, deal))
        except KeyError:
            self.reader.outcome(deal)


def _enter(
    ledger: Ledger, tables: list[_Table], lineups: list[tuple[str, ...]], examples: list[tuple[Result, int | None]]
) -> None:
    players = np.zeros((len(lineups), max(map(len, lineups), default=0)), dtype=np.int32)
    for number, lineup in enumerate(lineups):
        players[number, : len(lineup)] = [ledger.number_of(name) for name in lineup]
    has_deal = np.array([result.outcome is not None for result, _ in examples])
    has_failed = np.array([result.failure is not None for result, _ in examples])
    blamed_seat = np.array([-1 if seat is None else seat for _, seat in examples])
    moments = [result.moment for result, _ in examples]

    for table in tables:
        lines, lineup_numbers, repeats, endings = np.array(table.numbers).reshape(-1, 4).T
        order = np.lexsort((repeats, lineup_numbers))
        is_repeated = (np.diff(lineup_numbers[order]) == 0) & (np.diff(repeats[order]) == 0)
        for line in lines[order][1:][is_repeated].tolist():
            table.run.refuse(line, _TWICE)

        scenario = table.scenario
        outline = table.run.finder.outline(scenario)
        agreed = has_deal[endings]
        points = np.tile(outline.scale.fallback, (len(lines), 1))
        if agreed.any():
            positions = np.array(table.positions, dtype=np.intp).reshape(-1, len(table.columns))
            points[agreed] = scorer(scenario)(positions[:, table.columns])
        advantages, stands = final_advantages(scenario, outline.scale, points, agreed, moments, endings)
        at_fault = blamed_seat[endings, None]
        blamed = has_failed[endings, None] & ((at_fault == table.seats) | (at_fault < 0))
        seated = players[lineup_numbers][:, table.seats]
        ledger.add(scenario.id, seated, advantages, stands, blamed, is_exact=outline.ranges_are_exact)
