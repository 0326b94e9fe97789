import pytest

from hani_catalog import load
from hani_catalog.analysis.identity import identify
from tests.scenario_kit import FLAT, flat

LINE = "{type: AffineFun, slope: 0.25, bias: -1.5}"


def hashes(folder, *edits, **more):
    return identify(load(flat(folder, *edits, **more)))


def test_a_cited_hash_never_changes(tmp_path):
    assert hashes(tmp_path).content == "b96552950713"


@pytest.mark.parametrize(
    "edit",
    [
        ("_info.yaml", "Renting a flat", "Letting a room"),
        ("landlord.yml", "name: landlord", "name: owner  # renamed"),
        ("Flat.yml", "[Allowed, Banned]", "[Banned, Allowed]"),
        ("Flat.yml", "ContiguousIssue\n    values: [6, 10]", "DiscreteCardinalIssue\n    values: [6, 7, 8, 9, 10]"),
        ("landlord.yml", LINE, "{type: TableFun, mapping: {6: 0, 7: 0.25, 8: 0.5, 9: 0.75, 10: 1}}"),
    ],
)
def test_words_order_and_notation_do_not_count(tmp_path, edit):
    assert hashes(tmp_path / "a", edit) == hashes(tmp_path / "b")


def test_the_order_of_the_parties_does_not_count(tmp_path):
    renamed = {"tenant.yml": None, "a-tenant.yml": FLAT["tenant.yml"]}
    assert hashes(tmp_path / "a", files=renamed) == hashes(tmp_path / "b")


@pytest.mark.parametrize("change", [("0.35", "0.350001"), ("[0.45, 0.15", "[0.44, 0.16"), ("1000: 0.5", "1000: 0.51")])
def test_preferences_change_the_content_but_not_the_space(tmp_path, change):
    changed, original = hashes(tmp_path / "a", ("tenant.yml", *change)), hashes(tmp_path / "b")
    assert changed.space == original.space
    assert changed.content != original.content


def test_issues_change_both(tmp_path):
    changed, original = hashes(tmp_path / "a", ("Flat.yml", "[6, 10]", "[6, 9]")), hashes(tmp_path / "b")
    assert changed.space != original.space
    assert changed.content != original.content
