"""Which rows of a table are one negotiation: a row for each player of a group, or a form that was sent twice.

A column that is headed as the group is believed, unless the rows with one number mostly tell of different deals. Any
other column must prove itself: most rows must have a partner under it, and partners must give the same deal.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, filterfalse

from hani_catalog.formats.cells import GridError
from hani_catalog.results.tables import words
from hani_catalog.results.tables.columns import GROUP, ROLE, Columns
from hani_catalog.results.tables.partners import pair_up
from hani_catalog.results.tables.people import MOST, People, role_of
from hani_catalog.results.tables.rows import Entry
from hani_catalog.results.tables.words import same_name
from hani_catalog.support.names import quote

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


class Grouper:
    """Finds the grouping of a table's entries."""

    def __init__(self, columns: Columns, entries: Sequence[Entry]) -> None:
        """Raises `GridError` if the user named a column that is not there."""
        self.columns = columns
        self.entries = entries
        self.people = People(columns, entries)
        self.players = list(columns.players.values())
        self.seats = entries[0].reader.scenario.seating.size
        self.is_settled = columns.is_chosen(GROUP)
        """Whether the user has said which column has the groups, or that none has."""

    def grouping(self) -> Grouping:
        """Raises `GridError` if partners have a row each, and nothing says who met whom."""
        if self.columns.is_our_csv:
            return self._apart()
        people = self.people
        found = self._by_number() if people.numbers else self._apart()
        # Beside a role, a "Team" that has only one row may be just one side.
        is_explained = bool(found.columns) and not people.headed_roles
        if len(found.groups) == len(self.entries) and not (self.is_settled or is_explained):
            found = self._by_agreement() or self._by_sender() or found

        if found.role is None and (not self.players or self.columns.is_chosen(ROLE)):
            found.role = next(iter(people.headed_roles), None)
        if found.role is not None:
            found.names = people.names(taken=[*people.roles, *found.columns])
        if not (self.is_settled or self.players):
            self._refuse_unpaired(found)
        return found

    def _apart(self, note: str = "") -> Grouping:
        return Grouping([[entry] for entry in self.entries], note=note)

    def _by_number(self) -> Grouping:
        """Rows that have one number under a heading such as "Group", unless that only sorts them into classes."""
        columns = [*self.people.numbers, *self.people.occasions]
        groups = self._grouped(self._key(columns))
        are_mostly_single = 2 * len(self.entries) <= 3 * len(groups)
        found = self._despite_occasions() or self._confirmed(groups, columns, is_headed=True)
        if found is None and (self.is_settled or are_mostly_single):
            found = Grouping(groups, columns)
        if found is not None:
            found.groups = self._split_by_players(found.groups)
            return found
        if found := self._within_sections(columns):
            return found

        groups = self._split_by_players(groups)
        if not self._are_small(groups):
            return self._apart()
        if len(_repeated(groups)) < 2:
            return Grouping(groups, columns)
        heading = quote(self.columns.headings[columns[0]])
        return self._apart(f"Rows with the same {heading} mostly differ, so each counts as a negotiation of its own.")

    def _despite_occasions(self) -> Grouping | None:
        """Partners may answer on different days, or write their class's name differently."""
        people = self.people
        if not people.occasions or not people.is_personal:
            return None
        return self._confirmed(self._grouped(self._key(people.numbers)), people.numbers, is_headed=False)

    def _within_sections(self, columns: list[int]) -> Grouping | None:
        """The numbers may start again in each section or round, under a heading that we do not know."""
        for column in self.people.candidates:
            if column in (*columns, *self.people.roles) or self.people.variety(column) > 0.5:
                continue
            groups = self._grouped(self._key([*columns, column]))
            if len(groups) == len(self.entries):
                return self._apart()
            if found := self._confirmed(groups, [*columns, column], is_headed=True):
                return found
        return None

    def _by_agreement(self) -> Grouping | None:
        """Partners' rows, where no heading says which column pairs them."""
        if len(self.players) >= self.seats:
            return self._by_players()
        return self._by_players() or self._by_partners() or self._by_any_column()

    def _by_players(self) -> Grouping | None:
        """Rows that name the same players. Agents, who meet many others, also meet each other again."""
        if not self.players:
            return None
        groups = self._grouped(self._key([*self.players, *self.people.occasions]))
        games = _games_played(groups, self.players)
        if sum(count == 1 for count in games.values()) < MOST * len(games):
            return None
        return self._confirmed(groups, self.players, is_headed=False)

    def _by_partners(self) -> Grouping | None:
        """Rows in which people name themselves and each other, or teams give each other's numbers."""
        people = self.people
        columns = [column for column in people.candidates if people.variety(column) > 0.5]
        if not people.numbers:
            columns = [column for column in filter(people.holds_words, columns) if column not in people.roles]
        for own, other in combinations(columns, 2):
            pairs = pair_up(self.entries, own, other, lambda entry: tuple(_names(entry, people.occasions)))
            if pairs and (found := self._confirmed(self._grouped_by_row(pairs), [other], is_headed=True)):
                return found
        return None

    def _by_any_column(self) -> Grouping | None:
        people = self.people
        not_keys = {*people.occasions, *people.roles, *people.headed(words.PERSON)}
        for column in people.candidates:
            if column in not_keys or len({entry.texts[column] for entry in self.entries}) == len(self.entries):
                continue
            columns = [column, *people.occasions]
            if found := self._confirmed(self._grouped(self._key(columns)), columns, is_headed=False):
                return found
        return None

    def _confirmed(self, groups: Groups, columns: list[int], is_headed: bool) -> Grouping | None:
        """The grouping, if its groups have each role once or tell of one deal each."""
        evidence = _Evidence(groups)
        for role in self.people.roles:
            if evidence.shows_roles(role, role in self.people.headed_roles, is_headed):
                return Grouping(groups, columns, role)
        if not evidence.covers_most_rows:
            return None
        signs = (self.people.is_personal, self._are_small(groups))
        if is_headed:
            fits = evidence.share_agreeing >= 0.5 and any(signs)
        else:
            fits = len(evidence.agreeing) >= MOST * len(groups) and len(evidence.endings) > 1 and all(signs)
        return Grouping(groups, columns) if fits else None

    def _by_sender(self) -> Grouping | None:
        """The few rows that come again, in a table where each person is otherwise in one negotiation."""
        is_form = bool(self.columns.timestamps)
        answers = self.people.answers()
        if self.players:
            columns, says_who = self.players, is_form
        elif is_form and answers:
            columns, says_who = answers[:1], self.people.identifies(answers[0])
        else:
            return None
        sender = self._key([*columns, *self.people.occasions])
        groups = self._grouped(sender)
        n_repeats = len(self.entries) - len(groups)
        # In a small class, one repeat is already a large share of the rows.
        are_few = len(groups) >= MOST * len(self.entries) or (n_repeats == 1 and len(groups) > 1)
        if not n_repeats or not are_few:
            return None

        games = _games_played(groups, columns)
        keys: dict[int, Hashable] = {}
        for entry in self.entries:
            counts = {games[name] for name in _names(entry, columns)}
            if says_who and counts == {1}:
                keys[entry.row] = sender(entry)
            elif sender(entry) and 1 in counts:  # It may be a second game, unless every answer is the same.
                texts = _names(entry, answers) if is_form else entry.texts
                keys[entry.row] = sender(entry), entry.outcome, tuple(texts)
        groups = self._grouped_by_row(keys)
        return Grouping(groups, columns) if _repeated(groups) else None

    def _refuse_unpaired(self, found: Grouping) -> None:
        """Rows that give each deal once for each seat are partners', and would count it several times."""
        people = self.people
        if not people.is_personal and found.role is None:
            return
        firsts = [group[0] for group in found.groups]
        if found.columns:
            # A code for each student, such as "7B", may pass for a group's number.
            are_codes = people.holds_words(found.columns[0]) and len(firsts) > MOST * len(self.entries)
            are_partners = are_codes and len(firsts) > 2 * _MANY_DEALS and _deals_repeat(firsts, self.seats)
        elif found.role is not None:
            are_partners = _roles_mirror(firsts, found.role)
        else:
            are_partners = _deals_repeat(firsts, self.seats)
        if are_partners:
            fault = "Partners seem to have a row each, but no column says who met whom."
            advice = "Give them one number under 'Group'. If each row is a negotiation, use --column group=none."
            raise GridError(f"{fault} {advice}", self.columns.table.heading_cell(found.role or 1))

    def _split_by_players(self, groups: Groups) -> Groups:
        if not self.players:
            return groups
        return [part for group in groups for part in _same_players(group, self.players)]

    def _are_small(self, groups: Groups) -> bool:
        return sum(len(group) <= self.seats + 1 for group in groups) >= MOST * len(groups)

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


class _Evidence:
    """How far some groups of rows look like partners' accounts."""

    def __init__(self, groups: Groups) -> None:
        self.repeated = _repeated(groups)
        self.covers_most_rows = 2 * sum(map(len, self.repeated)) > sum(map(len, groups))
        self.agreeing = [group for group in self.repeated if len({entry.outcome for entry in group}) == 1]
        self.share_agreeing = len(self.agreeing) / max(len(self.repeated), 1)
        self.endings = {group[0].outcome for group in self.agreeing}

    def shows_roles(self, column: int, role_is_headed: bool, group_is_headed: bool) -> bool:
        """Whether the groups have each role once. The less that headings say, the more the rows must show."""
        n_cast = sum(_has_each_role_once(group, column) for group in self.repeated)
        share_cast = n_cast / max(len(self.repeated), 1)
        if not self.covers_most_rows:
            is_clear = min(share_cast, self.share_agreeing) >= MOST
            return role_is_headed and is_clear and len(self.repeated) >= _FEWEST_PAIRS
        # Strangers often both have no deal, so that alone shows little.
        half_agree = self.share_agreeing >= 0.5 and self.endings != {None}
        if role_is_headed:
            return share_cast > 0.5 and (group_is_headed or half_agree)
        return share_cast >= MOST and half_agree and (group_is_headed or n_cast > 1)


def _same_players(group: list[Entry], columns: Sequence[int]) -> Groups:
    """Rows with other players in every role are other negotiations, unless those only swapped their names."""
    if len(group) == 1:
        return [group]
    parts: Groups = []
    part_of: dict[Hashable, list[Entry]] = {}
    for entry in group:
        marks: list[Hashable] = []
        for column in columns:
            if name := same_name(entry.texts[column]):
                marks += [(name, column), (name, entry.outcome)]
        met = [part_of[mark] for mark in marks if mark in part_of] if marks else parts
        part = met[0] if met else []
        if not met:
            parts.append(part)
        part.append(entry)
        part_of |= dict.fromkeys(marks, part)
    return parts


def _repeated(groups: Groups) -> Groups:
    return [group for group in groups if len(group) > 1]


def _names(entry: Entry, columns: Sequence[int]) -> list[str]:
    return [same_name(entry.texts[column]) for column in columns if entry.texts[column]]


def _games_played(groups: Groups, columns: Sequence[int]) -> Counter[str]:
    return Counter(name for group in groups for name in _names(group[0], columns))


def _roles_mirror(entries: Sequence[Entry], column: int) -> bool:
    """Whether the rows of one role give the same deals as those of another, more closely than by chance."""
    by_role: dict[str | None, Counter[Hashable]] = defaultdict(Counter)
    for entry in entries:
        by_role[role_of(entry, column)][entry.reader, entry.outcome] += 1
    for first, second in combinations(by_role.values(), 2):
        deals = first + second
        # Between strangers, this chi-squared statistic is about 1 for each deal.
        difference = sum((first[deal] - second[deal]) ** 2 / count for deal, count in deals.items())
        allowed = len(deals) / 3 if len(deals) >= _MANY_DEALS else 0
        if len(deals) > 1 and difference <= allowed:
            return True
    return False


def _deals_repeat(entries: Sequence[Entry], seats: int) -> bool:
    """Whether deals come once for each seat more often than they would by chance."""
    counts = Counter((entry.reader, entry.outcome) for entry in entries if entry.outcome is not None).values()
    n_exactly = sum(count == seats for count in counts)
    n_multiples = sum(count % seats == 0 for count in counts)
    if len(counts) < _MANY_DEALS:
        # Past the fewest, one deal may break the pattern: a partner sent no row, or two groups made the same deal.
        n_allowed = 1 if n_exactly > _FEWEST_PAIRS else 0
        return n_exactly >= max(_FEWEST_PAIRS, len(counts) - n_allowed)
    # By chance, at most a third of the deals come exactly twice, and half an even number of times.
    return n_exactly >= 0.6 * len(counts) or n_multiples >= 0.85 * len(counts)


def _group_numbers(texts: set[str]) -> dict[str, str]:
    """The same for "7", "07", "#7", "Pair 7" and, if one of those is there, "G7" and "7 (corrected)"."""
    numbers = {text: _group_number(text) for text in texts}
    plain = set(numbers.values())
    for text in filterfalse(str.isdecimal, texts):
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
