"""Rules on points tables and results."""

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Rule


class TableLayout(Rule, name="table-layout"):
    """A points table has no header, or a row or column whose meaning is unclear. The message says how to settle it.

    Besides breaks in its shape, these count: a column of weights, points with no option beside them or above the
    header, and a row or column that can be worked out from the others.
    """


class TableDoubt(Rule, name="table-doubt", severity=Severity.WARNING):
    """A points table breaks its usual shape, but can be read. The message says how.

    Write `[keep]` after the option or the heading if that is right, or `[skip]` to pass over its row or column.
    A table that names the issue in every row may have been sorted, so some errors are only warnings there.
    """


class TableTotals(Rule, name="table-totals", severity=Severity.WARNING):
    """A row or column of a points table is labelled as totals, as with `Total`, and is left out."""


class UnrelatedTable(Rule, name="unrelated-table", severity=Severity.NOTE):
    """A folder of a tree has a `points.csv` or a workbook with neither the words nor the layout of a points table.

    It is passed over. Give `check` that file or its folder to see why it cannot be read as one.
    """


class BadResult(Rule, name="bad-result"):
    """A table, a log or a saved run has a result that cannot be scored, such as an option that its issue lacks.

    It comes from the commands that read results, not from `check`. Nothing is scored until it is mended.
    """
