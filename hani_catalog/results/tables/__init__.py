"""A table of results as people keep one: a column for each issue, and a row for each negotiation or each player."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from hani_catalog.formats.cells import Grid, GridError
from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults, Unmatched, refusal
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.result import Matched
from hani_catalog.results.tables.columns import Columns, scenario_column
from hani_catalog.results.tables.groups import Grouper
from hani_catalog.results.tables.headings import ScenarioIndex, Table, find_tables
from hani_catalog.results.tables.negotiations import Joiner, Negotiation, rows_named, set_points_apart
from hani_catalog.results.tables.rows import Entry, RowReader
from hani_catalog.results.tables.strays import Strays
from hani_catalog.results.tables.summary import headline, what_was_assumed, what_was_taken
from hani_catalog.support.names import fold, listing, quote

_NOT_ANSWERS = {"Status": ("surveypreview", "surveytest", "spam"), "DistributionChannel": ("preview", "test")}
"""By its export tag, what a column of Qualtrics's says of a row that no participant gave."""

Sheet = tuple[Grid, list[tuple[Table, list[Scenario]]]]
"""A grid and its tables, each with the scenarios that fit it."""


def read_tables(
    grids: Sequence[Grid], path: str, finder: ScenarioFinder, faults: Faults, chosen: Mapping[str, str]
) -> Iterator[Matched]:
    """The results in each sheet that has a table of them. With several, the sheet's name is a label."""
    sheets = _without_copies(_sheets_with_tables(grids, path, finder, faults, chosen), faults)
    for grid, tables in sheets:
        readers = [_TableReader(table, fitting, path, finder, faults) for table, fitting in tables]
        negotiations = [each for reader in readers for each in reader.negotiations()]
        if not negotiations:
            continue
        negotiations.sort(key=lambda each: each.entries[0].row)
        source = PurePath(path).name
        if len(grids) > 1:
            source += f", sheet {quote(grid.sheet)}"
        faults.summary.append(headline(negotiations, source))
        faults.summary += dict.fromkeys(line for reader in readers for line in reader.summary)
        for each in negotiations:
            if len(sheets) > 1:
                each.result.labels = {"Sheet": grid.sheet, **each.result.labels}
            yield each.scenario, each.result


def _sheets_with_tables(
    grids: Sequence[Grid], path: str, finder: ScenarioFinder, faults: Faults, chosen: Mapping[str, str]
) -> list[Sheet]:
    """Raises `ResultsError` if there is none."""
    index = ScenarioIndex(finder.scenarios)
    sheets, refusals = [], []
    for grid in grids:
        try:
            sheets.append((grid, find_tables(grid, index, chosen)))
        except GridError as error:
            refusals.append((grid, error))
    if not sheets:
        _, first = refusals[0]
        raise refusal(first.locate(path), str(first))
    for grid, reason in refusals:
        faults.notes.append(f"Passed over the sheet {quote(grid.sheet)}. {reason}")
    return sheets


def _without_copies(sheets: list[Sheet], faults: Faults) -> list[Sheet]:
    """Two sheets of one row each may be alike by chance."""
    originals: list[Sheet] = []
    contents: list[list[list[str]]] = []
    for grid, tables in sheets:
        content = [texts for table, _ in tables for texts in table.rows.values()]
        if len(content) > 1 and content in contents:
            original, _ = originals[contents.index(content)]
            faults.notes.append(f"Passed over the sheet {quote(grid.sheet)}, a copy of {quote(original.sheet)}.")
        else:
            originals.append((grid, tables))
            contents.append(content)
    return originals


class _TableReader:
    """The rows below one row of headings."""

    def __init__(
        self, table: Table, fitting: list[Scenario], path: str, finder: ScenarioFinder, faults: Faults
    ) -> None:
        self.table = table
        self.grid = table.grid
        self.fitting = fitting
        """The scenarios that have a column for each of their issues."""
        self.path = path
        self.finder = finder
        self.faults = faults
        self.scenario_column = scenario_column(table, {issue.name for each in fitting for issue in each.issues})
        self.summary: list[str] = []

    def negotiations(self) -> list[Negotiation]:
        try:
            columns, entries = self._entries()
            entries = self._without_strays(columns, entries) if entries else []
            if not entries:
                return []
            set_points_apart(columns, entries)
            grouping = Grouper(columns, entries).grouping()
        except GridError as error:
            self.faults.add(error.locate(self.path), str(error))
            return []
        joiner = Joiner(columns, grouping, self.finder, self.faults)
        negotiations = joiner.negotiations()
        self.summary += what_was_taken(columns, grouping, entries)
        self.faults.notes += what_was_assumed(columns, grouping, joiner.repeats)
        return negotiations

    def _entries(self) -> tuple[Columns, list[Entry]]:
        usual = self._usual_scenario()
        self._leave_out_hidden_rows()
        self._add_blank_rows(usual)
        scenarios: dict[int, Scenario] = {}
        rows_of = defaultdict(list)
        for row in self.table.rows:
            if scenario := self._scenario_of(row, usual):
                scenarios[id(scenario)] = scenario
                rows_of[id(scenario)].append(row)

        issues = {key: self.table.issue_columns(scenario) for key, scenario in scenarios.items()}
        issue_columns = {column for found in issues.values() for column in found}
        parties = dict.fromkeys(party.name for scenario in scenarios.values() for party in scenario.parties)
        unanswered = self._leave_out_unanswered(issue_columns)
        columns = Columns(self.table, issue_columns, self.scenario_column, parties)
        entries = []
        for key, scenario in scenarios.items():
            self._refuse_choice_codes(scenario, issues[key])
            reader = RowReader(scenario, issues[key], columns, self.path, self.faults)
            entries += [entry for row in rows_of[key] if row not in unanswered and (entry := reader.read(row))]
        return columns, sorted(entries, key=lambda entry: entry.row)

    def _usual_scenario(self) -> Scenario | None:
        """The scenario of a row that names none."""
        if self.scenario_column is not None:
            return self.finder.only
        most = max(len(scenario.issues) for scenario in self.fitting)
        fullest = [scenario for scenario in self.fitting if len(scenario.issues) == most]
        advice = "Add a column 'Scenario', or give only that scenario."
        try:
            return self.finder.one_of(fullest, "These results could be of", advice)
        except ValueError as error:
            raise GridError(str(error)) from None

    def _leave_out_hidden_rows(self) -> None:
        """A row may be hidden because it does not count, or by a filter that was left on."""
        hidden = sorted(self.grid.hidden_rows.intersection(self.table.rows))
        for row in hidden:
            del self.table.rows[row]
        if hidden:
            first = next(iter(self.grid.rows[hidden[0]].values()))
            message = f"It is unclear whether hidden {rows_named(hidden)} should count. Show or delete what is hidden."
            self.faults.add(first.locate(self.path), message)

    def _add_blank_rows(self, usual: Scenario | None) -> None:
        """A blank row is only a gap, unless the table has no other column in which it could show a negotiation."""
        if usual is None or len(self.table.headings) > len(usual.issues):
            return
        blank = [row for row in _blank_rows(self.grid, len(usual.issues)) if row > self.table.row]
        if blank:
            self.table.rows.update({row: [""] * (self.table.width + 1) for row in blank})
            rows = listing([str(row) for row in blank])
            self.faults.notes.append(f"Took each blank row ({rows}) for a negotiation without a deal.")

    def _leave_out_unanswered(self, issue_columns: set[int]) -> set[int]:
        """Qualtrics also exports its author's previews, and the forms that were opened and abandoned."""
        tags = {tag: column for column, tag in self.table.export_tags.items()}
        unanswered = set()
        for row, texts in self.table.rows.items() if tags else ():
            is_trial = any(fold(texts[tags.get(tag, 0)]) in marks for tag, marks in _NOT_ANSWERS.items())
            is_unfinished = fold(texts[tags.get("Finished", 0)]) in ("false", "0")
            if is_trial or (is_unfinished and not any(texts[column] for column in issue_columns)):
                unanswered.add(row)
        if unanswered:
            self.faults.notes.append(f"Passed over previews and unfinished forms: {rows_named(sorted(unanswered))}.")
        return unanswered

    def _refuse_choice_codes(self, scenario: Scenario, columns: Sequence[int]) -> None:
        """Qualtrics can export each choice as its position in the list, which could pass for a small number."""
        finished = [column for column, tag in self.table.export_tags.items() if tag == "Finished"]
        if not finished or not set(self.table.texts(finished[0])) <= {"0", "1"}:
            return
        for issue, column in zip(scenario.issues, columns, strict=True):
            texts = self.table.texts(column)
            if texts and all(
                text.isdecimal() and len(text) < 3 and 0 < int(text) <= len(issue.values) for text in texts
            ):
                fault = "This export has numeric values, so these may be the positions of choices."
                raise GridError(
                    f"{fault} Export it from Qualtrics with labels (choice text).", self.table.heading_cell(column)
                )

    def _scenario_of(self, row: int, usual: Scenario | None) -> Scenario | None:
        if self.scenario_column is None:
            return usual
        name = self.table.rows[row][self.scenario_column]
        try:
            if name:
                return self.finder.named(name)
            if usual is None:
                raise ValueError("This row names no scenario. Write its scenario's id here.")
            return usual
        except Unmatched as error:
            self.faults.add_unmatched(self.grid.cell(row, self.scenario_column).locate(self.path), error)
        except ValueError as error:
            self.faults.add(self.grid.cell(row, self.scenario_column).locate(self.path), str(error))
        return None

    def _without_strays(self, columns: Columns, entries: list[Entry]) -> list[Entry]:
        """The entries that are negotiations. Each of the others is named."""
        if columns.is_our_csv:
            return entries
        strays = Strays(columns, entries)
        leftovers = [entry.row for entry in entries if strays.is_leftover(entry)]
        if leftovers:
            self.faults.notes.append(f"Passed over what a formula left below the results: {rows_named(leftovers)}.")
        left_out = set(leftovers)
        for entry, column, message in strays.found():
            entry.reader.fault(entry.row, column, message)
            left_out.add(entry.row)
        return [entry for entry in entries if entry.row not in left_out]


def _blank_rows(grid: Grid, width: int) -> list[int]:
    """The rows that were written and left blank. An empty line is a row only in a table of one column."""
    last = max(grid.rows)
    if not grid.separator:
        return [row for row in range(1, last) if row not in grid.rows]
    rows = []
    for row, texts in enumerate(grid.records, start=1):
        if row not in grid.rows and (len(texts) >= width or (width == 1 and row < last)):
            rows.append(row)
    return rows
