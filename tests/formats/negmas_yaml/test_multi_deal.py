import hani_catalog
from tests.scenario_kit import FLAT, findings, flat, write


def test_a_multi_deal_folder_is_named(tmp_path):
    write(tmp_path, {"center.yml": "type: anl2025.ufun.MaxCenterUFun\nn_edges: 3\n"})
    assert findings(tmp_path) == [("unsupported-format", "center.yml", None)]
    assert "multi-deal" in hani_catalog.check(tmp_path)[0].message


def test_a_party_may_still_be_called_center(tmp_path):
    assert findings(flat(tmp_path, files={"landlord.yml": None, "center.yml": FLAT["landlord.yml"]})) == []
