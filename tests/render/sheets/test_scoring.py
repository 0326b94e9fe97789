"""Every outcome can be scored from a sheet, and what a sheet says is true."""

import math
import re
from dataclasses import replace

import pytest

from hani_catalog import analyse, load
from hani_catalog.analysis import search
from hani_catalog.analysis.outcomes import sample
from hani_catalog.model import (
    Additive,
    Box,
    Boxes,
    Curve,
    Discount,
    Extreme,
    Factor,
    Info,
    Interval,
    Issue,
    Line,
    Moment,
    OneOf,
    Party,
    Polynomial,
    Scenario,
    Table,
    WeightedSum,
)
from hani_catalog.pipeline.tree import walk
from hani_catalog.render.layout import Options
from hani_catalog.render.sheets.documents import class_files
from tests.render.sheets.kit import sheet_html, sheet_markdown
from tests.render.sheets.student import NUMBER, Student, number, texts
from tests.scenario_kit import ROOT

CITIES = tuple(f"City {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY")
ISSUES = (
    Issue("City", "categorical", CITIES),
    Issue("Price", "range", range(100, 5001)),
    Issue("Days", "range", range(1, 13)),
    Issue.continuous("Share", 0, 2),
)
BY_CITY = Table({city: math.sin(place) for place, city in enumerate(CITIES)})
NOTHING = Line(0.0)
LINES = Additive((0.3, 0.4, 0.2, 0.1), (BY_CITY, Line(1 / 4900, -1 / 49), Line(-1 / 11, 1.0), Line(0.5)), bias=0.25)
PEAKS = Additive(
    (0.0, 0.6, 0.0, 0.4),
    (BY_CITY, Curve.trapezoid(150, 1234, 1300, 4000), NOTHING, Curve.trapezoid(0.1, 0.333, 0.333, 1.9)),
)
BOXES = Boxes(
    (
        Box(((0, OneOf(CITIES[2:20])), (2, Interval(3, 9, closed=True))), 0.4),
        Box(((1, Interval(1000, 2500, closed=False)),), -0.15, outside=True),
        Box(((3, Interval(0.25, 1.5, closed=True)),), 0.3),
        *(Box(((0, OneOf((CITIES[place % 25],))),), place / 1000) for place in range(120)),
    ),
    bias=0.1,
)
FACTORS = (Factor((0,), BY_CITY), Factor((1,), Line(1.0)), Factor((2,), Line(1.0)), Factor((3,), Line(1.0)))
UTILITIES = {
    "lines": LINES,
    "peaks": PEAKS,
    "curves": Polynomial(FACTORS, ((2e-8, (0, 2, 0, 0)), (0.06, (0, 0, 0, 3)))),
    "boxes": BOXES,
    "grid": Polynomial(FACTORS, ((0.05, (1, 0, 1, 0)), (0.2, (1, 0, 0, 0)), (1e-4, (0, 1, 0, 0))), bias=0.5),
    "product": Polynomial(FACTORS, ((1e-5, (0, 1, 1, 0)), (0.01, (1, 0, 1, 1)))),
    "largest": Extreme((LINES, PEAKS), largest=True),
    "mixed": WeightedSum((0.5, -0.5, 0.3), (BOXES, Extreme((LINES, PEAKS), largest=True), LINES)),
}


def students(scenario):
    files = class_files(analyse(scenario), Options())
    return [Student(files[f"role-{place}.html"]) for place in range(1, len(scenario.parties) + 1)]


def as_printed(scenario, outcome):
    # A label may round a continuous value, and the student knows the number that was agreed.
    return {
        issue.name: str(value) if issue.kind == "continuous" else scenario.info.label(issue, value)
        for issue, value in zip(scenario.issues, outcome.values(), strict=True)
    }


def assert_scorable(scenario, count):
    outcomes = [scenario.outcome(positions) for positions in sample(scenario, count)]
    utilities = [scenario.utilities(outcome) for outcome in outcomes]
    for party, student in zip(scenario.parties, students(scenario), strict=True):
        allowed = 0.003 if "Points are rounded" in student.words else 1e-9
        totals = [student.total(as_printed(scenario, outcome)) for outcome in outcomes]
        assert totals == pytest.approx([each[party.name] for each in utilities], abs=allowed)

        deal, points, total = student.example()
        assert min(sum(points), party.cap) == pytest.approx(total, abs=1e-9)
        assert student.total(deal) == pytest.approx(total, abs=allowed)
        assert student.stated("best possible total is #", default=math.inf) >= max(totals) - 2 * allowed


def solo(utility, issues=ISSUES[::2], info=None, **more):
    """A scenario whose first party has this utility."""
    other = Party("Other", "other", Additive((1.0,) * len(issues), (BY_CITY, *[NOTHING] * (len(issues) - 1))))
    return Scenario("Test", issues, (Party("Own", "own", utility, **more), other), info or Info())


SMALL = Additive((0.5, 0.05), (Table(dict.fromkeys(CITIES, 0.5)), Line(1.0)))


@pytest.mark.parametrize("id", [folder.id for folder in walk(ROOT / "scenarios").folders])
def test_our_scenarios_can_be_scored_from_their_sheets(id):
    assert_scorable(load(ROOT / "scenarios" / id), 15)


@pytest.mark.parametrize("kind", UTILITIES)
def test_every_kind_of_utility_can_be_scored(kind, monkeypatch):
    monkeypatch.setattr(search, "_STEPS", 10)  # The frontier is not under test.
    scenario = solo(UTILITIES[kind], ISSUES)
    assert_scorable(scenario, 40)


def test_every_single_outcome_of_a_long_list_can_be_scored_up_to_the_cap():
    assert_scorable(solo(Additive((0.5, 0.05), (BY_CITY, Line(1.0))), cap=0.8), 300)


@pytest.mark.parametrize("kind", ["peaks", "boxes", "grid", "product", "mixed"])
def test_the_markdown_sheet_has_every_number_of_the_printed_one(kind, monkeypatch):
    monkeypatch.setattr(search, "_STEPS", 10)
    analysis = analyse(solo(UTILITIES[kind], ISSUES, reserved=0.3, discounts=(Discount("exponential", 0.9),)))
    printed = Student(sheet_html(analysis, 0).encode()).words
    assert set(re.findall(NUMBER, sheet_markdown(analysis, 0))) == set(re.findall(NUMBER, printed))


def test_a_huge_penalty_does_not_round_the_other_points_away():
    penalty = Table({**dict.fromkeys(CITIES, 0.125), "City C": -1e9})
    assert_scorable(solo(Additive((1.0, 0.0125), (penalty, Line(1.0))), reserved=0.2), 10)


def test_a_sheet_in_points_has_whole_numbers_and_no_weights():
    points = Additive((1.0, 1.0), (Table({city: 400 * i - 8400 for i, city in enumerate(CITIES)}), Line(1000.0)))
    own, _ = students(solo(points, info=Info(unit="points"), reserved=2200))
    assert "best possible total is 13,200, and your worst is −7,400. With no deal, you get 2,200" in own.words
    assert "weight" not in own.words and "rounded" not in own.words


@pytest.mark.parametrize(
    ("discount", "rule", "after_two_rounds"),
    [
        (Discount("exponential", 0.6), "shrinks by 40% each round. So does what you get with no deal", [0.18]),
        (Discount("linear", 0.01), "falls by 0.01 each round. So does what you get with no deal", [0.48]),
        (Discount("linear", 0.1, power=2), "falls by (0.1 × the number of rounds gone by) to the power of 2", [0.46]),
        (Discount("exponential", 0.9, discounts_reserved=False), "no deal stays the same", []),
    ],
)
def test_a_sheet_says_what_delay_costs_and_what_becomes_of_no_deal(discount, rule, after_two_rounds):
    own, other = students(solo(SMALL, reserved=0.5, discounts=(discount,)))
    assert rule in own.words and "Time counts" not in other.words
    assert ("changes with time" in own.words) == discount.discounts_reserved
    rounds, *rows = (texts(row) for row in own.page.xpath("//table[@class='delay']/tbody[1]/tr"))
    no_deal = [number(row[rounds.index("2")]) for row in rows if row[0] == "No deal gives you"]
    assert no_deal == after_two_rounds


def test_a_sheet_lists_the_only_deals_that_exist():
    scenario = replace(solo(SMALL), subset=((0, 0), (3, 11), (5, 4)))
    rows = students(scenario)[0].page.xpath("//table[@class='deals']/tbody/tr")
    assert list(map(texts, rows)) == [["City D", "12", "0.85"], ["City F", "5", "0.5"], ["City A", "1", "0.3"]]


def test_a_sheet_admits_it_when_there_are_too_many_values_to_print():
    issues = (ISSUES[0], Issue("Code", "range", range(5000)))
    jagged = Table({code: code * 7919 % 101 / 100 for code in range(5000)})
    own, other = students(solo(Additive((0.5, 0.5), (BY_CITY, jagged)), issues))
    assert "too many values to print" in own.words and "too many" not in other.words


def test_a_sheet_has_the_rules_of_the_vote_and_room_for_it():
    own, _ = students(solo(SMALL, info=Info(quorum=1, veto=("Other",))))
    assert "passes if at least 1 of the 2 parties accepts it. Other has a veto" in own.words
    assert "you get its points even if you voted against it" in own.words
    assert "Own For Against Other (veto) For Against Result of the vote Passed Did not pass" in own.words


@pytest.mark.parametrize(
    ("discounts", "working"),
    [
        ((Discount("exponential", 0.9),), "× 72.9%"),
        ((Discount("linear", 0.01),), "− 0.03"),
        ((Discount("linear", 0.01), Discount("exponential", 0.5, "relative_time")), "× 81.23% − 0.0244"),
    ],
)
def test_the_example_is_carried_through_the_delay(discounts, working):
    scenario = solo(SMALL, discounts=discounts)
    own, _ = students(scenario)
    _, shown, after, *_ = texts(own.page.xpath("//tfoot/tr")[-1])
    expected = scenario.parties[0].discounted(own.example()[2], Moment(step=3, relative_time=0.3))
    assert working in shown
    assert number(after) == pytest.approx(expected, abs=2e-4)


def test_every_round_has_its_discount():
    own, _ = students(solo(SMALL, discounts=(Discount("exponential", 0.9),)))
    rounds = texts(own.page.xpath("//table[@class='delay']//th[@scope='col']"))
    kept = map(number, texts(own.page.xpath("//table[@class='delay']//td")))
    assert dict(zip(rounds, kept, strict=True)) == {str(n): round(100 * 0.9**n, 2) for n in range(21)}


@pytest.mark.parametrize(("kind", "changes"), [("exponential", False), ("linear", True)])
def test_a_no_deal_value_of_0_changes_only_if_something_is_taken_off(kind, changes):
    own, _ = students(solo(SMALL, reserved=0.0, discounts=(Discount(kind, 0.5),)))
    assert ("changes with time" in own.words) == ("No deal gives you" in own.words) == changes


def test_a_discount_that_does_nothing_is_not_mentioned():
    own, _ = students(solo(SMALL, reserved=0.5, discounts=(Discount("exponential", 1.0),)))
    assert "time" not in own.words.lower()


def test_a_continuous_issue_s_round_values_keep_the_author_s_format():
    text = sheet_markdown(analyse(load(ROOT / "scenarios/Workplace/FreelanceProject")), 0)
    assert "| From | Points | For each 1% more |\n|---|---|---|\n| 0% | 0 | +0.006 |\n| 50% | 0.3 |  |" in text
