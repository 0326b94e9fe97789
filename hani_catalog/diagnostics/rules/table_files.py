"""Rules on points tables."""

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Rule


class TableLayout(Rule, name="table-layout"):
    """A points table has no header, or a row or column whose meaning is unclear."""


class TableTotals(Rule, name="table-totals", severity=Severity.WARNING):
    """A row or column of a points table holds totals.

    One that is labelled so, as with `Total`, is left out. One that only adds up like a total is read as points.
    """
