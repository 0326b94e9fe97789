"""Which columns of a table hold a party's points."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import INFO_NAMES, Folder
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.table_files import TableLayout, TableTotals
from hani_catalog.formats.cells import Cell, is_score
from hani_catalog.formats.cells.reading import Answer
from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import KEEP, SKIP
from hani_catalog.formats.points.layout import Layout
from hani_catalog.formats.points.questions import Doubt, TableReport
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar, Seq, parse
from hani_catalog.support.names import fold, quote

_SPLIT_ADVICE = "If a comma has split a cell, put that cell in double quotes."
_SKIP_ADVICE = f"If it is no party, write {SKIP} after its heading."
_KEYS_WITH_PARTIES = ("role_descriptions", "hints", "issue_description", "human_role", "veto", "seats")
_HEADER_SLIP = 3
"""How far down a column another table's header is looked for."""
_ONLY_PASS_OVER = (Answer.PASSED_OVER,)


@dataclass(frozen=True)
class PartyColumn:
    name: str
    column: int
    heading: Cell


def party_columns(table: TableReport, layout: Layout) -> list[PartyColumn]:
    """The columns with points in a table for all the parties, from left to right."""
    parties: dict[str, PartyColumn] = {}
    for column, heading in _columns_of_points(table, layout):
        party = PartyColumn(table.name(heading), column, heading)
        if parties.setdefault(party.name, party) is not party:
            table.fail(TableLayout, heading, f"names a second party {quote(party.name)}. Give each its own name.")
        table.report.within(limits.PARTIES, len(parties), table.locate(heading))
    if len(parties) < 2:
        if table.report.failed and layout.grid.hidden_columns:
            raise Abandoned
        found = "only one column of points" if parties else "no column of points"
        advice = "Use a column for issues, one for options and one for each party, or a sheet for each role."
        message = f"is taken to head the options, and has {found} beside it. {advice}"
        table.fail(files.TooFewParties, layout.option, message)
    return list(parties.values())


def role_column(table: TableReport, layout: Layout, name: Cell) -> PartyColumn:
    """The column with points in one role's table."""
    own = layout.role_heading
    assert own
    for column, heading in _columns_of_points(table, layout):
        if heading != own:
            message = f"heads a second column of numbers in one role's table. Write {SKIP} after it, or remove it."
            table.ask_column(TableLayout, layout.grid.cell(heading.row, column), message, _ONLY_PASS_OVER)
    column = next(column for column, heading in layout.headings.items() if heading == own)
    return PartyColumn(table.name(name), column, own)


def confirmed(
    table: TableReport, layout: Layout, columns: Sequence[PartyColumn], no_deal: Mapping[int, Cell] | None
) -> list[PartyColumn]:
    """Ask about each column that nothing shows to be a party, and give those that go on being read as parties.

    Two columns of numbers can only be the two parties. With more, one may be amounts, costs or totals.
    """
    doubtful = _unconfirmed(table, columns, no_deal)
    amounts = [party for party in doubtful if _is_like_amounts(party, columns, layout)]
    if len(columns) - len(amounts) == 2 and not no_deal:
        doubtful = amounts  # That leaves the two parties.

    parties = list(columns)
    for party in doubtful:
        doubt, message = _doubt_of(party, party in amounts, len(columns), no_deal)
        rule = doubt.rule(layout.names_every_issue)
        table.ask_column(rule, party.heading, message)
        if rule is TableLayout and len(parties) > 2:
            parties.remove(party)
    return parties


def _unconfirmed(
    table: TableReport, columns: Sequence[PartyColumn], no_deal: Mapping[int, Cell] | None
) -> list[PartyColumn]:
    doubtful = []
    for party in columns:
        if table.column_answer(party.column, party.heading):
            continue
        needs_value = len(columns) > 2 and not _has_value(party, no_deal)
        if needs_value or party.heading.text in words.AMOUNTS:
            doubtful.append(party)
    return _not_in_info(table.report.folder, doubtful) if doubtful else []


def _is_like_amounts(party: PartyColumn, columns: Sequence[PartyColumn], layout: Layout) -> bool:
    """Whether its heading says so, or it lacks numbers that another column has, besides one for no deal."""
    filled = {each.column: len(layout.contents.get(each.column, [])) for each in columns}
    return party.heading.text in words.AMOUNTS or filled[party.column] < max(filled.values()) - 1


def _doubt_of(party: PartyColumn, is_amount: bool, count: int, no_deal: Mapping[int, Cell] | None) -> tuple[Doubt, str]:
    name = quote(party.name)
    if count == 2 or _has_value(party, no_deal):
        return Doubt.SLIGHT, f"says {name}, and is read as a party. If it is one, write {KEEP} after it. {_SKIP_ADVICE}"
    if no_deal:
        advice = f"If it is a party, write its points or 'none' in cell {no_deal[party.column].address}."
        return Doubt.CERTAIN, f"heads numbers, but {name} has no points for no deal. {advice} {_SKIP_ADVICE}"
    advice = "Add a row 'No deal', with the points of each party or 'none'."
    message = f"heads one of {count} columns of numbers, and nothing shows that {name} is a party. {advice}"
    return Doubt.STRONG if is_amount else Doubt.SLIGHT, f"{message} {_SKIP_ADVICE}"


def _has_value(party: PartyColumn, no_deal: Mapping[int, Cell] | None) -> bool:
    if not no_deal:
        return False
    cell = no_deal[party.column]
    return is_score(cell) or bool(cell.fault) or cell.text in words.NONE


def _not_in_info(folder: Folder, parties: Sequence[PartyColumn]) -> list[PartyColumn]:
    """The columns that `_info.yaml` does not show to be parties. Its own faults are reported elsewhere."""
    document = None
    name = next((name for name in INFO_NAMES if name in folder.files), None)
    with suppress(Abandoned, TooManyProblems):
        document = parse(Report(folder), name) if name else None
    if not isinstance(document, Map):
        return list(parties)
    named = {fold(text) for key in _KEYS_WITH_PARTIES for text in _names_under(document.get(key))}
    unnamed = [party for party in parties if fold(party.name) not in named]
    if document.get("quorum") or isinstance(document.get("seats"), Scalar):
        # A vote or a pool is for more than two, and need not name them.
        return [party for party in unnamed if party.heading.text in words.AMOUNTS]
    return unnamed


def _names_under(node: Node | None) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, Map):
        yield from (key.text for key, _ in node.pairs)
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _names_under(item)


def _columns_of_points(table: TableReport, layout: Layout) -> Iterator[tuple[int, Cell]]:
    """Each column that holds points, with its heading. The others are reported, if they may matter."""
    _refuse_second_header(table, layout)
    for column in sorted({*layout.headings, *layout.contents}):
        heading = layout.headings.get(column)
        cells = layout.contents.get(column, [])
        answer = table.column_answer(column, heading or layout.grid.cell(layout.issue.row, column))
        if heading and answer is Answer.PARTY:
            yield column, heading
        elif answer is Answer.PASSED_OVER or layout.is_margin(column) or column in layout.grid.hidden_columns:
            continue
        elif heading is None:
            _check_unheaded(table, layout, cells)
        elif heading.column != column and not cells:
            continue  # One party's cells are merged across two columns.
        elif _holds_points(table, layout, heading, cells):
            yield column, heading


def _refuse_second_header(table: TableReport, layout: Layout) -> None:
    """Tables side by side are told apart only if their headers share a row."""
    for cells in layout.contents.values():
        for cell in cells[:_HEADER_SLIP]:
            if (
                cell.text == layout.issue.text
                and layout.grid.cell(cell.row, cell.column + 1).text == layout.option.text
            ):
                table.fail(TableLayout, cell, f"starts a second table. Move its header up to row {layout.issue.row}.")


def _check_unheaded(table: TableReport, layout: Layout, cells: list[Cell]) -> None:
    """Words in the margin do no harm, but a number there may be someone's points."""
    for cell in filter(is_score, cells):
        advice = f"Name the party above it, or write {SKIP} there."
        if layout.grid.separator == ",":
            advice = f"{advice} {_SPLIT_ADVICE}"
        table.ask_column(TableLayout, cell, f"holds a number, in a column with no heading. {advice}", _ONLY_PASS_OVER)
        if layout.grid.separator == ",":
            raise Abandoned  # The cells before it may each be one column out.


def _holds_points(table: TableReport, layout: Layout, heading: Cell, cells: list[Cell]) -> bool:
    label = quote(heading.text)
    if heading.text in words.REMARKS:
        if layout.grid.separator == ",":
            for cell in filter(is_score, cells):
                message = f"holds only a number, under {label}. Add a word. {_SPLIT_ADVICE}"
                table.ask_column(TableLayout, cell, message, _ONLY_PASS_OVER)
        return False
    if heading.text in words.WEIGHTS:
        advice = f"Multiply the points by them if that is still to do, and write {SKIP} after the heading."
        table.ask_column(TableLayout, heading, f"heads weights, but points are only added up. {advice}")
        return False
    if heading.text in words.TOTAL or heading.text in words.JOINT:
        advice = f"Write {SKIP} after it or, if it is a party, {KEEP}."
        table.ask_column(TableTotals, heading, f"says {label}, so its column is left out. {advice}")
        return False
    if not cells and layout.scored:
        message = f"heads an empty column, which is left out. Fill in the party's points, or write {SKIP} after it."
        table.ask_column(structure.UnusedKey, heading, message, _ONLY_PASS_OVER)
        return False
    if not cells or any(is_score(cell) or cell.fault or cell.text.startswith("=") for cell in cells):
        return True
    if fold(heading.text) == fold(layout.option.text):
        _check_same_options(table, layout, cells)
    else:
        message = "heads a column with no numbers, which is left out. Call it 'Notes'."
        table.ask_column(structure.UnusedKey, heading, message, _ONLY_PASS_OVER)
    return False


def _check_same_options(table: TableReport, layout: Layout, cells: list[Cell]) -> None:
    """The options may be listed again beside another party's points, but only in the same order."""
    for cell in cells:
        option = layout.grid.cell(cell.row, layout.option.column)
        if fold(cell.text) != fold(option.text):
            fault = f"says {quote(cell.text)}, but the option of this row is {quote(option.text)}."
            table.ask_column(TableLayout, cell, f"{fault} Give each party's points in one order.", _ONLY_PASS_OVER)
