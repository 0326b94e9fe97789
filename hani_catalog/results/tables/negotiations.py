"""A table's groups of rows as results: who met, who played whom, and whether their rows agree."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from hani_catalog.model import Scenario
from hani_catalog.results.faults import Faults
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.result import AT_FAULT, FAILED, STATUS, Failure, Label, Result
from hani_catalog.results.scoring import utilities_of
from hani_catalog.results.tables.columns import Columns
from hani_catalog.results.tables.groups import Grouping
from hani_catalog.results.tables.people import role_of
from hani_catalog.results.tables.rows import Entry, RowReader, unheaded_labels
from hani_catalog.results.tables.words import TIME_OF_DAY, same_name
from hani_catalog.support.names import listing, quote, suggest

_DEALS_COMPARED = 20
_HALF_A_CENT = 0.0051


@dataclass(slots=True)
class Negotiation:
    """A result, and the rows that it came from."""

    entries: list[Entry]
    scenario: Scenario
    result: Result
    seated: set[str]
    """The parties that its rows name a player or a role for."""


def rows_named(rows: Sequence[int | str]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listing([str(row) for row in rows])}"


def set_points_apart(columns: Columns, entries: Sequence[Entry]) -> None:
    """A column under a party's name holds no players if it holds the points that the party scored."""
    reader = entries[0].reader
    deals = [entry for entry in entries[:_DEALS_COMPARED] if entry.outcome is not None and entry.reader is reader]
    for position, party in enumerate(reader.scenario.parties):
        column = columns.players.get(party.name)
        if column is None or not deals:
            continue
        typed = [columns.table.number(entry.row, column) for entry in deals]
        numbers = [number for number in typed if number is not None]
        if len(numbers) < len(deals):
            continue
        points = utilities_of(reader.scenario, [entry.outcome or () for entry in deals])[:, position]
        n_right = sum(abs(number - worth) < _HALF_A_CENT for number, worth in zip(numbers, points, strict=True))
        if 2 * n_right >= len(deals):  # People add up wrongly.
            del columns.players[party.name]
            columns.set_apart(column, "points")


class Joiner:
    """Makes one result of each group of rows."""

    def __init__(self, columns: Columns, grouping: Grouping, finder: ScenarioFinder, faults: Faults) -> None:
        self.columns = columns
        self.grouping = grouping
        self.finder = finder
        self.faults = faults
        self.repeats: list[list[int]] = []
        """The rows that say the same thing more than once."""
        table = columns.table
        longest = max(map(len, table.rows.values()))
        self._unheaded = [column for column in range(1, longest) if column not in table.headings]
        self._unheaded = [column for column in self._unheaded if column not in columns.hidden]
        self._label_names: dict[RowReader, dict[int, str]] = {}
        self._optional: dict[RowReader, list[str]] = {}

    def negotiations(self) -> list[Negotiation]:
        """Those that can be scored. What is wrong with the others is recorded."""
        by_reader = defaultdict(list)
        for group in self.grouping.groups:
            if negotiation := self._joined(group):
                by_reader[group[0].reader].append(negotiation)
        return [each for reader, found in by_reader.items() for each in self._among_those_who_met(reader, found)]

    def _joined(self, group: list[Entry]) -> Negotiation | None:
        first = group[0]
        scenario = first.reader.scenario
        if len(group) > 1 and not self._agree(group):
            return None
        labels = self._labels(first)
        seated = set()
        if self.columns.players:
            seated = {
                party.name
                for party in scenario.parties
                if party.name in self.columns.players and labels.get(party.name)
            }
        if len(group) > 1:
            labels = self._shared_labels(group)
        if self.grouping.role is not None:
            players = self._players(group, self.grouping.role)
            if players is None:
                return None
            seated.update(players)
            labels = self._with_players(labels, players, scenario)
        elif len(group) > 1:
            self.repeats.append([entry.row for entry in group])
        moment = first.moment or next((entry.moment for entry in group if entry.moment), None)
        return Negotiation(group, scenario, Result(first.outcome, labels, moment), seated)

    def _agree(self, group: list[Entry]) -> bool:
        first = group[0]
        for entry in group[1:]:
            if difference := _difference(first, entry):
                column, what = difference
                rows = rows_named([each.row for each in group]).capitalize()
                key = self.grouping.columns[0]
                name = f"{quote(first.texts[key])} under {quote(self.columns.table.headings[key])}"
                advice = "Correct or remove one; or, if they are not one group, use --column group=none."
                entry.reader.fault(entry.row, column, f"{rows} have {name}, but disagree on {what}. {advice}")
                return False
        return True

    def _labels(self, entry: Entry) -> dict[str, Label]:
        reader, texts = entry.reader, entry.texts
        if reader not in self._label_names:
            names = self._label_names[reader] = reader.label_names()
            own = {*self.columns.free, *self.columns.not_players, *(deal.column for deal in self.columns.deals)}
            own.update(self.columns.players.get(party.name, 0) for party in reader.scenario.parties)
            self._optional[reader] = [name for column, name in names.items() if column not in own]
        labels: dict[str, Label] = {name: texts[column] for column, name in self._label_names[reader].items()}
        for name in self._optional[reader]:
            if not labels[name]:
                del labels[name]  # Another scenario's issue or party.
        if self._unheaded:
            labels |= unheaded_labels(texts, self._unheaded)
        return labels

    def _shared_labels(self, group: list[Entry]) -> dict[str, Label]:
        """The first row's group and time, and each different answer to any other question."""
        labels = self._labels(group[0])
        names = self._label_names[group[0].reader]
        settled = {names[column] for column in self.grouping.columns}
        settled.update(name for name, label in labels.items() if TIME_OF_DAY.search(str(label)))
        answers: dict[str, dict[str, str]] = defaultdict(dict)
        for entry in group:
            for name, label in self._labels(entry).items():
                if label and name not in settled:
                    answers[name].setdefault(same_name(str(label)), str(label))
        parties = {party.name for party in group[0].reader.scenario.parties}
        for name, different in answers.items():
            # Partners spell each other's names differently.
            labels[name] = next(iter(different.values())) if name in parties else "; ".join(different.values())
        return labels

    def _players(self, group: list[Entry], column: int) -> dict[str, str] | None:
        """Who played each role that the rows have. None if a row has no role, or no group."""
        names: dict[str, dict[str, str]] = defaultdict(dict)
        for entry in group:
            role = role_of(entry, column)
            if role is None:
                parties = [party.name for party in entry.reader.scenario.parties]
                text = entry.texts[column]
                fault = f"{quote(text)} is not a role." if text else "This row has no role."
                entry.reader.fault(entry.row, column, f"{fault} {suggest(text, parties)}")
                return None
            for key in self.grouping.columns[:1]:
                if not entry.texts[key]:
                    entry.reader.fault(
                        entry.row, key, "This row does not say which negotiation it is from. Fill it in."
                    )
                    return None
            name = " ".join(filter(None, (entry.texts[each] for each in self.grouping.names)))
            if same_name(name) in names[role]:
                self.repeats.append([each.row for each in group if role_of(each, column) == role])
            names[role].setdefault(same_name(name), name)
        return {role: ", ".join(filter(None, found.values())) for role, found in names.items()}

    def _with_players(self, labels: dict[str, Label], players: dict[str, str], scenario: Scenario) -> dict[str, Label]:
        """The group's number first, then who played each party, then the rest."""
        grouping = self.grouping
        ordered: dict[str, Label] = {}
        if grouping.columns:
            for column in (grouping.role, *grouping.names):
                labels.pop(self.columns.labels.get(column or 0, ""), None)
        for column in grouping.columns:
            if (name := self.columns.labels[column]) in labels:
                ordered[name] = labels[name]
        for party in scenario.parties if grouping.names else ():
            ordered[party.name] = labels.get(party.name) or players.get(party.name, "")
        if not grouping.columns:
            return labels | ordered
        return ordered | {name: label for name, label in labels.items() if name not in ordered}

    def _among_those_who_met(self, reader: RowReader, negotiations: list[Negotiation]) -> list[Negotiation]:
        scenario = reader.scenario
        if scenario.seating.is_pool or _is_played_as_pool(scenario, negotiations):
            negotiations = [each for each in negotiations if self._seat(each)]
            if not scenario.seating.is_pool:
                fault = f"No row names all the parties of {scenario.id}, so each is scored between those that it names."
                self.faults.notes.append(f"{fault} If they all met, name a player for each.")
        if self.columns.is_our_csv:
            for each in negotiations:
                each.result.failure = _failure(each)
        return negotiations

    def _seat(self, negotiation: Negotiation) -> bool:
        """Narrow a negotiation's scenario to the profiles that met. False if its rows do not say which."""
        scenario = negotiation.scenario
        seating = scenario.seating
        names = [party.name for party in scenario.parties]
        members = {names.index(name) for name in negotiation.seated}
        if seating.is_pool:
            members.update(seat[0] for seat in seating.candidates if len(seat) == 1)
            headed = {position for position, name in enumerate(names) if name in self.columns.players}
            if seating.is_group(headed) and members <= headed:
                members = headed
        if seating.is_group(members) if seating.is_pool else len(members) > 1:
            negotiation.scenario = self.finder.between(scenario, members)
            if negotiation.scenario.clocks != scenario.clocks:
                _time_again(negotiation)
            return True
        named = listing([quote(names[member]) for member in sorted(members)])
        fault = (
            f"{named} are not a group that meets" if len(members) > 1 else "This row does not say which profiles met"
        )
        advice = "Give each profile a column, and name its player in the rows where it took part."
        entry = negotiation.entries[0]
        entry.reader.fault(entry.row, 1, f"{fault} in {scenario.id}. {advice}")
        return False


def _time_again(negotiation: Negotiation) -> None:
    """A row need not give the time on a clock that only absent profiles follow."""
    for entry in negotiation.entries:
        entry.moment = entry.reader.moment(entry.row, negotiation.scenario.clocks)
        negotiation.result.moment = negotiation.result.moment or entry.moment


def _difference(first: Entry, second: Entry) -> tuple[int, str] | None:
    """The first column in which two rows tell different stories, and what it is about."""
    reader = first.reader
    if (first.outcome is None) != (second.outcome is None):
        return reader.issues[0], "whether there was a deal"
    for issue, column, one, other in zip(
        reader.scenario.issues, reader.issues, first.outcome or (), second.outcome or (), strict=False
    ):
        if one != other:
            return column, f"{quote(issue.name)}: {quote(first.texts[column])} or {quote(second.texts[column])}"
    if first.moment and second.moment and first.moment != second.moment:
        return min(reader.clock_columns.values()), "when it ended"
    return None


def _is_played_as_pool(scenario: Scenario, negotiations: Sequence[Negotiation]) -> bool:
    """Whether the scenario does not say who meets, and no result names a player for all its parties."""
    if scenario.info.seats is not None or scenario.info.quorum is not None:
        return False
    return 2 <= max(len(each.seated) for each in negotiations) < len(scenario.parties)


def _failure(negotiation: Negotiation) -> Failure | None:
    labels = negotiation.result.labels
    if labels.get(STATUS) != FAILED:
        return None
    parties = negotiation.scenario.parties
    blamed = [position for position, party in enumerate(parties) if labels.get(party.name) == labels.get(AT_FAULT)]
    return Failure(blamed[0] if blamed else None)
