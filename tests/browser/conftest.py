"""This project's scenarios, theme and home page, served under a sub-path and driven by Chromium."""

import os
import shutil

import pytest
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from benchmarks.browsing import CHROMIUM, chromium, serving
from tests.scenario_kit import ROOT, write
from tests.sites import built, hostile, project, variant


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium on PATH, and there is none.")
    with chromium() as browser:
        yield browser


def _served(folder, directory_urls):
    with (ROOT / "mkdocs.yml").open("rb") as file:
        ours = yaml_load(file, get_yaml_loader(config=MkDocsConfig()))
    theme = {**ours["theme"], "custom_dir": str(ROOT / "overrides")}
    shutil.copytree(ROOT / "scenarios", folder / "scenarios")
    shutil.copytree(ROOT / "docs" / "assets", folder / "docs" / "assets")
    hostile(folder / "scenarios" / "Odd #1" / "Café")
    variant(folder / "scenarios" / "Odd #1" / "Study", 0.4, info="publish: story\n")
    with serving(folder / "served") as address:
        settings = {"site_url": f"{address}lab/", "use_directory_urls": directory_urls, "extra_css": ours["extra_css"]}
        project(folder, theme=theme, repo_url="https://github.com/a/b", **settings)
        write(folder / "docs", {"index.md": (ROOT / "docs" / "index.md").read_text()})
        built(folder, "--site-dir", "served/lab")
        yield f"{address}lab/"


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    yield from _served(tmp_path_factory.mktemp("site"), directory_urls=True)


@pytest.fixture(scope="package")
def flat_site(browser, tmp_path_factory):
    yield from _served(tmp_path_factory.mktemp("flat"), directory_urls=False)


@pytest.fixture
def visit(browser, site):
    """Opens pages, and fails the test on any console error, dialog or request to another host."""
    faults, contexts = [], []

    def keep_local(route):
        if route.request.url.startswith("http://127.0.0.1:"):
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    def open_page(path, root=site, width=1280, **options):
        contexts.append(context := browser.new_context(viewport={"width": width, "height": 900}, **options))
        context.route("**", keep_local)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append((message.text, message.location)))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(path if "://" in path else root + path)
        return page

    yield open_page
    for context in contexts:
        context.unroute_all(behavior="ignoreErrors")
        context.close()
    assert faults == []
