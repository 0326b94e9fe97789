"""Rows among the results that are no negotiation: a section's title, a total, an example or a remark."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from hani_catalog.results.tables import words
from hani_catalog.results.tables.columns import Columns
from hani_catalog.results.tables.rows import Entry
from hani_catalog.support.names import quote

_DIGITS = re.compile(r"\d+")
_SERIAL = re.compile(r"(?:\b[a-z]-?)?\d+(?:[a-z]\b)?|\(.*\)", re.IGNORECASE)
"""A number, with any letter attached to it; or an aside in brackets."""
_EMPTY_FORMULA = re.compile(r"[^\w]*0+(?:[.,]0+)?[^\w]*|#[A-Z/0!?]+|FALSE|-")
"""What a formula shows when the cells that it refers to are empty."""
_EXTRA_WORDS = 3
"""A label with this many more uncapitalised words than any other in its column is a remark, not a name."""
_FEWEST_AVERAGED = 3
_MOST_TOTALS = 10

Doubt = tuple[int, str]
"""The column to point at, and the reason."""
Stray = tuple[Entry, int, str]
"""A row, the column to point at, and the message."""


class Strays:
    """Finds the rows that are not labelled as the table's sure negotiations are."""

    def __init__(self, columns: Columns, entries: Sequence[Entry]) -> None:
        self.columns = columns
        self.entries = entries
        self.sure = [entry for entry in entries if not entry.is_blank]
        """The rows that have a deal, or say that there was none."""
        tick_boxes = {deal.column for deal in columns.deals if "" in deal.answers}
        self.labels = sorted({*columns.free, *columns.players.values()} - tick_boxes)
        first_issue = min(entries[0].reader.issues)
        # Columns after the issues often hold points or comments, which a row without a deal may lack.
        self.leading = [each for each in self.labels if each < first_issue or each in columns.players.values()]
        self.required = self._always_filled(self.leading) or self._always_filled(self.labels)[:1]
        self.key = columns.key

    def _always_filled(self, columns: Sequence[int]) -> list[int]:
        if self.sure:
            return [column for column in columns if all(entry.texts[column] for entry in self.sure)]
        return [column for column in columns if self.columns.mostly(column, bool)]

    def is_leftover(self, entry: Entry) -> bool:
        """Whether a row holds only what a formula shows when it is filled down past the last negotiation."""
        if not entry.is_blank or all(entry.texts[column] for column in self.required):
            return False
        return all(_EMPTY_FORMULA.fullmatch(text) for text in entry.texts if text)

    def found(self) -> Iterator[Stray]:
        for entry in self.entries:
            if entry.is_blank and not self.is_leftover(entry) and (doubt := self._doubt_about_blank(entry)):
                column, reason = doubt
                fault = f"The row {quote(entry.texts[column])} would count as a result with no deal, but {reason}."
                yield entry, column, f"{fault} Remove it, or write 'no deal' under an issue."
        for entry in self._deals_of_no_group():
            fault = f"The row {quote(entry.texts[self.key])} would count as a result, but is unlike the others."
            yield entry, self.key, f"{fault} Remove it, or label it as they are."

    def _doubt_about_blank(self, entry: Entry) -> Doubt | None:
        """Why a row with blank issues may be no negotiation."""
        filled = [column for column, text in enumerate(entry.texts) if text]
        remarks = [entry.texts[column] for column in filled if column != self.key]
        if not filled or any(words.deal_or_none(text) is False for text in remarks):
            return None
        if reason := self._missing_label(entry) or self._telling_words(entry.texts[filled[0]], remarks):
            return filled[0], reason

        name = entry.texts[self.key]
        if self._is_numbered and not _DIGITS.search(name) and not self._has_players(entry):
            return self.key, f"unlike the others it has no number under {self._heading(self.key)}"
        if self._is_numbered and len(filled) == 1 and self._is_far_beyond_the_others(name):
            return self.key, f"its number is far beyond the others under {self._heading(self.key)}"
        if self._is_numbered and _stem(name) in self._stems:
            return None
        for column in self.columns.players.values():
            if entry.texts[column].isdecimal() and not self._has_some_number(column):
                return filled[0], f"it has a number under {self._heading(column)}"
        has_several_labels = len({entry.texts[column] for column in self.required}) > 1
        return None if has_several_labels or not self.sure else self._doubt_about_lone_label(entry, filled)

    def _missing_label(self, entry: Entry) -> str:
        # In a pool, each row leaves some profiles blank.
        excused = self.columns.players.values() if self._has_players(entry) else ()
        for column in self.required:
            if not entry.texts[column] and column not in excused:
                return f"unlike the others it has nothing under {self._heading(column)}"
        return ""

    @staticmethod
    def _telling_words(label: str, remarks: Sequence[str]) -> str:
        if words.is_total_or_example(label):
            return "it looks like a total"
        for remark in filter(words.ABSENT.occur_in, remarks):
            return f"it says {quote(remark)}"
        return ""

    def _doubt_about_lone_label(self, entry: Entry, filled: Sequence[int]) -> Doubt | None:
        """One label and nothing else before the issues is how titles and totals look, too."""
        if self.key in self.required and self._reads_as_title(entry.texts[self.key]):
            return self.key, f"it is unlike the others under {self._heading(self.key)}"
        if entry.row > self._start_of_footer:
            return filled[0], "it stands below the table"
        if entry.row > self.sure[-1].row and any(self._sums_up(entry, column) for column in filled[1:]):
            return filled[0], "it holds the sum or the mean of the rows above"
        if len(filled) == 1 and self._figures:
            return filled[0], f"unlike the others it has nothing under {self._heading(self._figures[0])}"
        return None

    def _heading(self, column: int) -> str:
        return quote(self.columns.headings[column])

    def _has_some_number(self, column: int) -> bool:
        return not self.sure or any(entry.texts[column].isdecimal() for entry in self.sure)

    @cached_property
    def _figures(self) -> list[int]:
        """The columns in which every sure negotiation has a number, such as its points."""
        filled = self._always_filled(self.labels) if len(self.sure) > 1 else []
        numbers = [column for column in filled if self.columns.table.number(self.sure[0].row, column) is not None]
        return [column for column in numbers if column != self.key]

    def _has_players(self, entry: Entry) -> bool:
        names = [entry.texts[column] for column in self.columns.players.values()]
        return len({name for name in names if any(map(str.isalpha, name))}) > 1

    @cached_property
    def _keys(self) -> set[str]:
        return {entry.texts[self.key] for entry in self.sure}

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(_stem, self._keys))

    @cached_property
    def _is_numbered(self) -> bool:
        """Whether the rows are named "1", "2" or "Pair 1", "Pair 2". Names such as "ann7" and "bo12" are no series."""
        is_series = self._stems == {""} or len(self._stems) == 1 < len(self._keys)
        return self.key in self.required and is_series and all(map(_DIGITS.search, self._keys))

    def _is_far_beyond_the_others(self, name: str) -> bool:
        """As a year is, or a sum, below the numbers of the groups."""
        return name.isdecimal() and len(name) > max(self._longest_key, len(str(len(self.entries)))) + 1

    @cached_property
    def _longest_key(self) -> int:
        return max(map(len, self._keys))

    def _reads_as_title(self, text: str) -> bool:
        if words.words(text).isspace() and text.isascii():
            return True
        if self._is_numbered:
            return bool(_stem(text))
        if all(len(key) == 1 and key.isascii() for key in self._keys):
            return len(_stem(text)) > 2
        if text.endswith(":") or words.SECTION_OR_NOTE.occur_in(text):
            return not any(map(words.SECTION_OR_NOTE.occur_in, self._keys))
        return _plain_words(text) >= self._most_plain_words + _EXTRA_WORDS

    @cached_property
    def _most_plain_words(self) -> int:
        return max(map(_plain_words, self._keys))

    @cached_property
    def _start_of_footer(self) -> float:
        """The first blank row after the last deal, unless blank rows come between the deals too."""
        gaps = [row + 1 for row, following in pairwise(self.columns.table.rows) if following > row + 1]
        gaps = [row for row in gaps if row not in self.columns.table.grid.rows]
        return gaps[0] if gaps and gaps[0] > self.sure[-1].row else float("inf")

    def _sums_up(self, entry: Entry, column: int) -> bool:
        """Whether a cell holds the sum or the mean of its column's other numbers, as a total does in any language."""
        table = self.columns.table
        own = table.number(entry.row, column)
        if own is None or entry.row < self.entries[-1].row - _MOST_TOTALS:
            return False
        above = [table.number(each.row, column) for each in self.entries if each.row < entry.row]
        numbers = [number for number in above if number is not None]
        if len(numbers) < _FEWEST_AVERAGED or own in numbers:
            return False
        if column in self.entries[0].reader.clock_columns.values():
            return False
        mean = sum(numbers) / len(numbers)
        return any(round(figure, places) == own for figure in (sum(numbers), mean) for places in range(1, 10))

    def _deals_of_no_group(self) -> Iterator[Entry]:
        """The rows that have a deal and are no group's, such as an example or the commonest deal."""
        others = [entry for entry in self.sure if not _DIGITS.search(entry.texts[self.key])]
        are_few = 0 < 3 * len(others) <= len(self.sure)
        breaks_series = are_few and not any(map(_stem, filter(_DIGITS.search, self._keys)))
        players = self.columns.players.values()
        for entry in others:
            name = entry.texts[self.key]
            is_at_an_end = entry.row in (self.sure[0].row, self.sure[-1].row)
            has_players = bool(players) and all(entry.texts[column] for column in players)
            is_odd_one_out = breaks_series and is_at_an_end and name != "" and not has_players
            is_named_so = (breaks_series or is_at_an_end) and words.is_total_or_example(name)
            if is_odd_one_out or is_named_so:
                yield entry


def _stem(label: str) -> str:
    """A label without its numbers and words for a group: "week" for "Week 2", nothing for "Pair 3b"."""
    if label.isdecimal():
        return ""
    return words.GROUP.removed_from(_SERIAL.sub(" ", label)).strip()


def _plain_words(text: str) -> int:
    return sum(word.islower() for word in text.split())
