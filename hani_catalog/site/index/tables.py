"""The whole catalogue as JSON, CSV and LaTeX. The last two have one line for each scenario, in order."""

import json
import re
import unicodedata
from collections.abc import Sequence

from hani_catalog.analysis.row import LABELS, FigureRow
from hani_catalog.pipeline.spreadsheet import FIGURE_COLUMNS, csv_lines
from hani_catalog.render.text import latex
from hani_catalog.site.index.card import Card
from hani_catalog.support.numbers import fixed, scientific
from hani_catalog.support.terminal import printable

TABLE_NAMES = ("catalog.json", "catalog.csv", "catalog.tex", "catalog-lines.json")

_COLUMNS = ("id", "title", "tags", *FIGURE_COLUMNS[1:])
_LATEX_NUMBERS = ("n_issues", "n_outcomes", "pareto_size", "opposition", "rational_fraction")
_LATEX_HEADINGS = ("Scenario", *(LABELS[name].heading for name in ("parties", *_LATEX_NUMBERS, "content_hash")))
_LATEX_HEAD = r"\begin{tabular}{lrrrrrrl} \hline " + " & ".join(_LATEX_HEADINGS) + r" \\ \hline" + "\n"
_LATEX_FOOT = r"\hline \end{tabular}" + "\n"

# What pdflatex sets with no package loaded.
_LATEX_LETTERS = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿāăćčďēěğīłńňōőœřśşšţťūůűźżž"
_LATEX_CHARACTERS = frozenset(_LATEX_LETTERS + _LATEX_LETTERS.upper() + "ßİı¡¿–—‘’“”€£")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def catalog_files(cards: Sequence[Card]) -> dict[str, bytes]:
    """The content of each of `TABLE_NAMES`."""
    rows = [card.row for card in cards]
    csv_head, *csv_rows = csv_lines(rows, _COLUMNS)
    latex_rows = [_latex_row(card) for card in cards]

    # The index makes tables of the ticked scenarios from this one file, so its rows never mix two builds.
    lines = {
        "head": {"csv": csv_head, "tex": _LATEX_HEAD},
        "foot": {"csv": "", "tex": _LATEX_FOOT},
        "scenarios": [
            {"id": card.id, "hash": card.content_hash, "csv": csv_row, "tex": latex_row}
            for card, csv_row, latex_row in zip(cards, csv_rows, latex_rows, strict=True)
        ],
    }
    texts = {
        "catalog.json": "[" + ",\n".join(map(json.dumps, rows)) + "]\n",
        "catalog.csv": "".join([csv_head, *csv_rows]),
        "catalog.tex": "".join([_LATEX_HEAD, *latex_rows, _LATEX_FOOT]),
        "catalog-lines.json": json.dumps(lines),
    }
    return {name: text.encode() for name, text in texts.items()}


def _latex_row(card: Card) -> str:
    cells = [
        _latex_name(card.id),
        f"${len(card.figures.parties)}$",
        *(_latex_number(card.figures, name) for name in _LATEX_NUMBERS),
        rf"\texttt{{{card.content_hash or '--'}}}",
    ]
    return " & ".join(cells) + " \\\\\n"


def _latex_name(name: str) -> str:
    composed = unicodedata.normalize("NFC", printable(name.replace("\n", " ")))
    return _BEYOND_ASCII.sub(_latex_character, latex(composed))


def _latex_character(match: re.Match[str]) -> str:
    """A character as LaTeX. If pdflatex lacks it, it prints the code point, while XeTeX and LuaTeX print it."""
    character = match[0]
    if character in _LATEX_CHARACTERS:
        return character
    return rf"\ifdefined\Umathchar {character}\else[U+{ord(character):04X}]\fi{{}}"


def _latex_number(row: FigureRow, name: str) -> str:
    value = getattr(row, name)
    if value is None:
        return "--"
    if name == "rational_fraction":
        text = _latex_share(value)
    elif isinstance(value, float):
        text = fixed(value, 3)
    elif value >= 10**10:
        mantissa, exponent = scientific(value)
        text = rf"{mantissa} \times 10^{{{exponent}}}"
    else:
        text = f"{value:,}".replace(",", "{,}")
    if row.is_lower_bound(name):
        return f"{row.mark(name)}${text}$"
    return rf"$\approx {text}$" if name in row.estimated else f"${text}$"


def _latex_share(share: float) -> str:
    """A share that never rounds to none or all unless it is."""
    if 0 < share < 0.001:
        return "{<}0.001"
    if 0.999 < share < 1:
        return "{>}0.999"
    return fixed(share, 3)
