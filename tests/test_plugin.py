"""The plugin, through the real `mkdocs` command."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import unquote, urljoin, urlsplit

import lxml.html
import pytest

from tests.scenario_kit import flat, write
from tests.sites import HOSTILE, built, contents, hostile, mkdocs, project, variant, words

GAP = ("tenant.yml", "      1000: 0.5\n", "")


@pytest.mark.parametrize("directory_urls", [True, False])
def test_every_link_leads_somewhere(tmp_path, directory_urls):
    project(tmp_path, use_directory_urls=directory_urls)
    variant(tmp_path / "scenarios" / "Lot #1" / "Café 100%", 0.3, info="tags: [a&b]\n")
    variant(tmp_path / "scenarios" / "Top", 0.4)
    site = built(tmp_path)
    pages = list((site / "scenarios").rglob("*.html"))
    assert len(pages) == 12
    for page in pages:
        for link in lxml.html.fromstring(page.read_bytes()).xpath("//@href | //@src"):
            if not urlsplit(link).scheme:
                path = unquote(urlsplit(urljoin(page.as_uri(), link)).path)
                assert (site / (path + "index.html" * (directory_urls and path.endswith("/")))).is_file(), (page, link)


def test_the_theme_and_search_get_text_as_text(tmp_path):
    project(tmp_path, markdown_extensions=["attr_list", "pymdownx.snippets"])
    hostile(tmp_path / "scenarios" / "Flat")
    site = built(tmp_path)
    page = lxml.html.parse(site / "scenarios/Flat/index.html").getroot()
    assert page.findtext(".//title") == f"=1+1 {HOSTILE} - Test"
    assert page.xpath("string(//meta[@name='description']/@content)") == HOSTILE
    assert not page.xpath("//b[.='x'] | //@onclick")
    assert "site_name" not in words(page)
    documents = json.loads((site / "search/search_index.json").read_text())["docs"]
    (entry,) = [each for each in documents if each["location"].startswith("scenarios/Flat")]
    assert "Months" in entry["text"] and "0.45" not in entry["text"]
    assert "<b>" not in entry["title"] + entry["text"]


def test_scenarios_stay_out_of_the_navigation_and_the_docs(tmp_path):
    project(tmp_path, repo_url="https://example.org/lab/site", edit_uri="edit/main/docs/")
    flat(tmp_path / "scenarios" / "Homes" / "My flat")
    site = built(tmp_path)
    assert "Renting" not in (site / "index.html").read_text()
    assert list(contents(tmp_path / "docs")) == ["index.md"]
    page = lxml.html.parse(site / "scenarios/Homes/My flat/index.html")
    edit = "https://example.org/lab/site/edit/main/scenarios/Homes/My%20flat/_info.yaml"
    assert page.xpath("//a[@rel='edit']/@href") == [edit]


def test_a_build_lists_every_error_and_fails(tmp_path):
    project(tmp_path)
    flat(tmp_path / "scenarios" / "One", GAP)
    flat(tmp_path / "scenarios" / "Two", ("Flat.yml", "CategoricalIssue", "CatagoricalIssue"))
    done = mkdocs(tmp_path)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "scenarios/One/tenant.yml:8:7: error" in done.stderr
    assert "scenarios/Two/Flat.yml:11:11: error" in done.stderr


def test_skip_leaves_broken_scenarios_out_and_names_them(tmp_path):
    project(tmp_path, {"on_error": "skip"})
    flat(tmp_path / "scenarios" / "Broken", GAP, info="colour: red\n")
    flat(tmp_path / "scenarios" / "Sound")
    done = mkdocs(tmp_path, "--strict")
    assert done.returncode == 0 and "Left out Broken" in done.stderr
    assert [row["id"] for row in json.loads((tmp_path / "site/scenarios/catalog.json").read_text())] == ["Sound"]


def test_a_strict_build_reads_the_severities_that_the_command_does(tmp_path):
    project(tmp_path)
    flat(tmp_path / "scenarios" / "Flat", ("tenant.yml", "0.15, 0.4]", "0.15, 0.41]"))
    assert mkdocs(tmp_path, "--strict").returncode == 1
    write(tmp_path / "scenarios", {"_info.yaml": "rules: {weights: note}"})
    assert mkdocs(tmp_path, "--strict").returncode == 0


@pytest.mark.parametrize(("folder", "message"), [("nowhere", "There is no folder"), ("docs", "secrets and all")])
def test_a_bad_scenarios_dir_is_one_clear_error(tmp_path, folder, message):
    done = mkdocs(project(tmp_path, {"scenarios_dir": folder}))
    assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr


def test_a_template_in_the_theme_s_overrides_is_used(tmp_path):
    project(tmp_path, theme={"custom_dir": "overrides"})
    write(tmp_path / "overrides" / "hani-catalog", {"deals.html": "Our own deals"})
    flat(tmp_path / "scenarios" / "Flat")
    assert "Our own deals" in (built(tmp_path) / "scenarios/Flat/index.html").read_text()


def test_two_builds_at_once_and_a_warm_one_give_the_same_bytes(tmp_path):
    project(tmp_path)
    for number in range(5):
        variant(tmp_path / "scenarios" / f"Flat{number}", 0.3 + number / 100, info="tags: [b, a, c]\n")
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda name: built(tmp_path, "--site-dir", name), ["one", "two"]))
    assert contents(tmp_path / "one") == contents(tmp_path / "two") == contents(built(tmp_path))


def test_serve_survives_a_broken_file_and_shows_its_problems(tmp_path):
    project(tmp_path)
    folder = flat(tmp_path / "scenarios" / "Flat")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def wait_for(text):
        for _ in range(300):
            with suppress(OSError, HTTPException):
                connection = HTTPConnection("127.0.0.1", port, timeout=30)
                connection.request("GET", "/scenarios/Flat/")
                if text in (page := connection.getresponse().read().decode()):
                    return page
            time.sleep(0.2)
        pytest.fail(f"The served page never showed {text!r}")

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "--dev-addr", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for("Key figures")
            flat(folder, GAP)
            assert "tenant.yml:8:7" in wait_for("has no score for")
            flat(folder, ("tenant.yml", "0.15, 0.4]", "0.15, 0.41]"))
            assert "Key figures" in wait_for("The weights sum to 1.01")
        finally:
            server.terminate()


def test_a_dirty_build_removes_what_is_no_longer_published(tmp_path):
    flat(project(tmp_path) / "scenarios" / "Flat")
    assert (built(tmp_path) / "scenarios/Flat/Flat.zip").exists()
    flat(tmp_path / "scenarios" / "Flat", info="publish: story\n")
    assert mkdocs(tmp_path, "--dirty").returncode == 0
    assert list(contents(tmp_path / "site/scenarios/Flat")) == ["index.html"]


def test_a_dirty_build_that_fails_keeps_the_last_good_site(tmp_path):
    flat(project(tmp_path) / "scenarios" / "Flat")
    good = contents(built(tmp_path))
    flat(tmp_path / "scenarios" / "Flat", GAP)
    assert mkdocs(tmp_path, "--dirty").returncode == 1
    assert contents(tmp_path / "site") == good


def test_a_cache_among_the_docs_is_refused(tmp_path):
    done = mkdocs(project(tmp_path, {"cache_dir": "docs/cache"}))
    assert done.returncode == 1 and "Move it out of docs_dir" in done.stderr


def test_skip_counts_what_a_broken_category_holds_back(tmp_path):
    project(tmp_path, {"on_error": "skip"})
    flat(write(tmp_path / "scenarios" / "Homes", {"_info.yaml": "title: [unclosed"}) / "Flat")
    done = mkdocs(tmp_path, "--strict")
    assert done.returncode == 0 and "Left out 1 unpublished scenario" in done.stderr
