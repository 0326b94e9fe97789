"""Searching and copying in this project's whole site, and searching in another project's."""

import shutil
from collections import defaultdict

import lxml.html
import pytest
from playwright.sync_api import expect

from benchmarks.browsing import serving
from hani_catalog.diagnostics.rules import RULES
from tests.scenario_kit import ROOT
from tests.sites import built, project

# Types each query into the theme's box. Gives the links that are shown for it, in order, without pages' headings.
RESULTS = """async (queries) => {
  const box = document.querySelector(".md-search__input");
  const count = document.querySelector(".md-search-result__meta");
  const results = {};
  for (const query of queries) {
    await new Promise((answered) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        setTimeout(answered);
      });
      observer.observe(count, { childList: true });
      box.value = query;
      box.dispatchEvent(new KeyboardEvent("keyup"));
    });
    const links = [...document.querySelectorAll(".md-search-result__item > a[href*='#']")];
    results[query] = links.map((link) => link.pathname + link.hash);
  }
  return results;
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("manual")


@pytest.fixture(scope="module")
def site(browser, folder):
    """Takes the place of the smaller site that `visit` otherwise opens."""
    with serving(folder) as address, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SITE_URL", address)
        patch.delenv("REPO_URL", raising=False)
        patch.delenv("EDIT_URI", raising=False)
        built(ROOT, "--site-dir", folder)
        yield address


def ready_to_search(page):
    page.locator(".md-search__input").click()
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching", timeout=30_000)
    return page


def results(page, queries):
    return ready_to_search(page).evaluate(RESULTS, list(queries))


def rows_by_spelling(folder):
    """Every spelling of every option on the reference pages, with the addresses of its rows."""
    rows = defaultdict(set)
    for file in folder.glob("reference/cli/*/index.html"):
        for row in lxml.html.parse(file).xpath("//tr[@id]"):
            for spelling in row.xpath("td[1]//code[starts-with(., '-')]/text()"):
                rows[spelling].add(f"/reference/cli/{file.parent.name}/#{row.get('id')}")
    return rows


def test_every_option_puts_all_of_its_rows_first(visit, folder):
    page = visit("")
    rows = rows_by_spelling(folder)
    assert {"--serial", "--strict", "--as", "--from", "--no-plot", "-n"} <= set(rows)
    found = results(page, rows)
    assert {spelling: set(found[spelling][: len(rows[spelling])]) for spelling in rows} == rows


def test_without_its_dashes_an_option_yields_only_to_a_heading_of_that_name(visit, folder):
    page = visit("")
    rows = {spelling[2:]: places for spelling, places in rows_by_spelling(folder).items() if spelling[1] == "-"}
    found = results(page, rows)
    missed = {}
    for name, places in rows.items():
        others = [place for place in found[name] if not place.endswith((f"#{name}", f"#handler-{name}", f".{name}"))]
        if not (places <= set(found[name]) and others[0] in places):
            missed[name] = found[name]
    assert missed == {}


def test_every_rule_puts_its_own_entry_first(visit):
    found = results(visit(""), RULES)
    assert {name: found[name][0] for name in RULES} == {name: f"/guide/rules/#{name}" for name in RULES}


def test_a_name_is_found_as_people_paste_it(visit):
    expected = {
        "load()": "/python/#hani_catalog.load",
        "hani_catalog.load()": "/python/#hani_catalog.load",
        "check()": "/python/#hani_catalog.check",
        "[bad-number]": "/guide/rules/#bad-number",
        "hani-catalog check --strict": "/reference/cli/hani-catalog/#hani-catalog.check--strict",
        "install --as Trade": "/reference/cli/hani-catalog/#hani-catalog.install--as",
        "--as=Trade": "/reference/cli/hani-catalog/#hani-catalog.install--as",
        "--stric": "/reference/cli/hani-catalog/#hani-catalog.check--strict",
        "negmas tournament run": "/reference/cli/negmas/#negmas.tournament.run",
        "_parse_llm_response()": "/reference/customization/LLMNegotiator/#_parse_llm_response",
    }
    found = results(visit(""), expected)
    assert {query: found[query][0] for query in expected} == expected


def test_a_result_says_whose_option_it_is(visit):
    page = visit("")
    results(page, ["--force"])
    shown = page.locator(".md-search-result__item > a[href*='#']")
    expect(shown.filter(has_text="hani-catalog install").first).to_be_visible()
    expect(shown.filter(has_text="hani setup").first).to_be_visible()


def test_a_phrase_is_not_taken_for_a_hyphenated_name(visit):
    found = results(visit(""), ["reserved-value", "reserved value"])
    assert found["reserved-value"][0].endswith("#handler-reserved-value")
    assert not found["reserved value"][0].endswith("#handler-reserved-value")


def test_a_single_dash_still_excludes_a_word(visit):
    found = results(visit(""), ["kill", "kill -genius"])
    assert "/reference/cli/negmas/#negmas.kill-genius" in found["kill"]
    assert "/reference/cli/negmas/#negmas.kill-genius" not in found["kill -genius"]


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("--serial", ""),
        ("strict", "guide/"),
        ("--no-plot", "reference/cli/negotiate/"),
        ("weights", ""),
        ("load()", ""),
    ],
)
def test_enter_lands_on_the_name_clear_of_the_header(visit, query, start):
    page = ready_to_search(visit(start))
    page.keyboard.insert_text(query)
    page.keyboard.press("End")
    expect(page.locator(".md-search-result__item").first).to_contain_text(query.removesuffix("()"))
    page.keyboard.press("Enter")
    page.wait_for_url("**/*#*")
    target = page.locator(f"[id='{page.url.partition('#')[2]}']")
    expect(target).to_contain_text(query.removesuffix("()"))
    expect(target).to_be_in_viewport()
    header = page.locator(".md-header").bounding_box()
    assert target.bounding_box()["y"] >= header["y"] + header["height"]


def test_the_search_index_stays_small(site, folder):
    assert (folder / "search/search_index.json").stat().st_size < 500_000


def test_options_are_found_in_another_site_with_no_search_settings(visit, tmp_path):
    shutil.copytree(ROOT / "tests/docgen/reference/fixture", tmp_path, dirs_exist_ok=True)
    settings = {"cli_reference": [{"name": "bakery", "target": "bakery.click_cli:cli"}]}
    project(tmp_path, plugin=settings, use_directory_urls=False)
    with serving(built(tmp_path)) as address:
        found = results(visit("", root=address), ["--size", "-s", "whole", "--here"])
    assert [places[0].removeprefix("/reference/cli/bakery.html#bakery.") for places in found.values()] == [
        "order--size",
        "order--size",
        "order--sliced",
        "audit--here",
    ]


def test_no_copy_button_takes_a_prompt_or_output(visit, folder):
    page = visit("", permissions=["clipboard-read", "clipboard-write"])
    root = page.url
    checked = 0
    for file in sorted(folder.rglob("index.html")):
        for position, block in enumerate(lxml.html.parse(file).xpath("//article//pre/code")):
            lines = block.text_content().splitlines()
            if not any(line.startswith(("$ ", ">>> ")) for line in lines):
                continue
            if block.xpath("ancestor::details[contains(@class, 'mkdocstrings-source')]"):
                continue  # In source code, a docstring's prompts belong to the code.
            page.goto(root + file.relative_to(folder).as_posix())
            page.locator("article pre:has(> code)").nth(position).get_by_title("Copy to clipboard").click()
            copied = page.evaluate("navigator.clipboard.readText()")
            assert [line for line in copied.splitlines() if line] == typed_parts(lines), file
            checked += 1
    assert checked >= 3


def typed_parts(lines):
    """What a person typed in a session: the lines after a prompt, and those that continue them."""
    typed = []
    for line in lines:
        if line.startswith(("$ ", ">>> ", "... ")):
            typed.append(line.partition(" ")[2])
        elif typed and typed[-1].endswith("\\"):
            typed.append(line)
    return typed
