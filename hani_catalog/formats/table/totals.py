"""Totals that no known word gives away, found by their numbers."""

from collections.abc import Sequence

import numpy as np

from hani_catalog.diagnostics.rules.table_files import TableLayout, TableTotals
from hani_catalog.formats.table import words
from hani_catalog.formats.table.columns import PartyColumn, Sheet
from hani_catalog.formats.table.rows import NAME_ITS_ISSUE, IssueRows
from hani_catalog.model import Floats

_FEWEST_TERMS = 3
"""With fewer numbers than this in each sum, equal sums are too often chance."""


def check_totals(
    sheet: Sheet, issues: Sequence[IssueRows], parties: Sequence[PartyColumn], points: Sequence[Floats]
) -> None:
    """`points` has a table for each issue, with a row for each option and a column for each party."""
    for issue, table in zip(issues, points, strict=True):
        _check_subtotal(sheet, issue, table)
    _check_last_row(sheet, issues[-1], points)
    everything = np.concatenate(points)
    *others, last = everything.T
    if len(others) > 1 and _is_sum(last, np.array(others)) and np.count_nonzero(last) >= _FEWEST_TERMS:
        message = "heads the sums of the other columns, which count as one more party. If they are totals, remove them."
        sheet.add(TableTotals, parties[-1].heading, message)


def _check_subtotal(sheet: Sheet, issue: IssueRows, table: Floats) -> None:
    row = list(issue.options.values())[-1]
    above, last = table[:-1], table[-1]
    if len(above) < 2 or not (row.option.text in words.TOTAL or row.option.text in words.SUMMARY):
        return
    summaries = (above.sum(axis=0), above.max(axis=0), above.min(axis=0), above.mean(axis=0), np.ptp(above, axis=0))
    if any(_agree(last, summary) for summary in summaries):
        sheet.add(
            TableLayout, row.option, "sums up the rows above it. Remove its row or, if it is an option, rename it."
        )


def _check_last_row(sheet: Sheet, issue: IssueRows, points: Sequence[Floats]) -> None:
    row = list(issue.options.values())[-1]
    last = points[-1][-1]
    tables = [table for table in (*points[:-1], points[-1][:-1]) if len(table)]
    if len(tables) < 2 or not last.all():
        return
    maxima = np.array([table.max(axis=0) for table in tables])
    is_labelled = row.option.text in words.TOTAL or row.option.text in words.SUMMARY
    may_be_best = is_labelled or len(tables) >= _FEWEST_TERMS
    if not (_is_sum(last, np.concatenate(tables)) or (may_be_best and _is_sum(last, maxima))):
        return
    if not row.names_issue:
        sheet.add(TableLayout, row.option, f"is in a row that adds up the rows above. Remove it. {NAME_ITS_ISSUE}")
    elif len(issue.options) == 1:
        message = "starts a row that adds up the rows above, and counts as an issue. If it is a total, remove it."
        sheet.add(TableTotals, row.issue, message)


def _is_sum(numbers: Floats, terms: Floats) -> bool:
    return _agree(numbers, terms.sum(axis=0))


def _agree(first: Floats, second: Floats) -> bool:
    return bool(np.allclose(first, second, rtol=1e-9, atol=0))
