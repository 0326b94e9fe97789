import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hani_catalog.docgen.reference import ClassTarget, CliTarget

CLI = CliTarget("bakery", "bakery.click_cli:cli", notes="notes.md")
OVEN = ClassTarget("bakery.Oven", entry_points=["bake"])


@pytest.fixture
def warm(bakery):
    bakery.write("notes.md", "")
    bakery.references(CLI, OVEN).pages()
    return bakery


def test_a_rebuild_reads_no_code_but_follows_the_notes(warm, monkeypatch):
    monkeypatch.setattr("subprocess.run", lambda *_, **__: pytest.fail("imported the command line again"))
    monkeypatch.setattr("griffe.GriffeLoader", lambda **_: pytest.fail("parsed the class again"))
    warm.write("notes.md", "Closed on Sundays.")
    cli, _ = warm.references(CLI, OVEN).pages()
    assert "Closed on Sundays." in cli.markdown


def test_a_renamed_option_changes_the_page(warm):
    warm.edit("bakery/click_cli.py", "--size", "--bulk")
    anchors = warm.page(CLI).anchors
    assert "bakery.order--bulk" in anchors
    assert "bakery.order--size" not in anchors


def test_a_renamed_method_changes_the_page(warm):
    warm.edit("bakery/oven.py", "_glaze", "_brush")
    effects = warm.effects(OVEN)
    assert effects["_brush"] == "live"
    assert "_glaze" not in effects


def test_an_edit_to_a_base_in_another_package_changes_the_page(warm):
    warm.edit("appliances/__init__.py", "on_start", "on_power")
    assert warm.effects(OVEN)["on_start"] == "never called"


def test_an_edit_to_a_package_that_a_command_line_imports_changes_the_page(bakery):
    bakery.write("limits.py", "MOST = 12")
    bakery.write("till.py", "import click, limits\napp = click.Command('till', help=f'Up to {limits.MOST}.')")
    till = CliTarget("till", "till:app")
    assert "Up to 12." in bakery.page(till).text
    bakery.write("limits.py", "MOST = 13")
    assert "Up to 13." in bakery.page(till).text


def test_a_new_version_changes_the_page(warm):
    warm.write("bakery-3.0.dist-info/METADATA", "Name: bakery\nVersion: 3.0\n")
    assert "in bakery 3.0." in warm.page(OVEN).text


def test_a_damaged_cache_is_recomputed(warm):
    expected = warm.references(CLI, OVEN).pages()
    entries = list(warm.cache.glob("[!.]*"))
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-9])
    assert warm.references(CLI, OVEN).pages() == expected


def test_builds_at_once_agree(bakery):
    bakery.write("notes.md", "")
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: bakery.references(CLI, OVEN).pages(), range(2))
    assert first == second == bakery.references(CLI, OVEN).pages()


def test_notes_and_working_copies_are_watched(shared_bakery):
    installed = CliTarget("negmas", "negmas.scripts.app:cli")
    watched = shared_bakery.references(CLI, OVEN, installed).watched_paths()
    assert watched == [shared_bakery.root / "notes.md", shared_bakery.root / "bakery"]


def test_importing_the_package_loads_no_reader():
    script = "import sys, hani_catalog.docgen.reference; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"griffe", "click", "typer", "mkdocs", "negmas", "litellm"}.isdisjoint(loaded)
