"""A few lines that say how a table was read, so that a wrong guess is seen at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hani_catalog.formats.cells.cells import column_letters
from hani_catalog.results.tables.columns import Columns
from hani_catalog.results.tables.deals import Trust
from hani_catalog.results.tables.groups import Grouping
from hani_catalog.results.tables.negotiations import Negotiation, rows_named
from hani_catalog.results.tables.rows import Entry
from hani_catalog.results.tables.words import mentions_no_deal
from hani_catalog.support.names import fold, listing, quote
from hani_catalog.support.numbers import counted

_ADD_GROUPS = "If partners have a row each, add a column 'Group'."


def headline(negotiations: Sequence[Negotiation], source: str) -> str:
    """How many negotiations there were, and which rows had no deal."""
    n_rows = sum(len(each.entries) for each in negotiations)
    without = [each for each in negotiations if each.result.outcome is None]
    rows: list[int | str] = []
    for each in without:
        first = each.entries[0]
        name = first.texts[first.reader.columns.key]
        if len(each.entries) == 1 and first.is_blank and any(map(str.isalpha, name)):
            rows.append(f"{first.row} ({quote(name)})")  # It may be a title or a total.
        else:
            rows += [entry.row for entry in each.entries]
    ending = f"No deal: {rows_named(rows)}." if rows else "All have a deal."
    return f"Read {counted(len(negotiations), 'negotiation')} from {counted(n_rows, 'row')} of {source}. {ending}"


def what_was_taken(columns: Columns, grouping: Grouping, entries: Sequence[Entry]) -> Iterator[str]:
    """What came from which column, wherever a heading is not simply the name."""
    headings = columns.table.headings
    uses = _uses(columns, grouping, entries)
    sources = defaultdict(list)
    for column, use in sorted(uses.items()):
        sources[use].append(quote(headings[column]))
    if parts := [f"{use} from {' with '.join(names)}" for use, names in sources.items()]:
        yield f"Took {listing(parts, most=12)}."
    if players := sorted(columns.players.values()):
        yield f"Players: {listing([quote(headings[column]) for column in players])}."
    if labels := sorted({*columns.free, *columns.not_players} - set(uses)):
        yield f"Labels, which do not affect a score: {listing([quote(columns.labels[each]) for each in labels])}."

    yield from _hints(columns, grouping, entries)


def _hints(columns: Columns, grouping: Grouping, entries: Sequence[Entry]) -> Iterator[str]:
    """What was not taken, though the user may have meant it to be."""
    headings = columns.table.headings
    for deal in columns.deals:
        rows = [each.row for each in entries if each.outcome and deal.answers.get(each.texts[deal.column]) is False]
        if rows and deal.trust is Trust.MENTIONED:
            advice = f"If that means no deal, use --column deal={column_letters(deal.column)}."
            yield f"{quote(headings[deal.column])} says no in {rows_named(rows)}. {advice}"
    yield from _remarks_on_no_deal(columns, entries)
    untimed = [group[0].row for group in grouping.groups if group[0].reader.clocks and not _has_time(group)]
    if len(untimed) == len(grouping.groups):
        yield "No row says when it ended, so no discount is applied."
    elif untimed:
        yield f"No discount is applied where the time is not given: {rows_named(untimed)}."
    if columns.timestamps and not (grouping.columns or grouping.role or columns.players):
        yield f"Each row is a negotiation of its own. {_ADD_GROUPS}"


def _remarks_on_no_deal(columns: Columns, entries: Sequence[Entry]) -> Iterator[str]:
    """Students write down their last offer, and say only in a comment that it was not agreed."""
    if columns.is_our_csv:
        return
    for column in columns.free:
        if column in columns.timestamps:
            continue
        remarks = {text for text in columns.table.texts(column) if " " in text}
        telling = set(filter(mentions_no_deal, remarks))
        if found := [entry for entry in entries if entry.texts[column] in telling and entry.outcome]:
            rows = rows_named([entry.row for entry in found])
            remark = f"{quote(columns.table.headings[column])} says {quote(found[0].texts[column])}"
            yield f"Counted a deal in {rows}, although {remark}. If there was none, empty the issues."


def _has_time(group: Sequence[Entry]) -> bool:
    return any(entry.moment for entry in group)


def _uses(columns: Columns, grouping: Grouping, entries: Sequence[Entry]) -> dict[int, str]:
    reader = entries[0].reader
    uses = {}
    for issue, column in zip(reader.scenario.issues, reader.issues, strict=True):
        if fold(columns.table.headings[column]) != fold(issue.name):
            uses[column] = f"issue {quote(issue.name)}"
    uses |= {deal.column: "whether there was a deal" for deal in columns.deals if deal.trust is Trust.DECIDES}
    if grouping.role is not None or len(grouping.groups) < len(entries):
        uses |= dict.fromkeys(grouping.columns, "the group")
    if grouping.role is not None:
        uses |= {grouping.role: "the role"} | dict.fromkeys(grouping.names, "the player")
    if reader.clocks:
        uses |= dict.fromkeys(reader.clock_columns.values(), "when it ended")
    return uses


def what_was_assumed(columns: Columns, grouping: Grouping, repeats: Sequence[Sequence[int]]) -> Iterator[str]:
    """Warnings. `repeats` has the rows of each negotiation that came more than once."""
    if grouping.note:
        yield grouping.note
    if columns.hidden:
        yield f"Passed over hidden columns: {listing([columns.table.name(each) for each in columns.hidden])}."
    if grouping.role is not None and not grouping.columns:
        yield f"Each row has one role and no group, so it counts as a negotiation of its own. {_ADD_GROUPS}"
    elif grouping.role is not None and (alone := [group[0].row for group in grouping.groups if len(group) == 1]):
        yield f"No partner has a row to confirm {rows_named(alone)}."
    if repeats:
        listed = "; ".join(map(rows_named, repeats[:8]))
        more = f"; and {len(repeats) - 8:,} more" if len(repeats) > 8 else ""
        yield f"Counted once a negotiation that comes more than once: {listed}{more}."
