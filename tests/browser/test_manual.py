"""Searching and copying in this project's whole site, and searching in another project's."""

import shutil
from collections import defaultdict
from functools import partial

import lxml.html
import pytest
from playwright.sync_api import expect

from benchmarks.browsing import serving
from hani_catalog import load_all
from hani_catalog.diagnostics.rules import RULES
from hani_catalog.site.index.search_words import MOST_AMOUNTS
from tests.scenario_kit import ROOT
from tests.sites import built, in_firefox_too, project

SECTIONS = ".md-search-result__item > a[href*='#']"
PAGES = ".md-search-result__item > a:first-child"

# Types each query into the theme's box. Gives the links that are shown for it, in order, from the site's root.
RESULTS = """async ([root, queries, selector]) => {
  const box = document.querySelector(".md-search__input");
  const count = document.querySelector(".md-search-result__meta");
  const type = (query) =>
    new Promise((answered) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        setTimeout(answered);
      });
      observer.observe(count, { childList: true });
      box.value = query;
      box.dispatchEvent(new KeyboardEvent("keyup"));
    });
  const results = {};
  for (const query of queries) {
    if (query !== box.value) await type(query);
    const links = [...document.querySelectorAll(selector)];
    results[query] = links.map((link) => link.pathname.slice(new URL(root).pathname.length - 1) + link.hash);
  }
  return results;
}"""


@pytest.fixture(scope="module")
def site(manual_site):
    """Takes the place of the smaller site that `visit` otherwise opens."""
    return manual_site


@pytest.fixture(scope="module")
def search(browser, site):
    """Gives the results for some queries. The tests share one page, since building its index is slow."""
    errors = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(site)
        ready_to_search(page)
        yield partial(results, page, site)
    assert errors == []


def ready_to_search(page):
    page.locator(".md-search__input").click()
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching", timeout=60_000)
    return page


def results(page, root, queries, selector=SECTIONS):
    return page.evaluate(RESULTS, [root, list(queries), selector])


def rows_by_spelling(folder):
    """Every spelling of every option on the reference pages, with the addresses of its rows."""
    rows = defaultdict(set)
    for file in folder.glob("reference/cli/*/index.html"):
        for row in lxml.html.parse(file).xpath("//tr[@id]"):
            for spelling in row.xpath("td[1]//code[starts-with(., '-')]/text()"):
                rows[spelling].add(f"/reference/cli/{file.parent.name}/#{row.get('id')}")
    return rows


def test_every_option_puts_all_of_its_rows_first(search, manual_folder):
    rows = rows_by_spelling(manual_folder)
    assert {"--serial", "--strict", "--as", "--from", "--no-plot", "-n"} <= set(rows)
    found = search(rows)
    assert {spelling: set(found[spelling][: len(rows[spelling])]) for spelling in rows} == rows


def test_without_its_dashes_an_option_yields_only_to_a_heading_of_that_name(search, manual_folder):
    spellings = rows_by_spelling(manual_folder)
    rows = {spelling[2:]: places for spelling, places in spellings.items() if spelling[1] == "-"}
    found = search(rows)
    missed = {}
    for name, places in rows.items():
        others = [place for place in found[name] if not place.endswith((f"#{name}", f"#handler-{name}", f".{name}"))]
        if not (places <= set(found[name]) and others[0] in places):
            missed[name] = found[name]
    assert missed == {}


def test_every_rule_puts_its_own_entry_first(search):
    found = search(RULES)
    assert {name: found[name][0] for name in RULES} == {name: f"/guide/rules/#{name}" for name in RULES}


def test_a_name_is_found_as_people_paste_it(search):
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
    found = search(expected)
    assert {query: found[query][0] for query in expected} == expected


def test_a_result_says_whose_option_it_is(visit):
    page = ready_to_search(visit(""))
    results(page, page.url, ["--force"])
    shown = page.locator(SECTIONS)
    expect(shown.filter(has_text="hani-catalog install").first).to_be_visible()
    expect(shown.filter(has_text="hani setup").first).to_be_visible()


def test_a_phrase_is_not_taken_for_a_hyphenated_name(search):
    found = search(["reserved-value", "reserved value"])
    assert found["reserved-value"][0].endswith("#handler-reserved-value")
    assert not found["reserved value"][0].endswith("#handler-reserved-value")


def test_a_single_dash_still_excludes_a_word(search):
    found = search(["kill", "kill -genius"])
    assert "/reference/cli/negmas/#negmas.kill-genius" in found["kill"]
    assert "/reference/cli/negmas/#negmas.kill-genius" not in found["kill -genius"]


def owners_by_name():
    """The pages of our scenarios, by each name of a party, issue or value that they have. Case does not count."""
    owners = defaultdict(set)
    spellings = {}
    for scenario in load_all(ROOT / "scenarios"):
        names = [party.name for party in scenario.parties]
        for issue in scenario.issues:
            names += [issue.name, *scenario.info.value_labels.get(issue.name, {}).values()]
            if not issue.is_numeric:
                names += [value for value in issue.values if isinstance(value, str) and not value.isdecimal()]
            if issue.name in scenario.info.issue_format and len(issue.values) <= MOST_AMOUNTS:
                names += [scenario.info.label(issue, value) for value in issue.values]
        for name in names:
            owners[spellings.setdefault(name.casefold(), name)].add(f"/scenarios/{scenario.id}/")
    return owners


def test_the_name_of_any_party_issue_or_value_finds_its_scenario(search):
    owners = owners_by_name()
    assert len(owners) > 400
    found = search(owners, PAGES)
    missed = {}
    for name, pages in owners.items():
        # A name that several scenarios share may also be a heading in the manual.
        leading = found[name][:1] if len(pages) == 1 else found[name][:4]
        if pages.isdisjoint(leading):
            missed[name] = found[name][:3]
    assert missed == {}


def test_a_curly_apostrophe_finds_what_a_straight_one_does(search):
    found = search(["town's", "town’s"], PAGES)
    assert found["town’s"] == found["town's"] != []


def test_a_name_is_found_in_any_case_in_quotation_marks_and_with_a_curly_apostrophe(search):
    expected = {
        **dict.fromkeys(["Town’s grant", "town's grant", "“Town’s grant”", "TOWN’S GRANT"], "Civic/OldStation"),
        **dict.fromkeys(['"Hosepipe ban"', "‘Hosepipe ban’", "'hosepipe'", "«HOSEPIPE BAN»"], "Civic/RiverWater"),
        **dict.fromkeys(["cat", '"Renting a flat"'], "Everyday/FlatLease"),
    }
    found = search(expected, PAGES)
    assert {query: found[query][:1] for query in expected} == {
        query: [f"/scenarios/{id}/"] for query, id in expected.items()
    }


@pytest.mark.parametrize(
    ("start", "queries"),
    [("guide/", ["strict", "--serial", "weights", "load()"]), ("reference/cli/negotiate/", ["--no-plot"])],
)
def test_enter_lands_on_the_name_clear_of_the_header(visit, start, queries):
    page = ready_to_search(visit(start))
    for query in queries:
        name = query.removesuffix("()")
        before = page.url
        page.locator(".md-search__input").fill(query)
        page.keyboard.press("End")
        expect(page.locator(".md-search-result__item").first).to_contain_text(name)
        page.keyboard.press("Enter")
        expect(page).not_to_have_url(before)
        target = page.locator(f"[id='{page.url.partition('#')[2]}']")
        expect(target).to_contain_text(name)
        expect(target).to_be_in_viewport()
        header = page.locator(".md-header").bounding_box()
        assert target.bounding_box()["y"] >= header["y"] + header["height"]
        # Material saves the scroll position a moment later. Had the next page opened by then, it would scroll there.
        page.wait_for_function("Math.abs(history.state?.y - scrollY) < 1")


@in_firefox_too
def test_search_leads_to_a_working_page_without_a_reload(visit):
    page = ready_to_search(visit("start/"))
    page.evaluate("window.neverReloaded = true")
    page.keyboard.type("“Hosepipe ban”")
    expect(page.locator(".md-search-result__item").first).to_contain_text("Sharing the river")
    page.keyboard.press("Enter")
    expect(page.locator(".hc-standing")).to_contain_text("frontier")
    page.locator(".hc-tags a").first.click()
    page.get_by_role("checkbox", name="Tick Sharing the river").check()
    expect(page.locator("[data-part=picked]")).to_have_text("1 ticked")
    assert page.evaluate("window.neverReloaded")


def test_the_search_index_stays_small(manual_folder):
    assert (manual_folder / "search/search_index.json").stat().st_size < 500_000


def test_options_are_found_in_another_site_with_no_search_settings(visit, tmp_path):
    shutil.copytree(ROOT / "tests/docgen/reference/fixture", tmp_path, dirs_exist_ok=True)
    settings = {"cli_reference": [{"name": "bakery", "target": "bakery.click_cli:cli"}]}
    project(tmp_path, plugin=settings, use_directory_urls=False)
    with serving(built(tmp_path)) as address:
        found = results(ready_to_search(visit(address)), address, ["--size", "-s", "whole", "--here"])
    assert [places[0].removeprefix("/reference/cli/bakery.html#bakery.") for places in found.values()] == [
        "order--size",
        "order--size",
        "order--sliced",
        "audit--here",
    ]


def test_no_copy_button_takes_a_prompt_or_output(visit, manual_folder):
    page = visit("", permissions=["clipboard-read", "clipboard-write"])
    root = page.url
    checked = 0
    for file in sorted(manual_folder.rglob("index.html")):
        for position, block in enumerate(lxml.html.parse(file).xpath("//article//pre/code")):
            lines = block.text_content().splitlines()
            if not any(line.startswith(("$ ", ">>> ")) for line in lines):
                continue
            if block.xpath("ancestor::details[contains(@class, 'mkdocstrings-source')]"):
                continue  # In source code, a docstring's prompts belong to the code.
            address = root + file.relative_to(manual_folder).as_posix()
            if page.url != address:
                page.goto(address)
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
