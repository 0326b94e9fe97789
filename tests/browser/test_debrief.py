"""A debrief on a projector and on paper."""

import random

import pytest

from hani_catalog import analyse, load, report
from hani_catalog.results.result import Result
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
