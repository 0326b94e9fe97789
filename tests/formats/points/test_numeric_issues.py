"""Options that were numbers are numbers again after a trip through a table."""

import pytest

from hani_catalog import content_hash, load
from hani_catalog.formats import points
from tests.scenario_kit import ROOT, findings, flat, write

POINTS = "Issue,Option,Band,Venue\nFee,1000,0,900\n,1500.5,600,400\n,-20,1100,-300\nSet,1,0,500\n,2,700,0\n"


@pytest.mark.parametrize("id", ["Everyday/FlatLease", "Workplace/JobOffer", "Classics/Trade"])
def test_a_round_trip_keeps_the_content_hash_and_the_labels(tmp_path, id):
    scenario = load(ROOT / "scenarios" / id)
    again = load(write(tmp_path, points.write(scenario)))
    assert content_hash(again) == content_hash(scenario)
    assert again.info.issue_format == scenario.info.issue_format
    assert again.info.value_labels == scenario.info.value_labels


def test_only_the_listed_issues_are_numbers(tmp_path):
    scenario = load(write(tmp_path, {"points.csv": POINTS, "_info.yaml": "numeric_issues: [Fee]"}))
    assert [issue.values for issue in scenario.issues] == [(1000, 1500.5, -20), ("1", "2")]
    assert scenario.utilities({"Fee": 1500.5, "Set": "2"}) == {"Band": 1300, "Venue": 400}


@pytest.mark.parametrize("option", ["Free", "1000.0"])
def test_an_option_that_is_no_new_number_leaves_its_issue_as_text(tmp_path, option):
    folder = write(tmp_path, {"points.csv": POINTS.replace("-20", option), "_info.yaml": "numeric_issues: Fee"})
    assert load(folder).issues[0].values == ("1000", "1500.5", option)
    assert "info-value" in str(findings(folder))


def test_another_format_has_no_use_for_the_key(tmp_path):
    assert "info-key" in str(findings(flat(tmp_path, info="numeric_issues: [Rent]\n")))
