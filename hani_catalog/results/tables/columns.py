"""What a table's columns are for, other than the issues: players, times, whether there was a deal, and labels."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import islice

from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.results.result import FIGURE_COLUMNS, PARTY_FIGURES
from hani_catalog.results.tables import words
from hani_catalog.results.tables.deals import DealColumn, Trust, chosen_deal_column, deal_column
from hani_catalog.results.tables.headings import ROWS_SAMPLED, Table
from hani_catalog.support.names import fold

DEAL, GROUP, ROLE, NAME = USES = ("deal", "group", "role", "name")
"""What `--column` can name, beside issues."""

_OUR_CSV = {"scenario", "agreed", "welfare", "pareto_optimal", "nash_distance", "estimated"}


class Columns:
    """The columns of a table that are no issue's."""

    def __init__(
        self, table: Table, issue_columns: Collection[int], scenario_column: int | None, parties: Collection[str]
    ) -> None:
        """`issue_columns` and `parties` are those of every scenario that has rows in the table."""
        self.table = table
        self.is_our_csv = _OUR_CSV.issubset(table.headings.values())
        """Whether `score --format csv` wrote it."""
        self.hidden = sorted(table.grid.hidden_columns - {*issue_columns, scenario_column})
        left_out = {scenario_column, *self.hidden, *(self._our_figures() if self.is_our_csv else ())}
        self.headings = {column: text for column, text in table.headings.items() if column not in left_out}
        uses = Counter(self.headings.values())
        self.labels = {}
        """The name of each column as a label. One scenario's issue is a label to another, where it is filled."""
        for column, text in self.headings.items():
            self.labels[column] = text if uses[text] == 1 else f"{text} ({column_letters(column)})"
        others = [column for column in self.headings if column not in issue_columns]

        self.players: dict[str, int] = {}
        """By a party's name, the column that says who played it."""
        self.not_players: list[int] = []
        for party in parties:
            self._look_for_players(party, others)
        self._tidy_players()
        self.free = [column for column in others if column not in (*self.players.values(), *self.not_players)]
        """The columns whose use is not known from a party's or an issue's name."""
        self.timestamps = [column for column in self.free if self.mostly(column, words.TIME_OF_DAY.search)]
        self.deals = self._deal_columns(min(issue_columns, default=0))
        for each in self.deals:
            if each.trust is Trust.DECIDES:
                self.free.remove(each.column)
        naming = {*self.free, *self.players.values()} - set(self.timestamps)
        self.key = min(naming, default=0)
        """The column that names each row, or 0 if none does."""

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Whether most of a column's texts pass a test."""
        sample = list(islice(self.table.rows.values(), ROWS_SAMPLED))
        return 2 * sum(bool(test(texts[column])) for texts in sample) > len(sample)

    def chosen(self, use: str) -> list[int]:
        """The one column that the user gave for a use, if any. Raises `GridError` if there is no such column."""
        found = self.table.chosen(use)
        if len(found) != 1 and not self.table.says_none(use):
            raise self.table.unknown_heading(use)
        return found

    def is_chosen(self, use: str) -> bool:
        """Whether the user has settled a use, and did not mean an issue of that name."""
        found = self.table.is_chosen(use)
        return found and all(column in self.free for column in self.table.chosen(use))

    def _our_figures(self) -> list[int]:
        """They are worked out afresh. Kept as labels, they would stand before the new ones under the same names."""
        prefixes = tuple(f"{name}_" for name in PARTY_FIGURES)
        headings = self.table.headings
        return [column for column, text in headings.items() if text in FIGURE_COLUMNS or text.startswith(prefixes)]

    def _look_for_players(self, party: str, others: Sequence[int]) -> None:
        # Our own tables add "label" to a party's name where an issue has it too.
        found = [column for name in (party, f"{party} label") for column in self.table.called(name) if column in others]
        if not found:
            found = [column for column in others if _asks_who_played(self.headings[column], party)]
        for column in list(found):
            if not self.is_our_csv and _holds_votes(self.table.texts(column)):
                self.set_apart(column, "vote")
                found.remove(column)
        if len(found) == 1:
            self.players[party] = found[0]

    def _tidy_players(self) -> None:
        """A dash is nobody, and columns of only crosses are votes."""
        marks = set()
        for texts in self.table.rows.values():
            for column in self.players.values():
                if not texts[column].strip(words.DASHES):
                    texts[column] = ""
                marks.add(texts[column])
        if "" in marks and marks - {""} in ({"x"}, {"X"}):
            for column in self.players.values():
                self.set_apart(column, "vote")
            self.players = {}

    def set_apart(self, column: int, content: str) -> None:
        """Keep a column under a party's name as a label, under a name that does not make it a player."""
        self.not_players.append(column)
        self.labels[column] = f"{self.headings[column]} ({content})"

    def _deal_columns(self, first_issue: int) -> list[DealColumn]:
        if self.is_chosen(DEAL):
            return [chosen_deal_column(self.table, column) for column in self.chosen(DEAL)]
        found = [deal_column(self.table, column, first_issue, bool(self.timestamps)) for column in self.free]
        return list(filter(None, found))


def scenario_column(table: Table, issue_names: Collection[str]) -> int | None:
    """The column that names each row's scenario, unless an issue has that name."""
    if any(fold(name) == "scenario" for name in issue_names):
        return None
    return next(iter(table.called("scenario")), None)


def _asks_who_played(heading: str, party: str) -> bool:
    """As "Buyer's name" and "Who was the buyer?" do, and "Buyer's name for the dog" does not."""
    if not words.holds(heading, party):
        return False
    rest = words.words(heading).replace(words.words(party), " ")
    return words.PERSON.are_subject_of(rest) or words.WHO.are_subject_of(rest)


def _holds_votes(texts: Sequence[str]) -> bool:
    """A lone "Y" or "1" may be a player, so it takes a whole word or a second row."""
    votes = sum(count for text, count in Counter(texts).items() if words.is_vote(text))
    if 3 * votes < 2 * len(texts) or not texts:
        return False
    return len(texts) > 1 or len(texts[0]) > 1 or not texts[0].isascii()
