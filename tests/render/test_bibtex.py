import shutil
import subprocess

import pytest

import hani_catalog
from hani_catalog.pipeline.set_file import Member
from hani_catalog.render.bibtex import credit, scenario_entry, set_entries
from tests.scenario_kit import flat, write

AWKWARD = r"""
authors: [Given Family, Research and Development, "Brace } {{ Person"]
source: https://example.org/a_b%20c#d}\x
citation: '\input{nowhere} 100% & more_ @misc{x,'
"""


def test_nothing_is_made_up(tmp_path):
    scenario = hani_catalog.load(flat(tmp_path / "Flat"))
    lines = scenario_entry(scenario, "0123456789ab").splitlines()
    assert lines[1:] == [
        "  key = {Renting a flat},",
        "  title = {{Renting a flat}},",
        "  howpublished = {Negotiation scenario Flat, content hash 0123456789ab},",
        "}",
    ]
    assert "hash" not in scenario_entry(scenario, None)
    assert credit(scenario, "0123456789ab") == ""


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("bibtex")), reason="needs pdflatex and bibtex")
def test_awkward_words_are_typeset_as_text(tmp_path):
    scenario = hani_catalog.load(flat(tmp_path / "Flat", info=AWKWARD))
    entries = set_entries([Member("Flat", "0" * 12)], [credit(scenario, "0" * 12)])
    paper = r"\documentclass{article}\begin{document}\nocite{*}\bibliographystyle{plain}\bibliography{a}\end{document}"
    write(tmp_path, {"a.bib": entries, "a.tex": paper})
    typeset = ["pdflatex", "-halt-on-error", "-draftmode", "-no-shell-escape", "a"]
    for command in (typeset, ["bibtex", "a"], typeset):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    references = " ".join((tmp_path / "a.bbl").read_text().split())
    assert references.count(r"\bibitem") == 2
    assert "Given Family, {Research and Development}, and " in references
    assert "Warning" not in (tmp_path / "a.blg").read_text()
