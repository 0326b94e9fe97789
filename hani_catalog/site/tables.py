"""The whole catalogue as JSON, CSV and LaTeX. The last two have one line for each scenario, in order."""

import json
from collections.abc import Sequence

from hani_catalog.site.card import Card
from hani_catalog.site.text import latex
from hani_catalog.spreadsheet import FIGURE_COLUMNS, csv_lines

_COLUMNS = ("id", "title", "tags", *FIGURE_COLUMNS[1:], "discounted", "content_hash")
_LATEX_HEAD = (
    r"\begin{tabular}{lrrrrrrl} \hline "
    r"Scenario & Parties & Issues & Outcomes & Frontier & Opposition & Rational & Hash \\ \hline"
)
_LATEX_FOOT = r"\hline \end{tabular}"


def catalog_files(cards: Sequence[Card]) -> dict[str, bytes]:
    rows = [card.row for card in cards]
    return {
        "catalog.json": ("[" + ",\n".join(map(json.dumps, rows)) + "]\n").encode(),
        "catalog.csv": "".join(csv_lines(rows, _COLUMNS)).encode(),
        "catalog.tex": "\n".join([_LATEX_HEAD, *map(_latex_row, cards), _LATEX_FOOT, ""]).encode(),
    }


def _latex_row(card: Card) -> str:
    def number(name: str) -> str:
        value = card.row[name]
        if value is None:
            return "--"
        if isinstance(value, float):
            text = f"{value:.3f}"
        elif len(digits := str(value)) > 10:
            text = rf"{digits[0]}.{digits[1]} \times 10^{{{len(digits) - 1}}}"
        else:
            text = f"{value:,}".replace(",", "{,}")
        return rf"$\approx {text}$" if card.mark(name) else f"${text}$"

    figures = map(number, ("n_issues", "n_outcomes", "pareto_size", "opposition", "rational_fraction"))
    cells = [latex(card.id), f"${len(card.row['parties'])}$", *figures, rf"\texttt{{{card.content_hash or '--'}}}"]
    return " & ".join(cells) + r" \\"
