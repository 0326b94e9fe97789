"""An author breaks and mends scenarios, with a real `mkdocs serve` and a page that is never reloaded by hand."""

import socket
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.scenario_kit import flat, write
from tests.sites import project, variant

GAP = ("tenant.yml", "      1000: 0.5\n", "")
REBUILD = 60_000
"""Milliseconds to wait for the server."""


@pytest.fixture
def served(tmp_path):
    project(tmp_path, theme={"palette": {"scheme": "default"}})
    flat(tmp_path / "scenarios" / "Homes" / "Flat")
    variant(tmp_path / "scenarios" / "Loft", 0.3, info="colour: red\n")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "--dev-addr", address]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            yield f"http://{address}/scenarios/"
        finally:
            server.terminate()


def assert_accessible(page):
    for scheme in ("slate", "default"):
        page.evaluate("scheme => { document.body.dataset.mdColorScheme = scheme }", scheme)
        violations = Axe().run(page, context=".hc-preview").response["violations"]
        assert [(each["id"], each["nodes"][0]["failureSummary"]) for each in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_an_author_finds_each_problem_and_sees_it_go(browser, served, tmp_path):
    homes = tmp_path / "scenarios" / "Homes"
    with browser.new_context(viewport={"width": 390, "height": 800}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(served)

        flat(homes / "Flat", GAP)
        expect(page.locator(".hc-error")).to_contain_text("Homes/Flat: 1 error", timeout=REBUILD)
        page.wait_for_load_state()
        colour = "alert => getComputedStyle(alert).borderLeftColor"
        assert page.locator(".hc-error").evaluate(colour) != page.locator(".hc-warning").evaluate(colour)
        assert_accessible(page)

        page.get_by_role("link", name="Homes/Flat").click()
        expect(page.locator(".hc-error")).to_contain_text("tenant.yml:8:7")
        page.wait_for_load_state()
        assert_accessible(page)
        page.locator(".hc-error a").click()
        expect(page.locator("section.hc-error:target")).to_be_in_viewport()

        page.goto(f"{served}Homes/Flat/role-1.html")
        expect(page.get_by_role("heading", name="404")).to_be_visible()
        flat(homes / "Flat")
        expect(page.get_by_text("Rent").first).to_be_visible(timeout=REBUILD)

        flat(homes / "Flat", GAP)
        page.goto(f"{served}Homes/")
        write(homes, {"_info.yaml": "title: [Our homes"})
        expect(page.get_by_text("This category has errors")).to_be_visible(timeout=REBUILD)
        write(homes, {"_info.yaml": "title: Our homes"})
        flat(homes / "Flat")
        expect(page.get_by_role("heading", name="Our homes")).to_be_visible(timeout=REBUILD)
        expect(page.locator(".hc-error")).to_have_count(0)
