"""`score` prints, draws and writes its debrief."""

import csv
import io
import json

import pytest
from lxml import etree, html

from tests.scenario_kit import flat, run, write

TABLE = """\
Pair,Group,tenant,Rent,Months,Pets
p1,A,Ann,1000,10,Allowed
p2,A,Bo,900,10,Banned
p3,B,Cy,,,
p4,B,Di,1000,10,Allowed
"""


@pytest.fixture
def score(tmp_path):
    def run_on(*options, table=TABLE):
        return run("score", flat(tmp_path / "Flat"), write(tmp_path, {"a.csv": table}) / "a.csv", *options)

    return run_on


def test_json_has_every_field(score):
    rows = json.loads(score("--format", "json").stdout)
    assert rows[1] == {
        "scenario": "Flat",
        "labels": {"Pair": "p2", "Group": "A", "tenant": "Bo"},
        "agreed": True,
        "passes": None,
        "outcome": {"Rent": 900, "Months": 10, "Pets": "Banned"},
        "utilities": pytest.approx([0.4, 0.45]),
        "advantages": pytest.approx([0.2, 0.1 / 0.65]),
        "welfare": pytest.approx(0.85),
        "pareto_optimal": False,
        "pareto_distance": pytest.approx((0.17**2 + 0.25**2) ** 0.5),
        "nash_distance": pytest.approx((0.32**2 + 0.175**2) ** 0.5),
        "kalai_distance": pytest.approx((0.17**2 + 0.25**2) ** 0.5),
        "better": {
            "outcome": {"Rent": 1000, "Months": 9, "Pets": "Allowed"},
            "utilities": pytest.approx([0.645, 0.6625]),
        },
        "estimated": [],
    }


def test_a_long_list_is_whole(score):
    pairs = [f"é{number}" for number in range(250)]
    more = "".join(f"{pair},B,Di,900,6,Banned\n" for pair in pairs)
    rows = json.loads(score("--format", "json", table=TABLE + more).stdout)
    assert [row["labels"]["Pair"] for row in rows] == ["p1", "p2", "p3", "p4", *pairs]


def test_the_csv_is_itself_a_table_of_results(score):
    first = json.loads(score("--format", "json").stdout)
    again = json.loads(score("--format", "json", table=score("--format", "csv").stdout).stdout)
    assert [row["utilities"] for row in again] == [row["utilities"] for row in first]


def test_a_summary_by_a_label(score):
    rows = json.loads(score("--by", "group", "--format", "json").stdout)
    assert [(row["labels"], row["n_results"], row["agreement_rate"]) for row in rows] == [
        ({"Group": "A"}, 2, 1),
        ({"Group": "B"}, 2, 0.5),
    ]
    assert rows[1]["mean_advantage"] == pytest.approx((0.47 / 0.75 + 0.275 / 0.65) / 4)

    wrong = score("--by", "Gruop")
    assert (wrong.exit_code, "Did you mean 'Group'?" in wrong.stderr) == (2, True)


def test_with_an_error_nothing_is_printed_or_written(score, tmp_path):
    result = score("--report", tmp_path / "a.html", table=TABLE + "p5,B,Ed,1000,10,Alowed")
    assert (result.exit_code, result.stdout, (tmp_path / "a.html").exists()) == (1, "", False)
    assert "a.csv:F6: error:" in result.stderr


def test_the_results_cannot_be_overwritten(score, tmp_path):
    assert score("--plot", tmp_path / "a.csv").exit_code == 2
    assert (tmp_path / "a.csv").read_text() == TABLE


def test_labels_stay_text(score, tmp_path):
    table = TABLE.replace("p1", "<i>x</i>").replace("Ann", "=1+1").replace("Bo", "\x1b[2J\x9b")
    printed = score("--report", tmp_path / "a.html", "--plot", tmp_path / "a.svg", "--by", "pair", table=table)
    assert printed.exit_code == 0
    assert html.parse(tmp_path / "a.html").xpath("//i") == []
    assert "<i>x</i>" in "".join(etree.parse(tmp_path / "a.svg").getroot().itertext())
    for format in ("table", "json", "csv"):
        assert score("--format", format, table=table).stdout.replace("\n", "").isprintable()
    assert next(csv.DictReader(io.StringIO(score("--format", "csv", table=table).stdout)))["tenant"] == "'=1+1"


def test_several_scenarios_get_a_plot_each(tmp_path):
    flat(tmp_path / "tree/Flat")
    flat(tmp_path / "tree/City/Loft")
    write(tmp_path, {"a.csv": "Scenario,Rent,Months,Pets\nFlat,900,6,Banned\nLoft,,,\n"})
    run("score", tmp_path / "tree", tmp_path / "a.csv", "--plot", tmp_path / "out/deals.svg")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["deals-City-Loft.svg", "deals-Flat.svg"]


@pytest.mark.parametrize(("option", "name"), [("--report", "notes.html"), ("--plot", "notes.svg")])
def test_only_our_own_unedited_file_is_replaced(score, tmp_path, option, name):
    file = tmp_path / name
    assert [score(option, file).exit_code for _ in range(2)] == [0, 0]
    edited = "My notes" + file.read_text()
    file.write_text(edited)
    refused = score(option, file)
    assert (refused.exit_code, refused.stdout, file.read_text()) == (1, "", edited)
