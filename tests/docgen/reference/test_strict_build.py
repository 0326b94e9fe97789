"""Another project's site, built by MkDocs itself with no settings but ours."""

import pytest

CLI = {"name": "bakery", "target": "bakery.typer_cli:app", "notes": "cli.md"}
OVEN = {"target": "bakery.Oven", "entry_points": ["bake"], "notes": "oven.md"}


@pytest.fixture
def site(bakery):
    bakery.write("cli.md", "## bakery order\n\nMind `--count`.")
    bakery.write("oven.md", "## _glaze\n\nRuns inside `bake()`.")
    return bakery


def test_both_pages_are_built_without_importing_the_class(site):
    site.write("till.py", (site.root / "bakery/typer_cli.py").read_text())
    site.edit("bakery/oven.py", "DEFAULT_DONE = ", "raise SystemExit('imported')\nDEFAULT_DONE = ")
    build = site.build(cli_reference=[{**CLI, "target": "till:app"}], customization_reference=[OVEN])
    assert build.returncode == 0, build.stderr
    assert "How many." in site.built("reference/cli/bakery")["bakery.order--count"]
    oven = site.built("reference/customization/Oven")
    assert "Brushes on egg." in oven.texts("//div[contains(@class, 'doc-contents')]/p")
    assert any('return topped(loaf, "poppy-seeds")' in source for source in oven.texts("//details"))
    assert [path.name for path in (site.root / "docs").iterdir()] == ["index.md"]


def test_renaming_what_a_note_names_fails_the_build(site):
    site.edit("bakery/typer_cli.py", "count:", "dozens:")
    site.edit("bakery/oven.py", "_glaze", "_brush")
    build = site.build(cli_reference=[CLI], customization_reference=[OVEN])
    assert build.returncode == 1
    assert "cli.md:3: 'bakery order' has no option '--count'" in build.stderr
    assert "oven.md:1: this note is about '_glaze', which Oven lacks" in build.stderr


def test_an_unimportable_target_is_one_line(site):
    site.edit("bakery/typer_cli.py", "import typer", "import yeast")
    build = site.build(cli_reference=[CLI])
    assert build.returncode == 1
    assert [line for line in build.stderr.splitlines() if line and not line.startswith("INFO")] == [
        "ERROR   -  Cannot document 'bakery.typer_cli:app': ModuleNotFoundError: No module named 'yeast'"
    ]


def test_a_class_page_asks_for_mkdocstrings(site):
    build = site.build(plugins=[], customization_reference=[OVEN])
    assert build.returncode == 1
    assert "customization_reference needs 'mkdocstrings'" in build.stderr
