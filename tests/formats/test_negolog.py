"""NegoLog's JSON."""

import json

import pytest

import hani_catalog
from tests.formats.genius_samples import MARKET, varied
from tests.scenario_kit import findings, run


def test_a_utility_is_the_plain_sum(tmp_path):
    assert findings(varied(tmp_path, MARKET)) == []
    scenario = hani_catalog.load(tmp_path)
    assert [(issue.name, issue.values) for issue in scenario.issues] == [
        ("Spot", ("Gate", "Café")),
        ("Day", ("Sat", "Sun", "Mon")),
    ]
    assert [(party.name, party.reserved) for party in scenario.parties] == [("profileA", 0.3), ("profileB", 0)]
    first, second = scenario.to_negmas().ufuns
    assert first(("Gate", "Sat")) == pytest.approx(0.25 * 0.8 + 0.75 * 0.2)
    assert second(("Café", "Mon")) == pytest.approx(0.5 * 1.0 + 0.5 * 0.1)


def test_the_order_of_a_later_profile_does_not_matter(tmp_path):
    reordered = json.dumps(json.loads(MARKET["profileB.json"]), sort_keys=True)
    first = hani_catalog.load(varied(tmp_path / "a", MARKET))
    second = hani_catalog.load(varied(tmp_path / "b", MARKET, files={"profileB.json": reordered}))
    assert first.parties == second.parties


@pytest.mark.parametrize(
    ("old", "new", "rule", "words"),
    [
        ('"Gate"', '"Gates"', "issue-mismatch", "Did you mean 'Gate'?"),
        ('"Sat": 1.0,', "", "missing-value", "'Sat', which profileA.json has"),
        ('"Sat": 1.0,', '"Sat": 1.0, "Tue": 0,', "issue-mismatch", "profileA.json has no such value"),
        ('"Spot": 0.5,', "", "issue-mismatch", "'Spot'"),
        ('"Spot": 0.5', '"Spot": "0,5"', "bad-number", "$.issueWeights.Spot"),
        ('"reservationValue": 0,', "", "missing-key", "reservationValue"),
        ("reservationValue", "reservedValue", "unknown-key", "Did you mean 'reservationValue'?"),
        ('"issues": {', '"issues": ', "syntax", "JSON"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, rule, words):
    [problem] = hani_catalog.check(varied(tmp_path, MARKET, ("profileB.json", old, new)))
    assert (problem.rule, problem.location.path) == (rule, str(tmp_path / "profileB.json"))
    assert words in problem.message


def test_it_converts(tmp_path):
    assert run("convert", varied(tmp_path / "in", MARKET), tmp_path / "out", "--to", "genius").exit_code == 0
    assert hani_catalog.load(tmp_path / "out").n_outcomes == 6
