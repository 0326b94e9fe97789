"""Sites with this project's theme and home page, served under a sub-path, and the browsers that visit them.

By default a site has a `site_url`, so instant navigation is on. Each is built once in a run, on first use.
"""

import os
import shutil

import pytest
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.yaml import get_yaml_loader, yaml_load
from playwright.sync_api import sync_playwright

from benchmarks import browsing
from hani_catalog.support.cache import digest
from tests.browser.downloads import FIREFOX_DOWNLOADS
from tests.browser.tabs import BLANK_PAGE, Tabs
from tests.scenario_kit import ROOT, write
from tests.sites import built, hostile, project, variant


def _require(program, name):
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {name} on PATH, and there is none.")


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    _require(browsing.CHROMIUM, "Chromium")
    with browsing.launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="package")
def firefox(playwright):
    _require(browsing.FIREFOX, "Firefox")
    FIREFOX_DOWNLOADS.mkdir(exist_ok=True)
    with browsing.firefox(playwright, FIREFOX_DOWNLOADS) as browser:
        yield browser
    shutil.rmtree(FIREFOX_DOWNLOADS, ignore_errors=True)


@pytest.fixture
def engine():
    """The browser that `visit` uses. `tests.sites.in_firefox_too` overrides it."""
    return "chromium"


@pytest.fixture(scope="package")
def publish(shared, shared_address):
    """`publish(name, fill)` gives the address of a site whose scenarios `fill(tree)` writes.

    `plugin` holds the plugin's settings, and other keywords go in mkdocs.yml.
    """
    with (ROOT / "mkdocs.yml").open("rb") as file:
        ours = yaml_load(file, get_yaml_loader(config=MkDocsConfig()))
    theme = {**ours["theme"], "custom_dir": str(ROOT / "overrides")}

    def address_of(name, fill, plugin=None, home=None, **settings):
        address = f"{shared_address}{name}/site/"

        def build(folder):
            fill(folder / "scenarios")
            shutil.copytree(ROOT / "docs" / "assets", folder / "docs" / "assets")
            project(folder, plugin, theme, **{"site_url": address, "extra_css": ours["extra_css"], **settings})
            write(folder / "docs", {"index.md": home})
            built(folder)

        shared(name, build)
        return address

    return address_of


@pytest.fixture(scope="package")
def small_site(publish):
    """`small_site("Civic/WindFarm", ...)` gives the address of a site with only those of our scenarios."""

    def address_of(*ids, **settings):
        def fill(tree):
            for id in ids:
                shutil.copytree(ROOT / "scenarios" / id, tree / id)

        return publish(digest(repr((ids, settings)))[:12], fill, **settings)

    return address_of


def _ours_and_odd_ones(tree):
    shutil.copytree(ROOT / "scenarios", tree)
    hostile(tree / "Odd #1" / "Café")
    variant(tree / "Odd #1" / "Study", 0.4, info="publish: story\n")


def _whole_site(publish, name, **settings):
    home = (ROOT / "docs" / "index.md").read_text()
    return publish(name, _ours_and_odd_ones, home=home, repo_url="https://github.com/a/b", **settings)


@pytest.fixture(scope="package")
def site(publish):
    return _whole_site(publish, "lab")


@pytest.fixture(scope="package")
def flat_site(publish):
    return _whole_site(publish, "flat", use_directory_urls=False)


@pytest.fixture(scope="package")
def manual_folder(shared, shared_address):
    """This project's whole site, with its manual, as `make site` builds it when SITE_URL is set."""

    def build(folder):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SITE_URL", f"{shared_address}manual/")
            patch.delenv("REPO_URL", raising=False)
            patch.delenv("EDIT_URI", raising=False)
            built(ROOT, "--site-dir", folder)

    return shared("manual", build)


@pytest.fixture(scope="package")
def manual_site(manual_folder, shared_address):
    return f"{shared_address}manual/"


@pytest.fixture(scope="package")
def blank_address(shared, shared_address):
    shared("blank", lambda folder: write(folder, {"index.html": BLANK_PAGE}))
    return f"{shared_address}blank/"


@pytest.fixture(scope="package")
def chromium_tabs(browser, blank_address):
    return Tabs(browser, blank_address)


@pytest.fixture(scope="package")
def firefox_tabs(firefox, blank_address):
    return Tabs(firefox, blank_address)


@pytest.fixture
def visit(request, engine):
    """Opens each page in a clean tab, and fails the test on any console error, dialog or request to another host."""
    tabs = request.getfixturevalue(f"{engine}_tabs")

    def open_page(path, root=None, width=1280, **options):
        if "://" not in path:
            path = (root or request.getfixturevalue("site")) + path
        page = tabs.open(width, **options)
        page.goto(path)
        return page

    yield open_page
    assert tabs.release_all() == []
