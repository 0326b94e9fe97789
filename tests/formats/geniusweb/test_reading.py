import pytest

import hani_catalog
from tests.formats.genius_samples import STALL, varied
from tests.scenario_kit import findings

BID = '{"issuevalues": {"Spot": "Café"}}'


@pytest.mark.parametrize(
    ("edits", "files"),
    [
        ([], {}),
        ([("*", "discreteutils", "DiscreteValueSetUtilities"), ("*", "numberutils", "NumberValueSetUtilities")], {}),
        ([("*", '{"low": 10, "high": 31, "step": 5}', '["10", "31", "5"]')], {}),
        ([("a.json", '["Gate", "Café"]', '["Café", "Gate"]')], {}),
        ([], {"stall.json": None}),
        ([], {"a.json": STALL["a.json"].replace("\n", "\r\n").encode("utf-8-sig")}),
    ],
)
def test_every_spelling_reads_alike(tmp_path, edits, files):
    assert findings(varied(tmp_path, STALL, *edits, files=files)) == []
    scenario = hani_catalog.load(tmp_path)
    assert list(scenario.issues[1].values) == [10, 15, 20, 25, 30]
    assert scenario.utilities({"Spot": "Café", "Rent": 20}) == pytest.approx({"trader": 0.55, "market": 0.5})


def test_decimal_steps_are_exact(tmp_path):
    edits = ("*", '"step": 5', '"step": 0.1'), ("*", ": 31", ": 10.3")
    assert hani_catalog.load(varied(tmp_path, STALL, *edits)).issues[1].values == (10.0, 10.1, 10.2, 10.3)


@pytest.mark.parametrize(
    ("bid", "reserved"),
    [(BID, 0.1), ('{"issuevalues": {"Spot": "Gate", "Rent": 30}}', 0.4), ('{"issuevalues": {}}', 0), ("null", None)],
)
def test_the_reserved_value_is_the_bids_utility(tmp_path, bid, reserved):
    party = hani_catalog.load(varied(tmp_path, STALL, ("a.json", BID, bid))).parties[0]
    assert party.reserved == pytest.approx(reserved)


@pytest.mark.parametrize(
    ("old", "new", "rule", "words"),
    [
        ('"Gate": 1, ', "", "missing-value", "issueUtilities.Spot.discreteutils.valueUtilities"),
        ('"Gate": 1', '"Gate": true', "wrong-shape", "valueUtilities.Gate"),
        ('"Gate": 1', '"Gate": NaN', "bad-number", "valueUtilities.Gate"),
        ('"Gate": 1', '"Gate": 1, "Gate": 0', "duplicate-key", "'Gate'"),
        ('"Gate": 1', '"Gate": 1.5', "genius-misreads", "0 to 1"),
        ('"Spot": 0.25', '"Spott": 0.25', "issue-mismatch", "Did you mean 'Spot'"),
        ('"Spot": 0.25', '"Spot": 0.2', "weights", "issueWeights"),
        ('"Spot": "Café"', '"Rent": 11', "issue-mismatch", "reservationBid.issuevalues.Rent"),
        ("reservationBid", "reservationbid", "unknown-key", "'reservationBid'"),
        ('"step": 5', '"step": 1', "issue-mismatch", "'Rent'"),
        ("Café", "Cafe\u0301", "issue-mismatch", "accents"),
        ('"step": 5', '"step": 0', "issue-values", "range"),
        ('"step": 5', '"step": 1e-200', "limit", "values of one issue"),
        ('"highValue": 31', '"highValue": 30', "issue-mismatch", "31"),
        ("numberutils", "discreteutils", "unknown-type", "numberutils"),
        ("LinearAdditiveUtilitySpace", "DefaultPartialOrdering", "unsupported-format", "DefaultPartialOrdering"),
        ('"trader"', "[" * 100_000, "limit", "nesting"),
        ('"trader"', '"\\ud800"', "encoding", "surrogate"),
        ('"trader",', '"trader"', "syntax", "comma"),
    ],
    ids=lambda value: value[:20],
)
def test_faults(tmp_path, old, new, rule, words):
    problems = hani_catalog.check(varied(tmp_path, STALL, ("a.json", old, new)))
    [problem] = [each for each in problems if each.rule != "utility-range"]
    assert (problem.rule, problem.location.path) == (rule, str(tmp_path / "a.json"))
    assert words in problem.message


def test_a_negolog_profile_among_them_is_named(tmp_path):
    profile = '{"reservationValue": 0, "issueWeights": {"a": 1}, "issues": {"a": {"x": 1}}}'
    problems = hani_catalog.check(varied(tmp_path, STALL, files={"profileA.json": profile}))
    assert [problem.rule for problem in problems] == ["ignored-file", "unsupported-format"]
    assert all("NegoLog" in problem.message for problem in problems)
