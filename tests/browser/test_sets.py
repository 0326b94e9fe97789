"""The index's zip and BibTeX, beside those of `select`."""

import io
import shutil
import zipfile

import pytest

import hani_catalog
from tests.browser.test_index import taken, unfolded
from tests.scenario_kit import ROOT, run


@pytest.mark.parametrize(
    ("category", "query", "options"),
    [
        ("Business", "", ["--category", "Business"]),
        ("Everyday", "?opposition-min=0.3", ["--category", "Everyday", "--opposition-min", "0.3"]),
    ],
)
def test_the_index_gives_the_commands_files(visit, tmp_path, category, query, options):
    page = unfolded(visit(f"scenarios/{category}/{query}"))
    page.locator("[name=count]").fill("3")
    page.get_by_role("button", name="Tick", exact=True).click()
    zipfile.ZipFile(io.BytesIO(taken(page, "Zip"))).extractall(tmp_path / "zip")

    tree = shutil.copytree(ROOT / "scenarios" / category, tmp_path / "tree" / category).parent
    run("select", tree, "--count", 3, *options, "--output", tree / "ours.set", "--bibtex", tree / "ours.bib")
    assert (tmp_path / "zip/scenarios.set").read_bytes() == (tree / "ours.set").read_bytes()
    assert taken(page, "BibTeX") == (tree / "ours.bib").read_bytes()
    assert len(hani_catalog.load_all(tmp_path / "zip/scenarios.set")) == 3
