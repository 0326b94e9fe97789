"""What a teacher's key says of its figures is true of them."""

import pytest

from tests.scenario_kit import run, write

TABLE = "Issue,Option,Buyer,Seller\nPrice,Low,40,0\n,High,0,50\nSafety,Checked,10,0\n,Unchecked,{},15\nNo deal,,0,0\n"


@pytest.mark.parametrize(
    ("unchecked", "share", "measure"),
    [(0, "80%", "the distance from a role’s worst total to its best"), (-1000, "44%", "all that a role has at stake")],
)
def test_the_key_names_the_range_that_its_percentages_divide(tmp_path, unchecked, share, measure):
    folder = write(tmp_path / "Van", {"points.csv": TABLE.format(unchecked)})
    assert run("sheets", folder, tmp_path / "out").exit_code == 0
    key = next((tmp_path / "out").rglob("key.html")).read_text(encoding="utf-8")
    assert f">{share}<" in key
    assert f"share of {measure}." in key
