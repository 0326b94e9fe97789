"""The columns that say who played: a group's number, a role, a name, and the round or section."""

from collections.abc import Sequence

from hani_catalog.results.tables import words
from hani_catalog.results.tables.columns import GROUP, NAME, ROLE, Columns
from hani_catalog.results.tables.headings import ROWS_SAMPLED
from hani_catalog.results.tables.rows import Entry
from hani_catalog.support.names import match

MOST = 0.75
"""The share of a table that must show a pattern. The rest may be slips."""


def role_of(entry: Entry, column: int) -> str | None:
    """The party that a cell names, as "buyer" and "I was the Buyer" do."""
    text = entry.texts[column]
    parties = [party.name for party in entry.reader.scenario.parties]
    if exact := match(text, parties):
        return exact
    held = [party for party in parties if words.holds(text, party)]
    longest = [party for party in held if all(words.holds(party, other) for other in held)]
    return longest[0] if len(longest) == 1 else None


class People:
    """What a table's headings and cells suggest about who played. Raises `GridError` for a wrong `--column`."""

    def __init__(self, columns: Columns, entries: Sequence[Entry]) -> None:
        self.columns = columns
        self.entries = entries
        self._sample = entries[:ROWS_SAMPLED]
        self._first_issue = min(entries[0].reader.issues)
        times = {*columns.timestamps, *entries[0].reader.clock_columns.values()}
        self.candidates = [column for column in columns.free if column not in times]
        """The columns that could name a person, a group or a role."""
        self._fill_down_numbers()
        self.candidates = list(filter(self._could_name, self.candidates))
        self.occasions = self.headed(words.OCCASION)
        self.numbers = self._group_columns()
        if columns.is_chosen(ROLE):
            self.headed_roles = self.roles = columns.chosen(ROLE)
        else:
            self.headed_roles = list(filter(self._has_a_party, self.headed(words.ROLE)))
            self.roles = self.headed_roles + self._unheaded_roles()
        self.is_personal = bool(columns.timestamps or self.names(taken=self.numbers))
        """Whether a row may be one person's account."""

    def headed(self, subject: words.Phrases) -> list[int]:
        return [column for column in self.candidates if subject.are_subject_of(self.columns.headings[column])]

    def variety(self, column: int) -> float:
        """A column's different texts, as a share of its rows."""
        return len({entry.texts[column] for entry in self._sample}) / len(self._sample)

    def holds_words(self, column: int) -> bool:
        return not self.columns.mostly(column, str.isdecimal)

    def names(self, taken: Sequence[int]) -> list[int]:
        """The column with the name of each row's player, or the two with its parts."""
        if self.columns.is_chosen(NAME):
            return self.columns.chosen(NAME)
        free = [column for column in self.candidates if column not in (*taken, *self.occasions)]
        parts = [column for column in self.headed(words.PART_OF_A_NAME) if column in free]
        if len(parts) == 2:
            return parts
        if headed := parts + [column for column in self.headed(words.PERSON) if column in free]:
            return [max(headed, key=lambda column: (self.holds_words(column), not self._holds_addresses(column)))]
        # People answer who they are before they say what they agreed, and no two give the same answer.
        for column in filter(self.holds_words, free):
            is_serial = self.columns.table.export_tags.get(column) == "ResponseId"
            if self.variety(column) > MOST and column < self._first_issue and not is_serial:
                return [column]
        return []

    def answers(self) -> list[int]:
        """The columns that people filled in, each in their own way. A form's serial number precedes its timestamp."""
        start = min(self.columns.timestamps, default=0)
        later = [column for column in self.candidates if column > start and column not in self.occasions]
        return [column for column in later if len(set(self.columns.table.texts(column))) > 1]

    def identifies(self, column: int) -> bool:
        """Whether a column has people's names or addresses, or groups' numbers."""
        if column in self.headed(words.PERSON) or words.NUMBER.occur_in(self.columns.headings[column]):
            return True
        texts = {entry.texts[column] for entry in self.entries}
        counts_up = texts == {str(number + 1) for number in range(len(texts))}
        return self._holds_addresses(column) or (counts_up and column < self._first_issue)

    def _could_name(self, column: int) -> bool:
        return self.columns.mostly(column, bool) and not self.columns.mostly(column, _is_yes_or_no)

    def _holds_addresses(self, column: int) -> bool:
        return self.columns.mostly(column, lambda text: "@" in text)

    def _group_columns(self) -> list[int]:
        if self.columns.is_chosen(GROUP):
            return self.columns.chosen(GROUP)
        if headed := self.headed(words.GROUP):
            return headed
        # A room is a group only where people answer for themselves. In a teacher's list it may hold many groups.
        answer_for_themselves = bool(self.columns.timestamps or self.headed(words.ROLE))
        return self.headed(words.ROOM) if answer_for_themselves and not self.columns.players else []

    def _fill_down_numbers(self) -> None:
        """On a sheet with a row for each role, a group's number is often typed only in its first row."""
        if self.columns.timestamps or not self.headed(words.ROLE):
            return
        for column in self.headed(words.GROUP):
            numbers = [entry.texts[column] for entry in self.entries if entry.texts[column]]
            if self.entries[0].texts[column] and len(set(numbers)) == len(numbers) <= len(self.entries) / 2:
                number = ""
                for entry in self.entries:
                    number = entry.texts[column] = entry.texts[column] or number

    def _has_a_party(self, column: int) -> bool:
        return any(role_of(entry, column) for entry in self._sample)

    def _unheaded_roles(self) -> list[int]:
        """The other columns that hold parties' names."""
        most_spellings = 3 * max(len(entry.reader.scenario.parties) for entry in self._sample)
        found = []
        for column in self.candidates:
            is_taken = column in (*self.headed_roles, *self.occasions, *self.numbers)
            if is_taken or self.variety(column) * len(self._sample) > most_spellings:
                continue
            if sum(role_of(entry, column) is not None for entry in self._sample) >= MOST * len(self._sample):
                found.append(column)
        return found


def _is_yes_or_no(text: str) -> bool:
    """A lone letter or digit may be a group's name."""
    return len(text) > 1 and not text[0].isdigit() and words.yes_or_no(text) is not None
