"""Templates that nobody has filled in are left out of a pool."""

import re

import pytest

import hani_catalog
from tests.formats.genius_samples import BOAT, HILLS, varied
from tests.scenario_kit import findings

UNSCORED = re.sub(r' evaluation="\d"', "", BOAT["guest.xml"])
BLANKS = {
    "no evaluators": re.sub("<evaluator.*", "", UNSCORED),
    "zero evaluators": re.sub("<evaluator.*", '<evaluator ftype="linear" slope="0.0" offset="0"/>', UNSCORED),
    "nulls": re.sub("<evaluator.*", "", re.sub(r'evaluation="\d"', 'evaluation="null"', BOAT["guest.xml"])),
    "no issues": '<utility_space><objective index="0"/></utility_space>',
}


@pytest.mark.parametrize("blank", BLANKS.values(), ids=BLANKS)
def test_a_blank_is_no_party(tmp_path, blank):
    varied(tmp_path, BOAT, files={"blank.xml": blank})
    assert findings(tmp_path) == [("blank-profile", "blank.xml", 1)]
    assert [party.name for party in hani_catalog.load(tmp_path).parties] == ["guest", "owner"]


def test_a_half_filled_profile_is_an_error(tmp_path):
    assert findings(varied(tmp_path, BOAT, files={"half.xml": UNSCORED})) == [("missing-value", "half.xml", 3)]


def test_a_blank_does_not_count_as_the_second_party(tmp_path):
    varied(tmp_path, BOAT, files={"guest.xml": BLANKS["nulls"]})
    assert [rule for rule, _, _ in findings(tmp_path)] == ["too-few-parties", "blank-profile"]


def test_weighted_integer_issues_are_a_party_without_evaluators(tmp_path):
    issues = "".join(re.findall("<issue.*", HILLS["domain.xml"]))
    weights = '<weight index="1" value="0.5"/><weight index="2" value="0.5"/>'
    varied(tmp_path, HILLS, files={"c.xml": f"<utility_space><objective>{issues}{weights}</objective></utility_space>"})
    assert len(hani_catalog.load(tmp_path).parties) == 3
