"""Which rows of a table are one negotiation: a row for each player of a group, or a form that was sent twice."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from hani_catalog.results.tables import words
from hani_catalog.results.tables.columns import GROUP, NAME, ROLE, Columns
from hani_catalog.results.tables.rows import Entry
from hani_catalog.support.names import fold, match

_MOST_ROWS_FOR_EACH_NUMBER = 1.5
"""With more rows than this for each group's number, repeats are the rule and not a slip."""
_ROWS_SAMPLED = 200
_ROLES_SPELT_RIGHT = 0.6

Key = Callable[[Entry], Hashable | None]
"""What the rows of one negotiation have in common. None for a row that does not say."""


@dataclass
class Grouping:
    """How a table's rows make negotiations."""

    groups: list[list[Entry]]
    columns: list[int] = field(default_factory=list)
    """The columns that tell the groups apart."""
    role: int | None = None
    """The column that has each row's role, if a row is one player's."""
    names: list[int] = field(default_factory=list)
    """The columns that have that player's name."""


def role_of(entry: Entry, column: int) -> str | None:
    """The party that a cell names, as "buyer" and "I was the Buyer" do."""
    text = entry.texts[column]
    parties = [party.name for party in entry.reader.scenario.parties]
    if exact := match(text, parties):
        return exact
    held = [party for party in parties if words.holds(text, party)]
    longest = [party for party in held if all(words.holds(party, other) for other in held)]
    return longest[0] if len(longest) == 1 else None


def same_name(text: str) -> str:
    """A name without its letter case or extra spaces."""
    return " ".join(text.casefold().split())


class Grouper:
    """Finds the grouping of a table's entries. Headings are a hint, and the rows' shape decides."""

    def __init__(self, columns: Columns, entries: Sequence[Entry]) -> None:
        """Raises `GridError` if the user named a column that is not there."""
        self.columns = columns
        self.entries = entries
        self.timestamps = columns.timestamps
        clocks = entries[0].reader.clock_columns.values()
        self.free = [column for column in columns.free if column not in (*self.timestamps, *clocks)]
        self.free = [column for column in self.free if self._mostly(column, bool)]
        self.occasions = self._headed(words.OCCASION)
        self.numbered_by = self._headed(words.GROUP)
        self.is_settled = columns.is_chosen(GROUP)
        """Whether the user has said which column has the groups, or that none has."""
        if self.is_settled:
            chosen = columns.chosen(GROUP)
            self.numbered_by = [] if chosen is None else [chosen]

    def grouping(self) -> Grouping:
        """Raises `GridError` if the user named a column that is not there."""
        alone = Grouping([[entry] for entry in self.entries])
        if self.columns.is_our_csv:
            return alone
        roles = self._role_columns()
        found = self._by_roles(roles)
        if found is None:
            found = self._by_number() or self._by_names() or alone
            found.role = self._lone_role(roles)
        if found.role is not None:
            # Where partners name each other, the group's columns are the players' too.
            group_columns = [] if found.columns == self._partners else found.columns
            found.names = self._name_columns(taken=[*roles, *group_columns])
        return found

    def _lone_role(self, roles: Sequence[int]) -> int | None:
        """Where no groups show it, only its heading says that a column of parties is the row's own role."""
        if self.columns.is_chosen(ROLE):
            return roles[0] if roles else None
        headed = [column for column in roles if column in self._headed(words.ROLE)]
        return headed[0] if headed and not self.columns.players else None

    def _mostly(self, column: int, test: Callable[[str], object]) -> bool:
        sample = self.entries[:_ROWS_SAMPLED]
        return 2 * sum(bool(test(entry.texts[column])) for entry in sample) > len(sample)

    def _headed(self, subject: words.Phrases) -> list[int]:
        return [column for column in self.free if subject.are_subject_of(self.columns.headings[column])]

    def _role_columns(self) -> list[int]:
        """The columns that hold parties' names, those that are headed as roles first."""
        if self.columns.is_chosen(ROLE):
            chosen = self.columns.chosen(ROLE)
            return [] if chosen is None else [chosen]
        headed = self._headed(words.ROLE)
        sample = self.entries[:_ROWS_SAMPLED]
        n_parties = max(len(entry.reader.scenario.parties) for entry in sample)
        found = []
        for column in self.free:
            if column in (*self.occasions, *self.numbered_by):
                continue
            if column not in headed and len({entry.texts[column] for entry in sample}) > 3 * n_parties:
                continue
            n_roles = sum(role_of(entry, column) is not None for entry in sample)
            if n_roles >= (1 if column in headed else _ROLES_SPELT_RIGHT * len(sample)):
                found.append(column)
        return sorted(found, key=lambda column: column not in headed)

    def _by_roles(self, roles: Sequence[int]) -> Grouping | None:
        """The columns whose groups best hold each role once. Unless they are headed as groups, most rows must fit."""
        headed = [*self.numbered_by, *self.occasions] if self.numbered_by else None
        best, most = None, 0
        for role in roles:
            held = {entry.row: role_of(entry, role) for entry in self.entries}
            for columns, key in self._possible_keys(roles):
                groups = self._grouped(key)
                count = sum(len(group) for group in groups if _has_each_role_once([held[each.row] for each in group]))
                fits_most = 2 * count > len(self.entries)
                if count > most and (fits_most or columns == headed):
                    best, most = Grouping(groups, columns, role), count
                if fits_most and columns == headed:
                    return best
        return best

    def _possible_keys(self, roles: Sequence[int]) -> Iterator[tuple[list[int], Key]]:
        usual = [*self.numbered_by, *self.occasions]
        if self.numbered_by:
            yield usual, _key(usual)
            if self._are_mostly_single(self._grouped(_key(usual))):
                return
        if self.is_settled:
            return
        for column in self.free:
            if column not in (*usual, *roles, *self._headed(words.PERSON)):
                columns = [*self.numbered_by, column, *self.occasions]
                yield columns, _key(columns)
        if self.columns.players and not self.numbered_by:
            columns = [*self.columns.players.values(), *self.occasions]
            yield columns, _key(columns)
        if self._partners:
            yield self._partners, _partners_key(self._partners, self.occasions)

    @cached_property
    def _partners(self) -> list[int]:
        """Two columns in which people name themselves and each other, so that most rows have a mirror image."""
        sample = self.entries[:_ROWS_SAMPLED]
        names = {column: [same_name(entry.texts[column]) for entry in sample] for column in self.free}
        varied = [column for column in self.free if len(set(names[column])) * 2 > len(sample)]
        varied = [column for column in varied if not self._mostly(column, str.isdecimal)]
        for first in varied:
            for second in varied[varied.index(first) + 1 :]:
                pairs = set(zip(names[first], names[second], strict=True))
                mirrored = sum(one != other and (other, one) in pairs for one, other in pairs)
                if 2 * mirrored > len(pairs) and role_of(sample[0], first) is None:
                    return [first, second]
        return []

    def _by_number(self) -> Grouping | None:
        """Rows that have one group's number, where no column of roles explains the repeats."""
        numbered_by = self.numbered_by or self._numbering()
        if not numbered_by:
            return None
        columns = [*numbered_by, *self.occasions]
        groups = self._grouped(_key(columns))
        if not self.is_settled and not self._are_retold(groups):
            are_sections = not self.numbered_by or not self._are_small(groups)
            if are_sections or self._has_rounds(columns):
                return None
        return Grouping([part for group in groups for part in self._by_players(group)], columns)

    def _numbering(self) -> list[int]:
        """A column that counts 1, 2, 3… at the head of the rows, whatever its heading."""
        first_issue = min(self.entries[0].reader.issues)
        leading = [column for column in self._own_answers() if column < first_issue][:2]
        for column in [] if self.is_settled else leading:
            texts = {entry.texts[column] for entry in self.entries}
            if all(text.isdecimal() for text in texts):
                is_count = len(texts) > 1 and texts == {str(number + 1) for number in range(len(texts))}
                return [column] if is_count else []
        return []

    def _own_answers(self) -> list[int]:
        """The columns that a person filled in. A form puts its own serial number before its timestamp."""
        start = min(self.timestamps, default=0)
        return [column for column in self.free if column > start and column not in self.occasions]

    def _has_rounds(self, columns: list[int]) -> bool:
        """Whether another column has a few values, under each of which no group's number repeats."""
        for column in self.free:
            is_few = 2 * len({entry.texts[column] for entry in self.entries}) <= len(self.entries)
            if is_few and len(self._grouped(_key([*columns, column]))) == len(self.entries):
                return True
        return False

    def _by_players(self, group: list[Entry]) -> list[list[Entry]]:
        """Rows that name wholly different players are different negotiations, whatever their number."""
        parts: list[list[Entry]] = []
        for entry in group:
            for part in parts:
                if not self._have_other_players(entry, part[0]):
                    part.append(entry)
                    break
            else:
                parts.append([entry])
        return parts

    def _have_other_players(self, first: Entry, second: Entry) -> bool:
        pairs = [(first.texts[column], second.texts[column]) for column in self.columns.players.values()]
        are_same = [same_name(one) == same_name(other) for one, other in pairs if one and other]
        return bool(are_same) and not any(are_same)

    def _by_names(self) -> Grouping | None:
        """With no group's number: rows that name the same people."""
        if self.is_settled:
            return None
        players = list(self.columns.players.values())
        if self._partners and not players:
            return Grouping(self._grouped(_partners_key(self._partners, self.occasions)), self._partners)
        is_form = bool(self.timestamps or self._headed(words.PERSON))
        columns = players or (self._own_answers()[:1] if self.timestamps else [])
        if not columns:
            return None
        named = _key([*columns, *self.occasions])
        groups = self._grouped(named)
        if players and is_form and self._are_retold(groups):
            return Grouping(groups, columns)
        if not self._are_mostly_single(groups):
            return None
        # One person may play twice, so only an entry that says the same again is a repeat.
        if is_form:
            return Grouping(self._grouped(lambda entry: named(entry) and (named(entry), entry.outcome)), columns)
        return Grouping(self._grouped(lambda entry: named(entry) and tuple(entry.texts)), columns)

    def _are_retold(self, groups: Sequence[Sequence[Entry]]) -> bool:
        """Whether the rows of these groups look like accounts of one negotiation each."""
        return self._are_mostly_single(groups) or (self._are_small(groups) and _mostly_agree(groups))

    def _are_mostly_single(self, groups: Sequence[Sequence[Entry]]) -> bool:
        return len(self.entries) <= _MOST_ROWS_FOR_EACH_NUMBER * len(groups)

    def _are_small(self, groups: Sequence[Sequence[Entry]]) -> bool:
        return median(map(len, groups)) <= self.entries[0].reader.scenario.seating.size + 1

    def _grouped(self, key: Key) -> list[list[Entry]]:
        groups: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            groups[entry.reader, key(entry) or entry.row].append(entry)
        return list(groups.values())

    def _name_columns(self, taken: Sequence[int]) -> list[int]:
        if self.columns.is_chosen(NAME):
            chosen = self.columns.chosen(NAME)
            return [] if chosen is None else [chosen]
        free = [column for column in self.free if column not in (*taken, *self.occasions)]
        parts = [column for column in self._headed(words.PART_OF_A_NAME) if column in free]
        if len(parts) == 2:
            return parts
        headed = [column for column in (*parts, *self._headed(words.PERSON)) if column in free]
        in_words = [column for column in free if not self._mostly(column, str.isdecimal)]
        if headed:
            return [column for column in headed if column in in_words][:1] or headed[:1]
        # People answer who they are before they say what they agreed, and no two give the same answer.
        first_issue = min(self.entries[0].reader.issues)
        for column in in_words:
            is_varied = len({entry.texts[column] for entry in self.entries}) > 0.8 * len(self.entries)
            if is_varied and column < first_issue and self.columns.table.export_tags.get(column) != "ResponseId":
                return [column]
        return []


def _key(columns: Sequence[int]) -> Key:
    def key(entry: Entry) -> Hashable | None:
        numbers = tuple([_group_number(entry.texts[column]) for column in columns])
        return numbers if numbers[0] else None

    return key


def _partners_key(partners: Sequence[int], occasions: Sequence[int]) -> Key:
    def key(entry: Entry) -> Hashable | None:
        names = frozenset(same_name(entry.texts[column]) for column in partners)
        occasion = tuple(fold(entry.texts[column]) for column in occasions)
        return None if "" in names else (names, occasion)

    return key


def _group_number(text: str) -> str:
    """The same for "7", "07", "#7" and "Pair 7"."""
    if not (text.isascii() and text.isdecimal()):
        text = words.GROUP.removed_from(re.sub(r"(?<=\D)(?=\d)", " ", text)).strip() or text.casefold()
    return text.lstrip("0") or text[:1]


def _has_each_role_once(roles: Sequence[str | None]) -> bool:
    """One role may be there twice: leftover students share one."""
    distinct = set(roles) - {None}
    return len(distinct) > 1 and len(roles) <= len(distinct) + 1


def _mostly_agree(groups: Sequence[Sequence[Entry]]) -> bool:
    repeats = [group for group in groups if len(group) > 1]
    return 2 * sum(len({entry.outcome for entry in group}) == 1 for group in repeats) > len(repeats)
