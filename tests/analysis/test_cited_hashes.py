"""Papers cite content hashes, so none may ever change.

`released/` holds the scenarios of release 3b1677a, and the hashes that it gave to them and to the cases. They are a
copy, so that `scenarios/` stays free to change.
"""

import json
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from hani_catalog import load
from hani_catalog.analysis.identity import identify
from hani_catalog.model import Boxes
from tests.analysis.hash_cases import CASES
from tests.scenario_kit import write

RELEASED = Path(__file__).parent / "released"
HASHES = json.loads((RELEASED / "hashes.json").read_text())


def test_the_released_scenarios_keep_their_hashes(tmp_path):
    with tarfile.open(RELEASED / "scenarios.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    found = {id: identify(load(tmp_path / "scenarios" / id)).content for id in HASHES["scenarios"]}
    assert len(found) == 28
    assert found == HASHES["scenarios"]


@pytest.mark.parametrize("case", CASES)
def test_each_kind_of_preference_keeps_its_hash(tmp_path, case):
    assert identify(load(write(tmp_path, CASES[case]))).content == HASHES["cases"][case]


def test_renaming_a_class_changes_no_hash(tmp_path):
    class Renamed(Boxes):
        pass

    scenario = load(write(tmp_path, CASES["one box"]))
    one, two = scenario.parties
    one = replace(one, utility=Renamed(one.utility.boxes, one.utility.bias))
    assert identify(replace(scenario, parties=(one, two))).content == HASHES["cases"]["one box"]
