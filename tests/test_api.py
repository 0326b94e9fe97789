import gc
import pickle

import pytest

import hani_catalog
from tests.negmas_oracle import assert_same, assert_source_loads, source_loads
from tests.scenario_kit import findings, flat, run, write


def test_load_and_analyse(tmp_path):
    scenario = hani_catalog.load(str(flat(tmp_path / "Flat")))
    assert (scenario.id, [party.name for party in scenario.parties]) == ("Flat", ["landlord", "tenant"])
    utilities = scenario.utilities({"Rent": "1000", "Months": 8, "Pets": "Allowed"})
    assert utilities == pytest.approx({"landlord": 0.57, "tenant": 0.7})
    assert hani_catalog.analyse(scenario).n_outcomes == 30
    assert gc.isenabled()


def test_parties_come_in_the_order_of_their_file_names(tmp_path):
    unnamed = "type: ConstUtilityFunction\nvalue: 1"
    files = {f"{stem}.yaml": unnamed for stem in ("b2", "b10", "_x", "Z")}
    names = [party.name for party in hani_catalog.load(flat(tmp_path, files=files)).parties]
    assert names == ["Z", "_x", "b10", "b2", "landlord", "tenant"]


def test_load_raises_the_errors_and_not_the_warnings(tmp_path):
    with pytest.raises(hani_catalog.ScenarioError, match=r"tenant\.yml:9:13: error: .*\[bad-number\]") as raised:
        hani_catalog.load(flat(tmp_path, ("tenant.yml", "1000: 0.5", "1000: x"), info="colour: red"))
    assert len(pickle.loads(pickle.dumps(raised.value)).problems) == 1


def test_load_takes_one_scenario(tmp_path):
    flat(tmp_path / "Flat")
    with pytest.raises(hani_catalog.ScenarioError, match="not a scenario"):
        hani_catalog.load(tmp_path)


@pytest.mark.parametrize("function", [hani_catalog.load, hani_catalog.check])
def test_a_path_must_be_a_folder(tmp_path, function):
    with pytest.raises(NotADirectoryError):
        function(tmp_path / "nowhere")


def test_nothing_in_a_scenario_is_imported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    flat(tmp_path, ("tenant.yml", "AffineFun", "mine.MyFun"), files={"mine.py": code, "display.py": code})
    assert findings(tmp_path) == [("not-data", "tenant.yml", 11)]
    assert not (tmp_path / "ran").exists()


def test_a_scenario_written_as_hanis_guide_says(tmp_path):
    party = """\
name: {name}
type: LinearAdditiveUtilityFunction
reserved_value: 0.2
weights: {weights}
values:
  - type: LinearFun
    min_value: {low}   # with the fewest lessons
    max_value: {high}
  - type: TableFun
    mapping:
      20: {high}
      35: 0.5
      50: {low}
"""
    files = {
        "Lessons.yml": "name: Lessons\ntype: DiscreteCartesianOutcomeSpace\nissues:\n"
        "  - {name: Lessons, type: ContiguousIssue, values: [3, 12]}\n"
        "  - {name: Fee, type: DiscreteCardinalIssue, values: [20, 35, 50]}\n",
        "human.yml": party.format(name="human", weights=[0.7, 0.3], low=0.0, high=1.0),
        "agent.yml": party.format(name="agent", weights=[0.2, 0.8], low=1.0, high=0.0),
        "_info.yaml": "Name: Lessons\nissue_description: {Fee: For one lesson}\nhints: {Human: {Target Lessons: 12}}",
    }
    folder = write(tmp_path / "Music/Lessons", files)
    assert findings(tmp_path) == [("interpolated-line", "agent.yml", 6), ("interpolated-line", "human.yml", 6)]
    scenario = hani_catalog.load(folder)
    assert scenario.utilities({"Lessons": 9, "Fee": 50}) == pytest.approx({"agent": 0.2 / 3 + 0.8, "human": 1.4 / 3})
    assert_same(scenario, scenario.to_negmas())
    assert not source_loads(folder)
    assert run("check", "--fix", "--strict", tmp_path).exit_code == 0
    assert_source_loads(folder)
