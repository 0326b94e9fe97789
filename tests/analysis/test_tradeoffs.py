import pytest

from hani_catalog import analyse, load
from hani_catalog.analysis.tradeoffs import tradeoffs
from tests.scenario_kit import flat


def measured(folder, *edits):
    return tradeoffs(analyse(load(flat(folder, *edits))))


@pytest.mark.parametrize(
    ("edits", "relation"),
    [
        ([], "opposed"),
        ([("tenant.yml", "1000: 0.5", "1000: 0.0")], "partly opposed"),
        ([("tenant.yml", "1100: 0.0", "1100: 1.0")], "compatible"),
        ([("tenant.yml", "[0.45, 0.15, 0.4]", "[0.0, 0.6, 0.4]")], "one-sided"),
        ([("tenant.yml", "[0.45, 0.15", "[0.0, 0.6"), ("landlord.yml", "[0.6, 0.3", "[0.0, 0.9")], "irrelevant"),
    ],
)
def test_an_issue_s_relation(tmp_path, edits, relation):
    assert measured(tmp_path, *edits).issues[0].relation == relation


def test_issues_that_lean_different_ways_can_be_traded(tmp_path):
    issues = measured(tmp_path).issues
    assert [issue.leans_to for issue in issues] == [(), (0,), (1,)]


def test_nothing_can_be_traded_between_equal_weights(tmp_path):
    found = measured(tmp_path, ("tenant.yml", "[0.45, 0.15, 0.4]", "[0.6, 0.3, 0.1]"))
    assert found.trade is None
    assert [issue.leans_to for issue in found.issues] == [(), (), ()]


def test_the_split_takes_middle_values_and_draws_lots_for_options(tmp_path):
    # A rent of 1000, eight months, and a coin for the cat.
    assert measured(tmp_path).split.utilities == pytest.approx((0.42 + 0.15 + 0.05, 0.225 + 0.075 + 0.2))


def test_the_zone_and_the_favoured_side(tmp_path):
    # The Nash deal is a rent of 1000, ten months and the cat. Eight months evens the gains out most.
    found = measured(tmp_path)
    assert found.balance.shares == pytest.approx({0: 0.72, 1: 0.625})
    assert found.balance.favoured == (0,)
    assert found.zone_width == pytest.approx(min(0.57 - 0.25, 0.7 - 0.35))


def test_no_deal_has_no_zone(tmp_path):
    found = measured(tmp_path, ("tenant.yml", "0.35", "0.9"), ("landlord.yml", "value: 0.25", "value: 0.9"))
    assert (found.zone_width, found.balance) == (None, None)
