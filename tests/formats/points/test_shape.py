"""A break in a table's shape is named by its cell, in whatever words, and each way to say what was meant works."""

import datetime

import pytest

import hani_catalog
from hani_catalog.formats.cells.reading import Answer, Answers, Role
from hani_catalog.pipeline.table_file import examine_table, folder_in_memory
from tests.formats.grid_kit import ods, xlsx
from tests.formats.points.test_layouts import (
    GIG,
    HEADER,
    ROWS,
    assert_is_the_gig,
    changed,
    problems,
    saved,
    with_column,
)
from tests.scenario_kit import write

NO_FALLBACK = changed("No deal,,500,300\n", "")
ERROR, WARNING = "table-layout", "table-doubt"


def under_each_issue(label, first, second):
    return changed("Fee,", f"Fee,{label},{first}\n,", "Night,", f"Night,{label},{second}\n,")


def with_amounts(heading, table=GIG):
    cells = [heading, 310, 470, 520, 115, 260, ""]
    lines = [line.split(",") for line in table.splitlines()]
    return "".join(",".join([*line[:2], str(cell), *line[2:]]) + "\n" for line, cell in zip(lines, cells, strict=False))


def read(content, **answers):
    name, data = ("t.csv", content.encode()) if isinstance(content, str) else ("t.xlsx", content)
    return examine_table(folder_in_memory(name, data), Answers(**answers))


CLEAR = {
    "no deal in a sentence": NO_FALLBACK + "\n,What you score without an agreement,500,300\n",
    "no deal in a sentence, as the issue": NO_FALLBACK + "Punkte ohne Einigung,,500,300\n",
    "no deal, then a footnote": changed("No deal,", "\n,Fallback") + "\n,Do not show this sheet\n",
    "accounting": changed(",0,900", ", € -   , € 900 ", "700,0", " 700 € , -   € ", "-300", " € (300)"),
    "accounting in francs": changed(",0,900", ", CHF -   , CHF 900 "),
    "accounting without a sign": changed(",0,900", ", -   , 900 "),
    "a row to skip": changed("Night,", ",Target [skip],1,2\nNight,"),
    "an issue to skip": GIG + "\nGoals [SKIP],High,1,2\n,Low,3,4\n",
    "a weight to skip": under_each_issue("Weight [skip]", "70,20", "30,80"),
    "a hidden row to skip": xlsx([*ROWS[:3], [None, "Old [skip]", 1, 2], *ROWS[3:]], hidden=["4"]),
    "a column to skip": with_amounts("Cachet [skip]"),
    "units beside an issue": changed("Night,", "Night,,Points,Points\n,"),
    "a blank row below an issue's name": changed("Night,", "Night\n\n,"),
    "names above a word for points": changed(HEADER, ",,Band,Venue\nAsia,Valinta,Pisteet,Pisteet\n"),
    "options again": with_column("Option", "Low", "Fair", "High", "Thursday", "Saturday"),
    "rows numbered in other words": "".join(
        f"{n or 'Lp.'},{line}\n" for n, line in enumerate(changed("Issue,Option", "Kwestia,Wariant").splitlines())
    ),
    "a title with numbers": "Group,3,Year,2027\n" + changed("Issue,Option", "Asia,Valinta"),
}


@pytest.mark.parametrize("name", CLEAR)
def test_what_is_clear_is_read_without_a_word(tmp_path, name):
    folder = saved(tmp_path, CLEAR[name])
    assert problems(folder) == []
    assert_is_the_gig(folder)


BREAKS = {
    "numbers after a gap": (NO_FALLBACK + "\n,Ilman sopimusta,500,300\n", ERROR, "B8"),
    "a block after a gap": (changed("No deal", "\n,Aim,9,8\n,Least,7,6\nNo deal"), ERROR, "B8 B9"),
    "a gap among options": (changed(",High", "\n,High"), WARNING, "B5"),
    "no deal as the last option": (NO_FALLBACK + ",Your outside option,500,300\n", ERROR, "B7"),
    "no deal above the header": ("Walk-away points,,500,300\n" + NO_FALLBACK, ERROR, "A1"),
    "targets above the header": ("Tavoite,,900,800\n" + GIG, WARNING, "A1"),
    "options above the only known header": (
        changed("Issue,Option", "A,B", "Night,", HEADER + "Night,"),
        ERROR,
        "A2 B3 B4",
    ),
    "no deal in a footnote": (NO_FALLBACK + "\nThe band's BATNA is 500\n", WARNING, "A8"),
    "an issue still to fill in": (NO_FALLBACK + "\nStage,Main\n", "missing-value", "C8 D8"),
    "a sentence as the last option": (NO_FALLBACK + ",Jos sopimusta ei saada aikaan,500,300\n", WARNING, "B7"),
    "amounts for one issue": (with_column("Palkkio", 5, 6, 7).replace("No deal,,500,300,\n", ""), ERROR, "E1"),
    "numbers above the scale": (under_each_issue("Paino", "1200,40", "57,600"), WARNING, "B2 B6"),
    "a block below no deal": (GIG + "Last year,Best,9,8\n,Worst,7,6\n", ERROR, "B8 B9"),
    "amounts with no value of no deal": (with_amounts("Summa"), ERROR, "C1"),
    "amounts by their heading": (with_amounts("Importe", NO_FALLBACK), ERROR, "C1"),
    "three columns and nothing more": (with_amounts("Palkkio", NO_FALLBACK), WARNING, "C1 D1 E1"),
    "totals with a value of no deal": (with_column("Kaikki", 900, 1000, 800, 300, 700, 800), ERROR, "E1"),
    "a fixed term": (changed("Night,", "Stage,Main,5,5\nNight,"), WARNING, "B5"),
    "an aside": (changed(",Fair", "(per night),Fair"), ERROR, "A3"),
    "an aside on the last option": (changed(",High", "[before tax],High"), ERROR, "A4"),
    "a name on two lines": (changed(",Fair", "for the band,Fair"), ERROR, "A3"),
    "an aside between amounts": (changed("Low", "€5", ",Fair", "Per head,€7"), ERROR, "A3"),
    "an aside in a row of its own": (changed("Fee,", "Fee\n(per night)\n,"), ERROR, "A3"),
    "a note among the options": (changed(",High", "* Before tax\n,Top,1200,-400\n,High"), WARNING, "A4"),
    "a sentence under an issue": (changed("Fee,", "Fee\nWhat the band is paid for one night.\n,"), WARNING, "A3"),
    "an issue cut in two": (HEADER + "Fee,€1,0,9\n,€2,3,7\nNet,€3,5,4\n,€4,8,0\n", WARNING, "B4"),
    "an aside after one week": (changed("Low", "1 week", ",Fair", "Notice,2 weeks"), ERROR, "A3"),
    "a forgotten name, where the unit changes": (
        HEADER + "Fee,€1,0,9\n,€2,3,0\n,1 day,4,0\n,2 days,0,7\nNight,Mon,1,0\n,Tue,0,2\n",
        WARNING,
        "A4",
    ),
    "a forgotten name, where words follow amounts": (
        HEADER + "Fee,€1,1,9\n,€2,3,5\n,€3,6,2\n,Mon,2,8\n,Thu,4,7\n,Sat,9,3\nNo deal,,2,2\n",
        WARNING,
        "A5",
    ),
    "a forgotten name, between two scales of words": (
        HEADER + "Fee,Low,0,9\n,Fair,3,5\n,High,6,0\n,Mon,0,8\n,Thu,4,7\n,Sat,9,0\nNo deal,,2,2\n",
        WARNING,
        "A5",
    ),
    "one issue's sum": (changed("Night,", ",Yhteensä,1700,1600\nNight,", "-300", "300"), WARNING, "B5"),
    "one issue's most points": (
        changed("Low", "€5", "Fair", "€7", "High", "€9", "Night,", ",Enintään,1100,900\nNight,"),
        WARNING,
        "B5",
    ),
    "weights beside each issue": (changed("Fee,", "Fee,,7,2\n,", "Night,", "Night,,3,8\n,"), ERROR, "B2 B6"),
    "no deal on another sheet": (xlsx(ROWS[:6], other_sheets={"More": [["BATNA"], [500], [300]]}), WARNING, "More!A1"),
    "no deal in the margin": (NO_FALLBACK.replace("900", "900,Band's BATNA is 500"), WARNING, "E2"),
    "a crossed-out option": (xlsx(ROWS, struck=["B3", "C3", "D3"]), WARNING, "Game!B3"),
    "a crossed-out score": (xlsx(ROWS, struck=["D4"]), WARNING, "Game!D4"),
    "no deal in a heading": (NO_FALLBACK.replace("Band", "Band (BATNA 500)"), WARNING, "C1"),
    "an example below the table": (NO_FALLBACK + "\nExample,Low,0,900\n,Saturday,700,0\n", WARNING, "A8"),
    "weights under some issues": (
        under_each_issue("Weight", "3,1", "2,5").replace("No deal", "Set,Long,0,90\n,Short,80,0\nNo deal"),
        WARNING,
        "B2 B6",
    ),
    "another table in other words": (
        xlsx(ROWS, other_sheets={"Final": [["Term", "Wahl", "Band", "Venue"], *ROWS[1:]]}),
        WARNING,
        "Final!A1",
    ),
    "an empty column": (with_column("Your choice"), "unused-key", "E1"),
    "options again, in another order": (with_column("Option", "High", "Fair", "Low"), ERROR, "E2"),
    "swapped parties": (changed("Night,", "Night,,Venue,Band\n,"), ERROR, "C5"),
    "swapped in a repeated header": (changed("Night,", "Issue,Option,Venue,Band\nNight,"), ERROR, "C5"),
    "other parties": (changed("Night,", ",,Them,Us\nNight,"), ERROR, "C5"),
    "a remark among the points": (changed("Night,", "Night,,ask Jo,\n,"), WARNING, "C5"),
    "weights by name": (under_each_issue("Gewichtung", "3,1", "2,5"), ERROR, "B2 B6"),
    "weights that sum to 100": (under_each_issue("Paino", "70,25", "30,75"), ERROR, "B2 B6"),
    "weights that sum to 1": (under_each_issue("Paino", "0.7,0.25", "0.3,0.75"), ERROR, "B2 B6"),
    "weights shared by the parties": (under_each_issue("Paino", "70,30", "45,55"), ERROR, "B2 B6"),
    "the most points": (under_each_issue("Enintään", "1100,900", "700,500"), ERROR, "B2 B6"),
    "a thousand and one hundred": (changed("1100", "1.100"), "bad-number", "C4"),
    "the same between semicolons": (changed(",", ";", "1100", "1,100"), "bad-number", "C4"),
    "perhaps a thousand": (changed("1100", "1.125"), WARNING, "C4"),
    "what a spreadsheet makes of it": (xlsx([*ROWS[:3], [None, "High", 1.1, -300], *ROWS[4:]]), WARNING, "Game!C4"),
    "one percentage": (changed("600", "60%"), "bad-number", "C3"),
    "a bare dash": (changed("600", "-"), "bad-number", "C3"),
    "ranges made dates": (changed("Thursday", "2-Jan", "Saturday", "4-Mar"), WARNING, "B5 B6"),
    "one range made a date": (changed("Low", "0", "Fair", "05. Jan", "High", "13-20"), WARNING, "B3"),
    "a hidden row": (xlsx(ROWS, hidden=["3"]), ERROR, "Game!B3"),
    "a hidden column": (xlsx([[*row, 7 * n or "Old"] for n, row in enumerate(ROWS)], hidden=["E"]), ERROR, "Game!E1"),
    "a hidden party": (xlsx(ROWS, hidden=["D"]), ERROR, "Game!D1"),
    "hidden notes": (xlsx([[*ROWS[0], "Notes"], [*ROWS[1], "Hm"], *ROWS[2:]], hidden=["E"]), WARNING, "Game!E1"),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_named_by_its_cell(tmp_path, name):
    content, rule, cells = BREAKS[name]
    assert problems(saved(tmp_path, content)) == [(rule, cell) for cell in cells.split()]


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("numbers after a gap", {"rows": {("", 8): Answer.NO_DEAL}}),
        ("a gap among options", {"rows": {("", 5): Answer.OPTION}}),
        ("a block below no deal", {"rows": {("", 8): Answer.PASSED_OVER, ("", 9): Answer.PASSED_OVER}}),
        ("weights by name", {"rows": {("", 2): Answer.PASSED_OVER, ("", 6): Answer.PASSED_OVER}}),
        ("an aside", {"rows": {("", 3): Answer.OPTION}}),
        ("amounts with no value of no deal", {"columns": {("", 3): Answer.PASSED_OVER}}),
        ("a hidden row", {"rows": {("Game", 3): Answer.OPTION}}),
        ("a hidden party", {"columns": {("Game", 4): Answer.PARTY}}),
        ("a hidden column", {"columns": {("Game", 5): Answer.PASSED_OVER}}),
    ],
)
def test_an_answer_that_was_offered_settles_it(name, answers):
    content = BREAKS[name][0]
    [given] = answers.values()
    offered = {}
    for question in read(content)[1].questions:
        offered[question.cell.sheet, getattr(question.cell, question.about)] = question.choices
    assert offered.keys() == given.keys()
    assert all(answer in offered[place] for place, answer in given.items())

    examined, reading = read(content, **answers)
    assert (examined.problems, reading.questions) == ([], [])
    assert examined.scenario.parties == read(GIG)[0].scenario.parties


@pytest.mark.parametrize(
    ("answers", "issues"),
    [({"cells": {("", 4, 1): "Notice"}}, "Fee Notice Night"), ({"rows": {("", 4): Answer.OPTION}}, "Fee Night")],
)
def test_a_forgotten_name_can_be_typed_in_or_denied(answers, issues):
    examined, _ = read(BREAKS["a forgotten name, where the unit changes"][0], **answers)
    assert examined.problems == []
    assert [issue.name for issue in examined.scenario.issues] == issues.split()


def test_a_cell_can_be_typed_over_and_an_encoding_named():
    content = changed("600", "lots", "Venue", "Café").encode("cp1252")
    folder = folder_in_memory("gig.csv", content)
    assert [problem.rule for problem in examine_table(folder)[0].problems] == ["encoding"]
    examined, _ = examine_table(folder, Answers(encoding="cp1252", cells={("", 3, 3): "600"}))
    assert examined.scenario.parties == read(changed("Venue", "Café"))[0].scenario.parties


@pytest.mark.parametrize(
    "info", ["role_descriptions: {Agent: a, Band: b, venue: c}\n", "quorum: 2\n"], ids=["named", "vote"]
)
def test_the_metadata_can_show_three_parties(tmp_path, info):
    folder = write(tmp_path, {"points.csv": with_amounts("Agent", NO_FALLBACK), "_info.yaml": info})
    assert WARNING not in dict(problems(folder))
    assert len(hani_catalog.load(folder).parties) == 3


def test_the_one_column_that_the_metadata_lacks_is_named(tmp_path):
    files = {"points.csv": with_amounts("Palkkio", NO_FALLBACK), "_info.yaml": "role_descriptions: {Band: a, Venue: b}"}
    assert [cell for rule, cell in problems(write(tmp_path, files)) if rule == WARNING] == ["C1"]


TIDY = {
    "none of each": "Car,None,0,30\n,Small,10,20\n,Large,25,0\nBonus,None,0,45\n,Low,15,20\n,High,40,0\n",
    "one scale": "Pay,Low,0,60\n,Mid,50,50\n,High,70,0\nLeave,Low,0,40\n,Mid,50,50\n,High,30,0\n",
    "constant sum": "Car,Own,30,70\n,Lease,60,40\n,Pool,90,10\nDesk,Own,80,20\n,Shared,50,50\n,Hot,10,90\n",
    "split": "Tax,Ann,0,8\n,Bo,8,0\n,Split,4,4\nFuel,By Ann,0,6\n,By Bo,6,0\n,Split,3,3\n",
    "priority": "Post,Priority,9,0\n,Standard,5,4\n,Slow,0,7\nBox,Card,0,3\n,Wood,2,0\n",
    "dates": "Start,1-May,9,0\n,15-Jun,5,4\n,1-Sep,0,7\n",
    "decimals": "Day,Mon,1.500,0\n,Tue,0.25,2\n",
    "lettered issues": "(a) Day,Mon,1,0\n,Tue,0,2\n(b) Fee (net),Low,0,3\n,High,2,0\n",
    "one unit twice": "Fee,€1,0,9\n,€2,3,0\nTip,€3,0,4\n,€4,8,0\n",
    "sections": "Money\nFee\n,Low,0,9\n,High,3,0\nOther terms\nDay\n,Mon,1,0\n,Tue,0,2\n",
    "no such agreement": "Fee,Low,0,9\n,High,8,0\nBan,Long,5,0\n,Short,3,2\n,No non-compete agreement,0,4\n",
    "no agreement first": "Fee,Low,0,9\n,High,8,0\nSecrecy,No agreement,0,4\n,Mutual,5,0\n",
    "weeks, then months": "Wait,1 week,9,0\n,2 weeks,7,2\n,1 month,3,5\n,2 months,0,8\n",
    "amounts, then other ways": "Post,1 day,9,0\n,3 days,5,4\n,Collect,0,9\n,Courier,7,2\n",
    "worst in the middle": "Hour,9:00,6,4\n,10:00,3,2\n,11:00,0,0\n,12:00,0,0\n,13:00,2,3\n,14:00,4,6\n",
    "two favourites each": "Site,North,9,0\n,South,0,9\n,East,5,0\n,West,0,5\n",
    "enough for both": "Orange,Neither,0,0\n,Peel,10,0\n,Juice,0,10\n,Both,10,10\nFee,Low,0,9\n,High,8,0\n",
    "lower case": "Day,Mon,1,0\n,Tue,0,2\niPad,Yes,3,0\n,No,0,1\n",
}


@pytest.mark.parametrize("name", TIDY)
def test_a_tidy_table_has_no_warning(tmp_path, name):
    assert problems(saved(tmp_path, HEADER + TIDY[name])) == []


def test_percentages_are_read_as_a_workbook_stores_them():
    examined, _ = read(HEADER + "Day,Mon,7%,0\n,Tue,0%,57.5 %\nNo deal,,5%,(10%)\n")
    assert examined.problems == []
    assert [party.reserved for party in examined.scenario.parties] == [0.05, -0.1]
    assert [parts.contributions[0].tolist() for parts in examined.scenario.parts] == [[0.07, 0], [0, 0.575]]


def test_a_workbooks_date_is_named_with_what_was_typed():
    rows = [ROWS[0], ["Days", datetime.date(2027, 1, 2), 1, 0], [None, "13-20", 0, 1]]
    [problem] = read(xlsx(rows, formats={"B2": "d-mmm"}))[0].problems
    assert "'2-Jan'" in problem.message
    assert "1-2" in problem.message


def test_an_option_whose_format_is_not_understood_is_an_error():
    rows = [ROWS[0], ["Days", 1, 1, 0], [None, 2, 0, 1]]
    assert problems_of(xlsx(rows, formats={"B3": "[DBNum1]0", "C3": "[DBNum1]0"})) == [(ERROR, "Game!B3")]


@pytest.mark.parametrize(
    ("value", "code"), [(datetime.date(2027, 6, 1), "[$-407]mmmm"), (datetime.timedelta(hours=36), '[h]" hours"')]
)
def test_so_is_a_date_or_a_time_that_shows_in_other_words(value, code):
    rows = [ROWS[0], ["When", "Never", 1, 0], [None, value, 0, 1]]
    assert problems_of(xlsx(rows, formats={"B3": code})) == [(ERROR, "Game!B3")]


def problems_of(content):
    return [(problem.rule, problem.location.cell) for problem in read(content)[0].problems]


def test_a_table_that_names_every_issue_opens_whatever_its_order_and_names():
    rows = [
        "Fee,Low,1.125,2,3",
        "Fee,High,4,5,9",
        "No deal,,1,1,1",
        "Site,Fallback,1,2,4",
        "Time,Am,1,0,2",
        "Time,Pm,0,1,7",
    ]
    examined, _ = read("Issue,Option,Value,Ann,Bo\n" + "\n".join(rows))
    assert {problem.rule for problem in examined.problems} == {WARNING}
    assert (len(examined.scenario.parties), examined.scenario.n_outcomes) == (3, 4)


def role(party, heading="Points", labels=("Issue", "Option")):
    return [[*labels, heading], *([*row[:2], row[2 + party]] for row in ROWS[1:])]


def beside(first, second):
    return [[*left, *[None] * (4 - len(left)), *right] for left, right in zip(first, second, strict=True)]


def as_csv(rows):
    return "".join(",".join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


FINNISH = {"heading": "Pisteet", "labels": ("Asia", "Valinta")}
VENUE_BEST_FIRST = [role(1)[0], ["NIGHT", "thursday", 500], [None, "Saturday", 0], *role(1)[1:4], role(1)[6]]
ROLES = {
    "sheets": xlsx(role(1), sheet="Venue", other_sheets={"Band": role(0), "Read me": [["Play in pairs"]]}),
    "sheets in other words": xlsx(role(1, **FINNISH), sheet="Venue", other_sheets={"Band": role(0, **FINNISH)}),
    "sheets in their own orders": xlsx(VENUE_BEST_FIRST, sheet="Venue", other_sheets={"Band": role(0)}),
    "named in the headings": xlsx(role(1, "Venue"), sheet="Two", other_sheets={"One": role(0, "Band")}),
    "named in titles": xlsx([["Venue"], *role(1)], sheet="Sheet2", other_sheets={"Sheet1": [["Band"], *role(0)]}),
    "side by side": as_csv([["The gig"], *beside([["Band"], ["Secret"], *role(0)], [["Venue"], ["Secret"], *role(1)])]),
    "side by side in other words": as_csv(beside([["Band"], *role(0, **FINNISH)], [["Venue"], *role(1, **FINNISH)])),
    "under merged names": xlsx(beside([["Band"], *role(0)], [["Venue"], *role(1)]), merges=["A1:C1", "E1:G1"]),
    "a remark above one": as_csv(beside([["Band"], ["Draft"], *role(0)], [["Venue"], [], *role(1)])),
    "named in the corner": as_csv(beside(role(0, labels=("Band", "Option")), role(1, labels=("Venue", "Option")))),
    "under captions": as_csv(beside([["Secret: Band"], *role(0)], [["Secret: Venue"], *role(1)])),
    "sheets called after points": xlsx(role(1), sheet="Venue's points", other_sheets={"Band's points": role(0)}),
    "touching": as_csv([[*left, *right] for left, right in zip(role(0, "Band"), role(1, "Venue"), strict=True)]),
    "one above the other": as_csv([["Band"], *role(0), [], ["Venue"], *role(1)]),
}


@pytest.mark.parametrize("name", ROLES)
def test_each_role_may_have_its_own_table(tmp_path, name):
    folder = saved(tmp_path, ROLES[name])
    assert problems(folder) == []
    assert_is_the_gig(folder)


def test_a_word_that_the_roles_share_stays_in_their_names():
    examined, _ = read(as_csv(beside([["Team Red"], *role(0)], [["Team Blue"], *role(1)])))
    assert [party.name for party in examined.scenario.parties] == ["Team Red", "Team Blue"]


def two_sheets(venue, **others):
    return xlsx(venue, sheet="Venue", other_sheets={"Band": role(0), **others})


UNEVEN = {
    "another option": (two_sheets([*role(1)[:2], [None, "Just", 4], *role(1)[3:]]), "issue-mismatch", "Venue!B3"),
    "an option short": (two_sheets([*role(1)[:2], *role(1)[3:]]), "issue-mismatch", "Band!B3"),
    "an issue short": (two_sheets([*role(1)[:4], role(1)[6]]), "issue-mismatch", "Band!A5"),
    "no row for no deal": (two_sheets(role(1)[:6]), "missing-value", "Venue!C1"),
    "amounts": (two_sheets([[*row, n or "Euros"] for n, row in enumerate(role(1))]), ERROR, "Venue!D1"),
    "a role with no header": (two_sheets(role(1), Agent=role(1)[1:]), WARNING, "Agent!A1"),
    "a hidden role": (two_sheets(role(1), Hidden=role(1)), WARNING, None),
    "headers in two rows": (as_csv(beside([*role(0, "Band"), []], [[], *role(1, "Venue")])), ERROR, "E2"),
    "no names": (as_csv(beside(role(0), role(1))), ERROR, "E1"),
}


@pytest.mark.parametrize("name", UNEVEN)
def test_roles_tables_that_differ_are_named(name):
    content, rule, cell = UNEVEN[name]
    assert problems_of(content) == [(rule, cell)]


def test_an_opendocument_file_has_hidden_rows_too():
    examined, _ = examine_table(folder_in_memory("gig.ods", ods(ROWS, hidden_rows=[3])))
    assert [problem.location.cell for problem in examined.problems] == ["Game!B3"]


def test_an_opendocument_file_has_crossed_out_cells_too():
    struck = {"valuetype": "string", "shown": "Fair", "stylename": "struck"}
    examined, _ = examine_table(folder_in_memory("gig.ods", ods([*ROWS[:2], [None, struck, 600, 400], *ROWS[3:]])))
    assert [problem.location.cell for problem in examined.problems] == ["Game!B3"]


def test_every_filled_cell_has_a_role():
    _, reading = read("The gig\n" + with_column("Notes", "ask Jo") + "* Keep it secret\n")
    [grid] = reading.grids
    by_role = {}
    for cell in grid.cells():
        by_role.setdefault(reading.role(cell), []).append(cell.text)
    assert len(by_role.pop(Role.POINTS)) == 10
    assert by_role == {
        Role.TITLE: ["The gig"],
        Role.HEADING: ["Issue", "Option", "Band", "Venue"],
        Role.ISSUE: ["Fee", "Night"],
        Role.OPTION: ["Low", "Fair", "High", "Thursday", "Saturday"],
        Role.NO_DEAL: ["No deal", "500", "300"],
        Role.PASSED_OVER: ["Notes", "ask Jo", "* Keep it secret"],
    }
    assert reading.summary == [
        "Parties: Band and Venue.",
        "Issues: Fee (3 options, 'Low' to 'High') and Night ('Thursday' or 'Saturday').",
        "No deal (row 8): Band 500 and Venue 300.",
        "Passed over: column E ('Notes') and row 9 ('* Keep it secret').",
    ]


def test_the_summary_gives_the_row_of_each_role_s_no_deal():
    band = "Band\nIssue,Option,Points\nFee,Low,0\n,High,50\nNo deal,,10\n"
    venue = "Venue\nIssue,Option,Points\nFee,Low,40\n,High,0\nNo deal,,0\n"
    _, reading = read(f"{band}\n{venue}")
    assert "No deal (rows 5 and 11): Band 10 and Venue 0." in reading.summary
