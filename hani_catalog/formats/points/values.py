"""The points in a table's cells, and the signs that a cell is not what its author meant."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from hani_catalog.diagnostics.rules import structure
from hani_catalog.diagnostics.rules.table_files import TableDoubt
from hani_catalog.formats.cells import Cell, Grid, GridError, NumberReader
from hani_catalog.formats.cells.numbers import either_number, is_nonzero, is_percentage
from hani_catalog.formats.cells.reading import Answer
from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import KEEP, SKIP
from hani_catalog.formats.points.questions import TableReport
from hani_catalog.formats.points.rows import Row
from hani_catalog.support.names import quote

_ENDS_IN_ZERO = re.compile(r"[.,]\d\d0")
_FAR_SMALLER = 50
"""A fraction that is this many times smaller than the usual score stands out."""
_MONTHS = (
    *("jan|ene|gen", "feb|fév|fev", "mar|mär|mrz|mrt", "apr|abr|avr", "may|mai|mag|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|aoû", "sep|set", "oct|okt|ott|out", "nov", "dec|dez|dic|déc"),
)
_DAY_AND_MONTH = re.compile(r"(?P<number>\d\d?)(?:-|\. )(?P<month>[^\W\d]{3,4})\.?")
_MONTH_AND_YEAR = re.compile(r"(?P<month>[^\W\d]{3,4})\.?-(?P<number>\d\d)")
_RANGE = re.compile(r"\d+ ?[-–/+] ?\d*|[<>≤≥] ?\d+|\d\d?")
_SMALL_DENOMINATOR = 4


class Scores:
    """Reads the cells that hold points."""

    def __init__(self, table: TableReport, grid: Grid, cells: Sequence[Cell]) -> None:
        self._table = table
        self._numbers = NumberReader.of(grid, cells)

    def for_no_deal(self, cell: Cell) -> float | None:
        """A party's reserved value, or None if it has none."""
        if cell.is_blank:
            self._table.fail(structure.MissingValue, cell, "is blank. Write the points for no deal, or 'none'.")
        return None if cell.text in words.NONE else self.points(cell)

    def points(self, cell: Cell) -> float:
        """An option's points."""
        if cell.is_blank:
            self._table.fail(structure.MissingValue, cell, "is blank. Write the option's points, even if they are 0.")
        try:
            number = self._numbers.score(cell)
        except GridError as error:
            self._table.report.fail(error.rule, self._table.locate(cell), str(error))
        if large := self._numbers.thousandfold(cell):
            # Nobody types 1.500 for one and a half, but a program does write 1.125.
            if _ENDS_IN_ZERO.search(cell.text):
                self._table.fail(structure.BadNumber, cell, either_number(cell, number, large))
            self._table.add(TableDoubt, cell, f"{either_number(cell, number, large)} It is read as {number:g}.")
        return number


def check_percentages(table: TableReport, points: Sequence[tuple[Row, Cell]]) -> None:
    """Name a party's score that is a percentage among other numbers, or the reverse."""
    percentages = [cell for _, cell in points if is_percentage(cell) and is_nonzero(cell)]
    if not percentages:
        return
    if plain := [cell for _, cell in points if not is_percentage(cell) and is_nonzero(cell)]:
        odd = min(percentages, plain, key=len)[0]
        mixed = f"holds {quote(odd.text)}, in a column that mixes percentages with other numbers."
        # A workbook stores the number itself, so only its format is in doubt.
        rule = structure.BadNumber if percentages[0].number is None else TableDoubt
        table.add(rule, odd, f"{mixed} Write all in one way: 50% counts as 0.5.")


def check_lost_thousands(table: TableReport, points: Sequence[tuple[Row, Cell]]) -> None:
    """Name a party's scores that a spreadsheet has made small, as it makes 1.5 of 1.500."""
    stored = [(row, cell, abs(cell.number)) for row, cell in points if cell.number]
    whole = [size for _, _, size in stored if size.is_integer()]
    fractions = [(row, cell, size) for row, cell, size in stored if not size.is_integer()]
    bound = median(whole) / _FAR_SMALLER if whole else 0
    if not all(1 < size < bound for _, _, size in fractions):
        return
    for row, cell, size in fractions:
        if row.answer is None:
            cause = f"holds {size:g}, far below the other points. A spreadsheet makes that of {size:.3f}."
            advice = f"Type {1000 * size:.0f} if that was meant, or else write {KEEP} after the row's option."
            table.ask_row(TableDoubt, cell, f"{cause} {advice}", (Answer.OPTION,))


def check_struck(table: TableReport, points: Sequence[tuple[Row, Cell]]) -> None:
    """Name each row in which the option, or a party's score, has been crossed out."""
    for row, score in points:
        if row.answer is None and (row.label.is_struck or score.is_struck):
            cell = row.label if row.label.is_struck else score
            advice = f"Take the line off if it should count, or else write {SKIP} after the row's option."
            choices = (Answer.OPTION, Answer.PASSED_OVER)
            table.ask_row(TableDoubt, cell, f"is struck through, but is read all the same. {advice}", choices)


def check_dates(table: TableReport, rows: Sequence[Row]) -> None:
    """Name each of an issue's options that a spreadsheet seems to have made into a date, as it makes 2-Jan of 1-2."""
    pairs = {row.number: pair for row in rows if (pair := _month_and_number(row.option))}
    dates = [row for row in rows if row.number in pairs or row.option.date]
    is_among_ranges = any(_RANGE.fullmatch(row.option.text) for row in rows if not row.option.date)
    if not is_among_ranges and not _could_be_typed(list(pairs.values())):
        return
    for row in dates:
        if row.answer is not None:
            continue
        date = row.option.date
        first, second = sorted((date.month, date.day) if date and row.number not in pairs else pairs[row.number])
        cause = (
            f"says {quote(row.option.text)}. A spreadsheet makes such a date of {first}-{second} or {first}/{second}."
        )
        advice = f"If that was meant, type it as '{first}-{second}, with the apostrophe. If not, write {KEEP} after it."
        table.ask_row(TableDoubt, row.option, f"{cause} {advice}", (Answer.OPTION,))


def _month_and_number(cell: Cell) -> tuple[int, int] | None:
    """The month, and the day or the year, of a date in a form that a spreadsheet chooses by itself."""
    found = _DAY_AND_MONTH.fullmatch(cell.text) or _MONTH_AND_YEAR.fullmatch(cell.text)
    if found is None:
        return None
    for month, pattern in enumerate(_MONTHS, 1):
        if re.match(pattern, found["month"].lower()):
            return month, int(found["number"])
    return None


def _could_be_typed(pairs: Sequence[tuple[int, int]]) -> bool:
    """Whether these make ranges that do not overlap, or simple fractions. Dates that were meant seldom do."""
    ranges = sorted((min(pair), max(pair)) for pair in pairs)
    are_fractions = all(low < high <= _SMALL_DENOMINATOR for low, high in ranges)
    are_ranges = all(high <= next_low <= high + 1 for (_, high), (next_low, _) in pairwise(ranges))
    return bool(ranges) and (are_fractions or are_ranges)
