"""Finding the tables on a sheet: each row of headings, the rows that it heads, and the column of each issue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from hani_catalog.formats.cells import Cell, Grid, GridError, NumberReader
from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.model import Issue, Scenario
from hani_catalog.results.tables.cells import value_in
from hani_catalog.results.tables.words import NOT_AGREED_ON, holds, words
from hani_catalog.support.names import closest, fold, listing, quote

_MOST_TITLE_ROWS = 30
ROWS_SAMPLED = 200
_QUALTRICS_DATES = ("StartDate", "EndDate", "RecordedDate")
_QUALTRICS_IDS = '{"ImportId"'


class Table:
    """A row of headings, and the rows that belong to it. Columns count from 1."""

    def __init__(self, grid: Grid, row: int, chosen: Mapping[str, str]) -> None:
        """`chosen` has the heading that the user gave for an issue, or for another use of a column."""
        self.grid = grid
        self.row = row
        self.headings = {cell.column: cell.text for cell in grid.own_cells(row)}
        self.export_tags: dict[int, str] = {}
        """Qualtrics writes a row of short tags above the questions, and sometimes a row of JSON below them."""
        self.last_heading_row = row
        self._take_qualtrics_rows()
        self.width = max(self.headings, default=0)
        self.rows: dict[int, list[str]] = {}
        """Each row's texts, by column. Every list reaches the last heading, and its item 0 is blank."""
        self.numbers = NumberReader.of(grid)
        self._chosen = {fold(use): heading for use, heading in chosen.items()}
        self._by_fold: dict[str, set[int]] = {}
        for column, text in (*self.headings.items(), *self.export_tags.items()):
            if self.export_tags.get(column) not in _QUALTRICS_DATES:  # A job offer has a start date too.
                self._by_fold.setdefault(fold(text), set()).add(column)

    def _take_qualtrics_rows(self) -> None:
        below = self.grid.rows.get(self.row + 1, {})
        dates = [
            below[column].text for column, tag in self.headings.items() if tag in _QUALTRICS_DATES and column in below
        ]
        has_questions = bool(dates) and not any(character.isdigit() for character in dates[0])
        if has_questions or self._has_import_ids(self.row + 2):
            self.export_tags = self.headings
            self.headings = self.headings | {column: cell.text for column, cell in below.items()}
            self.last_heading_row += 1
        if self._has_import_ids(self.last_heading_row + 1):
            self.last_heading_row += 1

    def _has_import_ids(self, row: int) -> bool:
        return any(cell.text.startswith(_QUALTRICS_IDS) for cell in self.grid.own_cells(row))

    def name(self, column: int) -> str:
        """A column, for a message."""
        return f"{column_letters(column)} ({quote(self.headings.get(column, ''))})"

    def heading_cell(self, column: int) -> Cell:
        return self.grid.cell(self.row, column)

    def texts(self, column: int) -> list[str]:
        """What is written in a column, without the blanks."""
        return [texts[column] for texts in self.rows.values() if texts[column]]

    def number(self, row: int, column: int) -> float | None:
        """The number in a cell, or None if it holds anything else."""
        try:
            return self.numbers.read(self.grid.cell(row, column))
        except GridError:
            return None

    def called(self, name: str) -> list[int]:
        """The columns whose heading is this name, in any letter case."""
        return sorted(self._by_fold.get(fold(name), ()))

    def is_chosen(self, use: str) -> bool:
        """Whether the user has said which column has this use, or that none has."""
        return fold(use) in self._chosen

    def says_none(self, use: str) -> bool:
        """Whether the user has said that no column has this use."""
        return fold(self._chosen[fold(use)]) in ("", "none") and not self.called("none")

    def chosen(self, use: str) -> list[int]:
        """The columns that the user may have meant for this use: by heading, by part of one, or by letter."""
        typed = self._chosen[fold(use)]
        if self.says_none(use):
            return []
        lettered = [column for column in self.headings if column_letters(column) == typed]
        return self.called(typed) or lettered or self.holding(typed)

    def holding(self, name: str) -> list[int]:
        """The columns whose heading has this name in it, as whole words."""
        return [column for column, text in self.headings.items() if holds(text, name)]

    def candidates(self, issue: Issue, scenario: Scenario, loosely: bool) -> list[int]:
        """The columns that may be an issue's. `loosely` allows a heading that only holds the issue's name."""
        if self.is_chosen(issue.name):
            return self.chosen(issue.name)
        exact = self.called(issue.name)
        if len(exact) > 1:  # Two issues may differ only in case or punctuation.
            others = {each.name for each in scenario.issues} - {issue.name}
            exact = [column for column in exact if self.headings[column] not in others]
        return exact or (self._loose_candidates(issue, scenario) if loosely else [])

    def _loose_candidates(self, issue: Issue, scenario: Scenario) -> list[int]:
        taken = {column for use in self._chosen for column in self.chosen(use)}
        taken.update(column for column, tag in self.export_tags.items() if tag in _QUALTRICS_DATES)
        free = [column for column in self.holding(issue.name) if column not in taken]
        return [column for column in free if self._is_of(column, issue, scenario)]

    def _is_of(self, column: int, issue: Issue, scenario: Scenario) -> bool:
        """Whether a heading names this issue alone. "Price cap" does not name an issue "Price", if it is one itself."""
        heading = self.headings[column]
        if NOT_AGREED_ON.occur_in(words(heading).replace(words(issue.name), " ")):
            return False
        others = [each.name for each in scenario.issues if each is not issue and holds(heading, each.name)]
        return all(holds(issue.name, other) for other in others)

    def missing(self, scenario: Scenario, loosely: bool) -> list[str]:
        """The scenario's issues that have no column."""
        return [issue.name for issue in scenario.issues if not self.candidates(issue, scenario, loosely)]

    def issue_columns(self, scenario: Scenario) -> list[int]:
        """A column for each issue. Raises `GridError` if an issue has none, or it is unclear which."""
        columns: list[int] = []
        for issue in scenario.issues:
            column = self._column_of(issue, scenario)
            if column in columns:
                message = f"Column {self.name(column)} cannot be for two issues. Give each its own."
                raise GridError(message, self.heading_cell(column))
            columns.append(column)
        return columns

    def _column_of(self, issue: Issue, scenario: Scenario) -> int:
        found = self.candidates(issue, scenario, loosely=True)
        if not found:
            raise self.lacking(scenario)
        if len(found) > 1 and not self.called(issue.name):
            # A form may also ask how much the issue mattered, or give marks for the answer.
            found = [column for column in found if self._has_value(column, issue, scenario)] or found
        if len(found) > 1:
            names = listing([self.name(column) for column in found], "or")
            example = quote(f"{issue.name}={column_letters(found[-1])}")
            advice = f"Rename the others, or say which, as with --column {example}."
            message = f"Issue {quote(issue.name)} could be in column {names}. {advice}"
            raise GridError(message, self.heading_cell(found[1]))
        return found[0]

    def _has_value(self, column: int, issue: Issue, scenario: Scenario) -> bool:
        for row in islice(self.rows, ROWS_SAMPLED):
            if self.rows[row][column]:
                with suppress(ValueError):
                    value_in(self.grid.cell(row, column), issue, scenario.info, self.numbers)
                    return True
        return False

    def lacking(self, scenario: Scenario) -> GridError:
        """The error for issues without a column. It points at a heading that may be a misspelling."""
        missing = self.missing(scenario, loosely=True)
        for name in filter(self.is_chosen, missing):
            return self.unknown_heading(name)
        opening = f"There is no column for {listing([quote(name) for name in missing], 'or')} of {scenario.id}."
        known = {fold(issue.name) for issue in scenario.issues}
        for column, text in self.headings.items():
            if fold(text) not in known and (meant := closest(text, missing)):
                return GridError(f"{opening} Did you mean {quote(meant)} by {quote(text)}?", self.heading_cell(column))
        advice = f"Put the issue's name in its heading, or name that with --column {quote(f'{missing[0]}=HEADING')}."
        return GridError(f"{opening} {advice}", self.heading_cell(1))

    def unknown_heading(self, use: str) -> GridError:
        """The error for a choice of the user's that fits no column, or several."""
        headings = listing([quote(text) for text in self.headings.values()], "or")
        message = f"No one column is headed {quote(self._chosen[fold(use)])}, as --column says. Use {headings}."
        return GridError(message, self.heading_cell(1))


class ScenarioIndex:
    """Finds the scenarios that fit a row of headings, without trying every one."""

    def __init__(self, scenarios: Iterable[Scenario]) -> None:
        self.scenarios = list(scenarios)
        self.issue_names = {issue.name for scenario in self.scenarios for issue in scenario.issues}
        self.scenario_ids = {scenario.id for scenario in self.scenarios}
        self._by_word: dict[str, list[int]] = defaultdict(list)
        """Positions, under the first issue's folded name and under its first word."""
        for position, scenario in enumerate(self.scenarios):
            name = scenario.issues[0].name
            for key in {fold(name), *words(name).split()[:1]}:
                self._by_word[key].append(position)

    def fitting(self, table: Table, loosely: bool, chosen: Iterable[str] = ()) -> list[Scenario]:
        """The scenarios that have a column for each of their issues. `chosen` are the issues that the user placed."""
        texts = [*table.headings.values(), *table.export_tags.values(), *chosen]
        keys = set(map(fold, texts))
        if loosely:
            keys.update(word for text in texts for word in words(text).split())
        positions = sorted({position for key in keys for position in self._by_word.get(key, ())})
        likely = [self.scenarios[position] for position in positions]
        return [scenario for scenario in likely if not table.missing(scenario, loosely)]


def find_tables(grid: Grid, index: ScenarioIndex, chosen: Mapping[str, str]) -> list[tuple[Table, list[Scenario]]]:
    """The tables on a sheet, each with the scenarios that fit it. Rows under repeats of the same headings are one.

    Raises:
        GridError: There is none. The message is about the nearest miss.
    """
    table, fitting = _first_table(grid, index, chosen)
    tables = {_key(table): (table, fitting)}
    telltales = index.issue_names | {*table.headings.values(), *table.export_tags.values()}
    telltales |= {cased for text in telltales for cased in (text.upper(), text.lower(), text.title())}
    for row, texts in _texts_by_row(grid):
        if row <= table.last_heading_row:
            continue
        if not telltales.isdisjoint(texts) and not _is_result(texts, table, index):
            other = Table(grid, row, chosen)
            if _key(other) not in tables and (fitting := index.fitting(other, loosely=False, chosen=chosen)):
                tables[_key(other)] = (other, fitting)
            if _key(other) in tables:
                table = tables[_key(other)][0]
                table.last_heading_row = other.last_heading_row
                continue
        texts += [""] * (table.width + 1 - len(texts))
        table.rows[row] = texts
    return list(tables.values())


def _is_result(texts: list[str], table: Table, index: ScenarioIndex) -> bool:
    """Whether a row that holds an issue's name is a result all the same: a scenario or a team may have that name."""
    if any(
        text.isdecimal() and text not in index.issue_names and text not in table.headings.values() for text in texts
    ):
        return True
    return any(texts[column] in index.scenario_ids for column in table.called("scenario") if column < len(texts))


def _key(table: Table) -> tuple[tuple[int, str], ...]:
    return tuple((column, fold(text)) for column, text in table.headings.items())


def _first_table(grid: Grid, index: ScenarioIndex, chosen: Mapping[str, str]) -> tuple[Table, list[Scenario]]:
    tops = [Table(grid, row, chosen) for row in islice(grid.rows, _MOST_TITLE_ROWS)]
    for table in tops:
        if fitting := index.fitting(table, loosely=False, chosen=chosen):
            return table, fitting
    # A title may hold an issue's name too, but has fewer cells than the headings.
    widest_first = sorted(tops, key=lambda table: -len(table.headings))
    for table in widest_first:
        if fitting := index.fitting(table, loosely=True, chosen=chosen):
            return table, fitting

    misses = [(table, scenario) for table in widest_first for scenario in index.scenarios]
    shares = [len(table.missing(scenario, loosely=True)) / len(scenario.issues) for table, scenario in misses]
    if len(index.scenarios) > 1 and min(shares) == 1:
        raise GridError("No row has the issues of any scenario that was given as its headings. Add such a row.")
    table, scenario = misses[shares.index(min(shares))]
    raise table.lacking(scenario)


def _texts_by_row(grid: Grid) -> Iterator[tuple[int, list[str]]]:
    """Each filled row's texts, by column. In a long text file these are much quicker than cells."""
    for row in grid.rows:
        if grid.records:
            yield row, ["", *map(str.strip, grid.records[row - 1])]
            continue
        cells = grid.rows[row]
        texts = [""] * (max(cells) + 1)
        for column, cell in cells.items():
            texts[column] = cell.text
        yield row, texts
