"""A party may have a name by which results are grouped."""

import pytest

import hani_catalog
from tests.scenario_kit import FLAT, flat


@pytest.mark.parametrize("name", ["Player", "player", "role"])
def test_grouping_means_the_same_whatever_a_party_is_called(tmp_path, name):
    renamed = FLAT["landlord.yml"].replace("name: landlord", f"name: {name}")
    folder = flat(tmp_path / "Flat", files={"landlord.yml": renamed})
    table = tmp_path / "deals.csv"
    table.write_text(f"{name},tenant,Rent,Months,Pets\nAnn,Bo,1100,10,Banned\n")
    scores = hani_catalog.score(folder, table)

    def advantages(by):
        return {each.labels[by]: each.mean_advantage for each in hani_catalog.summarise(scores, by=by)}

    loser = pytest.approx(-0.35 / 0.65)
    assert advantages("player") == {"Ann": pytest.approx(1), "Bo": loser}
    assert advantages("role") == {name: pytest.approx(1), "tenant": loser}
    assert list(advantages("scenario")) == ["Flat"]
