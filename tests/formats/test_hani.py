import pytest

import hani_catalog
from hani_catalog.formats.hani import best_series, obstacle, suitable_display
from tests.scenario_kit import FLAT, flat, write

WRAPPED = "name: tenant\ntype: ExpDiscountedUFun\ndiscount: 0.9\nufun:\n" + "".join(
    f"  {line}\n" for line in FLAT["tenant.yml"].splitlines()
)
CONTINUOUS = FLAT["Flat.yml"].replace("DiscreteCartesian", "Cartesian").replace("Contiguous", "Continuous")


def with_value(value):
    return {name: text.replace("Banned", f"'{value}'") for name, text in FLAT.items()}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"agent.yml": FLAT["tenant.yml"].replace("tenant", "agent")}, "has 3"),
        ({"tenant.yml": WRAPPED}, "'tenant' is wrapped in a discount"),
        ({"tenant.yml": "type: ConstUtilityFunction\nvalue: 0.5\n"}, "'tenant' is of another kind"),
        ({"Flat.yml": FLAT["Flat.yml"].replace("DiscreteCart", "SubsetCart") + "outcomes: [[900, 6, Banned]]"}, "some"),
        (with_value("<b>No</b>"), "for HTML"),
        (with_value("type"), "cannot load"),
        ({"Flat.yml": FLAT["Flat.yml"].replace("[6, 10]", "[0, 200000]")}, "lists every outcome"),
        ({"Flat.yml": CONTINUOUS}, "'Months' is continuous"),
        ({"Flat.yml": FLAT["Flat.yml"].replace("[6, 10]", "[0, 20000, 2]")}, "the step of 'Months'"),
    ],
)
def test_obstacles(tmp_path, files, reason):
    assert reason in obstacle(hani_catalog.load(flat(tmp_path, files=files)))


def test_a_comparison_is_not_html(tmp_path):
    assert obstacle(hani_catalog.load(flat(tmp_path, files=with_value("< 2 cats")))) is None


@pytest.mark.parametrize(
    ("space", "issues", "values", "display", "series"),
    [
        ("Trade", ["Quantity", "Price"], [1, 2], "Trade", "Trade"),
        ("Trade", ["Price", "Quantity"], [1, 2], None, "Trade"),
        ("Island", ["Rope", "Knife"], ["agent", "human"], "Island", "Island"),
        ("Island", ["Rope", "Knife"], ["mine", "yours"], None, "Trade"),
        ("Wreck", ["Rope", "Knife"], ["agent", "human"], None, "Trade"),
        ("Grocery", ["Apple", "Pear"], [0, 4], None, "Trade"),
    ],
)
def test_a_built_in_display_is_used_only_where_it_is_true(tmp_path, space, issues, values, display, series):
    listed = [{"name": name, "type": "CategoricalIssue", "values": values} for name in issues]
    party = f"type: LinearAdditiveUtilityFunction\nvalues: {[{values[0]: 0, values[1]: 0.5}] * 2}"
    files = {"a.yml": f"name: {space}\ntype: DiscreteCartesianOutcomeSpace\nissues: {listed}"}
    scenario = hani_catalog.load(write(tmp_path, files | {"agent.yml": party, "human.yml": party}))
    assert (suitable_display(scenario), best_series(scenario)) == (display, series)
