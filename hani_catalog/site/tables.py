"""The whole catalogue as JSON, CSV and LaTeX. The last two have one line for each scenario, in order."""

import json
from collections.abc import Sequence

from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.pipeline.spreadsheet import FIGURE_COLUMNS, csv_lines
from hani_catalog.site.card import Card
from hani_catalog.site.text import latex
from hani_catalog.support.numbers import fixed, scientific

TABLE_NAMES = ("catalog.json", "catalog.csv", "catalog.tex")

_COLUMNS = ("id", "title", "tags", *FIGURE_COLUMNS[1:])
_LATEX_NUMBERS = ("n_issues", "n_outcomes", "pareto_size", "opposition", "rational_fraction")
_LATEX_HEADINGS = ("Scenario", *(LABELS[name].heading for name in ("parties", *_LATEX_NUMBERS, "content_hash")))
_LATEX_HEAD = r"\begin{tabular}{lrrrrrrl} \hline " + " & ".join(_LATEX_HEADINGS) + r" \\ \hline"
_LATEX_FOOT = r"\hline \end{tabular}"


def catalog_files(cards: Sequence[Card]) -> dict[str, bytes]:
    """The content of each of `TABLE_NAMES`."""
    rows = [card.row for card in cards]
    as_json = "[" + ",\n".join(map(json.dumps, rows)) + "]\n"
    as_csv = "".join(csv_lines(rows, _COLUMNS))
    as_latex = "\n".join([_LATEX_HEAD, *map(_latex_row, cards), _LATEX_FOOT, ""])
    return {name: text.encode() for name, text in zip(TABLE_NAMES, (as_json, as_csv, as_latex), strict=True)}


def _latex_row(card: Card) -> str:
    cells = [
        latex(card.id),
        f"${len(card.figures.parties)}$",
        *(_latex_number(card.figures, name) for name in _LATEX_NUMBERS),
        rf"\texttt{{{card.content_hash or '--'}}}",
    ]
    return " & ".join(cells) + r" \\"


def _latex_number(row: FigureRow, name: str) -> str:
    value = getattr(row, name)
    if value is None:
        return "--"
    if isinstance(value, float):
        text = fixed(value, 3)
    elif value >= 10**10:
        mantissa, exponent = scientific(value)
        text = rf"{mantissa} \times 10^{{{exponent}}}"
    else:
        text = f"{value:,}".replace(",", "{,}")
    if row.is_lower_bound(name):
        return f"{row.mark(name)}${text}$"
    return rf"$\approx {text}$" if name in row.estimated else f"${text}$"
