"""The catalogue beside other plugins, listed before ours and after it."""

import json
from urllib.parse import unquote, urljoin, urlsplit

import lxml.html
import pytest

from tests.scenario_kit import flat, write
from tests.sites import hostile, project
from tests.test_installed import assert_is_a_catalogue, environment, sh, wheel

pytestmark = pytest.mark.install

PACKAGES = ("mkdocs-literate-nav", "mkdocs-redirects", "mkdocs-section-index", "mkdocs-static-i18n")
REDIRECTS = {"redirects": {"redirect_maps": {"old.md": "scenarios/Homes/Flat/index.md"}}}
LANGUAGES = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français"}]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    return environment(folder, wheel(folder), *PACKAGES)


@pytest.fixture(params=["ours first", "ours last"])
def build(request, programs, tmp_path):
    """Builds a site with these other plugins and these docs."""

    def build(*others, docs=None, **settings):
        plugins = ["hani-catalog", *others] if request.param == "ours first" else [*others, "hani-catalog"]
        project(tmp_path, plugins=["search", *plugins], site_url="https://example.org/", **settings)
        if docs:
            (tmp_path / "docs" / "index.md").unlink()
            for name, text in docs.items():
                path = tmp_path / "docs" / name
                write(path.parent, {path.name: text})
        flat(tmp_path / "scenarios" / "Homes" / "Flat")
        hostile(tmp_path / "scenarios" / "Homes" / "Odd")
        sh(programs / "mkdocs", "build", "--strict", cwd=tmp_path)
        site = tmp_path / "site"
        assert_is_a_catalogue(site)
        assert_lists_the_flat(site / "scenarios")
        return site

    return build


def assert_lists_the_flat(folder):
    assert lxml.html.parse(folder / "index.html").xpath("//article//a[contains(@href, 'Homes/Flat/')]")


def navigation(site):
    links = lxml.html.parse(site / "index.html").xpath("//nav[contains(@class, 'md-nav--primary')]//a/@href")
    return {link for link in links if "scenarios" in link}


def assert_no_broken_links(folder):
    for page in folder.rglob("index.html"):
        for link in lxml.html.parse(page).xpath("//article//@href | //article//@src | //script/@src"):
            if not urlsplit(link).scheme:
                path = unquote(urlsplit(urljoin(page.as_uri(), link)).path)
                assert (folder / path).exists(), (page, link)


@pytest.mark.parametrize("nav", [None, ["index.md", {"Catalogue": ["scenarios/index.md", {"Help": "help.md"}]}]])
def test_section_index_makes_the_catalogue_s_index_a_section(build, nav):
    site = build("section-index", nav=nav, docs={"index.md": "# Home", "help.md": "# Help"})
    assert navigation(site) == {"scenarios/"}


@pytest.mark.parametrize("summary", [None, "* [Home](index.md)\n* [All](scenarios/)\n", "* [Home](index.md)\n* */\n"])
def test_literate_nav_lists_the_index_alone(build, summary):
    docs = {"index.md": "# Home", "SUMMARY.md": summary} if summary else None
    assert navigation(build("literate-nav", docs=docs)) == {"scenarios/"}


def test_literate_nav_lists_a_scenario_that_is_named(build):
    summary = "* [Home](index.md)\n* [All](scenarios/index.md)\n* [Flat](scenarios/Homes/Flat/index.md)\n"
    site = build("literate-nav", docs={"index.md": "# Home", "SUMMARY.md": summary})
    assert navigation(site) == {"scenarios/", "scenarios/Homes/Flat/"}


def test_redirects_lead_to_a_scenario(build):
    site = build(REDIRECTS)
    assert lxml.html.parse(site / "old/index.html").xpath("//link/@href") == ["../scenarios/Homes/Flat/"]


@pytest.mark.parametrize(
    ("structure", "english", "french"),
    [("suffix", "index.md", "index.fr.md"), ("folder", "en/index.md", "fr/index.md")],
)
def test_static_i18n_gives_each_language_the_catalogue(build, structure, english, french):
    nav = ["index.md", "scenarios/index.md"]
    docs = {english: "# Home", french: "# Accueil", "assets/hani-catalog/catalog.css": "/* Our own */"}
    site = build({"i18n": {"docs_structure": structure, "languages": LANGUAGES}}, docs=docs, nav=nav)
    assert_lists_the_flat(site / "fr/scenarios")
    assert_no_broken_links(site / "fr")
    assert (site / "fr/assets/hani-catalog/catalog.css").read_text() == "/* Our own */"
    assert "Parties and profiles" in (site / "fr/scenarios/about-the-figures/index.html").read_text()
    assert navigation(site) == navigation(site / "fr") == {"scenarios/"}

    page = lxml.html.parse(site / "fr/scenarios/Homes/Flat/index.html")
    assert page.xpath("/html/@lang") == ["fr"]
    (in_english,) = page.xpath("//a[@hreflang='en']/@href")
    assert urljoin("/fr/scenarios/Homes/Flat/", in_english) == "/scenarios/Homes/Flat/"
    assert "https://example.org/fr/scenarios/Homes/Flat/" in (site / "sitemap.xml").read_text()
    documents = json.loads((site / "search/search_index.json").read_text())["docs"]
    assert "scenarios/Homes/Flat/" in {document["location"] for document in documents}


def test_all_four_together(build):
    site = build(REDIRECTS, {"i18n": {"languages": LANGUAGES}}, "literate-nav", "section-index")
    assert_lists_the_flat(site / "fr/scenarios")
    assert navigation(site) == navigation(site / "fr") == {"scenarios/"}
    assert (site / "old/index.html").is_file()
