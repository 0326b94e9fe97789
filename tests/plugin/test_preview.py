"""A live preview reuses earlier work, and must still give what a new server would."""

import logging
import shutil

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.structure.pages import Page

from tests.scenario_kit import flat, write
from tests.sites import contents, project

SHOP = '"""A shop."""\n\n\ndef haggle(price: int) -> int:\n    """Ask for less."""\n'
DOCS = {
    "api.md": "# API\n\n::: shop\n",
    "guide.md": "# Guide\n\n## Start\n\nCall [haggle][shop.haggle], and see [the flat](scenarios/Flat/index.md).\n",
    "quote.md": '# Quote\n\n[Start](guide.md#start)\n\n--8<-- "words.txt"\n',
}


class Server:
    """Builds as `mkdocs serve` does: the settings are read each time, and a plugin's instance is kept."""

    def __init__(self, folder):
        self.folder = folder

    def build(self):
        config = load_config(str(self.folder / "mkdocs.yml"))
        config.plugins.on_startup(command="serve", dirty=False)
        build(config, serve_url="http://127.0.0.1/")
        return contents(self.folder / "site")

    def restart(self):
        load_config(str(self.folder / "mkdocs.yml")).plugins["hani-catalog"].__init__()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    plugins = ["search", {"mkdocstrings": {"handlers": {"python": {"paths": ["code"]}}}}, "hani-catalog"]
    project(tmp_path, plugins=plugins, markdown_extensions=["pymdownx.snippets"], validation={"anchors": "warn"})
    write(tmp_path / "docs", DOCS)
    write(tmp_path / "code", {"shop.py": SHOP})
    write(tmp_path, {"words.txt": "First words"})
    flat(tmp_path / "scenarios" / "Flat")
    server = Server(tmp_path)
    server.restart()
    server.build()
    return server


@pytest.fixture
def converted(monkeypatch):
    """The pages whose Markdown has been converted."""
    paths = []
    render = Page.render

    def note_and_render(page, config, files):
        paths.append(page.file.src_uri)
        render(page, config, files)

    monkeypatch.setattr(Page, "render", note_and_render)
    return paths


def replace_in(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_editing_a_scenario_spares_the_manual_and_changes_no_byte(server, converted):
    flat(server.folder / "scenarios" / "Flat", files={"_info.yaml": "title: A new title\n"})
    rebuilt = server.build()
    assert converted == ["quote.md"]
    assert b"A new title" in rebuilt["scenarios/Flat/index.html"]
    assert b'href="../api/#shop.haggle"' in rebuilt["guide/index.html"]
    server.restart()
    assert rebuilt == server.build()


@pytest.mark.parametrize(
    ("name", "old", "new", "page", "shown"),
    [
        ("code/shop.py", "Ask for less", "Ask for much less", "api", "Ask for much less"),
        ("docs/guide.md", "Call", "Simply call", "guide", "Simply call"),
        ("words.txt", "First", "Second", "quote", "Second words"),
        ("mkdocs.yml", "- pymdownx.snippets", "- toc: {permalink: HERE}", "guide", "HERE"),
    ],
)
def test_whatever_a_page_depends_on_shows_at_once(server, name, old, new, page, shown):
    replace_in(server.folder / name, old, new)
    rebuilt = server.build()
    assert shown in rebuilt[f"{page}/index.html"].decode()
    assert shown == "HERE" or shown in rebuilt["search/search_index.json"].decode()


def test_a_link_to_a_scenario_that_is_gone_is_complained_of_each_time(server, caplog):
    shutil.rmtree(server.folder / "scenarios" / "Flat")
    for _ in range(2):
        caplog.clear()
        with caplog.at_level(logging.WARNING, logger="mkdocs"):
            assert "scenarios/Flat/index.html" not in server.build()
        assert "'scenarios/Flat/index.md'" in caplog.text


def test_nothing_is_reused_beside_an_extension_that_we_do_not_know(server, converted, monkeypatch):
    code = "from markdown import Extension\n\nclass Own(Extension):\n    def extendMarkdown(self, md): pass\n"
    monkeypatch.syspath_prepend(write(server.folder / "extensions", {"own_extension.py": code}))
    replace_in(server.folder / "mkdocs.yml", "pymdownx.snippets", "own_extension:Own")
    server.build()
    server.build()
    assert converted.count("guide.md") == 2
