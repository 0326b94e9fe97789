"""`hani-catalog run`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.synthetic import additive, save
from tests.scenario_kit import ROOT, flat, run


def test_rows_are_those_of_score_with_the_agents_among_the_labels(tmp_path):
    folder = flat(tmp_path / "Flat")
    done = run("run", folder, "--agents", "MiCRO,Boulware", "--steps", 40, "--format", "json", "--jobs", 1)

    rows = json.loads(done.stdout)
    assert done.exit_code == 0
    assert [(row["labels"]["landlord"], row["labels"]["tenant"]) for row in rows] == [
        ("MiCRO", "MiCRO"),
        ("MiCRO", "Boulware"),
        ("Boulware", "MiCRO"),
        ("Boulware", "Boulware"),
    ]
    assert {(row["scenario"], row["labels"]["steps"], row["agreed"]) for row in rows} == {("Flat", 40, True)}


def test_an_agent_in_the_working_folder_plays_and_its_prints_stay_out_of_the_results(tmp_path):
    flat(tmp_path / "scenarios" / "Flat")
    source = (ROOT / "tests/agents/unruly.py").read_text()
    (tmp_path / "mine.py").write_text(f"{source}\nprint('Loaded.')\n")
    command = [Path(sys.executable).with_name("hani-catalog"), "run", "--agents", "mine.Chatty,mine.Raises"]

    done = subprocess.run([*command, "--format", "json", "--jobs", "1"], cwd=tmp_path, capture_output=True, text=True)

    assert [row["labels"]["tenant"] for row in json.loads(done.stdout)] == ["Chatty", "Raises"] * 2
    assert "Flat: Chatty v Raises failed, and counts as no deal. Raises raised RuntimeError" in done.stderr
    assert done.returncode == 1


def test_a_scenario_that_is_too_large_is_skipped_by_name(tmp_path):
    done = run("run", save(additive([10] * 12), tmp_path / "Vast"), "--agents", "MiCRO", "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)) == (0, [])
    assert "Vast: Skipped for MiCRO. It is too large" in done.stderr


def test_a_broken_scenario_does_not_stop_the_others(tmp_path):
    flat(tmp_path / "Flat")
    flat(tmp_path / "Broken", ("tenant.yml", "0.35", "high"))
    done = run("run", tmp_path, "--agents", "Conceder", "--by", "scenario", "--format", "json")
    assert [row["labels"] for row in json.loads(done.stdout)] == [{"scenario": "Flat"}]
    assert (done.exit_code, "Broken" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("option", "value", "meant"), [("--agents", "Concder", "Conceder"), ("--by", "playr", "player")]
)
def test_a_slip_is_caught_before_anything_is_played(tmp_path, option, value, meant):
    done = run("run", flat(tmp_path / "Flat"), option, value)
    assert done.exit_code == 2
    assert f"Did you mean '{meant}'?" in done.stderr
