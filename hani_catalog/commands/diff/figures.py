"""A scenario's figures and Nash deal, before and after."""

from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.commands.diff.markup import Difference, code
from hani_catalog.model.issue import as_text
from hani_catalog.support.numbers import figure, magnitude, percent


def figure_rows(before: FigureRow | None, after: FigureRow | None) -> list[Difference]:
    """A row for each figure, whether or not it changed."""
    old = _cells(before) if before else {}
    new = _cells(after) if after else {}
    return [Difference(what, old.get(what, ""), new.get(what, "")) for what in new | old]


def _cells(row: FigureRow) -> dict[str, str]:
    deal = "no acceptable deal found" if "nash" in row.estimated else "no acceptable deal"
    utilities = "–"
    if row.nash:
        deal = ", ".join(f"{code(issue)} = {code(as_text(value))}" for issue, value in row.nash.outcome.items())
        utilities = _by_party(row, [figure(utility) for utility in row.nash.utilities])
    ranges = [f"{figure(low)} to {figure(high)}" for low, high in row.ranges or ()]
    texts = {
        "n_outcomes": magnitude(row.n_outcomes),
        "ranges": _by_party(row, ranges),
        "rational_fraction": percent(row.rational_fraction),
        "pareto_size": magnitude(row.pareto_size or 0),
        "opposition": figure(row.opposition),
        "nash": deal,
    }
    cells = {LABELS[name].name: _marked(row, name, text) for name, text in texts.items()}
    cells[LABELS["nash"].heading] = utilities
    if row.n_passing is not None:
        cells[LABELS["n_passing"].name] = _marked(row, "n_passing", magnitude(row.n_passing))
    return cells


def _marked(row: FigureRow, name: str, text: str) -> str:
    if row.is_lower_bound(name):
        return row.mark(name) + text
    return f"{text} (estimated)" if name in row.estimated else text


def _by_party(row: FigureRow, texts: list[str]) -> str:
    return ", ".join(f"{code(party)} {text}" for party, text in zip(row.parties, texts, strict=True))
