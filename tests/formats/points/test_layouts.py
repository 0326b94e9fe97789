"""Tables as people lay them out: each gives the plain table's scenario, or a problem that names the cell."""

import csv
import io

import pytest

import hani_catalog
from tests.formats.grid_kit import ods, xlsx
from tests.scenario_kit import findings, flat, write

GIG = """\
Issue,Option,Band,Venue
Fee,Low,0,900
,Fair,600,400
,High,1100,-300
Night,Thursday,-200,500
,Saturday,700,0
No deal,,500,300
"""
HEADER = "Issue,Option,Band,Venue\n"
ROWS = [[int(x) if x[-1:].isdigit() else x or None for x in row] for row in csv.reader(io.StringIO(GIG))]


def changed(*edits):
    text = GIG
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def with_column(heading, *cells):
    lines = GIG.splitlines()
    cells = [heading, *cells, *[""] * len(lines)]
    return "".join(f"{line},{cell}\n" for line, cell in zip(lines, cells, strict=False))


def saved(folder, content):
    name = "points.csv" if isinstance(content, str) else "points.xlsx"
    return write(folder / "Gig", {name: content})


def problems(folder):
    return [(problem.rule, problem.location.cell) for problem in hani_catalog.check(folder)]


def assert_is_the_gig(folder):
    scenario = hani_catalog.load(folder)
    assert scenario.info.unit == "points"
    assert [(party.name, party.reserved) for party in scenario.parties] == [("Band", 500), ("Venue", 300)]
    assert {issue.name: issue.values for issue in scenario.issues} == {
        "Fee": ("Low", "Fair", "High"),
        "Night": ("Thursday", "Saturday"),
    }
    points = [[column.tolist() for column in parts.contributions] for parts in scenario.parts]
    assert points == [[[0, 600, 1100], [-200, 700]], [[900, 400, -300], [500, 0]]]


SAME = {
    "plain": GIG,
    "titles and footnotes": f"The gig, round 2\nClass,B,Year,2027\n\n{GIG}\n* Keep your points secret\n",
    "margins": "".join(f",{line.replace(',', ',,')},\n,,,\n" for line in GIG.splitlines()),
    "case": changed("Issue,Option", " ISSUES ,options:", "No deal", "batna", ",Fair", "FEE,Fair"),
    "another language": "Der Auftritt\n" + changed("Issue,Option", "Frage,Wahl", "No deal", "Keine Einigung"),
    "no headings for the labels": changed("Issue,Option", ","),
    "one heading for the labels": xlsx([["Terms", None, "Band", "Venue"], *ROWS[1:]], merges=["A1:B1"]),
    "a party first": xlsx([[row[2], row[1], row[0], row[3]] for row in ROWS]),
    "a row of units": changed(HEADER, HEADER + ",,(euros),(euros)\n"),
    "an issue retyped": changed(",Fair", "Ｆｅｅ:,Fair"),
    "semicolons": changed(",", ";", "600", "600,0"),
    "tabs": changed(",", "\t", "-300", "(300)", "-200", "−200"),
    "thousands": changed("1100", '"1,100"'),
    "issues as headings": changed("Fee,", "Fee\n,", "Night,", "\nNight,,,\n,"),
    "a header for each issue": changed("Night,", "Night,Option,Band,Venue\n,"),
    "a repeated header": changed("Night,", HEADER + "Night,"),
    "names below points": changed(HEADER, "Issue,Option,Points,\n,,Band,Venue\n"),
    "names above points": changed(HEADER, ",,Band,Venue\nIssue,Option,Points,Points\n"),
    "names over a row of points": changed(HEADER, HEADER + ",,Points,Points\n"),
    "numbered rows": "".join(f"{n or '#'},{line}\n" for n, line in enumerate(GIG.splitlines())),
    "notes": with_column("Notes", "The venue's first offer"),
    "margin notes": with_column("", "ask Jo"),
    "no deal first": changed("No deal,,500,300\n", "", HEADER, HEADER + "Walk-away value,,500,300\n"),
    "no deal described": changed("No deal,", "No deal (BATNA),Play the pub"),
    "BATNA as an option": changed("No deal,", ",BATNA"),
    "no deal set apart": changed("No deal,", "\n,No deal"),
    "sorted": HEADER
    + "Fee,Low,0,900\nNight,Thursday,-200,500\nFee,Fair,600,400\nNight,Saturday,700,0\nFee,High,1100,-300\n"
    + "Reserved value,,500,300\n",
    "merged": xlsx([["The gig"], *ROWS], merges=["A1:D1", "A3:A5", "A6:A7", "A8:B8"]),
    "merged header": xlsx(
        [["Issue", "Option", "Points"], [None, None, "Band", "Venue"], *ROWS[1:]], merges=["A1:A2", "B1:B2", "C1:D1"]
    ),
    "other sheets": xlsx(ROWS, other_sheets={"Read me": [["Play in pairs"]], "Hidden": ROWS}),
    "OpenDocument": ods(ROWS),
}


@pytest.mark.parametrize("name", SAME)
def test_a_layout_gives_the_plain_table(tmp_path, name):
    folder = saved(tmp_path, SAME[name])
    assert problems(folder) == []
    assert_is_the_gig(folder)


LEFT_OUT = {
    "totals": (GIG + "TOTAL,,2200,1500\n", "table-totals", "A8"),
    "best": (changed("No deal", "Max,,1800,1400\nNo deal"), "table-totals", "A7"),
    "totals below no deal": (GIG + ",Total points,1,2\n", "table-totals", "B8"),
    "joint points": (with_column("Joint", 900, 1000, 800, 300, 700, 800), "table-totals", "E1"),
    "words": (with_column("Why", "cheap"), "unused-key", "E1"),
}


@pytest.mark.parametrize("name", LEFT_OUT)
def test_what_is_not_points_is_left_out_with_a_warning(tmp_path, name):
    content, rule, cell = LEFT_OUT[name]
    folder = saved(tmp_path, content)
    assert problems(folder) == [(rule, cell)]
    assert_is_the_gig(folder)


ERRORS = {
    "blank": (changed("600", ""), "missing-value", "C3"),
    "short row": (changed(",400", ""), "missing-value", "D3"),
    "blank reserved value": (changed("500,300", "500,"), "missing-value", "D7"),
    "word": (changed("600", "lots"), "bad-number", "C3"),
    "either": (changed(",", ";", "1100", "1.100"), "bad-number", "C4"),
    "formula": (xlsx([*ROWS[:2], [None, "Fair", "=C2+600", 400], *ROWS[3:]]), "bad-number", "Game!C3"),
    "error": (xlsx([*ROWS[:2], [None, "Fair", "#REF!", 400], *ROWS[3:]]), "bad-number", "Game!C3"),
    "unquoted comma": (changed("Fair", "1,500"), "table-layout", "E3"),
    "bare totals": (changed("No deal", ",,2200,1500\nNo deal"), "table-layout", "B7"),
    "total or option": (changed("No deal", ",Total,1,2\nNo deal"), "table-layout", "B7"),
    "total in another language": (changed("No deal", ",Yhteensä,2200,1500\nNo deal"), "table-layout", "B7"),
    "subtotal": (changed("Night", ",Max,1100,900\nNight"), "table-layout", "B5"),
    "no deal or option": (changed("No deal,", ",Walk away"), "table-layout", "B7"),
    "no deal twice": (GIG + "BATNA,,1,2\n", "table-layout", "A8"),
    "no issue": (changed("Fee,Low,0,900\n,Fair,600,400\n", ""), "table-layout", "A2"),
    "option twice": (changed("Fair", "Low"), "issue-values", "B3"),
    "issue twice": (changed("No deal", "Fee,Huge,1,2\nNo deal"), "duplicate-issue", "A7"),
    "party twice": (changed("Venue", "Band"), "table-layout", "D1"),
    "one party": ("Issue,Option,Band\nFee,Low,1\n", "too-few-parties", "B1"),
    "weights": (with_column("Weight", 2), "table-layout", "E1"),
    "no issues": ("Choice,Ann,Bo,Cy\nMon,1,2,3\nTue,3,2,1\n", "table-layout", "A1"),
    "no rows": (HEADER, "table-layout", "B1"),
    "no header": (changed(HEADER, ""), "table-layout", None),
    "a sheet each": (xlsx(ROWS, other_sheets={"Round 2": ROWS}), "table-layout", None),
}


@pytest.mark.parametrize("name", ERRORS)
def test_what_is_unclear_is_an_error_that_names_the_cell(tmp_path, name):
    content, rule, cell = ERRORS[name]
    folder = saved(tmp_path, content)
    assert problems(folder) == [(rule, cell)]
    with pytest.raises(hani_catalog.ScenarioError):
        hani_catalog.load(folder)


def test_an_option_may_have_the_name_of_a_label(tmp_path):
    table = changed("Fair", "Walk away", "High", "Maximum", ",Saturday", "Night,Total", "Low", "'90s rate")
    folder = saved(tmp_path, table)
    assert problems(folder) == []
    values = [issue.values for issue in hani_catalog.load(folder).issues]
    assert values == [("'90s rate", "Walk away", "Maximum"), ("Thursday", "Total")]


def test_a_misspelt_issue_is_reported(tmp_path):
    assert problems(saved(tmp_path, changed(",High", "Fees,High"))) == [("naming", "A4")]


def test_a_party_may_have_no_reserved_value(tmp_path):
    scenario = hani_catalog.load(saved(tmp_path, changed("500,300", "None,300")))
    assert [party.reserved for party in scenario.parties] == [None, 300]


def test_beside_another_format_a_table_is_ignored(tmp_path):
    assert findings(flat(tmp_path, files={"points.csv": "x,y\n1,2"})) == []


def test_a_categorys_own_file_of_that_name_is_no_scenario(tmp_path):
    flat(tmp_path / "Flat")
    assert findings(write(tmp_path, {"points.csv": "Student,Points\nJo,12"})) == []


def test_two_tables_are_not_chosen_between(tmp_path):
    folder = write(tmp_path, {"points.csv": GIG, "points.xlsx": xlsx(ROWS)})
    assert problems(folder) == [("several-outcome-spaces", None)]
