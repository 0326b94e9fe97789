"""A submitted run's page, reached by instant navigation on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.scenario_kit import run
from tests.sites import variant


def play_a_run(tree):
    variant(tree / "Attic", 0.3)
    variant(tree / "Barn", 0.4)
    done = run("run", tree, "--agents", "Boulware,Conceder", "--steps", 6, "--out", tree.with_name("results") / "cup")
    assert done.exit_code == 0, done.output


def test_a_reader_goes_from_the_index_to_the_offers_and_on_to_a_scenario(visit, publish):
    page = visit("scenarios/leaderboards/", root=publish("leaderboard", play_a_run, plugin={"results_dir": "results"}))
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("link", name="cup").click()
    expect(page.get_by_label("Offers and messages").get_by_role("row").nth(2)).to_contain_text("Boulware")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert Axe().run(page, context="article").response["violations"] == []

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the set").click()
    assert '"id": "Barn"' in download.value.path().read_text()
    page.locator("#scenarios + div li a").first.click()
    expect(page.get_by_role("heading", name="Key figures")).to_be_visible()
