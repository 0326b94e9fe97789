import csv
import json

import pytest

import hani_catalog
from tests.scenario_kit import flat, run


def test_json_has_the_figures_of_the_python_api(tmp_path):
    folder = flat(tmp_path / "Flat", ("tenant.yml", "reserved_value: 0.35\n", ""))
    [row] = json.loads(run("stats", folder, "--format", "json").stdout)
    assert row == hani_catalog.analyse(hani_catalog.load(folder)).as_row()
    assert (row["id"], row["n_outcomes"], row["reserved"], row["estimated"]) == ("Flat", 30, [0.25, None], [])


def test_csv_has_the_same_figures_and_no_formula(tmp_path):
    flat(tmp_path / "=1+1")
    [row] = json.loads(run("stats", tmp_path, "--format", "json").stdout)
    [cells] = csv.DictReader(run("stats", tmp_path, "--format", "csv").stdout.splitlines())
    assert (cells["id"], float(cells["opposition"])) == ("'=1+1", row["opposition"])
    assert json.loads(cells["nash_outcome"]) == row["nash"]["outcome"]


def test_the_table_lines_up_and_marks_estimates(tmp_path):
    flat(tmp_path / "Smooth", ("Flat.yml", "Contiguous", "Continuous"))
    flat(tmp_path / "房子", ("tenant.yml", "0.35", "2"))
    heading, smooth, house, key = run("stats", tmp_path).stdout.splitlines()
    assert heading.startswith("Scenario  Parties  Issues  Outcomes")
    assert smooth.startswith("Smooth          2       3      ~606")
    assert house.startswith("房子            2       3        30")
    assert house.endswith("no acceptable deal")
    assert key == "~ marks an estimate."


@pytest.mark.parametrize("format", ["table", "json", "csv"])
def test_a_broken_scenario_goes_to_standard_error(tmp_path, format):
    flat(tmp_path / "Sound")
    flat(tmp_path / "Broken", files={"landlord.yml": None})
    result = run("stats", tmp_path, "--format", format)
    assert result.exit_code == 1
    assert "Sound" in result.stdout
    assert "Broken" not in result.stdout
    assert "Broken: error" in result.stderr
