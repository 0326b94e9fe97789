"""The hooks of this project's own site. Its preview reuses pages, and must still give what a new server would."""

import json
import logging
import shutil
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.structure.pages import Page

from tests.scenario_kit import flat, write
from tests.sites import contents, project

HOOKS = Path(__file__).parents[2] / "docs" / "_hooks"
SHOP = '"""A shop."""\n\n\ndef haggle(price: int) -> int:\n    """Ask for less."""\n'
DOCS = {
    "api.md": "# API\n\n::: shop\n",
    "guide.md": "# Guide\n\n## Start\n\nClone this project's repository: `git clone THE_REPOSITORY`.\n",
    "quote.md": '# Quote\n\n[Start](guide.md#start)\n\n--8<-- "docs/words.txt"\n',
    "words.txt": "First words",
}


def rebuild(folder):
    """As `mkdocs serve` does: the settings are read each time, and the hooks' modules are kept."""
    config = load_config(str(folder / "mkdocs.yml"))
    config.plugins.on_startup(command="serve", dirty=False)
    build(config, serve_url="http://127.0.0.1/")
    site = contents(folder / "site")
    entries = json.loads(site["search/search_index.json"])["docs"]
    return site | {"search/search_index.json": sorted(map(str, entries))}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    shutil.copytree(HOOKS, tmp_path / "hooks")
    project(
        tmp_path,
        theme={"custom_dir": "overrides"},
        plugins=["search", {"mkdocstrings": {"handlers": {"python": {"paths": ["code"]}}}}, "hani-catalog"],
        markdown_extensions=["pymdownx.snippets"],
        validation={"anchors": "warn"},
        hooks=["hooks/preview.py", "hooks/repository.py"],
        watch=["code"],
        nav=[{name: name} for name in ("index.md", "api.md", "guide.md", "quote.md", "scenarios/index.md")],
        repo_url="https://example.org/lab/site",
    )
    write(tmp_path / "docs", DOCS)
    write(tmp_path / "code", {"shop.py": SHOP})
    write(tmp_path / "overrides", {"main.html": "{% extends 'base.html' %}{% block footer %}Old foot{% endblock %}"})
    flat(tmp_path / "scenarios" / "Flat")
    rebuild(tmp_path)
    return tmp_path


def replace_in(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_only_an_edited_page_is_converted_and_the_site_is_as_a_whole_build_gives_it(folder, monkeypatch, caplog):
    converted = []
    render = Page.render

    def note_and_render(page, config, files):
        if page.markdown:
            converted.append(page.file.src_uri)
        render(page, config, files)

    monkeypatch.setattr(Page, "render", note_and_render)
    flat(folder / "scenarios" / "Flat", files={"_info.yaml": "title: A new title\n"})
    replace_in(folder / "docs/quote.md", "[Start]", "[Begin]")
    with caplog.at_level(logging.WARNING, logger="mkdocs"):
        rebuilt = rebuild(folder)
    assert converted == ["quote.md"]
    assert not caplog.records
    assert b"A new title" in rebuilt["scenarios/Flat/index.html"]

    (folder / "mkdocs.yml").touch()
    whole = rebuild(folder)
    assert "api.md" in converted
    del rebuilt["objects.inv"], whole["objects.inv"]  # Only other sites read it.
    assert rebuilt == whole


def test_an_edit_to_anything_else_shows_at_once(folder):
    for name, old, new, page in [
        ("code/shop.py", "Ask for less", "Ask for much less", "api"),
        ("docs/words.txt", "First", "Second", "quote"),
        ("overrides/main.html", "Old foot", "New foot", "guide"),
    ]:
        replace_in(folder / name, old, new)
        assert new in rebuild(folder)[f"{page}/index.html"].decode()


def test_the_install_step_names_the_repository(folder):
    page = (folder / "site/guide/index.html").read_text()
    assert """<a href="https://example.org/lab/site">this project's repository</a>""" in page
    assert "git clone https://example.org/lab/site<" in page
