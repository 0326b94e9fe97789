import json
import shutil

import lxml.html

from hani_catalog.commands.export import MANIFEST
from tests.scenario_kit import flat, run, write
from tests.sites import HOSTILE, built, contents, hostile, project, variant, words


def test_an_export_builds_without_the_plugin_and_its_text_stays_text(tmp_path):
    extensions = ["attr_list", "md_in_html", "pymdownx.snippets", "pymdownx.superfences"]
    project(tmp_path, plugins=["search", "mkdocstrings"], markdown_extensions=extensions)
    hostile(tmp_path / "scenarios" / "Homes" / "Flat")
    assert run("export", tmp_path / "scenarios", tmp_path / "docs").exit_code == 0
    site = built(tmp_path)
    page = lxml.html.parse(site / "scenarios/Homes/Flat/index.html").getroot()
    (article,) = page.xpath("//article")
    assert HOSTILE in words(article) and "site_name" not in words(article)
    assert not page.xpath("//b[.='x'] | //@onclick")
    assert article.xpath("h2/@id")[:3] == ["key-figures", "what-kind-of-negotiation-is-this", "issues"]
    assert json.loads(article.xpath("string(.//@data-model)"))["issues"][2]["name"] == HOSTILE
    assert "import Path\nfrom negmas" in article.text_content()
    assert (site / "scenarios/Homes/Flat/Flat.zip").exists()


def test_only_what_an_earlier_export_wrote_is_removed(tmp_path):
    tree, out = tmp_path / "tree", tmp_path / "out"
    variant(tree / "Kept", 0.3)
    variant(tree / "Gone" / "Flat", 0.31)
    variant(tree / "Annotated", 0.32)
    run("export", tree, out)
    write(out / "scenarios" / "Annotated", {"notes.md": "mine"})
    shutil.rmtree(tree / "Gone")
    shutil.rmtree(tree / "Annotated")
    assert run("export", tree, out).exit_code == 0
    run("export", tree, tmp_path / "fresh")
    assert contents(out) == contents(tmp_path / "fresh") | {"scenarios/Annotated/notes.md": b"mine"}
    assert not (out / "scenarios" / "Gone").exists()


def test_a_file_of_someone_else_s_is_never_overwritten(tmp_path):
    flat(tmp_path / "tree" / "Flat")
    write(tmp_path / "out" / "scenarios", {"index.md": "mine"})
    result = run("export", tmp_path / "tree", tmp_path / "out")
    assert result.exit_code == 1 and "index.md was not written by an export" in result.stderr
    assert contents(tmp_path / "out") == {"scenarios/index.md": b"mine"}


def test_a_manifest_cannot_reach_outside_the_folder(tmp_path):
    flat(tmp_path / "tree" / "Flat")
    run("export", tmp_path / "tree", tmp_path / "out")
    outside = shutil.copy(tmp_path / "out/scenarios/catalog.csv", tmp_path / "mine.csv")
    manifest = json.loads((tmp_path / "out" / MANIFEST).read_text())
    write(tmp_path / "out", {MANIFEST: json.dumps(manifest | {"../mine.csv": manifest["scenarios/catalog.csv"]})})
    assert run("export", tmp_path / "tree", tmp_path / "out").exit_code == 0
    assert outside.exists()


def test_errors_stop_an_export_unless_they_are_skipped(tmp_path):
    flat(tmp_path / "tree" / "Flat")
    flat(tmp_path / "tree" / "Broken", files={"tenant.yml": None})
    assert run("export", tmp_path / "tree", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out").exists()
    result = run("export", tmp_path / "tree", tmp_path / "out", "--skip-errors")
    assert result.exit_code == 0 and "Left out Broken" in result.stderr
