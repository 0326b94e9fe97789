"""Totals under words that the reader does not know are never counted, and options that only look like them are."""

import pytest

import hani_catalog
from hani_catalog.formats.points import write
from tests import scenario_kit
from tests.formats.points.test_layouts import problems, saved

HEADER = "Issue,Option,Candidate,Firm"
ISSUES = {
    "Salary": [("Low", 0, 2400), ("Fair", 1500, 1300), ("High", 3000, -200)],
    "Bonus": [("2%", -100, 1600), ("5%", 400, 900), ("10%", 1100, 0)],
    "City": [("Oslo", 900, 700), ("Bergen", 300, 250), ("Bodø", -400, 0)],
}


def table(foot="", column=None, subtotal=None):
    lines = [HEADER + (",Kaikki" if column else "")]
    for issue, rows in ISSUES.items():
        for place, (option, first, second) in enumerate(rows):
            extra = f",{column(first, second)}" if column else ""
            lines.append(f"{'' if place else issue},{option},{first},{second}{extra}")
        if subtotal:
            _, firsts, seconds = zip(*rows, strict=True)
            lines.append(f",Kaikki,{subtotal(firsts)},{subtotal(seconds)}")
    return "\n".join([*lines, foot])


DOUBTFUL = {
    "column of sums": (table(column=lambda a, b: a + b), ["E1"]),
    "column of differences": (table(column=lambda a, b: b - a), ["E1"]),
    "column of gaps": (table(column=lambda a, b: abs(a - b)), ["E1"]),
    "column of means": (table(column=lambda a, b: (a + b) / 2), ["E1"]),
    "subtotals": (table(subtotal=sum), ["B5", "B9", "B13"]),
    "each issue's best": (table(subtotal=max), ["B5", "B9", "B13"]),
    "each issue's mean": (table(subtotal=lambda points: round(sum(points) / 3)), ["B5", "B9", "B13"]),
    "best as an issue": (table("Ceiling,all,5000,4700"), ["B11"]),
    "best at the top": (table().replace("Salary", "Ceiling,all,5000,4700\nSalary"), ["B2"]),
    "best and worst as an issue": (table("Span,Top,5000,4700\n,Bottom,-500,-200"), ["B11"]),
    "best and worst as options": (table(",Top,5000,4700\n,Bottom,-500,-200"), ["B11", "B12"]),
    "no deal in other words": (table("Alternative,The other job,2200,1900"), ["B11"]),
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_what_may_be_totals_is_an_error_that_names_the_cell(tmp_path, name):
    content, cells = DOUBTFUL[name]
    folder = saved(tmp_path, content)
    assert problems(folder) == [("table-layout", cell) for cell in cells]
    with pytest.raises(hani_catalog.ScenarioError):
        hani_catalog.load(folder)


def test_a_mark_keeps_a_party_and_an_option_through_a_round_trip(tmp_path):
    content = table("Pension,Standard [KEEP],10,20,30", column=lambda a, b: a + b).replace("Kaikki", "Town [keep]")
    scenario = hani_catalog.load(saved(tmp_path / "First", content))
    assert scenario.parties[2].name == "Town"
    assert scenario.issues[3].values == ("Standard",)

    written = write(scenario)["points.csv"].decode("utf-8-sig")
    again = hani_catalog.load(scenario_kit.write(tmp_path / "Second", {"points.csv": written}))
    assert (again.issues, again.parties) == (scenario.issues, scenario.parties)


def test_issues_that_count_items_are_no_subtotals(tmp_path):
    counts = ["None", "One", "Two", "Three"]
    rows = [f"{item},{count},{2 * n},{5 * n}" for item in ("Hats", "Pots") for n, count in enumerate(counts)]
    assert hani_catalog.load(saved(tmp_path, "\n".join([HEADER, *rows]))).n_outcomes == 16


def test_no_deal_may_be_a_phrase(tmp_path):
    scenario = hani_catalog.load(saved(tmp_path, table("If no deal is reached,n/a,2200,1900")))
    assert [party.reserved for party in scenario.parties] == [2200, 1900]


def test_small_scores_may_add_up_by_chance(tmp_path):
    rows = ["Day,Mon,-2,2", ",Tue,2,-2", "Room,Big,2,-1", ",Small,-1,2", ",Fair,1,1"]
    assert hani_catalog.load(saved(tmp_path, "\n".join([HEADER, *rows]))).n_outcomes == 6
