"""Which rows of a table are one negotiation: a row for each player of a group, or a form that was sent twice.

A column that is headed as the group is believed, unless the rows with one number mostly tell of different deals. Any
other column must prove itself: most rows must have a partner under it, and partners must give the same deal.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from hani_catalog.formats.cells import GridError
from hani_catalog.results.tables import words
from hani_catalog.results.tables.columns import GROUP, NAME, ROLE, Columns
from hani_catalog.results.tables.headings import ROWS_SAMPLED
from hani_catalog.results.tables.partners import pair_up
from hani_catalog.results.tables.rows import Entry
from hani_catalog.results.tables.words import same_name
from hani_catalog.support.names import match, quote

_MOST = 0.75
"""The share of a table that must show a pattern. The rest may be slips."""
_FEWEST_PAIRS = 3
_MANY_DEALS = 10
_NUMBER_WITH_WORDS = re.compile(r"\D*(\d+)(?: ?\(.*\)|[ ,:–-]+[^\W\d]{3}.*)?")

Groups = list[list[Entry]]
Key = Callable[[Entry], Hashable | None]
"""What the rows of one negotiation have in common. None for a row that does not say."""


@dataclass
class Grouping:
    """How a table's rows make negotiations."""

    groups: Groups
    columns: list[int] = field(default_factory=list)
    """The columns that tell the groups apart."""
    role: int | None = None
    """The column that has each row's role, if a row is one player's."""
    names: list[int] = field(default_factory=list)
    """The columns that have that player's name."""
    note: str = ""


def role_of(entry: Entry, column: int) -> str | None:
    """The party that a cell names, as "buyer" and "I was the Buyer" do."""
    text = entry.texts[column]
    parties = [party.name for party in entry.reader.scenario.parties]
    if exact := match(text, parties):
        return exact
    held = [party for party in parties if words.holds(text, party)]
    longest = [party for party in held if all(words.holds(party, other) for other in held)]
    return longest[0] if len(longest) == 1 else None


class Grouper:
    """Finds the grouping of a table's entries."""

    def __init__(self, columns: Columns, entries: Sequence[Entry]) -> None:
        """Raises `GridError` if the user named a column that is not there."""
        self.columns = columns
        self.entries = entries
        self.sample = entries[:ROWS_SAMPLED]
        self.first_issue = min(entries[0].reader.issues)
        self.players = list(columns.players.values())
        times = {*columns.timestamps, *entries[0].reader.clock_columns.values()}
        self.free = [column for column in columns.free if column not in times]
        self._fill_down_numbers()
        self.free = [column for column in self.free if columns.mostly(column, bool)]
        self.free = [column for column in self.free if not columns.mostly(column, _is_yes_or_no)]
        self.occasions = self._headed(words.OCCASION)
        self.is_settled = columns.is_chosen(GROUP)
        """Whether the user has said which column has the groups, or that none has."""
        self.numbered_by = columns.chosen(GROUP) if self.is_settled else self._group_columns()
        self.headed_roles = columns.chosen(ROLE) if columns.is_chosen(ROLE) else self._headed(words.ROLE)
        self.roles = self.headed_roles if columns.is_chosen(ROLE) else self._columns_of_parties()
        self.is_personal = bool(columns.timestamps or self._name_columns(taken=self.numbered_by))
        """Whether a row may be one person's account."""

    def grouping(self) -> Grouping:
        """Raises `GridError` if partners have a row each, and nothing says who met whom."""
        found = Grouping([[entry] for entry in self.entries])
        if self.columns.is_our_csv:
            return found
        if self.numbered_by:
            found = self._by_number() or found
        if not self.is_settled and len(found.groups) == len(self.entries) and not self._is_numbered_once(found):
            found = self._by_agreement() or self._by_sender() or found
        if found.role is None and (not self.players or self.columns.is_chosen(ROLE)):
            found.role = next((column for column in self.roles if column in self.headed_roles), None)
        if found.role is not None:
            found.names = self._name_columns(taken=[*self.roles, *found.columns])
        if not (found.columns or self.is_settled or self.players):
            self._refuse_unpaired(found.role)
        return found

    def _is_numbered_once(self, found: Grouping) -> bool:
        """Whether each row has a group's number of its own. With a role too, "Team" may be only one side."""
        return bool(found.columns) and not set(self.roles) & set(self.headed_roles)

    def _headed(self, subject: words.Phrases) -> list[int]:
        return [column for column in self.free if subject.are_subject_of(self.columns.headings[column])]

    def _group_columns(self) -> list[int]:
        """A room is a group only where people answer for themselves. In a teacher's list it may hold many groups."""
        rooms_are_groups = not self.players and bool(self.columns.timestamps or self._headed(words.ROLE))
        return self._headed(words.GROUP) or (self._headed(words.ROOM) if rooms_are_groups else [])

    def _distinct(self, column: int) -> int:
        return len({entry.texts[column] for entry in self.sample})

    def _fill_down_numbers(self) -> None:
        """On a sheet with a row for each role, a group's number is often typed only in its first row."""
        if self.columns.timestamps or not self._headed(words.ROLE):
            return
        for column in self._headed(words.GROUP):
            numbers = [entry.texts[column] for entry in self.entries if entry.texts[column]]
            if self.entries[0].texts[column] and len(set(numbers)) == len(numbers) <= len(self.entries) / 2:
                number = ""
                for entry in self.entries:
                    number = entry.texts[column] = entry.texts[column] or number

    def _columns_of_parties(self) -> list[int]:
        """The columns that hold parties' names, those that are headed as roles first."""
        n_parties = max(len(entry.reader.scenario.parties) for entry in self.sample)
        headed, others = [], []
        for column in self.free:
            roles = (role_of(entry, column) is not None for entry in self.sample)
            if column in self.headed_roles:
                if any(roles):
                    headed.append(column)
            elif self._distinct(column) <= 3 * n_parties and sum(roles) >= _MOST * len(self.sample):
                others.append(column)
        return headed + [column for column in others if column not in (*self.occasions, *self.numbered_by)]

    def _by_number(self) -> Grouping | None:
        """Rows that have one number under a heading such as "Group". None if that only sorts them into classes."""
        columns = [*self.numbered_by, *self.occasions]
        groups = self._grouped(self._key(columns))
        found = self._despite_occasions() or self._confirmed(groups, columns, is_headed=True)
        if found is None and (self.is_settled or 2 * len(self.entries) <= 3 * len(groups)):
            found = Grouping(groups, columns)
        if found is not None:
            found.groups = [part for group in found.groups for part in self._by_players(group)]
            return found

        # The numbers may start again in each section or round, under a heading that we do not know.
        for column in self.free:
            if column not in (*columns, *self.roles) and 2 * self._distinct(column) <= len(self.sample):
                parts = self._grouped(self._key([*columns, column]))
                if len(parts) == len(self.entries):
                    return None
                if found := self._confirmed(parts, [*columns, column], is_headed=True):
                    return found
        groups = [part for group in groups for part in self._by_players(group)]
        if not self._are_small(groups):
            return None
        if len(_repeated(groups)) < 2:
            return Grouping(groups, columns)
        heading = quote(self.columns.headings[columns[0]])
        note = f"Rows with the same {heading} mostly differ, so each counts as a negotiation of its own."
        return Grouping([[entry] for entry in self.entries], note=note)

    def _despite_occasions(self) -> Grouping | None:
        """Partners may answer on different days, or write their class's name differently."""
        if not self.occasions or not self.is_personal:
            return None
        return self._confirmed(self._grouped(self._key(self.numbered_by)), self.numbered_by, is_headed=False)

    def _by_agreement(self) -> Grouping | None:
        """Partners' rows, where no heading says which column pairs them."""
        if self.players:
            groups = self._grouped(self._key([*self.players, *self.occasions]))
            games = _games_played(groups, self.players)
            are_people = sum(count == 1 for count in games.values()) >= _MOST * len(games)
            if are_people and (found := self._confirmed(groups, self.players, is_headed=False)):
                return found
            if len(self.players) >= self.entries[0].reader.scenario.seating.size:
                return None
        if found := self._by_partners():
            return found
        not_keys = {*self.occasions, *self.roles, *self._headed(words.PERSON)}
        for column in self.free:
            if column in not_keys or self._distinct(column) == len(self.entries):
                continue
            columns = [column, *self.occasions]
            if found := self._confirmed(self._grouped(self._key(columns)), columns, is_headed=False):
                return found
        return None

    def _confirmed(self, groups: Groups, columns: list[int], is_headed: bool) -> Grouping | None:
        """The grouping, if its groups have each role once or tell of one deal each."""
        repeated = _repeated(groups)
        are_few = 2 * sum(map(len, repeated)) <= len(self.entries)
        if are_few and len(repeated) < _FEWEST_PAIRS:
            return None
        agreed = [group for group in repeated if len({entry.outcome for entry in group}) == 1]
        deals = {group[0].outcome for group in agreed}
        half_agree = 2 * len(agreed) >= len(repeated) and bool(deals - {None})
        for role in self.roles:
            cast = [group for group in repeated if _has_each_role_once(group, role)]
            if are_few:
                fits = role in self.headed_roles and min(len(cast), len(agreed)) >= _MOST * len(repeated)
            elif role in self.headed_roles:
                fits = 2 * len(cast) > len(repeated) and (is_headed or half_agree)
            else:
                fits = len(cast) >= _MOST * len(repeated) and half_agree and (is_headed or len(cast) > 1)
            if fits:
                return Grouping(groups, columns, role)
        if are_few:
            return None
        if is_headed:
            fits = 2 * len(agreed) >= len(repeated) and (self.is_personal or self._are_small(groups))
        else:
            is_typical = len(agreed) >= _MOST * len(groups) and len(deals) > 1
            fits = is_typical and self.is_personal and self._are_small(groups)
        return Grouping(groups, columns) if fits else None

    def _by_sender(self) -> Grouping | None:
        """The few rows that come again, in a table where each person is otherwise in one negotiation."""
        is_form = bool(self.columns.timestamps)
        # A form puts its own serial number before its timestamp.
        answers = [column for column in self.free if column > min(self.columns.timestamps, default=0)]
        answers = [column for column in answers if column not in self.occasions and self._distinct(column) > 1]
        columns = self.players or (answers[:1] if is_form else [])
        if not columns:
            return None
        sender = self._key([*columns, *self.occasions])
        groups = self._grouped(sender)
        if len(groups) < _MOST * len(self.entries):
            return None
        games = _games_played(groups, columns)
        says_who = is_form and (bool(self.players) or self._identifies(columns[0]))

        def key(entry: Entry) -> Hashable | None:
            play_once = [games[name] == 1 for name in _names(entry, columns)]
            if not sender(entry) or not any(play_once):
                return None
            if says_who and all(play_once):
                return sender(entry)
            return sender(entry), entry.outcome, tuple(entry.texts[column] for column in answers)

        groups = self._grouped(key)
        return Grouping(groups, columns) if _repeated(groups) else None

    def _identifies(self, column: int) -> bool:
        """Whether a column has people's names or addresses, or groups' numbers."""
        texts = {entry.texts[column] for entry in self.entries}
        is_count = texts == {str(number + 1) for number in range(len(texts))} and column < self.first_issue
        is_headed = column in self._headed(words.PERSON) or words.NUMBER.occur_in(self.columns.headings[column])
        return is_count or is_headed or self._holds_addresses(column)

    def _refuse_unpaired(self, role: int | None) -> None:
        """Rows that give each deal once for each seat are partners', and would count it several times."""
        if _roles_mirror(self.entries, role) if role else self.is_personal and _deals_repeat(self.entries):
            fault = "Partners seem to have a row each, but no column says who met whom."
            advice = "Add a column 'Group'. If each row is a negotiation of its own, use --column group=none."
            raise GridError(f"{fault} {advice}", self.columns.table.heading_cell(role or 1))

    def _by_partners(self) -> Grouping | None:
        """Rows in which people name themselves and each other."""
        varied = [column for column in self.free if 2 * self._distinct(column) > len(self.sample)]
        names = [column for column in varied if self._holds_words(column) and column not in self.roles]
        if self.numbered_by:  # One team may give the number of the other.
            names = varied
        for own, other in combinations(names, 2):
            pairs = pair_up(self.entries, own, other, lambda entry: tuple(_names(entry, self.occasions)))
            if pairs and (found := self._confirmed(self._grouped_by_row(pairs), [other], is_headed=True)):
                return found
        return None

    def _by_players(self, group: list[Entry]) -> Groups:
        """Rows with other players in every role are other negotiations, unless those only swapped their names."""
        if len(group) == 1 or not self.players:
            return [group]
        parts: Groups = []
        part_of: dict[Hashable, list[Entry]] = {}
        for entry in group:
            marks: list[Hashable] = []
            for column in self.players:
                if name := same_name(entry.texts[column]):
                    marks += [(name, column), (name, entry.outcome)]
            met = [part_of[mark] for mark in marks if mark in part_of] if marks else parts
            part = met[0] if met else []
            if not met:
                parts.append(part)
            part.append(entry)
            part_of |= dict.fromkeys(marks, part)
        return parts

    def _are_small(self, groups: Groups) -> bool:
        most = self.entries[0].reader.scenario.seating.size + 1
        return sum(len(group) <= most for group in groups) >= _MOST * len(groups)

    def _key(self, columns: Sequence[int]) -> Key:
        numbers = [_group_numbers({entry.texts[column] for entry in self.entries}) for column in columns]

        def key(entry: Entry) -> Hashable | None:
            found = tuple([known[entry.texts[column]] for known, column in zip(numbers, columns, strict=True)])
            return found if found[0] else None

        return key

    def _grouped(self, key: Key) -> Groups:
        groups: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            groups[entry.reader, key(entry) or entry.row].append(entry)
        return list(groups.values())

    def _grouped_by_row(self, keys: Mapping[int, Hashable]) -> Groups:
        return self._grouped(lambda entry: keys.get(entry.row))

    def _holds_words(self, column: int) -> bool:
        return not self.columns.mostly(column, str.isdecimal)

    def _name_columns(self, taken: Sequence[int]) -> list[int]:
        if self.columns.is_chosen(NAME):
            return self.columns.chosen(NAME)
        free = [column for column in self.free if column not in (*taken, *self.occasions)]
        parts = [column for column in self._headed(words.PART_OF_A_NAME) if column in free]
        if len(parts) == 2:
            return parts
        if headed := [column for column in (*parts, *self._headed(words.PERSON)) if column in free]:
            return [max(headed, key=lambda column: (self._holds_words(column), not self._holds_addresses(column)))]
        # People answer who they are before they say what they agreed, and no two give the same answer.
        for column in filter(self._holds_words, free):
            is_varied = self._distinct(column) > _MOST * len(self.sample)
            if is_varied and column < self.first_issue and self.columns.table.export_tags.get(column) != "ResponseId":
                return [column]
        return []

    def _holds_addresses(self, column: int) -> bool:
        return self.columns.mostly(column, lambda text: "@" in text)


def _repeated(groups: Groups) -> Groups:
    return [group for group in groups if len(group) > 1]


def _names(entry: Entry, columns: Sequence[int]) -> list[str]:
    return [same_name(entry.texts[column]) for column in columns if entry.texts[column]]


def _is_yes_or_no(text: str) -> bool:
    """A lone letter or digit may be a group's name."""
    return len(text) > 1 and not text[0].isdigit() and words.yes_or_no(text) is not None


def _games_played(groups: Groups, columns: Sequence[int]) -> Counter[str]:
    return Counter(name for group in groups for name in _names(group[0], columns))


def _roles_mirror(entries: Sequence[Entry], column: int) -> bool:
    """Whether the rows of one role give much the same deals as those of another."""
    by_role: dict[str | None, Counter[Hashable]] = defaultdict(Counter)
    for entry in entries:
        by_role[role_of(entry, column)][entry.reader, entry.outcome] += 1
    for first, second in combinations(by_role.values(), 2):
        shared = first & second
        if len(shared) > 1 and shared.total() >= _MOST * max(first.total(), second.total()):
            return True
    return False


def _deals_repeat(entries: Sequence[Entry]) -> bool:
    """Whether deals come once for each seat more often than they would by chance."""
    seats = entries[0].reader.scenario.seating.size
    counts = Counter((entry.reader, entry.outcome) for entry in entries if entry.outcome is not None).values()
    if len(counts) < _MANY_DEALS:
        return len(counts) >= _FEWEST_PAIRS and all(count == seats for count in counts)
    return sum(count % seats == 0 for count in counts) >= 0.85 * len(counts)


def _group_numbers(texts: set[str]) -> dict[str, str]:
    """The same for "7", "07", "#7", "Pair 7" and, if one of those is there, "G7" and "7 (corrected)"."""
    numbers = {text: _group_number(text) for text in texts}
    plain = set(numbers.values())
    for text in texts:
        if (found := _NUMBER_WITH_WORDS.fullmatch(text)) and _group_number(found[1]) in plain:
            numbers[text] = _group_number(found[1])
    return numbers


def _group_number(text: str) -> str:
    if not (text.isascii() and text.isdecimal()):
        text = words.GROUP.removed_from(re.sub(r"(?<=\D)(?=\d)", " ", text)).strip() or text.casefold()
    return text.lstrip("0") or text[:1]


def _has_each_role_once(group: Sequence[Entry], column: int) -> bool:
    """One role may be there twice: leftover students share one."""
    if len(group) > len(group[0].reader.scenario.parties) + 1:
        return False
    distinct = {role_of(entry, column) for entry in group} - {None}
    return len(distinct) > 1 and len(group) <= len(distinct) + 1
