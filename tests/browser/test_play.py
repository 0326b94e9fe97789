"""Games on the Play page, as a reader plays them, with each debrief checked against the `score` command."""

import csv
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hani_catalog.support.numbers import figure
from tests.scenario_kit import ROOT, run
from tests.sites import HOSTILE, hostile

JOB = "Workplace/JobOffer"


def part(page, name):
    return page.locator(f"[data-part={name}]")


def started(visit, id, query="", **options):
    page = visit(f"scenarios/{id}/play.html{query}", **options)
    page.clock.install()
    page.get_by_role("button", name="Start negotiating").click()
    return page


def send(page, offer=()):
    for issue, value in enumerate(offer):
        page.locator(f"[name=issue-{issue}]").nth(value).check()
    part(page, "send").click()
    page.clock.fast_forward(1000)


def scored(page, scenario, folder):
    """What `score` says of the game. The saved file and the row to paste must say the same."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    download.value.save_as(folder / "saved.csv")
    (folder / "pasted.csv").write_text(part(page, "row").input_value())
    done = run("score", scenario, folder / "saved.csv", folder / "pasted.csv", "--format", "json")
    assert done.exit_code == 0, done.output
    saved, pasted = json.loads(done.stdout)
    assert saved | {"labels": None} == pasted | {"labels": None}
    return saved


def totals(page):
    return [text.removesuffix(" points") for text in part(page, "scores").locator("b").all_inner_texts()]


def column(page, title):
    titles = [text.splitlines()[0] for text in part(page, "comparison").locator("thead th").all_inner_texts()]
    return part(page, "comparison").locator(f"td:nth-child({titles.index(title) + 1})").all_inner_texts()


def test_a_game_to_a_deal(visit, tmp_path):
    page = started(visit, JOB, "?role=1&opponent=soft")
    assert "Salary comes first" in page.inner_text("main")
    assert "sets a precedent" not in page.inner_text("main")
    send(page, (4, 4, 3, 3, 3, 0))
    expect(part(page, "reply")).to_contain_text("better for you")
    send(page, (0, 0, 0, 0, 3, 0))
    expect(part(page, "headline")).to_have_text("Deal! They accepted in round 2")
    assert "sets a precedent" in page.inner_text("main")

    page.get_by_label("Your name").fill("Zoë, pair 3")
    score = scored(page, ROOT / "scenarios" / JOB, tmp_path)
    assert (score["labels"]["Candidate"], score["labels"]["Recruiter"]) == ("Zoë, pair 3", "Computer (soft)")
    assert (score["outcome"]["Salary"], score["outcome"]["Signing bonus"]) == (52000, 6000)
    assert totals(page) == [figure(utility) for utility in score["utilities"]]
    assert column(page, "A better deal")[-2:] == [figure(utility) for utility in score["better"]["utilities"]]
    expect(part(page, "scores")).to_contain_text(f"Won {score['advantages'][1]:.0%}")
    expect(part(page, "verdict")).to_contain_text("less than walking away")
    expect(part(page, "plot").locator(".layers")).to_contain_text("Your offers")


def test_a_game_to_a_walk_away_survives_reloads(visit, tmp_path):
    page = started(visit, "Business/LateFerry", "?role=1&opponent=tough")
    send(page)
    page.locator("[name=issue-0]:not(:checked)").first.check()
    before = page.inner_text("main")
    page.reload()
    expect(part(page, "round")).to_have_text("Round 2 of 10")
    assert page.inner_text("main") == before

    page.get_by_role("button", name="Walk away").click()
    page.reload()
    expect(part(page, "headline")).to_have_text("No deal: you walked away in round 2")
    score = scored(page, ROOT / "scenarios", tmp_path)
    assert not score["agreed"]
    assert totals(page) == [figure(utility) for utility in score["utilities"]]
    assert column(page, "A better deal")[-2:] == [figure(utility) for utility in score["better"]["utilities"]]

    page.get_by_role("button", name="Play again").click()
    page.reload()
    expect(part(page, "start")).to_be_visible()


def test_a_game_to_the_deadline(visit, tmp_path):
    page = started(visit, JOB, "?role=1")
    for _ in range(9):
        send(page)
    expect(part(page, "reply")).to_contain_text("Last round")
    send(page)
    expect(part(page, "headline")).to_have_text("No deal: time ran out")
    score = scored(page, ROOT / "scenarios" / JOB, tmp_path)
    assert (score["agreed"], score["labels"]["Ending"], score["labels"]["Step"]) == (False, "deadline", "10")
    assert totals(page) == [figure(utility) for utility in score["utilities"]]


def test_a_discounted_game_by_keyboard_alone(visit, tmp_path):
    page = visit("scenarios/Classics/MeltingCake/play.html")
    page.clock.install()
    expect(part(page, "start")).to_be_enabled()
    for key in ("Tab", "Tab", "ArrowLeft", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(part(page, "round")).to_be_focused()
    for _ in range(2):
        for key in ("Tab", "Tab", "Tab", "Tab", "ArrowLeft", "Tab", "Enter"):
            page.keyboard.press(key)
        page.clock.fast_forward(1000)
        expect(part(page, "round")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(part(page, "headline")).to_be_focused()

    score = scored(page, ROOT / "scenarios/Classics/MeltingCake", tmp_path)
    assert score["outcome"] == {"Slices": 9}
    assert score["discounted_utilities"] == pytest.approx([0.45 * 0.95**2, 0.55 * 0.85**2])
    assert totals(page) == [figure(utility) for utility in score["discounted_utilities"]]


def test_an_opponent_that_comes_round_says_so(visit):
    page = started(visit, "Classics/MeltingCake")
    page.get_by_role("slider").fill("18")
    send(page)
    expect(part(page, "reply")).to_contain_text("your own terms")
    page.get_by_role("button", name="Accept").click()
    expect(part(page, "verdict")).to_contain_text("on the frontier")


def test_the_scenario_s_page_draws_a_game_s_row(visit):
    page = started(visit, JOB)
    page.get_by_role("button", name="Accept").click()
    row = part(page, "row").input_value()
    page.get_by_role("link", name="This scenario’s page").click()
    page.get_by_text("Paste your own results").click()
    page.get_by_label("Rows from a spreadsheet").fill(row)
    expect(part(page, "plot")).to_contain_text("Pasted deals (1)")


def test_a_double_click_costs_one_round(visit):
    page = started(visit, JOB)
    part(page, "send").dblclick()
    page.clock.fast_forward(1000)
    expect(part(page, "round")).to_have_text("Round 2 of 10")


def test_contributed_text_stays_text_on_the_page_and_in_the_row(visit, tmp_path):
    page = started(visit, "Odd%20%231/Café", width=390)
    expect(part(page, "terms")).to_contain_text(HOSTILE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Accept").click()
    page.get_by_label("Your name").fill("=1+1")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert scored(page, hostile(tmp_path / "Odd #1" / "Café"), tmp_path)["agreed"]
    _, row = csv.reader((tmp_path / "saved.csv").read_text().splitlines())
    assert "'=1+1" in row


@pytest.mark.parametrize(
    ("id", "scheme", "width"), [(JOB, "light", 1280), (JOB, "dark", 390), ("Classics/MeltingCake", "light", 390)]
)
def test_every_stage_passes_axe_and_fits_the_screen(visit, id, scheme, width):
    page = visit(f"scenarios/{id}/play.html", width=width, color_scheme=scheme, reduced_motion="reduce")
    for button, result in (("start", "Round 1"), ("send", "Round 2"), ("accept", "Deal!"), ("again", "Who will")):
        part(page, button).click()
        expect(page.get_by_text(result).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        violations = Axe().run(page).response["violations"]
        assert [(each["id"], each["nodes"][0]["failureSummary"]) for each in violations] == []


def test_the_home_page_and_a_scenario_s_page_lead_to_a_game(visit):
    for path, link in (("", "Play one now"), (f"scenarios/{JOB}/", "Play it in your browser")):
        page = visit(path)
        page.get_by_role("link", name=link).click()
        page.get_by_role("button", name="Start negotiating").click()
        expect(part(page, "round")).to_have_text("Round 1 of 10")
