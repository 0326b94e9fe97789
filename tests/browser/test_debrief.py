"""A debrief on a projector and on paper, and the report of a ranking."""

import random

import pytest

from hani_catalog import analyse, load, rank, report
from hani_catalog.results.result import Closing, Failure, Offer, Result
from hani_catalog.results.scoring import score_results
from tests.scenario_kit import ROOT

OVERFLOW = "screen => [screen.scrollWidth - screen.clientWidth, screen.scrollHeight - screen.clientHeight]"
WIDEST = "Math.max(...[...document.querySelectorAll('td, th, svg')].map(each => each.getBoundingClientRect().right))"


def class_of(name, groups):
    analysis = analyse(load(ROOT / "scenarios" / name))
    dice = random.Random(0)
    results = []
    for group in range(1, groups + 1):
        outcome = tuple(dice.choice(issue.values) for issue in analysis.scenario.issues)
        labels = {"Group": group, **dict.fromkeys(analysis.parties, f"Student Number {group}")}
        results.append(Result(outcome if group % 4 else None, labels))
    return report(score_results(analysis, results))


@pytest.mark.parametrize(("name", "groups"), [("Everyday/FlatLease", 20), ("Civic/OldStation", 8)])
def test_each_screen_fits_and_paper_loses_no_column(visit, shared, shared_address, name, groups):
    folder = f"debrief-{groups}"
    shared(folder, lambda path: (path / "index.html").write_text(class_of(name, groups), encoding="utf-8"))
    page = visit("", root=f"{shared_address}{folder}/")
    page.set_viewport_size({"width": 1280, "height": 720})
    headings = []
    for _ in range(page.locator(".screen").count() - 1):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowLeft")
        assert page.locator(".screen:visible").evaluate(OVERFLOW) == [0, 0]
        headings.append(page.locator("h2:visible").inner_text())
        page.keyboard.press("ArrowRight")
    assert len(set(headings)) == len(headings) >= 3

    assert "Student" in page.inner_text("main")
    page.keyboard.press("n")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    assert page.locator(".screen:visible").count() == len(headings) + 1
    assert "Student" not in page.inner_text("main")
    assert page.evaluate(WIDEST) <= 680


def test_a_ranking_s_report_shows_any_negotiation_and_keeps_messages_as_text(visit, shared, shared_address):
    def write_report(folder):
        analysis = analyse(load(ROOT / "scenarios/Classics/Trade"))
        offers = (Offer(0, (4, 100), 0, "<img src=x> '$5' or $6"),)
        talk = Result((4, 100), {"Buyer": "Ann", "Seller": "Bo"}, offers=offers, closing=Closing(1, "Done"))
        crash = Result(None, {"Buyer": "Cy", "Seller": "Ann"}, failure=Failure(0, "It hung."))
        (folder / "index.html").write_text(report(rank(score_results(analysis, [crash, talk]))), encoding="utf-8")

    shared("ranking-report", write_report)
    viewer = visit("", root=f"{shared_address}ranking-report/").locator("#hc-negotiations")
    assert "It failed through Cy. It hung." in viewer.inner_text()
    viewer.locator("[name=player]").select_option("Bo")
    assert viewer.locator("tbody .hc-message").all_inner_texts() == ["<img src=x> '$5' or $6", "Done"]
