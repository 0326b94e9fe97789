"""The catalogue as a LaTeX table."""

import shutil
import subprocess

import pytest

from hani_catalog.analysis.row import FigureRow
from hani_catalog.site.index.card import Card
from hani_catalog.site.index.tables import catalog_files
from tests.sites import HOSTILE


def card(id="Flat", n_outcomes=30, estimated=(), **figures):
    row = FigureRow(id=id, parties=["a", "b"], n_issues=3, n_outcomes=n_outcomes, estimated=list(estimated), **figures)
    return Card(row, title=id, tags=[], description="", issue_names=[], derived_from="", space_hash="")


def latex_of(*cards):
    return catalog_files(cards)["catalog.tex"].decode()


@pytest.mark.parametrize(
    ("share", "text"),
    [(1.0, "$1.000$"), (0.9996, "${>}0.999$"), (0.999, "$0.999$"), (0.0004, "${<}0.001$"), (0.0, "$0.000$")],
)
def test_a_share_is_never_rounded_to_all_or_none(share, text):
    assert f" & {text} & " in latex_of(card(rational_fraction=share))


def test_a_large_count_is_rounded_and_not_cut():
    assert r"$2.0 \times 10^{12}$" in latex_of(card(n_outcomes=1_990_000_000_000))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on PATH")
def test_pdflatex_compiles_it_with_no_package(tmp_path):
    every_latin_letter = "".join(map(chr, range(0xA0, 0x250)))
    names = [HOSTILE, "[a]", "*b", "two\nlines\x07", "Cafe\u0301", "交渉/Торг/🤝", "–—‘’“”€", every_latin_letter]
    cards = [card(name) for name in names]
    cards.append(card(n_outcomes=10**400, rational_fraction=0.9999, estimated=["rational_fraction"]))
    cards.append(card(pareto_size=1234, frontier_is_thinned=True, opposition=0.5, content_hash="abc123"))
    (tmp_path / "catalog.tex").write_text(latex_of(*cards), encoding="utf-8")
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}\begin{document}\input{catalog}\end{document}")

    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", timeout=60)
    assert done.returncode == 0, done.stdout[-2000:]
    assert (tmp_path / "paper.pdf").stat().st_size > 0
