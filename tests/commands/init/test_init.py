"""What `init` writes, and what it leaves alone."""

import lxml.html
import pytest

from tests.commands.diff.repository import snapshot
from tests.scenario_kit import findings, flat, run, write
from tests.sites import built


@pytest.mark.parametrize(("name", "title"), [("lab-scenarios", "Lab scenarios"), ("é: #1 'x'", "É: #1 'x'")])
def test_the_site_builds_and_its_home_page_leads_to_the_example(tmp_path, name, title):
    folder = tmp_path / name
    assert run("init", folder).exit_code == 0
    assert findings(folder / "scenarios") == []
    built(folder)

    home = lxml.html.parse(folder / "site/index.html")
    assert home.findtext(".//title").strip() == title
    assert home.xpath("//a[contains(@class, 'md-button--primary')]/@href") == ["scenarios/"]
    assert "Examples/Machine/" in (folder / "site/scenarios/index.html").read_text()


def test_a_second_run_changes_nothing(tmp_path):
    run("init", tmp_path)
    before = snapshot(tmp_path)
    result = run("init", tmp_path)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Still to do" not in result.stderr
    assert snapshot(tmp_path) == before


def test_a_project_keeps_its_files_and_hears_what_they_lack(tmp_path):
    write(tmp_path, {"mkdocs.yaml": "site_name: Lab\n", "requirements.txt": "pandas\n", ".gitignore": "*.log\n"})
    write(tmp_path / "docs", {"README.md": "# Lab\n"})
    flat(tmp_path / "scenarios/Flat")
    before = snapshot(tmp_path)
    result = run("init", tmp_path)

    after = snapshot(tmp_path)
    assert before.items() <= after.items()
    added = {path.name for path in after.keys() - before.keys() if path.suffix != ".whl"}
    assert added == {"constraints.txt", "pages.yml", "pull-request.yml"}
    for advice in ("In mkdocs.yaml", "Add to requirements.txt", "Add `/site/` to .gitignore"):
        assert f"Still to do: {advice}" in result.stderr


def test_nothing_is_written_through_a_link(tmp_path):
    folder = write(tmp_path / "lab", {})
    (folder / "mkdocs.yml").symlink_to(tmp_path / "elsewhere")
    assert run("init", folder).exit_code == 0
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize("name", ["docs", ".github", "scenarios"])
def test_a_file_in_a_folder_s_place_stops_it_before_it_writes(tmp_path, name):
    write(tmp_path, {name: "mine"})
    result = run("init", tmp_path)
    assert result.exit_code == 1
    assert f"{name} must be a folder" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]
