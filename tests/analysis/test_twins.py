"""A huge penalty must not make unlike scenarios look alike."""

import pytest

import hani_catalog
from hani_catalog.analysis.twins import preferences_key
from tests.scenario_kit import write


def key(folder, low, fast, penalty):
    rows = [
        "Issue,Option,Buyer,Seller",
        f"Price,Low,{low},0\n,Mid,20,25\n,High,0,50",
        f"Delivery,Fast,{fast},0\n,Slow,0,10",
        f"Safety,Checked,10,0\n,Unchecked,{penalty},15",
        f"Insured,Yes,0,5\n,No,3,{penalty}",
    ]
    return preferences_key(hani_catalog.load(write(folder, {"points.csv": "\n".join(rows)})))


@pytest.mark.parametrize("penalty", [-10_000, -1_000_000_000])
def test_other_preferences_beside_a_huge_penalty_are_no_twin(tmp_path, penalty):
    assert key(tmp_path / "a", low=40, fast=30, penalty=penalty) != key(
        tmp_path / "b", low=25, fast=45, penalty=penalty
    )


def test_the_size_of_a_huge_penalty_makes_no_difference(tmp_path):
    assert key(tmp_path / "a", low=40, fast=30, penalty=-(10**6)) == key(
        tmp_path / "b", low=40, fast=30, penalty=-(10**9)
    )
