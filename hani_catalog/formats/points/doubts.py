"""Asking a table's author about each row or column that may hold totals."""

from collections.abc import Sequence

from hani_catalog.diagnostics.rules.table_files import TableLayout
from hani_catalog.formats.points.columns import CheckedTable, PartyColumn
from hani_catalog.formats.points.guarding import KEEP, is_kept
from hani_catalog.formats.points.rows import IssueRows
from hani_catalog.formats.points.totals import Block, doubtful_parties, doubtful_rows
from hani_catalog.model import Floats
from hani_catalog.support.names import quote


def check_totals(
    sheet: CheckedTable, issues: Sequence[IssueRows], parties: Sequence[PartyColumn], points: Sequence[Floats]
) -> None:
    """`points` has a table for each issue, with a row for each option and a column for each party."""
    blocks = [Block(list(issue.options), table) for issue, table in zip(issues, points, strict=True)]
    for party in doubtful_parties(blocks):
        heading = parties[party].heading
        if not is_kept(heading):
            advice = f"Remove the one with totals or, if all are parties, write {KEEP} after this name."
            sheet.add(TableLayout, heading, f"heads a column that can be worked out from the others. {advice}")

    for (issue, option), reason in doubtful_rows(blocks).items():
        cell = list(issues[issue].options.values())[option].option
        if is_kept(cell):
            continue
        advice = f"Remove the row or, if it is an option, write {KEEP} after it."
        if len(issues[issue].options) == 1:
            advice += " If it gives the points for no deal, write 'No deal' as its issue."
        sheet.add(TableLayout, cell, f"says {quote(cell.text)}, in a row that {reason}. {advice}")
