"""Tables of results, as people type and save them."""

import random
import warnings

import pytest

from hani_catalog import ResultsError, load, score
from tests.formats.grid_kit import ods, xlsx
from tests.scenario_kit import flat, wrapped, write

LABELS = "issue_format: {Rent: '€{:,}'}\nvalue_labels: {Pets: {Banned: No pets}}\n"
CLEAN = "Pair,Rent,Months,Pets\n1,1000,8,Banned\n2,,,\n3,1000,8,Banned\n"
DEAL = {"Rent": 1000, "Months": 8, "Pets": "Banned"}
ROWS = [["Pair", "Rent", "Months", "Pets"], [1, 1000, 8, "Banned"], [2], [3, 1000, 8, "No pets"]]


@pytest.fixture
def scored(tmp_path):
    folder = flat(tmp_path / "tree/Flat", info=LABELS)

    def read(content, name="results.csv", scenarios=folder, **options):
        return score(scenarios, write(tmp_path, {name: content}) / name, **options)

    return read


def faults(scored, content, **options):
    with pytest.raises(ResultsError) as raised:
        scored(content, **options)
    return [(problem.location.cell, problem.message) for problem in raised.value.problems]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CLEAN, "a.csv"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"), "a.csv"),
        (CLEAN.replace(",", "\t").encode("utf-16"), "a.txt"),
        ("Week 3\n\n" + CLEAN.replace("\n2", "\n,,,\n2") + ",,,\n", "a.csv"),
        (CLEAN.replace("1000", '"€1,000"').replace("Banned", " no PETS "), "a.csv"),
        (CLEAN.replace("1000,8", "1000.0,8.0").replace("2,,,", "2,No deal"), "a.csv"),
        ("pets ,MONTHS,Pair,Rent (€)\nBanned,8,1,1000\n-,-,2,-\nBanned,8,3,1000", "a.csv"),
        (xlsx(ROWS, formats={"B2": '"€"#,##0'}), "a.xlsx"),
        (ods(ROWS), "a.ods"),
    ],
    ids=["clean", "semicolons", "utf-16", "title and gaps", "as printed", "no deal", "headings", "xlsx", "ods"],
)
def test_a_table_as_it_is_saved_gives_the_clean_result(scored, content, name):
    found = [(each.labels, each.outcome) for each in scored(content, name)]
    assert found == [({"Pair": "1"}, DEAL), ({"Pair": "2"}, None), ({"Pair": "3"}, DEAL)]


@pytest.mark.parametrize(
    ("row", "cell", "words"),
    [
        ("4,1000,8,Alowed", "D5", "Did you mean 'Allowed'?"),
        ("4,1000,11,Allowed", "C5", "from 6 to 10"),
        ("4,1000,,Allowed", "C5", "no value for 'Months'"),
        ("4,1000,8", "D5", "no value for 'Pets'"),
        ("4,1000,8,Banned,late", "E5", "beyond the last heading"),
        ("Average,,,", "A5", "would count as a result"),
        ("```", "A5", "would count as a result"),
    ],
)
def test_a_bad_row_is_an_error_that_names_its_cell(scored, row, cell, words):
    ((where, message),) = faults(scored, CLEAN + row)
    assert where == cell
    assert words in message


def test_every_fault_is_named_up_to_a_limit(scored):
    assert [cell for cell, _ in faults(scored, CLEAN + "4,1,8,x\n5,1,8,Banned")] == ["B5", "D5", "B6"]
    assert len(faults(scored, CLEAN + "4,1,8,x\n" * 500)) == 51


def test_headings_that_are_misspelt_or_doubled_are_named(scored):
    ((cell, message),) = faults(scored, CLEAN.replace("Months", "Monts"))
    assert (cell, "Did you mean 'Months'" in message) == ("C1", True)
    assert faults(scored, CLEAN.replace("Pair", "rent"))[0][0] == "B1"
    assert "no results" in faults(scored, "Pair,Rent,Months,Pets\n")[0][1]


def test_without_labels_a_blank_row_is_no_deal(scored):
    with pytest.warns(UserWarning, match="3 and 6"):
        scores = scored("Rent,Months,Pets\n900,6,Banned\n,,\n\n900,6,Banned\n,,\n\n")
    assert [each.agreed for each in scores] == [True, False, True, False]


def test_labels_that_share_a_heading_or_lack_one_are_all_kept(scored):
    (found,) = scored(",Name,Name,Rent,Months,Pets\n0,Ann,Bo,900,6,Banned")
    assert found.labels == {"Name (B)": "Ann", "Name (C)": "Bo", "Column A": "0"}


def test_every_sheet_is_read_or_named(scored):
    workbook = xlsx(ROWS, other_sheets={"Monday": ROWS[:2], "Notes": [["Bring pens"]]})
    with pytest.warns(UserWarning, match="Passed over the sheet 'Notes'"):
        scores = scored(workbook, "a.xlsx")
    assert [each.labels["Sheet"] for each in scores] == ["Monday", "Game", "Game", "Game"]


def test_in_a_tree_each_row_finds_its_scenario(scored, tmp_path):
    tree = tmp_path / "tree"
    assert {each.scenario for each in scored(CLEAN, scenarios=tree)} == {"Flat"}

    flat(tree / "City/Loft", ("landlord.yml", "1000: 0.7", "1000: 0.2"))
    assert "'City/Loft' or 'Flat'" in faults(scored, CLEAN, scenarios=tree)[0][1]
    table = "Scenario,Rent,Months,Pets\nloft,1000,6,Allowed\nFlat,1000,6,Allowed\n"
    found = [(each.scenario, each.utilities[0]) for each in scored(table, scenarios=tree)]
    assert found == [("City/Loft", pytest.approx(0.12)), ("Flat", pytest.approx(0.42))]


def test_a_row_of_another_scenario_is_left_out_only_on_request(scored):
    table = "Scenario,Rent,Months,Pets\nHomes/Flat,1000,6,Allowed\nLoft,1000,6,Allowed\n"
    assert [cell for cell, _ in faults(scored, table)] == ["A3"]
    with pytest.warns(UserWarning, match="Left out 1 result"):
        assert len(scored(table, skip_unmatched=True)) == 1


def test_a_column_of_steps_gives_discounted_utilities(scored, tmp_path):
    discounted = wrapped("name: tenant\ntype: ExpDiscountedUFun\ndiscount: 0.5\nreserved_value: 0.35")
    folder = flat(tmp_path / "Hurried", files={"tenant.yml": discounted})
    table = "Rent,Months,Pets,Step\n900,6,Allowed,2\n900,6,Allowed,\n"
    timed, untimed = scored(table, scenarios=folder)
    assert (timed.discounted_utilities, untimed.discounted_utilities) == (pytest.approx([0, 0.25]), None)
    assert faults(scored, table + "900,6,Allowed,soon", scenarios=folder)[0][0] == "D4"


def test_rows_in_python_get_the_same_checks(tmp_path):
    scenario = load(flat(tmp_path))
    rows = [{"Pair": 1, **DEAL}, {"Pair": 2, "Rent": float("nan"), "Months": None}]
    assert [each.outcome for each in score(scenario, rows)] == [DEAL, None]
    with pytest.raises(ResultsError, match="Did you mean 'Banned'"):
        score(scenario, [DEAL | {"Pets": "Baned"}])


def test_a_damaged_table_is_scored_or_refused(tmp_path):
    scenario = load(flat(tmp_path / "Flat", info=LABELS))
    dice = random.Random(0)
    pieces = [*',;\t\n"\x00-.€', "", "Scenario", "Step", "Rent", "1e999", "nan", "9" * 400, "=1/0", "\ufeff"]
    endings = set()
    for _ in range(400):
        text = CLEAN
        for _ in range(dice.randint(1, 4)):
            place = dice.randrange(len(text))
            text = text[:place] + dice.choice(pieces) + text[place + dice.randint(0, 4) :]
        try:
            with warnings.catch_warnings(action="ignore"):
                scores = score(scenario, write(tmp_path, {"a.csv": text}) / "a.csv")
        except ResultsError:
            endings.add("refused")
            continue
        endings.add("scored")
        for each in filter(lambda each: each.agreed, scores):
            assert each.utilities == list(scenario.utilities(each.outcome).values())
    assert endings == {"scored", "refused"}
