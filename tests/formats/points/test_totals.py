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


def table(foot="", column=None, subtotal=None, label="Kaikki"):
    lines = [HEADER + (",Kaikki" if column else "")]
    for issue, rows in ISSUES.items():
        for place, (option, first, second) in enumerate(rows):
            extra = f",{column(first, second)}" if column else ""
            lines.append(f"{'' if place else issue},{option},{first},{second}{extra}")
        if subtotal:
            _, firsts, seconds = zip(*rows, strict=True)
            lines.append(f",{label.format(issue)},{subtotal(firsts)},{subtotal(seconds)}")
    return "\n".join([*lines, foot])


DOUBTFUL = {
    "column of sums": (table(column=lambda a, b: a + b), ["E1"]),
    "column of differences": (table(column=lambda a, b: b - a), ["E1"]),
    "column of gaps": (table(column=lambda a, b: abs(a - b)), ["E1"]),
    "column of means": (table(column=lambda a, b: (a + b) / 2), ["E1"]),
    "subtotals": (table(subtotal=sum), ["B5", "B9", "B13"]),
    "each issue's best": (table(subtotal=max), ["B5", "B9", "B13"]),
    "each issue's mean": (table(subtotal=lambda points: round(sum(points) / 3)), ["B5", "B9", "B13"]),
    "means with a decimal": (table(subtotal=lambda points: round(sum(points) / 3, 1)), ["B5", "B9", "B13"]),
    "best as an issue": (table("Ceiling,all,5000,4700"), ["B11"]),
    "subtotals that name their issue": (table(subtotal=sum, label="Kaikki {}"), ["B5", "B9", "B13"]),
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


STRAYS = {
    "a total at the top": (table().replace("Salary", "Ceiling,all,5000,4700\nSalary"), ["B2"]),
    "no deal that beats its issue": (table(",Varasuunnitelma,2200,1900").replace("900,700", "900,0"), ["B11"]),
    "a target above no deal": (table(",Tavoite,3900,3600\nNo deal,,9,9").replace("900,700", "900,0"), ["B11"]),
    "a block of targets": (table("Tavoitteet,Hyvä,3900,3600\n,Välttävä,2200,1900"), ["B11", "B12"]),
    "no deal in a block": (table("Limits,Walk-away,2200,1900\n,Hope,2500,2000"), ["B11"]),
    "a word among amounts": (table("Leave,5 days,0,900\n,9 days,800,0\n,Muuten,1200,850"), ["B13"]),
    "out of order": (table("Car,Old,0,2000\n,Used,900,1000\n,New,1900,0\n,Muuten,1500,1400"), ["B14"]),
    "importance from 1 to 5": (table(subtotal=lambda points: 1 + max(points) % 3), ["B5", "B9", "B13"]),
}


@pytest.mark.parametrize("name", STRAYS)
def test_a_row_that_scores_unlike_an_option_gets_a_warning(tmp_path, name):
    content, cells = STRAYS[name]
    assert problems(saved(tmp_path, content)) == [("table-doubt", cell) for cell in cells]


OPTIONS = {
    "a compromise last": table("Desk,Office,0,300\n,Home,300,0\n,Hybrid,200,200"),
    "a word that ends the scale": table("Leave,5 days,0,2900\n,9 days,800,1500\n,Unlimited,1900,900"),
    "what both want most": table("Title,Clerk,0,0\n,Lead,3500,3000\n,Chief,7000,6000"),
    "even steps that add up": f"{HEADER}\nDay,Mon,10,0\n,Tue,0,10\nRoom,S,0,0\n,M,10,10\n,L,20,20",
    "a party with its own fallback": table("No deal,,2000,2000,500", column=lambda a, b: a + b),
}


@pytest.mark.parametrize("name", OPTIONS)
def test_what_only_looks_like_a_total_has_no_warning(tmp_path, name):
    assert problems(saved(tmp_path, OPTIONS[name])) == []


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
